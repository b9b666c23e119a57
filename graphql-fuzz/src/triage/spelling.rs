//! What is odd about a token or a gap. The strings here are keys, which never change; only what
//! goes to [`Oddity::worded`] may.

use gqlconform_reference::{Kind, LexemeKind, Rule};

use super::evidence::visible;
use super::key;
use crate::shrink::plain_spelling;
use crate::shrink::quirks::{self, Quirk, Quirks};

pub(super) struct Oddity {
    /// The same for all spellings of one class.
    pub key: String,
    pub phrase: String,
    pub rule: Rule,
    pub is_a_limit: bool,
}

impl Oddity {
    /// Its key is its phrase too, until it is `worded`.
    pub fn keyed(key: String, rule: Rule) -> Self {
        Self {
            phrase: key.clone(),
            key,
            rule,
            is_a_limit: false,
        }
    }

    pub fn worded(self, phrase: String) -> Self {
        Self { phrase, ..self }
    }

    /// Adds where it stands, as words that follow the phrase.
    pub fn placed(self, place: &str) -> Self {
        Self {
            key: self.key + place,
            phrase: self.phrase + place,
            ..self
        }
    }
}

/// What is odd about a string's value, however it is written.
pub(super) fn of_value(value: &str) -> Option<Oddity> {
    let classes: Vec<_> = odd_atoms(LexemeKind::Space, value)
        .into_iter()
        .map(|(phrase, _)| phrase)
        .collect();
    match value {
        "a" => None,
        _ if classes.is_empty() || value.len() > 128 => {
            of_leaf(Kind::StringValue, &gqlconform_reference::quote(value))
        }
        _ => Some(Oddity::keyed(
            format!("a string with {}", and_list(&classes)),
            Rule::StringValue,
        )),
    }
}

/// `None` for a plain spelling.
pub(super) fn of_leaf(kind: Kind, text: &str) -> Option<Oddity> {
    let token = match kind {
        Kind::Name | Kind::Alias | Kind::EnumValue => LexemeKind::Name,
        // The reducer needs these to keep the items of a list apart.
        Kind::IntValue if matches!(text, "2" | "3") => return None,
        Kind::IntValue | Kind::FloatValue => LexemeKind::Number,
        Kind::StringValue | Kind::Description if text.starts_with("\"\"\"") => {
            LexemeKind::BlockString
        }
        Kind::StringValue | Kind::Description => LexemeKind::String,
        _ => return None,
    };
    if plain_spelling(token, text) == Some(text) {
        return None;
    }
    let quirks = Quirks::of_token(token, text);
    Some(match token {
        _ if quirks.has(Quirk::Long) && token != LexemeKind::Number => Oddity {
            is_a_limit: true,
            ..Oddity::keyed(
                format!("{} that is very long", key::of_kind(kind)),
                kind.rule(),
            )
        },
        LexemeKind::Name => of_name(kind, text),
        LexemeKind::Number => of_number(kind, text, quirks),
        _ => of_string(token, text),
    })
}

fn of_name(kind: Kind, name: &str) -> Oddity {
    let (article, noun, rule) = if kind == Kind::EnumValue {
        ("an", "enum value", Rule::EnumValue)
    } else {
        ("a", "name", Rule::Name)
    };
    let Some(keyword) = quirks::leading_keyword(name).filter(|keyword| *keyword != name) else {
        return Oddity::keyed(format!("the {noun} `{name}`"), rule);
    };
    // A lexer that misses the end of `true` misses that of `false` and `null` for the same reason.
    let family = if quirks::LITERAL_KEYWORDS.contains(&keyword) {
        "a literal"
    } else {
        keyword
    };
    Oddity::keyed(format!("{noun} after {family}"), rule)
        .worded(format!("{article} {noun} that starts with `{keyword}`"))
}

fn of_number(kind: Kind, text: &str, quirks: Quirks) -> Oddity {
    let range = [
        (Quirk::BeyondDouble, "beyond the range of a double"),
        (Quirk::Beyond64Bits, "beyond 64 bits"),
        (Quirk::Beyond63Bits, "beyond the signed 64-bit range"),
        (Quirk::Beyond32Bits, "beyond 32 bits"),
    ];
    let noun = key::of_kind(kind);
    if let Some((_, beyond)) = range.into_iter().find(|(quirk, _)| quirks.has(*quirk)) {
        let sign = if quirks.has(Quirk::Negative) {
            ", below zero"
        } else {
            ""
        };
        return Oddity {
            is_a_limit: true,
            ..Oddity::keyed(format!("{noun} {beyond}{sign}"), kind.rule())
        };
    }
    if quirks.has(Quirk::ManyDigits) || text.len() > 24 {
        return Oddity::keyed(format!("{noun} with many digits"), kind.rule());
    }
    let traits = [
        (Quirk::Negative, "negative"),
        (Quirk::Zero, "zero"),
        (Quirk::Whole, "whole"),
        (Quirk::Exponent, "exponent"),
        (Quirk::UpperExponent, "E"),
        (Quirk::ExponentPlus, "e+"),
        (Quirk::ExponentMinus, "e-"),
        (Quirk::ExponentFromZero, "e0"),
        (Quirk::Extreme, "extreme"),
    ];
    let present: Vec<_> = traits
        .into_iter()
        .filter(|(quirk, _)| quirks.has(*quirk))
        .map(|(_, name)| name)
        .collect();
    let word = if kind == Kind::IntValue {
        "integer"
    } else {
        "float"
    };
    let phrase = if text == "1.0" {
        "a float with a whole value".to_owned()
    } else {
        format!("the {word} `{text}`")
    };
    // The reducer finds the least of so few digits, but of more only one that it cannot lessen.
    let digits = if present.is_empty() && text.len() <= 2 {
        text
    } else {
        ""
    };
    Oddity::keyed(
        format!("{word}({}){digits}", present.join(" ")),
        kind.rule(),
    )
    .worded(phrase)
}

fn of_string(token: LexemeKind, text: &str) -> Oddity {
    let (noun, rule) = if token == LexemeKind::BlockString {
        ("block string", Rule::BlockString)
    } else {
        ("string", Rule::StringValue)
    };
    let contents = odd_atoms(token, text);
    let phrases: Vec<_> = contents.iter().map(|(phrase, _)| phrase.clone()).collect();
    match &contents[..] {
        [] if quirks::atoms(token, text).next().is_none() => {
            Oddity::keyed(format!("an empty {noun}"), rule)
        }
        [] if token == LexemeKind::BlockString => Oddity::keyed("a block string".into(), rule),
        [] => Oddity::keyed("a string of letters".into(), rule)
            .worded(format!("the string `{}`", visible(text))),
        _ if text == r#""\n\n""# => {
            Oddity::keyed("a string with two escapes".into(), Rule::EscapedCharacter)
        }
        [(phrase, own_rule)] if token == LexemeKind::String => {
            Oddity::keyed(format!("{phrase} in a string"), *own_rule)
        }
        _ => Oddity::keyed(format!("a {noun} with {}", and_list(&phrases)), rule),
    }
}

pub(super) fn of_gap(text: &str) -> Oddity {
    let mut contents = odd_atoms(LexemeKind::Space, text);
    if !text.contains('#') {
        let rule = match text.chars().next() {
            Some('\n' | '\r') => Rule::LineTerminator,
            Some(',') => Rule::Comma,
            Some('\u{FEFF}') => Rule::UnicodeBOM,
            _ => Rule::Whitespace,
        };
        return Oddity::keyed(
            and_list(
                &contents
                    .into_iter()
                    .map(|(phrase, _)| phrase)
                    .collect::<Vec<_>>(),
            ),
            rule,
        );
    }
    contents.retain(|(phrase, _)| phrase != "`#`" && phrase != "a line break");
    let phrases: Vec<_> = contents.into_iter().map(|(phrase, _)| phrase).collect();
    Oddity::keyed(
        if phrases.is_empty() {
            "a comment".into()
        } else {
            format!("a comment with {}", and_list(&phrases))
        },
        Rule::Comment,
    )
}

/// The distinct odd things in a string or gap, sorted, each with the rule that it falls under.
fn odd_atoms(kind: LexemeKind, text: &str) -> Vec<(String, Rule)> {
    let mut found: Vec<_> = quirks::atoms(kind, text)
        .filter_map(|atom| of_atom(&text[atom]))
        .collect();
    found.sort();
    found.dedup();
    found
}

fn of_atom(atom: &str) -> Option<(String, Rule)> {
    let quirks = quirks::of_atom(atom);
    let classes = [
        (Quirk::CrLf, "a CRLF"),
        (Quirk::CarriageReturn, "a lone carriage return"),
        (Quirk::LineBreak, "a line break"),
        (Quirk::Tab, "a tab"),
        (Quirk::Space, "a space"),
        (Quirk::Comma, "a comma"),
        (Quirk::Hash, "`#`"),
        (Quirk::Quote, "a quote"),
        (Quirk::Backslash, "a backslash"),
        (Quirk::Punctuation, "punctuation"),
        (Quirk::Astral, "a character above U+FFFF"),
        (Quirk::Bom, "a byte order mark"),
        (Quirk::UnicodeSpace, "a Unicode space"),
        (Quirk::Nul, "a NUL"),
        (Quirk::Control, "a control character"),
        (Quirk::NonAscii, "a non-ASCII character"),
    ];
    let class = classes
        .into_iter()
        .find(|(quirk, _)| quirks.has(*quirk))
        .map(|(_, phrase)| phrase);
    if !quirks.has(Quirk::Escape) {
        // The reducer makes any punctuation a `/`, if that will do.
        let is_particular = quirks.has(Quirk::Punctuation) && !matches!(atom, "/" | "`");
        let key = if is_particular {
            format!("`{atom}`")
        } else {
            class?.to_owned()
        };
        return Some((key, Rule::StringCharacter));
    }
    if !quirks.has(Quirk::UnicodeEscape) {
        return Some((format!("the escape `{atom}`"), Rule::EscapedCharacter));
    }
    let form = if quirks.has(Quirk::VariableWidth) {
        "a `\\u{…}` escape"
    } else {
        "a `\\u` escape"
    };
    let is_surrogate = atom
        .strip_prefix("\\u")
        .and_then(|hex| u32::from_str_radix(hex, 16).ok())
        .is_some_and(|unit| char::from_u32(unit).is_none());
    let phrase = match class {
        _ if atom.starts_with("\\u004") && atom != "\\u0041" => {
            format!("{form} with the hex digit `{}`", &atom[5..])
        }
        _ if is_surrogate => "an escape of half a surrogate pair".to_owned(),
        _ if atom.len() == 12 && !quirks.has(Quirk::VariableWidth) => {
            "an escaped surrogate pair".to_owned()
        }
        _ if quirks.has(Quirk::ManyDigits) => format!("{form} of more than eight digits"),
        _ if quirks.has(Quirk::PaddedEscape) => format!("{form} of more than six digits"),
        Some(class) => format!("{form} of {class}"),
        None => form.to_owned(),
    };
    Some((phrase, Rule::EscapedUnicode))
}

pub(super) fn and_list(phrases: &[String]) -> String {
    match phrases {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => phrases.concat(),
    }
}
