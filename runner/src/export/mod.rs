//! A run in the formats that CI systems read, and two runs compared.

mod checkout;
pub mod comparison;
mod job_summary;
mod junit;
mod sarif;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use graphql_fuzz::visible;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::results::Run;
use crate::results::finding::{Finding, Input};

use crate::terminal::excerpt;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "For CI")]
pub struct Exports {
    /// Write the findings as SARIF 2.1.0, for code scanning
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,
    /// Write JUnit XML, in which new and regressed bugs are failures
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a Markdown summary, such as a job's
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

type Render = fn(&Run) -> Result<String>;

impl Exports {
    fn chosen(&self) -> impl Iterator<Item = (&Path, Render)> {
        let all: [(_, Render); 3] = [
            (&self.sarif, sarif::render),
            (&self.junit, junit::render),
            (&self.markdown, |run| Ok(job_summary::render(run))),
        ];
        all.into_iter()
            .filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.chosen().map(|(path, _)| path)
    }

    /// Fails now if [`Exports::write`] would. It changes no file.
    pub fn prepare(&self) -> Result<()> {
        let mut taken = Vec::new();
        for path in self.paths() {
            let real = probe(path).with_context(|| format!("cannot write {}", path.display()))?;
            if taken.contains(&real) {
                bail!("two exports would be written to {}", path.display());
            }
            taken.push(real);
        }
        Ok(())
    }

    /// Writes in place, since the path may be a link or a device such as `/dev/stdout`.
    pub fn write(&self, run: &Run) -> Result<()> {
        self.chosen().try_for_each(|(path, render)| {
            fs::write(path, render(run)?)
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }
}

/// Opens the file for writing, and gives its real path.
fn probe(path: &Path) -> std::io::Result<PathBuf> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    let was_there = path.symlink_metadata().is_ok();
    File::options().append(true).create(true).open(path)?;
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if !was_there {
        fs::remove_file(path)?;
    }
    Ok(real)
}

/// A relative reference, or for an absolute path a `file:` URL.
fn uri_of(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_');
    let scheme = if path.is_absolute() { "file://" } else { "" };
    format!(
        "{scheme}{}",
        percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED)
    )
}

pub fn file_url(path: &Path) -> String {
    uri_of(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

/// The minimal input, on one line.
fn short_input(finding: &Finding) -> String {
    match &finding.input {
        Input::Text(text) => excerpt(text),
        Input::Base64(encoded) => format!("{} (Base64)", excerpt(encoded)),
    }
}

/// Lines of plain text, with nothing invisible in them.
fn details(run: &Run, finding: &Finding) -> Vec<String> {
    let input = format!("Minimal input: {}", short_input(finding));
    let setting = finding
        .setting
        .parts()
        .map(|(label, text)| format!("{label}: {text}"));
    let facts = [
        format!("Severity: {}", finding.kind.severity()),
        format!("Expected: {}", finding.expected),
        format!("Seen: {}", finding.seen),
        format!("Spec: {}", finding.spec_url),
        format!(
            "Replay: gqlconform repro {}{}",
            finding.id,
            run.summary.folders.flags()
        ),
    ];
    let known = finding.background.iter().flat_map(|it| {
        let effect = it.effect.iter().map(|effect| format!("Effect: {effect}"));
        effect.chain(it.upstream.iter().map(|link| format!("Upstream: {link}")))
    });
    let lines = [input].into_iter().chain(setting).chain(facts).chain(known);
    lines.map(|line| visible(&line)).collect()
}
