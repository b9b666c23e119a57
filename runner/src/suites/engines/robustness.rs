//! What is wrong in every suite: a death, and two answers to one case.

use graphql_fuzz::{Class, FindingKind, Gate, Status};

use super::wording::{diff_of, outcome, quoted, split_site, template};
use crate::suites::{Answer, Cause, Divergence, EngineSuite, Stage, SuiteName, Topic};

/// How an answer that is no verdict counts. `None` for a fault of the driver.
pub fn death(answer: &Answer, topic: &Topic) -> Option<Divergence> {
    let kind = match answer.status {
        Status::Panicked => FindingKind::Panic,
        Status::Crashed => FindingKind::Crash,
        Status::TimedOut => FindingKind::Timeout,
        Status::OutOfMemory => FindingKind::OutOfMemory,
        Status::Accepted | Status::Rejected | Status::Skipped => return None,
    };
    let symptom = match (kind, split_site(&answer.message)) {
        (FindingKind::Panic, (_, Some(site))) => site.to_owned(),
        (FindingKind::Panic, (text, None)) => template(text),
        _ => topic.death_key.into(),
    };
    Some(Divergence { kind, symptom })
}

/// Where in the engine's source it panics, if it says.
pub fn panic_site(divergence: &Divergence) -> Option<&str> {
    let is_a_site = divergence.kind == FindingKind::Panic && divergence.symptom.contains(".rs:");
    is_a_site.then_some(&divergence.symptom)
}

/// Whether all cases that show it have one cause. Where a death names no place, it takes the case
/// to tell one from another.
pub fn has_one_cause(divergence: &Divergence) -> bool {
    match divergence.kind {
        FindingKind::Panic => panic_site(divergence).is_some(),
        FindingKind::Crash => !divergence.symptom.is_empty(),
        kind => kind.is_denial_of_service(),
    }
}

/// Whether a smaller case's divergence is still the sample's. A death that names no place may move
/// to another topic, or it would be blamed on whatever else its sample holds.
pub fn keeps(suite: &dyn EngineSuite, sample: &Divergence, smaller: &Divergence) -> bool {
    match sample.kind {
        FindingKind::Crash => sample.kind == smaller.kind,
        // Which of the two runs out first depends on how long the engine is given.
        FindingKind::Timeout | FindingKind::OutOfMemory => {
            matches!(
                smaller.kind,
                FindingKind::Timeout | FindingKind::OutOfMemory
            )
        }
        _ => suite.keeps(sample, smaller),
    }
}

pub fn inconstancy() -> Divergence {
    Divergence {
        kind: FindingKind::Nondeterministic,
        symptom: String::new(),
    }
}

pub fn cause_of_death(
    suite: SuiteName,
    answer: &Answer,
    kind: FindingKind,
    topic: &Topic,
) -> Cause {
    let phrase = topic.phrase;
    let (key, title) = match kind {
        FindingKind::Panic => {
            let (text, site) = split_site(&answer.message);
            // Without the crate's folder and the line, which change with each release.
            let file = site.and_then(|site| site.split_once('/')?.1.rsplit_once(':'));
            let file = file.map_or("", |(file, _)| file);
            let place = if file.is_empty() {
                String::new()
            } else {
                format!(" in `{file}`")
            };
            let title = format!("Panics{place} with {}", quoted(text));
            (format!("{file} {}", template(text)), title)
        }
        FindingKind::Timeout => (
            topic.death_key.into(),
            format!("Runs out of time on {phrase}"),
        ),
        FindingKind::OutOfMemory => (
            topic.death_key.into(),
            format!("Runs out of memory on {phrase}"),
        ),
        _ => (topic.death_key.into(), format!("Crashes on {phrase}")),
    };
    let gate = match kind {
        FindingKind::Timeout | FindingKind::OutOfMemory => Gate::Budget,
        _ if suite == SuiteName::Plan && answer.stage == Some(Stage::Schema) => {
            Gate::FederationValid
        }
        _ => Gate::NoPanic,
    };
    Cause {
        key,
        title,
        class: Class::Bug,
        gate,
        rule: topic.rule,
        spec_url: None,
        expected: "A result or an error.".into(),
        seen: outcome(answer),
        diff: None,
    }
}

pub fn cause_of_inconstancy(first: &Answer, second: &Answer, topic: &Topic) -> Cause {
    let responses = first.response.as_ref().zip(second.response.as_ref());
    let diff = responses.map(|(first, second)| diff_of([("first", first), ("second", second)]));
    Cause {
        key: String::new(),
        title: "Gives different answers to the same case".into(),
        class: Class::Bug,
        gate: Gate::Determinism,
        rule: topic.rule,
        spec_url: None,
        expected: "The same answer each time.".into(),
        seen: if first.status == second.status {
            "Two answers in a row differ.".into()
        } else {
            format!("First `{}`, and then `{}`.", first.status, second.status)
        },
        diff,
    }
}
