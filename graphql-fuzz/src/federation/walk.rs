//! The state of one walk through the federation grammar.

use std::ops::Range;

use super::FederationForm;
use crate::generators::Dice;

/// A version of the federation spec.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    V1_0,
    V2_0,
    V2_3,
    V2_5,
    V2_9,
}

impl Version {
    pub fn number(self) -> &'static str {
        match self {
            Self::V1_0 => "1.0",
            Self::V2_0 => "2.0",
            Self::V2_3 => "2.3",
            Self::V2_5 => "2.5",
            Self::V2_9 => "2.9",
        }
    }
}

/// Which argument lists of a text are malformed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaws {
    None,
    /// The list that holds this ticket of the draw.
    At(usize),
    EveryCostDirective,
}

const FIELD_WORDS: [&str; 16] = [
    "id", "sku", "upc", "name", "price", "weight", "stock", "owner", "email", "title", "body",
    "region", "rating", "size", "code", "type",
];
const TYPE_WORDS: [&str; 8] = [
    "Product", "User", "Review", "Order", "Account", "Media", "Shop", "Parcel",
];

#[derive(Clone)]
pub(super) struct Walk {
    pub dice: Dice,
    pub version: Version,
    pub flaws: Flaws,
    /// The directives written so far, which a subgraph must import.
    pub used: Vec<&'static str>,
    tickets: usize,
    field_word_uses: [usize; FIELD_WORDS.len()],
    type_word_uses: [usize; TYPE_WORDS.len()],
}

impl Walk {
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            version: Version::V2_9,
            flaws: Flaws::None,
            used: Vec::new(),
            tickets: 0,
            field_word_uses: Default::default(),
            type_word_uses: Default::default(),
        }
    }

    /// Runs `production` in that form. A malformed text has one flaw, so that none masks another:
    /// a rehearsal counts the places for it, and the same walk is then made with one of them drawn.
    pub fn run<T>(mut self, form: FederationForm, production: impl Fn(&mut Self) -> T) -> T {
        if form.decide(&mut self.dice) == FederationForm::Malformed {
            let mut rehearsal = self.clone();
            production(&mut rehearsal);
            self.flaws = Flaws::At(rehearsal.dice.below(rehearsal.tickets));
        }
        production(&mut self)
    }

    /// Enters a place in the draw for the flaw.
    pub fn take_tickets(&mut self, count: usize) -> Range<usize> {
        self.tickets += count;
        self.tickets - count..self.tickets
    }

    pub fn choose_version(&mut self) {
        use Version::{V1_0, V2_0, V2_3, V2_5, V2_9};
        self.version = self.dice.pick(&[V1_0, V2_0, V2_3, V2_5, V2_9, V2_9, V2_9]);
    }

    /// True one time in `odds`, from that version on.
    pub fn since(&mut self, version: Version, odds: usize) -> bool {
        self.version >= version && self.dice.one_in(odds)
    }

    /// From `low` to `high` of an item.
    pub fn several<T>(
        &mut self,
        low: usize,
        high: usize,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let count = self.dice.between(low, high);
        (0..count).map(|_| item(self)).collect()
    }

    /// A name that no other field of this text has.
    pub fn field_name(&mut self) -> String {
        fresh(&mut self.dice, &FIELD_WORDS, &mut self.field_word_uses)
    }

    /// A name that no other type of this text has.
    pub fn type_name(&mut self) -> String {
        fresh(&mut self.dice, &TYPE_WORDS, &mut self.type_word_uses)
    }

    /// Words joined by hyphens, as tags, labels and subgraphs are named.
    pub fn slug(&mut self) -> String {
        self.several(1, 3, |walk| walk.dice.pick(&FIELD_WORDS))
            .join("-")
    }
}

fn fresh(dice: &mut Dice, words: &[&str], uses: &mut [usize]) -> String {
    let at = dice.below(words.len());
    uses[at] += 1;
    match uses[at] {
        1 => words[at].to_owned(),
        count => format!("{}{count}", words[at]),
    }
}
