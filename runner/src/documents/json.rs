//! JSON values that know where they stand, and keep their own spelling.
//!
//! serde_json does the parsing. Its `raw_value` feature would do all of this, but it would also
//! change how a parser under test reads JSON.

use serde::Deserialize;
use serde::de::IgnoredAny;

/// One value in a valid JSON text.
#[derive(Clone, Copy)]
pub struct Json<'t> {
    pub text: &'t str,
    /// Where it starts in the whole text.
    pub offset: usize,
}

/// An object's members, in order.
pub struct Members<'t>(pub Vec<(String, Json<'t>)>);

impl<'t> Members<'t> {
    /// The last member with this key, unless it is null.
    pub fn get(&self, key: &str) -> Option<Json<'t>> {
        let (_, value) = self.0.iter().rfind(|(name, _)| name == key)?;
        Some(*value).filter(|value| value.text != "null")
    }
}

impl<'t> Json<'t> {
    pub fn parse(whole: &'t str) -> serde_json::Result<Self> {
        let unmarked = whole.strip_prefix('\u{FEFF}').unwrap_or(whole);
        serde_json::from_str::<IgnoredAny>(unmarked)?;
        let text = unmarked.trim_start();
        Ok(Self {
            text: text.trim_end(),
            offset: whole.len() - text.len(),
        })
    }

    pub fn decode<T: Deserialize<'t>>(self) -> serde_json::Result<T> {
        serde_json::from_str(self.text)
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    /// Whether it is an object with members, or an array that starts with one.
    pub fn is_record(self) -> bool {
        let first = self.items().next().unwrap_or(self);
        first.inside('{').next().is_some()
    }

    /// None unless it is an array.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.inside('[')
    }

    /// None unless it is an object.
    pub fn members(self) -> Members<'t> {
        let mut parts = self.inside('{');
        let member = || Some((parts.next()?.decode().unwrap_or_default(), parts.next()?));
        Members(std::iter::from_fn(member).collect())
    }

    /// The keys and values between the brackets, if the first of those is `opener`.
    fn inside(self, opener: char) -> impl Iterator<Item = Self> {
        let mut rest = self.text.strip_prefix(opener).unwrap_or_default();
        std::iter::from_fn(move || {
            let from = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
            let mut values = serde_json::Deserializer::from_str(from).into_iter::<IgnoredAny>();
            values.next()?.ok()?;
            let text;
            (text, rest) = from.split_at(values.byte_offset());
            let offset = self.offset + self.text.len() - from.len();
            Some(Self { text, offset })
        })
    }
}
