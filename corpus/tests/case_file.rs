//! The build script's reader of case files.

#[path = "../build/case_file.rs"]
mod case_file;

fn read(tables: &str) -> Result<Vec<case_file::Case>, String> {
    case_file::read(&format!("format = 1\n{tables}")).map(|cases| cases.into_values().collect())
}

#[test]
fn pieces_are_joined_and_put_in_a_document() {
    let cases = read(
        r#"value.reject.a = { input = [['[', 3], 0xFF, "\r"], except = ["draft"], tags = ["federation"] }
           name.accept.b = 'on'
           schema.accept.c = 'scalar S'"#,
    )
    .unwrap();
    let read: Vec<_> = cases
        .iter()
        .map(|case| (case.input(), case.form.goal, case.is_accepted))
        .collect();
    assert_eq!(
        read,
        [
            (b"{a(x:[[[\xFF\r)}".to_vec(), "executable", false),
            (b"query($on:T){a}".to_vec(), "executable", true),
            (b"scalar S".to_vec(), "schema", true),
        ]
    );
    assert_eq!(cases[0].except, ["draft"]);
    assert_eq!(cases[0].tags, ["federation"]);
}

#[test]
#[rustfmt::skip]
fn a_damaged_file_gets_an_error_that_names_the_cause() {
    let bad_piece = "case `a`: a piece must be a string, a byte from 0 to 255, or [string, times]";
    for (tables, error) in [
        ("query.accept.a = ''", "`query` is not one of executable, schema, document, value, name"),
        ("schema.ok.a = ''", "`ok` is not one of accept, reject"),
        ("schema = 1", "`schema` must be a table"),
        ("schema.accept = ''", "`accept` must be a table"),
        ("schema.accept.a = ''\nvalue.reject.a = ''", "two cases are named `a`"),
        ("schema.accept.a = 1", "case `a`: the input must be a string or a list of pieces"),
        ("schema.accept.a = {}", "case `a`: `input` is missing"),
        ("schema.accept.a = { text = '' }", "case `a`: `text` is not one of input, except, tags"),
        ("schema.accept.a = { input = '', except = 'draft' }", "case `a`: `except` must be a list of strings"),
        ("schema.accept.a = { input = '', except = ['2021'] }", "case `a`: `2021` is not one of October2021, draft"),
        ("schema.accept.a = [256]", bad_piece),
        ("schema.accept.a = [['a', -1]]", bad_piece),
        ("schema.accept.a = [['ab', 9223372036854775807]]", "case `a`: the input is longer than 65536 bytes"),
    ] {
        assert_eq!(read(tables), Err(error.into()));
    }
    for source in ["", "format = 2"] {
        assert_eq!(case_file::read(source), Err("the file must start with `format = 1`".into()));
    }
    assert!(read("[schema").unwrap_err().contains("line 2"));
}
