//! The state of one walk through the grammar, and the choices that all productions share.

use rand::Rng;

use super::Dice;
use super::ignored::{Edge, Layout};
use super::names::Siblings;
use crate::options::{Feature, Features, Options};

/// The walk recurses, so its depth is bounded whatever the caller asks for.
const DEPTH_CEILING: usize = 128;
const SIZE_CEILING: usize = 1 << 24;

/// Features that others stand inside. They are on more often, or the others would be rare.
const CARRIERS: Features = Features::of(&[
    Feature::ShorthandQueries,
    Feature::Variables,
    Feature::Arguments,
    Feature::Directives,
    Feature::Fragments,
    Feature::Descriptions,
    Feature::SchemaDefinitions,
    Feature::TypeExtensions,
    Feature::DirectiveDefinitions,
    Feature::ImplementsInterfaces,
    Feature::DefaultValues,
    Feature::ListTypes,
    Feature::NonNullTypes,
    Feature::Floats,
    Feature::Lists,
    Feature::Objects,
    Feature::BlockStrings,
    Feature::MultilineBlockStrings,
]);

/// Writes one text. Each production is a method, which appends to `out`.
pub(crate) struct Writer {
    pub out: String,
    pub dice: Dice,
    pub features: Features,
    /// Once `out` is this long, nothing optional is written.
    pub size: usize,
    pub depth_left: usize,
    /// How many of the grammar's conditions the walk may still break.
    pub slips_left: u8,
    pub(super) layout: Layout,
    pub(super) last_edge: Edge,
    pub(super) definition_names: Siblings,
    pub(super) names_numbered: usize,
}

impl Writer {
    /// A walk with a random size and a random subset of the allowed features. A parser's common
    /// faults would mask its rare ones if every text used everything.
    pub fn new(mut dice: Dice, options: &Options) -> Self {
        let features = Features(options.allowed().0 & random_subset(&mut dice));
        let size = random_size(&mut dice, options.max_size);
        Self {
            out: String::with_capacity(size.min(1 << 16) + 64),
            layout: dice.pick(&[
                Layout::Compact,
                Layout::Compact,
                Layout::Spaced,
                Layout::Lines,
            ]),
            dice,
            features,
            size,
            depth_left: options.max_depth.min(DEPTH_CEILING),
            slips_left: 0,
            last_edge: Edge::Closed,
            definition_names: Siblings::default(),
            names_numbered: 0,
        }
    }

    /// A walk under the default options, in which `needed` are surely on.
    pub fn needing(r: &mut impl Rng, needed: &[Feature]) -> Self {
        let mut writer = Self::new(Dice::new(r), &Options::default());
        writer.features = writer.features.union(Features::of(needed));
        writer
    }

    pub fn with_max_depth(mut self, max_depth: usize) -> Self {
        self.depth_left = max_depth.min(DEPTH_CEILING);
        self
    }

    /// The text of `production` alone, with no ignored token round it.
    pub fn fragment(mut self, production: impl FnOnce(&mut Self)) -> String {
        self.last_edge = Edge::Start;
        production(&mut self);
        self.out
    }

    /// The text of `definitions`, at times with ignored tokens round it.
    pub fn document(mut self, definitions: impl FnOnce(&mut Self)) -> String {
        if self.sometimes(Feature::ByteOrderMarks, 3) {
            self.out.push('\u{FEFF}');
        }
        if self.dice.one_in(16) {
            self.ignored();
        }
        self.last_edge = Edge::Start;
        definitions(&mut self);
        if self.dice.one_in(8) {
            self.ignored();
        }
        if self.sometimes(Feature::Comments, 6) {
            self.comment();
        }
        self.out
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    pub fn has_room(&self) -> bool {
        self.out.len() < self.size
    }

    /// Grants room for `bytes` more, whatever has been written.
    pub fn make_room(&mut self, bytes: usize) {
        self.size = self.out.len() + bytes;
    }

    /// True one time in `odds`, if the feature is on.
    pub fn sometimes(&mut self, feature: Feature, odds: usize) -> bool {
        self.has(feature) && self.dice.one_in(odds)
    }

    /// Whether to write an optional part.
    pub fn wants(&mut self, feature: Feature, odds: usize) -> bool {
        self.has_room() && self.sometimes(feature, odds)
    }

    /// Whether to write one more item of a list.
    pub fn wants_more(&mut self) -> bool {
        self.has_room() && self.dice.one_in(2)
    }

    pub fn can_nest(&self) -> bool {
        self.depth_left > 0 && self.has_room()
    }

    /// Whether to break a condition of the grammar here. Never, unless slips were granted.
    pub fn slips(&mut self, odds: usize) -> bool {
        let slips = self.slips_left > 0 && self.dice.one_in(odds);
        self.slips_left -= u8::from(slips);
        slips
    }

    /// Writes `production` one level further down.
    pub fn nested(&mut self, production: impl FnOnce(&mut Self)) {
        let depth_left = self.depth_left;
        self.depth_left = depth_left.saturating_sub(1);
        production(self);
        self.depth_left = depth_left;
    }

    /// `open` Item+ `close`
    pub fn one_or_more(&mut self, brackets: [char; 2], item: impl FnMut(&mut Self, &mut Siblings)) {
        self.delimited(brackets, Self::wants_more, item);
    }

    /// `open` Item+ `close`, with a further item as long as `goes_on` says so.
    pub fn delimited(
        &mut self,
        [open, close]: [char; 2],
        goes_on: impl Fn(&mut Self) -> bool,
        mut item: impl FnMut(&mut Self, &mut Siblings),
    ) {
        self.punctuator(open);
        if !self.slips(16) {
            let mut siblings = Siblings::default();
            item(self, &mut siblings);
            while goes_on(self) {
                self.item_break();
                item(self, &mut siblings);
            }
        }
        self.punctuator(close);
    }

    /// `separator`? Item (`separator` Item)*
    pub fn separated(&mut self, separator: char, item: impl Fn(&mut Self)) {
        if self.sometimes(Feature::LeadingSeparators, 2) {
            self.punctuator(separator);
        }
        item(self);
        while self.wants_more() {
            self.space();
            if !self.slips(4) {
                self.punctuator(separator);
            }
            self.space();
            item(self);
        }
        if self.slips(12) {
            self.punctuator(separator);
        }
    }
}

pub(super) const BRACES: [char; 2] = ['{', '}'];
pub(super) const PARENTHESES: [char; 2] = ['(', ')'];
pub(super) const SQUARE_BRACKETS: [char; 2] = ['[', ']'];

/// Three in four of the carriers, and a half, a quarter or an eighth of the rest.
fn random_subset(dice: &mut Dice) -> u128 {
    let halvings = dice.pick(&[1, 2, 2, 3, 3]);
    let mut half = || u128::from(dice.bits()) << 64 | u128::from(dice.bits());
    let carriers = (half() | half()) & CARRIERS.0;
    (0..halvings).fold(!CARRIERS.0, |bits, _| bits & half()) | carriers
}

/// Mostly small: a short text is quick to parse, and seldom holds two faults.
fn random_size(dice: &mut Dice, max_size: usize) -> usize {
    let (low, high) = match dice.below(100) {
        0..55 => (12, 70),
        55..87 => (70, 300),
        87..98 => (300, 1200),
        _ => (1200, max_size.min(SIZE_CEILING)),
    };
    dice.between(low, high).min(max_size)
}
