use std::time::Duration;

use graphql_fuzz::*;

use crate::faulty::{Faulty, SOUND, parsing, recurse, right};

/// With no budget gate, which reads the real clock.
fn suite<S: Subject + Sync>(subject: S) -> Suite<S> {
    Suite::new(subject)
        .with_cases(200)
        .with_gates(Gates::ALL.without(Gate::Budget))
}

fn quick<S: Subject + Sync>(subject: S) -> Suite<S> {
    suite(subject).with_options(Options::default().without(Feature::DeepNesting))
}

#[track_caller]
fn failing<S: Subject + Sync>(suite: Suite<S>) -> Report {
    match suite.run() {
        Err(SuiteFailure::Found(report)) => *report,
        other => panic!("{other:?}"),
    }
}

/// Accepts empty arguments on a field called `a`.
fn lax() -> Candidate<Faulty> {
    parsing(|input, goal| match right(input, goal) {
        Err(_) if goal == Goal::Executable && input.starts_with('{') => {
            right(&input.replace("a()", "a  "), goal)
        }
        answer => answer,
    })
}

#[test]
fn a_sound_parser_passes_with_every_capability() {
    let report = suite(SOUND.candidate()).run().unwrap();
    assert!(
        report.answered > 1000 && report.tolerated.is_empty(),
        "{report}"
    );
}

#[test]
fn a_cause_is_listed_once_with_its_minimal_input_and_the_seed() {
    let report = failing(quick(lax()).with_seed(77));
    let inputs: Vec<_> = report
        .failures
        .iter()
        .map(|cause| cause.input.as_str())
        .collect();
    assert_eq!(inputs, ["{a()}"]);
    let text = report.to_string();
    assert!(
        text.contains(&report.failures[0].id())
            && text.ends_with("Replay with GRAPHQL_FUZZ_SEED=77"),
        "{text}"
    );
}

#[test]
fn a_known_failure_is_named_by_id_or_by_title() {
    let cause = failing(quick(lax()).with_known_failures([""]))
        .failures
        .remove(0);
    for entry in [cause.id(), cause.title[4..].to_owned()] {
        let report = quick(lax())
            .with_known_failures([entry.as_str(), "long mended"])
            .run()
            .unwrap();
        assert_eq!(
            (report.known.len(), report.not_seen),
            (1, vec!["long mended".to_owned()])
        );
    }
}

#[test]
fn only_a_bug_fails_by_default() {
    let limited = || {
        parsing(|input, goal| {
            if bracket_depth(input.as_bytes()) > 64 {
                Err(Rejection::new("too deep"))
            } else {
                right(input, goal)
            }
        })
    };
    let tolerated = suite(limited()).with_cases(0).run().unwrap().tolerated;
    assert_eq!(
        tolerated
            .iter()
            .map(|cause| cause.class)
            .collect::<Vec<_>>(),
        [Class::Limit]
    );
    assert_eq!(
        failing(quick(limited()).failing_on(&[Class::Limit]))
            .failures
            .len(),
        1
    );
}

#[test]
fn an_overflow_is_a_failure_and_is_shrunk() {
    let recursive = parsing(|input, goal| {
        recurse(input.matches("{a").count());
        right(input, goal)
    });
    let report = failing(suite(recursive).without_seeds().with_cases(0));
    for cause in &report.failures {
        assert_eq!(
            (cause.kind(), cause.gate),
            (FindingKind::Crash, Gate::DeepNesting),
            "{report}"
        );
        assert!(
            (1000..2200).contains(&bracket_depth(cause.input.as_bytes())),
            "{report}"
        );
    }
    assert_eq!(report.failures.len(), 2, "{report}");
}

#[test]
fn an_abort_and_a_hang_are_failures_and_the_run_goes_on() {
    let fatal = parsing(|input, goal| {
        if input.contains("1e999") {
            std::process::abort();
        }
        if input.contains("__schema") {
            loop {
                std::hint::spin_loop();
            }
        }
        right(input, goal)
    });
    let report = failing(
        quick(fatal)
            .with_cases(0)
            .with_time_limit(Duration::from_millis(300)),
    );
    let has = |kind, part| {
        report
            .failures
            .iter()
            .any(|cause| cause.kind() == kind && cause.input.contains(part))
    };
    assert!(
        has(FindingKind::Crash, "1e999") && has(FindingKind::Timeout, "__schema"),
        "{report}"
    );
}

#[test]
fn the_budget_gate_reads_the_childs_allocation_counter() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    static ALLOCATED: AtomicU64 = AtomicU64::new(0);
    let wasteful = parsing(|input, goal| {
        ALLOCATED.fetch_add(input.matches('@').count().pow(2) as u64, Relaxed);
        right(input, goal)
    });
    let only_budget = quick(wasteful)
        .without_seeds()
        .with_cases(1)
        .with_gates(Gates::from_iter([Gate::Budget]));
    let report = failing(only_budget.with_allocation_counter(|| ALLOCATED.load(Relaxed)));
    assert!(
        report
            .failures
            .iter()
            .any(|cause| cause.key == "superlinear parse the number of directives"),
        "{report}"
    );
}

#[test]
fn options_step_round_a_gap() {
    let with_gap = || {
        parsing(|input, goal| match right(input, goal)? {
            tree if tree.nodes().any(|node| {
                node.kind() == Kind::VariableDefinition && node.child(Kind::Directive).is_some()
            }) =>
            {
                Err(Rejection::new("gap"))
            }
            tree => Ok(tree),
        })
    };
    let options = Options::default().without(Feature::DeepNesting);
    let run = |options| {
        quick(with_gap())
            .without_seeds()
            .with_cases(500)
            .with_options(options)
            .run()
    };
    assert!(run(options.clone()).is_err());
    run(options.without(Feature::VariableDirectives)).unwrap();
}

#[test]
fn exercising_nothing_is_a_failure() {
    let result = quick(parsing(right)).without_seeds().with_cases(0).run();
    assert!(
        matches!(result, Err(SuiteFailure::NothingExercised)),
        "{result:?}"
    );
}
