use gqlconform_reference::validation::Certainty;
use graphql_fuzz::rand::SeedableRng;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Schema, ValidationRule, gen_near_miss, gen_valid_request, gen_valid_schema};

use super::schemas::{validated, with_schema};
use super::{Validate, Validity};
use crate::suites::{Case, EngineSuite, cases_of_block, execute::Execute};

fn rules_broken(case: &Case) -> Vec<ValidationRule> {
    let (_, breaches) = with_schema(case, |it| validated(it, &case.operation)).unwrap();
    let problems = breaches.into_iter().map(|it| it.problem);
    let firm = problems.filter(|it| it.certainty() != Certainty::Unclear);
    firm.map(|it| it.rule()).collect()
}

#[test]
fn the_transcription_agrees_with_what_the_generators_promise() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..30 {
        let sdl = gen_valid_schema(&mut rng, 12);
        let schema = Schema::parse(&sdl).unwrap();
        for &rule in ValidationRule::ALL {
            let valid = Case::new(&sdl, gen_valid_request(&mut rng, &schema, 5).document);
            assert_eq!(rules_broken(&valid), [], "{valid:?}");
            if let Some(miss) = gen_near_miss(&mut rng, &schema, rule) {
                let miss = Case::new(&sdl, miss.document);
                assert!(rules_broken(&miss).contains(&rule), "{rule}: {miss:?}");
            }
        }
    }
}

#[test]
fn a_few_blocks_break_every_rule_of_the_spec() {
    let cases = (0..40).flat_map(|block| cases_of_block(&Validate, 1, block));
    let broken: Vec<_> = cases.flat_map(|case| rules_broken(&case)).collect();
    for rule in ValidationRule::ALL {
        assert!(broken.contains(rule), "{rule}");
    }
}

#[test]
fn a_block_depends_on_its_seed_and_its_number_alone() {
    let block = |seed, number| cases_of_block(&Validate, seed, number);
    assert_eq!(block(1, 7), block(1, 7));
    assert_ne!(block(1, 7), block(2, 7));
    assert_ne!(block(1, 7), block(1, 8));
}

#[test]
fn a_repeat_is_named_before_what_it_hides_and_a_custom_scalars_list_is_not_judged() {
    let schema = "type Query{a(i:I s:S!):Int} input I{n:Int} scalar S";
    let validity = |operation| Validity::of(&Case::new(schema, operation)).map(|it| it.breach);
    let repeat = validity(r#"{a(s:1 i:{n:1 n:""})}"#).unwrap().unwrap();
    assert_eq!(
        repeat.problem.rule(),
        ValidationRule::InputObjectFieldUniqueness
    );
    assert!(validity("{a(s:[null])}").is_err());
}

#[test]
fn an_excluded_case_has_its_reason() {
    let (both, execute): (&dyn EngineSuite, &dyn EngineSuite) =
        (&Validate, &Execute(Default::default()));
    #[rustfmt::skip]
    let rows = [
        (both, "type Query{a:A}", "{a}", "the schema is not valid: the type `A` is not defined"),
        (both, "type Query{a:ID}", "{a", "the operation does not parse: "),
        (both, "type Query{a(b:S):ID} scalar S", "{a(b:[])}", "the spec can be read both ways on a list"),
        (both, "type Query{a:A} interface A{a:ID} interface B{a:ID} interface C implements A&B{a:ID}", "{a{...on B{a}}}", "the spec can be read both ways on a fragment"),
        (execute, "type Query{a:ID}", "{b}", "the operation is not valid, as it has a field that"),
        (execute, "type Query{a:ID}", "{__schema{types{kind}}}", "introspection's lists have no fixed order"),
        (execute, "type Query{a(b:S={c:0}):ID} scalar S", "{__type(name:\"Query\"){fields{args{defaultValue}}}}", "the spec does not say how to print"),
    ];
    for (suite, schema, operation, reason) in rows {
        let why = suite.expectation(&Case::new(schema, operation), None).err();
        assert!(why.as_ref().unwrap().0.starts_with(reason), "{why:?}");
    }
}

#[test]
fn a_users_schema_keeps_only_what_bears_on_requests() {
    let sdl = r#"extend type Root implements Node { id: ID @deprecated } extend schema { mutation: Edit }
        schema { query: Root } "The root." type Root { a(b: Pick): Int @cost } interface Node { id: ID }
        type Edit { a: Int } input Pick @oneOf { a: Int } scalar Int
        directive @cost on FIELD_DEFINITION directive @skip(if: Boolean!) on FIELD"#;
    let usable = Validate.usable_schema(sdl).unwrap();
    assert_eq!(
        usable,
        "schema{query:Root mutation:Edit} type Root implements Node{a(b:Pick):Int id:ID} \
         interface Node{id:ID} type Edit{a:Int} input Pick@oneOf{a:Int} directive@cost on FIELD_DEFINITION"
    );
    for suite in [&Validate as &dyn EngineSuite, &Execute(Default::default())] {
        let cases = suite.cases_for(&usable, &mut StdRng::seed_from_u64(1));
        let judged = cases
            .iter()
            .filter(|it| suite.expectation(it, None).is_ok());
        assert!(judged.count() > 55 && cases.iter().all(|it| it.schema == usable));
    }
    let error = Validate.usable_schema("type Query{a:A}").unwrap_err();
    assert_eq!(error.offset, Some(13));
}
