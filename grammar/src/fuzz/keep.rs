//! The folder of one run's failures. Each is written as it is found.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use super::Program;
use super::report::{FORMAT, Outcome, Report};
use super::search::Sample;

pub struct Folder {
    path: PathBuf,
    is_parent_new: bool,
}

/// A run with no failures leaves nothing behind.
impl Drop for Folder {
    fn drop(&mut self) {
        if fs::remove_dir(&self.path).is_ok() && self.is_parent_new {
            self.path.pop();
            let _ = fs::remove_dir(&self.path);
        }
    }
}

#[derive(Serialize)]
struct Outcomes {
    format: u32,
    outcomes: Vec<Outcome>,
}

impl Folder {
    /// A new folder, so that no earlier run's failures are written over.
    pub fn claim(parent: &Path, name: &str) -> Result<Self> {
        let is_parent_new = !parent.exists();
        let (mut path, mut number) = (parent.join(name), 1);
        loop {
            match fs::create_dir_all(parent).map(|()| fs::create_dir(&path)) {
                Ok(Err(error)) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                // Another run has just tidied the parent away.
                Ok(Err(error)) if error.kind() == ErrorKind::NotFound && !parent.exists() => {}
                made => {
                    made.flatten().with_context(|| {
                        format!(
                            "cannot write to the folder {} (see --out)",
                            parent.display()
                        )
                    })?;
                    return Ok(Self {
                        path,
                        is_parent_new,
                    });
                }
            }
            path = parent.join(format!("{name}-{number}"));
        }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn keep(&self, name: &str, sample: &Sample, programs: &[Program]) -> Result<()> {
        let folder = self.path.join(name);
        write(&folder.join("input"), sample.text.as_bytes())?;
        for (number, run) in (1..).zip(&sample.runs) {
            for (stream, output) in [("stdout", &run.stdout), ("stderr", &run.stderr)] {
                let file = match programs {
                    [_] => stream.to_owned(),
                    _ => format!("{stream}-{number}"),
                };
                write(&folder.join(file), &output.bytes)?;
            }
        }
        let outcomes = Outcomes {
            format: FORMAT,
            outcomes: Outcome::all_of(sample, programs).collect(),
        };
        write_json(&folder.join("outcomes.json"), &outcomes)
    }

    pub fn write_report(&self, report: &Report) -> Result<()> {
        write_json(&self.path.join("report.json"), report)
    }
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(
        path,
        (serde_json::to_string_pretty(value)? + "\n").as_bytes(),
    )
}

/// Makes the folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    (folder.and_then(|()| fs::write(path, bytes)))
        .with_context(|| format!("cannot write {}", path.display()))
}
