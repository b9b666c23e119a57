//! Whether one release has a fault.

use anyhow::Result;
use gqlconform_adapters::sources::Recipe;
use gqlconform_adapters::suite::SuiteName;
use gqlconform_process::Stop;
use graphql_fuzz::reference::parse;
use graphql_fuzz::{FindingKind, Stage, Status};
use semver::Version;
use serde::Serialize;

use crate::available::AvailableParsers;
use crate::campaign::{Outcome, Suite};
use crate::case::Case;
use crate::commands::lookup::Fault;
use crate::commands::options::WorkerLimits;
use crate::external::ExternalParser;
use crate::known::Registry;
use crate::suites::Selection;
use crate::suites::parse::Parsers;
use crate::terminal::{excerpt, message_excerpt};
use crate::versions::search::Showing;
use crate::versions::{Builder, Optimization, Origin, Release};
use crate::worker::observe::{Observe, Observed};

const MISFIT: &str = "the adapter does not fit its API, so it gives verdicts and panics alone";

#[derive(Serialize)]
pub struct Tried {
    pub version: Version,
    pub yanked: bool,
    #[serde(rename = "outcome")]
    pub showing: Showing,
    pub reason: String,
}

pub struct Trial<'t> {
    fault: &'t Fault<'t>,
    recipe: &'t Recipe,
    builder: &'t Builder,
    available: &'t AvailableParsers,
    limits: WorkerLimits,
    /// Whether it takes the whole adapter to see the fault.
    needs_the_adapter: bool,
}

impl<'t> Trial<'t> {
    pub fn new(
        fault: &'t Fault<'t>,
        recipe: &'t Recipe,
        builder: &'t Builder,
        available: &'t AvailableParsers,
        limits: WorkerLimits,
    ) -> Self {
        let kind = fault.wanted.kind;
        Self {
            fault,
            recipe,
            builder,
            available,
            limits,
            needs_the_adapter: !(is_of_a_verdict(kind) || kind.is_denial_of_service()),
        }
    }

    pub fn judge(&mut self, release: &Release) -> Result<Tried> {
        let (showing, reason) = self.showing(&release.version)?;
        Ok(Tried {
            version: release.version.clone(),
            yanked: release.is_yanked,
            showing,
            reason,
        })
    }

    fn showing(&mut self, version: &Version) -> Result<(Showing, String)> {
        let origin = Origin::Release(version.clone());
        let is_a_parser = self.fault.suite == SuiteName::Parse;
        let optimization = match self.fault.wanted.kind {
            FindingKind::Crash | FindingKind::Superlinear => Optimization::Basic,
            _ if is_a_parser => Optimization::Off,
            _ => Optimization::Basic,
        };
        let build = match self.builder.build(self.recipe, &origin, optimization)? {
            Ok(build) => build,
            Err(failure) => {
                let why = message_excerpt(failure.headline());
                return Ok((Showing::Unknown, format!("it does not build: {why}")));
            }
        };
        let (is_whole, name) = (build.misfit.is_none(), origin.label(self.recipe.name));
        if !is_a_parser {
            return self.showing_of_engine(name);
        }
        let external = ExternalParser::of_build(self.recipe, name.clone(), build);
        let available = self.available.with_externals(&[external]);
        let selection = Selection {
            words: Vec::new(),
            reference: self.fault.reference.map(str::to_owned),
            ..(self.limits).selection(SuiteName::Parse, &[name], self.fault.edition)
        };
        let suite = Parsers::open(&selection, &available)?;

        let mut outcomes = Vec::new();
        for case in &self.fault.reproducers {
            let outcome = self.on_case(&suite, is_whole, case)?;
            if outcome.0 == Showing::Fails {
                return Ok(outcome);
            }
            outcomes.push(outcome);
        }
        for case in self.completions() {
            let outcome = self.on_case(&suite, is_whole, &case)?;
            if outcome.0 == Showing::Fails {
                return Ok((
                    Showing::Fails,
                    format!("`{}` is accepted", excerpt(&case.input)),
                ));
            }
        }
        let unknown = outcomes.iter().position(|it| it.0 == Showing::Unknown);
        let outcome = outcomes.swap_remove(unknown.unwrap_or(0));
        if outcome.0 == Showing::Passes && self.needs_the_adapter && !is_whole {
            return Ok((Showing::Unknown, MISFIT.into()));
        }
        Ok(outcome)
    }

    /// A fault's trigger, and so its id, may be wider in one release than in another.
    fn showing_of_engine(&self, name: String) -> Result<(Showing, String)> {
        let selection = Selection {
            reference: self.fault.reference.map(str::to_owned),
            ..(self.limits).selection(self.fault.suite, &[name], self.fault.edition)
        };
        let suite = selection.open(self.available, &Registry::default())?;
        let wanted = self.fault.wanted_in(&*suite)?;
        let mut showing = (Showing::Passes, "its answer is right".to_owned());
        for case in &self.fault.reproducers {
            let replayed = wanted.replay(&*suite, case, &Stop::default())?;
            let mut found = replayed.examination.diagnoses.iter();
            if let Some(fault) = found.find(|it| wanted.is_alike(it.kind)) {
                return Ok((Showing::Fails, message_excerpt(&fault.seen)));
            }
            showing = match replayed.outcome {
                Outcome::Right => showing,
                Outcome::Stands => return Ok((Showing::Fails, "it fails now and then".into())),
                Outcome::Unjudged(why) => (Showing::Unknown, why),
                Outcome::Changed(other) | Outcome::Hidden(other) => {
                    (Showing::Unknown, format!("another fault hides it: {other}"))
                }
            };
        }
        Ok(showing)
    }

    /// A minimal input can lean on a second fault: `query()` lacks a selection set too. A release
    /// that has mended only that one still accepts `query(){a}`, which breaks the same rule.
    fn completions(&self) -> Vec<Case> {
        const ENDINGS: [&str; 2] = ["{a}", "{a:a}"];
        let mut completions = Vec::new();
        if self.fault.wanted.kind != FindingKind::AcceptsInvalid {
            return completions;
        }
        for case in &self.fault.reproducers {
            let broken = |input: &str| {
                let violation = parse(input, case.goal, self.fault.edition).err()?;
                Some((violation.rule, violation.offset)).filter(|it| it.1 < case.input.len())
            };
            for input in ENDINGS.map(|ending| format!("{}{ending}", case.input)) {
                if broken(&input).is_some() && broken(&input) == broken(&case.input) {
                    completions.push(Case::new(input, case.goal));
                }
            }
        }
        completions
    }

    /// An id holds a panic's file and message, which change from release to release, so verdicts
    /// and deaths are matched by their kind alone.
    fn on_case(
        &mut self,
        suite: &Parsers,
        is_whole: bool,
        case: &Case,
    ) -> Result<(Showing, String)> {
        let kind = self.fault.wanted.kind;
        let task = Observe {
            parser: suite.participants().subjects[0].name.clone(),
            input: case.input.clone(),
            goal: case.goal,
        };
        let observed = suite.with_worker(&Stop::default(), |it| it.complete_alone(&task))?;
        let shows_it = |seen: &&Observed| seen.kinds.iter().any(|&it| are_alike(it, kind));
        let failing = observed.iter().find(shows_it);
        let Some(seen) = failing.or(observed.first()) else {
            return Ok((Showing::Unknown, "it has no such entry point".into()));
        };
        let what = match &seen.death {
            Some(death) => message_excerpt(&death.to_string()),
            None => format!("the input is {}", seen.status),
        };
        if failing.is_some() && (is_of_a_verdict(kind) || seen.death.is_some()) {
            let is_late = |stage| !matches!(stage, Stage::Parse | Stage::Drop);
            let death = seen.death.as_ref().filter(|_| !is_of_a_verdict(kind));
            self.needs_the_adapter |= is_whole && death.is_some_and(|it| is_late(it.stage));
            return Ok((Showing::Fails, what));
        }
        let has_a_verdict = seen.death.as_ref().is_none_or(|death| {
            is_of_a_verdict(kind) && death.stage != Stage::Parse && seen.status != Status::Skipped
        });
        let is_hidden = match kind {
            FindingKind::WrongTree | FindingKind::BadPrint => seen.status != Status::Accepted,
            _ => !has_a_verdict,
        };
        if is_hidden {
            return Ok((Showing::Unknown, format!("another fault hides it: {what}")));
        }
        if is_of_a_verdict(kind) || is_a_plain_death(kind) {
            return Ok((Showing::Passes, what));
        }
        let replayed = self
            .fault
            .wanted_in(suite)?
            .replay(suite, case, &Stop::default())?;
        Ok(match replayed.faults.first() {
            Some(fault) => (Showing::Fails, message_excerpt(&fault.seen)),
            None => (Showing::Passes, what),
        })
    }
}

fn is_of_a_verdict(kind: FindingKind) -> bool {
    matches!(
        kind,
        FindingKind::AcceptsInvalid | FindingKind::RejectsValid
    )
}

/// One that does not depend on the size of a build's stack frames.
fn is_a_plain_death(kind: FindingKind) -> bool {
    kind == FindingKind::Panic || are_alike(kind, FindingKind::Timeout)
}

fn are_alike(a: FindingKind, b: FindingKind) -> bool {
    let runs_away = |kind| matches!(kind, FindingKind::Timeout | FindingKind::OutOfMemory);
    a == b || (runs_away(a) && runs_away(b))
}
