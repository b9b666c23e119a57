//! What the suites past the parser share. Their subjects are engines, each in a process of its own.

mod diagnosis;
mod explore;
mod growth;
mod job;
pub(super) mod latest;
mod naming;
mod programs;
pub(super) mod reduce;
mod robustness;
pub(super) mod syntax;
pub(super) mod trial;
pub(super) mod wording;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use gqlconform_adapters::PLANNER;
use gqlconform_adapters::driver::Manifest;
use gqlconform_adapters::witness::{WITNESS_NAMES, Witness};
use gqlconform_process::{Stop, Stopped};
use gqlconform_reference::wiring::Wiring;
use graphql_fuzz::reference::parse;
use graphql_fuzz::{Edition, FindingKind, Gate, Goal, Status};

use super::execute::Execute;
use super::validate::Validate;
use super::{Answer, BLOCK, Confirmer, EngineSuite, Selection, SuiteName, block_rng};
use crate::campaign::{
    Batch, Batches, Confirmation, Diagnosis, Examination, Explored, FixedTask, Gathered, Lessons,
    Numbered, Participants, Phase, Plan, Sample, Suite, Try, Wanted,
};
use crate::case::Case;
use crate::jobs::{Idle, locked};
use crate::known::Registry;
use crate::results::crate_of;
use crate::results::finding::{FindingId, ReferenceVerdict, SpecRule, Verdict};
use crate::results::format::{ImplInfo, Role};
use job::{Job, Running};
use programs::Program;
use wording::split_site;

pub struct Engines {
    suite: &'static dyn EngineSuite,
    participants: Participants,
    selection: Selection,
    /// The subjects, and then those that only help to judge them.
    programs: Vec<Program>,
    reference: Option<usize>,
    witness: Option<usize>,
    /// The linked planner, if another version of it is a subject.
    pinned: Option<usize>,
    confirmer: Option<Box<dyn Confirmer>>,
    /// Where a planner panics by the parse suite's known issues.
    known_sites: BTreeSet<String>,
    /// For each program. One that has hung gets only a moment from then on.
    has_hung: Vec<AtomicBool>,
    /// The hangs that have been waited out in a new process, by program.
    waited_out: Mutex<HashSet<(usize, super::Case)>>,
    /// For each program, what it made of the suite's catalogue.
    tried: Vec<Mutex<Option<Arc<naming::Tried>>>>,
    idle: Idle<Running>,
}

impl Engines {
    pub fn open(
        suite: &'static dyn EngineSuite,
        selection: &Selection,
        registry: &Registry,
    ) -> Result<Self> {
        let suite = match (suite.name(), programs::wiring_among(&selection.words)?) {
            (SuiteName::Execute, Wiring::Constant) => &Execute(Wiring::Constant),
            _ => suite,
        };
        let name = suite.name();
        if selection.edition != Edition::default() {
            bail!(
                "--edition is for the parse suite only: the {name} suite judges by September2025"
            );
        }
        if selection.reference.is_some() && suite.witness().is_none() {
            bail!("the {name} suite has no reference to replace");
        }
        let missing_witness = suite.witness().and_then(|_| Witness::locate().err());
        let is_at_hand = |it: &&str| missing_witness.is_none() || !WITNESS_NAMES.contains(it);
        let mut wanted: Vec<&str> = selection.subjects.iter().map(String::as_str).collect();
        if wanted.is_empty() {
            wanted.extend(suite.engines().iter().copied().filter(is_at_hand));
        }
        let find = |wanted: &str| Program::find(suite, wanted, &selection.words, selection.memory);
        let mut programs: Vec<Program> = Vec::new();
        for (at, word) in wanted.iter().enumerate() {
            if !wanted[..at].contains(word) {
                let program = find(word)?;
                if programs.iter().any(|it| it.info.name == program.info.name) {
                    bail!("two engines have the name `{}`", program.info.name);
                }
                programs.push(program);
            }
        }
        let mut subjects: Vec<_> = programs.iter().map(|it| it.info.clone()).collect();
        let has_another_planner = subjects
            .iter()
            .any(|it| it.name != PLANNER.name && crate_of(&it.name) == PLANNER.name);
        let mut place_of = |wanted: &str| {
            let is_it =
                |it: &Program| it.info.name == wanted || it.info.word.as_deref() == Some(wanted);
            if !programs.iter().any(is_it) {
                programs.push(find(wanted)?);
            }
            anyhow::Ok(programs.iter().position(is_it).unwrap_or_default())
        };
        let reference = selection
            .reference
            .as_deref()
            .map(&mut place_of)
            .transpose()?;
        let witness = (suite.witness().filter(is_at_hand).map(&mut place_of)).transpose()?;
        let pinned = (has_another_planner
            .then_some(PLANNER.name)
            .map(&mut place_of))
        .transpose()?;
        let judge = reference.map_or(Some(""), |at| programs[at].info.fingerprint.as_deref());
        for subject in &mut subjects {
            let is_sampled = subject.role == Role::Witness && selection.subjects.is_empty();
            subject.fingerprint = (subject.fingerprint.take().zip(judge))
                .map(|(own, judge)| format!("{own} {judge} {is_sampled}"));
        }
        let name_at = |at: usize| programs[at].info.name.clone();
        let participants = Participants {
            suite: name,
            subjects,
            reference: reference.map(name_at),
            witnesses: witness.map(name_at).into_iter().collect(),
            missing_witness: missing_witness.map(|why| why.to_string()),
            ..Participants::default()
        };
        Ok(Self {
            suite,
            participants,
            selection: selection.clone(),
            known_sites: sites_known_from_parsing(&programs, registry, selection),
            has_hung: programs.iter().map(|_| AtomicBool::new(false)).collect(),
            tried: programs.iter().map(|_| Mutex::default()).collect(),
            programs,
            reference,
            witness,
            pinned,
            confirmer: suite.confirmer(),
            waited_out: Mutex::default(),
            idle: Idle::default(),
        })
    }

    /// # Panics
    /// If no engine has that name.
    fn place_of(&self, name: &str) -> usize {
        let place = self.programs.iter().position(|it| it.info.name == name);
        place.expect("the campaign names only the suite's subjects")
    }

    /// Lends `work` one job's engines. What it gives is kept even if `stop` came meanwhile.
    fn with_job<T>(&self, stop: &Stop, work: impl FnOnce(&mut Job<'_>) -> T) -> T {
        let start = || Running::start(&self.programs);
        (self.idle).with(start, |running| work(&mut Job::new(self, running, stop)))
    }

    /// As [`Engines::with_job`], for work that is of no use unless whole.
    fn complete<T>(&self, stop: &Stop, work: impl FnOnce(&mut Job<'_>) -> T) -> Result<T> {
        let output = self.with_job(stop, work);
        match stop.is_due() {
            true => Err(Stopped.into()),
            false => Ok(output),
        }
    }
}

/// The parse suite builds a planner from each schema, and lists the panics. These are their
/// places, found by giving today's engine the known issues' reproducers.
fn sites_known_from_parsing(
    programs: &[Program],
    registry: &Registry,
    selection: &Selection,
) -> BTreeSet<String> {
    let mut sites = BTreeSet::new();
    for planner in programs
        .iter()
        .filter(|_| selection.suite == SuiteName::Plan)
    {
        let issues = registry.issues.iter().filter(|issue| {
            let record = &issue.record;
            (record.suite, record.kind) == (SuiteName::Parse, FindingKind::Panic)
                && record.parser == planner.info.name
        });
        let mut engine = (planner.start)();
        for reproducer in issues.flat_map(|issue| &issue.reproducers) {
            let case = super::Case::new(&reproducer.input, "{__typename}");
            let answer = engine.ask_in(SuiteName::Plan, &case, selection.first_wait);
            sites.extend(split_site(&answer.message).1.map(str::to_owned));
        }
    }
    sites
}

impl Suite for Engines {
    fn participants(&self) -> &Participants {
        &self.participants
    }

    fn describe(&self, subject: &str, _: &Stop) -> Result<ImplInfo> {
        let program = &self.programs[self.place_of(subject)];
        let own = match self.suite.name() {
            SuiteName::Plan => &[Gate::FederationValid, Gate::Verdict, Gate::Tree][..],
            SuiteName::Execute => &[Gate::Verdict, Gate::Tree],
            _ => &[Gate::Verdict],
        };
        let mut gates = [
            &[Gate::NoPanic][..],
            own,
            &[Gate::Determinism, Gate::Budget],
        ]
        .concat();
        gates.retain(|&gate| gate == Gate::NoPanic || self.selection.gates.has(gate));
        Ok(ImplInfo {
            version: program.info.version.clone(),
            role: program.info.role,
            repository: program.repository.clone(),
            goals: Vec::new(),
            gates,
            losses: Vec::new(),
            has_manifest: program
                .info
                .word
                .as_deref()
                .is_some_and(Manifest::is_named_by),
        })
    }

    fn fixed_phases<'s>(&'s self, plan: &'s Plan, subjects: &'s [&str]) -> Vec<Phase<'s>> {
        let task = |cases: &[_]| -> FixedTask<'s> {
            let cases = cases.to_vec();
            Box::new(move |stop| {
                let mut explored = self.complete(stop, |job| job.explore(subjects, &cases))?;
                Ok(Gathered {
                    cases: std::mem::take(&mut explored.cases),
                    explored,
                    ..Gathered::default()
                })
            })
        };
        let cases = (plan.settings.uses_corpus).then(|| self.suite.fixed_cases());
        let cases: Vec<_> = cases.into_iter().flatten().map(|it| (None, it)).collect();
        let tasks = cases.chunks(BLOCK as usize).map(task).collect();
        vec![Phase {
            name: "the fixed cases",
            tasks,
        }]
    }

    fn batch_size(&self) -> u64 {
        BLOCK
    }

    fn generate<'s>(&'s self, plan: &'s Plan, end: u64) -> Batches<'s> {
        let blocks = (0..end.div_ceil(BLOCK)).filter(|&block| plan.part().has(block));
        Box::new(blocks.map(move |block| Batch {
            cases: Box::new(move || {
                let rng = &mut block_rng(plan.settings.seed, block);
                let cases = match &plan.schema {
                    Some(schema) => self.suite.cases_for(schema, rng),
                    None => self.suite.cases(rng),
                };
                (block * BLOCK..end)
                    .zip(cases.into_iter().map(Case::from))
                    .collect()
            }),
            lessons: None,
        }))
    }

    fn explore(
        &self,
        plan: &Plan,
        subjects: &[&str],
        cases: Vec<Numbered>,
        stop: &Stop,
    ) -> Result<(Explored, Lessons)> {
        let cases = cases
            .into_iter()
            .map(|(index, it)| (Some(index), it.into()));
        let mut cases: Vec<(_, super::Case)> = cases.collect();
        for alike in cases.chunk_by_mut(|(_, a), (_, b)| a.schema == b.schema) {
            // Not every engine's API takes extensions, so a feed's are folded in as a user's are.
            if plan.feed.is_some()
                && alike[0].1.schema.contains("extend")
                && let Ok(usable) = self.suite.usable_schema(&alike[0].1.schema)
            {
                (alike.iter_mut()).for_each(|(_, case)| case.schema.clone_from(&usable));
            }
        }
        let explored = self.with_job(stop, |job| job.explore(subjects, &cases));
        Ok((explored, Lessons::new()))
    }

    fn calls_to_reduce(&self) -> u32 {
        400
    }

    fn reduce(&self, subject: &str, sample: &Sample, stop: &Stop) -> Result<Option<Diagnosis>> {
        let (engine, case) = (self.place_of(subject), (*sample.case).clone().into());
        self.complete(stop, |job| job.diagnose(engine, &case, Some(sample.kind)).1)
    }

    fn explains(&self, subject: &str, cause: &FindingId, form: &FindingId) -> bool {
        let tried = locked(&self.tried[self.place_of(subject)]);
        tried.as_ref().is_some_and(|it| it.explains(cause, form))
    }

    fn examine(&self, subject: &str, case: &Case, stop: &Stop) -> Result<Examination> {
        let (engine, case) = (self.place_of(subject), case.clone().into());
        let (mut examination, diagnosis) =
            self.complete(stop, |job| job.diagnose(engine, &case, None))?;
        examination.diagnoses = diagnosis.into_iter().collect();
        Ok(examination)
    }

    fn replay(
        &self,
        wanted: &Wanted<'_>,
        case: &Case,
        how: Try,
        stop: &Stop,
    ) -> Result<Examination> {
        let (engine, case) = (self.place_of(wanted.subject), case.clone().into());
        self.complete(stop, |job| job.replay(engine, wanted, &case, how))
    }

    fn confirm(
        &self,
        subject: &str,
        diagnosis: &Diagnosis,
        stop: &Stop,
    ) -> Result<Option<Confirmation>> {
        self.complete(stop, |job| job.confirm(self.place_of(subject), diagnosis))
    }

    fn verdicts(
        &self,
        subject: &str,
        case: &Case,
        stop: &Stop,
    ) -> Result<BTreeMap<String, Verdict>> {
        let (engine, case) = (self.place_of(subject), case.clone().into());
        let others = self.complete(stop, |job| job.ask_the_others(engine, &case))?;
        let verdict = |(other, answer, outcome): (usize, Answer, job::Outcome)| {
            let verdict = Verdict {
                status: answer.status,
                message: Some(answer.message).filter(|it| !it.is_empty()),
                divergences: outcome.kinds(),
            };
            (self.programs[other].info.name.clone(), verdict)
        };
        Ok(others.into_iter().map(verdict).collect())
    }

    fn reference_verdict(&self, case: &Case, _: &[u8]) -> ReferenceVerdict {
        let verdict = |status, message, rule| ReferenceVerdict {
            status,
            message,
            rule,
            offset: None,
        };
        if let Err(violation) = parse(&case.input, Goal::Document, Edition::default()) {
            let (message, rule) = (violation.describe(), violation.rule.into());
            return ReferenceVerdict {
                offset: Some(violation.offset),
                ..verdict(Status::Rejected, Some(message), Some(rule))
            };
        }
        let case = case.clone().into();
        let expectation = match self.suite.expectation(&case, None) {
            Ok(expectation) => expectation,
            // The later suites exclude an operation that is not valid, which is a verdict too.
            Err(why) => match Validate.expectation(&case, None) {
                Ok(validity) if !validity.is_valid() => validity,
                _ => return verdict(Status::Skipped, Some(why.to_string()), None),
            },
        };
        if expectation.is_valid() {
            return verdict(Status::Accepted, None, None);
        }
        if expectation.is_open() {
            let why =
                "the spec allows either answer, as for a custom scalar that is given no string";
            return verdict(Status::Skipped, Some(why.into()), None);
        }
        let topic = expectation.topic();
        let rule = SpecRule::Section(topic.rule.into());
        let (message, offset) = expectation.error().unwrap_or((topic.phrase.into(), None));
        ReferenceVerdict {
            offset,
            ..verdict(Status::Rejected, Some(message), Some(rule))
        }
    }
}
