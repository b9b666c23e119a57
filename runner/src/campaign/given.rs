//! The inputs that are the same on every run: users' files, known issues and the limit probes.

use anyhow::{Context, Result};
use graphql_fuzz::reference::Lines;
use graphql_fuzz::{Construct, Gate, goal_of};

use super::Campaign;
use crate::known::KnownIssue;
use crate::known::replay::Wanted;
use crate::results::finding::Occurrence;
use crate::results::format::{IssueStatus, KnownIssueState, Role, State};
use crate::worker::examine::{Depth, Examine};
use crate::worker::limits::{ProbeBudget, ProbeDepth, ProbeNumbers};

impl Campaign<'_> {
    pub(super) fn examine_files(&mut self) -> Result<()> {
        let plan = self.plan;
        let parsers: Vec<_> = self
            .active
            .iter()
            .copied()
            .filter(|parser| plan.shows_files_to(parser))
            .collect();
        self.progress.begin("Files", plan.files.len());
        for file in plan
            .files
            .iter()
            .take_while(|_| !self.interrupt.is_raised())
        {
            let text = file.text();
            let (goal, lines) = (goal_of(&text), Lines::of(text.as_bytes()));
            let examinations = self.pool.map(parsers.iter(), |supervisor, parser| {
                let task = Examine {
                    parser: parser.name.clone(),
                    input: text.clone(),
                    goal,
                    depth: Depth::EveryFault,
                };
                supervisor
                    .complete(&task)
                    .with_context(|| format!("cannot judge {} on {}", parser.name, file.path))
            })?;
            self.excluded += u64::from(
                examinations
                    .iter()
                    .any(|examination| examination.is_excluded),
            );
            for (parser, mut examination) in parsers.iter().zip(examinations) {
                let ledger = self.ledger(&parser.name);
                for diagnosis in std::mem::take(&mut examination.diagnoses) {
                    let line = lines.line_at(diagnosis.origin.unwrap_or(0));
                    ledger.record(diagnosis, 1).occurrences.insert(Occurrence {
                        path: file.path.clone(),
                        line,
                    });
                }
                ledger.record_examination(examination);
            }
            self.cases += 1;
            self.progress.step();
        }
        Ok(())
    }

    pub(super) fn replay_known_issues(&mut self) -> Result<Vec<KnownIssueState>> {
        let plan = self.plan;
        let is_in_run = |issue: &&KnownIssue| {
            plan.parsers
                .iter()
                .any(|parser| parser.name == issue.record.parser)
        };
        let issues: Vec<_> = plan.registry.issues.iter().filter(is_in_run).collect();
        self.progress.begin("Known issues", issues.len());
        let replays = self.pool.map(
            issues.iter().take_while(|_| !self.interrupt.is_raised()),
            |supervisor, issue| {
                self.progress.step();
                issue
                    .reproducers
                    .iter()
                    .map(|case| Wanted::of_issue(issue).replay(supervisor, case))
                    .collect::<Result<Vec<_>>>()
            },
        )?;
        let mut states = Vec::new();
        for (issue, replays) in issues.into_iter().zip(replays) {
            let state = match (
                replays.iter().any(|replayed| replayed.fault.is_some()),
                issue.record.status,
            ) {
                (true, IssueStatus::Fixed) => Some(State::Regressed),
                (true, _) => Some(State::Known),
                (false, _) => (self.could_show(issue)
                    && replays.iter().all(|replayed| replayed.is_mended()))
                .then_some(State::Fixed),
            };
            states.extend(state.map(|state| KnownIssueState {
                id: issue.id.clone(),
                state,
            }));
            self.cases += replays.len() as u64;
            replays.into_iter().for_each(|replayed| {
                self.ledger(&issue.record.parser)
                    .record_examination(replayed.examination)
            });
        }
        Ok(states)
    }

    /// Under another judge or fewer gates, a fault that does not show may stand all the same.
    fn could_show(&self, issue: &KnownIssue) -> bool {
        !self.interrupt.is_raised()
            && self.plan.is_judged_as_standard()
            && issue.record.edition == self.plan.setup.edition
    }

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
            probes.take_while(|_| !self.interrupt.is_raised()),
            |supervisor, probe| {
                self.progress.step();
                Ok((supervisor.complete(&probe)?, probe.parser))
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
            parsers.iter().take_while(|_| !self.interrupt.is_raised()),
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
