//! The parsers that a command can put under test, and choosing among them by name.

use std::sync::Arc;

use anyhow::{Result, bail};
use gqlconform_adapters::witness::{Unavailable, WITNESS_NAMES, Witness};
use gqlconform_adapters::{ADAPTERS, Adapter, PLANNER, Usage};
use graphql_fuzz::Subject;

use crate::results::format::Role;
use crate::suggest::did_you_mean;

/// The name of our own parser, wherever a parser's name is taken.
pub const REFERENCE: &str = "reference";

/// A parser, by name and version.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub version: String,
    pub repository: String,
    pub role: Role,
    /// How its own users call it, for the test in a bug report.
    pub usage: Option<Usage>,
    subject: Arc<dyn Fn() -> Box<dyn Subject> + Send + Sync>,
}

impl Entrant {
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
            subject: Arc::new(subject),
        }
    }

    fn of_adapter(adapter: &Adapter, role: Role) -> Self {
        let entrant = Self::new(adapter.name, adapter.version, adapter.subject);
        Self {
            repository: adapter.repository.into(),
            role,
            usage: Some(adapter.usage),
            ..entrant
        }
    }

    fn of_witness(witness: &Witness, name: &'static str) -> Self {
        let installed = witness.clone();
        let entrant = Self::new(name, witness.version(name), move || {
            Box::new(installed.driver(name))
        });
        Self {
            repository: "https://github.com/graphql/graphql-js".into(),
            role: Role::Witness,
            ..entrant
        }
    }

    pub(crate) fn subject(&self) -> Box<dyn Subject> {
        (self.subject)()
    }
}

/// Every parser at hand.
pub struct Roster {
    entrants: Vec<Entrant>,
    /// How many of them take part when none is named.
    defaults: usize,
    /// Why graphql-js is not among them.
    pub missing_witness: Option<Unavailable>,
}

impl Roster {
    /// The built-in parsers, then `extras`, which take part only when named.
    pub fn new(extras: Vec<Entrant>) -> Self {
        let mut entrants: Vec<_> = ADAPTERS
            .iter()
            .map(|adapter| Entrant::of_adapter(adapter, Role::Parser))
            .collect();
        let witness = Witness::locate();
        if let Ok(witness) = &witness {
            entrants.extend(WITNESS_NAMES.map(|name| Entrant::of_witness(witness, name)));
        }
        entrants.push(Entrant::of_adapter(&PLANNER, Role::Planner));
        let defaults = entrants.len();
        entrants.extend(extras);
        Self {
            entrants,
            defaults,
            missing_witness: witness.err(),
        }
    }

    pub fn find(&self, name: &str) -> Result<&Entrant> {
        if let Some(entrant) = self.entrants.iter().find(|entrant| entrant.name == name) {
            return Ok(entrant);
        }
        if let Some(why) = self
            .missing_witness
            .as_ref()
            .filter(|_| WITNESS_NAMES.contains(&name))
        {
            bail!("{name} is not available: {why}");
        }
        let names: Vec<_> = self
            .entrants
            .iter()
            .map(|entrant| entrant.name.as_str())
            .collect();
        bail!(
            "unknown adapter `{name}`{}; the adapters are {}",
            did_you_mean(name, &names),
            names.join(", ")
        );
    }

    /// The named parsers in the roster's order, or the default ones if none is named.
    pub fn select(&self, names: &[String]) -> Result<Vec<Entrant>> {
        if names.is_empty() {
            return Ok(self.entrants[..self.defaults].to_vec());
        }
        for name in names {
            self.find(name)?;
        }
        Ok(self
            .entrants
            .iter()
            .filter(|entrant| names.contains(&entrant.name))
            .cloned()
            .collect())
    }

    /// As [`Roster::select`], with a planner only if it is named.
    pub fn select_parsers(&self, names: &[String]) -> Result<Vec<Entrant>> {
        Ok(self
            .select(names)?
            .into_iter()
            .filter(|entrant| entrant.role != Role::Planner || !names.is_empty())
            .collect())
    }

    pub fn witnesses(&self) -> Vec<String> {
        self.entrants
            .iter()
            .filter(|entrant| entrant.role == Role::Witness)
            .map(|entrant| entrant.name.clone())
            .collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.entrants
            .iter()
            .map(|entrant| entrant.name.clone())
            .collect()
    }
}
