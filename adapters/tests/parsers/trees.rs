use std::collections::BTreeSet;

use gqlconform_adapters::ADAPTERS;
use gqlconform_reference::{Goal, Kind, Loss};
use graphql_fuzz::{Capabilities, Stage, Status};

use crate::comparison::{adapter, mismatches, observe, reads, reference};

/// cynic-parser gives a field's name the span of its alias.
pub const CYNIC_NAME_SPAN: &str = "place of Name in Field";

/// bluejay-parser ends a spread's span before its directives.
pub const BLUEJAY_SPREAD_SPAN: &str = "place of FragmentSpread in SelectionSet";
/// graphql-query counts the indent of a blank line, and keeps the last line feed.
const GRAPHQL_QUERY_BLOCK_STRING: &str = r#"Some(StringValue("  block\n    string\n")) for Some(StringValue("block\n  string")) in ListValue"#;

#[test]
fn every_kind_of_node_that_a_parser_accepts_is_mapped() {
    for adapter in ADAPTERS {
        let mut unseen: BTreeSet<_> = Kind::ALL.iter().copied().collect();
        let (mut found, mut shown) = (BTreeSet::new(), BTreeSet::new());
        for input in include_str!("every_kind.graphql").split("\n\n") {
            let (goal, expected) = reference(input).expect(input);
            if !reads(adapter, goal) {
                continue;
            }
            let kept = expected.project((adapter.subject)().losses());
            shown.extend(kept.nodes().map(|node| node.kind()));
            let seen = observe(adapter, input, goal);
            assert_eq!(seen.death, None, "{} on {input}", adapter.name);
            let Some(actual) = seen.tree else { continue };
            found.extend(mismatches(adapter, input, &expected, &actual));
            unseen.retain(|&kind| actual.nodes().all(|node| node.kind() != kind));
        }
        unseen.retain(|kind| shown.contains(kind) || *kind == Kind::DirectiveExtension);
        let (rejected_kinds, faults): (&[Kind], &[&str]) = match adapter.name {
            "graphql-parser" | "graphql-tools" => {
                (&[Kind::SchemaExtension, Kind::DirectiveExtension], &[])
            }
            "cynic-parser" => (&[Kind::DirectiveExtension], &[CYNIC_NAME_SPAN]),
            "bluejay-parser" => (&[Kind::DirectiveExtension], &[BLUEJAY_SPREAD_SPAN]),
            "graphql-query" => (
                &[Kind::Description, Kind::DirectiveExtension],
                &[GRAPHQL_QUERY_BLOCK_STRING],
            ),
            "apollo-parser" | "async-graphql-parser" | "juniper" => {
                (&[Kind::DirectiveExtension], &[])
            }
            // A run reports the faults of any other, and its known issues pin them.
            _ => continue,
        };
        assert_eq!(Vec::from_iter(found), faults, "{}", adapter.name);
        assert_eq!(Vec::from_iter(unseen), rejected_kinds, "{}", adapter.name);
    }
}

/// Two documents that differ only in what the loss names.
fn pair_for(loss: Loss) -> [&'static str; 2] {
    match loss {
        Loss::ObjectFieldOrder => ["{f(x:{a:1 b:2})}", "{f(x:{b:2 a:1})}"],
        Loss::RepeatedObjectFields => ["{f(x:{a:1 b:2 a:3})}", "{f(x:{a:3 b:2})}"],
        Loss::ExecutableDefinitionOrder => [
            "fragment F on T{a} query A{a}",
            "query A{a} fragment F on T{a}",
        ],
        Loss::TypeDefinitions => ["scalar A", "scalar B"],
        Loss::NullDefault => ["query($a:I=null){a}", "query($a:I){a}"],
        Loss::IntInFloatDefault => ["query($a:[Float]=[1]){a}", "query($a:[Float]=[1.0]){a}"],
        Loss::RootOperationOrder => ["schema{query:Q mutation:M}", "schema{mutation:M query:Q}"],
        Loss::Omitted {
            parent: Kind::VariableDefinition,
            child: Kind::Description,
        } => ["query(\"d\" $a:I){a}", "query($a:I){a}"],
        other => panic!("no documents show the loss of {other}"),
    }
}

#[test]
fn a_parser_declares_exactly_the_losses_that_it_has() {
    let losses_of = |adapter: &gqlconform_adapters::Adapter| (adapter.subject)().losses().to_vec();
    for loss in ADAPTERS.iter().flat_map(losses_of) {
        for adapter in ADAPTERS {
            let [first, second] = pair_for(loss).map(|input| {
                let (goal, expected) = reference(input).expect(input);
                let actual =
                    (reads(adapter, goal)).then(|| observe(adapter, input, goal).tree)??;
                let mut found = mismatches(adapter, input, &expected, &actual);
                found.retain(|it| it != CYNIC_NAME_SPAN);
                assert_eq!(found, [""; 0], "{} on {input}", adapter.name);
                Some(actual)
            });
            let is_lost = first.is_some() && first == second;
            let declared = losses_of(adapter);
            let is_implied =
                loss == Loss::RootOperationOrder && declared.contains(&Loss::TypeDefinitions);
            assert_eq!(
                declared.contains(&loss) || is_implied,
                is_lost,
                "{}: {loss}",
                adapter.name
            );
        }
    }
}

#[test]
fn a_wrong_value_is_passed_on() {
    for (name, input, kind, text) in [
        (
            "graphql-parser",
            r#"{a(x:"\b")}"#,
            Kind::StringValue,
            "\u{10}",
        ),
        (
            "graphql-tools",
            r#"{a(x:"\b")}"#,
            Kind::StringValue,
            "\u{10}",
        ),
        (
            "cynic-parser",
            r#"{a(x:"\b")}"#,
            Kind::StringValue,
            "\u{10}",
        ),
        (
            "juniper",
            "{a(x:\"\"\"\na\"\"\")}",
            Kind::StringValue,
            "\na",
        ),
        (
            "graphql-query",
            "{a(x:\"\"\"\na\"\"\")}",
            Kind::StringValue,
            "a\n",
        ),
        (
            "async-graphql-parser",
            "{a(x:100000000000000000001)}",
            Kind::FloatValue,
            "1e20",
        ),
    ] {
        let tree = observe(adapter(name), input, Goal::Executable)
            .tree
            .unwrap();
        let value = tree.nodes().last().unwrap();
        assert_eq!((value.kind(), value.text()), (kind, text), "{name}");
    }
}

#[test]
fn a_parser_that_keeps_the_digits_holds_an_integer_of_any_size() {
    let input = "{a(x:[2147483648 -123456789012345678901234567890123456789012])}";
    for name in ["apollo-parser", "bluejay-parser", "graphql-query"] {
        let tree = observe(adapter(name), input, Goal::Executable).tree;
        assert_eq!(tree, Some(reference(input).unwrap().1), "{name}");
    }
}

#[test]
fn a_lazy_decoder_panics_while_the_tree_is_read() {
    let input = "\"\"\"\n\u{3000}a\n b\"\"\" scalar S";
    let death = observe(adapter("cynic-parser"), input, Goal::Schema)
        .death
        .unwrap();
    assert_eq!(death.stage, Stage::Read);
    assert!(
        death.to_string().contains("src/common/strings.rs"),
        "{death}"
    );
}

#[test]
fn an_absent_child_is_left_out() {
    let seen = observe(adapter("apollo-parser"), "{a(x)}", Goal::Executable);
    assert_eq!(seen.status(), Status::Accepted);
    assert_eq!(
        seen.tree.unwrap().check_shape(),
        Err("Argument has no value".into())
    );
}

/// The other parsers limit the depth, or overflow before the adapter is reached.
#[test]
fn reading_a_deep_tree_does_not_overflow() {
    let depth = 50_000;
    let (fields, lists, ends) = ("{a".repeat(depth), "[".repeat(depth), "]".repeat(depth));
    let input = format!("{fields}(x:{lists}{ends}){}", "}".repeat(depth));
    let subject = (adapter("cynic-parser").subject)();
    let seen = subject.observe(&input, Goal::Executable, Capabilities::TREE, &|_| {});
    assert_eq!(seen.tree.unwrap().depth(), 2 * depth);
}
