//! The engines that a suite can start, and choosing among them by name.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use gqlconform_adapters::driver::Manifest;
use gqlconform_adapters::driver::manifest::Protocol;
use gqlconform_adapters::engine::{self, Engine, StdioEngine};
use gqlconform_adapters::suite::SuiteName;
use gqlconform_adapters::witness::{WITNESS_NAMES, Witness};
use gqlconform_adapters::{ADAPTERS, Adapter, EngineAdapter, PLANNER, PLANNERS};
use gqlconform_reference::wiring::Wiring;
use gqlconform_subject::supervised::MEMORY_VARIABLE;

use crate::campaign::SubjectInfo;
use crate::file_hash::hash_of_file;
use crate::isolation::own_program;
use crate::results::format::Role;
use crate::suggest::did_you_mean;
use crate::suites::EngineSuite;
use crate::versions::{Builder, Choice, Optimization, engine_program};

type Start = Arc<dyn Fn() -> Box<dyn Engine> + Send + Sync>;

/// An engine that has said hello.
pub struct Program {
    pub info: SubjectInfo,
    pub repository: String,
    /// The built-in adapter of the parser that it uses.
    pub parser: Option<&'static Adapter>,
    /// Its program, if that also serves as a whole router.
    pub router: Option<PathBuf>,
    pub start: Start,
    /// Whether the schema suite judges its refusals of schemas.
    pub checks_schemas: bool,
}

impl Program {
    /// `wanted` is one of the suite's own engines, or one of `words` or the name in its manifest.
    pub fn find(
        suite: &dyn EngineSuite,
        wanted: &str,
        words: &[String],
        memory: u64,
    ) -> Result<Self> {
        let (manifest, version) = (
            manifest_for(wanted, words)?,
            version_for(wanted, words, suite)?,
        );
        // graphql-js has both wirings.
        let is_constant = manifest
            .as_ref()
            .is_some_and(|it| wiring_of(&it.1) == Wiring::Constant);
        if suite.wiring() == Wiring::Constant && !is_constant && !WITNESS_NAMES.contains(&wanted) {
            bail!(
                "{wanted} has other resolvers than a server of graphql-conformance, so judge it in a run of its own"
            );
        }
        let known = [suite.engines(), suite.further_engines()].concat();
        let mut program = match manifest {
            Some((word, manifest)) if !manifest.all_suites.contains(&suite.name()) => {
                bail!("{word} does not list `{}` in its `suites`", suite.name())
            }
            Some((word, manifest)) => {
                let (name, repository) = (manifest.name.clone(), manifest.repository.clone());
                let start = Arc::new(move || engine::of_manifest(&manifest));
                let mut program = Self::new(&name, Role::Engine, &repository, start);
                (program.info.word, program.info.fingerprint) = (Some(word.into()), None);
                program
            }
            None if known.contains(&wanted) => Self::built_in(wanted, suite.wiring(), memory)?,
            None => {
                let (word, choice) = version.with_context(|| format!(
                    "the {} suite has no engine `{wanted}`{}; its engines are {}, or name a manifest's path",
                    suite.name(),
                    did_you_mean(wanted, &known),
                    known.join(", ")
                ))?;
                Self::of_version(word, &choice, memory)
                    .with_context(|| format!("cannot use {word}"))?
            }
        };
        let name = &program.info.name;
        let hello = ((program.start)().hello()).map_err(|why| anyhow!("{name}: {why}"))?;
        if !hello.all_suites.contains(&suite.name()) {
            bail!(
                "{name}: its hello does not offer the {} suite",
                suite.name()
            );
        }
        program.checks_schemas = hello.all_suites.contains(&SuiteName::Schema);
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
            router: None,
            start,
            checks_schemas: false,
        }
    }

    fn built_in(name: &str, wiring: Wiring, memory: u64) -> Result<Self> {
        if let Some(&name) = WITNESS_NAMES.iter().find(|&&known| known == name) {
            let witness =
                Witness::locate().map_err(|why| anyhow!("{name} is not available: {why}"))?;
            let start: Start = Arc::new(move || {
                let mut command = witness.engine_command(name);
                command.args((wiring == Wiring::Constant).then_some("constant"));
                Box::new(StdioEngine::new(command))
            });
            let repository = "https://github.com/graphql/graphql-js";
            return Ok(Self::new(name, Role::Witness, repository, start));
        }
        let Some(adapter) = EngineAdapter::named(name).filter(|_| name != PLANNER.name) else {
            let start = running(own_program()?, &["planner-engine"], memory);
            return Ok(Self {
                parser: parser_named("graphql-tools"),
                ..Self::new(PLANNER.name, Role::Planner, PLANNER.repository, start)
            });
        };
        Self::of_build(name, adapter, engine_program(adapter)?, memory)
    }

    fn of_version(word: &str, choice: &Choice, memory: u64) -> Result<Self> {
        let adapter = EngineAdapter::named(choice.recipe.name).context("it is no engine")?;
        let build =
            Builder::open()?.require(&choice.recipe, &choice.origin, Optimization::Basic)?;
        let mut program = Self::of_build(&choice.label, adapter, build.program, memory)?;
        program.info.word = Some(word.into());
        Ok(program)
    }

    fn of_build(name: &str, adapter: &EngineAdapter, path: PathBuf, memory: u64) -> Result<Self> {
        let fingerprint = format!("{:x}", hash_of_file(&path)?.digest128());
        let mut program = Self::new(
            name,
            if PLANNERS.iter().any(|it| it.name == adapter.name) {
                Role::Planner
            } else {
                Role::Engine
            },
            adapter.repository,
            running(path.clone(), &[], memory),
        );
        (program.info.fingerprint, program.info.api) = (Some(fingerprint), adapter.api);
        program.parser = parser_named(adapter.parser);
        program.router = adapter.is_a_router().then_some(path);
        Ok(program)
    }
}

fn running(program: PathBuf, arguments: &'static [&'static str], memory: u64) -> Start {
    Arc::new(move || {
        let mut command = Command::new(&program);
        command
            .args(arguments)
            .env(MEMORY_VARIABLE, memory.to_string());
        Box::new(StdioEngine::new(command))
    })
}

fn parser_named(name: &str) -> Option<&'static Adapter> {
    ADAPTERS.iter().find(|it| it.name == name)
}

fn wiring_of(manifest: &Manifest) -> Wiring {
    match manifest.protocol {
        Protocol::GraphqlConformance => Wiring::Constant,
        _ => Wiring::Echo,
    }
}

/// The resolvers that the engines of these words have.
pub fn wiring_among(words: &[String]) -> Result<Wiring> {
    for word in words.iter().filter(|word| Manifest::is_named_by(word)) {
        if wiring_of(&Manifest::read(Path::new(word))?) == Wiring::Constant {
            return Ok(Wiring::Constant);
        }
    }
    Ok(Wiring::Echo)
}

fn version_for<'w>(
    wanted: &str,
    words: &'w [String],
    suite: &dyn EngineSuite,
) -> Result<Option<(&'w str, Choice)>> {
    let is_it =
        |word: &&String| *word == wanted || word.split_once('=').is_some_and(|it| it.0 == wanted);
    let Some(word) = words.iter().find(is_it) else {
        return Ok(None);
    };
    let choice = Choice::parse(word, suite.name())?;
    let choice = choice.filter(|it| {
        [suite.engines(), suite.further_engines()]
            .concat()
            .contains(&it.recipe.name)
    });
    Ok(choice.map(|choice| (word.as_str(), choice)))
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
