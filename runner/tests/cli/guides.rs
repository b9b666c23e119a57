//! The guides in `docs/guides/`, followed as a reader would.
//!
//! - A `graphql` block is the file that the comment on its first line names.
//! - Each command of an `sh` block must exit 0, or as a closing `# exits N` says.
//! - A `text` block has lines that the `sh` block before it prints, in order. `…` stands for any text.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::sandbox::{GQLCONFORM, Outcome, Sandbox};

const GUIDES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/guides");

struct Block {
    language: String,
    body: String,
}

impl Block {
    fn all_of(guide: &str) -> Vec<Self> {
        let page = fs::read_to_string(Path::new(GUIDES).join(guide)).unwrap();
        let fenced = page.split("\n```").skip(1).step_by(2);
        fenced
            .map(|block| block.split_once('\n').unwrap())
            .map(|(language, body)| Self {
                language: language.into(),
                body: body.into(),
            })
            .collect()
    }

    /// Each with its exit code.
    fn commands(&self) -> Vec<(String, i32)> {
        if self.language != "sh" {
            return Vec::new();
        }
        (self.body.replace("\\\n", "").lines())
            .map(|line| line.split_once("# exits ").unwrap_or((line, "0")))
            .map(|(command, code)| (command.into(), code.parse().unwrap()))
            .collect()
    }

    fn builds_a_crate(&self) -> bool {
        let signs = ["@", "--suite", "bisect"];
        self.language == "sh" && signs.iter().any(|sign| self.body.contains(sign))
    }
}

fn shell(sandbox: &Sandbox, command: &str) -> Outcome {
    let ours = Path::new(GQLCONFORM).parent().unwrap().display();
    let path = format!("{ours}:{}", env::var("PATH").unwrap());
    let mut shell = sandbox.command_of("/bin/sh".as_ref(), "-c");
    shell.arg(command).env("PATH", path);
    shell.output().unwrap().into()
}

/// The width of a table's columns is left free.
fn fits(line: &str, pattern: &str) -> bool {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (line, pattern) = (words(line), words(pattern));
    match pattern.split_once('…') {
        Some((start, end)) => (line.strip_prefix(start)).is_some_and(|rest| rest.ends_with(end)),
        None => line == pattern,
    }
}

fn follow(sandbox: &Sandbox, blocks: impl IntoIterator<Item = Block>) {
    let mut printed = None;
    for block in blocks {
        match block.language.as_str() {
            "graphql" => {
                let name = block.body.lines().next().unwrap().strip_prefix("# ");
                sandbox.write(name.unwrap(), format!("{}\n", block.body));
            }
            "sh" => {
                let printed = printed.insert(String::new());
                for (command, code) in block.commands() {
                    let outcome = shell(sandbox, &command);
                    eprintln!("$ {command}\n{}", outcome.stdout);
                    printed.push_str(&outcome.exits(code).stdout);
                }
            }
            "text" => {
                let mut lines = printed.as_deref().unwrap().lines();
                for pattern in block.body.lines().filter(|it| !["", "…"].contains(it)) {
                    let is_printed = lines.any(|line| fits(line, pattern));
                    assert!(is_printed, "the last commands did not print: {pattern}");
                }
            }
            // A workflow, which only GitHub can run.
            "yaml" => {}
            other => panic!("nothing checks a block of `{other}`"),
        }
    }
    assert!(printed.is_some(), "no command was run");
}

/// Building gqlconform has left the source of the linked release in cargo's home.
fn in_a_checkout_of_graphql_parser() -> Sandbox {
    let home = env::var_os("CARGO_HOME")
        .map_or_else(|| env::home_dir().unwrap().join(".cargo"), PathBuf::from);
    let source = (fs::read_dir(home.join("registry/src")).unwrap())
        .map(|registry| registry.unwrap().path().join("graphql-parser-0.4.1"))
        .find(|source| source.is_dir())
        .expect("the guides are about graphql-parser 0.4.1");
    let sandbox = Sandbox::with_cargo();
    sandbox.copy(source.to_str().unwrap());
    sandbox
}

#[test]
fn the_steps_before_the_first_build_work() {
    for guide in ["choose.md", "triage.md"] {
        let blocks = Block::all_of(guide).into_iter();
        let quick = blocks.take_while(|block| !block.builds_a_crate());
        follow(&Sandbox::with_cargo(), quick);
    }
}

/// `--help` is heeded only once the arguments before it are recognized.
#[test]
fn every_command_has_the_flags_that_a_guide_gives_it() {
    let sandbox = Sandbox::new();
    for guide in fs::read_dir(GUIDES).unwrap() {
        let blocks = Block::all_of(guide.unwrap().file_name().to_str().unwrap());
        for (command, _) in blocks.iter().flat_map(Block::commands) {
            if let Some(arguments) = command.strip_prefix("gqlconform ") {
                sandbox.gqlconform(&format!("{arguments} --help")).exits(0);
            }
        }
    }
}

#[test]
#[ignore = "builds two engines and two releases"]
fn choosing_and_upgrading_works_to_the_end() {
    follow(&Sandbox::with_cargo(), Block::all_of("choose.md"));
}

#[test]
#[ignore = "builds a checkout twice"]
fn judging_a_checkout_works_to_the_end() {
    let sandbox = in_a_checkout_of_graphql_parser();
    follow(&sandbox, Block::all_of("checkout.md"));
}

#[test]
#[ignore = "builds old releases and a checkout"]
fn triage_works_to_the_end() {
    let sandbox = in_a_checkout_of_graphql_parser();
    follow(&sandbox, Block::all_of("triage.md"));
}
