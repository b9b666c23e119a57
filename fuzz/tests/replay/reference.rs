//! The reference's target, on the reference and on faulty stand-ins.

use gqlconform_fuzz::reference::{check, check_gates, check_verdicts};
use graphql_fuzz::reference::{Syntax, Violation, parse_bytes};
use graphql_fuzz::{Candidate, Edition, Goal, Reference, Tree};

type Parse = fn(&[u8], Goal, Syntax) -> Result<Tree, Violation>;

#[test]
fn the_reference_passes_its_seeds_and_their_mutants() {
    let inputs = crate::inputs();
    assert!(inputs.len() > 1000);
    for input in inputs {
        assert_eq!(check(&input), Ok(()), "{}", input.escape_ascii());
    }
}

#[test]
fn each_property_of_verdicts_catches_its_fault() {
    let faults: [(Parse, &str); 4] = [
        (
            |bytes, goal, syntax| {
                parse_bytes(String::from_utf8_lossy(bytes).as_bytes(), goal, syntax)
            },
            "it accepts bytes that are not UTF-8",
        ),
        (
            |bytes, goal, syntax| {
                parse_bytes(bytes, goal, syntax).map_err(|mut violation| {
                    violation.offset += 1;
                    violation
                })
            },
            "a rejection points at no character",
        ),
        (
            |bytes, goal, syntax| {
                let is_old = syntax == Edition::October2021.into();
                parse_bytes(bytes, if is_old { Goal::Executable } else { goal }, syntax)
            },
            "its editions disagree on syntax that they share",
        ),
        (
            |bytes, goal, syntax| match goal {
                Goal::Schema => parse_bytes(b"scalar T", goal, syntax)
                    .and_then(|tree| parse_bytes(bytes, goal, syntax).map(|_| tree)),
                _ => parse_bytes(bytes, goal, syntax),
            },
            "its goals disagree on a definition that they share",
        ),
    ];
    let inputs = crate::inputs();
    for (parse, expected) in faults {
        let broken = inputs
            .iter()
            .find_map(|input| check_verdicts(input, parse).err());
        assert_eq!(broken.as_deref(), Some(expected));
    }
}

#[test]
fn the_gates_catch_a_parser_of_another_edition() {
    let old = Candidate::new(Reference(Edition::October2021));
    let broken = check_gates(r#"{a(x:"\u{1F600}")}"#, &old).unwrap_err();
    assert!(broken.starts_with("it fails the verdict gate"), "{broken}");
}
