//! `gqlconform canon`, `gen` and `reduce`

use std::io::Read;

use graphql_fuzz::reference::parse;
use graphql_fuzz::{Edition, Goal};

use crate::sandbox::{Sandbox, items, text};

#[test]
fn canon_gives_one_tree_whichever_parser_is_asked() {
    let sandbox = Sandbox::new();
    let tree = sandbox.gqlconform("canon null.graphql").exits(0).json();
    assert_eq!(
        [&tree["kind"], &tree["definitions"][0]["name"]],
        ["Document", "Hero"]
    );
    for adapter in gqlconform_adapters::ADAPTERS {
        let theirs = sandbox
            .gqlconform(&format!("canon null.graphql --adapter {}", adapter.name))
            .exits(0)
            .json();
        assert_eq!(theirs, tree, "{}", adapter.name);
    }
}

#[test]
fn canon_gives_an_error_or_a_death_as_an_outcome() {
    let sandbox = Sandbox::new();
    let error = &sandbox.piped(b"{a()}", "canon -").exits(0).json()["error"];
    assert_eq!(
        [&error["status"], &error["rule"]],
        ["rejected", "Arguments"]
    );
    assert_eq!(error["position"]["start"], 3);
    for (parser, status, message) in [
        ("rejects-valid", "rejected", "unexpected token"),
        ("aborts", "crashed", "SIGABRT"),
    ] {
        let error = &sandbox
            .faulty(&format!("canon null.graphql --adapter {parser}"))
            .exits(0)
            .json()["error"];
        assert_eq!(error["status"], status);
        assert!(text(&error["message"]).contains(message));
    }
}

#[test]
fn canon_prints_deep_input_in_space_that_grows_with_the_depth_alone() {
    const LEVELS: usize = 10_000;
    let sandbox = Sandbox::new();
    sandbox.write(
        "deep.graphql",
        format!("{{a(x:{}{})}}", "[".repeat(LEVELS), "]".repeat(LEVELS)),
    );
    for parser in ["reference", "correct"] {
        let json = sandbox
            .faulty(&format!("canon deep.graphql --adapter {parser}"))
            .exits(0)
            .stdout;
        assert_eq!(json.matches("ListValue").count(), LEVELS);
        assert!(json.len() < 2000 * LEVELS, "{} bytes", json.len());
    }
}

#[test]
fn gen_gives_valid_documents_that_depend_on_the_seed_alone() {
    let sandbox = Sandbox::new();
    let printed = |seed| {
        sandbox
            .gqlconform(&format!("gen --seed {seed} --count 6"))
            .exits(0)
            .stdout
    };
    assert_ne!(printed(1), printed(2));
    sandbox
        .gqlconform("gen --seed 1 --count 6 --out cases")
        .exits(0);
    let files = sandbox.list("cases");
    assert_eq!(files.len(), 6);
    let all = printed(1);
    for document in files
        .iter()
        .map(|file| sandbox.read(&format!("cases/{file}")))
    {
        assert!(
            parse(&document, Goal::Document, Edition::default()).is_ok(),
            "{document}"
        );
        assert!(all.contains(&document));
    }
}

#[test]
fn gen_runs_every_generator_that_it_lists() {
    let sandbox = Sandbox::new();
    let list = sandbox
        .gqlconform("gen --list")
        .exits(0)
        .says("operation")
        .stdout;
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        let printed = sandbox
            .gqlconform(&format!("gen --generator {name} --seed 1 --count 20"))
            .exits(0)
            .stdout;
        assert!(printed.len() > 20, "{name}");
    }
}

#[test]
fn gen_stops_when_its_reader_does() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command(&format!("gen --count {}", u64::MAX))
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn reduce_gives_each_fault_of_a_large_file_once_with_its_line() {
    let sandbox = Sandbox::new();
    let line = |number| match number {
        700 | 2900 => format!("query Q{number} {{ hero(id: null) {{ name }} }}\n"),
        1800 => format!("query Q{number} {{ hero(id: 1) {{ title: name }} }}\n"),
        _ => format!("query Q{number} {{ hero(id: {number}) {{ name }} }}\n"),
    };
    sandbox.write("large.graphql", (1..=3000).map(line).collect::<String>());
    let report = sandbox
        .faulty("reduce large.graphql --adapter two-faults --json")
        .exits(0)
        .json();
    let faults: Vec<_> = items(&report["findings"])
        .iter()
        .map(|fault| (fault["line"].as_u64().unwrap(), text(&fault["input"]).len()))
        .collect();
    assert_eq!(faults, [(700, "{a(a:null)}".len()), (1800, "{a:a}".len())]);

    let outcome = sandbox
        .faulty("reduce large.graphql --adapter aborts")
        .exits(0);
    assert!(
        outcome.stderr.starts_with("large.graphql:700: "),
        "{outcome:?}"
    );
    assert_eq!(outcome.stdout.len(), "{a(a:null)}\n".len());

    let outcome = sandbox
        .faulty("reduce large.graphql --adapter correct")
        .exits(0);
    assert!(
        outcome.stdout.is_empty() && outcome.stderr.contains("no fault"),
        "{outcome:?}"
    );
}
