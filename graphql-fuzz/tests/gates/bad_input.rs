//! No gate, judge or reducer panics or overflows, whatever it is given.

use graphql_fuzz::*;

use crate::capabilities::GATES;
use crate::faulty::{SOUND, parsing, right};

fn inputs(bytes: usize, depth: usize) -> Vec<String> {
    let nested = [Construct::SelectionSets, Construct::Lists]
        .map(|construct| construct.nested(depth, Goal::ALL).unwrap().0);
    let small = ["", "\0", "\u{FEFF}", "\"", "é", "\r"].map(String::from);
    [
        &small[..],
        &nested,
        &["{".repeat(bytes), gen_deeply_nested_operation(0)],
    ]
    .concat()
}

fn survives(input: &str) {
    let (judge, goal) = (Judge::new(Edition::default()), Goal::Executable);
    assert!(
        judge
            .examine(&SOUND.candidate(), input, goal)
            .unwrap()
            .divergences
            .is_empty()
    );
    gates::run_suite("", input, |text| right(text, goal), Some(reference::print)).unwrap();

    let contrary = parsing(|input, goal| match right(input, goal) {
        Ok(_) => Err(Rejection::new("no")),
        Err(_) => right("{a}", Goal::Executable),
    });
    let failure = gates::verdict("", input, &contrary).unwrap_err();
    assert!(failure.to_string().len() < 5000);

    assert_eq!(shrink(input, |_| true), "");
    assert_eq!(shrink(input, |_| false), input);
    assert_eq!(shrink(input, |text| text == input), input);
}

#[test]
fn empty_odd_large_and_deep() {
    for input in inputs(10_000, 3000) {
        survives(&input);
        for gate in GATES {
            gate("", &input, &SOUND.candidate()).unwrap();
        }
    }
}

#[test]
#[ignore = "slow: run it with --ignored"]
fn ten_megabytes_and_a_million_levels() {
    inputs(10 << 20, 1_000_000)
        .iter()
        .for_each(|input| survives(input));
}
