//! <https://spec.graphql.org/September2025/#sec-Int-Value> and `#sec-Float-Value`

use std::fmt::Write;

use super::Writer;
use super::ignored::Edge;
use crate::Feature;

/// The edges of a double's and a single's range and precision.
const FLOAT_EDGES: &[&str] = &[
    "1e999",
    "1e-999",
    "1.7976931348623157e308",
    "1.7976931348623159e308",
    "5e-324",
    "2e-324",
    "2.2250738585072011e-308",
    "3.4028236e38",
    "1e400",
    "0e999",
    "1e4294967296",
];

impl Writer {
    /// IntValue :: IntegerPart
    pub fn int_value(&mut self) {
        match self.dice.below(12) {
            0 | 1 => self.zero(),
            2 => {
                let edge = self
                    .dice
                    .pick(&["2147483647", "-2147483648", "255", "65536"]);
                self.start_token(if edge.starts_with('-') {
                    Edge::Minus
                } else {
                    Edge::Word
                });
                self.out.push_str(edge);
            }
            3..6 if self.has(Feature::LargeIntegers) => {
                let negative = self.sign();
                let power = 1u128 << self.dice.pick(&[31, 32, 53, 63, 63, 64, 127]);
                let offset = self.dice.below(3) as u128;
                // Writing to a `String` can't fail.
                let _ = write!(self.out, "{}", power - 1 + offset + u128::from(negative));
            }
            6 if self.has(Feature::LargeIntegers) => {
                self.sign();
                let count = self.dice.pick(&[10, 18, 19, 20, 21, 39, 100, 310]);
                self.integer_digits(count);
            }
            _ => {
                self.sign();
                let count = self.dice.pick(&[1, 1, 1, 2, 3, 9]);
                self.integer_digits(count);
            }
        }
        self.last_edge = Edge::Word;
    }

    /// FloatValue :: IntegerPart FractionalPart? ExponentPart? (one at least)
    pub fn float_value(&mut self) {
        let extreme = self.sometimes(Feature::ExtremeFloats, 2);
        let has_exponent = self.sometimes(Feature::Exponents, 2);
        if extreme && has_exponent && self.dice.one_in(2) {
            self.sign();
            self.out.push_str(self.dice.pick(FLOAT_EDGES));
        } else {
            let lengths: &[usize] = if extreme {
                &[1, 1, 9, 17, 25, 100]
            } else {
                &[1, 1, 2, 4]
            };
            if self.dice.one_in(4) {
                self.zero();
            } else {
                self.sign();
                let count = self.dice.pick(lengths);
                self.integer_digits(count);
            }
            if !has_exponent || self.dice.one_in(2) {
                self.out.push('.');
                if self.dice.one_in(3) {
                    self.out.push('0');
                } else {
                    let count = self.dice.pick(lengths);
                    self.digits(count);
                }
            }
            if has_exponent {
                self.out.push(self.dice.pick_ascii("eE"));
                self.out.push_str(self.dice.pick(&["", "+", "-"]));
                let count = self.dice.between(1, if extreme { 3 } else { 2 });
                self.digits(count);
            }
        }
        self.last_edge = Edge::Word;
    }

    fn zero(&mut self) {
        if self.sometimes(Feature::NegativeZero, 2) {
            self.minus();
        } else {
            self.start_token(Edge::Word);
        }
        self.out.push('0');
    }

    /// Starts a number, and says whether it is negative.
    fn sign(&mut self) -> bool {
        let negative = self.dice.one_in(3);
        if negative {
            self.minus();
        } else {
            self.start_token(Edge::Word);
        }
        negative
    }

    fn minus(&mut self) {
        self.start_token(Edge::Minus);
        self.out.push('-');
    }

    fn integer_digits(&mut self, count: usize) {
        if self.slips(8) {
            self.out.push('0');
        }
        self.out.push(self.dice.pick_ascii("123456789"));
        self.digits(count - 1);
    }

    fn digits(&mut self, count: usize) {
        for _ in 0..count {
            self.out.push(self.dice.pick_ascii("0123456789"));
        }
    }
}
