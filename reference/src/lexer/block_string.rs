//! Block strings: <https://spec.graphql.org/September2025/#BlockString>

use std::borrow::Cow;

use super::Lexer;
use crate::{Problem, Rule, Violation};

impl<'a> Lexer<'a> {
    /// BlockString :: `"""` BlockStringCharacter* `"""`, after its opening quotes
    ///
    /// BlockStringCharacter :: SourceCharacter but not `"""` or `\"""` | `\"""`
    pub(super) fn block_string(&mut self) -> Result<Cow<'a, str>, Violation> {
        let mut raw = String::new();
        loop {
            raw.push_str(self.skip_while(|byte| {
                matches!(byte, b'\n' | b' '..=b'~') && !matches!(byte, b'"' | b'\\')
            }));
            if self.eat("\"\"\"") {
                return Ok(Cow::Owned(block_string_value(&raw)));
            }
            if self.eat("\\\"\"\"") {
                raw.push_str("\"\"\"");
                continue;
            }
            match self.source_character()? {
                Some(character) => raw.push(character),
                None => return Err(self.violation(Rule::BlockString, Problem::Unterminated)),
            }
        }
    }
}

/// BlockStringValue(rawValue)
fn block_string_value(raw: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let has_content = |line: &&str| indent(line) < line.len();

    let mut lines: Vec<&str> = raw
        .split("\r\n")
        .flat_map(|part| part.split(['\n', '\r']))
        .collect();
    if let Some(common_indent) = lines[1..]
        .iter()
        .copied()
        .filter(has_content)
        .map(indent)
        .min()
    {
        for line in &mut lines[1..] {
            *line = &line[common_indent.min(line.len())..];
        }
    }
    match (
        lines.iter().position(has_content),
        lines.iter().rposition(has_content),
    ) {
        (Some(first), Some(last)) => lines[first..=last].join("\n"),
        _ => String::new(),
    }
}
