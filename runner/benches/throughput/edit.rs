//! From an edit in a checkout of graphql-parser to `repro`'s answer, by the clock on the wall.

use std::path::Path;
use std::process::Command;

use cargo_metadata::MetadataCommand;

use crate::compare;
use crate::measure::{BOTH, cost_of};

const FUNCTION: &str = "fn skip_whitespace(&mut self) {";

pub fn to_answer() {
    let metadata = MetadataCommand::new().exec().expect("cargo runs");
    let mut packages = metadata.packages.iter();
    let package = packages.find(|it| *it.name == "graphql-parser");
    let source = package.and_then(|it| it.manifest_path.parent());
    let folder = tempfile::tempdir().expect("a temporary folder");
    let checkout = folder.path().join("graphql-parser");
    let mut copy = Command::new("cp");
    copy.arg("-R").arg(source.expect("it is a dependency"));
    assert!(cost_of(copy.arg(&checkout)).status.success());

    let repro = "repro KI-GRAPHQL-PARSER-372B0F08 --adapter graphql-parser@path=graphql-parser";
    let seconds = BOTH.map(|it| {
        after_edits(
            &checkout,
            it.command(folder.path()).args(repro.split(' ')),
            1,
        )
    });
    compare("seconds", seconds);
    let mut cargo = Command::new(env!("CARGO"));
    let own = after_edits(
        &checkout,
        cargo.args(["build", "--quiet"]).current_dir(&checkout),
        0,
    );
    println!("  `cargo build` in the checkout takes {own:.2}");
}

/// The middle one of three times, after a first build.
fn after_edits(checkout: &Path, command: &mut Command, exit_code: i32) -> f64 {
    let file = checkout.join("src/tokenizer.rs");
    let mut seconds = [0; 4].map(|_| {
        let text = std::fs::read_to_string(&file).expect("graphql-parser has it");
        let edit = format!("{FUNCTION} std::hint::black_box({});", text.len());
        assert!(text.contains(FUNCTION));
        std::fs::write(&file, text.replace(FUNCTION, &edit)).expect("it can be written");
        let cost = cost_of(command);
        assert_eq!(cost.status.code(), Some(exit_code), "{command:?}");
        cost.wall_seconds
    });
    seconds[1..].sort_by(f64::total_cmp);
    seconds[2]
}
