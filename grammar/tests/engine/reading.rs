use crate::{error_of, grammar, language};

#[test]
fn each_form_gives_its_language() {
    for (rules, expected) in [
        ("s: 'a' | 'b' ('c' | ) ;", "a|b|bc"),
        ("s: 'a'? 'b'?? EOF;", "|a|ab|b"),
        ("s: x='a' y+=('b') # One | <assoc=right> 'c' # Two;", "ab|c"),
        ("s: A; A: 'a'..'c' | [x-z];", "a|b|c|x|y|z"),
        (r"s: A; A: [-\]\\] | [a\-c] | [z-];", r"-|\|]|a|c|z"),
        (r"s: '\u00e9\u{1F600}\uD83D\uDE00\'\\\t';", "é😀😀'\\\t"),
        (r"s: A; A: ~[\u0000-`c-\u{10FFFF}];", "a|b"),
        (r"s: A; A: ~('\u0000'..'`' | 'b' | [d-\u{10FFFF}]);", "a|c"),
        (r"s: A; A: [\p{Zl}\p{gc=Zp}];", "\u{2028}|\u{2029}"),
        (
            r"s: A; A: [\uD7FF-\uE000] | [\uD800-\uDFFF];",
            "\u{D7FF}|\u{E000}",
        ),
        ("s: .; A: 'a'; B: 'b'; C: 'c' -> skip;", "a|b"),
        ("s: ~(A | 'b'); A: 'a'; B: 'b'; C: 'c';", "c"),
        ("s: A; A: F F; fragment F: [01];", "00|01|10|11"),
        ("s /* ; */ : '//' // 'b'\n '/*' ;", "///*"),
        (
            "options { caseInsensitive = true; } s: 'a1' B; B: [b];",
            "A1B|A1b|a1B|a1b",
        ),
        (
            "options { caseInsensitive = true; } s: A; A options { caseInsensitive = false; }: 'a';",
            "a",
        ),
        (
            "tokens { T } s: T; A: 'a' -> type(T); B: 'b' -> type(T);",
            "a|b",
        ),
        (
            "s: A; A: 'a'; B: 'b' -> Type(A); C: 'c' -> Type(A), Channel(HIDDEN); D: 'd' -> Skip;",
            "a|b",
        ),
        ("s: mode tokens; mode: 'a'; tokens: 'b';", "ab"),
        (
            "s[int a] returns [int[] b] locals [int c]: t[']']; t[char d]: 'a';",
            "a",
        ),
    ] {
        assert_eq!(language(rules), expected, "{rules}");
    }
}

#[test]
fn actions_and_predicates_are_skipped_with_a_warning() {
    let rules = "@header { import a; }\ns: {a('}') /* } */ { \"{\" } # don't\n} 'a'\n| {no}? 'b';";
    assert_eq!(language(rules), "a|b");
    let warnings = Vec::from_iter(grammar(rules).warnings().iter().map(ToString::to_string));
    assert_eq!(
        warnings,
        [
            "G.g4:1: an action is skipped",
            "G.g4:2: an action is skipped",
            "G.g4:4: a predicate is skipped, as if it held"
        ]
    );
}

#[test]
fn what_can_match_nothing_is_left_out_with_a_warning() {
    for (rules, expected, warning) in [
        (
            "s: 'a'\n| 'b' MISSING;",
            "a",
            "what needs the token MISSING is left out",
        ),
        (
            "s: 'a'\n| F; fragment F: 'f';",
            "a",
            "what needs the token F is left out",
        ),
        ("s: 'a' t? | t;\nt: '(' t ')';", "a", "`t` can never end"),
        (
            "s: A; A: 'a' F?;\nfragment F: 'b' F;",
            "a",
            "`F` can never end",
        ),
        ("s: 'a' | B;\nB: 'b' B;", "a", "`B` can never end"),
    ] {
        assert_eq!(language(rules), expected, "{rules}");
        let first = grammar(rules).warnings()[0].to_string();
        assert!(first.starts_with(&format!("G.g4:2: {warning}")), "{first}");
    }
}

#[test]
fn antlrs_own_properties_have_their_members() {
    for (property, members) in [
        ("EmojiPresentation=EmojiDefault", "😀"),
        ("emojipresentation=textdefault", "7☺"),
        ("EmojiPresentation=Text", "\tfz"),
        ("EmojiRK", "7"),
        ("EmojiNRK", "☺😀"),
        ("Alnum", "7fz"),
        ("Blank", "\t"),
        ("XDigit", "7f"),
    ] {
        // The earlier rule takes all but the members.
        let rules = format!(r"s: B; A: [\P{{{property}}}]; B: [\t7fz☺😀];");
        assert_eq!(language(&rules).replace('|', ""), members, "{rules}");
    }
}

#[test]
fn an_error_gives_file_line_and_cause_whatever_ends_the_lines() {
    let cases = include_str!("errors.txt").split("\n\n");
    assert!(cases.clone().count() > 25);
    for case in cases {
        let (rules, expected) = case.trim_end().rsplit_once("\n=> ").unwrap();
        for (mark, ending) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
            let error = error_of(format!("{mark}grammar G; {rules}").replace('\n', ending));
            assert!(
                error.starts_with(&format!("G.g4:{expected}")),
                "{rules}\n{error}"
            );
        }
    }
}

#[test]
fn only_comments_may_be_in_another_encoding() {
    assert!(gqlconform_grammar::Grammar::parse("G.g4", b"// \xA9\ngrammar G; s: 'a';").is_ok());
    assert_eq!(
        error_of(b"grammar G;\ns: '\xE9';"),
        "G.g4:2: this literal is not UTF-8; save the file as UTF-8"
    );
    assert!(error_of(b"\xFF\xFEg\0r\0").contains("UTF-16"));
    assert_eq!(
        error_of(""),
        "G.g4:1: expected `grammar NAME;`, found the end of the file"
    );
}

#[test]
fn deep_and_huge_grammars_are_no_danger() {
    let nested = |depth| format!("s: {}'a'{};", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(language(&nested(100)), "a");
    assert!(error_of(format!("grammar G; {}", nested(100_000))).contains("more than 100 deep"));

    let rules = |rule: fn(usize, usize) -> String, count| -> String {
        (0..count).map(|n| rule(n, n + 1)).collect()
    };
    let chain = rules(|n, next| format!("r{n}: r{next};"), 20_000)
        + &rules(|n, next| format!("fragment F{n}: F{next};"), 20_000);
    let chain = grammar(&format!("{chain} r20000: A; A: F0; fragment F20000: 'a';"));
    let options = gqlconform_grammar::Options {
        max_depth: u32::MAX,
        ..Default::default()
    };
    assert_eq!(crate::inputs_with(&chain, options, 2), ["a", "a"]);

    let doubling = rules(|n, next| format!("r{n}: r{next} r{next};"), 80) + "r80: 'a';";
    assert!(error_of(format!("grammar G; s: r0; {doubling}")).contains("is too large"));
    assert_eq!(language(&format!("s: r0 | 'b'; {doubling}")), "b");
    let forking = rules(|n, next| format!("fragment F{n}: F{next}? F{next}?;"), 80);
    let error = error_of(format!(
        "grammar G; s: A; A: 'a' | F0; {forking} fragment F80: 'a';"
    ));
    assert!(error.contains("too many ways"), "{error}");
}
