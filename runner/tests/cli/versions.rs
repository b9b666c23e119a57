//! Other versions of the built-in parsers. These tests run cargo.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use gqlconform_adapters::ADAPTERS;
use serde_json::Value;

use crate::sandbox::{QUICK, Sandbox, items, text};

const CHECKOUT: &str = "graphql-parser@path=checkout";
const DECODER: &str = "checkout/crates/parser/src/common.rs";
const BACKSPACE_ISSUE: &str = "KI-GRAPHQL-PARSER-372B0F08";

/// With a copy of a linked crate, a few folders down as in a workspace.
fn with_checkout_of(name: &str) -> Sandbox {
    let sandbox = Sandbox::with_cargo();
    let cargo = |arguments: &[&str]| {
        let output = Command::new(env!("CARGO")).args(arguments).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let about = cargo(&["-vV"]);
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    let platform = format!("--filter-platform={}", host.unwrap());
    let metadata = cargo(&["metadata", "--format-version=1", "--locked", &platform]);
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let mut packages = items(&metadata["packages"]).iter();
    let package = packages.find(|it| it["name"] == name).unwrap();
    let original = Path::new(text(&package["manifest_path"])).parent().unwrap();
    for entry in walkdir::WalkDir::new(original).into_iter().flatten() {
        if let Ok(content) = fs::read(entry.path()) {
            let within = entry.path().strip_prefix(original).unwrap().display();
            sandbox.write(&format!("checkout/crates/parser/{within}"), content);
        }
    }
    sandbox
}

fn patch(sandbox: &Sandbox, before: &str, after: &str) {
    let source = sandbox.read(DECODER);
    assert_eq!(source.matches(before).count(), 1, "{before}");
    sandbox.write(DECODER, source.replace(before, after));
}

fn ids(sandbox: &Sandbox, parser: &str) -> BTreeSet<String> {
    let findings = sandbox.findings(parser);
    findings.iter().map(|it| text(&it["id"]).into()).collect()
}

#[test]
fn a_checkout_shows_a_mended_fault_a_planted_one_and_a_failed_build() {
    let sandbox = with_checkout_of("graphql-parser");
    patch(&sandbox, r"res.push('\u{0010}')", r"res.push('\u{0008}')");
    let run = "run --cases 0 --fail-on new --jobs 1 --adapters";
    let beside = format!("{run} graphql-parser,{CHECKOUT}");
    let outcome = sandbox.gqlconform(&beside).exits(0);
    outcome.says(&format!("{BACKSPACE_ISSUE} in graphql-parser@path"));
    let mut expected = ids(&sandbox, "graphql-parser");
    assert!(expected.remove("graphql-parser-372b0f08"));
    assert_eq!(ids(&sandbox, "graphql-parser@path"), expected);
    let summary = sandbox.summary();
    let is_fixed = |issue: &&Value| issue["state"] == "fixed";
    assert_eq!(
        items(&summary["known_issues"])
            .iter()
            .filter(is_fixed)
            .count(),
        1
    );
    for fact in ["goals", "gates", "losses"] {
        let of = |parser: &str| &summary["impls"][parser][fact];
        assert_eq!(of("graphql-parser@path"), of("graphql-parser"));
    }
    let repro = format!("repro {BACKSPACE_ISSUE}");
    sandbox.gqlconform(&repro).exits(1);
    (sandbox.gqlconform(&format!("{repro} --adapter {CHECKOUT}"))).exits(0);

    patch(&sandbox, r"'t' => res.push('\t')", "'t' => res.push('t')");
    let outcome = sandbox.gqlconform(&format!(
        "{run} {CHECKOUT} --gates verdict,tree,string-oracle"
    ));
    outcome.exits(1).says(r#"{a(x:"\t")}"#);

    patch(&sandbox, "res.push('t')", "res.push(no_such_name)");
    let on_a_file = format!("run null.graphql --no-corpus --adapters {CHECKOUT},cynic-parser");
    let outcome = sandbox.gqlconform(&on_a_file).exits(2);
    assert!(outcome.stderr.contains("common.rs"), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("cannot find value `no_such_name`"));
    assert_eq!(sandbox.judged(), ["cynic-parser"]);
}

#[test]
fn a_word_that_names_no_version_is_refused_before_any_build() {
    let sandbox = Sandbox::new();
    for (word, cause) in [
        ("cynic-parsr@0.9.1", "cynic-parser"),
        ("cynic-parser@0.9", "names no version"),
        ("cynic-parser@", "names no version"),
        ("cynic-parser@git=", "names no version"),
        (
            "cynic-parser@path=absent",
            "cannot read the checkout absent",
        ),
        ("cynic-parser@path=.", "is of the package cynic-parser"),
        ("cynic-parser@0.9.1,nonesuch", "unknown adapter `nonesuch`"),
    ] {
        (sandbox.gqlconform(&format!("run --adapters {word}"))).refuses(&[cause]);
    }
}

#[test]
fn completions_offer_the_commands_and_flags_that_users_have() {
    for shell in ["bash", "zsh", "fish"] {
        let outcome = Sandbox::new().gqlconform(&format!("completions {shell}"));
        let script = outcome.exits(0).says("bisect").says("fail-on").stdout;
        assert!(!script.contains("gqlconform__worker"));
    }
}

#[test]
#[ignore = "builds every parser again"]
fn each_built_driver_gives_the_linked_parsers_findings() {
    let sandbox = Sandbox::with_cargo();
    for adapter in ADAPTERS {
        let (name, built) = (
            adapter.name,
            format!("{}@{}", adapter.name, adapter.version),
        );
        let run = format!("run --cases 500 --seed 1 --adapters {name},{built}");
        let outcome = sandbox.gqlconform(&run).exits(0);
        assert!(!outcome.stdout.contains("panics alone"), "{outcome:?}");
        assert_eq!(ids(&sandbox, &built), ids(&sandbox, name));
    }
}

#[test]
#[ignore = "fetches and builds old releases"]
fn a_git_revision_is_a_commit_a_tag_or_a_branch() {
    let sandbox = with_checkout_of("graphql-parser");
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        git.args(arguments.split(' '));
        let output = git.current_dir(sandbox.path("checkout")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    for step in [
        "init -b main",
        "add .",
        "commit -m a",
        "tag v1",
        "switch -c mend",
    ] {
        git(step);
    }
    patch(&sandbox, r"res.push('\u{0010}')", r"res.push('\u{0008}')");
    git("commit -am b");
    let commit = git("rev-parse HEAD");
    let url = format!("file://{}", sandbox.path("checkout").display());
    for (revision, code) in [("v1", 1), ("mend", 0), (commit.trim(), 0), ("absent", 2)] {
        let word = format!("graphql-parser@git={url}#{revision}");
        (sandbox.gqlconform(&format!("repro {BACKSPACE_ISSUE} --adapter {word}"))).exits(code);
    }
}

#[test]
#[ignore = "fetches and builds old releases"]
fn an_old_api_gives_verdicts_alone_and_its_fault_is_bisected() {
    let sandbox = Sandbox::with_cargo();
    sandbox.write("a.graphql", "interface A implements B { f: T }");
    let versions = "graphql-parser@0.2.2,graphql-parser@0.4.0";
    let run = format!("run a.graphql --no-corpus {QUICK} --adapters {versions}");
    let outcome = sandbox.gqlconform(&run).exits(0);
    outcome.says("graphql-parser@0.2.2 was judged on verdicts and panics alone");
    assert!(sandbox.findings("graphql-parser@0.4.0").is_empty());
    let finding = sandbox.only_finding("graphql-parser@0.2.2");
    let id = text(&finding["id"]);
    sandbox.gqlconform(&format!("repro {id}")).exits(1);

    let report = sandbox.gqlconform(&format!("bisect {id} --json"));
    let report = report.exits(0).json();
    assert_eq!(report["last_with"], "0.3.0");
    assert_eq!(report["fixed_in"], "0.4.0");
    let blind = format!("repro {BACKSPACE_ISSUE} --adapter graphql-parser@0.2.2");
    let outcome = sandbox.gqlconform(&blind).exits(2);
    assert!(outcome.stderr.contains("cannot show"), "{outcome:?}");
    (sandbox.gqlconform("canon a.graphql --adapter graphql-parser@0.2.99"))
        .refuses(&["no such release", "0.2.3"]);
}

#[test]
#[ignore = "builds an engine from a checkout"]
fn a_checkout_of_an_engine_shows_a_planted_fault_and_no_other_new_one() {
    let sandbox = with_checkout_of("graphql-tools");
    let rules = "checkout/crates/parser/src/validation/rules/defaults.rs";
    let source = sandbox.read(rules);
    let kept = source
        .lines()
        .filter(|it| !it.contains("UniqueVariableNames::new"));
    sandbox.write(rules, kept.collect::<Vec<_>>().join("\n"));
    let checkout = "graphql-tools@path=checkout";
    let run = format!("run --suite validate --cases 0 --fail-on new --adapters {checkout}");
    sandbox.gqlconform(&run).exits(1);
    let mut new = sandbox.findings("graphql-tools@path");
    new.retain(|it| it["class"] == "bug" && it["state"] == "new");
    let titles: Vec<_> = new.iter().map(|it| text(&it["title"])).collect();
    assert_eq!(titles, ["Accepts two variables with one name"]);
    let repro = format!("repro {} --adapter", text(&new[0]["id"]));
    sandbox.gqlconform(&format!("{repro} {checkout}")).exits(1);
    sandbox
        .gqlconform(&format!("{repro} graphql-tools"))
        .exits(0);
}
