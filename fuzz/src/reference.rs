//! The reference has no judge, so it is held to itself. On any bytes:
//!
//! - It does not panic, and the scanner's lexemes cover the input with no gap.
//! - It rejects what is not UTF-8, and each rejection points at a character of the input.
//! - An edition accepts all that `Syntax::EVERY_EDITION` does, and only what `Syntax::ANY_EDITION`
//!   does. `Document` accepts all that a narrower goal does. Each time, the tree is the same.
//! - A tree comes back unchanged from its canonical JSON.
//! - It passes every gate, so its print parses to the same tree, and ignored tokens change nothing.

use graphql_fuzz::reference::{Syntax, Violation, parse_bytes, scan};
use graphql_fuzz::{
    Edition, Fault, Gates, Goal, Judge, Reference, Subject, Tree, bracket_depth, goal_of,
};
use serde::Deserialize;

use crate::stack::with_room_for;
use crate::{MOST_DEPTH, gates_for};

type Parsed = Result<Tree, Violation>;

/// The first property that the reference breaks on `bytes`, as a phrase.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    lexemes_cover(bytes)?;
    check_verdicts(bytes, parse_bytes)?;
    match str::from_utf8(bytes) {
        Ok(input) if bracket_depth(bytes) <= MOST_DEPTH => {
            check_gates(input, &Reference::default().candidate())
        }
        _ => Ok(()),
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.to_owned())
}

fn lexemes_cover(bytes: &[u8]) -> Result<(), String> {
    let end = scan(bytes).try_fold(0, |end, lexeme| {
        (lexeme.range.start == end && !lexeme.range.is_empty()).then_some(lexeme.range.end)
    });
    require(end == Some(bytes.len()), "its lexemes leave a gap")
}

/// The properties of verdicts, on `parse` in the reference's place.
pub fn check_verdicts(
    bytes: &[u8],
    parse: impl Fn(&[u8], Goal, Syntax) -> Parsed,
) -> Result<(), String> {
    let answer = |goal, syntax| {
        let parsed = parse(bytes, goal, syntax);
        is_possible(bytes, &parsed).map(|()| parsed)
    };
    let widest = answer(Goal::Document, Syntax::ANY_EDITION)?;
    let narrowest = answer(Goal::Document, Syntax::EVERY_EDITION)?;
    for &edition in Edition::ALL {
        let parsed = answer(Goal::Document, edition.into())?;
        require(
            implies(&narrowest, &parsed) && implies(&parsed, &widest),
            "its editions disagree on syntax that they share",
        )?;
    }
    for goal in [Goal::Executable, Goal::Schema] {
        require(
            implies(&answer(goal, Syntax::ANY_EDITION)?, &widest),
            "its goals disagree on a definition that they share",
        )?;
    }
    match &widest {
        Ok(tree) if bracket_depth(bytes) <= MOST_DEPTH => require(
            with_room_for(bytes, || survives_json(tree)),
            "a tree does not come back from its JSON",
        ),
        _ => Ok(()),
    }
}

fn is_possible(bytes: &[u8], parsed: &Parsed) -> Result<(), String> {
    match (str::from_utf8(bytes), parsed) {
        (Err(_), _) => require(parsed.is_err(), "it accepts bytes that are not UTF-8"),
        (Ok(text), Err(violation)) => require(
            text.is_char_boundary(violation.offset),
            "a rejection points at no character",
        ),
        (Ok(_), Ok(_)) => Ok(()),
    }
}

fn implies(narrower: &Parsed, wider: &Parsed) -> bool {
    match (narrower, wider) {
        (Err(_), _) => true,
        (Ok(narrower), Ok(wider)) => narrower.difference(wider).is_none(),
        (Ok(_), Err(_)) => false,
    }
}

fn survives_json(tree: &Tree) -> bool {
    let json = tree.to_json();
    let mut reader = serde_json::Deserializer::from_str(&json);
    reader.disable_recursion_limit();
    serde_json::Value::deserialize(&mut reader).is_ok_and(|value| {
        Tree::from_json(&value).is_ok_and(|again| tree.difference(&again).is_none())
    })
}

/// The gates, on `subject` in the reference's place.
pub fn check_gates(input: &str, subject: &dyn Subject) -> Result<(), String> {
    let judge = Judge::new(Edition::default()).with_gates(gates_for(input.as_bytes(), Gates::ALL));
    let judgement = judge.examine(subject, input, goal_of(input));
    // A float beyond the range of a double is infinite in every tree, and no fault.
    let fault = (judgement.into_iter())
        .flat_map(|judgement| judgement.divergences)
        .find(|divergence| !matches!(divergence.fault, Fault::Infinite(_)));
    fault.map_or(Ok(()), |found| {
        Err(format!(
            "it fails the {} gate. {}",
            found.gate,
            found.fault.seen()
        ))
    })
}
