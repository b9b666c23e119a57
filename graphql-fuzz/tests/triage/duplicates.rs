//! One cause that shows in many wordings, places or spellings gives one finding.

use std::collections::BTreeSet;

use graphql_fuzz::reference::{Syntax, parse};
use graphql_fuzz::{
    Candidate, Cause, Class, Edition, Gate, Goal, Judge, Kind, Place, Rejection, Target, Tree,
    goal_of,
};

use crate::{Overruled, cause, causes, rejects_if};

/// The reference, but for the errors that the function gives.
struct Refusing(fn(&str) -> Option<Rejection>);

impl Target for Refusing {
    type Ast<'a> = ();

    fn goals(&self) -> &[Goal] {
        &[Goal::Executable, Goal::Schema]
    }

    fn parse(&self, input: &str, goal: Goal) -> Result<(), Rejection> {
        self.0(input).map_or(Ok(()), Err)?;
        let verdict = parse(input, goal, Syntax::ANY_EDITION);
        verdict.map(drop).map_err(Rejection::new)
    }
}

fn the_one_cause(refuses: fn(&str) -> Option<Rejection>, gate: Gate, inputs: &[&str]) -> Cause {
    let subject = Candidate::new(Refusing(refuses));
    let judge = Judge::new(Edition::default()).with_gates([gate].into_iter().collect());
    let cause_of = |input: &&str| {
        let goal = goal_of(input);
        let judged = judge.examine(&subject, input, goal).unwrap();
        judge
            .triage(&subject, input, goal, &judged.divergences[0])
            .unwrap()
    };
    let mut causes: Vec<_> = inputs.iter().map(cause_of).collect();
    causes.dedup_by_key(|cause| cause.id());
    assert_eq!(causes.len(), 1, "{causes:#?}");
    causes.remove(0)
}

#[test]
fn the_next_definition_is_no_part_of_a_cause() {
    let refuses = |input: &str| {
        let (_, rest) = input.split_once("@d repeatable on FIELD")?;
        let is_last = rest.is_empty();
        Some(Rejection::new(if is_last {
            "early end"
        } else {
            "stray name"
        }))
    };
    let inputs = [
        "directive@d repeatable on FIELD scalar S",
        "directive@d repeatable on FIELD enum E{A}",
        "directive@d repeatable on FIELD",
    ];
    let cause = the_one_cause(refuses, Gate::Verdict, &inputs);
    assert_eq!(cause.input, inputs[2]);
}

#[test]
fn the_tail_of_a_string_is_no_part_of_a_cause() {
    let refuses = |input: &str| {
        let (_, tail) = input.split_once(r#"\""""#)?;
        Some(Rejection::new(if tail.is_ascii() {
            "never closed"
        } else {
            "odd character"
        }))
    };
    let inputs = [r#"{a(x:"""\"""é""")}"#, r#"{a(x:"""\"""b""")}"#];
    let cause = the_one_cause(refuses, Gate::Verdict, &inputs);
    assert_eq!(cause.input, r#"{a(x:"""\"""""")}"#);
}

#[test]
fn a_parser_with_no_extensions_has_one_fault() {
    let refuses = |input: &str| input.contains("extend").then(|| Rejection::new("no"));
    let inputs = [
        "extend scalar S@x",
        "extend schema{query:Q}",
        "extend enum E{B}",
    ];
    let cause = the_one_cause(refuses, Gate::Verdict, &inputs);
    assert_eq!(cause.title, "Rejects every kind of extension");
}

#[test]
fn a_padded_escape_is_one_cause_whatever_it_stands_for() {
    let refuses = |input: &str| {
        let digits = input.split_once("\\u{")?.1.split_once('}')?.0;
        (digits.len() > 6).then(|| Rejection::new("bad escape"))
    };
    let inputs = [r#"{a(x:"\u{0010000}")}"#, r#"{a(x:"\u{0000000009}")}"#];
    let cause = the_one_cause(refuses, Gate::Verdict, &inputs);
    assert_eq!(cause.input, r#"{a(x:"\u{0000041}")}"#);
}

#[test]
fn an_error_on_line_0_is_one_cause_whatever_stands_there() {
    let refuses = |input: &str| {
        (input.starts_with(['\u{FEFF}', '?'])).then(|| Rejection::new("no").at(Place::line(0, 1)))
    };
    let cause = the_one_cause(refuses, Gate::Offsets, &["\u{FEFF}{", "?{a}"]);
    assert_eq!(cause.title, "Places an error on line 0");
}

#[test]
fn counting_lines_as_unicode_does_is_one_cause() {
    let refuses = |input: &str| {
        let line = input.split(['\u{C}', '\u{2028}']).count();
        (input.ends_with('?')).then(|| Rejection::new("no").at(Place::line(line, 1)))
    };
    let cause = the_one_cause(
        refuses,
        Gate::Offsets,
        &["{a(x:\"\u{2028}\")}?", "{a}?#\u{C}?"],
    );
    assert_eq!(
        cause.title,
        "Counts lines wrongly after a character that ends a line in Unicode but not in GraphQL"
    );
}

#[test]
fn an_exponent_with_no_digits_may_be_only_a_name_after_a_number() {
    let splits_any = |input: &str, _: Option<&Tree>| {
        let apart = input.replace('1', "1 ");
        parse(&apart, Goal::Executable, Syntax::ANY_EDITION)
            .is_ok()
            .then_some(true)
    };
    let touching = cause(splits_any, "{a(x:[1x])}");
    assert_eq!(cause(splits_any, "{a(x:[1e])}").id(), touching.id());

    let lax_exponent = |input: &str, _: Option<&Tree>| input.contains("1e]").then_some(true);
    assert_ne!(cause(lax_exponent, "{a(x:[1e])}").id(), touching.id());
}

#[test]
fn an_empty_type_may_be_refused_unless_an_extension_fills_it() {
    let needs_values = |_: &str, tree: Option<&Tree>| {
        let mut enums = tree?.root().children_of(Kind::EnumTypeDefinition);
        rejects_if(enums.any(|it| it.child(Kind::EnumValueDefinition).is_none()))
    };
    assert_eq!(
        cause(needs_values, "enum E @d").class,
        Class::EarlyValidation
    );
    assert_eq!(
        cause(needs_values, "enum E extend enum E{A}").class,
        Class::Bug
    );
}

#[test]
fn what_follows_a_block_string_that_ends_too_early_is_no_further_cause() {
    let knows_no_escape = |input: &str, _: Option<&Tree>| {
        let unescaped = input.replace(r#"\""""#, r#"a""""#);
        Some(parse(&unescaped, Goal::Executable, Syntax::ANY_EDITION).is_ok())
    };
    let rejected = cause(knows_no_escape, r#"{a(x:"""\"""""")}"#);
    let accepted = causes(Overruled(knows_no_escape), r#"{a(x:["""\""" """?"""])}"#);
    let ids = BTreeSet::from_iter(accepted.iter().map(Cause::id));
    assert_eq!(ids, BTreeSet::from([rejected.id()]));
}
