use std::collections::HashSet;

use graphql_fuzz::reference::{LexemeKind, parse, scan};
use graphql_fuzz::*;

use crate::{documents, parsed, samples};

fn is_name(text: &str) -> bool {
    scan(text.as_bytes())
        .map(|lexeme| lexeme.kind)
        .eq([LexemeKind::Name])
}

#[test]
fn every_generator_keeps_its_promise_and_varies() {
    for generator in GENERATORS {
        let accepts = |text: &String| match generator.makes {
            Product::Document(goal) => parse(text, goal, Edition::September2025).is_ok(),
            Product::Value => parse(
                &format!("query($v:T={text}){{a}}"),
                Goal::Executable,
                Edition::September2025,
            )
            .is_ok(),
            _ => is_name(text),
        };
        // What a fragment must be part of is known only to its own tests.
        if generator.makes == Product::Fragment {
            continue;
        }
        let texts = samples(500, generator.generate);
        let (accepted, rejected): (Vec<_>, Vec<_>) = texts.iter().partition(|text| accepts(text));
        let name = generator.name;
        match generator.promise {
            Promise::Valid => assert_eq!(rejected.first(), None, "{name}"),
            Promise::Invalid => assert_eq!(accepted.first(), None, "{name}"),
            Promise::Mixed => assert!(accepted.len() > 50 && rejected.len() > 50, "{name}"),
        }
        assert!(
            texts.iter().collect::<HashSet<_>>().len() > 100,
            "{name} repeats itself"
        );
    }
}

#[test]
fn documents_are_valid_and_within_the_depth_in_every_edition() {
    for &edition in Edition::ALL {
        for max_depth in [0, 1, 3, 32] {
            let options = Options::default()
                .with_edition(edition)
                .with_max_depth(max_depth);
            let deepest = documents(&options, 1000)
                .iter()
                .map(|(_, tree)| tree.depth())
                .max();
            assert_eq!(deepest, Some(max_depth.max(1)), "{edition}");
        }
    }
}

#[test]
fn documents_are_valid_with_every_feature_off() {
    let options = Feature::ALL
        .iter()
        .fold(Options::default(), |options, &feature| {
            options.without(feature)
        });
    assert!(
        documents(&options, 300)
            .iter()
            .all(|(text, _)| text.is_ascii())
    );
    assert!(options.with(Feature::Floats).allows(Feature::Floats));
}

#[test]
fn size_bounds_a_document() {
    let options = Options::default().without(Feature::LongTokens);
    let longest = |max_size| {
        let documents = documents(&options.clone().with_max_size(max_size), 500);
        documents.iter().map(|(text, _)| text.len()).max().unwrap()
    };
    assert!(longest(0) < 400);
    assert!((200..900).contains(&longest(200)));
    assert!(longest(6000) > 3000);
}

#[test]
fn no_depth_or_size_argument_does_harm() {
    for extreme in [0, 1_000_000, usize::MAX] {
        let generator = Generator::new(Options::default().with_max_depth(extreme));
        let texts = samples(20, |r| {
            [
                gen_operation(r, extreme),
                gen_multi_operation_document(r, extreme),
                format!("{{a(x:{})}}", gen_value(r, extreme)),
                format!("{{a(x:{})}}", generator.value(r)),
                generator.operation(r),
                generator.schema(r),
            ]
        });
        for text in texts
            .iter()
            .flatten()
            .chain(&samples(2, |r| gen_schema(r, extreme)))
        {
            assert!(text.len() < 200_000);
            parsed(text);
        }
    }
    assert_eq!(gen_deeply_nested_operation(0), "{a}");
    assert_eq!(gen_deeply_nested_operation(1_000_000).len(), 3_000_000);
    assert_eq!(gen_deeply_nested_operation(usize::MAX).len(), 6_000_000);
    for chain in [
        gen_nested_typed_inline_fragments,
        gen_nested_typeless_inline_fragments,
        gen_complex_object_argument_query,
    ] {
        parsed(&samples(1, |r| chain(r, 0))[0]);
        let length = samples(1, |r| chain(r, 1_000_000).len())[0];
        assert!((2_000_000..40_000_000).contains(&length));
    }
}

fn fnv1a(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

/// A change here means that saved seeds no longer replay.
#[test]
fn seeds_give_the_same_text_on_every_platform() {
    let texts = samples(50, |r| {
        gen_operation(r, 5) + &gen_schema(r, 10) + &gen_value(r, 3)
    });
    let generated = texts
        .iter()
        .fold(0, |hash, text| fnv1a(hash, text.as_bytes()));
    let cases = [0, 1, u64::MAX].map(|seed| {
        (0..500).fold(0, |hash, index| {
            fnv1a(hash, &gen_case(seed, index, &Options::default(), &[]).input)
        })
    });
    assert_eq!(generated, 3183198380303057553);
    assert_eq!(
        cases,
        [541186822610052505, 2998451763460454589, 656090589437973339]
    );
}
