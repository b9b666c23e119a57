//! Turns `cases/` and `known-issues/` into constants, so that the crate needs nothing at run time.

mod case_file;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use case_file::Case;
use walkdir::WalkDir;

/// Cases by rule and name.
type Cases = BTreeMap<(String, String), Case>;

fn main() {
    // Naming `known-issues` itself would rebuild every time while that folder is absent.
    println!("cargo::rerun-if-changed=.");
    if let Err(problem) = embed() {
        for line in problem.lines() {
            println!("cargo::error={line}");
        }
    }
}

fn embed() -> Result<(), String> {
    let cases = read_cases()?;
    write("cases.rs", &case_list(&cases))?;
    write("seeds.rs", &seed_lists(&cases))?;
    let known_issues = read_folder("known-issues")?;
    let entries = known_issues
        .iter()
        .map(|(path, bytes)| format!("({path:?}, {})", byte_literal(bytes)));
    write("known_issues.rs", &slice(entries))
}

fn read_cases() -> Result<Cases, String> {
    let mut cases = Cases::new();
    for (path, bytes) in read_folder("cases")? {
        // Editors and file managers leave files of their own.
        let Some(rule) = path.strip_suffix(".toml") else {
            continue;
        };
        let named = String::from_utf8(bytes)
            .map_err(|error| error.to_string())
            .and_then(|source| case_file::read(&source))
            .map_err(|problem| format!("corpus/cases/{path}: {problem}"))?;
        for (name, case) in named {
            cases.insert((rule.to_owned(), name), case);
        }
    }
    Ok(cases)
}

fn read_folder(folder: &str) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let mut files = BTreeMap::new();
    if !Path::new(folder).exists() {
        return Ok(files);
    }
    for entry in WalkDir::new(folder).follow_links(true) {
        let entry = entry.map_err(|error| format!("corpus/{folder}: {error}"))?;
        if entry.file_type().is_file() {
            let path = entry.path();
            let bytes =
                fs::read(path).map_err(|error| format!("corpus/{}: {error}", path.display()))?;
            let parts: Vec<_> = path.iter().skip(1).map(|p| p.to_string_lossy()).collect();
            files.insert(parts.join("/"), bytes);
        }
    }
    Ok(files)
}

fn case_list(cases: &Cases) -> String {
    slice(cases.iter().map(|((rule, name), case)| {
        format!(
            "Case {{ rule: {rule:?}, name: {name:?}, input: {}, goal: {:?}, verdict: Verdict::{}, except: &{:?} }}",
            byte_literal(&case.input()),
            case.form.goal,
            if case.is_accepted { "Accept" } else { "Reject" },
            case.except,
        )
    }))
}

fn seed_lists(cases: &Cases) -> String {
    let texts = |constant: &str, wanted: &dyn Fn(&Case) -> bool| {
        let chosen = cases.values().filter(|case| wanted(case));
        let texts: BTreeSet<_> = chosen
            .filter_map(|case| str::from_utf8(&case.text).ok())
            .collect();
        let literals = slice(texts.iter().map(|text| format!("{text:?}")));
        format!("pub const {constant}: &[&str] = {literals};\n")
    };
    let valid = |case: &Case, key: &str| case.is_accepted && case.form.key == key;
    let federated = |case: &Case, key: &str| valid(case, key) && case.tags.contains(&"federation");
    let broken_text: BTreeSet<_> = cases
        .values()
        .map(Case::input)
        .filter(|input| str::from_utf8(input).is_err())
        .collect();
    let bytes = slice(broken_text.iter().map(|input| byte_literal(input)));
    [
        texts("OPERATIONS", &|case| valid(case, "executable")),
        texts("SCHEMAS", &|case| valid(case, "schema")),
        texts("VALUES", &|case| case.form.key == "value"),
        texts("NAMES", &|case| case.form.key == "name"),
        texts("FEDERATION_OPERATIONS", &|c| federated(c, "executable")),
        texts("FEDERATION_SCHEMAS", &|case| federated(case, "schema")),
        format!("pub const BYTES: &[&[u8]] = {bytes};\n"),
    ]
    .concat()
}

fn slice(items: impl Iterator<Item = String>) -> String {
    format!("&[\n{}\n]", items.collect::<Vec<_>>().join(",\n"))
}

fn byte_literal(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}

fn write(name: &str, code: &str) -> Result<(), String> {
    let path = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?).join(name);
    fs::write(&path, code).map_err(|error| format!("{}: {error}", path.display()))
}
