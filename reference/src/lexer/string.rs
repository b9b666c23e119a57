//! Quoted strings: <https://spec.graphql.org/September2025/#sec-String-Value>

use std::borrow::Cow;

use super::Lexer;
use crate::{Problem, Rule, Violation};

impl<'a> Lexer<'a> {
    /// StringValue :: `""` [lookahead != `"`] | `"` StringCharacter+ `"`
    pub(super) fn string_value(&mut self) -> Result<Cow<'a, str>, Violation> {
        self.at += 1;
        let plain =
            self.skip_while(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\'));
        let mut value = Cow::Borrowed(plain);
        while !self.eat("\"") {
            value.to_mut().push(self.string_character()?);
        }
        Ok(value)
    }

    /// StringCharacter :: SourceCharacter but not `"`, `\` or LineTerminator
    ///   | `\u` EscapedUnicode | `\` EscapedCharacter
    fn string_character(&mut self) -> Result<char, Violation> {
        let start = self.at;
        let at_start = |rule| move |problem| Violation::new(rule, problem, start);
        if self.eat("\\u") {
            return self
                .escaped_unicode()
                .map_err(at_start(Rule::EscapedUnicode));
        }
        if self.eat("\\") {
            return self
                .escaped_character()
                .map_err(at_start(Rule::EscapedCharacter));
        }
        match self.source_character()? {
            None => Err(self.violation(Rule::StringValue, Problem::Unterminated)),
            Some('\n' | '\r') => Err(at_start(Rule::StringCharacter)(Problem::LineBreakInString)),
            Some(character) => Ok(character),
        }
    }

    /// EscapedCharacter :: one of `"` `\` `/` `b` `f` `n` `r` `t`
    fn escaped_character(&mut self) -> Result<char, Problem> {
        let character = match self.peek() {
            Some(byte @ (b'"' | b'\\' | b'/')) => char::from(byte),
            Some(b'b') => '\u{8}',
            Some(b'f') => '\u{C}',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            _ => return Err(Problem::UnknownEscape),
        };
        self.at += 1;
        Ok(character)
    }

    /// EscapedUnicode :: `{` HexDigit+ `}` | HexDigit HexDigit HexDigit HexDigit
    fn escaped_unicode(&mut self) -> Result<char, Problem> {
        if self.eat("{") {
            return self.variable_width_escape();
        }
        let unit = self.four_hex_digits().ok_or(Problem::MalformedEscape)?;
        if let Some(character) = char::from_u32(unit.into()) {
            return Ok(character);
        }
        let after_first_half = self.at;
        if self.eat("\\u")
            && let Some(second) = self.four_hex_digits()
            && let Some(Ok(character)) = char::decode_utf16([unit, second]).next()
        {
            return Ok(character);
        }
        self.at = after_first_half;
        if self.syntax.lone_surrogates {
            Ok(char::REPLACEMENT_CHARACTER)
        } else {
            Err(Problem::LoneSurrogate)
        }
    }

    fn variable_width_escape(&mut self) -> Result<char, Problem> {
        let digits = self.skip_while(|byte| byte.is_ascii_hexdigit());
        if digits.is_empty() || !self.eat("}") {
            return Err(Problem::MalformedEscape);
        }
        if !self.syntax.variable_width_escapes {
            return Err(Problem::VariableWidthEscape);
        }
        u32::from_str_radix(digits, 16)
            .ok()
            .and_then(char::from_u32)
            .ok_or(Problem::NotAScalarValue)
    }

    fn four_hex_digits(&mut self) -> Option<u16> {
        let digits = self.source.get(self.at..self.at + 4)?;
        // `from_str_radix` alone would take a leading `+`.
        if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        self.at += 4;
        u16::from_str_radix(digits, 16).ok()
    }
}
