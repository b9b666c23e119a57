//! The evidence of the budget gate.

use std::fmt;

use gqlconform_reference::Rule;

use super::shapes::{Dimension, Shape};
use crate::Stage;

/// What a parser spends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resource {
    /// In nanoseconds.
    CpuTime,
    /// In bytes.
    Allocation,
}

/// The least cost seen at one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// How many times the input repeats its shape.
    pub repeats: usize,
    /// The input's size; in printing, plus the output's.
    pub bytes: usize,
    /// In the unit of the [`Resource`].
    pub cost: u64,
}

/// A cost that grows faster than the input. It displays as its samples, in words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Growth {
    /// [`Stage::Parse`] or [`Stage::Print`].
    pub stage: Stage,
    /// What it spends too much of.
    pub resource: Resource,
    /// Each has about twice the repeats of the one before.
    pub samples: [Sample; 4],
    pub(super) shape: &'static Shape,
    pub(super) reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    OneShape,
    /// One cause stands for all shapes of the dimension.
    WholeDimension,
}

impl Growth {
    /// The input with this many repeats, such as a sample's.
    pub fn input(&self, repeats: usize) -> String {
        self.shape.text(repeats)
    }

    /// The power of the number of repeats that fits the samples: 2 is quadratic.
    pub fn exponent(&self) -> f64 {
        let [first, .., last] = self.samples;
        (last.cost as f64 / first.cost as f64).log(last.repeats as f64 / first.repeats as f64)
    }

    /// For a shape of the same dimension.
    pub(super) fn stands_for(&self, shape: &Shape) -> bool {
        self.reach == Reach::WholeDimension || self.shape.name == shape.name
    }

    /// The key leaves out the resource, which depends on the meters that the caller has.
    pub(crate) fn key_title_and_rule(&self) -> (String, String, Rule) {
        let (name, shape) = (self.shape.name, self.shape.dimension);
        let (key, what) = match (self.reach, shape) {
            (Reach::OneShape, _) => (
                format!("the number of {name}"),
                format!("the number of {name}"),
            ),
            (_, Dimension::Deep) => ("the depth of nesting".into(), "the depth of nesting".into()),
            (_, Dimension::Wide) => ("the number of tokens".into(), "the number of tokens".into()),
            (_, Dimension::Long) => (
                "the length of a token".into(),
                "the length of a token".into(),
            ),
        };
        let doing = if self.stage == Stage::Print {
            "Printing"
        } else {
            "Parsing"
        };
        let spends = match self.resource {
            Resource::CpuTime => "takes time",
            Resource::Allocation => "allocates memory",
        };
        (
            format!("{} {key}", self.stage),
            format!("{doing} {spends} that grows faster than {what}"),
            self.shape.rule,
        )
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = self.samples.map(|sample| sample.repeats);
        write!(f, "With {a}, {b}, {c} and {d} {}, ", self.shape.name)?;
        let [a, b, c, d] = self.samples.map(|sample| sample.cost as f64 / 1e6);
        let (verb, unit) = match self.resource {
            Resource::CpuTime => ("takes", "ms of CPU time"),
            Resource::Allocation => ("allocates", "MB"),
        };
        write!(f, "it {verb} {a:.2}, {b:.2}, {c:.2} and {d:.2} {unit}")
    }
}
