//! Sets of characters. They hold Unicode scalar values, so never a surrogate.

use rand::{Rng, RngExt};
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

/// Code points from the first to the second, both included.
pub type Span = (u32, u32);

/// What a reduced input is best made of, simplest first.
const SIMPLEST: [(char, char); 5] = [('a', 'z'), ('0', '9'), ('A', 'Z'), ('!', '~'), (' ', ' ')];

/// Regional indicators, the bases of keycaps and a few signs.
const EMOJI_RK: &str = r"[\p{Regional_Indicator}*#0-9\u00A9\u00AE\u2122\u3030\u303D]";

/// Lower is simpler.
pub fn intricacy(character: char) -> (usize, char) {
    let holds = |&(low, high): &(char, char)| (low..=high).contains(&character);
    let rank = SIMPLEST.iter().position(holds);
    (rank.unwrap_or(SIMPLEST.len()), character)
}

/// The class of `\p{name}`.
pub fn property(name: &str) -> Option<ClassUnicode> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-= ".contains(c);
    if !name.chars().all(is_plain) {
        return None;
    }
    // The properties that ANTLR adds to Unicode's, and some that it has from ICU.
    let pattern = match name.to_ascii_lowercase().as_str() {
        "emojipresentation=emojidefault" => r"[\p{Emoji}&&\p{Emoji_Presentation}]",
        "emojipresentation=textdefault" => r"[\p{Emoji}--\p{Emoji_Presentation}]",
        "emojipresentation=text" => r"\P{Emoji}",
        "emojirk" => EMOJI_RK,
        "emojinrk" => &format!(r"[\p{{Emoji}}--{EMOJI_RK}]"),
        "alnum" => r"[\p{Alphabetic}\p{Nd}]",
        "blank" => r"[\p{Zs}\t]",
        "xdigit" => r"[\p{Nd}\p{Hex_Digit}]",
        _ => &format!(r"\p{{{name}}}"),
    };
    match regex_syntax::parse(pattern).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some(class),
        HirKind::Literal(literal) => {
            let only = u32::from(std::str::from_utf8(&literal.0).ok()?.chars().next()?);
            Some(class_of([(only, only)]))
        }
        _ => None,
    }
}

pub fn class_of(spans: impl IntoIterator<Item = Span>) -> ClassUnicode {
    ClassUnicode::new(spans.into_iter().filter_map(|(low, high)| {
        let low = char::from_u32(low).unwrap_or('\u{E000}');
        let high = char::from_u32(high).unwrap_or('\u{D7FF}');
        (low <= high).then(|| ClassUnicodeRange::new(low, high))
    }))
}

/// A span under `caseInsensitive`. ANTLR changes the case of its two ends, and leaves it alone if
/// they differ in case or their distance changes.
pub fn in_both_cases((low, high): Span) -> [Span; 2] {
    fn single(mut characters: impl ExactSizeIterator<Item = char>) -> Option<u32> {
        (characters.len() == 1).then(|| characters.next().map(u32::from))?
    }
    let lower = |code| char::from_u32(code).and_then(|c| single(c.to_lowercase()));
    let upper = |code| char::from_u32(code).and_then(|c| single(c.to_uppercase()));
    let lowered = (lower(low).unwrap_or(low), lower(high).unwrap_or(high));
    let raised = (upper(low).unwrap_or(low), upper(high).unwrap_or(high));
    let is_mixed = (lowered.0 == low) != (lowered.1 == high);
    if is_mixed || lowered.1.wrapping_sub(lowered.0) != raised.1.wrapping_sub(raised.0) {
        [(low, high); 2]
    } else {
        [lowered, raised]
    }
}

pub struct CharacterSet {
    spans: Vec<Span>,
    /// The members from space to `~`, simplest first.
    printable: Vec<char>,
}

impl CharacterSet {
    pub fn new(class: &ClassUnicode) -> Self {
        let mut spans = Vec::new();
        for range in class.iter() {
            let (low, high) = (u32::from(range.start()), u32::from(range.end()));
            let halves = [(low, high.min(0xD7FF)), (low.max(0xE000), high)];
            spans.extend(halves.into_iter().filter(|(low, high)| low <= high));
        }
        let mut printable: Vec<_> = spans
            .iter()
            .flat_map(|&(low, high)| low.max(0x20)..=high.min(0x7E))
            .filter_map(char::from_u32)
            .collect();
        printable.sort_by_key(|&character| intricacy(character));
        Self { spans, printable }
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn contains(&self, code: u32) -> bool {
        let next = self.spans.partition_point(|&(_, high)| high < code);
        self.spans.get(next).is_some_and(|&(low, _)| low <= code)
    }

    /// Some members, simplest first. There is one unless the set is empty.
    pub fn simplest(&self) -> impl Iterator<Item = char> {
        let starts = self.spans.iter().map(|&(low, _)| low);
        let others = starts.filter(|code| !(0x20..0x7F).contains(code));
        let printable = self.printable.iter().copied();
        printable.chain(others.filter_map(char::from_u32))
    }

    /// Mostly printable ASCII; otherwise the end of a span, or a member of any length in UTF-8.
    pub fn draw(&self, rng: &mut impl Rng) -> Option<char> {
        let (low, high) = match self.spans[..] {
            [] => return None,
            [(low, high)] if low == high => return char::from_u32(low),
            _ if !self.printable.is_empty() && rng.random_ratio(7, 8) => {
                return Some(self.printable[rng.random_range(0..self.printable.len())]);
            }
            _ => self.spans[rng.random_range(0..self.spans.len())],
        };
        char::from_u32(match rng.random_range(0..8) {
            0 => low,
            1 => high,
            scale => rng.random_range(low..=high.min(low + (1 << (3 * scale)))),
        })
    }
}
