//! Numbers, strings and keys.

use crate::generators::Dice;

/// The edges of i32, i64, u64, f32 and f64, one past each, and odd spellings of plain values.
#[rustfmt::skip]
pub const AWKWARD_NUMBERS: &[&str] = &[
    "0", "-0", "-0.0", "0e0", "0E+0", "1", "-1", "1.0", "1.5", "0.1", "1e2", "1E2", "1e+2", "100e-2", "1e01",
    "2147483647", "2147483648", "-2147483648", "-2147483649", "2147483647.0", "4294967295", "4294967296",
    "16777217", "9007199254740991", "-9007199254740991", "9007199254740992", "9007199254740993",
    "9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809",
    "18446744073709551615", "18446744073709551616", "340282366920938463463374607431768211456",
    "1e21", "1e23", "3e23", "1e-7", "3.4028236e38", "0.30000000000000004", "1.00000000000000000001",
    "1.7976931348623157e308", "1.7976931348623159e308", "2.2250738585072014e-308", "5e-324", "2e-324",
    "1e999", "-1e999", "1e-999", "0e999", "1e4294967296", "1e-4294967296",
];

/// Keys, without quotes or escapes, that path languages, maps and serializers treat apart.
#[rustfmt::skip]
pub const AWKWARD_KEYS: &[&str] = &[
    "", " ", "a", "A", "a b", "a.b", "a/b", "~", "~0", "~1", "*", "#", "[0]", "0", "1", "01", "-1", "-",
    "\"", "\\", "\\u0061", ":", ",", "{", "}", "\n", "\0", "a\0b", "null", "true",
    "é", "e\u{301}", "\u{212A}", "ключ", "😀", "\u{FEFF}", "\u{2028}",
    "$a", "$var", "__typename", "__proto__", "constructor", "toString",
];

/// What a coercion might take for another type.
const LOOKALIKES: &[&str] = &[
    "", " ", "0", "1", "-1", "1.5", "1e3", "0x10", "true", "false", "null", "NaN", "Infinity",
    "[]", "{}",
];

#[rustfmt::skip]
const AWKWARD_CHARACTERS: &[char] = &[
    '"', '\\', '/', '\x08', '\x0C', '\n', '\r', '\t', '\0', '\x1F', '\x7F', ' ', '\'', 'u', '[', ']', '{', '}',
    ':', ',', '\u{80}', '\u{A0}', 'é', '\u{7FF}', '\u{800}', '\u{2028}', '€', '\u{D7FF}', '\u{E000}',
    '\u{FEFF}', '\u{FFFD}', '\u{FFFF}', '\u{10000}', '😀', '\u{10FFFF}',
];

pub(in crate::json) const LONE_SURROGATES: &[&str] = &[
    "\\uD800",
    "\\udbff",
    "\\uDC00",
    "\\uDFFF",
    "\\uD83D\\uD83D",
    "\\uDE00\\uD83D",
    "\\uD83D\\u0041",
    "\\uD83D\\n",
];

/// Each character that has a short escape, and that escape's letter.
pub(in crate::json) const SHORT_ESCAPES: [(char, char); 8] = [
    ('"', '"'),
    ('\\', '\\'),
    ('/', '/'),
    ('\x08', 'b'),
    ('\x0C', 'f'),
    ('\n', 'n'),
    ('\r', 'r'),
    ('\t', 't'),
];

pub(in crate::json) fn number(dice: &mut Dice) -> String {
    if dice.one_in(3) {
        return dice.pick(AWKWARD_NUMBERS).to_owned();
    }
    let mut text = String::from(dice.pick(&["", "", "-"]));
    if dice.one_in(4) {
        text.push('0');
    } else {
        text.push(dice.pick_ascii("123456789"));
        let most = dice.pick(&[0, 2, 2, 2, 8, 20, 100]);
        push_digits(dice, &mut text, 0, most);
    }
    if dice.one_in(3) {
        text.push('.');
        let most = dice.pick(&[1, 3, 3, 17, 40]);
        push_digits(dice, &mut text, 1, most);
    }
    if dice.one_in(4) {
        text.push(dice.pick_ascii("eE"));
        text.push_str(dice.pick(&["", "+", "-"]));
        let most = dice.pick(&[1, 1, 2, 3]);
        push_digits(dice, &mut text, 1, most);
    }
    text
}

fn push_digits(dice: &mut Dice, text: &mut String, least: usize, most: usize) {
    for _ in 0..dice.between(least, most) {
        text.push(dice.pick_ascii("0123456789"));
    }
}

pub(in crate::json) fn string(dice: &mut Dice) -> String {
    if dice.one_in(6) {
        let lookalike = dice.pick(LOOKALIKES);
        return spelled(dice, lookalike);
    }
    let most = if dice.one_in(100) {
        12_000
    } else {
        dice.pick(&[1, 4, 12])
    };
    let content: String = (0..dice.between(1, most))
        .map(|_| match dice.below(8) {
            0..3 => dice.pick(AWKWARD_CHARACTERS),
            3 => {
                let bound = dice.pick(&[0x20, 0x1_0000, 0x11_0000]);
                char::from_u32(dice.below(bound) as u32).unwrap_or('a')
            }
            _ => dice.pick_ascii("abcxyzABC019"),
        })
        .collect();
    let mut text = spelled(dice, &content);
    if dice.one_in(40) {
        let at = dice.pick(&[1, text.len() - 1]);
        text.insert_str(at, dice.pick(LONE_SURROGATES));
    }
    text
}

pub(in crate::json) fn key(dice: &mut Dice) -> String {
    match dice.below(6) {
        0 => string(dice),
        1 | 2 => format!("\"{}\"", dice.pick_ascii("abcdefgh")),
        _ => {
            let key = dice.pick(AWKWARD_KEYS);
            spelled(dice, key)
        }
    }
}

/// `content` in quotes. What may be raw mostly is.
fn spelled(dice: &mut Dice, content: &str) -> String {
    let mut text = String::from('"');
    for character in content.chars() {
        let may_be_raw = !matches!(character, '"' | '\\' | ..' ');
        let odds_of_escape = if character.is_ascii_alphanumeric() {
            12
        } else {
            3
        };
        let short = SHORT_ESCAPES.iter().find(|it| it.0 == character);
        if may_be_raw && !dice.one_in(odds_of_escape) {
            text.push(character);
        } else if let Some(&(_, letter)) = short
            && !dice.one_in(4)
        {
            text.extend(['\\', letter]);
        } else {
            for unit in character.encode_utf16(&mut [0; 2]) {
                text += &if dice.one_in(2) {
                    format!("\\u{unit:04x}")
                } else {
                    format!("\\u{unit:04X}")
                };
            }
        }
    }
    text + "\""
}
