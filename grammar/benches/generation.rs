//! Bytes a second of CPU time, beside grammarinator's on the same grammar in the same run:
//! `cargo bench -p gqlconform-grammar`. `make grammarinator` installs it. With `GRAMMARS_V4`, three
//! grammars of that checkout of antlr/grammars-v4 join ours.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use gqlconform_grammar::{Generator, Grammar, Options};
use rustix::time::{ClockId, clock_gettime};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
/// grammarinator's inputs grow exponentially with the depth, so the default is beyond it.
const DEPTH: u32 = 20;
const TIME: Duration = Duration::from_secs(2);

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap()
}

fn ours(path: &Path, entry_rule: &str) -> f64 {
    let grammar = Grammar::load(path, &[]).unwrap();
    let options = Options {
        max_depth: DEPTH,
        ..Options::default()
    };
    let mut generator = Generator::new(&grammar, entry_rule, options).unwrap();
    let (start, mut bytes) = (cpu_time(), 0);
    while cpu_time() - start < TIME {
        for _ in 0..100 {
            bytes += black_box(generator.generate().unwrap()).text().len();
        }
    }
    bytes as f64 / (cpu_time() - start).as_secs_f64()
}

fn grammarinator(python: &Path, path: &Path, entry_rule: &str) -> f64 {
    let output = Command::new(python)
        .arg(Path::new(HERE).join("benches/yardstick.py"))
        .arg(path)
        .args([entry_rule, &DEPTH.to_string(), &TIME.as_secs().to_string()])
        .output()
        .unwrap();
    let rate = String::from_utf8_lossy(&output.stdout).trim().parse();
    rate.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

fn main() {
    let examples = Path::new(HERE).join("examples");
    let mut grammars = vec![
        (examples.join("FieldSet.g4"), "fieldSet"),
        (examples.join("calculator/Calculator.g4"), "calculation"),
    ];
    if let Some(checkout) = std::env::var_os("GRAMMARS_V4").map(PathBuf::from) {
        grammars.extend([
            (checkout.join("json/JSON.g4"), "json"),
            (checkout.join("sexpression/sexpression.g4"), "sexpr"),
            (checkout.join("graphql/GraphQL.g4"), "document"),
        ]);
    }
    let programs = Path::new(HERE).join("../target/grammarinator/bin");
    let is_installed = programs.join("grammarinator-process").exists();
    if !is_installed {
        println!("grammarinator is not installed, so there is no ratio; run `make grammarinator`.");
    }
    println!(
        "{:<16} {:>10} {:>19} {:>7}",
        "Grammar", "Ours, MB/s", "grammarinator, MB/s", "Ratio"
    );
    for (path, entry_rule) in grammars {
        let (name, ours) = (
            path.file_name().unwrap().to_string_lossy(),
            ours(&path, entry_rule),
        );
        print!("{name:<16} {:>10.2}", ours / 1e6);
        if is_installed {
            let theirs = grammarinator(&programs.join("python"), &path, entry_rule);
            print!(" {:>19.4} {:>7.0}", theirs / 1e6, ours / theirs);
        }
        println!();
    }
}
