use std::collections::HashSet;
use std::sync::LazyLock;

use graphql_fuzz::reference::{DIRECTIVE_LOCATIONS, DRAFT_DIRECTIVE_LOCATIONS};
use graphql_fuzz::{Edition, Kind, Options, Tree};

use crate::{documents, nodes_of};

static DOCUMENTS: LazyLock<Vec<(String, Tree)>> =
    LazyLock::new(|| documents(&Options::default().with_edition(Edition::Draft), 10_000));

fn texts_of(kind: Kind) -> HashSet<&'static str> {
    DOCUMENTS
        .iter()
        .flat_map(|(_, tree)| nodes_of(tree, kind))
        .map(|node| node.text())
        .collect()
}

#[test]
fn every_kind_of_node_stands_in_every_parent_that_can_hold_it() {
    let reached: HashSet<_> = (DOCUMENTS.iter())
        .flat_map(|(_, tree)| tree.nodes())
        .flat_map(|parent| {
            parent
                .children()
                .map(move |child| (parent.kind(), child.kind()))
        })
        .collect();
    for &parent in Kind::ALL {
        for &child in parent.slots().iter().flat_map(|slot| slot.kinds) {
            // The one slot that is wider than the grammar: default values are constant.
            let is_possible = (parent, child) != (Kind::InputValueDefinition, Kind::Variable);
            assert_eq!(
                reached.contains(&(parent, child)),
                is_possible,
                "{child} in {parent}"
            );
        }
    }
}

#[test]
fn keywords_are_names_and_prefixes_in_every_position() {
    let named = || {
        DOCUMENTS
            .iter()
            .flat_map(|(_, tree)| tree.nodes())
            .filter_map(|node| Some((node.kind(), node.name()?)))
    };
    let reached: HashSet<_> = named().collect();
    let prefixed: HashSet<_> = reached
        .iter()
        .filter(|(_, name)| name.len() > 4 && name.starts_with("true"))
        .map(|&(kind, _)| kind)
        .collect();
    for kind in reached
        .iter()
        .map(|&(kind, _)| kind)
        .collect::<HashSet<_>>()
    {
        assert!(prefixed.contains(&kind), "{kind}");
        let is_forbidden = |name| match kind {
            Kind::FragmentSpread | Kind::FragmentDefinition => name == "on",
            Kind::EnumValueDefinition => name != "on",
            _ => false,
        };
        for name in ["on", "true", "false", "null"] {
            assert_eq!(
                reached.contains(&(kind, name)),
                !is_forbidden(name),
                "{name} in {kind}"
            );
        }
    }
}

#[test]
fn every_location_occurs() {
    let all = DIRECTIVE_LOCATIONS
        .iter()
        .chain(DRAFT_DIRECTIVE_LOCATIONS)
        .copied();
    assert_eq!(texts_of(Kind::Location), all.collect());
}

#[test]
fn numbers_reach_each_edge_and_one_past_it() {
    let integers = texts_of(Kind::IntValue);
    let highest =
        [i128::from(i32::MAX), i64::MAX.into(), u64::MAX.into()].map(|edge| [edge, edge + 1]);
    let lowest = [i128::from(i32::MIN), i64::MIN.into()].map(|edge| [edge, edge - 1]);
    for edge in highest.iter().chain(&lowest).flatten() {
        assert!(integers.contains(edge.to_string().as_str()), "{edge}");
    }
    assert!(integers.iter().any(|digits| digits.len() == 100));
    let floats = texts_of(Kind::FloatValue);
    assert!(
        ["-0.0", "1.0", "1e999", "1e-999"]
            .iter()
            .all(|float| floats.contains(float))
    );
}

#[test]
fn strings_and_ignored_tokens_take_every_shape() {
    #[rustfmt::skip]
    let shapes = [
        r#"\""#, r"\\", r"\/", r"\b", r"\f", r"\n", r"\r", r"\t", r"\u0000", r"\u001F", r"\u001f",
        r"\uD83D\uDE00", r"\u{1F600}", r"\u{00000", "\0", "\x1F", "é", "中", "😀", "\"\u{FEFF}",
        r#":"""""")"#, r#"""\""""""#, "\"\"\"\n\n", "\r\n\"\"\"", "\"\n\"\"\"", "\\\n\"\"\"", "\"\"\"#",
        "\n\u{3000}", "\n \t", "$ ", "@,", "$#", "...\u{FEFF}", "=|", "on|", "implements&", "1\"", "1-",
    ];
    for shape in shapes {
        assert!(
            DOCUMENTS.iter().any(|(text, _)| text.contains(shape)),
            "{shape:?}"
        );
    }
    assert!(texts_of(Kind::Name).iter().any(|name| name.len() >= 1024));
    assert!(
        texts_of(Kind::StringValue)
            .iter()
            .any(|text| text.len() >= 10_240)
    );
}
