use std::cell::Cell;

use graphql_fuzz::gates::{self, Evidence};
use graphql_fuzz::*;

use crate::faulty::{Faulty, SOUND, parsing, printing, right};

type GateFn = fn(&str, &str, &dyn Subject) -> Result<Observation, GateFailure>;

pub const GATES: [GateFn; 13] = [
    gates::verdict,
    gates::ignored_tokens,
    gates::stale_state,
    gates::tree,
    gates::number_oracle,
    gates::string_oracle,
    gates::boolean_oracle,
    gates::offsets,
    gates::aliasing,
    gates::lossless,
    gates::print,
    gates::sequences,
    gates::consistency,
];

thread_local! {
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
    static PRINTS: Cell<usize> = const { Cell::new(0) };
}

/// The gate must fail on `parser`, with a cause of this kind, and hold for a sound one.
#[track_caller]
fn caught(gate: GateFn, input: &str, parser: Candidate<Faulty>, kind: FindingKind) -> Cause {
    gate("sound", input, &SOUND.candidate()).unwrap();
    let failure = gate("faulty", input, &parser).unwrap_err();
    assert_eq!(
        (failure.label.as_str(), failure.input.as_deref()),
        ("faulty", Some(input))
    );
    match failure.evidence {
        Evidence::Cause(cause) if cause.kind() == kind => *cause,
        _ => panic!("{failure}"),
    }
}

#[test]
fn verdict() {
    let lax = parsing(|input, goal| right(&input.replace("()", ""), goal));
    assert_eq!(
        caught(
            gates::verdict,
            "{ me { name() id } }",
            lax,
            FindingKind::AcceptsInvalid
        )
        .input,
        "{a()}"
    );
    let strict = parsing(|input, goal| right(&input.replace('@', "?"), goal));
    assert_eq!(
        caught(
            gates::verdict,
            "{ me @skip(if: true) }",
            strict,
            FindingKind::RejectsValid
        )
        .class,
        Class::Bug
    );
}

#[test]
fn ignored_tokens() {
    let plain_only = parsing(|input, goal| {
        right(
            &input.replace(['#', ',', '\t', '\r', '\n', '\u{FEFF}'], "?"),
            goal,
        )
    });
    let input = "query Q($a: Int = 1) { a(x: [1 2 3]) b c { d e f } }";
    gates::verdict("faulty", input, &plain_only).unwrap();
    caught(
        gates::ignored_tokens,
        input,
        plain_only,
        FindingKind::RejectsValid,
    );
}

#[test]
fn stale_state() {
    let resentful = parsing(|input, goal| {
        let answer = right(input, goal);
        match HAS_FAILED.replace(answer.is_err()) {
            true => Err(Rejection::new("left over")),
            false => answer,
        }
    });
    caught(
        gates::stale_state,
        "{ a b }",
        resentful,
        FindingKind::Nondeterministic,
    );
}

#[test]
fn tree() {
    let drops_bangs =
        parsing(|input, goal| right(input, goal).and(right(&input.replace('!', " "), goal)));
    assert_eq!(
        caught(
            gates::tree,
            "type User { id: ID! }",
            drops_bangs,
            FindingKind::WrongTree
        )
        .gate,
        Gate::Tree
    );
}

#[test]
fn oracles() {
    let rounds = parsing(|input, goal| right(&input.replace("993", "992"), goal));
    let keeps_escapes = parsing(|input, goal| right(&input.replace(r"\n", r"\\n"), goal));
    let inverts = parsing(|input, goal| right(&input.replace("true", "false"), goal));
    let gate = |gate, input, parser| caught(gate, input, parser, FindingKind::WrongTree).gate;
    assert_eq!(
        gate(
            gates::number_oracle as GateFn,
            "{a(x:9007199254740993)}",
            rounds
        ),
        Gate::NumberOracle
    );
    assert_eq!(
        gate(gates::string_oracle, r#"{a(x:"\n")}"#, keeps_escapes),
        Gate::StringOracle
    );
    assert_eq!(
        gate(gates::boolean_oracle, "{a(x:true)}", inverts),
        Gate::BooleanOracle
    );
}

#[test]
fn offsets() {
    let shifted = || parsing(|input, goal| right(&format!("  {input}"), goal));
    caught(gates::offsets, "{a b}", shifted(), FindingKind::BadPosition);
    caught(gates::offsets, "{a", shifted(), FindingKind::BadPosition);
}

#[test]
fn aliasing() {
    let first_match = Faulty {
        name: |input, name| &input[input.find(name.text()).unwrap()..][..name.text().len()],
        ..SOUND
    };
    caught(
        gates::aliasing,
        "{ab a}",
        first_match.candidate(),
        FindingKind::BadPosition,
    );
    let copies = Faulty {
        name: |_, name| name.text().to_owned().leak(),
        ..SOUND
    };
    caught(
        gates::aliasing,
        "{a}",
        copies.candidate(),
        FindingKind::BadPosition,
    );
}

#[test]
fn lossless() {
    let trims = Faulty {
        source_text: |input| input.trim_end().into(),
        ..SOUND
    };
    caught(
        gates::lossless,
        "{a}\n",
        trims.candidate(),
        FindingKind::BadPrint,
    );
}

#[test]
fn print() {
    let flaw =
        |print, input| match caught(gates::print, input, printing(print), FindingKind::BadPrint)
            .fault
        {
            Fault::BadPrint { flaw, .. } => flaw,
            fault => panic!("{fault:?}"),
        };
    assert!(matches!(
        flaw(|tree| reference::print(tree).replace(':', ""), "{a(x:1)}"),
        PrintFlaw::Invalid(_)
    ));
    assert!(matches!(
        flaw(
            |tree| reference::print(tree).replace('!', ""),
            "type T{a:T!}"
        ),
        PrintFlaw::Changed(_)
    ));
    let numbered = |tree: &Tree| {
        format!(
            "{}#{}",
            reference::print(tree),
            PRINTS.replace(PRINTS.get() + 1)
        )
    };
    assert!(matches!(flaw(numbered, "{a}"), PrintFlaw::Unstable(_)));
    let tells_size = |tree: &Tree| format!("{}#{:?}", reference::print(tree), tree.root().span());
    assert!(matches!(
        flaw(tells_size, "{a}"),
        PrintFlaw::NotAFixedPoint(_)
    ));
}

#[test]
fn sequences() {
    let first_only =
        || printing(|tree| reference::print_node(tree.root().children().next().unwrap()));
    gates::print("faulty", "{a}", &first_only()).unwrap();
    caught(gates::sequences, "{a}", first_only(), FindingKind::BadPrint);
}

#[test]
fn consistency() {
    let lowercases = Faulty {
        second_entry: |input, goal| right(&input.to_lowercase(), goal),
        ..SOUND
    };
    caught(
        gates::consistency,
        "{A}",
        lowercases.candidate(),
        FindingKind::Nondeterministic,
    );
}

#[test]
fn a_panic_fails_any_gate() {
    let panics = Faulty {
        parse: |_, _| panic!("no"),
        ..SOUND
    }
    .candidate();
    for gate in GATES {
        assert!(
            matches!(gate("", "{a}", &panics).unwrap_err().evidence, Evidence::Panic(panic) if panic.message == "no")
        );
    }
}

#[test]
fn a_locked_gate_is_no_pass() {
    let failure = gates::print("mine", "{a}", &parsing(right)).unwrap_err();
    assert!(matches!(failure.evidence, Evidence::NotRun(_)), "{failure}");
}

#[test]
fn the_reference_passes_every_gate_in_every_edition() {
    for &edition in Edition::ALL {
        let (judge, options) = (
            Judge::new(edition),
            Options::default().with_edition(edition),
        );
        let generated = (0..1000).map(|index| gen_case(1, index, &options, &[]).input);
        for bytes in all_seeds().into_iter().chain(generated) {
            let input = String::from_utf8_lossy(&bytes);
            let judged = judge
                .examine(&Reference(edition).candidate(), &input, goal_of(&input))
                .unwrap();
            assert!(
                judged.divergences.is_empty(),
                "{edition} {input:?}: {:?}",
                judged.divergences
            );
        }
    }
}
