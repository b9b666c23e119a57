//! Generation under [`Options`].

use gqlconform_reference::Goal;
use rand::Rng;

use super::values::Constness;
use super::{Dice, Writer};
use crate::Options;

/// Makes text that is **valid** in the options' edition, from the features that they allow.
/// Each text uses a random subset of those, so that one fault of a parser can't mask the rest.
#[derive(Clone, Debug, Default)]
pub struct Generator {
    options: Options,
}

impl Generator {
    /// A generator that keeps to `options`.
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    /// One operation.
    pub fn operation(&self, r: &mut impl Rng) -> String {
        self.writer(r).document(Writer::sole_operation)
    }

    /// Type-system definitions and extensions: a document of [`Goal::Schema`].
    pub fn schema(&self, r: &mut impl Rng) -> String {
        self.document(r, Goal::Schema)
    }

    /// A document of that goal. One of [`Goal::Document`] mixes both kinds of definition.
    pub fn document(&self, r: &mut impl Rng, goal: Goal) -> String {
        self.writer(r).document(|writer| writer.definitions(goal))
    }

    /// A literal of any kind, with no variable in it.
    pub fn value(&self, r: &mut impl Rng) -> String {
        self.writer(r)
            .fragment(|writer| writer.value(Constness::Const))
    }

    fn writer(&self, r: &mut impl Rng) -> Writer {
        Writer::new(Dice::new(r), &self.options)
    }
}

impl Writer {
    pub fn definitions(&mut self, goal: Goal) {
        match goal {
            Goal::Executable => self.executable_document(),
            Goal::Schema => self.schema_document(),
            Goal::Document => self.mixed_document(),
        }
    }
}
