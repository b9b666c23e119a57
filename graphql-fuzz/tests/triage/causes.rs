use graphql_fuzz::reference::parse;
use graphql_fuzz::{Buckets, Class, Edition, Fault, Goal, Kind, Rejection, Rule, Tree, recipe};

use crate::{Overruled, cause, causes, rejects_if};

fn has(tree: Option<&Tree>, parent: Kind, child: Kind) -> bool {
    tree.is_some_and(|tree| {
        tree.nodes()
            .any(|node| node.kind() == parent && node.child(child).is_some())
    })
}

fn has_leaf(tree: Option<&Tree>, kind: Kind, test: fn(&str) -> bool) -> bool {
    tree.is_some_and(|tree| {
        tree.nodes()
            .any(|node| node.kind() == kind && test(node.text()))
    })
}

#[test]
fn one_cause_has_one_input_and_id_wherever_it_shows() {
    let parser =
        |_: &str, tree: Option<&Tree>| rejects_if(has(tree, Kind::FragmentSpread, Kind::Directive));
    let inputs = [
        "query Q($id: ID! = 4) { user(id: $id) { name ...Friends @include(if: true) } }",
        "fragment X on User @cached { ... on Admin { ...Y @defer } }",
    ];
    let [first, second] = inputs.map(|input| cause(parser, input));
    assert_eq!(first.input, "{...F@d}");
    assert_eq!(first.title, "Rejects a directive on a fragment spread");
    assert_eq!(
        (first.class, first.rule),
        (Class::Bug, Rule::FragmentSpread)
    );
    assert_eq!((first.id(), first.input), (second.id(), second.input));
}

#[test]
fn a_literal_moves_to_the_same_place_from_either_kind_of_document() {
    let parser = |input: &str, _: Option<&Tree>| rejects_if(input.contains("\\f"));
    for input in [
        r#"{ a(b: [{c: "one\ftwo"}]) }"#,
        r#"type T { "a \f b" f: Int }"#,
    ] {
        let cause = cause(parser, input);
        assert_eq!(cause.input, r#"{a(x:"\f")}"#);
        assert_eq!(cause.title, r"Rejects the escape `\f` in a string");
    }
}

#[test]
fn a_rare_fault_does_not_slide_into_a_common_one_with_the_same_message() {
    let parser = |_: &str, tree: Option<&Tree>| {
        rejects_if(has_leaf(tree, Kind::FloatValue, |text| {
            text.contains("E+") || text.contains("e0")
        }))
    };
    assert_eq!(cause(parser, "{a(x: 20.75E+10)}").input, "{a(x:1E+1)}");
    assert_eq!(cause(parser, "{a(x: 20.75e03)}").input, "{a(x:1e0)}");
}

#[test]
fn a_gap_is_named_by_the_token_before_it() {
    let parser = |input: &str, _: Option<&Tree>| rejects_if(input.contains("extend,"));
    let [scalar, union] =
        ["extend, scalar Date @x", "extend,union U = A | B"].map(|input| cause(parser, input));
    assert_eq!(scalar.title, "Rejects a comma after `extend`");
    assert_eq!(scalar.id(), union.id());
}

#[test]
fn a_fault_of_depth_reduces_to_the_least_depth_and_is_a_limit() {
    let parser =
        |_: &str, tree: Option<&Tree>| rejects_if(tree.is_some_and(|tree| tree.depth() > 40));
    let cause = cause(
        parser,
        &format!("{{ b c(y: {}1{}) }}", "[ ".repeat(300), "]".repeat(300)),
    );
    assert_eq!(
        (cause.class, cause.title.as_str()),
        (Class::Limit, "Rejects lists nested 40 deep")
    );
    assert_eq!(
        recipe(&cause.input).unwrap(),
        "`{a(x:`, `[` 40 times, `]` 40 times, `)}`"
    );
}

#[test]
fn a_limit_that_only_mixed_nesting_reaches_is_no_bug() {
    let parser = |input: &str, tree: Option<&Tree>| {
        rejects_if(input.contains("[{") && tree.is_some_and(|tree| tree.depth() > 14))
    };
    let input = format!("{{a(x:{}1{})}}", "[{a:".repeat(10), "}]".repeat(10));
    assert_eq!(cause(parser, &input).class, Class::Limit);
}

#[test]
fn refusing_shallow_nesting_is_a_bug() {
    let parser =
        |_: &str, tree: Option<&Tree>| rejects_if(has(tree, Kind::ListValue, Kind::ListValue));
    let cause = cause(parser, "{a(x: [1, [2, 3]])}");
    assert_eq!(
        (cause.class, cause.title.as_str()),
        (Class::Bug, "Rejects a list in a list")
    );
}

#[test]
fn what_another_edition_forbids_is_no_bug() {
    let parser = |_: &str, tree: Option<&Tree>| {
        rejects_if(has(tree, Kind::OperationDefinition, Kind::Description))
    };
    assert_eq!(
        cause(parser, r#""Who am I" query Me { me }"#).class,
        Class::Edition
    );
}

#[test]
fn early_validation_needs_the_repaired_document_to_pass() {
    let validates = |_: &str, tree: Option<&Tree>| {
        let fragments: Vec<_> = tree?
            .root()
            .children_of(Kind::FragmentDefinition)
            .map(|fragment| fragment.name())
            .collect();
        let has_twins = fragments.windows(2).any(|pair| pair[0] == pair[1]);
        rejects_if(has_twins || !has(tree, Kind::Document, Kind::OperationDefinition))
    };
    // Its minimal input breaks two rules at once.
    let twins = cause(validates, "{...A} fragment A on T{a} fragment A on T{b}");
    assert_eq!(twins.class, Class::EarlyValidation);

    // An unused fragment is invalid too, but that is not why this parser refuses it.
    let refuses_fragments = |_: &str, tree: Option<&Tree>| {
        rejects_if(has(tree, Kind::Document, Kind::FragmentDefinition))
    };
    assert_eq!(
        cause(refuses_fragments, "fragment A on T{a}").class,
        Class::Bug
    );
}

#[test]
fn invalid_input_is_named_by_the_edit_that_mends_it() {
    let parser = |input: &str, _: Option<&Tree>| {
        parse(
            &input.replace("!!", "!"),
            Goal::Document,
            Edition::default(),
        )
        .is_ok()
        .then_some(true)
    };
    let [variable, field] =
        ["query($id: ID!!){a}", "type T { f: [Int]!! }"].map(|input| cause(parser, input));
    assert_eq!(variable.title, "Accepts a stray `!` after a type");
    assert_eq!(variable.id(), field.id());
}

#[test]
fn siblings_share_a_cause_only_if_all_of_them_fail() {
    let all = |input: &str, _: Option<&Tree>| {
        (input.starts_with("extend ") && input.split(' ').count() == 3).then_some(true)
    };
    assert_eq!(
        cause(all, "extend type A").id(),
        cause(all, "extend enum B").id()
    );

    let two = |input: &str, _: Option<&Tree>| {
        (input.starts_with("extend type ") || input.starts_with("extend enum ")).then_some(true)
    };
    assert_ne!(
        cause(two, "extend type A").id(),
        cause(two, "extend enum B").id()
    );
}

#[test]
fn a_panic_in_broken_input_is_shown_in_a_valid_one() {
    let parser = |input: &str, _: Option<&Tree>| {
        assert!(!input.contains('é'), "only ASCII is supported");
        None
    };
    let cause = cause(parser, "{ a(b: \"café");
    assert_eq!(cause.input, "{a(x:\"é\")}");
    assert_eq!(cause.title, "Panics on a non-ASCII character in a string");
}

#[test]
fn a_bug_does_not_reduce_to_a_rejection_that_another_edition_excuses() {
    let parser =
        |input: &str, _: Option<&Tree>| rejects_if(input.contains("\\uD8") || !input.is_ascii());
    let cause = cause(parser, r#"{a(x: "smile \uD83D\uDE01")}"#);
    assert_eq!(
        (cause.class, cause.input.as_str()),
        (Class::Bug, r#"{a(x:"\uD83D\uDE00")}"#)
    );
}

#[test]
fn a_bug_in_a_fragment_does_not_reduce_to_the_lack_of_an_operation() {
    let parser = |input: &str, tree: Option<&Tree>| {
        rejects_if(
            input.contains('#') && input.contains("on")
                || !has(tree, Kind::Document, Kind::OperationDefinition),
        )
    };
    assert_eq!(
        cause(parser, "{...F} fragment F on # why\n User{a}").class,
        Class::Bug
    );
}

#[test]
fn a_limit_is_no_bug_even_where_the_reducer_runs_out_of_budget() {
    let parser = |input: &str, tree: Option<&Tree>| {
        rejects_if(input.matches("{ T").count() > 900 && tree.is_some())
    };
    let input = format!("{{{}a{}", " T{...on T{".repeat(1000), "}".repeat(2001));
    assert_eq!(cause(parser, &input).class, Class::Limit);
}

#[test]
fn a_schema_with_no_query_type_is_a_bug_only_where_an_extension_gives_one() {
    let parser = |_: &str, tree: Option<&Tree>| {
        let has_query = |schema: graphql_fuzz::reference::Node<'_>| {
            schema.descendants().any(|node| node.text() == "query")
        };
        rejects_if(
            !tree?
                .root()
                .children_of(Kind::SchemaDefinition)
                .all(has_query),
        )
    };
    let crowded = format!("type T{{{}}} schema{{mutation:M}}", "a:T ".repeat(12));
    assert_eq!(cause(parser, &crowded).input, "schema{mutation:T}");
    let twice = cause(parser, "scalar __A schema{query:Q} schema{mutation:M}");
    assert_eq!(
        (twice.class, twice.title.as_str()),
        (
            Class::EarlyValidation,
            "Rejects a schema with no query type"
        )
    );
    assert_eq!(
        cause(
            parser,
            "scalar __A schema{mutation:M} extend schema{query:Q}"
        )
        .class,
        Class::Bug
    );
}

#[test]
fn an_object_for_a_built_in_type_may_be_refused_early() {
    let checks_types = |input: &str, tree: Option<&Tree>| {
        let is_typed =
            ["Int", "@skip(if:", "__Type{fields(includeDeprecated:"].map(|it| input.contains(it));
        rejects_if(
            is_typed.contains(&true) && tree?.nodes().any(|it| it.kind() == Kind::ObjectValue),
        )
    };
    for input in [
        "query($n:[Int!]=[{k:2}]){a}",
        "{b@skip(if:{k:2})}",
        "{...on __Type{fields(includeDeprecated:{})}}",
    ] {
        let cause = cause(checks_types, input);
        assert_eq!(
            (cause.class, cause.title.as_str()),
            (
                Class::EarlyValidation,
                "Rejects an object where a built-in type allows none"
            ),
            "{input}"
        );
    }
    let knows_the_name =
        |input: &str, _: Option<&Tree>| rejects_if(input.contains("includeDeprecated:{"));
    assert_eq!(
        cause(knows_the_name, "{a(includeDeprecated:{})}").class,
        Class::Bug
    );

    let refuses_objects =
        |_: &str, tree: Option<&Tree>| rejects_if(has(tree, Kind::Argument, Kind::ObjectValue));
    assert_eq!(cause(refuses_objects, "{b@skip(if:{})}").class, Class::Bug);
}

#[test]
fn a_draft_location_is_no_part_of_another_cause() {
    let takes_the_draft =
        |input: &str, _: Option<&Tree>| Some(parse(input, Goal::Schema, Edition::Draft).is_ok());
    let [plain, draft] = ["FIELD", "DIRECTIVE_DEFINITION"]
        .map(|location| format!("directive @x @y on {location}"))
        .map(|input| causes(Overruled(takes_the_draft), &input).remove(0));
    assert_eq!((draft.id(), draft.input), (plain.id(), plain.input));
}

#[test]
fn a_rejection_with_no_place_falls_in_the_same_buckets_each_time() {
    let fault = Fault::RejectsValid(Rejection::new("syntax error"));
    let input = "query Q($v: [T!] = 1.5e3) { b: a(x: {k: \"\\n\"}) @d ...F }";
    let [first, second] = [(); 2].map(|()| Buckets::of(&fault, input).by_quirk);
    assert!(first.len() > 10);
    assert_eq!(first, second);
}
