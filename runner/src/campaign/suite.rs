//! What a suite gives the campaign: its subjects, its cases, and its judgement of their answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::mpsc::Sender;
use std::time::Duration;

use anyhow::{Result, bail};
use gqlconform_adapters::suite::SuiteName;
use gqlconform_process::Stop;
use graphql_fuzz::FindingKind;

use super::{Confirmation, Diagnosis, Examination, Explored, Gathered, Plan, Sample, Wanted};
use crate::case::Case;
use crate::jobs::locked;
use crate::report::Addressee;
use crate::results::crate_of;
use crate::results::finding::{FindingId, ReferenceVerdict, Verdict};
use crate::results::format::{CorpusFile, ImplInfo, Role};

const MOST_HARNESS_FAULTS: usize = 20;

/// A suite, with its subjects chosen and ready to start.
///
/// Several jobs call it at once. A method that takes a [`Stop`] fails with `Stopped` once that is
/// due, and blames no subject for it.
pub trait Suite: Sync {
    fn participants(&self) -> &Participants;

    fn describe(&self, subject: &str, stop: &Stop) -> Result<ImplInfo>;

    /// The cases that the scores are about, if it has any.
    fn corpus(&self) -> Option<CorpusFile> {
        None
    }

    /// The CPU time that the subjects themselves have taken, if it can tell.
    fn time_in_subjects(&self) -> Option<Duration> {
        None
    }

    /// What every run does whatever its seed, in order: a corpus, fixed cases, probes of limits.
    fn fixed_phases<'s>(&'s self, plan: &'s Plan, subjects: &'s [&str]) -> Vec<Phase<'s>>;

    /// How many cases a batch holds.
    fn batch_size(&self) -> u64;

    /// The plan's shard of the first `end` generated cases.
    fn generate<'s>(&'s self, plan: &'s Plan, end: u64) -> Batches<'s>;

    /// Judges cases, and sorts their divergences into buckets. Once `stop` is due it gives what
    /// it has.
    fn explore(
        &self,
        plan: &Plan,
        subjects: &[&str],
        cases: Vec<Numbered>,
        stop: &Stop,
    ) -> Result<(Explored, Lessons)>;

    /// About how many calls to a subject one reduction takes.
    fn calls_to_reduce(&self) -> u32;

    /// Reduces a sample and names its cause. `None` if it does not show its divergence again.
    fn reduce(&self, subject: &str, sample: &Sample, stop: &Stop) -> Result<Option<Diagnosis>>;

    /// Whether a cause that was found apart from another turns out to be one of its forms.
    fn explains(&self, _subject: &str, _cause: &FindingId, _form: &FindingId) -> bool {
        false
    }

    /// Every fault that a user's case shows, reduced.
    fn examine(&self, subject: &str, case: &Case, stop: &Stop) -> Result<Examination>;

    /// Tries a minimal case for a fault that it once showed.
    fn replay(
        &self,
        wanted: &Wanted<'_>,
        case: &Case,
        how: Try,
        stop: &Stop,
    ) -> Result<Examination>;

    /// Shows a minimal case to the witness, or for a death to a new process. `None` if the fault
    /// does not show again.
    fn confirm(
        &self,
        subject: &str,
        diagnosis: &Diagnosis,
        stop: &Stop,
    ) -> Result<Option<Confirmation>>;

    /// The answers that stand beside that of `subject` in a finding.
    fn verdicts(
        &self,
        subject: &str,
        case: &Case,
        stop: &Stop,
    ) -> Result<BTreeMap<String, Verdict>>;

    /// What our reference makes of a case, whose input a file held as `bytes`.
    fn reference_verdict(&self, case: &Case, bytes: &[u8]) -> ReferenceVerdict;
}

/// Which try of a replay this is. A fault that comes only now and then takes many.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Try {
    First,
    Again,
    InANewProcess,
}

/// A generated or fed case, with its index in the run.
pub type Numbered = (u64, Case);

/// Cases, each with a hash of what the subjects did with it.
pub type Lessons = Vec<(u64, Case)>;

pub struct Batch<'b> {
    /// Called by the job that takes the batch, so that jobs can make their cases side by side.
    pub cases: Box<dyn FnOnce() -> Vec<Numbered> + Send + 'b>,
    /// For a generator that learns. Its later batches wait until this has been used or dropped.
    pub lessons: Option<Sender<Lessons>>,
}

pub type Batches<'b> = Box<dyn Iterator<Item = Batch<'b>> + Send + 'b>;

/// Tasks that may run side by side.
pub struct Phase<'p> {
    /// What it is about, to follow "no time for": "the corpus".
    pub name: &'static str,
    pub tasks: Vec<FixedTask<'p>>,
}

pub type FixedTask<'t> = Box<dyn FnOnce(&Stop) -> Result<Gathered> + Send + 't>;

/// Who takes part in a command.
#[derive(Default)]
pub struct Participants {
    pub suite: SuiteName,
    /// In the order in which they are listed.
    pub subjects: Vec<SubjectInfo>,
    /// The subject that judges in place of our reference.
    pub reference: Option<String>,
    pub witnesses: Vec<String>,
    /// Why graphql-js is not at hand, if the suite would use it.
    pub missing_witness: Option<String>,
    /// The words of `--adapters` whose subjects did not build or answer.
    pub left_out: Vec<String>,
    /// Faults of our own adapters and drivers.
    pub harness_faults: Mutex<BTreeSet<String>>,
}

impl Participants {
    pub fn note_harness_fault(&self, fault: String) {
        let mut faults = locked(&self.harness_faults);
        faults.insert(fault);
        if faults.len() > MOST_HARNESS_FAULTS {
            faults.pop_last();
        }
    }

    pub fn harness_faults(&self) -> Vec<String> {
        locked(&self.harness_faults).iter().cloned().collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.subjects.iter().map(|it| it.name.clone()).collect()
    }

    /// For the end of a command that went on without some subject, and so must not pass.
    pub fn ensure_none_left_out(&self) -> Result<()> {
        if !self.left_out.is_empty() {
            bail!("these results lack {}", self.left_out.join(" and "));
        }
        Ok(())
    }
}

/// A parser or an engine under test.
#[derive(Clone)]
pub struct SubjectInfo {
    pub name: String,
    pub version: String,
    pub role: Role,
    /// The word of `--adapters` that gave it, where its name is not enough to find it again.
    pub word: Option<String>,
    /// Stands for its code and for its share of the cases. `None` if that can change unseen, as
    /// what a manifest's command runs can.
    pub fingerprint: Option<String>,
    pub sees_files: bool,
    /// A version that the adapter does not fit gives verdicts and panics alone.
    pub gives_verdicts_alone: bool,
    /// The Cargo features that the tests in its reports need.
    pub features: &'static [&'static str],
    /// Which of its APIs is judged, if it has several.
    pub api: Option<&'static str>,
}

impl SubjectInfo {
    /// Whether a fault of this kind would go unseen. A death may lie in a tree or a printer too.
    pub fn is_blind_to(&self, kind: FindingKind) -> bool {
        use FindingKind::{AcceptsInvalid, RejectsValid};
        self.gives_verdicts_alone && !matches!(kind, AcceptsInvalid | RejectsValid)
    }

    pub fn addressee(&self) -> Addressee<'_> {
        Addressee {
            name: crate_of(&self.name),
            version: &self.version,
            role: self.role,
            features: self.features,
            api: self.api,
        }
    }
}
