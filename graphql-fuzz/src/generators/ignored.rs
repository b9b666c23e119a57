//! Tokens, and the ignored text between them.

use super::Writer;
use crate::Feature;

/// How a text is laid out where nothing odd is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Compact,
    Spaced,
    Lines,
}

/// One end of a token, as far as it matters to the token beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    /// Nothing has been written yet.
    Start,
    /// A punctuator or an ignored token: anything may touch it.
    Closed,
    /// A letter, a digit or `_`.
    Word,
    /// The sign of a number.
    Minus,
    Quote,
    /// The end of `""`, which one more quote would turn into a block string.
    EmptyString,
}

impl Writer {
    pub fn punctuator(&mut self, punctuator: char) {
        self.start_token(Edge::Closed);
        self.out.push(punctuator);
    }

    /// `...`
    pub fn spread(&mut self) {
        self.start_token(Edge::Closed);
        self.out.push_str("...");
    }

    /// A keyword, or a given name.
    pub fn word(&mut self, word: &str) {
        self.start_token(Edge::Word);
        self.out.push_str(word);
    }

    /// `:`, and the space that is customary after it.
    pub fn colon(&mut self) {
        self.punctuator(':');
        self.space();
    }

    /// Writes what must or may stand before a token that starts with `edge`.
    pub(super) fn start_token(&mut self, edge: Edge) {
        let needs_gap = match (self.last_edge, edge) {
            (Edge::Start | Edge::Closed, _) | (_, Edge::Closed) => false,
            (Edge::Word, Edge::Word) | (Edge::EmptyString, Edge::Quote) => true,
            _ => !self.has(Feature::TouchingTokens),
        };
        if self.last_edge != Edge::Start && self.sometimes(Feature::IgnoredAnywhere, 5) {
            self.ignored();
        } else if needs_gap && !self.slips(40) {
            self.out.push(' ');
        }
        self.last_edge = edge;
    }

    /// A space where one is customary.
    pub fn space(&mut self) {
        if self.layout != Layout::Compact && self.last_edge != Edge::Start {
            self.out.push(' ');
            self.last_edge = Edge::Closed;
        }
    }

    /// What stands between two items of a list, or two definitions.
    pub fn item_break(&mut self) {
        if self.last_edge == Edge::Start {
            return;
        }
        if self.dice.one_in(6) {
            self.ignored();
        } else if self.layout == Layout::Lines {
            self.line_terminator();
            self.last_edge = Edge::Closed;
        } else {
            self.space();
        }
    }

    /// Ignored+
    pub fn ignored(&mut self) {
        for _ in 0..self.dice.pick(&[1, 1, 1, 2, 3]) {
            match self.dice.below(8) {
                0 | 1 if self.has(Feature::Commas) => self.out.push(','),
                2 if self.has(Feature::ByteOrderMarks) => self.out.push('\u{FEFF}'),
                3 | 4 if self.has(Feature::Comments) => {
                    self.comment();
                    self.line_terminator();
                }
                5 => self.line_terminator(),
                6 => self.out.push('\t'),
                _ => self.out.push(' '),
            }
        }
        self.last_edge = Edge::Closed;
    }

    /// Comment :: `#` CommentChar*
    pub(super) fn comment(&mut self) {
        self.out.push('#');
        for _ in 0..self.dice.below(4) {
            if self.dice.one_in(4) {
                let lookalike = self
                    .dice
                    .pick(&["\"", "\"\"\"", "\\", "\\u", "{", "}", "#"]);
                self.out.push_str(lookalike);
            } else {
                self.source_characters();
            }
        }
    }

    /// LineTerminator :: LF | CR | CR LF
    pub(super) fn line_terminator(&mut self) {
        if self.has(Feature::CarriageReturns) {
            self.out
                .push_str(self.dice.pick(&["\n", "\r", "\r", "\r\n"]));
        } else {
            self.out.push('\n');
        }
    }
}
