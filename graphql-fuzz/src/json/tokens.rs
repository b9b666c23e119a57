//! Any bytes as JSON tokens, whether or not they are well formed.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Open,
    Close,
    Colon,
    Comma,
    /// Up to its closing quote, or to the end of the input.
    String,
    /// A number, a literal name or a near miss.
    Word,
    /// One byte that JSON has no use for.
    Stray,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+-._".contains(byte)
}

pub(super) fn tokens(input: &[u8]) -> impl Iterator<Item = Token> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..input.len()).find(|&at| !b" \t\n\r".contains(&input[at]))?;
        let rest = &input[start..];
        let (kind, length) = match rest[0] {
            b'[' | b'{' => (Kind::Open, 1),
            b']' | b'}' => (Kind::Close, 1),
            b':' => (Kind::Colon, 1),
            b',' => (Kind::Comma, 1),
            b'"' => (Kind::String, string_length(rest)),
            byte if is_in_word(&byte) => (
                Kind::Word,
                rest.iter().take_while(|it| is_in_word(it)).count(),
            ),
            _ => (Kind::Stray, 1),
        };
        end = start + length;
        Some(Token {
            kind,
            range: start..end,
        })
    })
}

fn string_length(from_quote: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = from_quote.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    from_quote.len()
}

/// The characters and escapes between a string token's quotes, as ranges of `input`.
pub(super) fn string_pieces(
    input: &[u8],
    string: Range<usize>,
) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = string.start + 1;
    std::iter::from_fn(move || {
        let start = end;
        end += match &input[start..string.end] {
            [] | [b'"', ..] => return None,
            [b'\\', b'u', rest @ ..] => {
                2 + rest
                    .iter()
                    .take(4)
                    .take_while(|it| it.is_ascii_hexdigit())
                    .count()
            }
            [b'\\', _, ..] => 2,
            [0xC0..=0xFF, rest @ ..] => 1 + rest.iter().take_while(|&it| it & 0xC0 == 0x80).count(),
            _ => 1,
        };
        Some(start..end)
    })
}

/// Tokens, and the values and members that they seem to form.
pub(super) struct Outline<'a> {
    pub input: &'a [u8],
    pub tokens: Vec<Token>,
    /// For each token, its closer if it has one, or else itself.
    last: Vec<usize>,
    /// For each token, the innermost opener that is open before it.
    parent: Vec<Option<usize>>,
}

impl<'a> Outline<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        let tokens: Vec<_> = tokens(input).collect();
        let mut last: Vec<_> = (0..tokens.len()).collect();
        let (mut parent, mut open) = (Vec::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            parent.push(open.last().copied());
            if token.kind == Kind::Open {
                open.push(index);
            } else if token.kind == Kind::Close
                && let Some(opener) = open.pop()
            {
                last[opener] = index;
            }
        }
        Self {
            input,
            tokens,
            last,
            parent,
        }
    }

    pub fn range(&self, token: usize) -> Range<usize> {
        self.tokens[token].range.clone()
    }

    pub fn text(&self, token: usize) -> &'a [u8] {
        &self.input[self.range(token)]
    }

    pub fn is(&self, token: usize, kind: Kind) -> bool {
        self.tokens.get(token).is_some_and(|it| it.kind == kind)
    }

    pub fn is_key(&self, token: usize) -> bool {
        self.is(token, Kind::String) && self.is(token + 1, Kind::Colon)
    }

    pub fn is_number(&self, token: usize) -> bool {
        self.is(token, Kind::Word) && matches!(self.text(token)[0], b'-' | b'0'..=b'9')
    }

    pub fn starts_value(&self, token: usize) -> bool {
        [Kind::Open, Kind::String, Kind::Word]
            .iter()
            .any(|&kind| self.is(token, kind))
            && !self.is_key(token)
    }

    pub fn starts_element(&self, token: usize) -> bool {
        self.starts_value(token) && self.parent[token].is_some_and(|it| self.text(it) == b"[")
    }

    pub fn starts_member(&self, token: usize) -> bool {
        self.is_key(token) && self.starts_value(token + 2)
    }

    pub fn is_nested(&self, token: usize) -> bool {
        self.parent[token].is_some()
    }

    /// The last token of the value or member that starts at `token`.
    pub fn last_of(&self, token: usize) -> usize {
        self.last[if self.starts_member(token) {
            token + 2
        } else {
            token
        }]
    }

    /// The bytes of the value or member that starts at `token`.
    pub fn span(&self, token: usize) -> Range<usize> {
        self.range(token).start..self.range(self.last_of(token)).end
    }

    /// As [`Outline::span`], with one of the commas beside it.
    pub fn span_with_comma(&self, token: usize) -> Range<usize> {
        let (span, next) = (self.span(token), self.last_of(token) + 1);
        if self.is(next, Kind::Comma) {
            span.start..self.range(next).end
        } else if token > 0 && self.is(token - 1, Kind::Comma) {
            self.range(token - 1).start..span.end
        } else {
            span
        }
    }

    pub fn all(
        &self,
        is_wanted: impl Fn(&Self, usize) -> bool + Clone,
    ) -> impl Iterator<Item = usize> + Clone {
        (0..self.tokens.len()).filter(move |&token| is_wanted(self, token))
    }

    pub fn replace(&self, range: Range<usize>, parts: &[&[u8]]) -> Vec<u8> {
        [
            &self.input[..range.start],
            &parts.concat(),
            &self.input[range.end..],
        ]
        .concat()
    }

    pub fn insert(&self, at: usize, parts: &[&[u8]]) -> Vec<u8> {
        self.replace(at..at, parts)
    }
}
