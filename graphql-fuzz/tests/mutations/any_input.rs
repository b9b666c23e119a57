use graphql_fuzz::Mutation::{self, *};
use graphql_fuzz::reference::{Problem, parse_bytes};
use graphql_fuzz::{
    Edition, Generator, Goal, Options, apply_mutation, gen_case, reflow_ignored, splice,
};

use crate::rng;

fn valid_documents() -> Vec<Vec<u8>> {
    let (generator, mut rng) = (Generator::new(Options::default().with_max_size(300)), rng());
    let goals = Goal::ALL.iter().cycle().take(3000);
    goals
        .map(|&goal| generator.document(&mut rng, goal).into_bytes())
        .collect()
}

/// Every text of up to `length` pieces that lexers confuse.
fn scraps(length: usize) -> Vec<Vec<u8>> {
    #[rustfmt::skip]
    let pieces: &[&[u8]] = &[
        b"\"", b"\"\"\"", b"\\", b"\\u", b"{", b"}", b"(", b":", b"$", b".", b"...", b"#", b" ", b"1",
        b"-", b"type", b"fragment", b"\xEF", b"\xBB\xBF", b"\0",
    ];
    (0..length).fold(vec![vec![]], |shorter, _| {
        let longer = shorter
            .iter()
            .flat_map(|start| pieces.iter().map(move |piece| [start, *piece].concat()));
        longer.chain([vec![]]).collect()
    })
}

fn problem(input: &[u8]) -> Option<Problem> {
    parse_bytes(input, Goal::Document, Edition::September2025)
        .err()
        .map(|violation| violation.problem)
}

#[test]
fn mutations_of_valid_documents_have_their_verdict() {
    let is_valid: fn(Option<Problem>) -> bool = |problem| problem.is_none();
    #[rustfmt::skip]
    let rows: [(&[Mutation], _); 4] = [
        (&[InjectDeepNesting, InjectCyclicFragment, InjectDuplicateField, InjectDuplicateType, InjectDuplicateKey], is_valid),
        (&[InjectVariableInConst], |problem| problem == Some(Problem::VariableInConstant)),
        (&[InjectInvalidUtf8], |problem| problem == Some(Problem::InvalidUtf8)),
        (&[
            TruncateAtSelectionSet, TruncateAtFieldSet, TruncateAtArgumentList, TruncateAtDirective,
            TruncateAtVariableDefault, TruncateAtInputObject, TruncateMidEscape, TruncateAtValueBoundary,
            TruncateMidString, TruncateMidList, InjectLoneSurrogate, InjectMismatchedCloser, InjectUnbalancedBrace,
        ], |problem| problem.is_some()),
    ];
    let (documents, mut rng) = (valid_documents(), rng());
    for (mutations, holds) in rows {
        for mutation in mutations {
            let outputs: Vec<_> = documents
                .iter()
                .filter_map(|before| mutation.apply(&mut rng, before))
                .collect();
            assert!(outputs.len() > 50, "{mutation} seldom finds a place");
            for after in outputs {
                assert!(
                    holds(problem(&after)),
                    "{mutation}: {:?} in {:?}",
                    problem(&after),
                    String::from_utf8_lossy(&after)
                );
            }
        }
    }
}

#[test]
fn reflow_keeps_the_verdict_and_the_tree_in_every_edition() {
    let mut rng = rng();
    let cases = (0..5000).map(|index| gen_case(1, index, &Options::default(), &[]).input);
    let in_list = scraps(3)
        .into_iter()
        .map(|scrap| [b"{a(x:[", &scrap[..], b"])}"].concat());
    let at_end = scraps(3)
        .into_iter()
        .map(|scrap| [b"{a}", &scrap[..]].concat());
    let mut changed = 0;
    for before in cases.chain(in_list).chain(at_end) {
        let after = reflow_ignored(&mut rng, &before);
        changed += usize::from(after != before);
        for &edition in Edition::ALL {
            let tree = |input| parse_bytes(input, Goal::Document, edition).ok();
            assert!(
                tree(&before) == tree(&after),
                "{} became {}",
                before.escape_ascii(),
                after.escape_ascii()
            );
        }
    }
    assert!(changed > 10_000);
}

#[test]
fn no_scrap_makes_a_mutation_panic_and_each_can_be_mutated() {
    let mut rng = rng();
    let scraps = scraps(3);
    for (scrap, donor) in scraps.iter().zip(scraps.iter().rev()) {
        for mutation in Mutation::ALL {
            mutation.apply(&mut rng, scrap);
        }
        splice(&mut rng, scrap, donor);
        assert_ne!(&apply_mutation(&mut rng, scrap), scrap);
    }
}

#[test]
fn mutations_can_be_stacked() {
    let mut rng = rng();
    for mut input in valid_documents().into_iter().take(500) {
        for _ in 0..30 {
            let output = apply_mutation(&mut rng, &input);
            assert_ne!(output, input);
            input = output;
        }
    }
}

/// Quadratic work on these would not end.
#[test]
fn huge_inputs_do_no_harm() {
    let mut rng = rng();
    for unit in ["{", "{a(x:", "\"\\u", "type T ", "#\n"] {
        let input = unit.repeat(200_000 / unit.len()).into_bytes();
        for mutation in Mutation::ALL {
            let output = mutation.apply(&mut rng, &input).unwrap_or_default();
            assert!(output.len() < 20 * input.len(), "{mutation}");
        }
        assert!(splice(&mut rng, &input, &input).len() <= 2 * input.len() + 2);
    }
    let braces = vec![b'{'; 10 << 20];
    assert_ne!(apply_mutation(&mut rng, &braces), braces);
}

#[test]
fn a_mutation_goes_by_its_functions_name() {
    assert_eq!(InjectInvalidUtf8.name(), "inject_invalid_utf8");
    assert_eq!("truncate_mid_list".parse(), Ok(TruncateMidList));
    assert_eq!(graphql_fuzz::truncate_mid_list(&mut rng(), b"{a}"), b"{a}");
}
