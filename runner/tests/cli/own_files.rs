//! Files as teams keep them, from the command line to the results. How each format is read is
//! tested beside its reader.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, WITH_NULL, items};

const ONE_PARSER: &str = "--adapters graphql-parser --no-corpus --gates verdict,tree";

fn with_own_files() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/own-files"));
    sandbox
}

/// Agreed, wrongly rejected, wrongly accepted, misread, died, and not judged by reason.
fn row(sandbox: &Sandbox, subject: &str) -> Value {
    let outcomes = &sandbox.summary()["impls"][subject]["files"];
    let keys = [
        "agreed",
        "wrongly_rejected",
        "wrongly_accepted",
        "misread",
        "died",
        "not_judged",
    ];
    keys.iter().map(|key| outcomes[key].clone()).collect()
}

#[test]
fn each_format_leads_to_the_line_in_the_users_file() {
    let sandbox = with_own_files();
    let files = [
        ("tagged.ts", 6, 0),
        ("commented.jsx", 3, 0),
        ("apollo-manifest.json", 6, 1),
        ("relay-map.json", 3, 1),
        ("requests.jsonl", 4, 1),
    ];
    for (file, line, agreed) in files {
        let run = sandbox.gqlconform(&format!("run {file} {ONE_PARSER} --sarif out.sarif"));
        run.exits(0).says(&format!("{file}:{line}: graphql-parser"));
        let finding = sandbox.only_finding("graphql-parser");
        assert_eq!(finding["kind"], "rejects-valid");
        assert_eq!(
            finding["occurrences"],
            json!([{"path": file, "line": line}])
        );
        assert_eq!(
            row(&sandbox, "graphql-parser"),
            json!([agreed, 1, 0, 0, 0, {}])
        );
        let place = &sandbox.json("out.sarif")["runs"][0]["results"][0]["locations"][0];
        assert_eq!(
            place["physicalLocation"],
            json!({"artifactLocation": {"uri": file}, "region": {"startLine": line}})
        );

        let check = sandbox.gqlconform(&format!("check {file} --adapters graphql-parser --json"));
        let report = check.exits(1).json();
        assert_eq!(items(&report["inputs"]).len(), agreed + 1);
        assert_eq!(
            report["inputs"][agreed]["parsers"]["graphql-parser"]["findings"][0]["line"],
            line
        );

        let reduce = sandbox.gqlconform(&format!("reduce {file} --adapter graphql-parser --json"));
        let reduced = &reduce.exits(0).json()["findings"][0];
        assert_eq!(
            (&reduced["id"], &reduced["line"]),
            (&finding["id"], &json!(line))
        );
    }
    let passed_over = &sandbox.summary()["files"]["passed_over"];
    assert_eq!(passed_over[0]["count"], 1);
    assert_eq!(passed_over[0]["listed"][0]["line"], 2);
}

#[test]
fn a_typo_is_shown_to_the_user_and_no_parser_is_blamed() {
    let sandbox = with_own_files();
    let run = format!("run typo.graphql {ONE_PARSER} --fail-on bug --markdown out.md");
    let outcome = sandbox.gqlconform(&run).exits(0);
    let invalid = &sandbox.summary()["files"]["invalid"]["listed"][0];
    assert_eq!(
        (&invalid["path"], &invalid["line"]),
        (&json!("typo.graphql"), &json!(2))
    );
    outcome.says(&format!(
        "typo.graphql:2: {}",
        invalid["message"].as_str().unwrap()
    ));
    assert_eq!(row(&sandbox, "graphql-parser"), json!([1, 0, 0, 0, 0, {}]));
    let markdown = sandbox.read("out.md");
    assert!(markdown.contains("`typo.graphql:2`"), "{markdown}");
    assert!(
        markdown.contains("| graphql-parser | 1 | 0 | 0 | 0 | 0 | 0 |"),
        "{markdown}"
    );
}

#[test]
fn each_document_is_in_one_column_for_each_parser() {
    let sandbox = Sandbox::new();
    sandbox.write("copy.graphql", WITH_NULL);
    sandbox.write("fine.graphql", "{a}");
    sandbox.write("invalid.graphql", "{a()}");
    let rows = [
        ("correct", json!([4, 0, 0, 0, 0, {}])),
        ("rejects-valid", json!([2, 2, 0, 0, 0, {}])),
        ("accepts-invalid", json!([3, 0, 1, 0, 0, {}])),
        ("builds-wrong-tree", json!([2, 0, 0, 2, 0, {}])),
        ("panics", json!([2, 0, 0, 0, 2, {}])),
    ];
    let names = rows.each_ref().map(|(name, _)| *name).join(",");
    // The second run reuses the results of the first.
    for _ in 0..2 {
        let run =
            format!("run . --exclude results --adapters {names} --no-corpus --gates verdict,tree");
        sandbox
            .faulty(&run)
            .exits(0)
            .says("4 documents (3 distinct) in 4 files");
        for (name, expected) in &rows {
            assert_eq!(row(&sandbox, name), *expected, "{name}");
        }
    }
}

#[test]
fn a_parser_that_was_not_asked_or_is_excused_does_not_pass_for_one_that_agreed() {
    let sandbox = with_own_files();
    sandbox.write("parts.graphql", "fragment F on T {a}");
    let flags = "--adapters juniper,async-graphql-parser --no-corpus --gates verdict";
    let run = sandbox.gqlconform(&format!("run schema.graphql parts.graphql {flags}"));
    let why = "it has no entry point for this kind of document";
    run.exits(0).says(why);
    assert_eq!(row(&sandbox, "juniper"), json!([1, 0, 0, 0, 0, {why: 1}]));
    assert_eq!(
        row(&sandbox, "async-graphql-parser"),
        json!([1, 1, 0, 0, 0, {}])
    );
    assert_eq!(
        sandbox.summary()["impls"]["async-graphql-parser"]["bugs"],
        0
    );
}

#[test]
fn a_cap_is_stated_where_it_bites() {
    let sandbox = Sandbox::new();
    let operation = "query($a: Int @d) {a}";
    sandbox.write("many.graphql", format!("{operation}\n").repeat(12));
    sandbox.write(
        "log.jsonl",
        format!("{}\n", json!({"query": operation})).repeat(1005),
    );
    let run = |file| {
        sandbox
            .gqlconform(&format!("run {file} {ONE_PARSER}"))
            .exits(0)
    };
    run("many.graphql").says("at most 10 places of one fault");
    assert_eq!(
        items(&sandbox.only_finding("graphql-parser")["occurrences"]).len(),
        10
    );
    run("log.jsonl")
        .says("log.jsonl:1 and 1,004 more")
        .says("its first 1,000 places");
    assert_eq!(
        sandbox.only_finding("graphql-parser")["unlisted_occurrences"],
        5
    );
    run("null.graphql");
    assert_eq!(sandbox.summary()["files"]["caps"], json!([]));
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let sandbox = with_own_files();
    sandbox.write("package.json", r#"{"name": "shop"}"#);
    let run = |paths| sandbox.gqlconform(&format!("run {paths} {ONE_PARSER}"));
    run("package.json").refuses(&["package.json", "expected a request body"]);
    let both = run("package.json tagged.ts").exits(2).says("tagged.ts:6");
    assert!(
        both.stderr
            .contains("package.json is JSON of no known shape")
    );
    run(". --exclude results")
        .exits(0)
        .says("JSON of no known shape: 1");
}

#[test]
fn no_output_replaces_an_input() {
    let sandbox = with_own_files();
    let before = ["tagged.ts", "schema.graphql", "requests.jsonl"].map(|it| sandbox.read(it));
    let commands = [
        "run tagged.ts --sarif tagged.ts",
        "run . --junit tagged.ts",
        "run requests.jsonl --save-feed ./requests.jsonl",
        "run --feed requests.jsonl --markdown requests.jsonl",
        "run --suite validate --schema schema.graphql --sarif schema.graphql",
        "merge requests.jsonl --sarif requests.jsonl",
    ];
    for command in commands {
        sandbox
            .gqlconform(command)
            .refuses(&["would replace the input"]);
    }
    assert_eq!(
        ["tagged.ts", "schema.graphql", "requests.jsonl"].map(|it| sandbox.read(it)),
        before
    );
    assert!(!sandbox.path("results").exists());
}

#[test]
fn the_printed_link_opens_its_run() {
    let sandbox = with_own_files();
    let run = sandbox.gqlconform(&format!("run tagged.ts {ONE_PARSER}"));
    let id = sandbox.summary()["id"].as_str().unwrap().to_owned();
    run.says("file:///")
        .says(&format!("/results/index.html#/files?run={id}"));
}

#[test]
fn either_form_of_a_schema_gives_the_same_results() {
    let sandbox = with_own_files();
    sandbox.write("parts.ts", "gql`fragment OrderParts on Order { id }`");
    sandbox.write(
        "secret.graphql",
        "\n{ order(id: \"hiddenValue\") { __hiddenField } }",
    );
    let results = ["schema.graphql", "introspection.json"].map(|schema| {
        let files = "parts.ts tagged.ts requests.jsonl secret.graphql typo.graphql";
        let flags = "--adapters graphql-tools,apollo-compiler --no-corpus";
        let run = format!("run {files} --suite validate --schema {schema} {flags}");
        sandbox.gqlconform(&run).exits(0);
        let finding = sandbox.only_finding("graphql-tools");
        assert_eq!(
            finding["occurrences"],
            json!([{"path": "secret.graphql", "line": 2}])
        );
        for word in ["hidden", "Order", "shelf"] {
            assert!(!finding.to_string().contains(word), "{finding}");
        }
        let unparsed = json!({"the operation does not parse": 1});
        assert_eq!(
            row(&sandbox, "apollo-compiler"),
            json!([4, 0, 0, 0, 0, unparsed])
        );
        let account = sandbox.summary()["files"].clone();
        let invalid = items(&account["invalid"]["listed"]).iter();
        let places: Vec<_> = invalid.map(|it| json!([it["path"], it["line"]])).collect();
        assert_eq!(
            places,
            [json!(["secret.graphql", 2]), json!(["typo.graphql", 2])]
        );
        (
            finding["id"].clone(),
            row(&sandbox, "graphql-tools"),
            account,
        )
    });
    assert_eq!(results[0], results[1]);
}

#[test]
fn an_executor_runs_a_request_with_its_variables_and_an_operation_with_made_up_ones() {
    let sandbox = with_own_files();
    let flags = "--suite execute --adapters apollo-compiler --schema schema.graphql";
    let run = sandbox.gqlconform(&format!(
        "run --no-corpus {flags} requests.jsonl relay-map.json"
    ));
    run.exits(0).says("with variables made up for 1");
    assert_eq!(row(&sandbox, "apollo-compiler"), json!([4, 0, 0, 0, 0, {}]));
    assert_eq!(
        sandbox.summary()["impls"]["apollo-compiler"]["statuses"],
        json!({"accepted": 4})
    );

    sandbox.write("wrong.json", r#"{"id": [true]}"#);
    for (variables, status) in [("", "accepted"), ("--variables wrong.json", "rejected")] {
        let check = sandbox.gqlconform(&format!("check requests.jsonl {flags} {variables} --json"));
        let order = &check.exits(0).json()["inputs"][1];
        assert_eq!(
            (&order["line"], &order["reference"]["status"]),
            (&json!(4), &json!(status))
        );
        assert_eq!(order["parsers"]["apollo-compiler"]["status"], status);
    }
}

#[test]
fn an_engine_that_refuses_an_operation_early_has_rejected_it_wrongly() {
    let sandbox = with_own_files();
    let flags = "--suite validate --adapters graphql-tools --no-corpus --schema schema.graphql";
    let run = sandbox.gqlconform(&format!("run relay-map.json {flags}"));
    run.says("relay-map.json:3: its parser refuses the operation");
    assert_eq!(row(&sandbox, "graphql-tools"), json!([1, 1, 0, 0, 0, {}]));
}

#[test]
fn a_part_of_the_schema_that_its_parser_misreads_excuses_no_other_fault() {
    let sandbox = Sandbox::new();
    // async-graphql-parser takes every directive for repeatable.
    let schema = "type Query{a:U} union U=A type A{b:Int} directive@auth on FIELD_DEFINITION";
    sandbox.write("s.graphql", schema);
    sandbox.write("o.graphql", "{a{...on U{__typename}}}");
    let flags = "--suite execute --adapters async-graphql --no-corpus --fail-on bug";
    let run = sandbox.gqlconform(&format!("run o.graphql {flags} --schema s.graphql"));
    run.exits(1)
        .says("a fragment whose type condition is a union");
}

#[test]
fn the_list_of_schema_files_ends_at_an_operation_and_at_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("s.graphql", "type Query{a(id:ID):Int}");
    sandbox.write("typo.graphql", "tpye A{a:Int}");
    sandbox.write("notes.graphql", "# Nothing yet.\n");
    sandbox.write("src/a.ts", "gql`extend type Query{b:Int}`; gql`{nope}`");
    sandbox.write("o.graphql", "{a(id:98765432109876)}");
    let run =
        "run o.graphql --suite execute --adapters apollo-compiler --no-corpus --schema s.graphql";
    sandbox
        .gqlconform(&format!("{run} typo.graphql"))
        .refuses(&["typo.graphql:1"]);
    sandbox
        .gqlconform(&format!("{run} notes.graphql src"))
        .says("2 documents in 2 files");
    let invalid = &sandbox.summary()["files"]["invalid"];
    assert_eq!(
        (&invalid["count"], &invalid["listed"][0]["path"]),
        (&json!(1), &json!("src/a.ts"))
    );
}

#[test]
fn no_output_replaces_a_source_file_that_gave_no_document() {
    let sandbox = with_own_files();
    sandbox.write("other.ts", "gql`{${a}}`");
    sandbox
        .gqlconform(&format!("run . {ONE_PARSER} --sarif other.ts"))
        .refuses(&["would replace"]);
    for _ in 0..2 {
        sandbox
            .gqlconform(&format!("run . {ONE_PARSER} --sarif out.json"))
            .exits(0);
    }
}

#[test]
fn reduce_does_not_call_clean_what_it_could_not_judge() {
    with_own_files()
        .gqlconform("reduce commented.jsx --adapter juniper")
        .refuses(&["was not judged on commented.jsx"]);
}
