//! Cases that come from elsewhere, in place of the generated ones.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::sync::Mutex;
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
/// What a run with `--time` can spare before its clock starts.
const WAIT_FOR_A_FIRST_LINE: Duration = Duration::from_millis(300);

/// A stream of cases, which one run reads once.
pub struct Feed {
    source: Mutex<Source>,
    /// A pipe or a grammar may have no end, so a run that stops before it has missed nothing.
    is_a_file: bool,
}

type Entry = (u64, Result<Case>);

struct Source {
    first: Option<Entry>,
    rest: Receiver<Entry>,
    has_given_a_case: bool,
    /// How many cases have been handed to this shard.
    given: u64,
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
        let (sender, rest) = sync_channel(CASES_READ_AHEAD);
        thread::spawn(move || (0..).zip(cases).try_for_each(|it| sender.send(it).ok()));
        let source = Source {
            first: None,
            rest,
            has_given_a_case: false,
            given: 0,
        };
        Self {
            source: Mutex::new(source),
            is_a_file: false,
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
    pub fn of_file(
        path: &Path,
        needs_a_schema: bool,
        limits: InputLimits,
        is_timed: bool,
    ) -> Result<Self> {
        let name = path.display().to_string();
        let reader: Box<dyn BufRead + Send> = if name == "-" {
            Box::new(BufReader::new(std::io::stdin()))
        } else {
            let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
            Box::new(BufReader::new(file))
        };
        let mut is_unreadable = false;
        let cases = (1_u64..)
            .zip(reader.split(b'\n'))
            .take_while(move |(_, line)| !std::mem::replace(&mut is_unreadable, line.is_err()))
            .filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.trim_ascii().is_empty()))
            .map(move |(number, line)| {
                let line = line.with_context(|| format!("cannot read {name}"))?;
                case_of(&line, needs_a_schema, limits)
                    .with_context(|| format!("line {number} of {name}"))
            });
        let (mut feed, is_a_file) = (Self::of(cases), path.is_file());
        feed.is_a_file = is_a_file;
        let wait = match is_timed && !is_a_file {
            true => WAIT_FOR_A_FIRST_LINE,
            false => Duration::MAX,
        };
        let mut source = locked(&feed.source);
        if let Ok((index, case)) = source.rest.recv_timeout(wait) {
            source.first = Some((index, Ok(case?)));
        }
        drop(source);
        Ok(feed)
    }

    pub(super) fn has_given_a_case(&self) -> bool {
        locked(&self.source).has_given_a_case
    }

    /// Whether it is a file that has more for this shard than the cases that were `judged`.
    pub(super) fn is_cut_short(&self, judged: u64) -> bool {
        let source = locked(&self.source);
        self.is_a_file
            && (judged < source.given || source.first.is_some() || source.rest.recv().is_ok())
    }

    /// Up to `most` cases, or fewer if the writer pauses. Empty at the end, or once `stop` is due.
    fn take(&self, most: u64, stop: &Stop) -> Vec<Entry> {
        let mut source = locked(&self.source);
        let mut lines = Vec::from_iter(source.first.take_if(|_| most > 0));
        while (lines.len() as u64) < most && !stop.is_due() {
            match source.rest.recv_timeout(PAUSE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Timeout) if lines.is_empty() => {}
                Err(_) => break,
            }
        }
        source.has_given_a_case |= lines.iter().any(|(_, it)| it.is_ok());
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
            locked(&self.source).given += lines.iter().filter(|it| it.1.is_ok()).count() as u64;
            (!is_over).then_some(lines)
        };
        let complete = move |(index, case): Entry| {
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
