//! One parser on one shape, at ever greater sizes.

use std::cell::Cell;
use std::collections::HashMap;

use gqlconform_reference::Goal;

use super::Meters;
use super::growth::{Resource, Sample};
use super::shapes::{Dimension, Shape};
use crate::{Capabilities, Stage, Status, Subject};

/// Where a climb ends: at the first size that takes this long, or that has this many bytes.
struct Ceiling {
    nanoseconds: u64,
    bytes: usize,
}

const WHILE_LINEAR: Ceiling = Ceiling {
    nanoseconds: 2_000_000,
    bytes: 64 << 10,
};
const WHILE_BENDING: Ceiling = Ceiling {
    nanoseconds: 60_000_000,
    bytes: 2 << 20,
};
/// A parser that recurses survives about this many levels on a 2 MiB stack.
const MOST_LEVELS: usize = 1000;

/// How much the cost of a byte must rise over two doublings for the climb to go on.
const BEND: f64 = 1.5;
/// How much it must rise in each of the last two doublings, and over three, to be reported. A
/// quadratic cost gives 2 and 8. Outgrowing a cache gives one step up, and then no more.
const STEEP_STEP: f64 = 1.4;
const STEEP_OVERALL: f64 = 4.0;
/// A cost is the least of this many, since noise only ever adds to it.
const ROUNDS: usize = 4;

impl Resource {
    /// Below this, growth harms nobody, and a measurement says little.
    fn least_worth_reporting(self) -> u64 {
        match self {
            Self::CpuTime => 1_000_000,
            Self::Allocation => 4 << 20,
        }
    }
}

/// What one size cost, by [`Resource`].
#[derive(Clone, Copy, Default)]
struct Rung {
    input_bytes: usize,
    output_bytes: usize,
    parse: [u64; 2],
    print: [u64; 2],
}

pub(super) struct Ladder<'l> {
    subject: &'l dyn Subject,
    meters: Meters<'l>,
    shape: &'static Shape,
    goal: Goal,
    stages: Vec<Stage>,
    /// The answer at the least size. Another answer means that the parser's limit is reached.
    status: Option<Status>,
    rungs: HashMap<usize, Rung>,
}

pub(super) type Steep = (Stage, Resource, [Sample; 4]);

impl<'l> Ladder<'l> {
    pub fn new(
        subject: &'l dyn Subject,
        meters: Meters<'l>,
        shape: &'static Shape,
        goal: Goal,
        stages: Vec<Stage>,
    ) -> Self {
        Self {
            subject,
            meters,
            shape,
            goal,
            stages,
            status: None,
            rungs: HashMap::new(),
        }
    }

    /// The stages whose cost is superlinear.
    pub fn climb(mut self) -> Vec<Steep> {
        let mut found = Vec::new();
        let mut repeats = if self.shape.dimension == Dimension::Deep {
            8
        } else {
            64
        };
        while !self.stages.is_empty() {
            let Some(rung) = self.rung(repeats) else {
                break;
            };
            let mut ceiling = WHILE_LINEAR;
            for stage in self.stages.clone() {
                // Allocation first: it is exact, so the evidence is the same in every run.
                for resource in [Resource::Allocation, Resource::CpuTime] {
                    if let Some(samples) = self.confirm(repeats, stage, resource) {
                        found.push((stage, resource, samples));
                        self.stages.retain(|&other| other != stage);
                        break;
                    }
                    if rung.passes(&WHILE_LINEAR) && self.bends(repeats, stage, resource) {
                        ceiling = WHILE_BENDING;
                    }
                }
            }
            repeats = match self.shape.dimension {
                _ if rung.passes(&ceiling) => break,
                Dimension::Deep if repeats == MOST_LEVELS => break,
                // One doubling of an exponential cost could take for ever.
                Dimension::Deep => (repeats + repeats / 4).min(MOST_LEVELS),
                Dimension::Wide | Dimension::Long => repeats * 2,
            };
        }
        found
    }

    fn bends(&mut self, top: usize, stage: Stage, resource: Resource) -> bool {
        self.samples(top, stage, resource)
            .is_some_and(|[_, quarter, _, whole]| rise(quarter, whole) >= BEND)
    }

    fn confirm(&mut self, top: usize, stage: Stage, resource: Resource) -> Option<[Sample; 4]> {
        self.steep(top, stage, resource)?;
        for _ in 1..ROUNDS {
            // The sizes take turns, so that a busy spell falls on all of them.
            for repeats in sizes_below(top) {
                self.measure(repeats)?;
            }
            self.steep(top, stage, resource)?;
        }
        self.steep(top, stage, resource)
    }

    fn steep(&mut self, top: usize, stage: Stage, resource: Resource) -> Option<[Sample; 4]> {
        if self.sample(top, stage, resource)?.cost < resource.least_worth_reporting() {
            return None;
        }
        self.samples(top, stage, resource)
            .filter(|&[eighth, quarter, half, whole]| {
                rise(quarter, half) >= STEEP_STEP
                    && rise(half, whole) >= STEEP_STEP
                    && rise(eighth, whole) >= STEEP_OVERALL
            })
    }

    fn samples(&mut self, top: usize, stage: Stage, resource: Resource) -> Option<[Sample; 4]> {
        let [a, b, c, d] = sizes_below(top).map(|repeats| self.sample(repeats, stage, resource));
        Some([a?, b?, c?, d?])
    }

    /// `None` for a cost of zero too, which is all that a coarse clock says of a short call.
    fn sample(&mut self, repeats: usize, stage: Stage, resource: Resource) -> Option<Sample> {
        let rung = self.rung(repeats)?;
        let (bytes, costs) = match stage {
            Stage::Print => (rung.input_bytes + rung.output_bytes, rung.print),
            _ => (rung.input_bytes, rung.parse),
        };
        Some(Sample {
            repeats,
            bytes,
            cost: costs[resource as usize],
        })
        .filter(|sample| sample.cost > 0)
    }

    fn rung(&mut self, repeats: usize) -> Option<Rung> {
        self.rungs
            .get(&repeats)
            .copied()
            .or_else(|| self.measure(repeats))
    }

    /// Measures once more, and keeps the least costs.
    fn measure(&mut self, repeats: usize) -> Option<Rung> {
        let input = self.shape.text(repeats);
        let prints = self.stages.contains(&Stage::Print);
        let mut wanted = Capabilities::NONE;
        (wanted.print, wanted.lossless) = (prints, prints);
        let (parse, print) = (Cell::new([0; 2]), Cell::new([0; 2]));
        let running = Cell::new(None::<(Stage, [u64; 2])>);
        let switch_to = |next: Stage| {
            let now = self.meters.read();
            let (costs, start) = match running.replace(Some((next, now))) {
                Some((Stage::Parse, start)) => (&parse, start),
                Some((Stage::Print, start)) => (&print, start),
                _ => return,
            };
            costs.set([0, 1].map(|at| now[at].saturating_sub(start[at])));
        };
        let seen = self.subject.observe(&input, self.goal, wanted, &switch_to);
        let status = seen.status();
        if seen.death.is_some()
            || seen.verdict.is_none()
            || status != *self.status.get_or_insert(status)
        {
            return None;
        }
        let outputs = [seen.printed, seen.source_text];
        let rung = self.rungs.entry(repeats).or_insert(Rung {
            input_bytes: input.len(),
            output_bytes: outputs.iter().flatten().map(String::len).sum(),
            parse: parse.get(),
            print: print.get(),
        });
        rung.parse = [0, 1].map(|at| rung.parse[at].min(parse.get()[at]));
        rung.print = [0, 1].map(|at| rung.print[at].min(print.get()[at]));
        Some(*rung)
    }
}

impl Rung {
    fn passes(&self, ceiling: &Ceiling) -> bool {
        let time = Resource::CpuTime as usize;
        self.parse[time].saturating_add(self.print[time]) >= ceiling.nanoseconds
            || self.input_bytes >= ceiling.bytes
    }
}

fn sizes_below(top: usize) -> [usize; 4] {
    [top / 8, top / 4, top / 2, top]
}

/// By how much the cost has outgrown the size, by the more generous measure of size.
fn rise(from: Sample, to: Sample) -> f64 {
    let size = f64::max(
        to.bytes as f64 / from.bytes as f64,
        to.repeats as f64 / from.repeats as f64,
    );
    to.cost as f64 / from.cost as f64 / size
}
