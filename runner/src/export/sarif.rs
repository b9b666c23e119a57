//! SARIF 2.1.0, as GitHub code scanning takes it. Each finding is a rule.

use std::collections::{BTreeMap, HashMap};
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

pub(super) fn render(run: &Run) -> Result<String> {
    let lock = std::fs::read_to_string(LOCK_FILE).unwrap_or_default();
    let (mut rules, mut results) = (Vec::new(), Vec::new());
    let mut indexes = BTreeMap::new();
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
        results.extend(results_of(parser, finding, index, &places));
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

fn results_of(parser: &str, finding: &Finding, rule: usize, places: &[Occurrence]) -> Vec<Value> {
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
        // The line is left out, so that an alert survives an edit above it.
        let hash = xxh3_64(format!("{} {uri}", finding.id).as_bytes());
        let count = counts.entry(hash).and_modify(|it| *it += 1).or_insert(1);
        json!({
            "ruleId": finding.id,
            "ruleIndex": rule,
            "level": level(finding),
            "message": message(&visible(&text)),
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": uri},
                "region": {"startLine": place.line.max(1)},
            }}],
            "partialFingerprints": {"primaryLocationLineHash": format!("{hash:016x}:{count}")},
        })
    };
    places.iter().map(result).collect()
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
