//! What schema-aware generation promises that needs no validator to check.

use graphql_fuzz::{
    Edition, Feature, Goal, Kind, Options, Schema, SchemaAwareGenerator, ValidationRule,
    gen_near_miss, gen_valid_request, gen_valid_schema, reference,
};

use crate::{draw, tree_of};

/// Schemas made under `schema_options`, each with a document made under `options`.
fn pairs(schema_options: &Options, options: &Options, count: usize) -> Vec<(String, String)> {
    draw(count, |r| {
        let sdl = SchemaAwareGenerator::new(schema_options.clone()).schema(r);
        let generator = SchemaAwareGenerator::new(options.clone());
        let request = generator.request(r, &Schema::parse(&sdl).unwrap());
        (sdl, request.document)
    })
}

#[test]
fn pairs_are_valid_syntax_in_every_edition() {
    for &edition in Edition::ALL {
        let options = Options::default().with_edition(edition);
        for (sdl, document) in pairs(&options, &options, 200) {
            assert!(
                reference::parse(&sdl, Goal::Schema, edition).is_ok(),
                "{sdl}"
            );
            assert!(
                reference::parse(&document, Goal::Executable, edition).is_ok(),
                "{document}"
            );
            assert!(edition != Edition::October2021 || !sdl.contains("@oneOf"));
        }
    }
}

#[test]
fn a_feature_occurs_unless_it_is_switched_off() {
    for (feature, kind) in [
        (Feature::Variables, Kind::Variable),
        (Feature::Aliases, Kind::Alias),
        (Feature::Arguments, Kind::Argument),
        (Feature::Directives, Kind::Directive),
        (Feature::Fragments, Kind::FragmentSpread),
        (Feature::Descriptions, Kind::Description),
        (Feature::SchemaDefinitions, Kind::SchemaDefinition),
        (Feature::TypeExtensions, Kind::ObjectTypeExtension),
        (Feature::DirectiveDefinitions, Kind::DirectiveDefinition),
        (Feature::RepeatableDirectives, Kind::Repeatable),
        (Feature::ListTypes, Kind::ListType),
        (Feature::NonNullTypes, Kind::NonNullType),
        (Feature::Floats, Kind::FloatValue),
        (Feature::Nulls, Kind::NullValue),
        (Feature::Lists, Kind::ListValue),
        (Feature::Objects, Kind::ObjectValue),
    ] {
        let first_with_it = |options: &Options| {
            let mut texts = pairs(options, options, 100)
                .into_iter()
                .map(|(a, b)| a + &b);
            texts.find(|it| {
                tree_of(it, Goal::Document)
                    .nodes()
                    .any(|it| it.kind() == kind)
            })
        };
        assert!(first_with_it(&Options::default()).is_some(), "{feature}");
        assert_eq!(
            first_with_it(&Options::default().without(feature)),
            None,
            "{feature}"
        );
    }
}

#[test]
fn depth_and_size_bound_a_request() {
    let schemas = Options::default();
    for depth in [0, 1, 2, 4] {
        let options = Options::default().with_max_depth(depth);
        for (_, document) in pairs(&schemas, &options, 200) {
            let tree = tree_of(&document, Goal::Executable);
            assert!(tree.depth() <= depth.max(1), "{depth}: {document}");
        }
    }
    for (_, document) in pairs(&schemas, &Options::default().with_max_size(50), 200) {
        assert!(document.len() < 700, "{document}");
    }
}

#[test]
fn no_depth_or_size_argument_does_harm() {
    let sdl = "type Query { a(b: B!): Query } input B { b: [B!]! c: B }";
    let schema = Schema::parse(sdl).unwrap();
    for extreme in [0, 1_000_000, usize::MAX] {
        for request in draw(30, |r| gen_valid_request(r, &schema, extreme)) {
            tree_of(&request.document, Goal::Executable);
        }
        Schema::parse(&draw(1, |r| gen_valid_schema(r, extreme))[0]).unwrap();
    }
}

#[test]
fn a_near_miss_needs_a_place_and_its_features() {
    let schema = Schema::parse("type Query { a: Int }").unwrap();
    let is_made =
        |rule: &&ValidationRule| draw(1, |r| gen_near_miss(r, &schema, **rule))[0].is_some();
    let unmade = ValidationRule::ALL.iter().filter(|it| !is_made(it));
    assert_eq!(
        unmade.map(|it| it.spec_name()).collect::<Vec<_>>(),
        [
            "Single Root Field",
            "Input Object Field Names",
            "Input Object Field Uniqueness",
            "Input Object Required Fields",
            "Variables Are Input Types",
        ]
    );

    let generator = SchemaAwareGenerator::new(Options::default().without(Feature::Variables));
    let rule = ValidationRule::AllVariablesUsed;
    assert_eq!(draw(1, |r| generator.near_miss(r, &schema, rule)), [None]);
}

#[test]
fn a_subgraph_or_a_printed_schema_can_be_used() {
    let sdl = "extend schema @link(url: \"u\") scalar String type __Schema { a: Int }
               extend type Query { missing: Int @key(fields: \"a\") }";
    let schema = Schema::parse(sdl).unwrap();
    let miss = draw(1, |r| {
        gen_near_miss(r, &schema, ValidationRule::FieldSelections)
    });
    assert!(miss[0].as_ref().unwrap().document.contains("missing_"));
}
