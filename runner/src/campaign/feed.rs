//! Cases that come from elsewhere, in place of the generated ones.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use gqlconform_process::Stop;
use graphql_fuzz::{Goal, goal_of};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Batch, Batches, Numbered, Plan, Suite};
use crate::case::Case;
use crate::documents::{InputLimits, Json};
use crate::jobs::locked;
use crate::results::finding::Input;
use crate::results::format::FORMAT;
use crate::stored;

const CASES_READ_AHEAD: usize = 500;
const PAUSE: Duration = Duration::from_millis(100);

/// A stream of cases, which one run reads once.
pub struct Feed {
    cases: Mutex<Receiver<(u64, Result<Case>)>>,
    has_given_a_case: AtomicBool,
}

/// Each line carries the format, so that feeds can be cut and joined. One written by hand need not.
#[derive(Deserialize)]
struct Line {
    format: Option<u32>,
    input: Option<String>,
    input_base64: Option<String>,
    goal: Option<Goal>,
    schema: Option<String>,
    variables: Option<Value>,
    operation_name: Option<String>,
}

impl Feed {
    /// A thread reads ahead, as a pipe's writer may pause for longer than the run is to last.
    fn of(cases: impl Iterator<Item = Result<Case>> + Send + 'static) -> Self {
        let (sender, receiver) = sync_channel(CASES_READ_AHEAD);
        thread::spawn(move || (0..).zip(cases).try_for_each(|it| sender.send(it).ok()));
        Self {
            cases: Mutex::new(receiver),
            has_given_a_case: AtomicBool::new(false),
        }
    }

    pub fn of_texts(texts: impl Iterator<Item = String> + Send + 'static) -> Self {
        Self::of(texts.map(|text| {
            let goal = goal_of(&text);
            Ok(Case::new(text, goal))
        }))
    }

    /// JSON Lines, from a file or from `-`. A bad first line is an error now, since the file is
    /// then likely of another kind; a later one costs only its own case.
    pub fn of_file(path: &Path, needs_a_schema: bool, limits: InputLimits) -> Result<Self> {
        let name = path.display().to_string();
        let reader: Box<dyn BufRead + Send> = if name == "-" {
            Box::new(BufReader::new(std::io::stdin()))
        } else {
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            Box::new(BufReader::new(file))
        };
        let mut is_unreadable = false;
        let mut cases = (1_u64..)
            .zip(reader.split(b'\n'))
            .take_while(move |(_, line)| !std::mem::replace(&mut is_unreadable, line.is_err()))
            .filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()))
            .map(move |(number, line)| {
                let line = line.with_context(|| format!("cannot read {name}"))?;
                case_of(&line, needs_a_schema, limits)
                    .with_context(|| format!("line {number} of {name}"))
            });
        let first = cases.next().transpose()?;
        Ok(Self::of(first.map(Ok).into_iter().chain(cases)))
    }

    pub(super) fn has_given_a_case(&self) -> bool {
        self.has_given_a_case.load(Relaxed)
    }

    /// Up to `most` cases, or fewer if the writer pauses. Empty at the end, or once `stop` is due.
    fn take(&self, most: u64, stop: &Stop) -> Vec<(u64, Result<Case>)> {
        let (source, mut lines) = (locked(&self.cases), Vec::new());
        while (lines.len() as u64) < most && !stop.is_due() {
            match source.recv_timeout(PAUSE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Timeout) if lines.is_empty() => {}
                Err(_) => break,
            }
        }
        (self.has_given_a_case).fetch_or(lines.iter().any(|(_, it)| it.is_ok()), Relaxed);
        lines
    }

    /// The plan's shard of the first `end` cases.
    pub(super) fn batches<'f>(
        &'f self,
        suite: &'f dyn Suite,
        plan: &'f Plan,
        end: u64,
        stop: &'f Stop,
    ) -> Batches<'f> {
        let (size, mut left) = (suite.batch_size(), end);
        let read = move || {
            let mut lines = self.take(size.min(left), stop);
            left -= lines.len() as u64;
            let is_over = lines.is_empty();
            lines.retain(|(index, _)| plan.part().has(index / size));
            (!is_over).then_some(lines)
        };
        let complete = move |(index, case): (u64, Result<Case>)| {
            let leave_out = |error| {
                let fault = format!("an input is left out: {error:#}");
                suite.participants().note_harness_fault(fault);
            };
            let mut case = case.map_err(leave_out).ok()?;
            case.schema = case.schema.or_else(|| plan.schema.clone());
            Some((index, case))
        };
        let batches = std::iter::from_fn(read).fuse().filter(|it| !it.is_empty());
        Box::new(batches.map(move |lines| Batch {
            cases: Box::new(move || lines.into_iter().filter_map(complete).collect()),
            lessons: None,
        }))
    }
}

fn case_of(line: &[u8], needs_a_schema: bool, limits: InputLimits) -> Result<Case> {
    const EXPECTED: &str =
        "expected a JSON object with `input` or `input_base64`, and `goal` if need be";
    let json = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    let line: Line = serde_json::from_slice(json).or_else(|error| {
        // A line of a later format need not have today's fields.
        if let Ok(stored::Versioned { format }) = serde_json::from_slice(json) {
            stored::ensure_readable("it", format)?;
        }
        Err(anyhow!("{EXPECTED} ({error})"))
    })?;
    stored::ensure_readable("it", line.format.unwrap_or(FORMAT))?;
    let encoded = line.input_base64.map(Input::Base64);
    let input = (line.input.map(Input::Text).or(encoded)).context(EXPECTED)?;
    let input = input.to_text()?;
    if needs_a_schema && line.schema.is_none() {
        bail!("it has no `schema`, which this suite needs; give one there or with --schema");
    }
    let variables = match line.variables {
        Some(Value::String(text)) => Some(text),
        // As it was written, since each engine reads numbers and keys in its own way.
        Some(Value::Object(_)) => {
            let members = Json::parse(std::str::from_utf8(json)?)?.members();
            members.get("variables").map(|it| it.text.to_owned())
        }
        Some(_) => bail!("its `variables` must be an object, or JSON as text"),
        None => None,
    };
    for text in [&input].into_iter().chain(&line.schema).chain(&variables) {
        if let Err(why) = limits.check(text.as_bytes()) {
            bail!("it {why}");
        }
    }
    Ok(Case {
        goal: line.goal.unwrap_or_else(|| goal_of(&input)),
        input,
        schema: line.schema,
        variables,
        operation_name: line.operation_name,
    })
}

/// Writes cases as lines that [`Feed::of_file`] reads.
pub(super) fn save(cases: &[Numbered], mut file: impl Write) -> std::io::Result<()> {
    #[derive(Serialize)]
    struct Saved<'s> {
        format: u32,
        index: u64,
        #[serde(flatten)]
        case: &'s Case,
    }
    let mut lines = Vec::new();
    for &(index, ref case) in cases {
        let format = FORMAT;
        serde_json::to_writer(
            &mut lines,
            &Saved {
                format,
                index,
                case,
            },
        )?;
        lines.push(b'\n');
    }
    file.write_all(&lines)
}
