//! Source text to tokens: <https://spec.graphql.org/September2025/#sec-Language.Source-Text>

mod block_string;
mod number;
mod string;

use std::borrow::Cow;

use crate::{Problem, Rule, Syntax, Violation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// A punctuator, by its first byte: `.` stands for `...`.
    Punctuator(u8),
    Name,
    Int,
    Float,
    String,
    End,
}

pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
    /// The source text, or for a string its decoded value.
    pub value: Cow<'a, str>,
}

pub(crate) struct Lexer<'a> {
    source: &'a str,
    at: usize,
    syntax: Syntax,
}

pub(crate) fn is_name_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub(crate) fn is_name_continue(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(crate) fn is_one_byte_punctuator(byte: u8) -> bool {
    matches!(
        byte,
        b'!' | b'$' | b'&' | b'(' | b')' | b':' | b'=' | b'@' | b'[' | b']' | b'{' | b'|' | b'}'
    )
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str, syntax: Syntax) -> Self {
        Self {
            source,
            at: 0,
            syntax,
        }
    }

    /// Token :: Punctuator | Name | IntValue | FloatValue | StringValue
    pub fn token(&mut self) -> Result<Token<'a>, Violation> {
        self.ignored()?;
        let start = self.at;
        let kind = match self.peek() {
            None => TokenKind::End,
            Some(byte) if is_one_byte_punctuator(byte) => {
                self.at += 1;
                TokenKind::Punctuator(byte)
            }
            Some(byte) if is_name_start(byte) => {
                self.skip_while(is_name_continue);
                TokenKind::Name
            }
            Some(b'.') if self.eat("...") => TokenKind::Punctuator(b'.'),
            Some(b'.') => return Err(self.violation(Rule::Punctuator, Problem::IncompleteSpread)),
            Some(b'-' | b'0'..=b'9') => self.number()?,
            Some(b'"') => {
                let value = if self.eat("\"\"\"") {
                    self.block_string()?
                } else {
                    self.string_value()?
                };
                return Ok(Token {
                    kind: TokenKind::String,
                    start,
                    end: self.at,
                    value,
                });
            }
            Some(_) => return Err(self.violation(Rule::Token, Problem::UnexpectedCharacter)),
        };
        Ok(Token {
            kind,
            start,
            end: self.at,
            value: Cow::Borrowed(&self.source[start..self.at]),
        })
    }

    /// Ignored :: UnicodeBOM | Whitespace | LineTerminator | Comment | Comma
    fn ignored(&mut self) -> Result<(), Violation> {
        loop {
            match self.peek() {
                Some(b'\t' | b' ' | b'\n' | b'\r' | b',') => self.at += 1,
                Some(b'#') => self.comment()?,
                Some(0xEF) if self.eat("\u{FEFF}") => {}
                _ => return Ok(()),
            }
        }
    }

    /// Comment :: `#` CommentChar* [lookahead != CommentChar]
    fn comment(&mut self) -> Result<(), Violation> {
        while !matches!(self.peek(), None | Some(b'\n' | b'\r')) {
            self.source_character()?;
        }
        Ok(())
    }

    /// SourceCharacter :: any Unicode scalar value. October 2021 allows only tab, LF, CR and
    /// U+0020 to U+FFFF.
    fn source_character(&mut self) -> Result<Option<char>, Violation> {
        let Some(character) = self.source[self.at..].chars().next() else {
            return Ok(None);
        };
        if !self.syntax.any_source_character
            && !matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFF}')
        {
            return Err(self.violation(Rule::SourceCharacter, Problem::ForbiddenCharacter));
        }
        self.at += character.len_utf8();
        Ok(Some(character))
    }

    fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.source.as_bytes()[self.at..].starts_with(text.as_bytes());
        if found {
            self.at += text.len();
        }
        found
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        while self.peek().is_some_and(&wanted) {
            self.at += 1;
        }
        &self.source[start..self.at]
    }

    fn violation(&self, rule: Rule, problem: Problem) -> Violation {
        Violation::new(rule, problem, self.at)
    }
}
