//! Comparing values by their `Debug` text, since many parsers' trees and errors lack `PartialEq`.

use std::hash::{DefaultHasher, Hasher};

/// Whether two texts are equal but for the order of entries between braces. Two equal hash maps
/// list their entries in different orders.
pub(super) fn are_alike(first: &str, second: &str) -> bool {
    first == second || fingerprint(first) == fingerprint(second)
}

#[derive(Default)]
struct Group {
    is_unordered: bool,
    finished_entries: u64,
    entry: DefaultHasher,
}

impl Group {
    fn finish_entry(&mut self) -> u64 {
        self.finished_entries = self
            .finished_entries
            .wrapping_add(std::mem::take(&mut self.entry).finish());
        self.finished_entries
    }
}

fn fingerprint(text: &str) -> u64 {
    let (mut group, mut outer) = (Group::default(), Vec::new());
    let mut rest = text.as_bytes();
    while let Some(&byte) = rest.first() {
        let (token, after) = rest.split_at(token_length(rest));
        rest = after;
        match byte {
            b'{' | b'[' | b'(' => {
                group.entry.write_u8(byte);
                let inner = Group {
                    is_unordered: byte == b'{',
                    ..Group::default()
                };
                outer.push(std::mem::replace(&mut group, inner));
            }
            b'}' | b']' | b')' if !outer.is_empty() => {
                let inner = group.finish_entry();
                group = outer.pop().unwrap_or_default();
                group.entry.write_u64(inner);
            }
            b',' if group.is_unordered => _ = group.finish_entry(),
            b' ' => {}
            _ => group.entry.write(token),
        }
    }
    outer.iter_mut().fold(group.finish_entry(), |hash, open| {
        hash.rotate_left(1) ^ open.finish_entry()
    })
}

/// A quoted string or character is one token. Any other byte is its own.
fn token_length(text: &[u8]) -> usize {
    match text {
        [b'\'', _, b'\'', ..] => 3,
        [b'"', ..] => {
            let mut at = 1;
            while at < text.len() && text[at] != b'"' {
                at += if text[at] == b'\\' { 2 } else { 1 };
            }
            text.len().min(at + 1)
        }
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::are_alike;

    #[test]
    fn only_the_order_between_braces_is_free() {
        assert!(are_alike(
            r#"D { m: {"a": [1, 2], "}": '{'} }"#,
            r#"D { m: {"}": '{', "a": [1, 2]} }"#
        ));
        assert!(!are_alike("D { m: [1, 2] }", "D { m: [2, 1] }"));
        assert!(!are_alike("D { a: 1, b: 2 }", "D { a: 2, b: 1 }"));
        assert!(!are_alike(r#"Err("{a, b}")"#, r#"Err("{b, a}")"#));
        assert!(!are_alike("Err(a {", "Err(b {"));
    }
}
