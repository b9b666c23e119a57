//! <https://spec.graphql.org/September2025/#sec-String-Value>

use super::Writer;
use super::ignored::Edge;
use crate::Feature;

const UNICODE_SPACES: &[char] = &[
    '\u{85}', '\u{A0}', '\u{1680}', '\u{2003}', '\u{2028}', '\u{2029}', '\u{202F}', '\u{3000}',
];

/// Code points at which an encoding, an escape or a printer's table changes.
const BMP_EDGES: &[u32] = &[
    0, 0x22, 0x2F, 0x41, 0x5C, 0x7F, 0x80, 0x9F, 0xFF, 0x7FF, 0x800, 0x2028, 0xD7FF, 0xE000,
    0xFEFF, 0xFFFD, 0xFFFE, 0xFFFF,
];

impl Writer {
    /// StringValue :: a quoted string | BlockString
    pub fn string_value(&mut self) {
        if self.sometimes(Feature::BlockStrings, 3) {
            self.block_string();
        } else {
            self.quoted_string();
        }
    }

    /// StringValue :: `""` | `"` StringCharacter+ `"`
    pub fn quoted_string(&mut self) {
        self.start_token(Edge::Quote);
        self.out.push('"');
        let pieces = self.dice.pick(&[0, 1, 1, 1, 2, 2, 3, 5]);
        for _ in 0..pieces {
            self.string_characters();
        }
        if pieces == 0 {
            self.last_edge = Edge::EmptyString;
        } else {
            self.at_times_lengthen(Self::string_characters);
        }
        if !self.slips(30) {
            self.out.push('"');
        }
    }

    fn at_times_lengthen(&mut self, piece: fn(&mut Self)) {
        if self.sometimes(Feature::LongTokens, 600) {
            let end = self.out.len() + self.dice.between(10_240, 20_000);
            while self.out.len() < end {
                piece(self);
            }
        }
    }

    fn string_characters(&mut self) {
        if self.slips(12) {
            return self.line_terminator();
        }
        match self.dice.below(12) {
            0..3 if self.has(Feature::SimpleEscapes) => {
                self.out.push('\\');
                self.out.push(self.dice.pick_ascii("\"\\/bfnrt"));
            }
            3 | 4 if self.has(Feature::UnicodeEscapes) => {
                let code = self.bmp_code_point();
                self.fixed_width_escape(code);
            }
            5 if self.has(Feature::SurrogatePairs) => {
                let offset = self.supplementary_code_point() - 0x1_0000;
                self.fixed_width_escape(0xD800 + (offset >> 10));
                self.fixed_width_escape(0xDC00 + (offset & 0x3FF));
            }
            6 if self.has(Feature::VariableWidthEscapes) => self.variable_width_escape(),
            7 if self.has(Feature::LoneSurrogates) => {
                let half = self.dice.pick(&[0xD800, 0xD83D, 0xDBFF, 0xDC00, 0xDFFF]);
                self.fixed_width_escape(half);
            }
            _ => self.source_characters(),
        }
    }

    fn fixed_width_escape(&mut self, code: u32) {
        self.out.push_str("\\u");
        self.hex_digits(code, 4);
    }

    fn variable_width_escape(&mut self) {
        let code = if self.dice.one_in(2) {
            self.bmp_code_point()
        } else {
            self.supplementary_code_point()
        };
        let leading_zeros = self.dice.pick(&[0, 0, 0, 1, 2, 8]);
        self.out.push_str("\\u{");
        self.hex_digits(code, code.max(1).ilog(16) + 1 + leading_zeros);
        self.out.push('}');
    }

    fn hex_digits(&mut self, code: u32, count: u32) {
        let digits = self.dice.pick(&[b"0123456789ABCDEF", b"0123456789abcdef"]);
        for place in (0..count).rev() {
            let digit = code.checked_shr(4 * place).unwrap_or(0) & 0xF;
            self.out.push(char::from(digits[digit as usize]));
        }
    }

    fn bmp_code_point(&mut self) -> u32 {
        match self.dice.below(4) {
            0 => self.dice.below(0x20) as u32,
            1 => self.dice.below(0x100) as u32,
            2 => self.dice.below(0xD800) as u32,
            _ => self.dice.pick(BMP_EDGES),
        }
    }

    fn supplementary_code_point(&mut self) -> u32 {
        if self.dice.one_in(3) {
            self.dice.between(0x1_0000, 0x10_FFFF) as u32
        } else {
            self.dice.pick(&[0x1_0000, 0x1_F600, 0x1_FFFF, 0x10_FFFF])
        }
    }

    /// SourceCharacter+, but not `"`, `\` or LineTerminator
    pub(super) fn source_characters(&mut self) {
        let character = match self.dice.below(12) {
            0 | 1 if self.has(Feature::NonAsciiCharacters) => self.dice.pick(&[
                '\u{80}', '\u{9F}', '\u{AD}', 'é', 'ß', '\u{301}', 'Ω', '\u{7FF}', '\u{800}',
                '\u{200B}', '€', '中', '\u{D7FF}', '\u{E000}', '\u{FFFD}', '\u{FFFF}',
            ]),
            2 if self.has(Feature::SupplementaryCharacters) => {
                char::from_u32(self.supplementary_code_point()).unwrap_or('😀')
            }
            3 if self.has(Feature::ControlCharacters) => match self.dice.below(0x20) as u8 {
                b'\n' | b'\r' => '\0',
                control => char::from(control),
            },
            4 if self.has(Feature::UnicodeSpaces) => self.dice.pick(UNICODE_SPACES),
            5 if self.has(Feature::ByteOrderMarks) => '\u{FEFF}',
            6 => self.dice.pick_ascii("!#$%&'()*+,-./:;<=>?@[]^_`{|}~\x7F"),
            7 => self.dice.pick_ascii("  \t"),
            _ => {
                let words = &["a", "b", "n", "u0041", "0", "text", "two words", "null"];
                return self.out.push_str(self.dice.pick(words));
            }
        };
        self.out.push(character);
    }

    /// BlockString :: `"""` BlockStringCharacter* `"""`
    pub fn block_string(&mut self) {
        self.start_token(Edge::Quote);
        self.out.push_str("\"\"\"");
        let multiline = self.has(Feature::MultilineBlockStrings);
        let lines = if multiline {
            self.dice.pick(&[1, 1, 2, 3, 3, 4, 5])
        } else {
            1
        };
        let mut ends_in_quote = false;
        for line in 0..lines {
            if line > 0 {
                self.line_terminator();
            }
            if line > 0 || self.dice.one_in(4) {
                self.indent();
            }
            ends_in_quote = self.block_string_line();
        }
        // Either would run into the closing quotes.
        if ends_in_quote || self.out.ends_with('\\') {
            self.out.push(if multiline { '\n' } else { ' ' });
        }
        self.at_times_lengthen(Self::source_characters);
        let closing = if self.slips(3) {
            self.dice.pick(&[1, 1, 2, 4])
        } else {
            3
        };
        self.out.push_str(&"\"\"\"\""[..closing]);
    }

    fn indent(&mut self) {
        for _ in 0..self.dice.pick(&[0, 0, 1, 1, 2, 2, 4]) {
            let space = match self.dice.below(6) {
                0 | 1 if self.has(Feature::UnicodeSpaces) => self.dice.pick(UNICODE_SPACES),
                2 if self.has(Feature::ControlCharacters) => self.dice.pick_ascii("\x0B\x0C"),
                3 => '\t',
                _ => ' ',
            };
            self.out.push(space);
        }
    }

    /// Says whether the line ends in a quote that is not part of `\"""`.
    fn block_string_line(&mut self) -> bool {
        let mut ends_in_quote = false;
        for _ in 0..self.dice.pick(&[0, 0, 1, 1, 1, 2, 3]) {
            let after_quote = std::mem::take(&mut ends_in_quote);
            match self.dice.below(12) {
                0..3 if self.has(Feature::EscapedTripleQuotes) => self.out.push_str("\\\"\"\""),
                3 if !after_quote => {
                    self.out.push_str(self.dice.pick(&["\"", "\"\""]));
                    ends_in_quote = true;
                }
                4 => self
                    .out
                    .push_str(self.dice.pick(&["\\", "\\", "\\n", "\\u0041", "#"])),
                _ => self.source_characters(),
            }
        }
        ends_in_quote
    }
}
