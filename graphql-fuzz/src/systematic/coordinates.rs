//! Schema coordinates, for the parsers that have an entry point for them.

use gqlconform_reference::Goal;

use super::{Cases, Tier};

/// Each character is a token.
const COORDINATES: [&str; 5] = ["A", "A.b", "A.b(c:)", "@a", "@a(b:)"];
const INSERTED: [&str; 14] = [
    " ", "\n", ",", "#\n", "\u{FEFF}", ".", ".d", "@", "(", ":", ")", "1", "_", "é",
];

pub(super) fn coordinates(cases: &mut Cases) {
    for whole in COORDINATES {
        let inserted: &[&str] = match cases.tier {
            Tier::First => &INSERTED[..1],
            Tier::Second => &INSERTED[1..],
            Tier::Third => return,
        };
        for at in 0..=whole.len() {
            let (before, after) = whole.split_at(at);
            if cases.wants(Tier::First) {
                cases.add(
                    Goal::Schema,
                    [before, after.get(1..).unwrap_or_default()].concat(),
                );
            }
            for token in inserted {
                cases.add(Goal::Schema, [before, token, after].concat());
            }
        }
    }
}
