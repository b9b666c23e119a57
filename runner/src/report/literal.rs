//! Text as an expression in a test's source. Only printable ASCII is ever written.

use std::fmt::Write;

const LEAST_REPEATS: usize = 10;
const LONGEST_UNIT: usize = 32;

/// A string literal that Rust and JavaScript read alike.
pub fn quoted(text: &str) -> String {
    // Three backticks would need a longer fence round the test.
    let has_fence = text.contains("```");
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '`' if has_fence => literal.push_str("\\x60"),
            '\'' => literal.push(character),
            _ => literal.extend(character.escape_default()),
        }
    }
    literal + "\""
}

/// A Rust string literal, raw where that is easier to read.
pub fn rust(text: &str) -> String {
    let is_printable = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_printable && text.contains(['"', '\\']) && !text.contains("\"#") && !text.contains("```")
    {
        format!("r#\"{text}\"#")
    } else {
        quoted(text)
    }
}

/// Text that a Rust format string gives as it is.
pub fn unformatted(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

#[derive(Clone, Copy)]
enum Piece<'t> {
    Once(&'t str),
    Repeated(&'t str, usize),
    /// Each repeat has its number, in hexadecimal, between the two texts.
    Numbered(&'t str, &'t str, usize),
}

/// A text, with its long runs folded.
pub struct Pieces<'t>(Vec<Piece<'t>>);

impl<'t> Pieces<'t> {
    pub fn of(text: &'t str) -> Self {
        let mut pieces = Vec::new();
        let (mut once_from, mut at) = (0, 0);
        while let Some(character) = text[at..].chars().next() {
            let run = repeated(&text[at..]).or_else(|| numbered(&text[at..]));
            let Some((piece, length)) = run.filter(|_| text.len() > 60) else {
                at += character.len_utf8();
                continue;
            };
            pieces.extend((once_from < at).then(|| Piece::Once(&text[once_from..at])));
            pieces.push(piece);
            at += length;
            once_from = at;
        }
        if once_from < at || pieces.is_empty() {
            pieces.push(Piece::Once(&text[once_from..]));
        }
        Self(pieces)
    }

    /// The fewest repeats in any run: for nested text, its depth.
    pub fn depth(&self) -> Option<usize> {
        let counts = self.0.iter().filter_map(|piece| match piece {
            Piece::Repeated(_, count) => Some(*count),
            _ => None,
        });
        counts.min()
    }

    /// An expression of type `&str`, for the right side of a `let`.
    pub fn to_rust(&self) -> String {
        self.to_rust_with(|count| count.to_string())
    }

    /// As [`Pieces::to_rust`], over a variable `depth`. All runs move alike, so brackets pair.
    pub fn to_rust_at_any_depth(&self) -> String {
        let depth = self.depth().unwrap_or(0);
        self.to_rust_with(|count| match count - depth {
            0 => "depth".into(),
            more => format!("depth + {more}"),
        })
    }

    fn to_rust_with(&self, repeats: impl Fn(usize) -> String) -> String {
        if let [Piece::Once(text)] = self.0[..] {
            return rust(text);
        }
        let parts = self.0.iter().map(|piece| match *piece {
            Piece::Once(text) => rust(text),
            Piece::Repeated(unit, count) => format!("&{}.repeat({})", rust(unit), repeats(count)),
            Piece::Numbered(before, after, count) => {
                let unit = format!("{}{{n:x}}{}", unformatted(before), unformatted(after));
                let unit = rust(&unit);
                format!("&(0..{count}).map(|n| format!({unit})).collect::<String>()")
            }
        });
        let parts = parts.collect::<Vec<_>>().join(", ");
        match self.0[0] {
            Piece::Once(_) => format!("&[{parts}].concat()"),
            // The first element gives the array its type.
            _ => format!("&[\"\", {parts}].concat()"),
        }
    }

    pub fn to_javascript(&self) -> String {
        let parts = self.0.iter().map(|piece| match *piece {
            Piece::Once(text) => quoted(text),
            Piece::Repeated(unit, count) => format!("{}.repeat({count})", quoted(unit)),
            Piece::Numbered(before, after, count) => format!(
                "Array.from({{ length: {count} }}, (_, n) => {} + n.toString(16) + {}).join(\"\")",
                quoted(before),
                quoted(after)
            ),
        });
        parts.collect::<Vec<_>>().join(" + ")
    }
}

/// The run that starts the text, and its length in bytes.
fn repeated(text: &str) -> Option<(Piece<'_>, usize)> {
    (1..=LONGEST_UNIT).find_map(|length| {
        let unit = text.get(..length)?;
        let chunks = text.as_bytes().chunks(length);
        let count = chunks.take_while(|chunk| *chunk == unit.as_bytes()).count();
        (count >= LEAST_REPEATS).then_some((Piece::Repeated(unit, count), length * count))
    })
}

fn numbered(text: &str) -> Option<(Piece<'_>, usize)> {
    let zero = text
        .bytes()
        .take(LONGEST_UNIT)
        .position(|byte| byte == b'0')?;
    (0..=LONGEST_UNIT).find_map(|length| {
        let (before, after) = (&text[..zero], text[zero + 1..].get(..length)?);
        let (mut rest, mut count, mut unit) = (text, 0, String::new());
        loop {
            unit.clear();
            write!(unit, "{before}{count:x}{after}").ok()?;
            match rest.strip_prefix(&unit) {
                Some(later) => (rest, count) = (later, count + 1),
                None => break,
            }
        }
        let piece = Piece::Numbered(before, after, count);
        (count >= LEAST_REPEATS).then_some((piece, text.len() - rest.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::{Pieces, rust};

    #[test]
    fn a_literal_is_printable_and_cannot_end_early() {
        assert_eq!(rust(r#"{a(x:"\b")}"#), r##"r#"{a(x:"\b")}"#"##);
        assert_eq!(rust("\"#"), r##""\"#""##);
        assert_eq!(rust("\r\0\u{202E}é"), r#""\r\u{0}\u{202e}\u{e9}""#);
        assert_eq!(rust("```"), r#""\x60\x60\x60""#);
    }

    #[test]
    fn runs_are_folded() {
        let nested = format!("{{{}a{}}}", "...{".repeat(70), "}".repeat(70));
        assert_eq!(
            Pieces::of(&nested).to_rust_at_any_depth(),
            r#"&["", &"{...".repeat(depth), "{a", &"}".repeat(depth + 1)].concat()"#
        );
        let fields: String = (0..40).map(|n| format!("a{n:x} ")).collect();
        assert_eq!(
            Pieces::of(&format!("{{{fields}}}")).to_rust(),
            r#"&["{", &(0..40).map(|n| format!("a{n:x} ")).collect::<String>(), "}"].concat()"#
        );
    }
}
