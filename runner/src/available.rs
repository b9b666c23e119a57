//! The parsers that a command can put under test, and choosing among them by name.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use gqlconform_adapters::witness::{Unavailable, WITNESS_NAMES, Witness};
use gqlconform_adapters::{ADAPTERS, Adapter, PLANNER, UNLINKED, Usage};
use graphql_fuzz::Subject;

use crate::external::{ExternalParser, ExternalSource};
use crate::isolation::SubjectSetup;
use crate::results::format::Role;
use crate::results::{REFERENCE, crate_of};
use crate::suggest::did_you_mean;
use crate::terminal;

/// A parser, by name and version.
#[derive(Clone)]
pub struct Parser {
    pub name: String,
    pub version: String,
    pub repository: String,
    pub role: Role,
    /// How its own users call it, for the test in a bug report.
    pub usage: Option<Usage>,
    home: Home,
}

#[derive(Clone)]
enum Home {
    Linked(Arc<dyn Fn() -> Box<dyn Subject> + Send + Sync>),
    ExternalParser(Box<ExternalParser>),
}

impl Parser {
    /// A parser that is linked into the program.
    pub fn new(
        name: &str,
        version: &str,
        subject: impl Fn() -> Box<dyn Subject> + Send + Sync + 'static,
    ) -> Self {
        let (name, version) = (name.to_owned(), version.to_owned());
        Self {
            name,
            version,
            repository: String::new(),
            role: Role::Parser,
            usage: None,
            home: Home::Linked(Arc::new(subject)),
        }
    }

    fn of_adapter(adapter: &Adapter, role: Role) -> Self {
        let entry = Self::new(adapter.name, adapter.version, adapter.subject);
        Self {
            repository: adapter.repository.into(),
            role,
            usage: Some(adapter.usage),
            ..entry
        }
    }

    fn of_witness(witness: &Witness, name: &'static str) -> Self {
        let installed = witness.clone();
        let entry = Self::new(name, witness.version(name), move || {
            Box::new(installed.driver(name))
        });
        Self {
            repository: "https://github.com/graphql/graphql-js".into(),
            role: Role::Witness,
            ..entry
        }
    }

    fn of_external(external: &ExternalParser) -> Self {
        let is_its = |adapter: &&Adapter| adapter.name == crate_of(&external.name);
        let fitting = ADAPTERS
            .iter()
            .find(is_its)
            .filter(|_| external.misfit().is_none());
        Self {
            name: external.name.clone(),
            version: external.version.clone(),
            repository: external.repository.clone(),
            role: Role::Parser,
            usage: fitting.map(|adapter| adapter.usage),
            home: Home::ExternalParser(Box::new(external.clone())),
        }
    }

    pub(crate) fn subject(&self, setup: SubjectSetup) -> Box<dyn Subject> {
        match &self.home {
            Home::Linked(subject) => subject(),
            Home::ExternalParser(external) => setup.subject(&external.program),
        }
    }

    pub(crate) fn external(&self) -> Option<&ExternalParser> {
        match &self.home {
            Home::Linked(_) => None,
            Home::ExternalParser(external) => Some(external),
        }
    }

    pub(crate) fn speaks_the_protocol(&self) -> bool {
        self.role == Role::Witness || self.external().is_some_and(ExternalParser::has_a_manifest)
    }
}

/// Every parser at hand.
#[derive(Clone)]
pub struct AvailableParsers {
    entries: Vec<Parser>,
    /// How many of them take part when none is named.
    defaults: usize,
    /// Why graphql-js is not among them.
    pub missing_witness: Option<Unavailable>,
    /// For each word that names an external parser: its name, or why it cannot take part.
    prepared: BTreeMap<String, Result<String, String>>,
}

impl AvailableParsers {
    /// The built-in parsers, then `extras`, which take part only when named.
    pub fn new(extras: Vec<Parser>) -> Self {
        let mut entries: Vec<_> = ADAPTERS
            .iter()
            .map(|adapter| Parser::of_adapter(adapter, Role::Parser))
            .collect();
        let witness = Witness::locate();
        if let Ok(witness) = &witness {
            entries.extend(WITNESS_NAMES.map(|name| Parser::of_witness(witness, name)));
        }
        entries.push(Parser::of_adapter(&PLANNER, Role::Planner));
        let defaults = entries.len();
        entries.extend(extras);
        Self {
            entries,
            defaults,
            missing_witness: witness.err(),
            prepared: BTreeMap::new(),
        }
    }

    /// With the versions and drivers that `words` name. A word that makes no sense is an error at
    /// once. One that does not build or answer is an error only for those who ask for it.
    pub fn preparing(
        &self,
        words: impl IntoIterator<Item = impl AsRef<str>>,
        timeout: Duration,
    ) -> Result<Self> {
        let mut taken = self.names();
        taken.push(REFERENCE.into());
        let mut sources: Vec<(String, String, ExternalSource)> = Vec::new();
        for word in words {
            let word = word.as_ref();
            if sources.iter().any(|(earlier, ..)| earlier == word) {
                continue;
            }
            let Some(source) = ExternalSource::read(word)? else {
                if word != REFERENCE {
                    self.find(word)?;
                }
                continue;
            };
            let mut name = source.name();
            for number in 2.. {
                if !taken.contains(&name) {
                    break;
                }
                if !source.is_of_a_checkout() {
                    bail!("{word} gives the name `{name}`, which another parser has");
                }
                name = format!("{}-{number}", source.name());
            }
            taken.push(name.clone());
            sources.push((word.to_owned(), name, source));
        }
        let mut available = self.clone();
        for (word, name, source) in sources {
            let outcome = source.prepare(name, timeout);
            let external = outcome.map_err(|error| format!("cannot use {word}: {error:#}"));
            available
                .entries
                .extend(external.iter().map(Parser::of_external));
            available
                .prepared
                .insert(word, external.map(|external| external.name));
        }
        Ok(available)
    }

    pub fn with_externals(&self, externals: &[ExternalParser]) -> Self {
        let mut available = self.clone();
        available
            .entries
            .extend(externals.iter().map(Parser::of_external));
        available
    }

    pub fn externals(&self) -> Vec<ExternalParser> {
        let externals = self.entries.iter().filter_map(Parser::external);
        externals.cloned().collect()
    }

    /// The words whose external parsers did not build or answer.
    pub fn left_out(&self) -> impl Iterator<Item = &str> {
        let failed = self.prepared.iter().filter(|(_, name)| name.is_err());
        failed.map(|(word, _)| word.as_str())
    }

    /// The word that named this parser, unless it is built in.
    pub fn word_of(&self, name: &str) -> Option<&str> {
        let mut prepared = self.prepared.iter();
        let (word, _) = prepared.find(|(_, it)| it.as_deref() == Ok(name))?;
        Some(word)
    }

    /// By its name, or by its word in `--adapters`.
    pub fn find(&self, word: &str) -> Result<&Parser> {
        let name = match self.prepared.get(word) {
            Some(Ok(name)) => name,
            Some(Err(why)) => bail!("{why}"),
            None => word,
        };
        if let Some(entry) = self.entries.iter().find(|entry| entry.name == name) {
            return Ok(entry);
        }
        if let Some(why) = self
            .missing_witness
            .as_ref()
            .filter(|_| WITNESS_NAMES.contains(&name))
        {
            bail!("{name} is not available: {why}");
        }
        let names: Vec<_> = self
            .entries
            .iter()
            .map(|entry| entry.name.as_str())
            .chain(UNLINKED.iter().map(|it| it.name))
            .collect();
        bail!(
            "unknown adapter `{name}`{}; the adapters are {}",
            did_you_mean(name, &names),
            names.join(", ")
        );
    }

    /// The named parsers in their order here, or the default ones if none is named. An external
    /// one that cannot take part is left out with a note, if that leaves any.
    pub fn select(&self, names: &[String]) -> Result<Vec<Parser>> {
        if names.is_empty() {
            return Ok(self.entries[..self.defaults].to_vec());
        }
        let has_failed = |word: &String| matches!(self.prepared.get(word), Some(Err(_)));
        let mut chosen = Vec::new();
        for (position, word) in names.iter().enumerate() {
            let is_the_last_hope = chosen.is_empty() && position + 1 == names.len();
            match self.find(word) {
                Ok(entry) => chosen.push(&entry.name),
                Err(why) if has_failed(word) && !is_the_last_hope => {
                    terminal::note(&format!("error: {why}"));
                }
                Err(why) => return Err(why),
            }
        }
        Ok(self
            .entries
            .iter()
            .filter(|entry| chosen.contains(&&entry.name))
            .cloned()
            .collect())
    }

    pub fn witnesses(&self) -> Vec<String> {
        self.entries
            .iter()
            .filter(|entry| entry.role == Role::Witness)
            .map(|entry| entry.name.clone())
            .collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.entries
            .iter()
            .map(|entry| entry.name.clone())
            .collect()
    }
}
