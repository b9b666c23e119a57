//! The budget gate: time and memory grow about linearly with the size of the input.

mod growth;
mod ladder;
mod shapes;

use std::time::Duration;

use gqlconform_reference::Goal;

pub use growth::{Growth, Resource, Sample};

use super::{Class, Fault, Gate, Judge};
use crate::{Capabilities, Cause, Stage, Subject};
use growth::Reach;
use ladder::Ladder;
use shapes::{Dimension, SHAPES};

/// Enough repeats to show the pattern.
const REPEATS_IN_A_REPRODUCER: usize = 4;
/// So that the gate itself overflows no parser. Only the pages that are used cost memory.
const STACK_FOR_NESTING: usize = 128 << 20;

/// Running totals, which the budget gate reads between the stages of a call.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Meters<'m> {
    /// The CPU time spent so far.
    pub cpu_time: &'m dyn Fn() -> Duration,
    /// Bytes that the calling thread has allocated, whether or not it has freed them since.
    pub allocated: Option<&'m dyn Fn() -> u64>,
}

impl Default for Meters<'_> {
    /// [`thread_cpu_time`] alone.
    fn default() -> Self {
        Self {
            cpu_time: &thread_cpu_time,
            allocated: None,
        }
    }
}

impl<'m> Meters<'m> {
    /// Reads CPU time from another clock.
    #[must_use]
    pub fn with_cpu_time(self, cpu_time: &'m dyn Fn() -> Duration) -> Self {
        Self { cpu_time, ..self }
    }

    /// Sets the running total of allocated bytes. With `None`, memory is not judged.
    #[must_use]
    pub fn with_allocated(self, allocated: Option<&'m dyn Fn() -> u64>) -> Self {
        Self { allocated, ..self }
    }

    /// By [`Resource`].
    fn read(&self) -> [u64; 2] {
        [
            (self.cpu_time)().as_nanos() as u64,
            self.allocated.map_or(0, |allocated| allocated()),
        ]
    }
}

/// The CPU time that this thread has used, which waiting for a busy machine does not add to.
///
/// It is always zero outside Unix, where no such clock is fine enough to judge by.
pub fn thread_cpu_time() -> Duration {
    #[cfg(unix)]
    return rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime)
        .try_into()
        .unwrap_or_default();
    #[cfg(not(unix))]
    Duration::ZERO
}

impl Judge<'_> {
    /// Grows deep, wide and long inputs, and gives a cause for each cost of parsing or printing
    /// that grows faster than they do. `allocated` is as in [`Meters`].
    ///
    /// A cause's input has a few repeats only; its [`Growth`] has the sizes that were measured.
    /// The parser must work on the calling thread. Nesting stops at 1,000 levels.
    ///
    /// ```
    /// use graphql_fuzz::{Edition, Judge, Reference};
    ///
    /// let causes = Judge::new(Edition::default()).budget(&Reference::default().candidate(), None);
    /// for cause in causes {
    ///     println!("{}: {}", cause.title, cause.seen());
    /// }
    /// ```
    pub fn budget(&self, subject: &dyn Subject, allocated: Option<&dyn Fn() -> u64>) -> Vec<Cause> {
        self.budget_with(subject, Meters::default().with_allocated(allocated))
    }

    /// As [`Judge::budget`], with a clock of the caller's.
    pub fn budget_with(&self, subject: &dyn Subject, meters: Meters<'_>) -> Vec<Cause> {
        if !self.gates.has(Gate::Budget) {
            return Vec::new();
        }
        [Dimension::Deep, Dimension::Wide, Dimension::Long]
            .into_iter()
            .flat_map(|dimension| causes_in(dimension, subject, meters))
            .collect()
    }

    /// Measures again the causes that [`Judge::budget`] gave with this `input`. There may be one
    /// for parsing and one for printing; there is none if they are mended, or for another input.
    pub fn replay_budget(
        &self,
        subject: &dyn Subject,
        input: &str,
        meters: Meters<'_>,
    ) -> Vec<Cause> {
        let Some(shape) = SHAPES
            .iter()
            .find(|shape| shape.text(REPEATS_IN_A_REPRODUCER) == input)
        else {
            return Vec::new();
        };
        let mut causes = causes_in(shape.dimension, subject, meters);
        causes.retain(
            |cause| matches!(&cause.fault, Fault::Superlinear(growth) if growth.stands_for(shape)),
        );
        causes
    }
}

fn causes_in(dimension: Dimension, subject: &dyn Subject, meters: Meters<'_>) -> Vec<Cause> {
    let offers = subject.offers();
    let shapes = SHAPES
        .iter()
        .filter(|shape| shape.dimension == dimension)
        .filter_map(|shape| Some((shape, shape.goal_among(subject.goals())?)));
    let measure_all = || {
        let mut found: Vec<(Growth, Goal)> = Vec::new();
        for (shape, goal) in shapes {
            let mut stages = vec![Stage::Parse];
            stages.extend((offers.print || offers.lossless).then_some(Stage::Print));
            stages.retain(|&stage| {
                !found
                    .iter()
                    .any(|(known, _)| known.stage == stage && known.stands_for(shape))
            });
            for (stage, resource, samples) in
                Ladder::new(subject, meters, shape, goal, stages).climb()
            {
                found.push((
                    Growth {
                        stage,
                        resource,
                        samples,
                        shape,
                        reach: Reach::OneShape,
                    },
                    goal,
                ));
                merge_if_many(&mut found, stage, dimension);
            }
        }
        found
            .into_iter()
            .map(|(growth, goal)| cause(subject, growth, goal))
            .collect()
    };
    match dimension {
        Dimension::Deep => stacker::grow(STACK_FOR_NESTING, measure_all),
        Dimension::Wide | Dimension::Long => measure_all(),
    }
}

/// Many steep shapes have one cause, for which the first of them stands.
fn merge_if_many(found: &mut Vec<(Growth, Goal)>, stage: Stage, dimension: Dimension) {
    let many = match dimension {
        // A cost of depth lies in how the tree is built or walked, whichever construct nests.
        Dimension::Deep => 1,
        Dimension::Wide | Dimension::Long => 4,
    };
    let is_alike = |(growth, _): &(Growth, Goal)| growth.stage == stage;
    if found.iter().filter(|each| is_alike(each)).count() >= many
        && let Some(first) = found.iter().position(is_alike)
    {
        found[first].0.reach = Reach::WholeDimension;
        found.retain(|each| !is_alike(each) || each.0.reach == Reach::WholeDimension);
    }
}

fn cause(subject: &dyn Subject, growth: Growth, goal: Goal) -> Cause {
    let input = growth.input(REPEATS_IN_A_REPRODUCER);
    let (key, title, rule) = growth.key_title_and_rule();
    let fault = Fault::Superlinear(Box::new(growth));
    Cause {
        key: format!("{} {key}", fault.kind()),
        title,
        class: Class::Bug,
        rule,
        gate: Gate::Budget,
        status: subject
            .observe(&input, goal, Capabilities::NONE, &|_| {})
            .status(),
        input,
        goal,
        mark: None,
        origin: None,
        fault,
        forms: Vec::new(),
        first_id: None,
    }
}
