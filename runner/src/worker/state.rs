//! A worker's parsers, and the judge that each of them gets.

use std::rc::Rc;

use anyhow::Result;
use gqlconform_adapters::Adapter;
use graphql_fuzz::{
    Capabilities, Death, Divergence, Edition, Fault, Gate, Gates, Goal, Judge, Manner, Subject,
    goals_for,
};

use super::Setup;
use super::stand_in::StandIn;
use crate::available::{AvailableParsers, Parser};
use crate::isolation::{Guard, Guarded, SubjectSetup};
use crate::results::format::Role;

const WITNESS_GATES: [Gate; 8] = [
    Gate::Verdict,
    Gate::Tree,
    Gate::NumberOracle,
    Gate::StringOracle,
    Gate::BooleanOracle,
    Gate::Print,
    Gate::Offsets,
    Gate::DeepNesting,
];

pub struct WorkerState {
    pub edition: Edition,
    pub gates: Gates,
    pub guard: Rc<Guard>,
    parsers: Vec<LoadedParser>,
    stand_in: Option<StandIn>,
}

pub struct LoadedParser {
    pub entry: Parser,
    pub subject: Guarded,
}

impl WorkerState {
    pub(super) fn new(
        available: &AvailableParsers,
        setup: &Setup,
        guard: &Rc<Guard>,
    ) -> Result<Self> {
        let available = available.with_externals(&setup.externals);
        let load = |(index, name): (usize, &String)| {
            let entry = available.find(name)?.clone();
            let is_external = entry.role == Role::Witness;
            let subject = Guarded {
                name: name.clone(),
                index,
                subject: entry.subject(SubjectSetup {
                    index,
                    memory_bytes: setup.memory_bytes,
                    guard: Rc::clone(guard),
                }),
                is_external,
                guard: Rc::clone(guard),
            };
            Ok(LoadedParser { entry, subject })
        };
        let parsers = setup
            .parsers
            .iter()
            .enumerate()
            .map(load)
            .collect::<Result<_>>()?;
        let stand_in = setup
            .parsers
            .iter()
            .enumerate()
            .find(|(_, name)| Some(*name) == setup.stand_in.as_ref())
            .map(load)
            .transpose()?
            .map(|parser| StandIn(parser.subject));
        Ok(Self {
            edition: setup.edition,
            gates: setup.gates,
            guard: Rc::clone(guard),
            parsers,
            stand_in,
        })
    }

    /// # Panics
    /// If the name was not in the setup.
    pub fn parser(&self, name: &str) -> &LoadedParser {
        self.parsers
            .iter()
            .find(|parser| parser.entry.name == name)
            .expect("tasks name only parsers of the setup")
    }

    pub fn witnesses(&self) -> impl Iterator<Item = &LoadedParser> {
        self.parsers
            .iter()
            .filter(|parser| parser.entry.role == Role::Witness)
    }

    pub fn judge(&self) -> Judge<'_> {
        let stand_in = self
            .stand_in
            .as_ref()
            .map(|stand_in| stand_in as &dyn Subject);
        Judge::new(self.edition)
            .with_gates(self.gates)
            .with_authority(stand_in)
    }

    /// The gates that a parser is held to depend on its role.
    pub fn judge_of(&self, parser: &LoadedParser) -> Judge<'_> {
        match parser.entry.role {
            // A planner may refuse what it likes, as long as it answers.
            Role::Planner => {
                Judge::new(self.edition).with_gates(Gates::from_iter([Gate::FederationValid]))
            }
            // Each call to another process is dear, so it gets no gate that only repeats one.
            _ if parser.entry.speaks_the_protocol() => self.judge().with_gates(
                WITNESS_GATES
                    .into_iter()
                    .filter(|&gate| self.gates.has(gate))
                    .collect(),
            ),
            _ => self.judge(),
        }
    }
}

impl LoadedParser {
    pub fn goals_for(&self, goal: Goal) -> &[Goal] {
        goals_for(self.subject.goals(), goal)
    }

    /// A planner is not blamed again for a panic of the parser that it is built on. It is for one
    /// in that parser's crate that the parser alone does not show.
    pub fn answers_for(&self, divergence: &Divergence, input: &str) -> bool {
        let Fault::Died(Death {
            manner: Manner::Panic(panic),
            ..
        }) = &divergence.fault
        else {
            return true;
        };
        let mut parsers = gqlconform_adapters::ADAPTERS.iter();
        let panics_alone = |parser: &Adapter| {
            (parser.subject)()
                .observe(input, Goal::Schema, Capabilities::NONE, &|_| {})
                .death
                .is_some()
        };
        self.entry.role != Role::Planner
            || !parsers.any(|it| panic.file.starts_with(it.name) && panics_alone(it))
    }
}
