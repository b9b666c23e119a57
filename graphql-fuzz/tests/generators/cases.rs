use std::collections::HashSet;
use std::sync::LazyLock;

use graphql_fuzz::reference::{Syntax, parse_bytes};
use graphql_fuzz::{Edition, Feature, GeneratedCase, Goal, Options, gen_case};

fn cases(count: u64, options: &Options, seeds: &[(&[u8], Goal)]) -> Vec<GeneratedCase> {
    (0..count)
        .map(|index| gen_case(1, index, options, seeds))
        .collect()
}

static CASES: LazyLock<Vec<GeneratedCase>> =
    LazyLock::new(|| cases(30_000, &Options::default(), &[]));

fn depth(case: &GeneratedCase) -> usize {
    parse_bytes(&case.input, case.goal, Syntax::ANY_EDITION).map_or(0, |tree| tree.depth())
}

#[test]
fn most_cases_are_small_about_half_are_valid_and_few_are_deep() {
    let mut sizes: Vec<_> = CASES.iter().map(|case| case.input.len()).collect();
    sizes.sort();
    let (median, mean) = (
        sizes[sizes.len() / 2],
        sizes.iter().sum::<usize>() / sizes.len(),
    );
    assert!(
        (60..=120).contains(&median) && (200..=280).contains(&mean),
        "{median}, {mean}"
    );
    let valid = CASES
        .iter()
        .filter(|case| parse_bytes(&case.input, case.goal, Edition::September2025).is_ok())
        .count();
    assert!((13_500..19_500).contains(&valid), "{valid}");
    let deep = CASES.iter().filter(|case| depth(case) >= 100).count();
    assert!((30..90).contains(&deep), "{deep}");
}

#[test]
fn cases_break_the_grammars_rare_conditions() {
    let broken: HashSet<_> = (CASES.iter())
        .filter_map(|case| parse_bytes(&case.input, case.goal, Edition::September2025).err())
        .map(|violation| format!("{:?} {:?}", violation.rule, violation.problem))
        .collect();
    for wanted in [
        "Document Empty",
        "Arguments Empty",
        "VariablesDefinition Empty",
        "SchemaDefinition Empty",
        "SelectionSet Empty",
        "FragmentName ReservedName",
        "EnumValue ReservedName",
        "SchemaExtension AddsNothing",
        "ObjectTypeExtension AddsNothing",
        "TypeSystemExtension DescriptionNotAllowed",
        "SelectionSet DescriptionNotAllowed",
        "Directives VariableInConstant",
        "DefaultValue VariableInConstant",
        "DirectiveLocation UnknownLocation",
        "IntValue LeadingZero",
        "IntValue NumberTouchesName",
        "FloatValue NumberTouchesDot",
        "StringCharacter LineBreakInString",
        "EscapedUnicode LoneSurrogate",
        "EscapedUnicode NotAScalarValue",
        "SourceCharacter InvalidUtf8",
        "ExecutableDocument WrongKindOfDefinition",
    ] {
        assert!(broken.contains(wanted), "{wanted}");
    }
}

#[test]
fn some_cases_use_another_editions_syntax() {
    assert!(CASES.iter().any(|case| {
        let accepts = |edition| parse_bytes(&case.input, case.goal, edition).is_ok();
        !accepts(Edition::September2025)
            && accepts(Edition::Draft)
            && case
                .input
                .windows(16)
                .any(|words| words == b"extend directive")
    }));
}

#[test]
fn without_deep_nesting_cases_stay_near_the_depth() {
    let options = Options::default()
        .without(Feature::DeepNesting)
        .with_max_depth(4);
    assert!(
        cases(5000, &options, &[])
            .iter()
            .all(|case| depth(case) <= 8)
    );
}

#[test]
fn seeds_of_any_shape_are_drawn_on() {
    let seeds: [(&[u8], Goal); 3] = [
        (b"{marker(x: [1]) marker}", Goal::Executable),
        (b"", Goal::Schema),
        (b"\xFF\"", Goal::Document),
    ];
    let cases = cases(3000, &Options::default(), &seeds);
    let descendants = cases
        .iter()
        .filter(|case| case.input.windows(6).any(|word| word == b"marker"))
        .count();
    assert!((50..200).contains(&descendants), "{descendants}");
}

#[test]
fn nearby_seeds_give_other_cases() {
    let first: HashSet<_> = CASES[..500].iter().map(|case| &case.input).collect();
    let shared = (0..500)
        .filter(|&index| first.contains(&gen_case(2, index, &Options::default(), &[]).input));
    assert!(shared.count() < 5);
}
