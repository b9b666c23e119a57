use std::collections::BTreeSet;

use graphql_fuzz::Mutation::{self, *};
use graphql_fuzz::reference::{Problem, parse};
use graphql_fuzz::{Edition, Goal, Kind, splice};

use crate::rng;

/// All that a mutation makes of `before`, with runs of spaces cut to one.
fn outputs(mutation: Mutation, before: &str, tries: usize) -> BTreeSet<String> {
    let mut rng = rng();
    let outputs = (0..tries).filter_map(|_| mutation.apply(&mut rng, before.as_bytes()));
    outputs.map(|output| tidy(&output)).collect()
}

fn tidy(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    text.split(' ')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn these_are_all_the_outputs() {
    #[rustfmt::skip]
    let rows: &[(Mutation, &str, &[&str])] = &[
        (TruncateAtSelectionSet, "type T{a:I} query{a}", &["type T{a:I} query{", "type T{a:I} query{a"]),
        (TruncateAtSelectionSet, "\"{\" type query{a:I} #{", &[]),
        (TruncateAtSelectionSet, "scalar S{a}", &["scalar S{", "scalar S{a"]),
        (TruncateAtFieldSet, "{...{a}b{c}}", &["{...{a}b{", "{...{a}b{c"]),
        (TruncateAtArgumentList, "query($v:T){a(x:1)}", &["query($v:T){a(", "query($v:T){a(x", "query($v:T){a(x:", "query($v:T){a(x:1"]),
        (TruncateAtDirective, "{a(y:2)@d(x:1)}", &["{a(y:2)@d(", "{a(y:2)@d(x", "{a(y:2)@d(x:", "{a(y:2)@d(x:1"]),
        (TruncateAtDirective, "directive @d(x:I) on FIELD", &[]),
        (TruncateAtVariableDefault, "query($v:[T]=[1]){a(x:[2])}", &["query($v:[T]=", "query($v:[T]=[", "query($v:[T]=[1"]),
        (TruncateAtInputObject, "{a(x:[{}]){b}}", &["{a(x:[{"]),
        (TruncateMidEscape, r#"{a(x:"\\u \u0041")}"#, &[r#"{a(x:"\\u \u"#, r#"{a(x:"\\u \u0"#, r#"{a(x:"\\u \u00"#, r#"{a(x:"\\u \u004"#]),
        (TruncateMidEscape, r#"{a(x:"""\u0041""")}"#, &[]),
        (TruncateAtValueBoundary, r#"{a(x:":")}"#, &["{a(x:"]),
        (TruncateMidString, r#"{a(x:"é")}"#, &[r#"{a(x:""#, r#"{a(x:"é"#]),
        (TruncateMidList, "query($v:[T]){a(x:[1])}", &["query($v:[T]){a(x:[", "query($v:[T]){a(x:[1"]),
        (TruncateInDefinition, "scalar S query Q{a}", &["scalar", "scalar S query", "scalar S query Q"]),
        (SwapBraceBracket, "{a(x:[1])}", &["[a(x:[1])]", "{a(x:{1})}"]),
        (InjectMismatchedCloser, "{a}#}", &["{a]#}", "{a)#}"]),
        (InjectUnbalancedBrace, "{a}", &["{{a}", "{a{}", "{a}{"]),
        (EmptyDelimitedList, r#"{a(x:")")}"#, &["{}", "{a()}"]),
        (SwapExtensionKeyword, "type type{type:type}", &["extend type type{type:type}"]),
        (SwapExtensionKeyword, "extend schema @d", &["schema @d"]),
        (SwapExtensionKeyword, "scalar extend enum E", &["extend scalar extend enum E", "scalar extend extend enum E"]),
        (InjectDuplicateField, "{a:b(x:1)@d ...on T{c}}", &["{a:b(x:1)@d a:b(x:1)@d ...on T{c}}", "{a:b(x:1)@d ...on T{c c}}"]),
        (InjectDuplicateField, "type T{a(x:I):[I]!}", &["type T{a(x:I):[I]! a(x:I):[I]!}"]),
        (InjectDuplicateType, "enum E{A} \"d\" query{a}", &["enum E{A} enum E{A} \"d\" query{a}"]),
        (InjectDuplicateType, "scalar implements extend", &["scalar implements scalar implements extend"]),
        (InjectDuplicateType, "{a}", &["{a} {a}"]),
        (InjectDuplicateKey, "{a(x:$v)}", &["{a(x:$v x:$v)}", "{a( x:0 x:$v)}"]),
        (InjectVariableInConst, "query($a:T=[1])@d(x:2){a}", &["query($a:T=$v )@d(x:2){a}", "query($a:T=[$v ])@d(x:2){a}"]),
        (InjectVariableInConst, "scalar S@d(x:1) {a(x:2)}", &["scalar S@d(x:$v ) {a(x:2)}"]),
        (DeleteToken, "{a}", &["a}", "{ }", "{a"]),
        (SwapTokens, "{a a}", &["a { a}", "{a } a"]),
        (GlueTokens, "query Q { a }", &["queryQ { a }"]),
        (DeletePhrase, "@d(x:1)", &["(x:1)", "@", "@d", "@d( )", "@d( 1)", "@d(x )", "@d(x: )"]),
    ];
    for &(mutation, before, after) in rows {
        let expected = after.iter().map(|text| text.to_string()).collect();
        assert_eq!(
            outputs(mutation, before, 200),
            expected,
            "{mutation} of {before}"
        );
    }
}

#[test]
fn these_are_among_the_outputs() {
    #[rustfmt::skip]
    let rows: &[(Mutation, &str, &[&str])] = &[
        (InjectInvalidUtf8, r#""""#, &["\"\u{FFFD}\"", "\"\u{FFFD}\u{FFFD}\""]),
        (InjectLoneSurrogate, r#""a""#, &[r#""\uD800a""#, r#""a\uDC00""#, r#""a\uD83D\uD83D""#]),
        (EditString, r#""ab""#, &["\"\nab\"", "\"a\rb\"", r#""ab\""#, r#""\u{}ab""#, r#""b""#]),
        (EditNumber, "1.2", &["01.2", "1.", ".2", "+1.2", "1.2.0", "1.2x", "1.2e"]),
        (EditNumber, "{a(x:1)}", &["{a(x:01)}", "{a(x:[01])}"]),
        (EditName, "on", &["ON", "0on", "o-n", "onα", "\u{FEFF}on"]),
        (EditComment, "#a", &["#\ra", "#a\0", "#\u{2028}a"]),
        (InsertStrayCharacter, "a", &["a;", "\u{A0}a", "..a"]),
        (ByteflipAtStructuralByte, "a:b", &["a=b", "a;b", "a{b"]),
        (InjectCyclicFragment, "fragment F on T{a}", &[
            "fragment F on T{...F a}",
            "fragment F on T{...Ring0 a}\nfragment Ring0 on T{...Ring1}\nfragment Ring1 on T{...Ring0}",
        ]),
        (InsertToken, "a", &["a a", "a !", "... a", "a on"]),
        (ReplaceToken, "a", &["on", "null", "@"]),
        (InsertPhrase, "@d", &["@d @d", "@d on T"]),
        (ReflowIgnored, "{ a}", &["{a}", "{,a}", "{#\na}", "\u{FEFF}{ a}", "{\ra}"]),
    ];
    for &(mutation, before, after) in rows {
        let outputs = outputs(mutation, before, 10_000);
        for &text in after {
            assert!(
                outputs.contains(text),
                "{mutation} of {before} never gives {text:?}"
            );
        }
    }
}

#[test]
fn deep_nesting_is_of_all_four_kinds_and_mostly_under_300() {
    let outputs = outputs(InjectDeepNesting, "query($v:T){a(x:1)}", 100);
    let trees: Vec<_> = outputs
        .iter()
        .map(|text| parse(text, Goal::Executable, Edition::default()).unwrap())
        .collect();
    assert!(trees.iter().all(|tree| tree.depth() >= 100));
    assert!(trees.iter().filter(|tree| tree.depth() <= 301).count() > 70);
    for kind in [
        Kind::SelectionSet,
        Kind::ListValue,
        Kind::ObjectValue,
        Kind::ListType,
    ] {
        assert!(
            trees
                .iter()
                .any(|tree| tree.nodes().filter(|node| node.kind() == kind).count() >= 100)
        );
    }
}

#[test]
fn deep_nesting_adds_2000_brackets_at_most() {
    let outputs = outputs(InjectDeepNesting, "{a(x:1)}", 2000);
    let depths = outputs
        .iter()
        .map(|it| graphql_fuzz::bracket_depth(it.as_bytes()));
    let deepest = depths.max().unwrap();
    assert!((1900..=2002).contains(&deepest), "{deepest}");
}

#[test]
fn a_lone_surrogate_is_the_only_flaw() {
    for text in outputs(InjectLoneSurrogate, r#"{a(x:"\uD83D\uDE00\\")}"#, 100) {
        let violation = parse(&text, Goal::Executable, Edition::default()).unwrap_err();
        assert_eq!(violation.problem, Problem::LoneSurrogate);
    }
}

#[test]
fn splice_moves_a_subtree_of_the_same_sort() {
    let mut rng = rng();
    let mut spliced = |input: &str, donor: &str| -> Vec<_> {
        let outputs = (0..100).map(|_| tidy(&splice(&mut rng, input.as_bytes(), donor.as_bytes())));
        outputs.collect::<BTreeSet<_>>().into_iter().collect()
    };
    assert_eq!(spliced("{a(x:1)}", "input I{y:T=2.5}"), ["{a(x: 2.5 )}"]);
    assert_eq!(spliced("{a}", "scalar S"), ["{a}\nscalar S"]);
    assert_eq!(spliced("{a(x:1)", "?(y)"), ["(y)a(x:1)", "{a(y)"]);
    assert_eq!(spliced("{a}", ""), ["{a}"]);
}
