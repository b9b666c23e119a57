//! The engines that a suite can start, and choosing among them by name.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use gqlconform_adapters::driver::Manifest;
use gqlconform_adapters::engine::{self, Engine, StdioEngine};
use gqlconform_adapters::witness::{WITNESS_NAMES, Witness};
use gqlconform_adapters::{ADAPTERS, Adapter, EngineAdapter, PLANNER};
use gqlconform_subject::supervised::MEMORY_VARIABLE;
use xxhash_rust::xxh3::xxh3_128;

use crate::campaign::SubjectInfo;
use crate::isolation::own_program;
use crate::results::format::Role;
use crate::suggest::did_you_mean;
use crate::suites::EngineSuite;
use crate::versions::engine_program;

type Start = Arc<dyn Fn() -> Box<dyn Engine> + Send + Sync>;

/// An engine that has said hello.
pub struct Program {
    pub info: SubjectInfo,
    pub repository: String,
    /// The built-in adapter of the parser that it uses.
    pub parser: Option<&'static Adapter>,
    pub start: Start,
}

impl Program {
    /// `wanted` is one of the suite's own engines, or one of `words` or the name in its manifest.
    pub fn find(
        suite: &dyn EngineSuite,
        wanted: &str,
        words: &[String],
        memory: u64,
    ) -> Result<Self> {
        let mut program = match manifest_for(wanted, words)? {
            Some((word, manifest)) if !manifest.suites.contains(&suite.name()) => {
                bail!("{word} does not list `{}` in its `suites`", suite.name())
            }
            Some((word, manifest)) => {
                let (name, repository) = (manifest.name.clone(), manifest.repository.clone());
                let start = Arc::new(move || engine::of_manifest(&manifest));
                let mut program = Self::new(&name, Role::Engine, &repository, start);
                (program.info.word, program.info.fingerprint) = (Some(word.into()), None);
                program
            }
            None if suite.engines().contains(&wanted) => Self::built_in(wanted, memory)?,
            None => bail!(
                "the {} suite has no engine `{wanted}`{}; its engines are {}, or name a manifest's path",
                suite.name(),
                did_you_mean(wanted, suite.engines()),
                suite.engines().join(", ")
            ),
        };
        let name = &program.info.name;
        let hello = ((program.start)().hello()).map_err(|why| anyhow!("{name}: {why}"))?;
        if !hello.suites.contains(&suite.name()) {
            bail!(
                "{name}: its hello does not offer the {} suite",
                suite.name()
            );
        }
        program.info.version = hello.version;
        Ok(program)
    }

    fn new(name: &str, role: Role, repository: &str, start: Start) -> Self {
        let info = SubjectInfo {
            name: name.into(),
            version: String::new(),
            role,
            word: None,
            fingerprint: Some(String::new()),
            sees_files: true,
            gives_verdicts_alone: false,
            features: &[],
            api: None,
        };
        Self {
            info,
            repository: repository.into(),
            parser: None,
            start,
        }
    }

    fn built_in(name: &str, memory: u64) -> Result<Self> {
        let running = |program: PathBuf, arguments: &'static [&'static str]| -> Start {
            Arc::new(move || {
                let mut command = Command::new(&program);
                command
                    .args(arguments)
                    .env(MEMORY_VARIABLE, memory.to_string());
                Box::new(StdioEngine::new(command))
            })
        };
        let parser_named = |name: &str| ADAPTERS.iter().find(|it| it.name == name);
        if let Some(&name) = WITNESS_NAMES.iter().find(|&&known| known == name) {
            let witness =
                Witness::locate().map_err(|why| anyhow!("{name} is not available: {why}"))?;
            let start: Start =
                Arc::new(move || Box::new(StdioEngine::new(witness.engine_command(name))));
            let repository = "https://github.com/graphql/graphql-js";
            return Ok(Self::new(name, Role::Witness, repository, start));
        }
        let Some(adapter) = EngineAdapter::named(name) else {
            let start = running(own_program()?, &["planner-engine"]);
            return Ok(Self {
                parser: parser_named("graphql-tools"),
                ..Self::new(PLANNER.name, Role::Planner, PLANNER.repository, start)
            });
        };
        let path = engine_program(adapter)?;
        let fingerprint = format!("{:x}", xxh3_128(&std::fs::read(&path)?));
        let mut program = Self::new(name, Role::Engine, adapter.repository, running(path, &[]));
        (program.info.fingerprint, program.info.api) = (Some(fingerprint), adapter.api);
        program.parser = parser_named(adapter.parser);
        Ok(program)
    }
}

fn manifest_for<'w>(wanted: &str, words: &'w [String]) -> Result<Option<(&'w str, Manifest)>> {
    for word in words.iter().filter(|word| Manifest::is_named_by(word)) {
        // A word that is not wanted may have a built-in engine's name.
        let manifest = Manifest::read(Path::new(word))?;
        if wanted == word || wanted == manifest.name && !words.iter().any(|it| it == wanted) {
            return Ok(Some((word, manifest)));
        }
    }
    Ok(None)
}
