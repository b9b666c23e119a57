//! Wrong use gets one line and exit 2 before any work, and hostile text stays text.

use crate::sandbox::{Sandbox, WITH_NULL, text};

#[test]
fn a_file_that_cannot_be_an_input_is_refused_by_every_command() {
    let sandbox = Sandbox::new();
    let utf16: Vec<_> = "\u{FEFF}{a}"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    sandbox.write("wide.graphql", &utf16);
    sandbox.write("unmarked.graphql", &utf16[2..]);
    sandbox.write("deep.graphql", format!("{{a(x:{}", "[".repeat(1_000_100)));
    let refusals = [
        ("missing.graphql", "", "No such file"),
        ("wide.graphql", "", "UTF-16"),
        ("unmarked.graphql", "", "UTF-16"),
        ("deep.graphql", "", "--max-depth"),
        ("null.graphql", "--max-depth 1", "--max-depth"),
        ("null.graphql", "--max-size 20", "--max-size"),
    ];
    for command in ["run", "check", "canon", "reduce --adapter graphql-parser"] {
        for (file, flags, cause) in refusals {
            sandbox
                .gqlconform(&format!("{command} {file} {flags}"))
                .refuses(&[file, cause]);
        }
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_wrong_name_or_folder_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("notes/readme.txt", "");
    let suggestion = "did you mean `apollo-parser`";
    let refusals = [
        ("run --adapters apolo-parser", suggestion),
        ("run --reference apolo-parser", suggestion),
        ("check null.graphql --adapters apolo-parser", suggestion),
        ("canon null.graphql --adapter apolo-parser", suggestion),
        ("reduce null.graphql --adapter apolo-parser", suggestion),
        ("run --reference graphql-js-17", "`node` is not on PATH"),
        (
            "run --reference cynic-parser --adapters cynic-parser",
            "no parser left",
        ),
        ("run notes", "no GraphQL document in notes"),
        ("run --known-issues nowhere", "nowhere"),
        ("gen --generator operatoin", "did you mean `operation`"),
        // Nobody can make a folder under a file, not even root.
        (
            "run --out null.graphql/results",
            "cannot write to the folder null.graphql/results",
        ),
        (
            "gen --out null.graphql/cases",
            "cannot write to the folder null.graphql/cases",
        ),
    ];
    for (command, cause) in refusals {
        sandbox.gqlconform(command).refuses(&[cause]);
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn no_escape_from_an_input_a_path_or_a_parser_reaches_the_terminal() {
    let sandbox = Sandbox::new();
    let file = "\x1b[2J\u{9b}31m.graphql";
    sandbox.write(file, format!("# \x1b[2J\n{WITH_NULL}"));
    sandbox.write("string.graphql", "{a(x: \"\x1b[2J\u{9b}31m\")}");
    sandbox.write("stray.graphql", "{a \x1b[2J\u{9b}}");
    let assert_tame = |command: &str| {
        let outcome = sandbox.faulty(command);
        let output = outcome.stdout + &outcome.stderr;
        assert!(!output.is_empty());
        assert!(
            !output.contains(|character: char| character.is_control() && character != '\n'),
            "{command:?}: {output:?}"
        );
    };
    let inputs = format!(
        "{file} string.graphql stray.graphql --adapters shouts,graphql-parser,apollo-parser"
    );
    let commands = [
        format!("check {inputs}"),
        format!("check {inputs} --json"),
        format!("run {inputs} --no-corpus"),
        format!("run null.graphql --adapters shouts --no-corpus --out {file}.out"),
        format!("reduce {file} --adapter shouts"),
        format!("canon {file} --adapter shouts"),
        format!("check missing{file}"),
        "canon string.graphql".to_owned(),
        "triage".to_owned(),
    ];
    commands.iter().for_each(|command| assert_tame(command));
    let finding = sandbox.only_finding("shouts");
    assert_tame(&format!("repro {}", text(&finding["id"])));
    assert_tame(&format!("repro {} --json", text(&finding["id"])));

    let report = sandbox
        .faulty(&format!("check {file} --adapters correct --json"))
        .json();
    assert_eq!(
        report["inputs"][0]["path"], file,
        "JSON escapes it, and loses nothing"
    );
}
