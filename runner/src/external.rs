//! Parsers that are not linked in: built versions, and the drivers that manifests describe.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use gqlconform_adapters::driver::manifest::Transport;
use gqlconform_adapters::driver::{Driver, Manifest};
use gqlconform_adapters::sources::Recipe;
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Capabilities, Goal, Subject};
use serde::{Deserialize, Serialize};

use crate::terminal;
use crate::versions::{Build, Builder, Choice, Optimization, Origin};

/// All that a worker needs to start one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExternalParser {
    pub name: String,
    pub version: String,
    pub repository: String,
    pub program: Program,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Program {
    Built(Build),
    /// With its path, which it does not serialize.
    Manifest(Manifest, PathBuf),
}

/// A word of `--adapters` that names an external parser.
pub enum ExternalSource {
    Version(Choice),
    Manifest(Manifest),
}

impl ExternalSource {
    /// `None` for a plain name.
    pub fn read(word: &str) -> Result<Option<Self>> {
        if let Some(choice) = Choice::parse(word, SuiteName::Parse)? {
            return Ok(Some(Self::Version(choice)));
        }
        let manifest = Manifest::is_named_by(word).then(|| parsers_manifest(Path::new(word)));
        Ok(manifest.transpose()?.map(Self::Manifest))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Version(choice) => choice.label.clone(),
            Self::Manifest(manifest) => manifest.name.clone(),
        }
    }

    /// Whether another checkout could have the same name.
    pub fn is_of_a_checkout(&self) -> bool {
        matches!(self, Self::Version(choice) if !matches!(choice.origin, Origin::Release(_)))
    }

    /// Builds it, or tries it once.
    pub fn prepare(&self, name: String, timeout: Duration) -> Result<ExternalParser> {
        match self {
            Self::Version(choice) => prepare_version(choice, name),
            Self::Manifest(manifest) => prepare_driver(manifest, timeout),
        }
    }
}

/// A manifest whose driver can be asked to parse.
pub fn parsers_manifest(path: &Path) -> Result<Manifest> {
    let manifest = Manifest::read(path)?;
    if !manifest.all_suites.contains(&SuiteName::Parse) {
        bail!("{} does not list the suite `parse`", path.display());
    }
    if manifest.transport != Transport::Stdio {
        bail!(
            "{}: the suite `parse` needs the transport `stdio`",
            path.display()
        );
    }
    Ok(manifest)
}

/// The least document that every parser takes at this goal.
pub fn simplest_input(goal: Goal) -> &'static str {
    match goal {
        Goal::Schema => "scalar A",
        _ => "{ a }",
    }
}

impl ExternalParser {
    pub fn of_build(recipe: &Recipe, name: String, build: Build) -> Self {
        Self {
            name,
            version: build.version.clone(),
            repository: recipe.repository.into(),
            program: Program::Built(build),
        }
    }

    /// Why the whole adapter does not fit, for a version that gives verdicts and panics alone.
    pub fn misfit(&self) -> Option<&str> {
        match &self.program {
            Program::Built(build) => build.misfit.as_deref(),
            Program::Manifest(..) => None,
        }
    }

    pub fn has_a_manifest(&self) -> bool {
        matches!(self.program, Program::Manifest(..))
    }
}

fn prepare_version(choice: &Choice, name: String) -> Result<ExternalParser> {
    let recipe = &choice.recipe;
    let build = Builder::open()?.require(recipe, &choice.origin, Optimization::Basic)?;
    let external = ExternalParser::of_build(recipe, name, build);
    if let Some(misfit) = external.misfit() {
        terminal::note(&format!(
            "note: {} is judged on verdicts and panics alone, as the adapter does not fit its API: {misfit}",
            external.name
        ));
    }
    Ok(external)
}

/// A driver that cannot answer at all would cost a restart for each of a run's inputs.
fn prepare_driver(manifest: &Manifest, timeout: Duration) -> Result<ExternalParser> {
    let driver = Driver::of_manifest(manifest).with_time_limit(timeout);
    let hello = driver.hello().map_err(Clone::clone)?;
    for &goal in &hello.goals {
        let input = simplest_input(goal);
        let seen = driver.observe(input, goal, Capabilities::NONE, &|_| {});
        if let Some(death) = seen.death {
            bail!("its driver gave no answer to `{input}`: {death}");
        }
    }
    Ok(ExternalParser {
        name: manifest.name.clone(),
        version: hello.version.clone(),
        repository: manifest.repository.clone(),
        program: Program::Manifest(manifest.clone(), manifest.path.clone()),
    })
}
