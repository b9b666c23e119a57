//! <https://spec.graphql.org/September2025/#sec-Int-Value> and `#sec-Float-Value`

use super::{Lexer, TokenKind, is_name_start};
use crate::{Problem, Rule, Violation};

impl Lexer<'_> {
    /// IntValue :: IntegerPart [lookahead != {Digit, `.`, NameStart}]
    ///
    /// FloatValue :: IntegerPart FractionalPart? ExponentPart? (one at least), same lookahead
    pub(super) fn number(&mut self) -> Result<TokenKind, Violation> {
        self.integer_part()?;
        let has_fraction = self.fractional_part()?;
        let has_exponent = self.exponent_part()?;
        let (kind, rule) = if has_fraction || has_exponent {
            (TokenKind::Float, Rule::FloatValue)
        } else {
            (TokenKind::Int, Rule::IntValue)
        };
        match self.peek() {
            Some(b'.') => Err(self.violation(rule, Problem::NumberTouchesDot)),
            Some(byte) if is_name_start(byte) => {
                Err(self.violation(rule, Problem::NumberTouchesName))
            }
            _ => Ok(kind),
        }
    }

    /// IntegerPart :: NegativeSign? 0 | NegativeSign? NonZeroDigit Digit*
    fn integer_part(&mut self) -> Result<(), Violation> {
        self.eat("-");
        if !self.eat("0") {
            return self.digits(Rule::IntValue, "a minus sign");
        }
        match self.peek() {
            Some(b'0'..=b'9') => Err(self.violation(Rule::IntValue, Problem::LeadingZero)),
            _ => Ok(()),
        }
    }

    /// FractionalPart :: . Digit+
    fn fractional_part(&mut self) -> Result<bool, Violation> {
        if !self.eat(".") {
            return Ok(false);
        }
        self.digits(Rule::FloatValue, "a fraction").map(|()| true)
    }

    /// ExponentPart :: ExponentIndicator Sign? Digit+
    fn exponent_part(&mut self) -> Result<bool, Violation> {
        if !(self.eat("e") || self.eat("E")) {
            return Ok(false);
        }
        if !self.eat("+") {
            self.eat("-");
        }
        self.digits(Rule::FloatValue, "an exponent").map(|()| true)
    }

    fn digits(&mut self, rule: Rule, part: &'static str) -> Result<(), Violation> {
        if self.skip_while(|byte| byte.is_ascii_digit()).is_empty() {
            return Err(self.violation(rule, Problem::MissingDigits(part)));
        }
        Ok(())
    }
}
