use gqlconform_grammar::{Generator, Grammar, Obstacle, Options};

use crate::{CALCULATOR, grammar, inputs, inputs_with};

fn to_depth(max_depth: u32) -> Options {
    Options {
        max_depth,
        ..Options::default()
    }
}

#[test]
fn the_seed_decides_the_inputs() {
    let calculator = Grammar::parse("C.g4", CALCULATOR).unwrap();
    let with = |seed| {
        inputs_with(
            &calculator,
            Options {
                seed,
                ..to_depth(500)
            },
            50,
        )
    };
    assert_eq!(with(1), with(1));
    assert_ne!(with(1), with(2));
}

#[test]
fn the_greatest_depth_is_reached_and_never_passed() {
    let nest = grammar("s: '(' s ')' | 'a';");
    for depth in [1, 2, 7, 500, 10_000] {
        let texts = inputs_with(&nest, to_depth(depth), 400);
        let deepest = texts.iter().map(|text| text.len() / 2 + 1).max();
        assert_eq!(deepest, Some(depth as usize));
    }
}

#[test]
fn too_small_a_depth_says_what_is_needed() {
    let chain = grammar("s: t; t: u | s; u: 'a';");
    assert_eq!(
        Generator::new(&chain, "s", to_depth(2))
            .err()
            .unwrap()
            .to_string(),
        "G.g4:1: `s` needs a depth of 3 or more, and the greatest depth is 2"
    );
    assert_eq!(inputs_with(&chain, to_depth(3), 2), ["a", "a"]);
}

#[test]
fn a_grammar_that_would_explode_gives_inputs_of_a_sane_size() {
    for rules in ["s: s s s s | s s s | s s | 'a';", "s: ('(' s* s* s* ')')+;"] {
        let mut sizes = Vec::from_iter(inputs(rules).iter().map(String::len));
        sizes.sort_unstable();
        assert!(
            sizes[500] < 200 && (200..10_000).contains(&sizes[999]),
            "{sizes:?}"
        );
    }
}

#[test]
fn an_alternative_behind_many_choices_is_soon_taken() {
    let maze: String = (0..60)
        .map(|n| format!("r{n}: 'a' | 'b' | 'c' r{}?;", n + 1))
        .collect();
    let maze = grammar(&format!(
        "{maze} r60: A; A: 'x' | 'y' ('y' | 'z'); unused: 'u';"
    ));
    let mut generator = Generator::new(&maze, "r0", Options::default()).unwrap();
    assert_eq!(generator.coverage().alternatives_taken(), 0);
    for _ in 0..185 {
        generator.generate().unwrap();
    }
    let coverage = generator.coverage();
    assert_eq!((coverage.rules, coverage.rules_taken), (62, 62));
    assert_eq!((coverage.alternatives, coverage.missed), (185, Vec::new()));
}

#[test]
fn coverage_says_what_stands_in_the_way() {
    let rules = "s: N\n| N N\n| t;\nt: 'a';\nN: [0-9]+;";
    let mut generator = Generator::new(&grammar(rules), "s", to_depth(1)).unwrap();
    assert_eq!(
        generator.coverage().missed[0].obstacle,
        Obstacle::TooFewInputs
    );
    for _ in 0..50 {
        generator.generate().unwrap();
    }
    let missed = generator.coverage().missed.into_iter();
    assert_eq!(
        Vec::from_iter(missed.map(|m| (m.line, m.alternative, m.obstacle))),
        [
            (2, 2, Obstacle::NotLexed),
            (3, 3, Obstacle::TooDeep),
            (4, 1, Obstacle::TooDeep)
        ]
    );
}

#[test]
fn a_token_can_be_the_entry_rule() {
    assert!(
        inputs("N: [0-9]+;")
            .iter()
            .all(|t| t.bytes().all(|b| b.is_ascii_digit()))
    );
}
