//! Whether a fault shows in operations, in schemas, or in both.
//!
//! A minimal input is of one kind, but values, types, directives and ignored tokens occur in both.
//! So the part at fault is moved into a document of the other kind, its twin, which is then tried.

use graphql_fuzz::{Goal, goal_of};

/// What stands before and after a part.
type Frame = (&'static str, &'static str);

/// The same place in an operation and in a schema, spelled as the reducer spells them.
const FRAMES: [(Frame, Frame); 5] = [
    (("{a(x:", ")}"), ("scalar T@d(x:", ")")),
    (("query($v:", "){a}"), ("type T{a(x:", ")}")),
    (("{a@", "}"), ("scalar T@", "")),
    (("{a", "}"), ("enum T{a", "}")),
    (("{a}", ""), ("scalar T", "")),
];

/// The kinds of document that an input stands for by itself.
pub fn goals_of(input: &str) -> Vec<Goal> {
    match goal_of(input) {
        goal @ (Goal::Executable | Goal::Schema) => vec![goal],
        _ => vec![Goal::Executable, Goal::Schema],
    }
}

/// `None` if the input has no part that the other kind of document can have.
pub fn twin_of(input: &str) -> Option<(String, Goal)> {
    let moved = |(start, end): Frame, (new_start, new_end): Frame| {
        let (before, rest) = input.split_once(start)?;
        let (part, after) = rest.rsplit_once(end)?;
        Some([before, new_start, part, new_end, after].concat())
    };
    FRAMES
        .iter()
        .find_map(|&(operation, schema)| match goal_of(input) {
            Goal::Executable => Some((moved(operation, schema)?, Goal::Schema)),
            Goal::Schema => Some((moved(schema, operation)?, Goal::Executable)),
            _ => None,
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_part_at_fault_moves_to_the_other_kind_of_document() {
        let pairs = [
            (r#"{a(x:"\b")}"#, Some(r#"scalar T@d(x:"\b")"#)),
            ("scalar T@d(x:-0)", Some("{a(x:-0)}")),
            ("query($v:[[T]]){a}", Some("type T{a(x:[[T]])}")),
            ("{a@ d}", Some("scalar T@ d")),
            ("\u{FEFF}{a}", Some("\u{FEFF}enum T{a}")),
            ("extend schema@d", None),
        ];
        for (input, twin) in pairs {
            assert_eq!(twin_of(input).map(|it| it.0).as_deref(), twin, "{input}");
        }
    }
}
