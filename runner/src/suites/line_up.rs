//! The engines that a suite can put under test, and choosing among them by name.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use gqlconform_adapters::driver::Manifest;
use gqlconform_adapters::engine::{self, Engine, StdioEngine};
use gqlconform_adapters::witness::{WITNESS_NAMES, Witness};
use gqlconform_adapters::{EngineAdapter, PLANNER};

use super::Suite;
use crate::isolation::own_program;
use crate::results::format::Role;
use crate::suggest::did_you_mean;
use crate::versions::engine_program;

/// Which of its APIs the engine of that name is judged by, where a crate has several.
pub fn api_of(name: &str) -> Option<&'static str> {
    EngineAdapter::named(name)?.api
}

type Start = Arc<dyn Fn() -> Box<dyn Engine> + Send + Sync>;

/// An engine that has said hello.
#[derive(Clone)]
pub struct Contender {
    pub name: String,
    pub version: String,
    pub repository: String,
    pub role: Role,
    /// The built-in adapter of the parser that it uses.
    pub parser: Option<&'static str>,
    pub has_manifest: bool,
    pub start: Start,
}

/// The engines of one run.
pub struct LineUp {
    pub suite: &'static dyn Suite,
    /// Those that are judged, and then the reference if it is not among them.
    pub engines: Vec<Contender>,
    pub judged: usize,
    pub reference: Option<usize>,
    pub are_named: bool,
}

impl LineUp {
    /// `names` are names or manifests' paths. With none, the suite's own engines take part.
    pub fn of(
        suite: &'static dyn Suite,
        names: &[String],
        reference: Option<&str>,
    ) -> Result<Self> {
        let words: Vec<&str> = match names {
            [] => suite.engines().to_vec(),
            names => names.iter().map(String::as_str).collect(),
        };
        let mut engines: Vec<Contender> = Vec::new();
        for (at, word) in words.iter().enumerate() {
            if words[..at].contains(word) {
                continue;
            }
            let engine = find(suite, word)?;
            if engines.iter().any(|other| other.name == engine.name) {
                bail!("two engines have the name `{}`", engine.name);
            }
            engines.push(engine);
        }
        let judged = engines.len();
        if reference.is_some() && suite.reference().is_none() {
            bail!("the {} suite has no reference to replace", suite.name());
        }
        let mut place_of = |word: &str| {
            if let Some(at) = engines.iter().position(|engine| engine.name == word) {
                return Ok(at);
            }
            let found = find(suite, word)?;
            let at = engines.iter().position(|engine| engine.name == found.name);
            anyhow::Ok(at.unwrap_or_else(|| {
                engines.push(found);
                judged
            }))
        };
        let reference = (reference.or(suite.reference()).map(&mut place_of)).transpose()?;
        Ok(Self {
            suite,
            engines,
            judged,
            reference,
            are_named: !names.is_empty(),
        })
    }

    pub fn judged(&self) -> &[Contender] {
        &self.engines[..self.judged]
    }

    pub fn names(&self) -> Vec<String> {
        self.judged()
            .iter()
            .map(|engine| engine.name.clone())
            .collect()
    }

    pub fn reference_name(&self) -> Option<&str> {
        self.reference.map(|at| self.engines[at].name.as_str())
    }

    /// A second graphql-js would double the cost of a case, so unless named it sees a sample.
    pub fn is_sampled(&self, engine: usize) -> bool {
        !self.are_named
            && self.reference != Some(engine)
            && self.engines[engine].role == Role::Witness
    }
}

/// What [`LineUp::of`] takes for an engine that a stored file names: the path of the manifest among
/// `given` that has this name, or else the name of one of the suite's own. `flag` gave `given`.
pub fn word_for(suite: &dyn Suite, name: &str, given: &[String], flag: &str) -> Result<String> {
    for path in given.iter().filter(|word| Manifest::is_named_by(word)) {
        if Manifest::read(Path::new(path))?.name == name {
            return Ok(path.clone());
        }
    }
    if !suite.engines().contains(&name) {
        bail!("the engine {name} is not built in; give its manifest with {flag}");
    }
    Ok(name.to_owned())
}

fn find(suite: &dyn Suite, word: &str) -> Result<Contender> {
    let known = suite.engines();
    let (name, repository, role, parser, start): (String, String, _, _, Start) =
        if Manifest::is_named_by(word) {
            let manifest = Manifest::read(Path::new(word))?;
            if !manifest.suites.contains(&suite.name()) {
                bail!("{word} does not list `{}` in its `suites`", suite.name());
            }
            let (name, repository) = (manifest.name.clone(), manifest.repository.clone());
            let start: Start = Arc::new(move || engine::of_manifest(&manifest));
            (name, repository, Role::Engine, None, start)
        } else if !known.contains(&word) {
            bail!(
                "the {} suite has no engine `{word}`{}; its engines are {}, or name a manifest's path",
                suite.name(),
                did_you_mean(word, known),
                known.join(", ")
            );
        } else {
            let (repository, role, parser, start) = built_in(word)?;
            (word.into(), repository.into(), role, parser, start)
        };
    let hello = start().hello().map_err(|why| anyhow!("{name}: {why}"))?;
    if !hello.suites.contains(&suite.name()) {
        bail!(
            "{name}: its hello does not offer the {} suite",
            suite.name()
        );
    }
    Ok(Contender {
        name,
        version: hello.version,
        repository,
        role,
        parser,
        has_manifest: Manifest::is_named_by(word),
        start,
    })
}

fn built_in(name: &str) -> Result<(&'static str, Role, Option<&'static str>, Start)> {
    let running = |program: PathBuf, arguments: &'static [&'static str]| -> Start {
        Arc::new(move || {
            let mut command = Command::new(&program);
            command.args(arguments);
            Box::new(StdioEngine::new(command))
        })
    };
    if let Some(&name) = WITNESS_NAMES.iter().find(|&&known| known == name) {
        let witness = Witness::locate().map_err(|why| anyhow!("{name} is not available: {why}"))?;
        let start: Start =
            Arc::new(move || Box::new(StdioEngine::new(witness.engine_command(name))));
        let repository = "https://github.com/graphql/graphql-js";
        return Ok((repository, Role::Witness, None, start));
    }
    if name == PLANNER.name {
        let start = running(own_program()?, &["planner-engine"]);
        let parser = Some("graphql-tools");
        return Ok((PLANNER.repository, Role::Planner, parser, start));
    }
    let engine = EngineAdapter::named(name).with_context(|| format!("unknown engine `{name}`"))?;
    let start = running(engine_program(engine)?, &[]);
    Ok((engine.repository, Role::Engine, Some(engine.parser), start))
}
