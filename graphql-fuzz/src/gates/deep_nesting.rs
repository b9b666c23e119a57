//! The gate that survives a stack overflow.

use std::hint::black_box;

use super::{Evidence, GateFailure};
use crate::isolation::{Child, PATIENCE, Parent, Silence, TIME_LIMIT};
use crate::{Death, Gate, Manner, Panic, Stage, catch_panic};

/// Holds when `parse`, and dropping its result, return on a 2 MiB stack. An error is a fine answer.
///
/// It runs in a forked process, from a test or from `main` alike, with 10 s of CPU time. What
/// `parse` changes in memory is not seen afterwards. Outside Unix it fails with
/// [`Evidence::NotRun`].
///
/// ```
/// use graphql_fuzz::{gates::deep_nesting_safe, gen_deeply_nested_operation};
///
/// let input = gen_deeply_nested_operation(100_000);
/// # #[cfg(unix)]
/// deep_nesting_safe("parse", &input, graphql_parser::parse_query::<&str>).unwrap();
/// ```
pub fn deep_nesting_safe<'a, R>(
    label: &str,
    input: &'a str,
    parse: impl Fn(&'a str) -> R + Sync,
) -> Result<(), GateFailure> {
    let serve = |parent: &Parent| {
        parent.limit_next_call(TIME_LIMIT);
        parent.send(&catch_panic(|| {
            let result = black_box(parse(input));
            parent.send(&Ok::<(), Panic>(()));
            drop(result);
        }));
    };
    let attempt = || {
        let harness_fault = |error| Manner::HarnessFault(format!("no child process: {error}"));
        let mut child = Child::start(serve)
            .map_err(|error| (Stage::Parse, Silence::Died(harness_fault(error))))?;
        [Stage::Parse, Stage::Drop]
            .into_iter()
            .try_for_each(|stage| {
                let answer: Result<(), Panic> = child
                    .receive(PATIENCE)
                    .map_err(|silence| (stage, silence))?;
                answer.map_err(|panic| (stage, Silence::Died(Manner::Panic(panic))))
            })
    };
    let outcome = match attempt() {
        Err((_, Silence::Stalled)) => attempt(),
        outcome => outcome,
    };
    outcome.map_err(|(stage, silence)| {
        let manner = match silence {
            Silence::Died(manner) => manner,
            Silence::Stalled => Manner::Timeout,
        };
        GateFailure::new(
            Gate::DeepNesting,
            label,
            Some(input),
            Evidence::from(Death { stage, manner }),
        )
    })
}
