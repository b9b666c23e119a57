//! Engines' messages, without the parts that vary from case to case.

use graphql_fuzz::visible;

use crate::suites::Answer;
use crate::terminal::message_excerpt;

const MOST_WORDS: usize = 12;
const LONGEST_QUOTATION: usize = 100;

/// The start of a message's first line, with `…` for each quotation, number and name.
pub fn template(message: &str) -> String {
    template_of(message, MOST_WORDS)
}

pub fn template_of(message: &str, most_words: usize) -> String {
    let mut template = String::new();
    let mut rest = message.lines().next().unwrap_or_default();
    while let Some(first) = rest.chars().next() {
        let follows_a_letter = template.ends_with(char::is_alphabetic);
        let length = match first {
            '"' | '`' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
            '\'' if !follows_a_letter => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
            '0'..='9' if !follows_a_letter => {
                (rest.find(|next: char| !next.is_ascii_digit())).unwrap_or(rest.len())
            }
            _ => 0,
        };
        template.push(if length == 0 { first } else { '…' });
        rest = &rest[length.max(first.len_utf8())..];
    }
    // Names also stand without quotes: after "type", or with more in them than small letters.
    let mut words: Vec<&str> = Vec::new();
    for word in template.split_whitespace() {
        let is_prose = |it: char| it.is_ascii_lowercase() || ".,:;'-()".contains(it);
        let is_kept = words
            .last()
            .is_none_or(|last| *last != "type" && word.chars().all(is_prose));
        words.push(if is_kept { word } else { "…" });
    }
    words.dedup();
    words.truncate(most_words);
    words.join(" ").trim_end_matches(['.', ':']).to_owned()
}

/// The start of a message's first line, as code in a title. A minimal case has only plain names.
pub fn quoted(message: &str) -> String {
    let words = message
        .lines()
        .next()
        .unwrap_or_default()
        .split_whitespace();
    let mut length = 0;
    let (kept, cut): (Vec<_>, Vec<_>) = words.partition(|word| {
        length += word.chars().count() + 1;
        length <= LONGEST_QUOTATION
    });
    let text = visible(&kept.join(" ")).replace('`', "'");
    let end = if cut.is_empty() { "" } else { " …" };
    format!("`{}{end}`", text.trim_end_matches('.'))
}

/// "a, b and c"
pub fn listed(items: &[&str]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        few => few.concat(),
    }
}

/// A panic's message, and the `file:line` in the parentheses that end it.
pub fn split_site(message: &str) -> (&str, Option<&str>) {
    let parts = (message.strip_suffix(')')).and_then(|open| open.rsplit_once(" ("));
    match parts {
        Some((text, site)) if site.contains(".rs:") => (text, Some(site)),
        _ => (message, None),
    }
}

/// "It rejects the case: …"
pub fn outcome(answer: &Answer) -> String {
    let (text, site) = split_site(&answer.message);
    let site = site.map(|site| format!(" ({site})")).unwrap_or_default();
    match message_excerpt(text).trim_end_matches('.') {
        "" => format!("Its answer is `{}`.", answer.status),
        text => format!("Its answer is `{}`: {text}{site}.", answer.status),
    }
}

/// A unified diff of two texts, each given after its name.
pub fn diff_of([(old_name, old), (new_name, new)]: [(&str, &str); 2]) -> String {
    let diff = similar::TextDiff::from_lines(old, new);
    diff.unified_diff().header(old_name, new_name).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_keeps_the_words_and_drops_what_is_quoted_or_counted() {
        for (message, expected) in [
            (
                "Field \"a\" of `T` can't be 'x'.",
                "Field … of … can't be …",
            ),
            ("index 12 of u32\nmore", "index … of …"),
            ("expected type a, found [B!] C", "expected type … found …"),
            ("open \"é", "open …"),
        ] {
            assert_eq!(template(message), expected);
        }
    }

    #[test]
    fn a_quotation_is_one_line_of_whole_words() {
        assert_eq!(quoted("no `a`.\nmore"), "`no 'a'`");
        assert_eq!(
            quoted(&"word ".repeat(30)),
            format!("`{}…`", "word ".repeat(20))
        );
    }

    #[test]
    fn only_a_place_in_source_is_a_site() {
        assert_eq!(split_site("no (a/b.rs:3)"), ("no", Some("a/b.rs:3")));
        assert_eq!(split_site("no (really)"), ("no (really)", None));
    }
}
