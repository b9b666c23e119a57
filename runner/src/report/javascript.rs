//! The statements of a script that shows a fault of graphql-js.

use graphql_fuzz::{Change, Fault, Kind, PrintFlaw};

use super::literal::{Pieces, quoted};

pub(super) const IMPORTS: &str =
    "import assert from \"node:assert/strict\";\nimport * as graphql from \"graphql\";";

pub(super) fn statements(fault: &Fault, input: &str) -> Option<String> {
    let check = match fault {
        Fault::AcceptsInvalid(_) => r#"
assert.throws(() => graphql.parse(input), graphql.GraphQLError, "invalid GraphQL is accepted");"#
            .to_owned(),
        Fault::RejectsValid(_) => r#"
assert.doesNotThrow(() => graphql.parse(input), "valid GraphQL is rejected");"#
            .to_owned(),
        Fault::Died(_) => r#"
try {
  graphql.print(graphql.parse(input));
} catch (error) {
  assert.ok(error instanceof graphql.GraphQLError, `it panicked: ${error}`);
}"#
        .to_owned(),
        Fault::WrongTree(Change {
            expected: Some((Kind::StringValue | Kind::Description, value)),
            ..
        }) => format!(
            r#"
const values = [];
graphql.visit(graphql.parse(input), {{ StringValue: (node) => void values.push(node.value) }});
assert.ok(values.includes({}), `the tree is wrong: it has ${{JSON.stringify(values)}}`);"#,
            quoted(value)
        ),
        Fault::BadPrint {
            flaw: PrintFlaw::NotAFixedPoint(_) | PrintFlaw::Unstable(_),
            ..
        } => r#"
const print = (text) => graphql.print(graphql.parse(text));
assert.equal(print(print(input)), print(input), "the print is wrong: it changes when printed again");"#
            .to_owned(),
        Fault::BadPrint { .. } => r#"
const tree = (text) => graphql.parse(text, { noLocation: true });
const printed = graphql.print(tree(input));
assert.doesNotThrow(() => tree(printed), `the print is wrong: ${printed}`);
assert.deepEqual(tree(printed), tree(input), `the print is wrong: ${printed}`);"#
            .to_owned(),
        _ => return None,
    };
    let input = Pieces::of(input).to_javascript();
    Some(format!("const input = {input};{check}"))
}
