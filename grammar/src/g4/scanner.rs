//! A cursor over a grammar's text. There is no stream of tokens, since what `[` opens depends on
//! the kind of rule.

use std::sync::Arc;

use crate::problem::{Place, Problem, Result};

#[derive(Clone)]
pub struct Scanner<'a> {
    rest: &'a str,
    place: Place,
    /// Whether U+FFFD stands for bytes that are not UTF-8. Comments may hold those.
    is_lossy: bool,
}

fn continues_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Scanner<'a> {
    /// Every line of `text` ends in a line feed alone.
    pub fn new(file: Arc<str>, text: &'a str, is_lossy: bool) -> Result<Self> {
        let mut scanner = Self {
            rest: text,
            place: Place { file, line: 1 },
            is_lossy,
        };
        scanner.skip_blanks()?;
        Ok(scanner)
    }

    pub fn place(&self) -> Place {
        self.place.clone()
    }

    pub fn line(&self) -> u32 {
        self.place.line
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn sees(&self, symbol: &str) -> bool {
        self.rest.starts_with(symbol)
    }

    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        self.place.problem(cause)
    }

    pub fn expected(&self, wanted: &str) -> Problem {
        let found = match (self.next_name(), self.rest.chars().next()) {
            (Some(name), _) => format!("`{name}`"),
            (None, Some('\u{FFFD}')) if self.is_lossy => "bytes that are not UTF-8".to_owned(),
            (None, Some('"')) => "`\"` (literals take single quotes)".to_owned(),
            (None, Some(character)) => format!("`{character}`"),
            (None, None) => "the end of the file".to_owned(),
        };
        self.problem(format!("expected {wanted}, found {found}"))
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.place.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        passed
    }

    /// Takes `bytes`, and the white space and comments after them.
    fn take(&mut self, bytes: usize) -> Result<&'a str> {
        let taken = self.advance(bytes);
        self.skip_blanks()?;
        Ok(taken)
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let is_blank = |c: char| c.is_whitespace() || c == '\u{FEFF}';
            self.advance(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
            match comment_length(self.rest) {
                Some(0) => return Ok(()),
                Some(length) => self.advance(length),
                None => return Err(self.problem("this comment is never closed")),
            };
        }
    }

    pub fn eat(&mut self, symbol: &str) -> Result<bool> {
        let is_next = self.sees(symbol);
        if is_next {
            self.take(symbol.len())?;
        }
        Ok(is_next)
    }

    pub fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol)? {
            Ok(())
        } else {
            Err(self.expected(&format!("`{symbol}`")))
        }
    }

    pub fn next_name(&self) -> Option<&'a str> {
        let rest = self.rest;
        rest.starts_with(char::is_alphabetic)
            .then(|| &rest[..rest.find(|c| !continues_name(c)).unwrap_or(rest.len())])
    }

    pub fn name(&mut self, wanted: &str) -> Result<&'a str> {
        let name = self.next_name().ok_or_else(|| self.expected(wanted))?;
        self.take(name.len())
    }

    /// A name or a number.
    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        match self.rest.len() - self.rest.trim_start_matches(continues_name).len() {
            0 => Err(self.expected(wanted)),
            length => self.take(length),
        }
    }

    /// Takes `keyword` if what follows it passes `test`. Otherwise it is free to name a rule.
    pub fn eat_keyword(&mut self, keyword: &str, test: impl Fn(&Self) -> bool) -> Result<bool> {
        if self.next_name() != Some(keyword) {
            return Ok(false);
        }
        let mut after = self.clone();
        after.take(keyword.len())?;
        let is_keyword = test(&after);
        if is_keyword {
            *self = after;
        }
        Ok(is_keyword)
    }

    /// The inside of the literal or set that starts here, with its escapes as they are.
    pub fn enclosed(&mut self, closer: u8, what: &str) -> Result<&'a str> {
        let length = enclosed_length(self.rest, closer)
            .ok_or_else(|| self.problem(format!("this {what} is not closed on its line")))?;
        if self.is_lossy && self.rest[..length].contains('\u{FFFD}') {
            return Err(self.problem(format!("this {what} is not UTF-8; save the file as UTF-8")));
        }
        Ok(&self.take(length)?[1..length - 1])
    }

    /// Passes over the code in the brackets that start here, in whatever language it is.
    pub fn skip_code(&mut self, opener: char, closer: char) -> Result<()> {
        let (mut offset, mut depth) = (0, 0_usize);
        while let Some(character) = self.rest[offset..].chars().next() {
            let rest = &self.rest[offset..];
            offset += match character {
                // A quote with no partner is an apostrophe in a comment, or a lifetime.
                '"' | '\'' => enclosed_length(rest, character as u8).unwrap_or(1),
                '/' => comment_length(rest).unwrap_or(rest.len()).max(1),
                '\\' => 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
                _ => character.len_utf8(),
            };
            if character == opener {
                depth += 1;
            } else if character == closer {
                depth = depth.saturating_sub(1);
                if depth == 0 {
                    return self.take(offset).map(drop);
                }
            }
        }
        Err(self.problem(format!("this `{opener}` is never closed")))
    }
}

/// 0 if no comment starts `text`, and `None` if one does that has no end.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        Some(text.find('\n').unwrap_or(text.len()))
    } else if let Some(inside) = text.strip_prefix("/*") {
        inside.find("*/").map(|end| end + 4)
    } else {
        Some(0)
    }
}

/// From the opener that starts `text` to its closer on the same line.
fn enclosed_length(text: &str, closer: u8) -> Option<usize> {
    let mut is_escaped = false;
    for (offset, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'\n' {
            break;
        } else if byte == closer && !is_escaped {
            return Some(offset + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}
