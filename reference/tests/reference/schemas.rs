//! The rules of the type system, and the limits of validation and execution.

use gqlconform_reference::execution::{Request, Untraced, execute};
use gqlconform_reference::schema::{Schema, SchemaError};
use gqlconform_reference::validation::validate;
use gqlconform_reference::{Edition, Goal, parse};

const QUERY: &str = "type Query{a:Int} ";

fn errors(sdl: &str) -> Vec<SchemaError> {
    Schema::read(sdl).map_or_else(|error| vec![error], |schema| schema.errors())
}

#[test]
fn each_rule_gives_its_error_at_its_place() {
    // `^` marks the place.
    #[rustfmt::skip]
    let rows = [
        ("type T{a:^U}", "the type `U` is not defined"),
        ("type ^Int{a:ID}", "`Int` is two kinds of type"),
        ("schema{query:Query} ^schema{mutation:M} type M{a:ID}", "the schema is defined twice"),
        ("schema{query:Query ^query:Query}", "the query root type is named twice"),
        ("scalar ^Mutation", "`Mutation` is a root type, and not an object type"),
        ("schema{query:T mutation:T} type ^T{a:ID}", "`T` is the root type of two kinds"),
        ("type T{a(^__b:ID):ID}", "`__b` starts with `__`"),
        ("directive@d on FIELD directive@^d on FIELD", "`@d` is defined twice"),
        ("directive@^skip on FIELD", "`@skip` has other arguments"),
        ("extend type ^T{a:ID}", "`T` is extended, and never defined"),
        ("enum E{A} extend enum E{^A}", "`A` is listed twice in `E`"),
        ("union U=Query|^Query", "`Query` is listed twice in `U`"),
        ("union ^U", "`U` has no members"),
        ("input I@oneOf{^a:ID=1}", "`a` is a `@oneOf` field"),
        ("input I{a:ID} extend input ^I@oneOf", "`I` gets `@oneOf` from an extension"),
        ("interface ^I implements I{a:ID}", "`I` implements itself"),
        ("interface I{a:ID} interface J implements I{a:ID} type ^T implements J{a:ID}", "`T` implements `J`, and not `I`"),
        ("interface I{a:ID} type ^T implements I{b:ID}", "`T` lacks the field `I.a`"),
        ("interface I{a:ID!} type T implements I{^a:ID}", "`a` has a type that does not suit `I.a`"),
        ("interface I{a(b:ID):ID} type T implements I{^a(b:ID!):ID}", "`a` has arguments that do not suit"),
        ("interface I{a:ID} type T implements I{^a(b:ID!):ID}", "`a` has arguments that do not suit"),
        ("interface I{a:ID} type T implements I{^a:ID@deprecated}", "`a` is deprecated, and `I.a` is not"),
        ("input I{^a:ID!@deprecated}", "`a` is required, and deprecated"),
        ("type T{a(^b:Int=\"\"):ID}", "`b` has a default value that is wrong"),
        ("scalar ^S@d", "`S` has an undefined directive"),
        ("scalar ^S@deprecated", "`S` has a directive that is out of place"),
        ("directive@d on SCALAR scalar ^S@d extend scalar S@d", "`S` has a repeat of a directive"),
        ("input ^I{j:J!} input J{i:I!}", "`I` has no value"),
        ("input I{^i:[I]=[{}]}", "`i` has a default value that leads to a cycle"),
        ("directive@^d(a:E)on ENUM enum E@d{A}", "`@d` refers to itself"),
    ];
    for (marked, message) in rows {
        let marked = format!("{QUERY}{marked}");
        let error = errors(&marked.replace('^', "")).into_iter().next();
        let error = error.unwrap_or_else(|| panic!("{marked} passes"));
        assert!(error.message.starts_with(message), "{marked}: {error}");
        assert_eq!(error.offset, marked.find('^'), "{marked}");
    }
}

#[test]
fn what_is_near_a_rule_is_valid() {
    for sdl in [
        "extend type T{b:ID} \"a type\" type T{a:ID}",
        "input I{i:I l:[I!]! d:I={l:[] d:null}}",
        "interface I{a:[I] u:U} union U=T type T implements I{a(b:ID!=1):[T!]! u:T}",
        "scalar Json type T{a(b:Json={c:[1]}):__Type}",
        "directive@d repeatable on SCHEMA schema@d{query:Query} extend schema@d scalar Mutation",
        "directive@deprecated(reason:String)on FIELD_DEFINITION",
    ] {
        assert_eq!(errors(&format!("{QUERY}{sdl}")), [], "{sdl}");
    }
}

#[test]
fn what_is_too_deep_or_too_large_gets_no_verdict() {
    let schema = Schema::read("type Query{a:Query n:Int}").unwrap();
    let tree = |text: &str| parse(text, Goal::Executable, Edition::default()).unwrap();
    let deep = "{a".repeat(100_000) + "{n}" + &"}".repeat(100_000);
    assert_eq!(validate(&schema, &tree(&deep)), None);

    for (length, selections) in [(40, "a{...N}b:a{...N}"), (200, "a{...N}")] {
        let links = (0..length).map(|at| {
            let selections = selections.replace('N', &format!("F{}", at + 1));
            format!("fragment F{at} on Query{{{selections}}}")
        });
        let links: String = links.collect();
        let document = &tree(&format!("{{...F0}}{links}fragment F{length} on Query{{n}}"));
        assert_eq!(validate(&schema, document), Some(Vec::new()));
        let request = Request {
            document,
            operation_name: None,
            variables: None,
            wiring: Default::default(),
        };
        assert_eq!(execute(&schema, request).err(), Some(Untraced::TooLarge));
    }
}
