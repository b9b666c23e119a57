use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::reference::{Problem, Rule, parse};
use graphql_fuzz::*;

use crate::{has_repeat, nodes_of, parsed, samples};

fn trees(mut generate: impl FnMut(&mut StdRng) -> String) -> Vec<Tree> {
    samples(200, |r| parsed(&generate(r)))
}

fn has_all(tree: &Tree, kinds: &[Kind]) -> bool {
    kinds
        .iter()
        .all(|&kind| nodes_of(tree, kind).next().is_some())
}

#[test]
fn an_operation_stands_alone_within_its_depth() {
    let trees = trees(|r| gen_operation(r, 3));
    for tree in &trees {
        assert!(
            tree.root()
                .children()
                .map(|node| node.kind())
                .eq([Kind::OperationDefinition])
        );
    }
    assert_eq!(trees.iter().map(Tree::depth).max(), Some(3));
}

#[test]
fn multiple_operations_at_times_clash() {
    let trees = trees(|r| gen_multi_operation_document(r, 3));
    let names: Vec<Vec<_>> = trees
        .iter()
        .map(|tree| {
            nodes_of(tree, Kind::OperationDefinition)
                .map(|node| node.name())
                .collect()
        })
        .collect();
    assert!(names.iter().all(|names| names.len() >= 2));
    assert!(names.iter().any(|names| has_repeat(names.iter().flatten())));
    assert!(
        names
            .iter()
            .any(|names| names.contains(&None) && names.iter().any(Option::is_some))
    );
    assert!(
        names
            .iter()
            .any(|names| !names.contains(&None) && !has_repeat(names.iter()))
    );
}

#[test]
fn chains_have_the_exact_depth() {
    for depth in [1, 2, 7, 150] {
        assert_eq!(parsed(&gen_deeply_nested_operation(depth)).depth(), depth);
        let typed = trees(|r| gen_nested_typed_inline_fragments(r, depth));
        let typeless = trees(|r| gen_nested_typeless_inline_fragments(r, depth));
        for (trees, has_condition) in [(typed, true), (typeless, false)] {
            for tree in trees {
                let conditions = nodes_of(&tree, Kind::InlineFragment)
                    .map(|node| node.child(Kind::NamedType).is_some());
                assert_eq!(conditions.collect::<Vec<_>>(), vec![has_condition; depth]);
                assert_eq!(tree.depth(), depth + 1);
            }
        }
        for tree in trees(|r| gen_complex_object_argument_query(r, depth)) {
            assert_eq!(tree.depth(), depth + 1);
            assert!(has_all(
                &tree,
                &[Kind::ObjectValue, Kind::ListValue][..depth.min(2)]
            ));
        }
    }
}

#[test]
fn variables_carry_directives_with_and_without_a_default() {
    for tree in trees(gen_directive_on_variable_definition) {
        let mut has_default = Vec::new();
        for variable in nodes_of(&tree, Kind::VariableDefinition) {
            assert!(variable.child(Kind::Directive).is_some());
            has_default.push(
                variable
                    .children()
                    .any(|child| child.kind().is_value() && child.kind() != Kind::Variable),
            );
        }
        assert!(has_default.contains(&true) && has_default.contains(&false));
    }
}

#[test]
fn one_variable_is_repeated_and_one_unused() {
    for tree in trees(gen_unused_and_duplicate_variables) {
        let variables_of =
            |kind| nodes_of(&tree, kind).filter_map(|node| node.child(Kind::Variable)?.name());
        assert!(has_repeat(variables_of(Kind::VariableDefinition)));
        assert!(
            variables_of(Kind::VariableDefinition)
                .any(|name| variables_of(Kind::Argument).all(|used| used != name))
        );
    }
}

#[test]
fn an_empty_selection_is_the_only_flaw() {
    for text in samples(300, gen_empty_selection_operation) {
        let violation = parse(&text, Goal::Executable, Edition::September2025).unwrap_err();
        assert_eq!(
            (violation.rule, violation.problem),
            (Rule::SelectionSet, Problem::Empty)
        );
        assert!(parse(&text, Goal::Executable, Edition::Draft).is_ok());
    }
}

const DEFINITIONS: &[Kind] = &[
    Kind::SchemaDefinition,
    Kind::DirectiveDefinition,
    Kind::ScalarTypeDefinition,
    Kind::ObjectTypeDefinition,
    Kind::InterfaceTypeDefinition,
    Kind::UnionTypeDefinition,
    Kind::EnumTypeDefinition,
    Kind::InputObjectTypeDefinition,
];

#[test]
fn a_schema_has_every_definition_and_root_within_its_count() {
    for (max_types, most) in [(0, 8), (12, 12)] {
        let trees = trees(|r| gen_schema(r, max_types));
        for tree in &trees {
            assert!(has_all(tree, DEFINITIONS));
            let mut roots: Vec<_> = nodes_of(tree, Kind::Operation)
                .map(|node| node.text())
                .collect();
            roots.sort();
            assert_eq!(roots, ["mutation", "query", "subscription"]);
        }
        // The schema's and the directive's definitions are not types.
        assert_eq!(
            trees
                .iter()
                .map(|tree| tree.root().children().count() - 2)
                .max(),
            Some(most)
        );
    }
}

#[test]
fn all_that_can_be_described_is_in_both_styles() {
    for text in samples(200, gen_described_schema) {
        let tree = parsed(&text);
        assert!(has_all(&tree, DEFINITIONS));
        assert!(has_all(
            &tree,
            &[
                Kind::FieldDefinition,
                Kind::InputValueDefinition,
                Kind::EnumValueDefinition
            ]
        ));
        for node in tree.nodes() {
            let can_be_described = node
                .kind()
                .slots()
                .iter()
                .any(|slot| slot.name == "description");
            assert_eq!(node.child(Kind::Description).is_some(), can_be_described);
        }
        let is_block: Vec<_> = nodes_of(&tree, Kind::Description)
            .map(|node| text[node.span().unwrap()].starts_with("\"\"\""))
            .collect();
        assert!(is_block.contains(&true) && is_block.contains(&false));
    }
}

#[test]
fn all_five_specified_directives_occur() {
    for tree in trees(gen_specified_directives_schema) {
        let has = |kind, name| nodes_of(&tree, kind).any(|node| node.name() == Some(name));
        assert!(
            ["skip", "include"]
                .iter()
                .all(|name| has(Kind::DirectiveDefinition, name))
        );
        assert!(
            ["deprecated", "specifiedBy", "oneOf"]
                .iter()
                .all(|name| has(Kind::Directive, name))
        );
    }
}

#[test]
fn all_seven_extensions_occur() {
    let extensions = [
        Kind::SchemaExtension,
        Kind::ScalarTypeExtension,
        Kind::ObjectTypeExtension,
        Kind::InterfaceTypeExtension,
        Kind::UnionTypeExtension,
        Kind::EnumTypeExtension,
        Kind::InputObjectTypeExtension,
    ];
    assert!(
        trees(gen_all_extension_kinds_schema)
            .iter()
            .all(|tree| has_all(tree, &extensions))
    );
}

#[test]
fn input_types_refer_to_each_other_five_deep() {
    for tree in trees(gen_deeply_nested_input_schema) {
        let inputs: Vec<_> = nodes_of(&tree, Kind::InputObjectTypeDefinition).collect();
        assert!(inputs.len() > 5);
        for pair in inputs.windows(2) {
            assert!(
                pair[0]
                    .descendants()
                    .any(|node| node.kind() == Kind::NamedType && node.name() == pair[1].name())
            );
        }
    }
}

#[test]
fn values_are_of_every_kind_within_their_depth() {
    let trees = samples(1000, |r| parsed(&format!("{{a(x:{})}}", gen_value(r, 2))));
    for &kind in Kind::ALL.iter().filter(|kind| kind.is_value()) {
        assert_eq!(
            trees.iter().any(|tree| has_all(tree, &[kind])),
            kind != Kind::Variable,
            "{kind}"
        );
    }
    assert_eq!(trees.iter().map(Tree::depth).max(), Some(3));
}

#[test]
fn names_miss_in_every_way() {
    let names = samples(1000, gen_name);
    let flaws: [fn(&String) -> bool; 6] = [
        |name| name.is_empty(),
        |name| name.starts_with(|first: char| first.is_ascii_digit()),
        |name| name.starts_with('\u{FEFF}'),
        |name| name.contains('-'),
        |name| name.contains(' '),
        |name| name.contains('α'),
    ];
    assert_eq!(flaws.map(|flaw| names.iter().any(flaw)), [true; 6]);
}
