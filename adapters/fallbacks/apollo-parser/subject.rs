// The caller names `Node`, `Value` and `Int`, which is all that differs between releases.

use gqlconform_subject::{Goal, Subject};

fn subject() -> Box<dyn Subject> {
    gqlconform_subject::verdicts_alone(&[Goal::Document], |input, _, attempt| {
        let tree = apollo_parser::Parser::new(input).parse();
        let first_error = tree.errors().into_iter().next();
        let result = match first_error.map(|error| error.message().to_owned()) {
            Some(message) => Err(message),
            None => Ok(tree.document()),
        };
        attempt.conclude(result, |document| {
            let nodes = Node::syntax(document).descendants();
            nodes.filter_map(<Value as Node>::cast).for_each(decode);
        });
    })
}

/// `try_into` is there whether a release has `Into`, `From` or `TryFrom`.
fn decode(value: Value) {
    match value {
        Value::StringValue(it) => drop(TryInto::<String>::try_into(it)),
        Value::IntValue(it) => drop(TryInto::<Int>::try_into(it)),
        Value::FloatValue(it) => drop(TryInto::<f64>::try_into(it)),
        Value::BooleanValue(it) => drop(TryInto::<bool>::try_into(it)),
        _ => {}
    }
}
