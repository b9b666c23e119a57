//! The `async-graphql-parser` crate.

mod executable;
mod type_system;
mod usage;
mod values;

use async_graphql_parser::types::{ExecutableDocument, Selection, ServiceDocument};
use async_graphql_parser::{Error, Pos, parse_query, parse_schema};
use gqlconform_subject::{
    Candidate, Document, Goal, Kind, Loss, Place, PlacedText, PrintValues, Rejection, SPLIT_GOALS,
    Subject, Target, ToTree, TreeBuilder,
};

pub(crate) use usage::USAGE;

struct Parser;

pub(crate) fn subject() -> Box<dyn Subject> {
    Box::new(Candidate::new(Parser).with_print_values())
}

fn place(position: Pos) -> Place {
    Place::line(position.line, position.column)
}

/// A syntax error's text is a source snippet, whose last line is "= " and the message.
fn rejection(error: Error) -> Rejection {
    let text = error.to_string();
    let last_line = text.rsplit('\n').next().unwrap_or_default().trim_start();
    let rejection = Rejection::new(last_line.strip_prefix("= ").unwrap_or(last_line));
    match error.positions().next() {
        Some(position) => rejection.at(place(position)),
        None => rejection,
    }
}

impl Target for Parser {
    type Ast<'a> = Document<ExecutableDocument, ServiceDocument>;

    fn goals(&self) -> &[Goal] {
        SPLIT_GOALS
    }

    fn parse<'a>(&self, input: &'a str, goal: Goal) -> Result<Self::Ast<'a>, Rejection> {
        match goal {
            Goal::Schema => parse_schema(input).map(Document::Schema),
            _ => parse_query(input).map(Document::Executable),
        }
        .map_err(rejection)
    }
}

impl ToTree for Parser {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        tree.node(Kind::Document, |tree| match ast {
            Document::Executable(document) => executable::definitions(tree, document),
            Document::Schema(document) => type_system::definitions(tree, document),
        });
    }

    /// An object is an `IndexMap`, operations and fragments lie in hash maps, and a schema has
    /// one field for each root operation type.
    fn losses(&self) -> &[Loss] {
        &[
            Loss::RepeatedObjectFields,
            Loss::ExecutableDefinitionOrder,
            Loss::RootOperationOrder,
        ]
    }
}

/// The crate prints no document, but its values are `Display`. These are those of fields' arguments.
impl PrintValues for Parser {
    fn print_values(&self, ast: &Self::Ast<'_>) -> Vec<PlacedText> {
        let Document::Executable(document) = ast else {
            return Vec::new();
        };
        let operations = document.operations.iter();
        let mut waiting: Vec<_> = operations.map(|(_, it)| &it.node.selection_set).collect();
        let mut values = Vec::new();
        while let Some(selections) = waiting.pop() {
            for selection in &selections.node.items {
                if let Selection::Field(field) = &selection.node {
                    values.extend(field.node.arguments.iter().map(|(_, value)| value));
                    waiting.push(&field.node.selection_set);
                }
            }
        }
        // Operations lie in a hash map.
        values.sort_by_key(|it| it.pos);
        (values
            .into_iter()
            .map(|it| (place(it.pos), it.node.to_string())))
        .collect()
    }
}
