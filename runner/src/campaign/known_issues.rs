//! Replaying the registry: each issue's state, and the ids that its reproducers show today.

use anyhow::Result;
use gqlconform_process::Stop;
use graphql_fuzz::Class;

use super::{Campaign, Diagnosis, Examination, Outcome, Replayed, SubjectInfo, Suite, Wanted};
use crate::jobs;
use crate::known::{KnownIssue, Registry};
use crate::results::crate_of;
use crate::results::finding::Finding;
use crate::results::format::{IssueStatus, KnownIssueState, Replay, State};
use crate::terminal::message_excerpt;

const NOW_AND_THEN: &str = "It fails only now and then, so there is no finding of it";

fn issues_of<'r>(
    suite: &dyn Suite,
    registry: &'r Registry,
    subject: &'r str,
) -> impl Iterator<Item = &'r KnownIssue> + use<'r> {
    let own = (suite.participants().suite, crate_of(subject));
    (registry.issues.iter()).filter(move |it| (it.record.suite, &*it.record.parser) == own)
}

fn replay(
    suite: &dyn Suite,
    issue: &KnownIssue,
    subject: &str,
    stop: &Stop,
) -> Result<Vec<Replayed>> {
    let wanted = Wanted::of_issue(subject, issue);
    (issue.reproducers.iter())
        .map(|case| wanted.replay(suite, case, stop))
        .collect()
}

/// Teaches the registry which of these subjects' bugs its issues cover under other ids, by
/// replaying the issues that could.
pub fn cover(
    suite: &dyn Suite,
    registry: &mut Registry,
    found: &[(&str, &Diagnosis)],
    jobs: usize,
    stop: &Stop,
) -> Result<()> {
    let is_new_bug = |it: &Diagnosis| it.class == Class::Bug && registry.covering(&it.id).is_none();
    let new: Vec<_> = found.iter().filter(|(_, it)| is_new_bug(it)).collect();
    let mut candidates = Vec::new();
    for &&(subject, bug) in &new {
        let issues = issues_of(suite, registry, subject);
        // An issue may be about a form of the bug, which can be of another kind.
        let is_a_form = |it: &KnownIssue| {
            bug.forms
                .iter()
                .any(|form| it.record.findings.contains(&form.id))
        };
        let alike =
            issues.filter(|it| Wanted::of_issue(subject, it).is_alike(bug.kind) || is_a_form(it));
        candidates.extend(alike.map(|issue| (issue, subject)));
    }
    candidates.sort_by_key(|&(issue, subject)| (&issue.id, subject));
    candidates.dedup_by_key(|(issue, subject)| (&issue.id, *subject));
    let replayed = jobs::map(jobs, stop, candidates, |(issue, subject)| {
        Ok((
            issue.id.clone(),
            subject,
            replay(suite, issue, subject, stop)?,
        ))
    })?;
    for (issue, subject, replays) in replayed {
        for fault in replays.iter().flat_map(|it| &it.faults) {
            registry.cover(&issue, &fault.id);
            // All panics at one place are one fault.
            let at_its_site = new.iter().filter(|(other, bug)| {
                *other == subject && bug.panic_site.is_some() && bug.panic_site == fault.panic_site
            });
            at_its_site.for_each(|(_, bug)| registry.cover(&issue, &bug.id));
        }
    }
    Ok(())
}

impl Replayed {
    fn entry(&self) -> Replay {
        let Examination {
            status,
            message,
            response,
            ..
        } = &self.examination;
        Replay {
            fails: self.outcome == Outcome::Stands,
            status: *status,
            message: message
                .as_deref()
                .or(response.as_deref())
                .map(message_excerpt),
        }
    }
}

impl Campaign<'_> {
    pub(super) fn replay_known_issues(&mut self) -> Result<()> {
        if !self.plan.settings.uses_corpus {
            return Ok(());
        }
        let (suite, stop) = (self.suite, self.clock.for_fixed_work());
        let registry = self.registry.clone();
        let pairs = (suite.participants().subjects.iter()).flat_map(|subject| {
            issues_of(suite, &registry, &subject.name).map(move |issue| (issue, subject))
        });
        let mut pairs: Vec<_> = pairs.collect();
        // In case time runs out, what could fail the run comes first, and deaths, which are slow, last.
        let is_fixed = |issue: &KnownIssue| issue.record.status == IssueStatus::Fixed;
        pairs.sort_by_key(|(it, _)| (!is_fixed(it), it.record.kind.is_denial_of_service()));
        let fixed = pairs.iter().filter(|it| is_fixed(it.0)).count();
        let replayed = self.phase("the known issues", &stop, pairs, |(issue, subject)| {
            let wanted = Wanted::of_issue(&subject.name, issue);
            let controls = issue
                .controls
                .iter()
                .map(|it| wanted.try_once(suite, it, &stop));
            let controls = controls.collect::<Result<Vec<_>>>()?;
            Ok((
                issue,
                subject,
                replay(suite, issue, &subject.name, &stop)?,
                controls,
            ))
        })?;
        if replayed.iter().filter(|it| is_fixed(it.0)).count() < fixed {
            let doubt = "a known issue that is listed as fixed was not replayed";
            self.gathered.doubts.insert(doubt.into());
        }
        for (issue, subject, replays, controls) in replayed {
            for fault in replays.iter().flat_map(|it| &it.faults) {
                self.registry.cover(&issue.id, &fault.id);
            }
            if let Some((state, reason)) = self.state_of(issue, subject, &replays) {
                self.known_issues.push(KnownIssueState {
                    id: issue.id.clone(),
                    state,
                    reason,
                    version: Some(subject.name.clone()).filter(|it| *it != issue.record.parser),
                    reproducers: replays.iter().map(Replayed::entry).collect(),
                    controls: controls.iter().map(Replayed::entry).collect(),
                });
            }
            self.replayed.cases += replays.len() as u64;
            let ledger = self.replayed.ledger(&subject.name);
            (replays.into_iter()).for_each(|it| ledger.record_examination(it.examination));
        }
        self.known_issues.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(())
    }

    /// `None` where this run cannot tell.
    fn state_of(
        &self,
        issue: &KnownIssue,
        subject: &SubjectInfo,
        replays: &[Replayed],
    ) -> Option<(State, Option<String>)> {
        let (settings, record) = (&self.plan.settings, &issue.record);
        let could_show = settings.is_judged_as_standard()
            && record.edition == settings.edition
            && !subject.is_blind_to(record.kind);
        let owners: Vec<_> = (replays.iter().flat_map(|it| &it.faults))
            .filter_map(|fault| Some(&self.registry.covering(&fault.id)?.id))
            .collect();
        Some(match replays.iter().map(|it| &it.outcome).min()?.clone() {
            Outcome::Stands if record.status != IssueStatus::Fixed => (State::Known, None),
            Outcome::Stands => match owners.first().filter(|_| !owners.contains(&&issue.id)) {
                Some(other) => (State::Hidden, Some(format!("The known issue {other}"))),
                None if owners.is_empty() => (State::Regressed, Some(NOW_AND_THEN.into())),
                None => (State::Regressed, None),
            },
            _ if !could_show => return None,
            Outcome::Changed(reason) => (State::Changed, Some(reason)),
            Outcome::Hidden(reason) => (State::Hidden, Some(reason)),
            Outcome::Unjudged(reason) => {
                let is_excused = replays.iter().any(|it| it.examination.excuse.is_some());
                is_excused.then_some((State::Hidden, Some(reason)))?
            }
            Outcome::Right => (State::Fixed, None),
        })
    }

    /// An issue is not fixed while another case still shows its finding.
    pub(super) fn reopen_issue_of(&mut self, subject: &str, finding: &Finding) {
        let own = self.known_issues.iter_mut().filter(|it| {
            Some(&it.id) == finding.known_issue.as_ref()
                && it.version.as_deref().unwrap_or(crate_of(subject)) == subject
        });
        for issue in own.filter(|it| it.state == State::Fixed && finding.class == Class::Bug) {
            issue.state = State::Changed;
            issue.reason = Some(format!(
                "Its reproducer gets the right answer, but another case still shows {}",
                finding.id
            ));
        }
    }
}
