//! A schema that can't be used gets an error that names the cause.

use graphql_fuzz::Schema;

fn error_of(sdl: &str) -> String {
    Schema::parse(sdl).unwrap_err().to_string()
}

#[test]
fn each_cause_is_named_with_its_line() {
    #[rustfmt::skip]
    let rows = [
        ("type T {", "not SDL: "),
        ("{ a }", "not SDL: an executable definition in a type-system document"),
        ("type T { a: U }", "the type `U` is not defined"),
        ("type Query { b: Int }", "`Query` is defined twice"),
        ("extend type Query { a: ID }", "`Query.a` is defined twice"),
        ("extend enum Query { A }", "`Query` is two kinds of type"),
        ("type T { a(b: Int, b: Int): Int }", "`a` defines `b` twice"),
        ("type T", "`T` has no fields"),
        ("enum E", "`E` has no values"),
        ("input I { a: Query }", "`Query` is not an input type"),
        ("input I { a: Int } type T { a: I }", "`I` is not an output type"),
        ("union U = Int", "`Int` is not an object type"),
        ("type T implements Query { a: Int }", "`Query` is not an interface"),
        ("schema { query: Int }", "`Int` is not an object type"),
        ("input I { a: I! }", "`I` has no value"),
        ("input I @oneOf { a: I }", "`I` has no value"),
    ];
    for (sdl, cause) in rows {
        let error = error_of(&format!("type Query {{ a: Int }}\n{sdl}"));
        assert!(error.starts_with(&format!("line 2: {cause}")), "{error}");
    }
    assert!(error_of("").contains("not SDL"));
    assert!(error_of("type T { a: Int }").starts_with("the schema has no query root type"));
    assert!(error_of(r#"{"data": {"__schema": {}}}"#).contains("introspection result in JSON"));
}

#[test]
fn a_schema_whose_least_request_is_huge_is_refused() {
    let (open, close) = ("[".repeat(100_000), "]".repeat(100_000));
    assert!(error_of(&format!("type Query {{ a: {open}Int{close} }}")).contains("32 lists"));

    let doubling = (0..20).map(|it| format!("input I{it} {{ a: I{0}! b: I{0}! }}\n", it + 1));
    let sdl = doubling.collect::<String>() + "input I20 { a: Int } type Query { a(b: I0!): Int }";
    assert!(error_of(&sdl).starts_with("line 1: `I0` has no value"));
}
