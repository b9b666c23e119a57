//! Where in a user's checkout a fault lies.

use std::fs;
use std::path::Path;

use crate::results::finding::{Finding, Occurrence};
use crate::results::{Run, crate_of};
use crate::versions::crate_in_checkout;

/// `None` unless the subject is a checkout, and a panic or the registry names a place in it.
pub(super) fn place_of(run: &Run, subject: &str, finding: &Finding) -> Option<Occurrence> {
    let word = run.summary.impls.get(subject)?.adapter.as_deref()?;
    let checkout = word.split_once("@path=")?.1;
    let occurrence = |path: &Path, line| Occurrence {
        path: path.to_string_lossy().into_owned(),
        line,
    };
    if let Some((file, line)) = panic_site(&finding.seen) {
        // A panic's path is absolute, or starts at some folder above the crate's own.
        let root = crate_in_checkout(crate_of(subject), checkout).ok()?;
        let mut paths = root.ancestors().map(|folder| folder.join(file));
        if let Some(path) = paths.find(|it| it.starts_with(&root) && it.is_file()) {
            return Some(occurrence(&path, line));
        }
    }
    let source = finding.background.as_ref()?.source.as_ref()?;
    let name = source.in_crate.as_deref().unwrap_or(crate_of(subject));
    let path = crate_in_checkout(name, checkout).ok()?.join(&source.file);
    let line = line_of(
        &fs::read_to_string(&path).ok()?,
        &source.function,
        source.line,
    );
    Some(occurrence(&path, line))
}

/// A panic's message ends in `(file:line)`.
fn panic_site(seen: &str) -> Option<(&str, usize)> {
    let (file, line) = seen
        .strip_suffix(").")?
        .rsplit_once('(')?
        .1
        .rsplit_once(':')?;
    Some((file, line.parse().ok()?))
}

/// The checkout may have moved on from the version that the registry's line is of. So this is the
/// nearest line that defines a function or a rule of that name, or else the first.
fn line_of(text: &str, function: &str, recorded: Option<usize>) -> usize {
    let name = function.rsplit(':').next().unwrap_or(function);
    let defines_it = |line: &str| {
        let words = line.split(|it: char| !it.is_alphanumeric() && it != '_');
        let words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
        words.windows(2).any(|pair| pair == ["fn", name])
            || line.starts_with(name) && words[0] == name
    };
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !name.is_empty() && defines_it(line));
    let nearest = lines.min_by_key(|(number, _)| recorded.unwrap_or(0).abs_diff(*number));
    nearest.map_or(1, |(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_that_of_the_nearest_definition_of_the_name() {
        let text =
            "fn listing() {}\npub fn list<T>() {\n  list()\n}\n\n\nfn list() {}\nvalue = { a }";
        assert_eq!(line_of(text, "Parser::list", Some(3)), 2);
        assert_eq!(line_of(text, "list", Some(9)), 7);
        assert_eq!(line_of(text, "value", None), 8);
        assert_eq!(line_of(text, "gone", Some(5)), 1);
    }
}
