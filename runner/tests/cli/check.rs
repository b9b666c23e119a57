//! `gqlconform check`

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, WITH_NULL, items, text};

#[test]
#[ignore = "reads ../shared"]
fn shared_divergences_have_their_status_kind_and_class() {
    let list = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../shared/cases/divergences.jsonl"
    );
    let lines = std::fs::read_to_string(list).expect(list);
    let listed: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(!listed.is_empty());
    let sandbox = Sandbox::with_witness();
    let mut batches = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (number, case) in (1..).zip(&listed) {
        let file = format!("line-{number}.graphql");
        sandbox.write(&file, text(&case["input"]));
        batches
            .entry((text(&case["goal"]), text(&case["parser"])))
            .or_default()
            .push((file, case));
    }
    let mut mismatches = Vec::new();
    for ((goal, parser), cases) in batches {
        let files: Vec<_> = cases.iter().map(|(file, _)| file.as_str()).collect();
        let report = sandbox
            .gqlconform(&format!(
                "check --json --goal {goal} --adapters {parser} {}",
                files.join(" ")
            ))
            .json();
        assert_eq!(items(&report["inputs"]).len(), cases.len());
        for ((file, case), input) in cases.iter().zip(items(&report["inputs"])) {
            let seen = &input["parsers"][parser];
            let is_listed = |finding: &Value| {
                finding["kind"] == case["kind"] && finding["class"] == case["class"]
            };
            if seen["status"] != case["status"] || !items(&seen["findings"]).iter().any(is_listed) {
                mismatches.push(format!(
                    "{file}: expected {} {} {}, got {seen}",
                    case["status"], case["kind"], case["class"]
                ));
            }
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
fn the_json_names_the_rule_that_a_parser_breaks() {
    let sandbox = Sandbox::new();
    sandbox.write("a.graphql", "query($a: Int @d) {a}");
    let outcome = sandbox.gqlconform("check a.graphql --json").exits(1);
    assert!(outcome.stderr.contains("unconfirmed"));
    let report = outcome.json();
    assert_eq!(
        [&report["format"], &report["edition"]],
        [&json!(1), &json!("September2025")]
    );
    let input = &report["inputs"][0];
    assert_eq!(
        [&input["path"], &input["reference"]],
        [&json!("a.graphql"), &json!({"status": "accepted"})]
    );
    assert_eq!(input["parsers"].as_object().unwrap().len(), 9);
    let parser = &input["parsers"]["graphql-parser"];
    assert_eq!(
        [&parser["version"], &parser["status"]],
        ["0.4.1", "rejected"]
    );
    let [finding] = items(&parser["findings"]) else {
        panic!("{parser:#}")
    };
    assert_eq!(
        [&finding["kind"], &finding["class"], &finding["rule"]],
        ["rejects-valid", "bug", "VariableDefinition"]
    );
}

#[test]
fn the_edition_decides_what_is_valid_and_a_difference_of_edition_is_no_bug() {
    let sandbox = Sandbox::new();
    sandbox.write("described.graphql", "\"Finds it\" query Q {a}");
    let check = |edition| {
        sandbox
            .faulty(&format!(
                "check described.graphql --adapters correct --json --edition {edition}"
            ))
            .exits(0)
            .json()
    };
    let (newer, older) = (check("September2025"), check("October2021"));
    assert_eq!(
        newer["inputs"][0]["parsers"]["correct"]["findings"],
        json!([])
    );
    assert_eq!(
        [
            &older["edition"],
            &older["inputs"][0]["reference"]["status"]
        ],
        ["October2021", "rejected"]
    );
    let finding = &older["inputs"][0]["parsers"]["correct"]["findings"][0];
    assert_eq!(
        [&finding["kind"], &finding["class"]],
        ["accepts-invalid", "edition"]
    );
}

#[test]
fn our_own_trees_of_a_large_input_do_not_use_up_the_memory_limit() {
    let sandbox = Sandbox::new();
    let definition = "type T implements Node {\n  items(first: Int = 10): [Item!]!\n}\n";
    sandbox.write("large.graphql", definition.repeat(25_000));
    let outcome = sandbox.faulty("check large.graphql --adapters correct --memory 32MiB");
    assert_eq!(outcome.exits(0).stderr, "");
}

#[test]
fn a_dash_is_standard_input() {
    Sandbox::new()
        .piped(WITH_NULL.as_bytes(), "check - --adapters correct,aborts")
        .exits(1)
        .says("crashed")
        .says("bug, line 3");
}

#[test]
fn a_parser_is_not_blamed_for_bytes_that_it_never_got() {
    let sandbox = Sandbox::new();
    sandbox.write("latin1.graphql", b"{\n  a(x: \"caf\xE9\")\n}");
    let report = sandbox
        .faulty("check latin1.graphql --adapters correct --json")
        .exits(0)
        .json();
    let input = &report["inputs"][0];
    assert_eq!(input["reference"]["status"], "rejected");
    let message = text(&input["reference"]["message"]);
    assert!(
        message.contains("line 2") && message.contains("UTF-8"),
        "{message}"
    );
    assert_eq!(input["parsers"]["correct"]["status"], "accepted");
    assert_eq!(input["parsers"]["correct"]["findings"], json!([]));
    let outcome = sandbox
        .faulty("check latin1.graphql --adapters correct")
        .exits(0);
    assert!(
        outcome.stderr.contains("latin1.graphql is not UTF-8"),
        "{outcome:?}"
    );
}

#[test]
fn a_folder_gives_its_graphql_files_in_any_letter_case_and_each_once() {
    let sandbox = Sandbox::new();
    for file in ["a.graphql", "b.GQL", "c/d.graphqls", "._a.graphql", "e.txt"] {
        sandbox.write(&format!("docs/{file}"), "\u{FEFF}{\r\n  a\r}");
    }
    let report = sandbox
        .faulty("check docs docs/a.graphql ./docs/b.GQL --adapters correct --json")
        .exits(0)
        .json();
    let paths: Vec<_> = items(&report["inputs"])
        .iter()
        .map(|input| text(&input["path"]))
        .collect();
    assert_eq!(paths, ["docs/a.graphql", "docs/b.GQL", "docs/c/d.graphqls"]);
}
