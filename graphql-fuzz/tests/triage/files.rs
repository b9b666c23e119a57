use graphql_fuzz::reference::Lines;
use graphql_fuzz::{Kind, Tree};

use crate::{Overruled, causes, rejects_if};

fn lines_and_inputs(parser: Overruled, file: &str) -> Vec<(usize, String)> {
    let lines = Lines::of(file.as_bytes());
    causes(parser, file)
        .into_iter()
        .map(|cause| (lines.line_at(cause.origin.unwrap()), cause.input))
        .collect()
}

#[test]
fn each_fault_in_a_file_comes_with_its_line() {
    let parser = Overruled(|input, tree: Option<&Tree>| {
        let has_union = tree?
            .nodes()
            .any(|node| node.kind() == Kind::UnionTypeDefinition);
        rejects_if(has_union || input.contains("\\b") || input.contains("-0"))
    });
    let file = "scalar A\r\ntype B {\r\n  f(x: Int = -0): Int\r\n  g: Int\r\n  \"bell \\b\" h: Int\r\n}\r\nunion C = A | B\r\n";
    let expected = [(3, "{a(x:-0)}"), (5, "{a(x:\"\\b\")}"), (7, "union T")];
    assert_eq!(
        lines_and_inputs(parser, file),
        expected.map(|(line, input)| (line, input.to_owned()))
    );
}

#[test]
fn an_invalid_file_gives_each_violation_that_the_parser_lets_through() {
    let file = "query A {\n  a()\n  b\n  c(x: 01)\n}\nquery B { d }\n";
    let found = lines_and_inputs(Overruled(|_, _| Some(true)), file);
    assert_eq!(
        found.iter().map(|(line, _)| *line).collect::<Vec<_>>(),
        [2, 4]
    );
}

#[test]
fn a_file_that_a_parser_gets_right_gives_nothing() {
    assert_eq!(
        lines_and_inputs(Overruled(|_, _| None), "{a} fragment F on T {b}"),
        []
    );
}

#[test]
fn an_odd_gap_keeps_its_line_when_all_round_it_is_removed() {
    let parser = Overruled(|input, _| rejects_if(input.contains('\t')));
    let found = lines_and_inputs(parser, "query Q {\n  a\n  b\n  c\td\n}");
    assert_eq!(found, [(4, "\t{a}".to_owned())]);
}
