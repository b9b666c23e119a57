//! The gates that take a parser as closures.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::{Mutex, PoisonError};

use gqlconform_reference::{self as reference, Goal, Loss, Syntax};

use super::debug_text::are_alike;
use super::{Evidence, GateFailure};
use crate::{Gate, catch_panic};

/// Holds when `f` returns. Its panic is caught, and not printed.
pub fn no_panic<T>(label: &str, f: impl FnOnce() -> T) -> Result<T, GateFailure> {
    catching(f).map_err(|evidence| GateFailure::new(Gate::NoPanic, label, None, evidence))
}

/// Holds when a validator answers `Ok` or a typed `Err`, and gives that answer. Its failure is
/// one of [`Gate::NoPanic`].
///
/// ```
/// let answer = graphql_fuzz::gates::output_valid("validate", || "x".parse::<u8>());
/// assert!(answer.unwrap().is_err());
/// ```
pub fn output_valid<T, E>(
    label: &str,
    f: impl FnOnce() -> Result<T, E>,
) -> Result<Result<T, E>, GateFailure> {
    no_panic(label, f)
}

/// Holds when `parse` answers without a panic. It gives `None` for an error.
///
/// Malformed federation directives are valid syntax, so a parser may accept them. Where `parse`
/// also checks the directives, assert that a malformed input gives `None`.
///
/// ```
/// let schema = "type Query { a: Int @cost(weight: -1) }";
/// graphql_fuzz::gates::federation_valid("parse", schema, graphql_parser::parse_schema::<&str>).unwrap();
/// ```
pub fn federation_valid<'a, T, E>(
    label: &str,
    input: &'a str,
    parse: impl FnOnce(&'a str) -> Result<T, E>,
) -> Result<Option<T>, GateFailure> {
    catching(|| parse(input).ok()).map_err(failure(Gate::FederationValid, label, input))
}

/// Holds when two parses give equal results, errors included. It gives the tree, or `None` for
/// an error.
///
/// Results are compared by their `Debug` text, in which the order of a map's entries is free.
/// If your tree lacks `Debug`, or shows addresses there, let `parse` return its print.
///
/// ```
/// graphql_fuzz::gates::determinism("parse", "{a}", graphql_parser::parse_query::<&str>).unwrap();
/// ```
pub fn determinism<'a, T: Debug, E: Debug>(
    label: &str,
    input: &'a str,
    mut parse: impl FnMut(&'a str) -> Result<T, E>,
) -> Result<Option<T>, GateFailure> {
    let compare = || {
        let answer = parse(input);
        let (first, second) = (format!("{answer:?}"), format!("{:?}", parse(input)));
        if are_alike(&first, &second) {
            return Ok(answer.ok());
        }
        let lines = |text: String| text.replace(", ", ",\n");
        Err(Evidence::mismatch(
            "two parses differ",
            &lines(first),
            &lines(second),
        ))
    };
    catching(compare)
        .flatten()
        .map_err(failure(Gate::Determinism, label, input))
}

/// Holds when the printed text parses, to an equal tree. It gives the input's tree, or `None` if
/// `parse` rejects the input. Its failure is one of [`Gate::Print`].
///
/// The tree needs no trait, and may hold positions: trees are equal if they print alike, and if
/// the reference reads both texts alike. What a map can't keep, such as the order of an object's
/// fields, is not compared.
///
/// So that the tree may borrow from its input, **each distinct printed text stays in memory** to
/// the end of the process. In a long fuzzing run, use [`round_trip_into`].
///
/// ```
/// use graphql_fuzz::gates::round_trip;
/// use graphql_parser::parse_query;
///
/// round_trip("print", "{a(x:1)}", parse_query::<&str>, |tree| tree.to_string()).unwrap();
/// ```
pub fn round_trip<'a, T, E: Debug>(
    label: &str,
    input: &'a str,
    parse: impl FnMut(&'a str) -> Result<T, E>,
    print: impl FnMut(&T) -> String,
) -> Result<Option<T>, GateFailure> {
    catching(|| reread(input, parse, print, |text| keep_for_ever(text)))
        .flatten()
        .map_err(failure(Gate::Print, label, input))
}

/// As [`round_trip`], with the printed text in `buffer`, so that nothing stays in memory.
///
/// ```
/// use graphql_fuzz::gates::round_trip_into;
/// use graphql_parser::parse_query;
///
/// let mut printed = String::new();
/// round_trip_into(&mut printed, "print", "{a}", parse_query::<&str>, |tree| tree.to_string()).unwrap();
/// assert_eq!(printed, "{\n  a\n}\n");
/// ```
pub fn round_trip_into<'a, T, E: Debug>(
    buffer: &'a mut String,
    label: &str,
    input: &'a str,
    parse: impl FnMut(&'a str) -> Result<T, E>,
    print: impl FnMut(&T) -> String,
) -> Result<Option<T>, GateFailure> {
    let keep = move |text| {
        let kept = buffer;
        *kept = text;
        kept.as_str()
    };
    catching(|| reread(input, parse, print, keep))
        .flatten()
        .map_err(failure(Gate::Print, label, input))
}

/// [`no_panic`] and [`determinism`], and [`round_trip`] where `print` is given. For every gate on
/// generated input, see [`Suite`](crate::Suite).
///
/// ```
/// use graphql_fuzz::gates::run_suite;
/// use graphql_parser::parse_query;
///
/// run_suite("parse", "{a}", parse_query::<&str>, None).unwrap();
/// run_suite("parse", "{a}", parse_query::<&str>, Some(|tree| tree.to_string())).unwrap();
/// ```
pub fn run_suite<'a, T: Debug, E: Debug>(
    label: &str,
    input: &'a str,
    mut parse: impl FnMut(&'a str) -> Result<T, E>,
    print: Option<fn(&T) -> String>,
) -> Result<Option<T>, GateFailure> {
    no_panic(label, || drop(parse(input))).map_err(|failure| failure.with_input(input))?;
    let tree = determinism(label, input, &mut parse)?;
    print.map_or(Ok(tree), |print| round_trip(label, input, parse, print))
}

fn catching<T>(call: impl FnOnce() -> T) -> Result<T, Evidence> {
    catch_panic(call).map_err(|panic| Evidence::Panic(Box::new(panic)))
}

fn failure(gate: Gate, label: &str, input: &str) -> impl FnOnce(Evidence) -> GateFailure {
    move |evidence| GateFailure::new(gate, label, Some(input), evidence)
}

fn reread<'a, T, E: Debug>(
    input: &'a str,
    mut parse: impl FnMut(&'a str) -> Result<T, E>,
    mut print: impl FnMut(&T) -> String,
    keep: impl FnOnce(String) -> &'a str,
) -> Result<Option<T>, Evidence> {
    let Ok(tree) = parse(input) else {
        return Ok(None);
    };
    let printed = keep(print(&tree));
    let second_print = match parse(printed) {
        Ok(second) => print(&second),
        Err(error) => {
            return Err(Evidence::mismatch(
                format!("the printed text is rejected: {error:?}"),
                input,
                printed,
            ));
        }
    };
    if second_print != printed {
        return Err(Evidence::mismatch(
            "the printed text has a tree that prints differently",
            printed,
            &second_print,
        ));
    }
    if differ_in_meaning(input, printed) {
        return Err(Evidence::mismatch(
            "the printed text means something else",
            input,
            printed,
        ));
    }
    Ok(Some(tree))
}

/// Not so for an input that the reference rejects, which has no meaning to keep.
fn differ_in_meaning(input: &str, printed: &str) -> bool {
    const LOST_IN_MAPS: &[Loss] = &[
        Loss::ObjectFieldOrder,
        Loss::RepeatedObjectFields,
        Loss::ExecutableDefinitionOrder,
        Loss::RootOperationOrder,
    ];
    let meaning = |text| {
        reference::parse(text, Goal::Document, Syntax::ANY_EDITION)
            .ok()
            .map(|tree| tree.project(LOST_IN_MAPS))
    };
    meaning(input).is_some_and(|meant| meaning(printed) != Some(meant))
}

/// A closure has one lifetime for its argument, so the print must live as long as the input.
fn keep_for_ever(text: String) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(text.as_str()).copied().unwrap_or_else(|| {
        let leaked = &*Box::leak(text.into_boxed_str());
        kept.insert(leaked);
        leaked
    })
}
