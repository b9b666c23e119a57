//! What the resolvers of a minimal case do, for a reader who does not know the wiring.

use gqlconform_reference::wiring::WORDS;
use gqlconform_reference::{Edition, Goal, Kind, parse};

use super::Case;

/// `expected` is the sentence that gives the right response.
pub fn of(case: &Case, expected: &str) -> Option<String> {
    let operation = parse(&case.operation, Goal::Executable, Edition::default()).ok()?;
    let fields = operation.nodes().filter(|node| node.kind() == Kind::Field);
    let mut names: Vec<_> = fields.filter_map(|field| field.name()).collect();
    names.sort_unstable();
    names.dedup();
    let deeds = names.into_iter().filter_map(|name| {
        let (_, deed) = WORDS.iter().find(|(word, _)| name.ends_with(word))?;
        Some(format!("The resolver of `{name}` {deed}."))
    });
    // Only the wiring's strings hold these marks.
    let has_an_echo = [r#"{\""#, r#"{}""#]
        .iter()
        .any(|mark| expected.contains(mark));
    let echo =
        has_an_echo.then_some("A `String` field returns its path and the arguments that it got.");
    let count =
        (expected.contains('#')).then_some("`#` counts the calls of a mutation's resolvers.");
    let sentences: Vec<_> = deeds
        .chain(echo.into_iter().chain(count).map(String::from))
        .collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
