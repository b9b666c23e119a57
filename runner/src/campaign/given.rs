//! The inputs that are the same on every run: users' files and known issues.

use anyhow::{Context, Result};
use graphql_fuzz::goal_of;

use super::Campaign;
use crate::known::KnownIssue;
use crate::known::replay::Wanted;
use crate::results::finding::Occurrence;
use crate::results::format::{IssueStatus, KnownIssueState, State};
use crate::roster::{Entrant, crate_of};
use crate::worker::examine::{Depth, Examine};

impl Campaign<'_> {
    pub(super) fn examine_files(&mut self) -> Result<()> {
        let plan = self.plan;
        let parsers: Vec<_> = self
            .active
            .iter()
            .copied()
            .filter(|parser| plan.shows_files_to(parser))
            .collect();
        self.progress.begin("Files", plan.documents.list.len());
        for file in plan
            .documents
            .list
            .iter()
            .take_while(|_| !self.interrupt.is_signalled())
        {
            let (text, goal) = (&file.text, goal_of(&file.text));
            let examinations = self.pool.map(parsers.iter(), |supervisor, parser| {
                let task = Examine {
                    parser: parser.name.clone(),
                    input: text.clone(),
                    goal,
                    depth: Depth::EveryFault,
                };
                supervisor
                    .complete(&task)
                    .with_context(|| format!("cannot judge {} on {}", parser.name, file.place()))
            })?;
            self.excluded += u64::from(
                examinations
                    .iter()
                    .any(|examination| examination.is_excluded),
            );
            for (parser, mut examination) in parsers.iter().zip(examinations) {
                let ledger = self.ledger(&parser.name);
                for diagnosis in std::mem::take(&mut examination.diagnoses) {
                    let places = file.places_at(diagnosis.origin.unwrap_or(0));
                    let record = ledger.record(diagnosis, 1);
                    record.occurrences.extend(places.map(Occurrence::from));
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
        let mut issues = Vec::new();
        for issue in (plan.registry.issues.iter()).filter(|it| it.record.suite.is_parse()) {
            let is_its = |parser: &&Entrant| crate_of(&parser.name) == issue.record.parser;
            issues.extend(plan.parsers.iter().filter(is_its).map(|it| (issue, it)));
        }
        self.progress.begin("Known issues", issues.len());
        let replays = self.pool.map(
            issues.iter().take_while(|_| !self.interrupt.is_signalled()),
            |supervisor, (issue, parser)| {
                self.progress.step();
                let wanted = Wanted {
                    parser: &parser.name,
                    ..Wanted::of_issue(issue)
                };
                issue
                    .reproducers
                    .iter()
                    .map(|case| wanted.replay(supervisor, case))
                    .collect::<Result<Vec<_>>>()
            },
        )?;
        let mut states = Vec::new();
        for ((issue, parser), replays) in issues.into_iter().zip(replays) {
            let state = match (
                replays.iter().any(|replayed| replayed.fault.is_some()),
                issue.record.status,
            ) {
                (true, IssueStatus::Fixed) => Some(State::Regressed),
                (true, _) => Some(State::Known),
                (false, _) => (self.could_show(issue)
                    && !parser.is_blind_to(issue.record.kind)
                    && replays.iter().all(|replayed| replayed.is_mended()))
                .then_some(State::Fixed),
            };
            states.extend(state.map(|state| KnownIssueState {
                id: issue.id.clone(),
                state,
                version: Some(parser.name.clone()).filter(|name| *name != issue.record.parser),
            }));
            self.cases += replays.len() as u64;
            replays.into_iter().for_each(|replayed| {
                self.ledger(&parser.name)
                    .record_examination(replayed.examination)
            });
        }
        Ok(states)
    }

    /// Under another judge or fewer gates, a fault that does not show may stand all the same.
    fn could_show(&self, issue: &KnownIssue) -> bool {
        !self.interrupt.is_signalled()
            && self.plan.is_judged_as_standard()
            && issue.record.edition == self.plan.setup.edition
    }
}
