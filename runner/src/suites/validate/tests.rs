use graphql_fuzz::rand::SeedableRng;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Schema, ValidationRule, gen_near_miss, gen_valid_request, gen_valid_schema};

use super::spec::{Footing, breaches};
use super::{Validate, Validity};
use crate::suites::{Case, cases_of_block};

fn rules_broken(case: &Case) -> Vec<ValidationRule> {
    let breaches = breaches(case).unwrap().into_iter();
    let firm = breaches.filter(|it| it.footing != Footing::Unclear);
    firm.map(|it| it.rule).collect()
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
    let validity = |operation| Validity::of(&Case::new(schema, operation));
    let repeat = validity(r#"{a(s:1 i:{n:1 n:""})}"#)
        .unwrap()
        .breach
        .unwrap();
    assert_eq!(repeat.rule, ValidationRule::InputObjectFieldUniqueness);
    assert!(validity("{a(s:[null])}").is_none());
}
