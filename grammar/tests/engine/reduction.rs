use gqlconform_grammar::{Generator, Grammar, Options, Separators};

use crate::{CALCULATOR, grammar};

/// Each of the first failing inputs must come down to `expected`, by way of valid inputs only.
#[track_caller]
fn assert_reduces(grammar: &Grammar, fails: impl Fn(&str) -> bool, expected: &str) {
    let options = Options {
        separators: Separators::Any,
        ..Options::default()
    };
    let mut generator = Generator::new(grammar, grammar.rules().next().unwrap(), options).unwrap();
    let inputs = (0..5000).map(|_| generator.generate().unwrap());
    let failing = Vec::from_iter(inputs.filter(|input| fails(input.text())).take(20));
    assert_eq!(failing.len(), 20);
    for input in failing {
        let reduced = grammar.reduce(&input, |text| Some(fails(text)));
        assert_eq!(reduced.text(), expected, "from {:?}", input.text());
    }
}

fn divides_by_zero(text: &str) -> bool {
    assert_eq!(text.matches('(').count(), text.matches(')').count());
    text.split('/').skip(1).any(|divisor| {
        let divisor = divisor.trim_start_matches(|c: char| !c.is_ascii_digit());
        let digits = divisor.split(|c: char| !c.is_ascii_digit()).next().unwrap();
        digits.bytes().all(|digit| digit == b'0')
    })
}

#[test]
fn a_division_by_zero_comes_down_to_three_characters_however_the_grammar_is_written() {
    let layered = grammar(
        "s: sum EOF; sum: product (('+' | '-') product)*; product: atom (('*' | '/') atom)*;
        atom: N | '(' sum ')'; N: '0' | [1-9] [0-9]*; S: ' '+ -> skip;",
    );
    for grammar in [Grammar::parse("C.g4", CALCULATOR).unwrap(), layered] {
        assert_reduces(&grammar, divides_by_zero, "0/0");
    }
}

#[test]
fn tokens_are_reduced_too_and_stay_what_they_are() {
    let lists = grammar(
        r#"v: N | S | '[' (v (',' v)*)? ']'; N: [0-9]+; S: '"' (~["\\] | '\\' ["n])* '"';"#,
    );
    assert_reduces(&lists, |text| text.contains("\\n"), r#""\n""#);
    let names = grammar("s: 'a' NAME+; NAME: [a-z]+; S: ' ' -> skip;");
    assert_reduces(&names, |_| true, "a b");
}

#[test]
fn a_needed_depth_and_a_needed_separator_stay() {
    let nest = grammar("s: '(' s+ ')' | 'a';");
    assert_reduces(&nest, |text| text.contains("(((("), "((((a))))");
    let spaced = grammar("s: '(' s* ')'; S: [ \\t]+ -> skip;");
    assert_reduces(&spaced, |text| text.contains("(\t"), "(\t)");
}

#[test]
fn neighbours_come_out_of_their_list_together() {
    let lists = grammar("s: item+; item: 'a' | 'b' | '(' item* ')';");
    assert_reduces(&lists, |text| text.contains("bb"), "bb");
}

#[test]
fn the_caller_can_end_the_search() {
    let grammar = grammar("s: N N N; N: [1-9] [0-9]+ ';';");
    let mut generator = Generator::new(&grammar, "s", Options::default()).unwrap();
    let (input, mut asked) = (generator.generate().unwrap(), 0);
    let reduced = grammar.reduce(&input, |_| {
        asked += 1;
        None
    });
    assert_eq!((reduced.text(), asked), (input.text(), 1));
}
