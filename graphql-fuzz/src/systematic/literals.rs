//! All short strings, block strings and numbers over small alphabets of awkward characters.

use gqlconform_reference::Goal;

use super::{Cases, Tier};

/// In a list, a parser that splits one bad token into two good ones accepts the input. The
/// field after it shows whether lines were counted right.
const IN_A_LIST: Setting = (Goal::Executable, "{a(x:[", "])b}");
const AS_A_DEFAULT: Setting = (Goal::Schema, "input T{a:T=[", "]}");
const AS_A_DESCRIPTION: Setting = (Goal::Schema, "", " scalar T");

type Setting = (Goal, &'static str, &'static str);

struct Alphabet {
    letters: &'static [&'static str],
    quote: &'static str,
    /// The longest words of each tier.
    lengths: [u32; 3],
    settings: &'static [Setting],
}

#[rustfmt::skip]
const ALPHABETS: &[Alphabet] = &[
    Alphabet {
        letters: &["a", "\"", "\\", "\\\\", "\\\"", "u", "\\n", "\n", "\r", "\t", " ", "é", "😀", "\\u0041", "\\uD83D", "\\uDE00"],
        quote: "\"", lengths: [2, 2, 3], settings: &[IN_A_LIST, AS_A_DESCRIPTION],
    },
    Alphabet {
        letters: &["a", "\"", "\\", "\\\"\"\"", " ", "\t", "\n", "\r", "\u{3000}"],
        quote: "\"\"\"", lengths: [2, 3, 4], settings: &[IN_A_LIST, AS_A_DESCRIPTION],
    },
    // Whole lines, since common indentation needs two of them after the first.
    Alphabet {
        letters: &["a", " ", "\n", "\na", "\n a", "\n  a", "\n\ta", "\n ", "\r a", "\r\n a", "\n\u{3000}a", "\n\u{A0}"],
        quote: "\"\"\"", lengths: [2, 2, 3], settings: &[IN_A_LIST, AS_A_DESCRIPTION],
    },
    Alphabet {
        letters: &["0", "1", "-", "+", ".", "e", "E", "x", "_"],
        quote: "", lengths: [2, 3, 4], settings: &[IN_A_LIST],
    },
    Alphabet { letters: &["0", "1", "-", ".", "e"], quote: "", lengths: [3, 4, 5], settings: &[AS_A_DEFAULT] },
];

/// The first and last of each range that UTF-8, UTF-16 or Unicode's idea of a space sets apart.
#[rustfmt::skip]
const EDGE_CODE_POINTS: &[u32] = &[
    0x80, 0x85, 0x9F, 0xA0, 0xFF, 0x100, 0x7FF, 0x800, 0x1680, 0x2003, 0x200B, 0x2028, 0x2029, 0x3000,
    0xD7FF, 0xD800, 0xDBFF, 0xDC00, 0xDFFF, 0xE000, 0xFEFF, 0xFFFD, 0xFFFE, 0xFFFF, 0x1_0000, 0x10_FFFF, 0x11_0000,
];

pub(super) fn literals(cases: &mut Cases) {
    for alphabet in ALPHABETS {
        let mut shortest = 0;
        for (tier, longest) in Tier::ALL.into_iter().zip(alphabet.lengths) {
            if cases.wants(tier) {
                (shortest..=longest).for_each(|length| words(alphabet, length, cases));
            }
            shortest = longest + 1;
        }
    }
    if cases.wants(Tier::First) {
        numbers_at_edges(cases);
        for code in EDGE_CODE_POINTS {
            let raw = char::from_u32(*code).unwrap_or('a');
            for literal in [
                format!("\\u{code:04X}"),
                format!("\\u{{{code:x}}}"),
                raw.into(),
            ] {
                add(&format!("\"{literal}\""), &[IN_A_LIST], cases);
            }
        }
    }
    if cases.wants(Tier::Second) {
        (0..0x80)
            .chain(EDGE_CODE_POINTS.iter().copied())
            .for_each(|code| character(code, cases));
    }
}

fn add(literal: &str, settings: &[Setting], cases: &mut Cases) {
    for (goal, before, after) in settings {
        cases.add(*goal, format!("{before}{literal}{after}"));
    }
}

fn words(alphabet: &Alphabet, length: u32, cases: &mut Cases) {
    let Alphabet {
        letters,
        quote,
        settings,
        ..
    } = alphabet;
    for number in 0..letters.len().pow(length) {
        let letter = |place| letters[number / letters.len().pow(place) % letters.len()];
        let word: String = (0..length).map(letter).collect();
        add(&format!("{quote}{word}{quote}"), settings, cases);
    }
}

fn numbers_at_edges(cases: &mut Cases) {
    let integers = [31, 32, 53, 63, 64, 127]
        .into_iter()
        .flat_map(|bits| [(1_u128 << bits) - 1, 1 << bits, (1 << bits) + 1])
        .map(|number| number.to_string());
    let floats = [
        15, 16, 21, 38, 39, 308, 309, 999, -5, -7, -45, -308, -324, -999,
    ]
    .map(|exponent| format!("1e{exponent}"));
    for number in integers.chain(floats) {
        for sign in ["", "-"] {
            add(
                &format!("{sign}{number}"),
                &[IN_A_LIST, AS_A_DEFAULT],
                cases,
            );
        }
    }
}

/// One code point as an escape, and raw in each kind of token and between tokens.
fn character(code: u32, cases: &mut Cases) {
    let settings = &[IN_A_LIST, AS_A_DESCRIPTION];
    add(&format!("\"\\u{code:04X}\""), settings, cases);
    add(&format!("\"\\u{{{code:x}}}\""), &[IN_A_LIST], cases);
    let Some(raw) = char::from_u32(code) else {
        return;
    };
    for literal in [format!("\"{raw}\""), format!("\"\"\"{raw}\"\"\"")] {
        add(&literal, settings, cases);
    }
    for pattern in [
        "\"\\%\"",
        "\"\\u%041\"",
        "\"\\u004%\"",
        "a%",
        "1%",
        "1 % 1",
        "#%a\n",
    ] {
        add(
            &pattern.replace('%', raw.encode_utf8(&mut [0; 4])),
            &[IN_A_LIST],
            cases,
        );
    }
}
