//! From faults to causes: each is reduced, named by the quirks that it still has, and listed once.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use super::isolated::Isolated;
use super::shrink::shrink;
use crate::json::judge::{Case, Fault, Symptom};
use crate::json::quirks::{Quirk, Quirks};
use crate::json::{Gate, PathEdit, Problem, Value, validate};
use crate::triage::id_of;
use crate::{Class, FindingKind};

const PATIENCE_WITH_A_HANG: Duration = Duration::from_millis(250);

/// One way in which a target is wrong, or one of its limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cause {
    /// The fault, in one line.
    pub title: String,
    /// The gate that showed it.
    pub gate: Gate,
    /// How the reader went wrong.
    pub kind: FindingKind,
    /// [`Class::Bug`], or [`Class::Limit`] for what RFC 8259 leaves open.
    pub class: Class,
    /// The section of RFC 8259. It says nothing of edits.
    pub section: Option<&'static str>,
    /// A minimal input.
    pub input: Vec<u8>,
    /// What is done to the input, for the sequences gate.
    pub edits: Vec<PathEdit>,
    /// What a right reader does.
    pub expected: String,
    /// What this reader did.
    pub seen: String,
}

impl Cause {
    /// It depends on the title alone, so on neither the seed nor the run.
    pub fn id(&self) -> String {
        id_of(&self.title)
    }

    /// A link to the section of RFC 8259 that is broken, if one is.
    pub fn rule_url(&self) -> Option<String> {
        Some(format!(
            "https://www.rfc-editor.org/rfc/rfc8259#section-{}",
            self.section?
        ))
    }
}

pub(super) fn causes(judge: &mut Isolated, mut faults: Vec<Fault>) -> io::Result<Vec<Cause>> {
    faults.sort_by_key(|fault| (fault.case.edits.len(), fault.case.input.len()));
    let (mut minimal, mut sampled) = (Vec::<Fault>::new(), HashSet::new());
    for fault in faults {
        if minimal.iter().any(|known| explains(known, &fault))
            || !sampled.insert((
                fault.symptom.clone(),
                fault.quirks.clone(),
                fault.case.is_deep(),
            ))
        {
            continue;
        }
        let fault = reduce(judge, fault)?;
        if !minimal.iter().any(|known| explains(known, &fault)) {
            minimal.retain(|known| !explains(&fault, known));
            minimal.push(fault);
        }
    }
    // One value that is misread alike in two spellings is one cause.
    let mut misreadings = HashSet::new();
    minimal.retain(|fault| {
        fault.symptom != Symptom::Misreads
            || misreadings.insert((fault.expected.clone(), fault.seen.clone()))
    });
    // A reader that stops at the end of a value seems to accept `01` and `0/**/` too.
    let trailing = Symptom::Accepts(Problem::TrailingText);
    if minimal.iter().any(|fault| fault.symptom == trailing) {
        minimal.retain(|fault| {
            let input = &fault.case.input;
            let starts_valid = (1..input.len().min(64)).any(|end| validate(&input[..end]).is_ok());
            fault.symptom == trailing
                || !matches!(fault.symptom, Symptom::Accepts(_))
                || !starts_valid
        });
    }
    Ok(minimal.into_iter().map(name).collect())
}

/// Whether `other` has all that the minimal `known` needs.
fn explains(known: &Fault, other: &Fault) -> bool {
    // A limit of depth hides no bug in a shallower text.
    let is_deep_enough =
        || !known.quirks.contains(&Quirk::Nesting) || other.case.depth() >= known.case.depth();
    known.symptom == other.symptom && known.quirks.is_subset(&other.quirks) && is_deep_enough()
}

fn is_refusal(symptom: &Symptom) -> bool {
    matches!(
        symptom,
        Symptom::Refuses | Symptom::StreamRefuses | Symptom::CannotPrint
    )
}

/// The minimal fault, with only the quirks that tell its cause from others.
fn reduce(judge: &mut Isolated, fault: Fault) -> io::Result<Fault> {
    let mut fault = if fault.is_hang() {
        let patience = std::mem::replace(&mut judge.patience, PATIENCE_WITH_A_HANG);
        let small = shrink(judge, fault.clone())?;
        judge.patience = patience;
        judge.shows(&small.case, &small)?.unwrap_or(fault)
    } else if let Some(again) = judge.shows(&fault.case, &fault)? {
        shrink(judge, again)?
    } else {
        Fault {
            symptom: Symptom::Unsteady,
            ..fault
        }
    };
    let open = fault
        .quirks
        .first()
        .copied()
        .filter(|quirk| quirk.is_open());
    match &fault.symptom {
        symptom if is_refusal(symptom) && refuses_its_length(judge, &fault)? => {
            fault.quirks = [Quirk::Length].into()
        }
        symptom if is_refusal(symptom) && open.is_some() => fault.quirks = Quirks::from_iter(open),
        symptom if is_refusal(symptom) && refuses_every_spelling(judge, &fault)? => {
            fault.quirks = [Quirk::UnusualCharacter].into();
        }
        Symptom::Misreads | Symptom::Misprints if open == Some(Quirk::Nesting) => {
            fault.quirks = [Quirk::Nesting].into();
        }
        Symptom::MisEdits => {}
        Symptom::Refuses
        | Symptom::StreamRefuses
        | Symptom::CannotPrint
        | Symptom::Misreads
        | Symptom::Misprints
        | Symptom::StreamMisreads => {
            let wrapped = Case::of([b"[", &fault.case.input[..], b"]"].concat());
            if fault.quirks.contains(&Quirk::BareScalar) && judge.shows(&wrapped, &fault)?.is_some()
            {
                fault.quirks.remove(&Quirk::BareScalar);
            }
        }
        _ => fault.quirks.clear(),
    }
    Ok(fault)
}

/// A limit on size must not pass for one on digits or depth.
fn refuses_its_length(judge: &mut Isolated, fault: &Fault) -> io::Result<bool> {
    let blank = format!("[{}]", " ".repeat(fault.case.input.len().saturating_sub(2)));
    Ok(fault.quirks.contains(&Quirk::Length) && judge.shows(&Case::of(blank), fault)?.is_some())
}

/// A reader may limit the characters in strings (section 9), but not how they are written.
fn refuses_every_spelling(judge: &mut Isolated, fault: &Fault) -> io::Result<bool> {
    let is_spelled = [Quirk::BeyondAscii, Quirk::ShortEscape, Quirk::UnicodeEscape]
        .iter()
        .any(|quirk| fault.quirks.contains(quirk));
    let Some(value) = Value::parse(&fault.case.input).filter(|_| is_spelled) else {
        return Ok(false);
    };
    let [raw, escaped] = [value.to_string(), format!("{value:#}")].map(Case::of);
    Ok((raw != fault.case || escaped != fault.case)
        && judge.shows(&raw, fault)?.is_some()
        && judge.shows(&escaped, fault)?.is_some())
}

fn name(fault: Fault) -> Cause {
    use FindingKind::*;
    let Fault {
        symptom,
        gate,
        case,
        quirks,
        expected,
        seen,
    } = fault;
    let notable = quirks
        .iter()
        .filter(|quirk| !quirk.is_plain() || quirks.iter().all(|it| it.is_plain()));
    let what = notable.map(Quirk::to_string).collect::<Vec<_>>().join(", ");
    let of_quirks = quirks.first().map(|quirk| quirk.section());
    let (title, kind, section) = match &symptom {
        Symptom::Refuses => (format!("Refuses {what}"), RejectsValid, of_quirks),
        Symptom::Accepts(problem) => (
            format!("Accepts {problem}"),
            AcceptsInvalid,
            Some(problem.section()),
        ),
        Symptom::Misreads => (format!("Misreads {what}"), WrongTree, of_quirks),
        Symptom::Approximates(how) => (how.to_string(), WrongTree, Some("6")),
        Symptom::CannotPrint => (format!("Cannot print {what}"), BadPrint, of_quirks),
        Symptom::PrintsInvalid(problem) => (format!("Prints {problem}"), BadPrint, Some("10")),
        Symptom::Misprints => (format!("Misprints {what}"), BadPrint, of_quirks),
        Symptom::StreamRefuses => (
            format!("From a stream, refuses {what}"),
            RejectsValid,
            of_quirks,
        ),
        Symptom::StreamAccepts(problem) => (
            format!("From a stream, accepts {problem}"),
            AcceptsInvalid,
            Some(problem.section()),
        ),
        Symptom::StreamMisreads => (
            format!("From a stream, misreads {what}"),
            WrongTree,
            of_quirks,
        ),
        Symptom::MisEdits => (format!("Edits wrongly: {what}"), WrongTree, None),
        // The line is left out, as it moves from release to release.
        Symptom::Dies(Panic, _) => (
            seen.rsplit_once(':')
                .filter(|_| seen.ends_with(')'))
                .map_or(seen.clone(), |it| format!("{})", it.0)),
            Panic,
            Some("9"),
        ),
        Symptom::Dies(kind, how) => (how.clone(), *kind, Some("9")),
        Symptom::Unsteady => (
            "Answers one input in two ways".to_owned(),
            Nondeterministic,
            Some("9"),
        ),
    };
    let is_limit = matches!(symptom, Symptom::Approximates(_))
        || is_refusal(&symptom) && quirks.iter().any(|quirk| quirk.is_open());
    Cause {
        title,
        gate: if quirks.contains(&Quirk::Nesting) {
            Gate::Depth
        } else {
            gate
        },
        kind,
        class: if is_limit { Class::Limit } else { Class::Bug },
        section,
        input: case.input,
        edits: case.edits,
        expected,
        seen,
    }
}
