// Before 0.3, the entry points took no type for the tree's text.

use gqlconform_subject::{Goal, Subject};

fn subject() -> Box<dyn Subject> {
    let goals = &[Goal::Executable, Goal::Schema];
    gqlconform_subject::verdicts_alone(goals, |input, goal, attempt| match goal {
        Goal::Schema => attempt.conclude(graphql_parser::parse_schema(input), |_| ()),
        _ => attempt.conclude(graphql_parser::parse_query(input), |_| ()),
    })
}
