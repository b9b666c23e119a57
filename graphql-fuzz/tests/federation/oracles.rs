//! A small sample for graphql-js and the composer. `make oracles` checks a large one.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Once;

use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
use graphql_fuzz::{Feature, Options, Schema, SchemaAwareGenerator, ValidationRule};
use serde_json::json;

use crate::{draw, github_schema, samples};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/oracles");

fn npm(arguments: &[&str]) {
    let mut npm = Command::new("npm");
    let output = npm.args(arguments).current_dir(FOLDER).output();
    let output = output.expect("these tests need npm");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
}

/// Whether every check held, and the oracle's output.
fn verdict(samples: &[u8]) -> (bool, String) {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        if !Path::new(FOLDER).join("node_modules").is_dir() {
            npm(&["ci"]);
        }
        npm(&["run", "build"]);
    });
    let mut node = Command::new("node")
        .arg(Path::new(FOLDER).join("dist/check.js"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    node.stdin.take().unwrap().write_all(samples).unwrap();
    let output = node.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), text)
}

#[test]
fn the_oracles_accept_a_sample() {
    let (mut lines, mut rng) = (Vec::new(), StdRng::seed_from_u64(2));
    samples::pairs(&mut lines, &mut rng, 150).unwrap();
    samples::federation(&mut lines, &mut rng, 100).unwrap();
    samples::given(&mut lines, &mut rng, include_str!("awkward.graphql"), 150).unwrap();
    let (holds, report) = verdict(&lines);
    assert!(holds, "{report}");
    assert!(report.contains("schemas validate: 150 of 150"), "{report}");
    assert!(
        report.contains("subgraphs compose together: 100 of 100"),
        "{report}"
    );
    for rule in ValidationRule::ALL {
        assert!(report.contains(&format!("near miss {rule}: ")), "{rule}");
    }
}

#[test]
fn pairs_validate_whichever_features_are_off() {
    let mut lines = Vec::new();
    for (turn, &feature) in Feature::ALL.iter().cycle().take(300).enumerate() {
        let others = Feature::ALL.iter().skip(turn % 7).step_by(turn % 11 + 1);
        let options = others
            .copied()
            .fold(Options::default().without(feature), Options::without);
        let generator = SchemaAwareGenerator::new(options.with_max_depth(turn % 9));
        let mut rng = StdRng::seed_from_u64(turn as u64);
        // Half of the schemas use what the requests may not.
        let sdl = match turn % 2 {
            0 => generator.schema(&mut rng),
            _ => SchemaAwareGenerator::default().schema(&mut rng),
        };
        let schema = Schema::parse(&sdl).unwrap();
        let requests = draw(3, |r| generator.request(r, &schema));
        let sample = json!({"kind": "generated", "sdl": sdl, "requests": requests, "misses": []});
        writeln!(lines, "{sample}").unwrap();
    }
    let (holds, report) = verdict(&lines);
    assert!(
        holds && report.contains("operations validate: 900 of 900"),
        "{report}"
    );
}

#[test]
fn the_oracles_refuse_faulty_samples() {
    let sdl = "type Query { a(b: Int): Int }";
    let miss =
        |rule, query| json!({"rule": rule, "reportedBy": "NoUnusedVariablesRule", "query": query});
    let samples = [
        json!({"kind": "generated", "sdl": "type Query", "requests": [], "misses": []}),
        json!({
            "kind": "given",
            "sdl": sdl,
            "requests": [{"query": "query($v: Int) { c }", "variables": {"v": "1"}}],
            "misses": [miss("of-none", "{ a }"), miss("of-two", "query($v: Int) { c }")],
        }),
        json!({"kind": "alone", "subgraphs": [{"name": "a", "sdl": "type Query { a: Unknown }"}]}),
        json!({"kind": "federated", "sdl": sdl, "query": "{ c }"}),
    ];
    let lines = samples.map(|it| format!("{it}\n")).concat();
    let (holds, report) = verdict(lines.as_bytes());
    assert!(!holds);
    assert_eq!(report.matches(": 0 of 1\n").count(), 7, "{report}");
}

#[test]
#[ignore = "reads ../shared"]
fn shared_github_schema_gives_what_the_oracles_accept() {
    let (mut lines, mut rng) = (Vec::new(), StdRng::seed_from_u64(2));
    samples::given(&mut lines, &mut rng, &github_schema(), 90).unwrap();
    let (holds, report) = verdict(&lines);
    assert!(holds, "{report}");
}
