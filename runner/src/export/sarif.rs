//! SARIF 2.1.0, as GitHub code scanning takes it. Each finding is a rule.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;

use anyhow::Result;
use graphql_fuzz::{Class, visible};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::{checkout, details, uri_of};
use crate::results::Run;
use crate::results::crate_of;
use crate::results::finding::{Finding, Occurrence};
use crate::terminal::counted;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// Code scanning refuses a result with no location, so one that is in no file of the user's,
/// and at no known place in their checkout, is placed where a project names the parser's version.
const LOCK_FILE: &str = "Cargo.lock";

const MOST_HASHED_BYTES: u64 = 16 << 20;

/// The [`line_hashes`] of each file that has been read, by its path.
type LineHashes = HashMap<String, Vec<(u64, u32)>>;

pub(super) fn render(run: &Run) -> Result<String> {
    let lock = fs::read_to_string(LOCK_FILE).unwrap_or_default();
    let (mut rules, mut results) = (Vec::new(), Vec::new());
    let mut indexes = BTreeMap::new();
    let mut files = LineHashes::new();
    for (parser, finding) in run.findings() {
        if finding.class != Class::Bug && finding.occurrences.is_empty() {
            continue;
        }
        let mut places = finding.occurrences.clone();
        places.retain(|place| place.path != "-");
        if places.is_empty() {
            places.extend(checkout::place_of(run, parser, finding));
        }
        if places.is_empty() {
            let entry = format!("name = \"{}\"", crate_of(parser));
            places.push(Occurrence {
                path: LOCK_FILE.into(),
                line: 1 + lock.lines().position(|line| line == entry).unwrap_or(0),
            });
        }
        // Versions of one crate share ids, and a rule may be listed only once.
        let index = *indexes.entry(&finding.id).or_insert_with(|| {
            rules.push(rule(run, crate_of(parser), finding));
            rules.len() - 1
        });
        results.extend(results_of(parser, finding, index, &places, &mut files));
    }
    let is_sound = !run.summary.run.partial && run.summary.doubts().next().is_none();
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "gqlconform", "version": run.summary.tool, "rules": rules}},
            "invocations": [{"executionSuccessful": is_sound}],
            "results": results,
        }],
    });
    Ok(serde_json::to_string_pretty(&log)? + "\n")
}

fn level(finding: &Finding) -> &'static str {
    match finding.class {
        Class::Bug if finding.is_new_bug() => "error",
        Class::Bug => "warning",
        _ => "note",
    }
}

fn rule(run: &Run, parser: &str, finding: &Finding) -> Value {
    // Code scanning takes 1,024 characters at most.
    let title = visible(&format!("{parser}: {}", finding.title));
    let title = message(&title.chars().take(400).collect::<String>());
    json!({
        "id": finding.id,
        "shortDescription": title,
        "fullDescription": title,
        "help": message(&details(run, finding).join("\n")),
        "helpUri": finding.spec_url,
        "defaultConfiguration": {"level": level(finding)},
        "properties": {"tags": [parser, finding.kind, finding.class, finding.kind.severity()]},
    })
}

fn results_of(
    parser: &str,
    finding: &Finding,
    rule: usize,
    places: &[Occurrence],
    files: &mut LineHashes,
) -> Vec<Value> {
    let unlisted = Some(finding.unlisted_occurrences).filter(|&count| count > 0);
    let unlisted =
        unlisted.map(|count| format!(" Not listed: {}.", counted(count, "further place")));
    let text = format!(
        "{parser}: {} ({}, {}). {}{}",
        finding.title,
        finding.class,
        finding.state,
        finding.seen,
        unlisted.unwrap_or_default()
    );
    let mut counts = HashMap::new();
    let result = |place: &Occurrence| {
        let uri = uri_of(relative(Path::new(&place.path)));
        let line = place.line.max(1);
        // The line is left out, so that a result is the same one after an edit above it.
        let hash = xxh3_64(format!("{} {uri}", finding.id).as_bytes());
        let count = counts.entry(hash).and_modify(|it| *it += 1).or_insert(1);
        let identity = format!("{hash:016x}:{count}");
        let mut fingerprints = json!({"findingInFile/v1": identity});
        // Code scanning reads this one alone. Its upload warns of any value but the one that it
        // computes from the file, and fills in a missing one.
        let line_hash = if Path::new(&place.path).exists() {
            let lines = files
                .entry(place.path.clone())
                .or_insert_with(|| line_hashes_of(&place.path));
            lines
                .get(line - 1)
                .map(|(hash, count)| format!("{hash:x}:{count}"))
        } else {
            Some(identity)
        };
        if let Some(line_hash) = line_hash {
            fingerprints["primaryLocationLineHash"] = line_hash.into();
        }
        json!({
            "ruleId": finding.id,
            "ruleIndex": rule,
            "level": level(finding),
            "message": message(&visible(&text)),
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": uri},
                "region": {"startLine": line},
            }}],
            "partialFingerprints": fingerprints,
        })
    };
    places.iter().map(result).collect()
}

/// Empty for a pipe, and for a file that is too large or cannot be read.
fn line_hashes_of(path: &str) -> Vec<(u64, u32)> {
    let is_small = |file: fs::Metadata| file.is_file() && file.len() <= MOST_HASHED_BYTES;
    if !fs::metadata(path).is_ok_and(is_small) {
        return Vec::new();
    }
    let hashes = fs::read(path).map(|bytes| line_hashes(&String::from_utf8_lossy(&bytes)));
    hashes.unwrap_or_default()
}

/// Each line's hash as github/codeql-action defines it, and how often it has come so far. It is of
/// the first 100 UTF-16 units from the line's start on, without spaces and tabs.
fn line_hashes(text: &str) -> Vec<(u64, u32)> {
    const END_OF_FILE: u16 = 0xFFFF;
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace([' ', '\t'], "");
    let units = Vec::from_iter(text.encode_utf16().chain([END_OF_FILE]));
    let starts = (0..units.len()).filter(|&at| at == 0 || units[at - 1] == u16::from(b'\n'));
    let mut counts = HashMap::new();
    let hash_from = |start: usize| {
        let window = units[start..].iter().chain(std::iter::repeat(&0)).take(100);
        let hash = window.fold(0_u64, |hash, &unit| {
            hash.wrapping_mul(37).wrapping_add(unit.into())
        });
        (
            hash,
            *counts.entry(hash).and_modify(|it| *it += 1).or_insert(1),
        )
    };
    starts.map(hash_from).collect()
}

/// In SARIF, `{0}` is a placeholder and `[a](b)` is a link.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = (text.replace('\\', "\\\\").replace('[', "\\[")).replace(']', "\\]");
    }
    json!({"text": text})
}

/// Relative to the working directory where it can be, as that is taken for the repository's root.
fn relative(path: &Path) -> &Path {
    let path = (path.strip_prefix(std::env::current_dir().unwrap_or_default())).unwrap_or(path);
    path.strip_prefix(".").unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::line_hashes;

    #[test]
    fn lines_hash_as_code_scanning_hashes_them() {
        assert_eq!(line_hashes(""), [(0xc129_715d_7a2b_c9a3, 1)]);
        for ending in ["\n", "\r\n", "\r"] {
            let hashes = line_hashes(&" a\nb\n  \t\tc\n d".replace('\n', ending));
            assert_eq!(hashes[0], (0x2717_89c1_7abd_a88f, 1));
            assert_eq!(hashes[3], (0xa23a_3dc5_e078_b07b, 1));
        }
        let repeated = line_hashes(&"a\n".repeat(60));
        assert_eq!(repeated[1], (repeated[0].0, 2));
    }
}
