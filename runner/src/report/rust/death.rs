//! Tests of calls that do not return.

use graphql_fuzz::{Death, Manner, Stage};

use super::{Writer, bind, bind_input, braced};
use crate::report::literal::Pieces;

/// How far the depths that a test tries reach below and above the one that overflowed here.
const SHALLOWER: usize = 16;
const DEEPER: usize = 5;

impl Writer<'_> {
    pub(super) fn death(&self, death: &Death) -> Option<String> {
        let input = Pieces::of(self.scene.input);
        let calls = self.calls_up_to(death.stage)?;
        let with_input = |input: &Pieces<'_>| format!("{}\n{calls}", bind_input(input));
        Some(match death.manner {
            Manner::Panic(_) => format!(
                r#"{}
let outcome = std::panic::catch_unwind(|| {});
assert!(outcome.is_ok(), "it panicked, and did not give a result or an error");"#,
                bind_input(&input),
                braced(&calls)
            ),
            Manner::StackOverflow => format!(
                r#"// 2 MiB is the stack of a Tokio worker. The overflow aborts the whole process.
let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(|| {});
thread.unwrap().join().unwrap();"#,
                braced(&at_many_depths(&input, &calls).unwrap_or_else(|| with_input(&input)))
            ),
            Manner::Timeout => format!(
                r#"let (done, wait) = std::sync::mpsc::channel();
std::thread::spawn(move || {});
let answer = wait.recv_timeout(std::time::Duration::from_secs(10));
assert!(answer.is_ok(), "it gave no answer in 10 seconds");"#,
                braced(&format!("{}\nlet _ = done.send(());", with_input(&input)))
            ),
            Manner::OutOfMemory => format!(
                "// Run this under a memory cap, such as `ulimit -v 2097152`.\n{}",
                with_input(&input)
            ),
            _ => with_input(&input),
        })
    }

    fn calls_up_to(&self, stage: Stage) -> Option<String> {
        let result = bind("result", self.entry.parse);
        let snippet = match stage {
            Stage::Parse | Stage::Drop => return Some(format!("{result}\ndrop(result);")),
            Stage::Read => &self.entry.dump,
            Stage::Print => self.printer()?,
            _ => return None,
        };
        let call = braced(&bind("_", snippet.code));
        Some(format!("{result}\nif let Ok(document) = result {call}"))
    }
}

/// No one depth will do. Frames differ by build profile, and a parser may have a guard that
/// refuses deeper input before the code that overflows is reached.
fn at_many_depths(input: &Pieces<'_>, calls: &str) -> Option<String> {
    let depth = input.depth()?;
    let step = format!(
        "let input: &str = {};\n{calls}\ndepth += depth / 8;",
        input.to_rust_at_any_depth()
    );
    Some(format!(
        "// Which depths overflow depends on the build profile.\nlet mut depth = {};\nwhile depth < {} {}",
        (depth / SHALLOWER).max(8),
        depth * DEEPER,
        braced(&step)
    ))
}
