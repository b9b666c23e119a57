//! Text for people: tables, and output that a closed pipe does not turn into a panic.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use graphql_fuzz::{recipe, visible};
use serde::Serialize;

pub fn print(text: &str) -> Result<()> {
    print_bytes(text.as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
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
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// A line on standard error.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", visible(line));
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
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
        if column < text_columns {
            format!("{text:<width$}")
        } else {
            format!("{text:>width$}")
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
