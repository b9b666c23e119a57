//! The cases of a run.

use crate::generators::Dice;
use crate::json::generators::values::Writer;
use crate::json::judge::Case;
use crate::json::mutations::mutate;
use crate::json::paths::edits;
use crate::json::{Action, PathEdit, Step, Value, awkward_paths, seeds};

pub(super) fn seed_cases() -> impl Iterator<Item = Case> {
    seeds().into_iter().map(Case::of)
}

/// Each action at each awkward path, where the path leads somewhere and where it does not.
pub(super) fn path_cases() -> impl Iterator<Item = Case> {
    awkward_paths().into_iter().flat_map(|path| {
        let holding = path
            .iter()
            .rev()
            .fold(Value::Null, |inner, step| match step {
                Step::Key(key) => Value::Object(vec![(key.clone(), inner)]),
                Step::Index(_) => Value::Array(vec![inner, Value::Boolean(true)]),
            });
        let mut cases = Vec::new();
        for input in [&holding.to_string(), "{}", "[]", r#"{"a":0,"b":1}"#] {
            for action in [Action::Get, Action::Set("2".into()), Action::Delete] {
                cases.push(Case {
                    input: input.into(),
                    edits: vec![PathEdit {
                        action,
                        path: path.clone(),
                    }],
                });
            }
        }
        cases
    })
}

/// Ways to nest: what opens a level, what stands innermost, and what closes a level.
pub(super) const NESTINGS: [[&str; 3]; 4] = [
    ["[", "", "]"],
    [r#"{"":"#, "0", "}"],
    ["[", "", ""],
    [r#"{"":"#, "", ""],
];

pub(super) fn nested([opener, middle, closer]: [&str; 3], depth: usize) -> Case {
    Case::of([&opener.repeat(depth), middle, &closer.repeat(depth)].concat())
}

pub(super) fn deep_cases() -> impl Iterator<Item = Case> {
    [20, 100, 1000, 100_000]
        .into_iter()
        .flat_map(|depth| NESTINGS.map(|nesting| nested(nesting, depth)))
}

/// Most are small, as common faults mask rare ones. Half are mutated.
pub(super) fn generated(seed: u64, count: u64, has_edits: bool) -> impl Iterator<Item = Case> {
    let mut source = Dice::seeded(seed);
    (0..count).map(move |_| {
        let dice = &mut source.fork();
        let max_depth = dice.pick(&[0, 1, 1, 2, 2, 5]);
        let mut case = Case::of(Writer::text(dice, |writer| writer.value(max_depth)));
        for _ in 0..dice.pick(&[0, 0, 0, 1, 1, 2]) {
            case.input = mutate(dice, &case.input);
        }
        if has_edits
            && max_depth > 0
            && !case.is_deep()
            && dice.one_in(3)
            && let Some(value) = Value::parse(&case.input)
        {
            case.edits = edits(dice, value);
        }
        case
    })
}
