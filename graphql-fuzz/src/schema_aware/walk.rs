//! The state of one walk through a schema.

use std::collections::HashMap;

use super::ValidationRule;
use super::schema::{Field, Schema, TypeId};
use super::variables::Variable;
use crate::generators::{Dice, Writer};
use crate::options::{Feature, Features, Options};

/// The walk recurses, so its depth is bounded whatever the caller asks for.
const DEPTH_CEILING: usize = 128;
const SIZE_CEILING: usize = 1 << 24;

/// Some servers refuse these in their lexer, and a request must get as far as validation.
const UNUSED_IN_STRINGS: [Feature; 3] = [
    Feature::LongTokens,
    Feature::LoneSurrogates,
    Feature::VariableWidthEscapes,
];

/// What a response name stands for, everywhere in an operation. Since it never stands for anything
/// else, fields of one name can always be merged.
pub(super) enum Response<'s> {
    /// This field with these arguments.
    Shared(&'s Field, String),
    /// It may not be used again.
    Exclusive,
}

/// What belongs to one operation and its fragments.
#[derive(Default)]
pub(super) struct Scope<'s> {
    pub variables: Vec<Variable>,
    pub responses: HashMap<String, Response<'s>>,
    /// The fragments that are finished, so that spreading one makes no cycle.
    pub fragments: Vec<(String, TypeId)>,
}

pub(super) struct Walk<'s> {
    pub schema: &'s Schema,
    pub dice: Dice,
    pub scope: Scope<'s>,
    /// The definitions that follow the operations.
    pub definitions: Vec<String>,
    /// The rule that is yet to be broken.
    pub to_break: Option<ValidationRule>,
    pub depth_left: usize,
    /// Roughly the bytes left, after which nothing optional is written.
    pub room: usize,
    options: Options,
    features: Features,
    names_numbered: usize,
}

impl<'s> Walk<'s> {
    pub fn new(mut dice: Dice, schema: &'s Schema, options: &Options) -> Self {
        let most = options.max_size.min(SIZE_CEILING);
        let high = dice.pick(&[100, 300, 300, 300, 1000, 1000, 1000, most]);
        Self {
            schema,
            room: dice.between(high / 4, high).min(most),
            dice,
            scope: Scope::default(),
            definitions: Vec::new(),
            to_break: None,
            depth_left: options.max_depth.min(DEPTH_CEILING),
            options: UNUSED_IN_STRINGS
                .into_iter()
                .fold(options.clone(), Options::without),
            features: options.allowed(),
            names_numbered: 0,
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    /// Whether to write an optional part.
    pub fn wants(&mut self, feature: Feature, odds: usize) -> bool {
        self.room > 0 && self.has(feature) && self.dice.one_in(odds)
    }

    pub fn can_nest(&self) -> bool {
        self.depth_left > 0 && self.room > 0
    }

    /// Counts a token, and the space after it, against the room.
    pub fn spend(&mut self, token: &str) {
        self.room = self.room.saturating_sub(token.len() + 2);
    }

    /// Runs `production` one level further down.
    pub fn nested<T>(&mut self, production: impl FnOnce(&mut Self) -> T) -> T {
        let depth_left = self.depth_left;
        self.depth_left = depth_left.saturating_sub(1);
        self.spend("{}");
        let made = production(self);
        self.depth_left = depth_left;
        made
    }

    /// Whether to break `rule` here. It is true once at most, and the caller must then do so.
    pub fn breaks(&mut self, rule: ValidationRule) -> bool {
        let breaks = self.to_break == Some(rule) && self.dice.one_in(3);
        if breaks {
            self.to_break = None;
        }
        breaks
    }

    /// As [`Walk::breaks`], for a place that a document has only once.
    pub fn surely_breaks(&mut self, rule: ValidationRule) -> bool {
        self.to_break.take_if(|it| *it == rule).is_some()
    }

    /// A name that this walk has not given before.
    pub fn numbered(&mut self, stem: &str) -> String {
        self.names_numbered += 1;
        let name = format!("{stem}{}", self.names_numbered);
        self.spend(&name);
        name
    }

    /// A string literal, in any spelling that the options allow.
    pub fn string_literal(&mut self) -> String {
        let literal = Writer::new(self.dice.fork(), &self.options).fragment(Writer::string_value);
        self.spend(&literal);
        literal
    }

    /// At times a description, with a space after it.
    pub fn description(&mut self) -> String {
        if self.has(Feature::Descriptions) && self.dice.one_in(8) {
            self.string_literal() + " "
        } else {
            String::new()
        }
    }

    pub fn executable_description(&mut self) -> String {
        if self.wants(Feature::ExecutableDescriptions, 4) {
            self.description()
        } else {
            String::new()
        }
    }

    pub fn separator(&self) -> &'static str {
        if self.has(Feature::Commas) { ", " } else { " " }
    }

    /// The items in parentheses, or nothing if there are none.
    pub fn parenthesized(&self, items: &[String]) -> String {
        match items {
            [] => String::new(),
            _ => format!("({})", items.join(self.separator())),
        }
    }
}
