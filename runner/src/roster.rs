//! The parsers that a command can put under test, and choosing among them by name.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use gqlconform_adapters::witness::{Unavailable, WITNESS_NAMES, Witness};
use gqlconform_adapters::{ADAPTERS, Adapter, PLANNER, Usage};
use graphql_fuzz::Subject;

use crate::guest::{Guest, Invitation};
use crate::isolation::SubjectSetup;
use crate::results::format::Role;
use crate::results::{REFERENCE, crate_of};
use crate::suggest::did_you_mean;
use crate::terminal;

/// A parser, by name and version.
#[derive(Clone)]
pub struct Entrant {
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
    Guest(Box<Guest>),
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
            home: Home::Linked(Arc::new(subject)),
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

    fn of_guest(guest: &Guest) -> Self {
        let is_its = |adapter: &&Adapter| adapter.name == crate_of(&guest.name);
        let fitting = ADAPTERS
            .iter()
            .find(is_its)
            .filter(|_| guest.misfit().is_none());
        Self {
            name: guest.name.clone(),
            version: guest.version.clone(),
            repository: guest.repository.clone(),
            role: Role::Parser,
            usage: fitting.map(|adapter| adapter.usage),
            home: Home::Guest(Box::new(guest.clone())),
        }
    }

    pub(crate) fn subject(&self, setup: SubjectSetup) -> Box<dyn Subject> {
        match &self.home {
            Home::Linked(subject) => subject(),
            Home::Guest(guest) => setup.subject(&guest.program),
        }
    }

    pub(crate) fn guest(&self) -> Option<&Guest> {
        match &self.home {
            Home::Linked(_) => None,
            Home::Guest(guest) => Some(guest),
        }
    }

    pub(crate) fn speaks_the_protocol(&self) -> bool {
        self.role == Role::Witness || self.guest().is_some_and(Guest::has_a_manifest)
    }
}

/// Every parser at hand.
#[derive(Clone)]
pub struct Roster {
    entrants: Vec<Entrant>,
    /// How many of them take part when none is named.
    defaults: usize,
    /// Why graphql-js is not among them.
    pub missing_witness: Option<Unavailable>,
    /// For each word that names a guest: its name, or why it cannot take part.
    invited: BTreeMap<String, Result<String, String>>,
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
            invited: BTreeMap::new(),
        }
    }

    /// With the versions and drivers that `words` name. A word that makes no sense is an error at
    /// once. A guest that does not build or answer is one only for those who ask for it.
    pub fn inviting(
        &self,
        words: impl IntoIterator<Item = impl AsRef<str>>,
        timeout: Duration,
    ) -> Result<Self> {
        let mut taken = self.names();
        taken.push(REFERENCE.into());
        let mut invitations: Vec<(String, String, Invitation)> = Vec::new();
        for word in words {
            let word = word.as_ref();
            if invitations.iter().any(|(earlier, ..)| earlier == word) {
                continue;
            }
            let Some(invitation) = Invitation::read(word)? else {
                if word != REFERENCE {
                    self.find(word)?;
                }
                continue;
            };
            let mut name = invitation.name();
            for number in 2.. {
                if !taken.contains(&name) {
                    break;
                }
                if !invitation.is_of_a_checkout() {
                    bail!("{word} gives the name `{name}`, which another parser has");
                }
                name = format!("{}-{number}", invitation.name());
            }
            taken.push(name.clone());
            invitations.push((word.to_owned(), name, invitation));
        }
        let mut roster = self.clone();
        for (word, name, invitation) in invitations {
            let admitted = invitation.admit(name, timeout);
            let guest = admitted.map_err(|error| format!("cannot use {word}: {error:#}"));
            roster.entrants.extend(guest.iter().map(Entrant::of_guest));
            roster.invited.insert(word, guest.map(|guest| guest.name));
        }
        Ok(roster)
    }

    pub fn with_guests(&self, guests: &[Guest]) -> Self {
        let mut roster = self.clone();
        roster.entrants.extend(guests.iter().map(Entrant::of_guest));
        roster
    }

    pub fn guests(&self) -> Vec<Guest> {
        let guests = self.entrants.iter().filter_map(Entrant::guest);
        guests.cloned().collect()
    }

    /// The words whose guests did not build or answer.
    pub fn left_out(&self) -> impl Iterator<Item = &str> {
        let failed = self.invited.iter().filter(|(_, name)| name.is_err());
        failed.map(|(word, _)| word.as_str())
    }

    /// The word that named this parser, unless it is built in.
    pub fn word_of(&self, name: &str) -> Option<&str> {
        let mut invited = self.invited.iter();
        let (word, _) = invited.find(|(_, it)| it.as_deref() == Ok(name))?;
        Some(word)
    }

    /// By its name, or by the word that invited it.
    pub fn find(&self, word: &str) -> Result<&Entrant> {
        let name = match self.invited.get(word) {
            Some(Ok(name)) => name,
            Some(Err(why)) => bail!("{why}"),
            None => word,
        };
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

    /// The named parsers in the roster's order, or the default ones if none is named. A guest that
    /// cannot take part is left out with a note, if that leaves any.
    pub fn select(&self, names: &[String]) -> Result<Vec<Entrant>> {
        if names.is_empty() {
            return Ok(self.entrants[..self.defaults].to_vec());
        }
        let has_failed = |word: &String| matches!(self.invited.get(word), Some(Err(_)));
        let mut chosen = Vec::new();
        for (position, word) in names.iter().enumerate() {
            let is_the_last_hope = chosen.is_empty() && position + 1 == names.len();
            match self.find(word) {
                Ok(entrant) => chosen.push(&entrant.name),
                Err(why) if has_failed(word) && !is_the_last_hope => {
                    terminal::note(&format!("error: {why}"));
                }
                Err(why) => return Err(why),
            }
        }
        Ok(self
            .entrants
            .iter()
            .filter(|entrant| chosen.contains(&&entrant.name))
            .cloned()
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
