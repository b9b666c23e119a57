//! Nothing here is timed: each parser adds what it claims to cost to a counter, which is the clock.

use std::cell::Cell;
use std::time::Duration;

use graphql_fuzz::*;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
    static CALLS: Cell<u64> = const { Cell::new(0) };
}

fn spend(cost: u64) {
    SPENT.set(SPENT.get() + cost);
}

fn clock() -> Duration {
    Duration::from_nanos(SPENT.get())
}

/// Costs are on top of 100 for each byte. The printer's result is its text and its cost.
#[derive(Clone, Copy)]
struct Costly {
    parse: fn(&str) -> Option<u64>,
    read: fn(&str) -> u64,
    print: fn(&str) -> (String, u64),
}

const LINEAR: Costly = Costly {
    parse: |_| Some(0),
    read: |_| 0,
    print: |text| (text.into(), 0),
};

impl Target for Costly {
    type Ast<'a> = &'a str;

    fn goals(&self) -> &[Goal] {
        &[Goal::Document]
    }

    fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<&'a str, Rejection> {
        spend(100 * input.len() as u64 + (self.parse)(input).ok_or(Rejection::new("limit"))?);
        Ok(input)
    }
}

impl ToTree for Costly {
    fn build_tree(&self, ast: &&str, _: &mut TreeBuilder) {
        spend((self.read)(ast));
    }
}

impl Print for Costly {
    fn print(&self, ast: &&str) -> String {
        let (text, cost) = (self.print)(ast);
        spend(100 * text.len() as u64 + cost);
        text
    }
}

fn candidate(costly: Costly) -> Candidate<Costly> {
    Candidate::new(costly).with_tree().with_print()
}

fn meters() -> Meters<'static> {
    Meters::default().with_cpu_time(&clock)
}

fn causes(costly: Costly) -> Vec<Cause> {
    Judge::new(Edition::default()).budget_with(&candidate(costly), meters())
}

fn keys(costly: Costly) -> Vec<String> {
    causes(costly).into_iter().map(|cause| cause.key).collect()
}

fn count(text: &str, character: char) -> u64 {
    text.matches(character).count() as u64
}

fn depth(text: &str) -> u64 {
    bracket_depth(text.as_bytes()) as u64
}

const QUADRATIC_IN_DIRECTIVES: Costly = Costly {
    parse: |text| Some(count(text, '@').pow(2)),
    ..LINEAR
};

#[test]
fn a_quadratic_construct_is_named_with_a_small_input_and_its_evidence() {
    let [cause] = &causes(QUADRATIC_IN_DIRECTIVES)[..] else {
        panic!()
    };
    assert_eq!(
        cause.title,
        "Parsing takes time that grows faster than the number of directives"
    );
    assert_eq!(
        (cause.input.as_str(), cause.rule),
        ("{a@d0@d1@d2@d3}", Rule::Directives)
    );
    assert_eq!(
        (cause.kind(), cause.class),
        (FindingKind::Superlinear, Class::Bug)
    );
    let Fault::Superlinear(growth) = &cause.fault else {
        panic!()
    };
    assert!((1.6..2.0).contains(&growth.exponent()), "{growth}");
    assert_eq!(
        growth.input(growth.samples[3].repeats).len(),
        growth.samples[3].bytes
    );
    assert_eq!(
        gates::budget("mine", &candidate(QUADRATIC_IN_DIRECTIVES), meters())
            .unwrap_err()
            .gate,
        Gate::Budget
    );
}

#[test]
fn a_cause_replays_from_its_input_until_it_is_mended() {
    let cause = causes(QUADRATIC_IN_DIRECTIVES).remove(0);
    let replay = |costly| {
        Judge::new(Edition::default()).replay_budget(&candidate(costly), &cause.input, meters())
    };
    assert_eq!(replay(QUADRATIC_IN_DIRECTIVES)[0].id(), cause.id());
    assert!(replay(LINEAR).is_empty());
}

#[test]
fn a_cost_that_every_construct_shares_is_one_cause() {
    let by_token = |text: &str| {
        Some(
            (reference::scan(text.as_bytes())
                .filter(|it| !it.kind.is_ignored())
                .count() as u64
                / 4)
            .pow(2),
        )
    };
    assert_eq!(
        keys(Costly {
            parse: by_token,
            ..LINEAR
        }),
        ["superlinear parse the number of tokens"]
    );
}

#[test]
fn an_exponential_cost_is_left_early() {
    let doubling = |text: &str| {
        assert!(depth(text) < 40);
        Some(1 << depth(text))
    };
    assert_eq!(
        keys(Costly {
            parse: doubling,
            ..LINEAR
        }),
        ["superlinear parse the depth of nesting"]
    );
}

#[test]
fn printing_is_judged_apart_and_by_the_size_of_its_output() {
    let copies = Costly {
        print: |text| (text.into(), 50 * depth(text).pow(2)),
        ..LINEAR
    };
    assert_eq!(keys(copies), ["superlinear print the depth of nesting"]);
    let indents = Costly {
        print: |text| (" ".repeat(text.len() + depth(text).pow(2) as usize), 0),
        ..LINEAR
    };
    assert!(keys(indents).is_empty());
}

#[test]
fn memory_is_judged_where_it_is_counted() {
    let meters = Meters::default()
        .with_cpu_time(&|| Duration::ZERO)
        .with_allocated(Some(&|| SPENT.get()));
    let found =
        Judge::new(Edition::default()).budget_with(&candidate(QUADRATIC_IN_DIRECTIVES), meters);
    assert_eq!(
        found[0].title,
        "Parsing allocates memory that grows faster than the number of directives"
    );
    assert_eq!(found[0].key, keys(QUADRATIC_IN_DIRECTIVES)[0]);
}

#[test]
fn what_is_not_superlinear_is_not_accused() {
    let sorting = |text: &str| Some(100 * text.len() as u64 * u64::from(text.len().ilog2()));
    let leaving_the_cache = |text: &str| {
        Some(if text.len() > 8000 {
            2000 * text.len() as u64
        } else {
            0
        })
    };
    let limited = |text: &str| (depth(text) < 64).then(|| 50 * depth(text).pow(2));
    let noisy = |text: &str| {
        let call = CALLS.replace(CALLS.get() + 1);
        Some(if call.is_multiple_of(3) {
            0
        } else {
            (text.len() as u64).pow(2).min(20_000_000)
        })
    };
    for parse in [LINEAR.parse, sorting, leaving_the_cache, limited, noisy] {
        assert_eq!(keys(Costly { parse, ..LINEAR }), [""; 0]);
    }
    assert!(
        keys(Costly {
            read: |text| (text.len() as u64).pow(2),
            ..LINEAR
        })
        .is_empty()
    );
}
