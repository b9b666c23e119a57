use gqlconform_reference::execution::{Misfit, Stop};

use super::*;

const SCHEMA: &str = "type Query { a(x: [Int] = 1, y: Float, z: ID): String, b: [B], c: B }
    type B { id: ID, error: Int!, null: Int!, d_error: Int }";

fn traced(operation: &str, variables: Option<&str>) -> RightResponse<'static> {
    let case = Case {
        variables: variables.map(str::to_owned),
        ..Case::new(SCHEMA, operation)
    };
    RightResponse::of(Box::leak(Box::new(case)), Wiring::Echo).unwrap()
}

fn symptom(operation: &str, data: &str, paths: &[&str]) -> Option<Symptom> {
    let errors = paths.iter().map(|path| format!(r#"{{"path":{path}}}"#));
    let response = match errors.collect::<Vec<_>>().join(",").as_str() {
        "" => format!(r#"{{"data":{data}}}"#),
        errors => format!(r#"{{"data":{data},"errors":[{errors}]}}"#),
    };
    let root = traced(operation, None).trace.result.ok().unwrap();
    compare(&root, &response).err().map(|(symptom, _)| symptom)
}

#[test]
fn the_example_of_the_wiring_is_as_documented() {
    let summary = traced("{ a b { id error } }", None).summary().unwrap();
    assert_eq!(
        serde_json::to_string(&summary).unwrap(),
        r#"{"data":{"a":"a{\"x\":[1]}","b":[null,{"id":"b.1.id","error":1}]},"errors":[{"path":["b",0,"error"]}]}"#
    );
}

#[test]
fn any_error_that_makes_a_place_null_will_do() {
    let [error, null, nullable] = [r#"["c","error"]"#, r#"["c","null"]"#, r#"["c","d_error"]"#];
    for (paths, expected) in [
        (&[error][..], None),
        (&[null], None),
        (&[nullable, null, error], None),
        (&[nullable], Some(Symptom::MissingError)),
        (&[], Some(Symptom::MissingError)),
        (&[error, error], Some(Symptom::RepeatedError)),
        (&[error, r#"["c"]"#], Some(Symptom::StrayError)),
    ] {
        let seen = symptom("{ c { d_error error null } }", r#"{"c":null}"#, paths);
        assert_eq!(seen, expected, "{paths:?}");
    }
}

#[test]
fn data_is_compared_by_meaning_and_by_order() {
    for (operation, data, expected) in [
        ("{ a(y: 1) }", r#"{"a":"a{\"y\":1e0,\"x\":[1]}"}"#, None),
        (
            "{ a(y: 1) }",
            r#"{"a":"a{\"y\":1,\"x\":1}"}"#,
            Some(Symptom::Arguments),
        ),
        (
            "{ c { id e: id } }",
            r#"{"c":{"e":"c.id","id":"c.id"}}"#,
            Some(Symptom::KeyOrder),
        ),
        (
            "{ c { id } }",
            r#"{"c":{"id":"c.id","id":"c.id"}}"#,
            Some(Symptom::Malformed),
        ),
        (
            "{ c { id } }",
            r#"{"c":{"id":"b"}}"#,
            Some(Symptom::WrongValue),
        ),
        (
            "{ c { error } }",
            r#"{"c":{"error":null}}"#,
            Some(Symptom::NotPropagated),
        ),
        (
            "{ c { d_error } }",
            r#"{"c":{}}"#,
            Some(Symptom::FailureOmitted),
        ),
        (
            "{ c { error } }",
            r#"{"c":{}}"#,
            Some(Symptom::FailureOmitted),
        ),
        (
            "{ c { d_error } }",
            r#"{"c":null}"#,
            Some(Symptom::Ambiguous),
        ),
        ("{ c { id d_error } }", r#"{"c":null}"#, Some(Symptom::Lost)),
    ] {
        assert_eq!(symptom(operation, data, &[]), expected, "{data}");
    }
}

#[test]
fn variables_that_the_spec_does_not_settle_are_open() {
    let operation = "query($x: [Int], $y: Float, $z: ID) { a(x: $x, y: $y, z: $z) }";
    let stop = |variables| traced(operation, Some(variables)).trace.result.err();
    for open in [
        r#"{"x":2147483648}"#,
        r#"{"x":1.00000000000000000001}"#,
        r#"{"x":1e-400}"#,
        r#"{"x":1,"x":2}"#,
        r#"{"y":9007199254740993}"#,
        r#"{"z":4.0}"#,
        r#"{"z":"\ud800"}"#,
        r#"{"x":"#,
        "[]",
    ] {
        assert_eq!(stop(open), Some(Stop::OPEN), "{open}");
    }
    assert_eq!(stop(r#"{"x":1.0,"y":1,"z":4,"w":{}}"#), None);
    let misfit = Stop::Variable(Misfit::Scalar);
    assert_eq!(stop(r#"{"x":[1,"2"]}"#), Some(misfit));
}

#[test]
fn a_legend_tells_what_the_selected_resolvers_do() {
    let legend = |operation| {
        let summary = traced(operation, None).summary().unwrap();
        let expected = serde_json::to_string(&summary).unwrap();
        legend::of(&Case::new(SCHEMA, operation), &expected)
    };
    assert_eq!(legend("{ c { id } }"), None);
    assert_eq!(
        legend("{ a c { d_error } }").unwrap(),
        "The resolver of `d_error` raises an error. \
        A `String` field returns its path and the arguments that it got."
    );
}

#[test]
fn errors_with_no_data_are_a_refusal_whatever_the_status() {
    let answer = Answer {
        response: Some(r#"{"errors":[{"message":"no"}]}"#.into()),
        ..Answer::bare(Status::Accepted, "")
    };
    let kind = |variables| {
        let right = traced("query($y: Float!) { a(y: $y) }", Some(variables));
        right.judge(&answer).map(|it| it.kind)
    };
    for bad in ["{}", r#"{"y":null}"#, r#"{"y":"1"}"#] {
        assert_eq!(kind(bad), None, "{bad}");
    }
    assert_eq!(kind(r#"{"y":1}"#), Some(FindingKind::RejectsValid));
}
