//! The gates on what few parsers have: recovered trees, printers of values and schema coordinates.

use graphql_fuzz::reference::{LexemeKind, check_coordinate, print_node, scan};
use graphql_fuzz::*;

use crate::faulty::{Parsed, parsing, right};

/// Sound, unless it `is_faulty`.
struct Extras {
    is_faulty: bool,
}

impl Target for Extras {
    type Ast<'a> = Tree;

    fn parse(&self, input: &str, goal: Goal) -> Parsed {
        right(input, goal)
    }
}

impl ToTree for Extras {
    fn build_tree(&self, ast: &Tree, tree: &mut TreeBuilder) {
        tree.copy(ast.root());
    }
}

impl PrintValues for Extras {
    fn print_values(&self, ast: &Tree) -> Vec<PlacedText> {
        let escape = if self.is_faulty { r"\u0027" } else { r"\u001B" };
        let values = ast.nodes().filter_map(|it| it.value());
        values
            .map(|it| {
                (
                    it.place().unwrap(),
                    print_node(it).replace(r"\u001B", escape),
                )
            })
            .collect()
    }
}

impl Recovers for Extras {
    fn recovered_names(&self, input: &str, _: Goal) -> Vec<PlacedText> {
        let kept = if self.is_faulty {
            input.replace('?', "")
        } else {
            input.into()
        };
        let names = scan(kept.as_bytes()).filter(|it| it.kind == LexemeKind::Name);
        names
            .map(|it| (Place::span(it.range.clone()), kept[it.range].into()))
            .collect()
    }
}

impl Coordinates for Extras {
    fn parse_coordinate(&self, input: &str) -> Result<String, Rejection> {
        let read = if self.is_faulty {
            input.replace(' ', "")
        } else {
            input.into()
        };
        check_coordinate(&read)
            .map(|()| read)
            .map_err(|_| Rejection::new("no"))
    }
}

fn causes(parser: &dyn Subject, input: &str) -> Vec<Cause> {
    let (judge, goal) = (Judge::new(Edition::default()), Goal::Executable);
    let divergences = judge.examine(parser, input, goal).unwrap().divergences;
    divergences
        .iter()
        .map(|it| judge.triage(parser, input, goal, it).unwrap())
        .collect()
}

#[test]
fn each_gate_catches_its_fault_and_holds_for_a_sound_parser() {
    let parser = |is_faulty| {
        Candidate::new(Extras { is_faulty })
            .with_print_values()
            .with_recovery()
            .with_coordinates()
    };
    for (input, gate, title) in [
        (r#"{ b a(x: "\u001b") }"#, Gate::Print, "Changes a string"),
        ("{ b ? a }", Gate::Offsets, "Gives a name the wrong span"),
        (
            "Query. user",
            Gate::Coordinates,
            "Accepts a schema coordinate with white space",
        ),
    ] {
        assert!(causes(&parser(false), input).is_empty(), "{input}");
        let found = causes(&parser(true), input);
        assert_eq!(found.len(), 1, "{found:?}");
        assert_eq!(found[0].gate, gate);
        assert!(found[0].title.starts_with(title), "{}", found[0].title);
    }
}

#[test]
fn an_error_is_too_early_only_before_the_element_that_it_breaks() {
    let at_the_start =
        parsing(|input, goal| right(input, goal).map_err(|it| it.at(Place::span(0..1))));
    assert_eq!(
        causes(&at_the_start, "{ a ? }")[0].title,
        "Places an error in the valid text before it"
    );
    assert!(causes(&at_the_start, "query Q ? { a }").is_empty());

    // It may have stopped at the `@`, which it wrongly refuses.
    let strict = parsing(|input, goal| right(&input.replace('@', "?"), goal));
    assert!(causes(&strict, "{ a @b c ? }").is_empty());
}
