//! Inputs that come from elsewhere, in place of the generated ones.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use graphql_fuzz::{Goal, goal_of};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Shard;
use super::schedule::{BATCH_CASES, Batch, strand_of};
use crate::isolation::locked;
use crate::results::finding::Input;
use crate::results::format::FORMAT;
use crate::stored;
use crate::worker::explore::Case;

/// An input, and its goal if that is not to be guessed.
type Entry = Result<(String, Option<Goal>)>;

/// A stream of inputs, which one run reads once.
pub struct Feed(Mutex<Box<dyn Iterator<Item = Entry> + Send>>);

/// Each line carries the format, so that feeds can be cut and joined. One written by hand need not.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: Option<u32>,
    #[serde(flatten)]
    rest: T,
}

#[derive(Deserialize)]
struct Line {
    #[serde(flatten)]
    input: Input,
    goal: Option<Goal>,
}

impl Feed {
    pub fn of_texts(texts: impl Iterator<Item = String> + Send + 'static) -> Self {
        Self(Mutex::new(Box::new(texts.map(|text| Ok((text, None))))))
    }

    /// JSON Lines, from a file or from `-`. A bad first line is an error now, since the file is
    /// then likely of another kind; a later one costs only its own case.
    pub fn of_file(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let reader: Box<dyn BufRead + Send> = if name == "-" {
            Box::new(BufReader::new(std::io::stdin()))
        } else {
            Box::new(BufReader::new(
                File::open(path).with_context(|| format!("cannot read {name}"))?,
            ))
        };
        let mut is_unreadable = false;
        let mut entries = (1_u64..)
            .zip(reader.split(b'\n'))
            .take_while(move |(_, line)| !std::mem::replace(&mut is_unreadable, line.is_err()))
            .filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()))
            .map(move |(number, line)| {
                let line = line.with_context(|| format!("cannot read {name}"))?;
                entry_of(&line).with_context(|| format!("line {number} of {name}"))
            });
        let first = entries.next().transpose()?;
        Ok(Self(Mutex::new(Box::new(
            first.map(Ok).into_iter().chain(entries),
        ))))
    }

    pub(super) fn batches<'f>(
        &'f self,
        shard: Shard,
        end: u64,
        skip: impl Fn(anyhow::Error) + Send + 'f,
    ) -> impl Iterator<Item = Batch> + Send + 'f {
        (0..end)
            .step_by(BATCH_CASES as usize)
            .map_while(move |start| {
                let entries: Vec<_> = (start..end)
                    .take(BATCH_CASES as usize)
                    .zip(&mut *locked(&self.0))
                    .collect();
                let is_over = entries.is_empty();
                let cases = entries
                    .into_iter()
                    .filter(|_| shard.has(strand_of(start)))
                    .filter_map(|(index, entry)| {
                        let (input, goal) = entry.map_err(&skip).ok()?;
                        let goal = goal.unwrap_or_else(|| goal_of(&input));
                        Some(Case { index, input, goal })
                    });
                (!is_over).then(|| Batch {
                    cases: cases.collect(),
                    lessons: None,
                })
            })
            .filter(|batch| !batch.cases.is_empty())
    }
}

fn entry_of(line: &[u8]) -> Entry {
    let json = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    if let Ok(Versioned::<IgnoredAny> {
        format: Some(format),
        ..
    }) = serde_json::from_slice(json)
    {
        stored::ensure_readable("it", format)?;
    }
    let Line { input, goal } = serde_json::from_slice(json).map_err(|error| {
        anyhow!(
            "expected a JSON object with `input` or `input_base64`, and `goal` if need be ({error})"
        )
    })?;
    Ok((input.to_text()?, goal))
}

/// Writes cases as lines that [`Feed::of_file`] reads.
pub(super) fn save(cases: &[Case], mut file: impl Write) -> std::io::Result<()> {
    let mut lines = Vec::new();
    for case in cases {
        let (format, rest) = (Some(FORMAT), case);
        serde_json::to_writer(&mut lines, &Versioned { format, rest })?;
        lines.push(b'\n');
    }
    file.write_all(&lines)
}
