//! Text from inputs and parsers, as Markdown that shows it and does nothing else.

use graphql_fuzz::visible;

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0)
}

pub fn code(text: &str) -> String {
    let text = visible(text);
    let delimiter = "`".repeat(longest_backtick_run(&text) + 1);
    // A renderer takes one space off each end, unless there is nothing else.
    let has_bare_end = text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']);
    let padding = if text.is_empty() || (has_bare_end && !text.trim().is_empty()) {
        " "
    } else {
        ""
    };
    format!("{delimiter}{padding}{text}{padding}{delimiter}")
}

pub fn block(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    let lines: Vec<_> = text.split_terminator('\n').map(visible).collect();
    format!("{fence}{language}\n{}\n{fence}", lines.join("\n"))
}

/// Text within a line, after its start.
pub fn plain(text: &str) -> String {
    let word = |word: &str| {
        // No escape keeps GitHub from making a link, a mention or an emoji of these.
        let is_live = word.contains(['@', '#'])
            || word.contains("://")
            || word.to_ascii_lowercase().contains("www.")
            || (word.starts_with(':') && word.len() > 2);
        if is_live {
            return code(word);
        }
        let mut escaped = String::new();
        for character in word.chars() {
            if "\\`*_[]<>&|~$".contains(character) {
                escaped.push('\\');
            }
            escaped.push(character);
        }
        escaped
    };
    let words: Vec<_> = visible(text).split(' ').map(word).collect();
    words.join(" ")
}

/// As [`plain`], for a title or a sentence in which text between backticks is code.
pub fn prose(text: &str) -> String {
    let parts: Vec<_> = text.split('`').collect();
    // Some of the backticks are the input's own, so none can be trusted to pair.
    if parts.len() % 2 == 0 || text.contains("``") {
        return plain(text);
    }
    let part = |(index, part): (usize, &&str)| match index % 2 {
        0 => plain(part),
        _ => code(part),
    };
    parts.iter().enumerate().map(part).collect()
}

/// As [`plain`], in a table, where a `|` ends the cell even within code.
pub fn cell(text: &str) -> String {
    let parts: Vec<_> = text.split('|').map(plain).collect();
    parts.join("\\|")
}
