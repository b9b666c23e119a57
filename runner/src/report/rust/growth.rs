//! Tests of a cost that grows faster than the input. They compare two sizes, so they hold on
//! any machine.

use graphql_fuzz::{Growth, Resource, Stage};

use super::{Writer, bind, braced};
use crate::report::literal::Pieces;

const COUNTING_ALLOCATOR: &str = "use std::alloc::{GlobalAlloc, Layout, System};
thread_local!(static ALLOCATED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
struct Counting;
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}
#[global_allocator]
static ALLOCATOR: Counting = Counting;

";

impl Writer<'_> {
    pub(super) fn growth(&self, growth: &Growth) -> Option<String> {
        let (preamble, start, spent, unit) = match growth.resource {
            Resource::Allocation => (
                COUNTING_ALLOCATOR,
                "ALLOCATED.get()",
                "(ALLOCATED.get() - start) as f64",
                "bytes allocated",
            ),
            _ => (
                "",
                "std::time::Instant::now()",
                "start.elapsed().as_nanos() as f64",
                "nanoseconds",
            ),
        };
        let measure = match growth.stage {
            Stage::Print => format!(
                "{}\nlet start = {start};\n{}\n{spent} / (input.len() + printed.len()) as f64",
                self.document(),
                bind("printed", self.printer()?.code)
            ),
            _ => format!(
                "let start = {start};\n{}\nstd::hint::black_box(&result);\n{spent} / input.len() as f64",
                bind("result", self.entry.parse)
            ),
        };
        let [small, .., large] = growth
            .samples
            .map(|sample| Pieces::of(&growth.input(sample.repeats)).to_rust());
        let body = format!(
            r#"let small: &str = {small};
let large: &str = {large};
let cost_per_byte = |input: &str| {};
// Noise only ever adds to a cost.
let least = |input: &str| (0..5).map(|_| cost_per_byte(input)).fold(f64::MAX, f64::min);
let (small, large) = (least(small), least(large));
assert!(
    large < 2.5 * small,
    "the cost grows faster than the input: from {{small:.0}} to {{large:.0}} {unit} for each byte"
);"#,
            braced(&measure)
        );
        Some(format!(
            r#"{preamble}let thread = std::thread::Builder::new().stack_size(256 << 20).spawn(|| {});
thread.unwrap().join().unwrap();"#,
            braced(&body)
        ))
    }
}
