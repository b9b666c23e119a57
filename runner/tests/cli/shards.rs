//! Runs in parts, and runs on inputs from elsewhere.

use serde_json::json;

use crate::sandbox::{QUICK, Sandbox};

#[test]
fn merged_shards_have_the_findings_of_one_run_with_feedback() {
    // Past 24,000 cases, batches are made from what earlier ones showed.
    let run = "run null.graphql --adapters cynic-parser,panics --no-corpus --seed 3 --cases 30100 --gates verdict,tree";
    let results = |sandbox: &Sandbox| {
        let summary = sandbox.summary();
        let counts = ["cases", "generated", "coverage"].map(|field| summary[field].clone());
        let findings = ["cynic-parser", "panics"].map(|parser| sandbox.findings(parser));
        (
            counts,
            summary["impls"]["cynic-parser"]["statuses"].clone(),
            findings,
        )
    };
    let (whole, parts) = (Sandbox::new(), Sandbox::new());
    whole
        .faulty(&format!("{run} --jobs 3"))
        .exits(0)
        .says("Grammar coverage: ");
    for shard in 1..=4 {
        parts
            .faulty(&format!("{run} --jobs 1 --shard {shard}/4 --out s{shard}"))
            .exits(0);
    }
    parts
        .faulty("merge s3 s1 s4 s2 --fail-on bug")
        .exits(1)
        .says("null.graphql:3");
    assert!(results(&whole).2[0].len() > 10);
    assert_eq!(results(&whole), results(&parts));
    let coverage = &whole.summary()["coverage"];
    assert_eq!(coverage["paths_reached"], coverage["paths"]);
}

#[test]
fn merge_takes_only_each_shard_of_one_run_once() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| {
        sandbox.faulty(&format!(
            "run --adapters correct --no-corpus --cases 10 {QUICK} {flags}"
        ))
    };
    for flags in [
        "--seed 1 --shard 1/3 --out a",
        "--seed 1 --shard 2/3 --out a",
        "--seed 1 --shard 3/3 --out b",
        "--seed 2 --shard 3/3 --out other-seed",
        "--seed 1 --shard 2/2 --out half",
        "--seed 1 --out plain",
    ] {
        run(flags).exits(0);
    }
    sandbox.write("cut.json", &sandbox.read("b/shards/3-of-3.json")[..40]);
    for (shards, words) in [
        ("a", "shard 3/3 is missing"),
        ("b", "shards 1/3, 2/3 are missing"),
        ("a b b", "shard 3/3 is repeated"),
        ("a other-seed", "they differ in seed (1 and 2)"),
        ("a half", "is one of 2 shards"),
        ("a plain", "plain holds no shard"),
        ("a cut.json", "cut.json is damaged"),
    ] {
        sandbox.faulty(&format!("merge {shards}")).refuses(&[words]);
    }
    sandbox
        .gqlconform("merge a b")
        .refuses(&["the shards judged correct", "--adapters"]);
    assert!(!sandbox.path("results").exists());
    sandbox
        .faulty("merge a b/shards/3-of-3.json")
        .exits(0)
        .says("10 cases");

    for (flags, words) in [
        ("--seed 1 --shard 0/2", "from 1 to N"),
        ("--seed 1 --shard 3/2", "from 1 to N"),
        ("--shard 1/2", "--seed"),
    ] {
        assert!(run(flags).exits(2).stderr.contains(words));
    }
}

#[test]
fn a_feed_takes_the_place_of_generated_inputs() {
    let sandbox = Sandbox::new();
    let run = "run --adapters cynic-parser --no-corpus --gates verdict --feed";
    let feed = "\u{FEFF}{\"input\":\"{a}\"}\r\n\nrubbish\n{\"input_base64\":\"e2EoKX0=\",\"goal\":\"executable\"}";
    sandbox
        .piped(feed.as_bytes(), &format!("{run} -"))
        .exits(0)
        .says("line 3 of -");
    assert_eq!(
        sandbox.only_finding("cynic-parser")["input"],
        json!("{a()}")
    );
    assert_eq!(sandbox.summary()["cases"], 2);
    sandbox
        .faulty(&format!("{run} null.graphql"))
        .refuses(&["line 1 of null.graphql", "`input`"]);
    sandbox
        .faulty(&format!("{run} absent"))
        .refuses(&["cannot read absent"]);
}

#[test]
fn a_saved_feed_gives_the_findings_of_its_run() {
    let sandbox = Sandbox::new();
    let run = "run --adapters cynic-parser --no-corpus --gates verdict,tree";
    sandbox
        .faulty(&format!(
            "{run} --seed 1 --cases 400 --save-feed saved.jsonl"
        ))
        .exits(0);
    let generated = sandbox.findings("cynic-parser");
    sandbox
        .faulty(&format!("{run} --feed saved.jsonl"))
        .exits(0)
        .says("400 cases");
    assert!(!generated.is_empty());
    assert_eq!(generated, sandbox.findings("cynic-parser"));
}
