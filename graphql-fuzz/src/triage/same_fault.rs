//! The property that a reduction keeps: the fault is still the one that it started with.

use gqlconform_reference::{Goal, Syntax};

use super::validation;
use crate::judge::{Divergence, Fault, Gate, Gates, Judge, PrintFlaw, Symptom};
use crate::shrink::{BYTES_OF_A_FEW_TOKENS, Draft, Property, Step};
use crate::{Capabilities, Manner, Stage, Status, Subject};

/// How often to ask before concluding that a parser gives the same answer each time.
const TRIES_FOR_A_FLAKY_FAULT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    SameWording,
    AnyWording,
}

pub(super) struct SameFault<'s> {
    judge: Judge<'s>,
    subject: &'s dyn Subject,
    gate: Gate,
    fault: Fault,
    status: Status,
    symptom: Symptom,
    loose_symptom: Symptom,
    /// The offset in the current draft that the evidence points at, and where that byte came from.
    focus: Option<usize>,
    anchor: Option<usize>,
    /// For a rejection: the validation rule that explains it.
    excuse: Option<&'static str>,
    /// The syntax in which every candidate must be valid, if any must.
    syntax: Option<Syntax>,
    /// The validation rules that the first input broke. No other may come to explain a rejection.
    first_breaches: Vec<&'static str>,
}

impl<'s> SameFault<'s> {
    /// `None` if `draft` does not show the fault.
    pub fn new(
        judge: Judge<'s>,
        subject: &'s dyn Subject,
        divergence: &Divergence,
        draft: &Draft,
    ) -> Option<Self> {
        let fault = divergence.fault.clone();
        let mut same = Self {
            judge: judge.with_gates(gates_that_show(divergence, judge.gates)),
            subject,
            gate: divergence.gate,
            status: Status::Skipped,
            symptom: fault.symptom(),
            loose_symptom: fault.loose_symptom(),
            fault,
            focus: None,
            anchor: None,
            excuse: None,
            syntax: None,
            first_breaches: Vec::new(),
        };
        let (divergence, status) = same.find(&draft.text, draft.goal)?;
        if matches!(divergence.fault, Fault::RejectsValid(_)) {
            same.first_breaches = validation::breaches(&draft.text, draft.goal)
                .into_iter()
                .map(|breach| breach.key)
                .collect();
        }
        same.excuse = same.excuse_for(draft, &divergence.fault);
        same.adopt(draft, divergence, status);
        Some(same)
    }

    pub fn evidence(&self) -> (Gate, Fault, Status) {
        (self.gate, self.fault.clone(), self.status)
    }

    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    /// Whether a variant of the input shows this fault, in any words.
    pub fn is_in(&self, text: &str, goal: Goal) -> bool {
        self.find(text, goal).is_some()
    }

    /// Whatever the gates that show this fault find wrong with a text.
    pub fn faults_in(&self, text: &str, goal: Goal) -> Vec<Fault> {
        let judged = self.judge.examine(self.subject, text, goal);
        let divergences = judged.into_iter().flat_map(|it| it.divergences);
        divergences.map(|it| it.fault).collect()
    }

    /// Whether an unrelated text shows a fault like this one.
    pub fn is_alike_in(&self, text: &str, goal: Goal, likeness: Likeness) -> bool {
        self.find(text, goal).is_some_and(|(found, _)| {
            likeness == Likeness::AnyWording || found.fault.symptom() == self.symptom
        })
    }

    fn find(&self, text: &str, goal: Goal) -> Option<(Divergence, Status)> {
        // Such a death needs neither a tree nor the right answer, and both are dear at depth.
        if let Fault::Died(death) = &self.fault
            && matches!(death.stage, Stage::Parse | Stage::Print)
            && !matches!(death.manner, Manner::Panic(_))
            && self.judge.authority.is_none()
        {
            let mut wanted = Capabilities::NONE;
            wanted.print = death.stage == Stage::Print;
            let seen = self.subject.observe(text, goal, wanted, &|_| {});
            let found = Divergence::of_death(seen.death.as_ref()?)?;
            return (found.fault.loose_symptom() == self.loose_symptom)
                .then(|| (found, seen.status()));
        }
        let expected = self.judge.expect(text, goal)?;
        // Most candidates are ruled out by the reference alone, which is far cheaper than a parser.
        let can_show = match &self.fault {
            Fault::AcceptsInvalid(_) => {
                !expected.is_valid()
                    && Fault::AcceptsInvalid(expected.violation()).symptom() == self.symptom
            }
            Fault::BadPrint {
                flaw: PrintFlaw::NotTheInput,
                ..
            }
            | Fault::BadPosition { node: None, .. } => true,
            Fault::Died(_) | Fault::Inconsistent(_) | Fault::BadCoordinate(_) => true,
            _ => expected.is_valid(),
        };
        let tries = if matches!(self.fault, Fault::Inconsistent(_)) {
            TRIES_FOR_A_FLAKY_FAULT
        } else {
            1
        };
        (0..tries).filter(|_| can_show).find_map(|_| {
            let judged = self.judge.judge(self.subject, &expected);
            let status = judged.seen.status();
            judged
                .divergences
                .into_iter()
                .find(|found| found.fault.loose_symptom() == self.loose_symptom)
                .map(|found| (found, status))
        })
    }

    fn adopt(&mut self, draft: &Draft, divergence: Divergence, status: Status) {
        self.focus = divergence.fault.focus(&draft.text).map(|focus| focus.start);
        self.anchor = self.focus.and_then(|focus| draft.origin(focus));
        self.symptom = divergence.fault.symptom();
        self.syntax = match divergence.fault {
            // A rejection must not turn into that of syntax which some edition lacks.
            Fault::RejectsValid(_) => Syntax::needed_by(&draft.text, draft.goal),
            // A death on valid input is the stronger report, and reduces to one input more surely.
            Fault::Died(_) => Some(Syntax::ANY_EDITION).filter(|&any| draft.is_valid_in(any)),
            _ => None,
        };
        (self.gate, self.fault, self.status) = (divergence.gate, divergence.fault, status);
    }

    fn excuse_for(&self, draft: &Draft, fault: &Fault) -> Option<&'static str> {
        if !matches!(fault, Fault::RejectsValid(_)) {
            return None;
        }
        let accepts = |text: &str| super::accepts(self.subject, text, draft.goal);
        validation::reason_to_reject(&draft.text, draft.goal, accepts).map(|breach| breach.key)
    }

    /// A parser's message changes with the text round an error, so it alone cannot say that a
    /// fault is another one. The error must then stay on the token that it was on, unless the
    /// candidate has no room for a second fault.
    fn may_be_reworded(&self, candidate: &Draft, fault: &Fault, step: Step) -> bool {
        if !matches!(fault, Fault::RejectsValid(_)) {
            return true;
        }
        let anchor = fault
            .focus(&candidate.text)
            .and_then(|focus| candidate.origin(focus.start));
        let is_alone = step != Step::InPlace
            || (self.focus.is_none() && candidate.text.len() <= BYTES_OF_A_FEW_TOKENS);
        is_alone || (anchor.is_some() && anchor == self.anchor)
    }
}

impl Property for SameFault<'_> {
    fn admits(&mut self, candidate: &Draft, step: Step) -> bool {
        if self
            .syntax
            .is_some_and(|syntax| !candidate.is_valid_in(syntax))
        {
            return false;
        }
        let Some((found, status)) = self.find(&candidate.text, candidate.goal) else {
            return false;
        };
        let is_reworded = found.fault.symptom() != self.symptom;
        if is_reworded && !self.may_be_reworded(candidate, &found.fault, step) {
            return false;
        }
        // Validation must not have come to explain it.
        let excuse = self.excuse_for(candidate, &found.fault);
        let admitted = if is_reworded {
            excuse == self.excuse
        } else {
            excuse.is_none_or(|excuse| self.first_breaches.contains(&excuse))
        };
        if admitted {
            self.excuse = excuse;
            self.adopt(candidate, found, status);
        }
        admitted
    }

    fn is_shown_by(&mut self, text: &str, goal: Goal) -> bool {
        self.is_in(text, goal)
    }

    fn focus(&self) -> Option<usize> {
        self.focus
    }

    fn ignores_spelling(&self) -> bool {
        matches!(self.fault, Fault::BadPrint { .. })
    }
}

/// The fewest gates that show a fault, so that each candidate costs as little as it can.
fn gates_that_show(divergence: &Divergence, enabled: Gates) -> Gates {
    use Gate::{
        BooleanOracle, Consistency, Lossless, NumberOracle, Print, StringOracle, Tree, Verdict,
    };
    let gates: &[Gate] = match &divergence.fault {
        Fault::Died(death) if death.stage == Stage::Print => &[Print, Lossless],
        Fault::Died(death) if death.stage == Stage::SecondEntry => {
            &[Consistency, Gate::Coordinates]
        }
        Fault::Died(_) => &[],
        Fault::AcceptsInvalid(_) | Fault::RejectsValid(_) => &[Verdict],
        Fault::WrongTree(_) | Fault::Infinite(_) => {
            let oracles = [NumberOracle, StringOracle, BooleanOracle]
                .into_iter()
                .filter(|&oracle| enabled.has(oracle));
            return oracles.chain([Tree]).collect();
        }
        Fault::BadPrint {
            flaw: PrintFlaw::NotTheInput,
            ..
        } => &[Lossless],
        Fault::BadPrint { .. } => &[Print],
        _ => std::slice::from_ref(&divergence.gate),
    };
    gates.iter().copied().collect()
}
