//! What a suite says of a subject's answer, as plain data that can leave a worker or a shard.

use std::collections::HashSet;

use graphql_fuzz::{Class, Edition, FindingKind, Gate, Goal, Status, recipe};
use serde::{Deserialize, Serialize};

use super::SubjectInfo;
use crate::case::Case;
use crate::results::finding::{
    Evidence, Finding, FindingId, Form, Input, Mark, Setting, SpecRule, Verdict,
};
use crate::results::format::State;
use gqlconform_adapters::suite::SuiteName;

/// A minimal case, and the cause that it shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnosis {
    pub id: FindingId,
    pub title: String,
    pub kind: FindingKind,
    pub class: Class,
    pub rule: SpecRule,
    /// In place of the link to `rule`.
    pub spec_url: Option<String>,
    pub gate: Gate,
    #[serde(flatten)]
    pub case: Case,
    /// Whether some edition accepts the case's syntax.
    pub is_valid: bool,
    /// How much besides this cause is wrong or in doubt in the case.
    #[serde(default)]
    pub distractions: usize,
    pub mark: Option<Mark>,
    /// Where the input that was reduced has the fault, in bytes.
    pub origin: Option<usize>,
    pub status: Status,
    /// The subject's error, or how it died.
    pub message: Option<String>,
    pub expected: String,
    pub seen: String,
    pub diff: Option<String>,
    pub printed: Option<String>,
    #[serde(default)]
    pub evidence: Vec<Evidence>,
    pub panic_site: Option<String>,
    #[serde(default)]
    pub forms: Vec<Form>,
    /// A symptom that has no other cause, so that its samples need no reducing.
    pub explains: Option<u64>,
    #[serde(default)]
    pub need: Option<Need>,
}

/// A sort of fault, and the traits of a case that shows it, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Need {
    pub sort: u64,
    pub traits: u32,
}

impl Need {
    /// Whether the other case shows the same sort of fault, and has all these traits and more.
    pub fn is_less_than(self, other: Self) -> bool {
        self.sort == other.sort && self.traits & !other.traits == 0 && self != other
    }
}

impl Diagnosis {
    /// Takes in another diagnosis of the same cause: the lesser case, and the forms of both.
    pub fn merge(&mut self, mut other: Self) {
        if other.rank() < self.rank() {
            std::mem::swap(self, &mut other);
        }
        Form::merge(&mut self.forms, other.forms);
    }

    /// Of several diagnoses of one cause, the least is the one to show.
    pub fn rank(&self) -> impl Ord {
        let case = &self.case;
        (
            !self.is_valid,
            self.distractions,
            case.size(),
            case,
            self.gate,
        )
    }

    pub fn into_form(self, suite: SuiteName) -> Form {
        Form {
            id: self.id,
            title: self.title,
            setting: Setting::of(suite, &self.case),
            input: self.case.input,
        }
    }

    /// The finding, as no registry knows it and with no other subject's answer.
    pub fn into_finding(
        self,
        confirmation: &Confirmation,
        subject: &SubjectInfo,
        suite: SuiteName,
        edition: Edition,
    ) -> Finding {
        let class = confirmation.class_of(&self);
        let own = Verdict {
            status: self.status,
            message: self.message,
            divergences: vec![self.kind],
        };
        Finding {
            id: self.id,
            title: self.title,
            kind: self.kind,
            severity: Some(self.kind.severity()),
            class,
            spec_url: self.spec_url.unwrap_or_else(|| self.rule.url(edition)),
            rule: self.rule,
            gate: self.gate,
            count: 1,
            recipe: recipe(&self.case.input),
            setting: Setting::of(suite, &self.case),
            input: Input::Text(self.case.input),
            mark: self.mark,
            goal: self.case.goal,
            shows_in: confirmation.shows_in.clone(),
            status: self.status,
            expected: self.expected,
            seen: self.seen,
            diff: confirmation.diff.clone().or(self.diff),
            printed: self.printed,
            confirmed_by: confirmation.confirmed_by.clone(),
            evidence: [self.evidence, confirmation.evidence.clone()].concat(),
            known_issue: None,
            background: None,
            state: State::New,
            occurrences: Vec::new(),
            unlisted_occurrences: 0,
            verdicts: [(subject.name.clone(), own)].into(),
            forms: self.forms,
            report: None,
        }
    }
}

/// What one subject does with one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Examination {
    pub status: Status,
    pub message: Option<String>,
    /// An executor's response, or a planner's plan.
    pub response: Option<String>,
    /// The reference's verdict at the subject's own entry point. `None` if it was not asked.
    pub is_valid: Option<bool>,
    /// The reference itself could not take the case.
    pub is_excluded: bool,
    /// Why an answer that was given is neither right nor wrong in this suite.
    pub excuse: Option<String>,
    /// How an excused answer is wrong, where its cause is a matter for an earlier suite.
    pub excused_kind: Option<FindingKind>,
    /// The kinds of its divergences. One that did not show again has no diagnosis.
    pub kinds: Vec<FindingKind>,
    pub diagnoses: Vec<Diagnosis>,
}

impl Examination {
    pub const UNASKED: Self = Self {
        status: Status::Skipped,
        message: None,
        response: None,
        is_valid: None,
        is_excluded: false,
        excuse: None,
        excused_kind: None,
        kinds: Vec::new(),
        diagnoses: Vec::new(),
    };

    /// Why this says nothing of the subject, if so.
    pub fn why_unjudged(&self) -> Option<&str> {
        let skipped = match (&self.message, self.is_excluded) {
            (Some(message), _) => message,
            (None, true) => "the reference cannot take the case",
            (None, false) => "it has no entry point for the input",
        };
        (self.excuse.as_deref()).or((self.status == Status::Skipped).then_some(skipped))
    }

    /// The first diagnosis of each cause.
    pub fn distinct_diagnoses(&self) -> impl Iterator<Item = &Diagnosis> {
        let mut seen = HashSet::new();
        (self.diagnoses.iter())
            .filter(move |it| seen.insert(it.panic_site.as_ref().unwrap_or(&it.id.0)))
    }
}

/// What stands in `confirmed_by` for a fault that needs no second opinion.
pub const REPLAY: &str = "replay";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Confirmation {
    pub confirmed_by: Vec<String>,
    /// A witness sides with the subject, for no reason on the list of known differences.
    pub is_disputed: bool,
    /// A real router shows what only our own interpreter of plans had.
    pub is_upheld: bool,
    pub diff: Option<String>,
    pub evidence: Vec<Evidence>,
    /// The kinds of document in which a parser's fault shows.
    pub shows_in: Vec<Goal>,
    /// The statements of the test for its bug report.
    pub test: Option<String>,
}

impl Confirmation {
    pub fn class_of(&self, diagnosis: &Diagnosis) -> Class {
        match (self.is_disputed, self.is_upheld) {
            (true, _) => Class::Disputed,
            (_, true) => Class::Bug,
            _ => diagnosis.class,
        }
    }
}
