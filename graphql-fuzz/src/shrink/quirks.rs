//! What is unusual about the spelling of a token or a gap.
//!
//! A reduction may drop quirks but never bring in a new one. That keeps it from sliding to
//! another fault with the same symptom.

use std::ops::{BitOr, Range};

use gqlconform_reference::{DIRECTIVE_LOCATIONS, Goal, Kind, LexemeKind, Syntax, parse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quirk {
    // Characters. One of a narrow class also has the quirk of the wider class before it.
    Space,
    Tab,
    Comma,
    LineBreak,
    CarriageReturn,
    CrLf,
    Hash,
    Quote,
    Backslash,
    Punctuation,
    Control,
    Nul,
    NonAscii,
    UnicodeSpace,
    Bom,
    Astral,
    // Strings.
    Empty,
    Block,
    Escape,
    UnicodeEscape,
    VariableWidth,
    /// More digits than the highest code point has.
    PaddedEscape,
    SurrogatePair,
    // Numbers.
    Float,
    Negative,
    Zero,
    Whole,
    Exponent,
    UpperExponent,
    ExponentPlus,
    ExponentMinus,
    ExponentFromZero,
    Beyond32Bits,
    Beyond63Bits,
    Beyond64Bits,
    ManyDigits,
    Extreme,
    BeyondDouble,
    // Names.
    KeywordPrefix,
    Keyword,
    Underscore,
    Digit,
    Long,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Quirks(u64);

impl Quirks {
    fn of(flags: &[(bool, Quirk)]) -> Self {
        Self(flags.iter().fold(0, |bits, &(is_set, quirk)| {
            bits | u64::from(is_set) << quirk as u32
        }))
    }

    pub fn has(self, quirk: Quirk) -> bool {
        self.0 & 1 << quirk as u32 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Each quirk by itself.
    pub fn each(self) -> impl Iterator<Item = Self> {
        (0..u64::BITS)
            .map(|bit| Self(1 << bit))
            .filter(move |single| single.is_within(self))
    }

    pub fn of_token(kind: LexemeKind, text: &str) -> Self {
        let own = match kind {
            LexemeKind::Name => of_name(text),
            LexemeKind::Number => of_number(text),
            LexemeKind::String | LexemeKind::BlockString => of_string(kind, text),
            LexemeKind::Punctuator(_) => Self::default(),
            _ => return Self::of_gap(text),
        };
        own | Self::of(&[(text.len() > 128, Quirk::Long)])
    }

    pub fn of_gap(text: &str) -> Self {
        let own = Self::of(&[
            (!text.is_empty(), Quirk::Space),
            (text.contains('#'), Quirk::LineBreak),
        ]);
        atoms(LexemeKind::Space, text).fold(own, |quirks, atom| quirks | of_atom(&text[atom]))
    }
}

impl BitOr for Quirks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub(crate) const LITERAL_KEYWORDS: &[&str] = &["true", "false", "null"];
pub(crate) const OTHER_KEYWORDS: &[&str] = &[
    "query",
    "mutation",
    "subscription",
    "fragment",
    "extend",
    "schema",
    "scalar",
    "type",
    "implements",
    "interface",
    "union",
    "enum",
    "input",
    "directive",
    "repeatable",
];
/// Keywords that parsers tend to treat alike.
pub(crate) const KEYWORD_FAMILIES: [&[&str]; 4] = [
    LITERAL_KEYWORDS,
    &["on"],
    OTHER_KEYWORDS,
    DIRECTIVE_LOCATIONS,
];

/// The longest keyword that a name starts with.
pub(crate) fn leading_keyword(name: &str) -> Option<&'static str> {
    KEYWORD_FAMILIES
        .into_iter()
        .flatten()
        .copied()
        .filter(|keyword| name.starts_with(keyword))
        .max_by_key(|keyword| keyword.len())
}

fn of_name(name: &str) -> Quirks {
    let keyword = leading_keyword(name);
    Quirks::of(&[
        (keyword.is_some(), Quirk::KeywordPrefix),
        (keyword == Some(name), Quirk::Keyword),
        (name.contains('_'), Quirk::Underscore),
        (
            name.contains(|character: char| character.is_ascii_digit()),
            Quirk::Digit,
        ),
    ])
}

fn of_number(text: &str) -> Quirks {
    let value: f64 = text.parse().unwrap_or(1.5);
    let sign = [(text.starts_with('-'), Quirk::Negative)];
    let (mantissa, exponent) = text
        .split_once(['e', 'E'])
        .map_or((text, None), |(mantissa, exponent)| {
            (mantissa, Some(exponent))
        });
    let significant = mantissa
        .trim_start_matches(['-', '0', '.'])
        .replace('.', "");
    if exponent.is_none() && !text.contains('.') {
        let exact: Option<i128> = text.parse().ok();
        let is_beyond = |range: std::ops::RangeInclusive<i128>| {
            exact.is_none_or(|exact| !range.contains(&exact))
        };
        return Quirks::of(&sign)
            | Quirks::of(&[
                (significant.is_empty(), Quirk::Zero),
                (
                    is_beyond(i32::MIN.into()..=i32::MAX.into()),
                    Quirk::Beyond32Bits,
                ),
                (
                    is_beyond(i64::MIN.into()..=i64::MAX.into()),
                    Quirk::Beyond63Bits,
                ),
                (
                    is_beyond(i64::MIN.into()..=u64::MAX.into()),
                    Quirk::Beyond64Bits,
                ),
                (value.is_infinite(), Quirk::BeyondDouble),
            ]);
    }
    let exponent_is = |test: fn(&str) -> bool| exponent.is_some_and(test);
    let is_nonzero = !significant.is_empty();
    Quirks::of(&sign)
        | Quirks::of(&[
            (true, Quirk::Float),
            (!is_nonzero, Quirk::Zero),
            // Whether `1.5e1` is whole is an accident of its digits, so any exponent counts.
            (
                value.fract() == 0.0 || value.is_infinite() || exponent.is_some(),
                Quirk::Whole,
            ),
            (exponent.is_some(), Quirk::Exponent),
            (text.contains('E'), Quirk::UpperExponent),
            (
                exponent_is(|digits| digits.starts_with('+')),
                Quirk::ExponentPlus,
            ),
            (
                exponent_is(|digits| digits.starts_with('-')),
                Quirk::ExponentMinus,
            ),
            (
                exponent_is(|digits| digits.trim_start_matches(['+', '-']).starts_with('0')),
                Quirk::ExponentFromZero,
            ),
            (significant.len() > 15, Quirk::ManyDigits),
            (
                is_nonzero && !(1e-5..1e16).contains(&value.abs()),
                Quirk::Extreme,
            ),
            (
                is_nonzero && (value.is_infinite() || value == 0.0),
                Quirk::BeyondDouble,
            ),
        ])
}

fn of_string(kind: LexemeKind, text: &str) -> Quirks {
    let own = Quirks::of(&[
        (kind == LexemeKind::BlockString, Quirk::Block),
        (atoms(kind, text).next().is_none(), Quirk::Empty),
    ]);
    atoms(kind, text).fold(own, |quirks, atom| quirks | of_atom(&text[atom]))
}

/// The ASCII characters that a parser is likely to treat as it does this one, the plainest first.
pub(crate) fn class_of(atom: &str) -> &'static str {
    let classes = [
        "abcdefghijklmnopqrstuvwxyz",
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "1023456789",
        "/!$%&'()*+-.:;<=>?@[]^_`{|}~",
    ];
    let is_its = |class: &&str| atom.len() == 1 && class.contains(atom);
    classes.into_iter().find(is_its).unwrap_or_default()
}

pub(crate) fn of_atom(atom: &str) -> Quirks {
    let is_escape = atom.len() > 1 && atom.starts_with('\\');
    let spelling = Quirks::of(&[
        (is_escape, Quirk::Escape),
        (atom.starts_with("\\u"), Quirk::UnicodeEscape),
        (atom.starts_with("\\u{"), Quirk::VariableWidth),
        (atom.matches("\\u").count() == 2, Quirk::SurrogatePair),
        (
            atom.starts_with("\\u{") && atom.len() > "\\u{00000041}".len(),
            Quirk::ManyDigits,
        ),
        (
            atom.starts_with("\\u{") && atom.len() > "\\u{10FFFF}".len(),
            Quirk::PaddedEscape,
        ),
        (atom == "\r\n", Quirk::CrLf),
    ]);
    // A CRLF is no lone carriage return.
    let character = if atom == "\r\n" {
        Some('\n')
    } else {
        character_of(atom)
    };
    spelling | character.map(of_character).unwrap_or_default()
}

/// The character that an atom stands for; for `\"""`, the first.
fn character_of(atom: &str) -> Option<char> {
    match atom {
        "\\\"\"\"" => Some('"'),
        _ if atom.len() > 1 && atom.starts_with('\\') => {
            string_value(&format!("\"{atom}\""))?.chars().next()
        }
        _ => atom.chars().next(),
    }
}

/// The reference's value for a string token.
pub(crate) fn string_value(token: &str) -> Option<String> {
    let tree = parse(
        &format!("{token} scalar T"),
        Goal::Schema,
        Syntax::ANY_EDITION,
    )
    .ok()?;
    tree.nodes()
        .find(|node| node.kind() == Kind::Description)
        .map(|node| node.text().to_owned())
}

fn of_character(character: char) -> Quirks {
    let is_layout = matches!(character, '\t' | '\n' | '\r');
    Quirks::of(&[
        (matches!(character, ' ' | '\t'), Quirk::Space),
        (character == '\t', Quirk::Tab),
        (character == ',', Quirk::Comma),
        (matches!(character, '\n' | '\r'), Quirk::LineBreak),
        (character == '\r', Quirk::CarriageReturn),
        (character == '#', Quirk::Hash),
        (character == '"', Quirk::Quote),
        (character == '\\', Quirk::Backslash),
        (
            character.is_ascii_punctuation() && !matches!(character, '"' | '\\' | '#' | ','),
            Quirk::Punctuation,
        ),
        (character.is_control() && !is_layout, Quirk::Control),
        (character == '\0', Quirk::Nul),
        (!character.is_ascii(), Quirk::NonAscii),
        (
            character.is_whitespace() && character != ' ' && !is_layout,
            Quirk::UnicodeSpace,
        ),
        (character == '\u{FEFF}', Quirk::Bom),
        (character > '\u{FFFF}', Quirk::Astral),
    ])
}

/// The pieces of a token or gap that can go one at a time: characters, whole escapes and CRLFs,
/// but not a string's own quotes.
pub(crate) fn atoms(kind: LexemeKind, text: &str) -> impl Iterator<Item = Range<usize>> {
    let quotes = match kind {
        LexemeKind::BlockString => "\"\"\"",
        LexemeKind::String => "\"",
        _ => "",
    };
    let mut at = quotes.len();
    let end = at + text[at..].strip_suffix(quotes).unwrap_or(&text[at..]).len();
    std::iter::from_fn(move || {
        let rest = &text[at..end];
        let first = rest.chars().next()?.len_utf8();
        let length = match kind {
            _ if rest.starts_with("\r\n") => 2,
            LexemeKind::BlockString if rest.starts_with("\\\"\"\"") => 4,
            LexemeKind::String if rest.starts_with('\\') => escape_length(rest),
            _ => first,
        };
        at += length;
        Some(at - length..at)
    })
}

fn escape_length(rest: &str) -> usize {
    let hex_from = |start: usize, most: usize| {
        rest.bytes()
            .skip(start)
            .take(most)
            .take_while(u8::is_ascii_hexdigit)
            .count()
    };
    if rest.starts_with("\\u{") {
        let digits_end = 3 + hex_from(3, usize::MAX);
        return digits_end + usize::from(rest[digits_end..].starts_with('}'));
    }
    if !rest.starts_with("\\u") {
        return 1 + rest[1..].chars().next().map_or(0, char::len_utf8);
    }
    let unit = |start: usize| {
        rest.get(start..start + 6)?
            .strip_prefix("\\u")
            .and_then(|hex| u16::from_str_radix(hex, 16).ok())
    };
    match (unit(0), unit(6)) {
        (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 12,
        _ => 2 + hex_from(2, 4),
    }
}
