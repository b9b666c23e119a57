//! Reads one file of `cases/`. `docs/corpus.md` gives the format.

use std::collections::BTreeMap;

use toml::{Table, Value};

const FORMAT: i64 = 1;
const OTHER_EDITIONS: &[&str] = &["October2021", "draft"];
const TAGS: &[&str] = &["federation"];
/// Inputs are compiled into every user of the crate.
const MOST_BYTES: usize = 1 << 16;

/// The first key of a table: what its texts are, and how each becomes a document.
#[derive(Debug, PartialEq)]
pub struct Form {
    pub key: &'static str,
    pub goal: &'static str,
    before: &'static str,
    after: &'static str,
}

#[rustfmt::skip]
const FORMS: &[Form] = &[
    Form { key: "executable", goal: "executable", before: "", after: "" },
    Form { key: "schema", goal: "schema", before: "", after: "" },
    Form { key: "document", goal: "document", before: "", after: "" },
    Form { key: "value", goal: "executable", before: "{a(x:", after: ")}" },
    Form { key: "name", goal: "executable", before: "query($", after: ":T){a}" },
];

#[derive(Debug, PartialEq)]
pub struct Case {
    pub form: &'static Form,
    pub is_accepted: bool,
    pub text: Vec<u8>,
    pub except: Vec<&'static str>,
    pub tags: Vec<&'static str>,
}

impl Case {
    pub fn input(&self) -> Vec<u8> {
        let Form { before, after, .. } = self.form;
        [before.as_bytes(), &self.text, after.as_bytes()].concat()
    }
}

/// The cases of a file, by name.
pub fn read(source: &str) -> Result<BTreeMap<String, Case>, String> {
    let mut file: Table = source.parse().map_err(|error| format!("{error}"))?;
    if file.remove("format") != Some(Value::Integer(FORMAT)) {
        return Err(format!("the file must start with `format = {FORMAT}`"));
    }
    let mut cases = BTreeMap::new();
    for (key, verdicts) in &file {
        let Some(form) = FORMS.iter().find(|form| form.key == key) else {
            let keys: Vec<_> = FORMS.iter().map(|form| form.key).collect();
            return Err(format!("`{key}` is not one of {}", keys.join(", ")));
        };
        for (verdict, entries) in table(verdicts, key)? {
            let is_accepted = match verdict.as_str() {
                "accept" => true,
                "reject" => false,
                _ => return Err(format!("`{verdict}` is not one of accept, reject")),
            };
            for (name, entry) in table(entries, verdict)? {
                let case = read_case(form, is_accepted, entry)
                    .map_err(|problem| format!("case `{name}`: {problem}"))?;
                if cases.insert(name.clone(), case).is_some() {
                    return Err(format!("two cases are named `{name}`"));
                }
            }
        }
    }
    Ok(cases)
}

fn table<'a>(value: &'a Value, key: &str) -> Result<&'a Table, String> {
    value
        .as_table()
        .ok_or_else(|| format!("`{key}` must be a table"))
}

fn read_case(form: &'static Form, is_accepted: bool, entry: &Value) -> Result<Case, String> {
    let input = match entry.as_table() {
        Some(fields) => {
            for key in fields.keys() {
                one_of(&["input", "except", "tags"], key)?;
            }
            fields.get("input").ok_or("`input` is missing")?
        }
        None => entry,
    };
    Ok(Case {
        form,
        is_accepted,
        text: read_text(input)?,
        except: read_words(entry, "except", OTHER_EDITIONS)?,
        tags: read_words(entry, "tags", TAGS)?,
    })
}

fn read_words(
    entry: &Value,
    key: &str,
    known: &[&'static str],
) -> Result<Vec<&'static str>, String> {
    let Some(words) = entry.get(key) else {
        return Ok(Vec::new());
    };
    let malformed = || format!("`{key}` must be a list of strings");
    let words = words.as_array().ok_or_else(malformed)?;
    words
        .iter()
        .map(|word| one_of(known, word.as_str().ok_or_else(malformed)?))
        .collect()
}

fn one_of(known: &[&'static str], word: &str) -> Result<&'static str, String> {
    let found = known.iter().copied().find(|&known| known == word);
    found.ok_or_else(|| format!("`{word}` is not one of {}", known.join(", ")))
}

fn read_text(input: &Value) -> Result<Vec<u8>, String> {
    let pieces = match input {
        Value::String(_) => std::slice::from_ref(input),
        Value::Array(pieces) => pieces,
        _ => return Err("the input must be a string or a list of pieces".into()),
    };
    let mut text = Vec::new();
    for piece in pieces {
        let (bytes, times) = read_piece(piece)
            .ok_or("a piece must be a string, a byte from 0 to 255, or [string, times]")?;
        if bytes.len().saturating_mul(times) > MOST_BYTES - text.len() {
            return Err(format!("the input is longer than {MOST_BYTES} bytes"));
        }
        text.extend(bytes.repeat(times));
    }
    Ok(text)
}

fn read_piece(piece: &Value) -> Option<(Vec<u8>, usize)> {
    match piece {
        Value::String(text) => Some((text.clone().into(), 1)),
        &Value::Integer(byte) => Some((vec![byte.try_into().ok()?], 1)),
        _ => match piece.as_array()?.as_slice() {
            [Value::String(text), Value::Integer(times)] => {
                Some((text.clone().into(), (*times).try_into().ok()?))
            }
            _ => None,
        },
    }
}
