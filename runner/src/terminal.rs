//! Text for people: tables, and output that a closed pipe does not turn into a panic.

pub mod grammar;

use std::io::{self, ErrorKind, IsTerminal, Write};

use anyhow::{Context, Result};
use graphql_fuzz::{recipe, visible};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// Whether anything still reads standard output.
#[derive(PartialEq, Eq)]
pub enum Reader {
    Present,
    Gone,
}

pub fn print(text: &str) -> Result<()> {
    offer(text).map(drop)
}

/// As [`print`], for output that may have no end.
pub fn offer(text: &str) -> Result<Reader> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Ok(()) => Ok(Reader::Present),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Reader::Gone),
        Err(error) => Err(error).context("cannot write to standard output"),
    }
}

pub fn print_lines(lines: &[String]) -> Result<()> {
    print(
        &lines
            .iter()
            .map(|line| visible(line.trim_end()) + "\n")
            .collect::<String>(),
    )
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_json_text(&serde_json::to_string_pretty(value)?)
}

/// JSON may hold the controls from U+007F to U+009F as they are, and terminals obey some.
pub fn print_json_text(json: &str) -> Result<()> {
    let mut tame = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        match character {
            '\u{7F}'..='\u{9F}' => tame.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => tame.push(character),
        }
    }
    print(&(tame + "\n"))
}

/// A line on standard error.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", visible(line));
}

/// A line on standard error, if that is a terminal.
pub fn progress(line: &str) {
    if io::stderr().is_terminal() {
        note(line);
    }
}

/// Text from an input or a parser, cut to fit on a line.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 100;
    match text.char_indices().nth(MOST_CHARACTERS) {
        None => visible(text),
        Some((cut, _)) => recipe(text)
            .unwrap_or_else(|| format!("{}… ({} bytes)", visible(&text[..cut]), text.len())),
    }
}

/// A parser's message, which may span lines, on one.
pub fn message_excerpt(message: &str) -> String {
    excerpt(
        &message
            .split_ascii_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
    )
}

/// Rows in aligned columns. The first `text_columns` are set left, and the rest right.
pub fn table(rows: &[Vec<String>], text_columns: usize) -> Vec<String> {
    let shown_width = |cell: &str| visible(cell).width();
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| shown_width(cell))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
        let gap = " ".repeat(width - shown_width(text));
        if column < text_columns {
            format!("{text}{gap}")
        } else {
            format!("{gap}{text}")
        }
    };
    rows.iter()
        .map(|row| {
            row.iter()
                .zip(&widths)
                .enumerate()
                .map(cell)
                .collect::<Vec<_>>()
                .join("  ")
        })
        .collect()
}

/// "1 case", "2 cases".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!(
        "{} {noun}{}",
        indicatif::HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}

/// Rounded down, so that only a perfect score reads as 100%.
pub fn percent(score: Option<f64>) -> String {
    score.map_or("-".into(), |score| {
        format!("{:.1}%", (score * 1000.0 + 1e-6).floor() / 10.0)
    })
}

/// The program as the user called it, since it may not be on their PATH.
pub fn own_name() -> String {
    std::env::args_os()
        .next()
        .map_or("gqlconform".into(), |name| {
            shell_quoted(&name.to_string_lossy())
        })
}

pub fn shell_quoted(word: &str) -> String {
    let is_plain = word
        .chars()
        .all(|character| character.is_ascii_alphanumeric() || "/._-".contains(character));
    if is_plain {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_line_up_whatever_their_characters_take_on_screen() {
        let rows = [["名前", "1"], ["abcde", "10"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(super::table(&rows, 1), ["名前    1", "abcde  10"]);
    }
}
