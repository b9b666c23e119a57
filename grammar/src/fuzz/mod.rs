//! Fuzzing programs with a grammar's inputs: run them, group their failures by cause, reduce one
//! input of each, and keep them in a folder. This is all of `gqlconform grammar` but its flags and
//! its wording.

mod cause;
mod keep;
mod program;
pub mod report;
mod search;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use gqlconform_process::Stop;

pub use cause::Compare;
use keep::Folder;
pub use program::Program;
use report::Report;
use search::Search;

use crate::{Generator, Grammar};

const DEFAULT_FOLDER: &str = "grammar-failures";

/// What to run, and for how long.
pub struct Settings {
    /// With several, they are compared. With none, the inputs are only made.
    pub programs: Vec<Program>,
    pub compare: Compare,
    /// The most inputs to make.
    pub iterations: u64,
    /// For the whole of [`run`]. An input that is running then may still take its `timeout`, or a
    /// hang would go unreported.
    pub time: Option<Duration>,
    /// For one run of a program.
    pub timeout: Duration,
    /// For reducing the input of one cause.
    pub reduce_time: Duration,
    pub jobs: NonZero<u8>,
    /// Where failures are kept. With no program, where the inputs are written.
    pub out: Option<PathBuf>,
}

/// Follows a run.
pub trait Observer {
    /// A phase of so many steps begins.
    fn begin(&mut self, phase: &'static str, steps: u64);

    /// So many steps of the phase are done, and so many causes found.
    fn advance(&mut self, steps: u64, causes: usize);

    /// Takes an input that has neither a program nor a folder to go to. `false` ends the run.
    fn take(&mut self, input: String) -> Result<bool>;
}

/// Fills in `report`. After an error or a stop, it holds what was found until then.
pub fn run(
    (grammar, mut generator): (&Grammar, Generator),
    settings: &Settings,
    report: &mut Report,
    observer: &mut dyn Observer,
    stop: &Stop,
) -> Result<()> {
    let deadline = settings.time.map(|time| Instant::now() + time);
    let stem = Path::new(&report.grammar).file_stem().unwrap_or_default();
    let name = format!("{}-{}", stem.to_string_lossy(), report.seed);
    if settings.programs.is_empty() {
        let stop = deadline.map_or(stop.clone(), |deadline| stop.until(deadline));
        while report.iterations < settings.iterations && !stop.is_due() {
            let text = generator.generate()?.into_text();
            let number = report.iterations;
            if let Some(folder) = &settings.out {
                keep::write(&folder.join(format!("{name}-{number:06}")), text.as_bytes())?;
            } else if !observer.take(text)? {
                break;
            }
            report.iterations += 1;
        }
        report.folder = settings.out.as_ref().map(|out| out.display().to_string());
        report.coverage = generator.coverage().into();
        return Ok(());
    }

    let parent = settings.out.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
    let folder = Folder::claim(parent, &name)?;
    let mut search = Search::new(settings, &folder, deadline, stop);
    let searched = search.search(&mut generator, observer);
    report.iterations = search.inputs_run;
    report.failures = search.reduce(grammar, observer)?;
    report.partial = searched.is_err() || stop.is_signalled();
    report.coverage = generator.coverage().into();
    if !report.failures.is_empty() {
        report.folder = Some(folder.name());
        folder.write_report(report)?;
    }
    searched
}
