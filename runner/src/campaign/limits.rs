//! Probing how deep, how large and how costly each parser can go.

use anyhow::Result;
use graphql_fuzz::{Construct, Gate, Status};

use super::Campaign;
use crate::pool::Supervisor;
use crate::results::format::{DepthLimit, Role};
use crate::worker::diagnosis::Diagnosis;
use crate::worker::limits::{JudgeDepth, ProbeBudget, ProbeDepth, ProbeNumbers, depths_to_judge};

impl Campaign<'_> {
    pub(super) fn probe_limits(&mut self) -> Result<()> {
        let parsers: Vec<_> = self
            .active
            .iter()
            .filter(|parser| parser.role != Role::Planner)
            .map(|parser| parser.name.clone())
            .collect();
        let constructs = if self.plan.setup.gates.has(Gate::DeepNesting) {
            Construct::ALL.len()
        } else {
            0
        };
        let probes = parsers.iter().flat_map(|parser| {
            (0..constructs).map(|construct| ProbeDepth {
                parser: parser.clone(),
                construct,
            })
        });
        self.progress
            .begin("Deep nesting", parsers.len() * constructs);
        let probed = self.pool.map(
            probes.take_while(|_| !self.interrupt.is_signalled()),
            |supervisor, probe| {
                self.progress.step();
                let is_witness = self.plan.witnesses.contains(&probe.parser);
                Ok((probe_depth(supervisor, &probe, is_witness)?, probe.parser))
            },
        )?;
        for (outcome, parser) in probed {
            let Some((limit, diagnoses)) = outcome else {
                continue;
            };
            let ledger = self.ledger(&parser);
            ledger.limits.depth.push(limit);
            for diagnosis in diagnoses {
                ledger.record(diagnosis, 1);
            }
        }
        self.progress.begin("Size and range", parsers.len());
        let probed = self.pool.map(
            parsers
                .iter()
                .take_while(|_| !self.interrupt.is_signalled()),
            |supervisor, parser| {
                self.progress.step();
                Ok((
                    supervisor.complete(&ProbeNumbers {
                        parser: parser.clone(),
                    })?,
                    supervisor.complete(&ProbeBudget {
                        parser: parser.clone(),
                    })?,
                ))
            },
        )?;
        for (parser, (numbers, diagnoses)) in parsers.iter().zip(probed) {
            let ledger = self.ledger(parser);
            ledger.limits.numbers = numbers;
            for diagnosis in diagnoses {
                ledger.record(diagnosis, 1);
            }
        }
        Ok(())
    }
}

/// The depth at which a witness overflows changes as it warms up, so it gets a limit but no findings.
pub fn probe_depth(
    supervisor: &mut Supervisor,
    probe: &ProbeDepth,
    is_witness: bool,
) -> Result<Option<(DepthLimit, Vec<Diagnosis>)>> {
    let Some(limit) = supervisor.complete(probe)? else {
        return Ok(None);
    };
    let (mut known, mut diagnoses) = (Vec::new(), Vec::new());
    for depth in depths_to_judge(&limit).into_iter().filter(|_| !is_witness) {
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
