//! Names, and near misses of names.

use std::fmt::Write;

use super::ignored::Edge;
use super::{Dice, Writer};
use crate::Feature;

/// Every word that means something in the grammar, and three that do in other languages' numbers.
const KEYWORDS: &[&str] = &[
    "on",
    "true",
    "false",
    "null",
    "query",
    "mutation",
    "subscription",
    "fragment",
    "schema",
    "scalar",
    "type",
    "interface",
    "union",
    "enum",
    "input",
    "directive",
    "extend",
    "implements",
    "repeatable",
    "FIELD",
    "QUERY",
    "NaN",
    "Infinity",
    "inf",
];

/// The keywords that some production forbids as a name.
const RESERVED: &[&str] = &["on", "true", "false", "null"];

const NAME_START: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
const NAME_CONTINUE: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

pub(crate) fn keyword(dice: &mut Dice) -> &'static str {
    let words = dice.pick(&[KEYWORDS, KEYWORDS, RESERVED]);
    dice.pick(words)
}

/// What a name stands for, which decides how it looks and which words it can't be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    /// A field, an argument, a variable or a directive.
    Member,
    /// A type or an operation.
    Type,
    Fragment,
    EnumValue,
}

impl Naming {
    fn ordinary(self) -> &'static [&'static str] {
        match self {
            Self::Member => &[
                "a", "b", "c", "e", "x", "id", "name", "user", "first", "edges",
            ],
            Self::Type => &["T", "U", "A", "E", "Int", "ID", "String", "User", "Query"],
            Self::Fragment => &["F", "G", "H", "Parts"],
            Self::EnumValue => &["A", "B", "E", "RED", "ASC", "e1"],
        }
    }

    fn forbidden(self) -> &'static [&'static str] {
        match self {
            Self::Member | Self::Type => &[],
            Self::Fragment => &RESERVED[..1],
            Self::EnumValue => &RESERVED[1..],
        }
    }
}

/// The names in one list so far, as a one-word Bloom filter.
#[derive(Clone, Copy, Default)]
pub(crate) struct Siblings(u64);

impl Siblings {
    /// Adds the name, and says whether it is surely new.
    pub fn insert(&mut self, name: &str) -> bool {
        let hash = name
            .bytes()
            .fold(0u8, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte));
        let before = self.0;
        self.0 |= 1 << (hash % 64);
        self.0 != before
    }
}

impl Writer {
    /// Name :: NameStart NameContinue*
    pub fn name(&mut self, naming: Naming) {
        self.start_token(Edge::Word);
        self.spell_name(naming);
    }

    /// A name that differs from its siblings, unless [`Feature::RepeatedNames`] is on.
    pub fn distinct_name(&mut self, naming: Naming, siblings: &mut Siblings) {
        self.start_token(Edge::Word);
        let start = self.out.len();
        self.spell_name(naming);
        if !siblings.insert(&self.out[start..]) && !self.has(Feature::RepeatedNames) {
            // No other name starts with `nth`. Writing to a `String` can't fail.
            self.out.truncate(start);
            self.names_numbered += 1;
            let _ = write!(self.out, "nth{}", self.names_numbered);
        }
    }

    pub fn definition_name(&mut self, naming: Naming) {
        let mut siblings = self.definition_names;
        self.distinct_name(naming, &mut siblings);
        self.definition_names = siblings;
    }

    fn spell_name(&mut self, naming: Naming) {
        let forbidden = naming.forbidden();
        if !forbidden.is_empty() && self.slips(5) {
            return self.out.push_str(self.dice.pick(forbidden));
        }
        match self.dice.below(16) {
            0..3 if self.has(Feature::KeywordNames) => {
                let keyword = keyword(&mut self.dice);
                let allowed = !forbidden.contains(&keyword);
                self.out.push_str(if allowed { keyword } else { "type" });
            }
            3..6 if self.has(Feature::KeywordPrefixes) => {
                let keyword = keyword(&mut self.dice);
                self.out.push_str(keyword);
                self.out
                    .push_str(self.dice.pick(&["x", "_", "1", "T", "on", "able"]));
            }
            6 if self.has(Feature::IntrospectionNames) => {
                self.out
                    .push_str(self.dice.pick(&["__typename", "__schema", "__type"]));
            }
            7 => self.random_name(),
            _ => self.out.push_str(self.dice.pick(naming.ordinary())),
        }
    }

    /// Its second character is never a letter, so it spells no keyword by chance.
    fn random_name(&mut self) {
        self.out.push(self.dice.pick_ascii(NAME_START));
        let length = if self.sometimes(Feature::LongTokens, 150) {
            self.dice.between(1024, 2048)
        } else {
            self.dice.below(7)
        };
        if length > 0 {
            self.out.push(self.dice.pick_ascii("___0123456789"));
        }
        for _ in 1..length {
            self.out.push(self.dice.pick_ascii(NAME_CONTINUE));
        }
    }

    /// A name of any look.
    pub fn any_name(&mut self) {
        match self.dice.below(4) {
            0 => self.name(Naming::Member),
            1 => self.name(Naming::Type),
            _ => self.random_name(),
        }
    }

    /// A name with one flaw. It must be all that this writer writes.
    pub fn near_miss_of_name(&mut self) {
        self.any_name();
        match self.dice.below(8) {
            0 => self.out.clear(),
            1 | 2 => self.out.insert(0, self.dice.pick_ascii("0123456789")),
            3 => self.out.insert(0, '\u{FEFF}'),
            _ => {
                let at = self.dice.between(0, self.out.len());
                let flaw = self
                    .dice
                    .pick(&['-', ' ', '.', '$', 'α', 'Ω', 'é', '٣', '\0', '😀']);
                self.out.insert(at, flaw);
            }
        }
    }
}
