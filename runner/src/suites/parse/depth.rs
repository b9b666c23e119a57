//! Finding the depth at which a parser gives up or overflows its stack.

use anyhow::Result;
use graphql_fuzz::{Construct, FindingKind, Status, bracket_depth};

use crate::campaign::{Diagnosis, Wanted};
use crate::case::Case;
use crate::pool::Supervisor;
use crate::results::format::{DepthLimit, Role};
use crate::worker::examine::{Depth, Examine};
use crate::worker::limits::{JudgeDepth, ProbeDepth, depths_to_judge};

/// A crash within this many levels is no matter of depth.
const SHALLOW: usize = 32;

/// The depth at which a witness overflows changes as it warms up, so it gets a limit but no findings.
pub fn probe_depth(
    supervisor: &mut Supervisor,
    probe: &ProbeDepth,
    role: Role,
) -> Result<Option<(DepthLimit, Vec<Diagnosis>)>> {
    let Some(limit) = supervisor.complete(probe)? else {
        return Ok(None);
    };
    let (mut known, mut diagnoses) = (Vec::new(), Vec::new());
    for depth in depths_to_judge(probe.construct, &limit)
        .into_iter()
        .filter(|_| role != Role::Witness)
    {
        let found = supervisor.complete(&JudgeDepth {
            parser: probe.parser.clone(),
            construct: probe.construct,
            depth,
            is_past_limit: limit.beyond == Some(Status::Rejected)
                && depth as u64 > limit.deepest + 1,
            known: known.clone(),
        })?;
        for (symptom, diagnosis) in found {
            known.push(symptom);
            diagnoses.push(diagnosis);
        }
    }
    Ok(Some((limit, diagnoses)))
}

/// The depth at which a stack overflows changes with the compiler and its settings, so a build
/// that takes an overflow's reproducer may only have smaller frames.
pub fn find_deeper(
    supervisor: &mut Supervisor,
    wanted: &Wanted<'_>,
    case: &Case,
) -> Result<Option<Diagnosis>> {
    if wanted.kind != FindingKind::Crash || bracket_depth(case.input.as_bytes()) <= SHALLOW {
        return Ok(None);
    }
    let listed = |found: Vec<Diagnosis>| found.into_iter().find(|it| wanted.ids.contains(&it.id));
    // The probes print nothing this deep, so a printer's overflow shows only here.
    if let Some(deeper) = twice_as_deep(case) {
        let task = Examine::of(wanted.subject, &deeper, Depth::Surface);
        if let Some(found) = listed(supervisor.complete(&task)?.diagnoses) {
            return Ok(Some(found));
        }
    }
    for construct in 0..Construct::ALL.len() {
        let parser = wanted.subject.to_owned();
        let probed = probe_depth(supervisor, &ProbeDepth { parser, construct }, Role::Parser)?;
        if let Some(found) = probed.and_then(|(_, found)| listed(found)) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// `None` unless the case is one construct nested, as a reduced overflow is.
fn twice_as_deep(case: &Case) -> Option<Case> {
    let (brackets, goal) = (bracket_depth(case.input.as_bytes()), case.goal);
    let text_of = |construct: Construct, depth| Some(construct.nested(depth, &[goal])?.0);
    let construct = Construct::ALL.iter().copied().find(|&construct| {
        // Up to two brackets hold the nest.
        (brackets - 2..=brackets).any(|it| text_of(construct, it).as_ref() == Some(&case.input))
    })?;
    Some(Case::new(text_of(construct, 2 * brackets)?, goal))
}
