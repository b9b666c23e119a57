//! Making a run's entries, and counting into them.

use std::collections::BTreeMap;

use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Class, FindingKind, Goal, Loss, Severity, Status, goals_for};

use super::files::Outcomes;
use super::finding::Finding;
use super::format::{
    FORMAT, Folders, ImplInfo, ImplSummary, KnownIssueState, ResultsFile, Role, RunEntry, State,
    SuiteTally, Summary,
};
use crate::terminal::{counted, percent, shell_quoted};

impl RunEntry {
    pub fn new_id(started: jiff::Timestamp) -> String {
        let suffix = graphql_fuzz::rand::random::<u16>();
        format!("{}-{suffix:04x}", started.strftime("%Y%m%d-%H%M%S"))
    }
}

impl Summary {
    /// What the reference says of a user's document that it refuses.
    pub fn invalid_heading(&self) -> &'static str {
        match self.run.suite {
            SuiteName::Parse => "Not valid GraphQL",
            SuiteName::Schema => "Not a valid schema",
            _ => "Not valid for your schema",
        }
    }

    fn has_engines(&self) -> bool {
        self.impls.values().any(|it| it.tally.is_some())
    }

    /// What its subjects are, to head a column.
    pub fn subject_heading(&self) -> &'static str {
        match self.has_engines() {
            true => "Engine",
            false => "Parser",
        }
    }

    /// The parsers that read one kind of document, ranked by crashes, then wrong answers, then valid
    /// input refused. One whose lack of findings says nothing has no rank.
    fn ranking(&self, goal: Goal) -> Vec<(&str, [u64; 3])> {
        let worst = [
            Severity::Crash,
            Severity::WrongAnswer,
            Severity::RefusesValid,
        ];
        let ranked = self.impls.iter().filter_map(|(name, parser)| {
            let counts = parser.bugs_by_goal.get(&goal)?;
            let counts = worst.map(|it| counts.get(&it).copied().unwrap_or(0));
            // With no tree of a schema, it cannot be caught giving a wrong one.
            let gives_no_tree = goal == Goal::Schema
                && parser
                    .info
                    .losses
                    .contains(&Loss::TypeDefinitions.to_string());
            let has_answered = parser.statuses.keys().any(|it| *it != Status::Skipped);
            let is_judged = has_answered && !gives_no_tree && self.doubt_about(name).is_none();
            let is_ranked = is_judged && parser.info.role != Role::Planner;
            is_ranked.then_some((name.as_str(), counts))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by_key(|(_, counts)| *counts);
        ranked
    }

    /// The rankings as a table's rows, with its heading first. Empty if no parser has a rank.
    pub fn ranking_table(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        // A user's files alone may hold no document of a kind.
        if self.corpus.is_none() && self.generated == 0 {
            return rows;
        }
        for (label, goal) in [("operations", Goal::Executable), ("schemas", Goal::Schema)] {
            let row = |(name, counts): (&str, [u64; 3])| {
                let words = [label, name].map(String::from).into_iter();
                words.chain(counts.map(|it| it.to_string())).collect()
            };
            rows.extend(self.ranking(goal).into_iter().map(row));
        }
        let heading = [
            "For",
            "Best first",
            "Crashes",
            "Wrong answers",
            "Valid input refused",
        ];
        let heading = (!rows.is_empty()).then(|| heading.map(String::from).to_vec());
        heading.into_iter().chain(rows).collect()
    }

    /// Why a parser's lack of findings in this run would say nothing, if so.
    pub fn doubt_about(&self, name: &str) -> Option<String> {
        let judged = self.impls.get(name)?;
        let is_explored = judged.tally.is_some() && self.generated > 0;
        // A shard may hold no block that a sampled engine sees.
        let is_unsampled = judged.calls() == 0 && self.excluded < self.generated;
        if judged.has_a_broken_driver() {
            let calls = counted(judged.calls(), "call");
            Some(format!(
                "the driver of {name} failed on {} of {calls}",
                judged.unanswered
            ))
        } else if is_explored && !judged.statuses.contains_key(&Status::Accepted) && !is_unsampled {
            Some(format!("{name} accepted no case"))
        } else if judged.tally.is_some()
            && judged.files.as_ref().is_some_and(Outcomes::is_none_judged)
        {
            Some(format!("{name} was judged on none of your documents"))
        } else {
            None
        }
    }

    /// The issues that fail again, but too seldom to be reduced to a finding.
    pub fn regressions_without_a_finding(&self) -> impl Iterator<Item = &KnownIssueState> {
        (self.known_issues.iter()).filter(|it| it.state == State::Regressed && it.reason.is_some())
    }

    pub fn doubts(&self) -> impl Iterator<Item = String> {
        let empty = (self.run.cases == 0).then(|| "nothing was judged".to_owned());
        let of_subjects = self.impls.keys().filter_map(|name| self.doubt_about(name));
        (self.doubts.iter().cloned())
            .chain(of_subjects)
            .chain(empty)
    }
}

impl Folders {
    /// As they follow a command.
    pub fn flags(&self) -> String {
        let flag = |name, folder: &Option<String>| {
            Some(format!(" {name} {}", shell_quoted(folder.as_ref()?)))
        };
        let flags = [
            flag("--out", &self.out),
            flag("--known-issues", &self.known_issues),
        ];
        flags.into_iter().flatten().collect()
    }
}

impl ResultsFile {
    /// Findings, with no corpus and no limits.
    pub fn of(findings: Vec<Finding>) -> Self {
        Self {
            format: FORMAT,
            findings,
            rules: BTreeMap::new(),
            divergent_cases: BTreeMap::new(),
            skipped_cases: Vec::new(),
            limits: Default::default(),
        }
    }
}

impl SuiteTally {
    pub fn count(&mut self, rule: &str, passed: u64, total: u64) {
        let tally = self.rules.entry(rule.to_owned()).or_default();
        tally.passed += passed;
        tally.total += total;
    }

    pub fn absorb(&mut self, other: &Self) {
        self.excluded += other.excluded;
        for (rule, tally) in &other.rules {
            self.count(rule, tally.passed, tally.total);
        }
    }
}

/// A driver may fail on a few inputs, such as the deepest.
const CALLS_PER_TOLERATED_FAULT: u64 = 20;

impl ImplSummary {
    /// With no score, and no findings counted yet.
    pub fn of(info: ImplInfo, statuses: BTreeMap<Status, u64>) -> Self {
        Self {
            info,
            score: None,
            scored_rules: None,
            unanswered: statuses.get(&Status::Skipped).copied().unwrap_or(0),
            statuses,
            bugs: 0,
            crashes: 0,
            new_bugs: 0,
            bugs_by_kind: BTreeMap::new(),
            bugs_by_severity: None,
            bugs_by_goal: BTreeMap::new(),
            findings_by_class: BTreeMap::new(),
            since_previous: None,
            megabytes_per_second: None,
            fingerprint: None,
            reused_from: None,
            adapter: None,
            tally: None,
            files: None,
        }
    }

    /// "97.2% of 80 rules". Scores over different rules do not compare.
    pub fn score_in_words(&self) -> String {
        let rules = self
            .scored_rules
            .map(|it| format!(" of {}", counted(it, "rule")));
        percent(self.score) + &rules.unwrap_or_default()
    }

    pub fn calls(&self) -> u64 {
        self.statuses.values().sum()
    }

    /// Then a lack of findings says nothing.
    pub fn has_a_broken_driver(&self) -> bool {
        self.unanswered * CALLS_PER_TOLERATED_FAULT > self.calls()
    }

    pub fn count_findings(&mut self, findings: &[Finding]) {
        let bugs = || {
            findings
                .iter()
                .filter(|finding| finding.class == Class::Bug)
        };
        self.bugs = bugs().count() as u64;
        self.crashes = bugs()
            .filter(|bug| bug.kind.is_denial_of_service() && bug.kind != FindingKind::Superlinear)
            .count() as u64;
        self.new_bugs = bugs().filter(|bug| bug.is_new_bug()).count() as u64;
        self.bugs_by_kind = counts(bugs().map(|bug| bug.kind));
        self.bugs_by_severity = Some(counts(bugs().map(|bug| bug.kind.severity())));
        let read = [Goal::Executable, Goal::Schema].into_iter();
        let read = read.filter(|&goal| !goals_for(&self.info.goals, goal).is_empty());
        let within = |goal| {
            let own = bugs().filter(|bug| bug.shows_in.contains(&goal));
            (goal, counts(own.map(|bug| bug.kind.severity())))
        };
        self.bugs_by_goal = read.map(within).collect();
        self.findings_by_class = counts(findings.iter().map(|finding| finding.class));
    }
}

fn counts<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, u64> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
}
