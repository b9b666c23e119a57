//! Each federation generator is valid in syntax, and has the form that it is asked for.

use std::collections::{BTreeSet, HashSet};

use graphql_fuzz::FederationForm::{self, Either, Malformed, WellFormed};
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Goal, Kind, gen_federation_case, gen_malformed_federation_cost_schema};

use crate::spec::{is_well_formed, owners};
use crate::{draw, tree_of};

type Generate = fn(FederationForm, &mut StdRng) -> String;

#[rustfmt::skip]
const VARIED: &[Generate] = &[
    |form, r| form.federated_schema(r),
    |form, r| form.subgraphs(r).into_iter().map(|it| it.sdl).collect(),
    |form, r| form.federated_schema_and_operation(r, 4).0,
    |form, r| form.federated_operation(r, 5),
    |form, r| form.entity_type(r),
    |form, r| form.federated_extension_type(r),
    |form, r| form.federated_extends_type(r),
    |form, r| form.interface_object_type(r),
    |form, r| format!("scalar S @key(fields: \"{}\")", form.field_set(r, 4)),
    |form, r| form.key_directive(r),
    |form, r| form.requires_directive(r),
    |form, r| form.provides_directive(r),
    |form, r| form.override_directive(r),
    |form, r| form.tag_directive(r),
    |form, r| form.link_directive(r),
    |form, r| form.compose_directive(r),
    |form, r| form.cost_directive(r),
    |form, r| form.listsize_directive(r),
];

const BARE: &[Generate] = &[
    |form, r| form.external_directive(r),
    |form, r| form.extends_directive(r),
    |form, r| form.shareable_directive(r),
    |form, r| form.inaccessible_directive(r),
    |form, r| form.interface_object_directive(r),
];

fn flaws(text: &str) -> usize {
    let host = if text.starts_with('@') {
        "scalar S "
    } else {
        ""
    };
    let tree = tree_of(&format!("{host}{text}"), Goal::Document);
    owners(&tree).filter(|it| !is_well_formed(*it)).count()
}

#[test]
fn well_formed_output_has_no_flaw_and_malformed_output_has_one() {
    for generate in VARIED.iter().chain(BARE) {
        for (form, expected) in [(WellFormed, 0), (Malformed, 1)] {
            for text in draw(300, |r| generate(form, r)) {
                assert_eq!(flaws(&text), expected, "{text}");
            }
        }
    }
}

#[test]
fn either_form_makes_both_and_varies() {
    for generate in VARIED {
        let texts = draw(200, |r| generate(Either, r));
        let flawed = texts.iter().filter(|it| flaws(it) > 0).count();
        assert!((70..130).contains(&flawed), "{}", texts[0]);
        assert!(
            texts.iter().collect::<HashSet<_>>().len() > 40,
            "{}",
            texts[0]
        );
    }
}

#[test]
fn a_cost_schema_has_every_cost_directive_malformed_and_no_other() {
    for text in draw(300, gen_malformed_federation_cost_schema) {
        assert!(flaws(&text) > 0, "{text}");
        for owner in owners(&tree_of(&text, Goal::Schema)) {
            let is_cost = matches!(owner.name(), Some("cost" | "listSize"));
            assert_eq!(is_well_formed(owner), !is_cost, "{text}");
        }
    }
    for text in draw(100, |r| WellFormed.federation_cost_schema(r)) {
        assert_eq!(flaws(&text), 0, "{text}");
    }
}

#[test]
fn each_listed_shape_occurs() {
    #[rustfmt::skip]
    let rows: &[(Generate, &[&str])] = &[
        (|form, r| form.key_directive(r), &["\"\")", "unknown_", "fields: 1", "@key\n", "resolvable: false", ") @key", " { "]),
        (|form, r| form.requires_directive(r), &["\"\")", "@requires\n", " { "]),
        (|form, r| form.override_directive(r), &["from: \"\"", "@override\n", "percent("]),
        (|form, r| form.tag_directive(r), &["name: \"\"", "@tag\n", ") @tag"]),
        (|form, r| form.link_directive(r), &["/federation/v2.0", "v2.3", "v2.5", "/link/", "/join/", "@link(import", "url: 1"]),
        (|form, r| form.cost_directive(r), &["weight: 0)", "weight: -", ".", "weight: \"", "@cost\n", "null"]),
        (|form, r| form.listsize_directive(r), &["assumedSize: -", "slicingArguments: {", "sizedFields: [\"{", "requireOne"]),
        (|form, r| form.federated_schema(r), &["extend type", " @extends", " @requires(", " @provides(", " @interfaceObject", " @composeDirective("]),
    ];
    for (generate, shapes) in rows {
        let all = draw(2000, |r| generate(Either, r) + "\n").concat();
        for shape in *shapes {
            assert!(all.contains(shape), "{shape}");
        }
    }
}

#[test]
fn directives_stand_in_every_location_that_they_allow() {
    let mut places = BTreeSet::new();
    for subgraphs in draw(500, |r| WellFormed.subgraphs(r)) {
        let tree = tree_of(&subgraphs[0].sdl, Goal::Schema);
        for directive in owners(&tree) {
            let holders = directive.ancestors();
            let kind = holders.last().unwrap().kind();
            let is_argument = kind == Kind::InputValueDefinition && holders.len() > 3;
            if kind != Kind::ObjectTypeExtension {
                places.insert((directive.name().unwrap().to_owned(), kind, is_argument));
            }
        }
    }
    let expected = [
        ("inaccessible", 10),
        ("tag", 10),
        ("cost", 6),
        ("external", 2),
        ("shareable", 2),
        ("extends", 2),
    ];
    for (name, count) in expected {
        assert_eq!(
            places.iter().filter(|it| it.0 == name).count(),
            count,
            "{name}"
        );
    }
}

#[test]
fn depth_is_bounded_and_reached() {
    for depth in [0, 1, 2, 3, 7, 200] {
        let sets = draw(40, |r| format!("{{{}}}", WellFormed.field_set(r, depth)));
        let depths = sets.iter().map(|it| tree_of(it, Goal::Executable).depth());
        assert_eq!(depths.max(), Some(depth.max(1)));
        for operation in draw(40, |r| Either.federated_operation(r, depth)) {
            assert!(
                tree_of(&operation, Goal::Executable).depth() <= depth.max(3),
                "{operation}"
            );
        }
    }
    let deep = draw(8, |r| WellFormed.field_set(r, 100_000));
    assert!(deep.iter().any(|it| it.matches('{').count() >= 99_999));
}

#[test]
fn a_case_is_a_small_schema_and_a_pure_function_of_its_arguments() {
    let cases: Vec<_> = (0..500)
        .map(|index| gen_federation_case(1, index))
        .collect();
    for case in &cases {
        tree_of(case, Goal::Schema);
        assert!(case.len() < 5000, "{case}");
    }
    assert_eq!(cases[7], gen_federation_case(1, 7));
    assert!(!cases.contains(&gen_federation_case(2, 7)));
}

/// A change to a generator may change this number. A change of platform must not.
#[test]
fn seeds_give_the_same_text_on_every_platform() {
    let cases = (0..200).map(|index| gen_federation_case(1, index));
    let schemas = draw(50, |r| graphql_fuzz::gen_valid_schema(r, 8));
    let operations = draw(50, |r| Either.federated_schema_and_operation(r, 5).1);
    let text: String = cases.chain(schemas).chain(operations).collect();
    let hash = text.bytes().fold(0u32, |hash, byte| {
        hash.wrapping_mul(31).wrapping_add(byte.into())
    });
    assert_eq!(hash, 3848872831);
}
