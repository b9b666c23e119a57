//! Arrays and objects, and the white space between their tokens.

use super::literals;
use crate::generators::Dice;

/// Bounds a text's size, whatever its depth, and so the recursion too.
const MOST_VALUES: usize = 60;

pub(in crate::json) struct Writer<'d> {
    dice: &'d mut Dice,
    text: String,
    is_spaced: bool,
    values_left: usize,
}

impl Writer<'_> {
    pub fn text(dice: &mut Dice, write: impl FnOnce(&mut Writer)) -> String {
        let mut writer = Writer {
            is_spaced: dice.one_in(3),
            dice,
            text: String::new(),
            values_left: MOST_VALUES,
        };
        write(&mut writer);
        writer.token("");
        writer.text
    }

    fn token(&mut self, token: &str) {
        if self.is_spaced {
            self.text += self
                .dice
                .pick(&["", "", " ", " ", "\n", "\t", "\r", "\r\n  "]);
        }
        self.text += token;
    }

    fn literal(&mut self, make: fn(&mut Dice) -> String) {
        let literal = make(self.dice);
        self.token(&literal);
    }

    pub fn value(&mut self, max_depth: usize) {
        self.values_left = self.values_left.saturating_sub(1);
        let may_nest = max_depth > 0 && self.values_left > 0;
        match self.dice.below(if may_nest { 11 } else { 5 }) {
            0 => self.literal(name),
            1 | 2 => self.literal(literals::number),
            3 | 4 => self.literal(literals::string),
            5..8 => self.list("[", "]", |writer| writer.value(max_depth - 1)),
            _ => self.object(max_depth - 1),
        }
    }

    pub fn object(&mut self, max_depth: usize) {
        self.list("{", "}", |writer| {
            writer.literal(literals::key);
            writer.token(":");
            writer.value(max_depth);
        });
    }

    fn list(&mut self, opener: &str, closer: &str, item: impl Fn(&mut Self)) {
        self.token(opener);
        for index in 0..self.dice.pick(&[0, 1, 1, 2, 2, 3, 5]) {
            if index > 0 {
                self.token(",");
            }
            item(self);
        }
        self.token(closer);
    }
}

fn name(dice: &mut Dice) -> String {
    dice.pick(&["true", "false", "null"]).to_owned()
}

pub(in crate::json) fn awkward_value(dice: &mut Dice) -> String {
    match dice.below(12) {
        0..4 => dice.pick(literals::AWKWARD_NUMBERS).to_owned(),
        4 => literals::number(dice),
        5..8 => literals::string(dice),
        8 | 9 => name(dice),
        10 => dice
            .pick(&["[]", "{}", "[null]", "[[]]", "[{}]", r#"{"":null}"#])
            .to_owned(),
        _ => Writer::text(dice, |writer| writer.value(2))
            .trim_ascii()
            .to_owned(),
    }
}

/// What stands before and after a value that is `depth` levels down.
pub(in crate::json) fn nesting(dice: &mut Dice, depth: usize) -> (String, String) {
    const ARRAY: (&str, char) = ("[", ']');
    const OBJECT: (&str, char) = (r#"{"a":"#, '}');
    let kinds = dice.pick(&[[ARRAY, ARRAY], [OBJECT, OBJECT], [ARRAY, OBJECT]]);
    let levels: Vec<_> = (0..depth).map(|_| dice.pick(&kinds)).collect();
    (
        levels.iter().map(|level| level.0).collect(),
        levels.iter().rev().map(|level| level.1).collect(),
    )
}
