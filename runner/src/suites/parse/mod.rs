//! The parse suite: is this text a document, and what is its tree?
//!
//! Parsers can take their process down, so all that calls one runs in a worker.

mod batch;
mod corpus;
mod depth;
mod probes;
mod schedule;
mod twin;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, bail};
use gqlconform_adapters::suite::SuiteName;
use gqlconform_process::Stop;
use graphql_fuzz::reference::parse_bytes;
use graphql_fuzz::{Edition, FindingKind, Options, Status};

pub use schedule::{random_case, text_of};

use super::Selection;
use crate::available::{AvailableParsers, Parser};
use crate::campaign::{
    Amount, Batch, Batches, Confirmation, Diagnosis, Examination, Explored, Lessons, Numbered,
    Participants, Phase, Plan, Sample, SubjectInfo, Suite, Try, Wanted,
};
use crate::case::Case;
use crate::pool::{Pool, Supervisor};
use crate::results::finding::{ReferenceVerdict, Verdict};
use crate::results::format::{CorpusFile, ImplInfo, Role};
use crate::worker::Setup;
use crate::worker::confirm::{Confirm, Verdicts};
use crate::worker::examine::{Depth, Describe, Examine};
use crate::worker::explore::{Explore, ReduceSample};
use schedule::{BATCH_CASES, Schedule};

/// graphql-js is far slower than the rest, so unless it is named it sees one case in this many.
const WITNESS_TURN: u64 = 128;

pub struct Parsers {
    participants: Participants,
    are_named: bool,
    edition: Edition,
    pool: Pool,
}

impl Parsers {
    pub fn open(selection: &Selection, available: &AvailableParsers) -> Result<Self> {
        let available = available.preparing(&selection.words, selection.timeout)?;
        let reference = (selection.reference.as_ref().map(|it| available.find(it))).transpose()?;
        if let Some(planner) = reference.filter(|it| it.role == Role::Planner) {
            bail!(
                "{} is a query planner, and cannot be the reference",
                planner.name
            );
        }
        let mut parsers = available.select(&selection.subjects)?;
        parsers.retain(|parser| reference.is_none_or(|it| it.name != parser.name));
        if let Some(reference) = reference.filter(|_| parsers.is_empty()) {
            bail!(
                "{} is the reference, so there is no parser left to judge",
                reference.name
            );
        }
        let are_named = !selection.subjects.is_empty();
        // What a manifest's command runs can change unseen.
        let is_fixed = |it: &Parser| {
            it.external()
                .is_none_or(|external| !external.has_a_manifest())
        };
        let info = |parser: &Parser| SubjectInfo {
            name: parser.name.clone(),
            version: parser.version.clone(),
            role: parser.role,
            word: available.word_of(&parser.name).map(str::to_owned),
            fingerprint: (is_fixed(parser) && reference.is_none_or(is_fixed)).then(|| {
                let builds = [Some(parser), reference].map(|it| it.and_then(Parser::external));
                format!("{builds:?} {}", turn_of(parser.role, are_named))
            }),
            // Most schemas are no supergraphs.
            sees_files: parser.role != Role::Planner || are_named,
            gives_verdicts_alone: parser.external().is_some_and(|it| it.misfit().is_some()),
            features: parser.usage.map_or(&[], |usage| usage.features),
            api: None,
        };
        let participants = Participants {
            suite: SuiteName::Parse,
            subjects: parsers.iter().map(info).collect(),
            reference: reference.map(|it| it.name.clone()),
            witnesses: available.witnesses(),
            missing_witness: available.missing_witness.as_ref().map(ToString::to_string),
            left_out: available.left_out().map(str::to_owned).collect(),
            ..Participants::default()
        };
        let setup = Setup {
            parsers: available.names(),
            externals: available.externals(),
            stand_in: participants.reference.clone(),
            edition: selection.edition,
            gates: selection.gates,
            memory_bytes: selection.memory,
        };
        Ok(Self {
            participants,
            are_named,
            edition: selection.edition,
            pool: Pool::new(setup, selection.timeout, selection.first_wait),
        })
    }

    /// Lends `work` a worker's supervisor.
    pub fn with_worker<T>(
        &self,
        stop: &Stop,
        work: impl FnOnce(&mut Supervisor) -> Result<T>,
    ) -> Result<T> {
        let result = self.pool.with(stop, work);
        let faults = self.pool.take_harness_faults().into_iter();
        faults.for_each(|fault| self.participants.note_harness_fault(fault));
        result
    }

    /// Those of the subjects with these names.
    fn among<'s>(&'s self, names: &'s [&str]) -> impl Iterator<Item = &'s SubjectInfo> + Clone {
        (self.participants.subjects.iter()).filter(|it| names.contains(&it.name.as_str()))
    }
}

/// The one generated case in how many that a parser is shown.
fn turn_of(role: Role, are_named: bool) -> u64 {
    match role == Role::Witness && !are_named {
        true => WITNESS_TURN,
        false => 1,
    }
}

impl Suite for Parsers {
    fn participants(&self) -> &Participants {
        &self.participants
    }

    fn describe(&self, subject: &str, stop: &Stop) -> Result<ImplInfo> {
        let parser = subject.to_owned();
        self.with_worker(stop, |it| it.complete(&Describe { parser }))
    }

    fn corpus(&self) -> Option<CorpusFile> {
        Some(corpus::describe(self.edition))
    }

    fn time_in_subjects(&self) -> Option<Duration> {
        Some(self.pool.time_in_parsers())
    }

    fn fixed_phases<'s>(&'s self, plan: &'s Plan, subjects: &'s [&str]) -> Vec<Phase<'s>> {
        let parsers = self.among(subjects).filter(|it| it.role != Role::Planner);
        let parsers: Vec<_> = parsers.collect();
        let (settings, mut phases) = (&plan.settings, Vec::new());
        if settings.uses_corpus {
            phases.push(self.corpus_phase(&parsers));
        }
        // A run on the user's own inputs alone reports only what is in them.
        if settings.uses_corpus || settings.amount != Amount::Cases(0) && plan.feed.is_none() {
            phases.extend(self.probe_phases(settings, &parsers));
        }
        phases
    }

    fn batch_size(&self) -> u64 {
        BATCH_CASES
    }

    fn generate<'s>(&'s self, plan: &'s Plan, end: u64) -> Batches<'s> {
        let (settings, options) = (
            &plan.settings,
            Options::default().with_edition(self.edition),
        );
        let schedule = Schedule::new(
            settings.seed,
            options,
            settings.uses_corpus,
            plan.part(),
            end,
        );
        // Its batches borrow nothing, and an iterator's items don't shorten by themselves.
        Box::new(schedule.map(|it| Batch {
            cases: it.cases,
            ..it
        }))
    }

    fn explore(
        &self,
        plan: &Plan,
        subjects: &[&str],
        cases: Vec<Numbered>,
        stop: &Stop,
    ) -> Result<(Explored, Lessons)> {
        let parsers = (self.among(subjects))
            .filter(|it| plan.feed.is_none() || it.role != Role::Planner)
            .map(|it| (it.name.clone(), turn_of(it.role, self.are_named)));
        let task = Explore {
            seed: plan.settings.seed,
            cases,
            parsers: parsers.collect(),
        };
        self.with_worker(stop, |supervisor| batch::explore(supervisor, task))
    }

    fn calls_to_reduce(&self) -> u32 {
        60
    }

    fn reduce(&self, subject: &str, sample: &Sample, stop: &Stop) -> Result<Option<Diagnosis>> {
        let (parser, sample) = (subject.to_owned(), sample.clone());
        self.with_worker(stop, |it| it.complete(&ReduceSample { parser, sample }))
    }

    fn examine(&self, subject: &str, case: &Case, stop: &Stop) -> Result<Examination> {
        let task = Examine::of(subject, case, Depth::EveryFault);
        self.with_worker(stop, |supervisor| supervisor.complete(&task))
    }

    fn replay(
        &self,
        wanted: &Wanted<'_>,
        case: &Case,
        how: Try,
        stop: &Stop,
    ) -> Result<Examination> {
        let depth = match wanted.kind {
            FindingKind::Superlinear => Depth::Growth,
            _ => Depth::Surface,
        };
        let task = Examine::of(wanted.subject, case, depth);
        self.with_worker(stop, |supervisor| {
            let mut examination = match how {
                Try::InANewProcess => supervisor.complete_alone(&task)?,
                Try::First | Try::Again => supervisor.complete(&task)?,
            };
            let has_died = examination.kinds.iter().any(|it| it.is_denial_of_service());
            if how == Try::First && !has_died && examination.status != Status::Skipped {
                (examination.diagnoses).extend(depth::find_deeper(supervisor, wanted, case)?);
            }
            Ok(examination)
        })
    }

    fn confirm(
        &self,
        subject: &str,
        diagnosis: &Diagnosis,
        stop: &Stop,
    ) -> Result<Option<Confirmation>> {
        let task = Confirm {
            parser: subject.to_owned(),
            id: diagnosis.id.clone(),
            input: diagnosis.case.input.clone(),
            goal: diagnosis.case.goal,
            kind: diagnosis.kind,
            seen: diagnosis.seen.clone(),
        };
        self.with_worker(stop, |supervisor| {
            let mut confirmation = match task.kind.is_denial_of_service() {
                true => supervisor.complete_alone(&task)?,
                false => supervisor.complete(&task)?,
            };
            let Some(Confirmation { shows_in, .. }) = &mut confirmation else {
                return Ok(None);
            };
            let inputs = diagnosis.forms.iter().map(|it| &it.input);
            shows_in.extend(
                inputs
                    .chain([&task.input])
                    .flat_map(|it| twin::goals_of(it)),
            );
            // A second hang would cost a second wait.
            if let Some((input, goal)) = twin::twin_of(&task.input)
                && !shows_in.contains(&goal)
                && task.kind != FindingKind::Timeout
            {
                let parsers = vec![task.parser];
                let verdicts = supervisor.complete(&Verdicts {
                    parsers,
                    input,
                    goal,
                })?;
                // A twin that is valid where the input is not, or the reverse, shows another kind.
                shows_in.extend(
                    verdicts[subject]
                        .divergences
                        .contains(&task.kind)
                        .then_some(goal),
                );
            }
            shows_in.sort();
            shows_in.dedup();
            Ok(confirmation)
        })
    }

    fn verdicts(
        &self,
        subject: &str,
        case: &Case,
        stop: &Stop,
    ) -> Result<BTreeMap<String, Verdict>> {
        let is_deep = case.is_deep();
        let others = (self.participants.subjects.iter())
            .filter(|it| it.name == subject || matches!(it.role, Role::Parser | Role::Witness));
        let (unasked, shown): (Vec<_>, Vec<_>) =
            others.partition(|it| is_deep && it.role == Role::Witness && it.name != subject);
        let task = Verdicts {
            parsers: shown.iter().map(|other| other.name.clone()).collect(),
            input: case.input.clone(),
            goal: case.goal,
        };
        let mut verdicts = self.with_worker(stop, |supervisor| supervisor.complete(&task))?;
        let skipped = Verdict {
            status: Status::Skipped,
            message: Some("its answer to so deep an input changes as it warms up".into()),
            divergences: Vec::new(),
        };
        verdicts.extend(unasked.iter().map(|it| (it.name.clone(), skipped.clone())));
        Ok(verdicts)
    }

    fn reference_verdict(&self, case: &Case, bytes: &[u8]) -> ReferenceVerdict {
        let violation = parse_bytes(bytes, case.goal, self.edition).err();
        ReferenceVerdict {
            status: match violation {
                None => Status::Accepted,
                Some(_) => Status::Rejected,
            },
            message: violation.as_ref().map(|it| it.describe().to_string()),
            rule: violation.as_ref().map(|it| it.rule.into()),
            offset: violation.map(|it| it.offset),
        }
    }
}
