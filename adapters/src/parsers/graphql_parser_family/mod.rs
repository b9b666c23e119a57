//! The adapter of `graphql-parser` and of its fork in `graphql-tools`.
//!
//! Their types have the same names and fields but no trait in common, so each crate's module
//! mounts this one, and gives it `parser` and `LOSSES`.

mod executable;
mod reader;
mod type_system;
pub(super) mod usage;

use gqlconform_subject::{
    BorrowsInput, Candidate, Document, Goal, Loss, Place, Print, Rejection, SPLIT_GOALS,
    SecondEntry, Subject, Target, ToTree, Tree, TreeBuilder,
};

use super::parser::query::Text;
use super::{LOSSES, parser};
use reader::Reader;

type Ast<'a, T> = Document<parser::query::Document<'a, T>, parser::schema::Document<'a, T>>;

struct Parser;

pub(crate) fn subject() -> Box<dyn Subject> {
    let candidate = Candidate::new(Parser).with_tree().with_print();
    Box::new(candidate.with_borrows_input().with_second_entry())
}

fn parse<'a, T: Text<'a>>(input: &'a str, goal: Goal) -> Result<Ast<'a, T>, Rejection> {
    match goal {
        Goal::Schema => parser::parse_schema(input)
            .map(Document::Schema)
            .map_err(rejection),
        _ => parser::parse_query(input)
            .map(Document::Executable)
            .map_err(rejection),
    }
}

/// The error's position is public only as part of its text, which starts with
/// "Parse error at 1:3" and has a line for each cause.
fn rejection(error: impl ToString) -> Rejection {
    let text = error.to_string();
    let split = || {
        let (position, causes) = text.split_once("Parse error at ")?.1.split_once('\n')?;
        let (line, column) = position.split_once(':')?;
        let place = Place::line(line.parse().ok()?, column.parse().ok()?);
        Some(Rejection::new(causes.trim_end().replace('\n', "; ")).at(place))
    };
    split().unwrap_or_else(|| Rejection::new(&text))
}

fn read<'a, T: Text<'a>>(reader: &mut Reader<'a, T>, ast: &Ast<'a, T>, tree: &mut TreeBuilder) {
    match ast {
        Document::Executable(document) => reader.executable_document(tree, document),
        Document::Schema(document) => reader.type_system_document(tree, document),
    }
}

impl Target for Parser {
    type Ast<'a> = Ast<'a, &'a str>;

    fn goals(&self) -> &[Goal] {
        SPLIT_GOALS
    }

    fn parse<'a>(&self, input: &'a str, goal: Goal) -> Result<Self::Ast<'a>, Rejection> {
        parse(input, goal)
    }
}

impl ToTree for Parser {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        read(&mut Reader::new(), ast, tree);
    }

    fn losses(&self) -> &[Loss] {
        LOSSES
    }
}

impl Print for Parser {
    fn print(&self, ast: &Self::Ast<'_>) -> String {
        match ast {
            Document::Executable(document) => document.to_string(),
            Document::Schema(document) => document.to_string(),
        }
    }
}

impl BorrowsInput for Parser {
    fn borrowed_names<'a>(&self, ast: &Self::Ast<'a>) -> Vec<&'a str> {
        let mut reader = Reader::keeping_names();
        read(&mut reader, ast, &mut TreeBuilder::default());
        reader.into_names()
    }
}

/// The second entry point is the one that copies names into `String`s.
impl SecondEntry for Parser {
    fn parse_through_second_entry(&self, input: &str, goal: Goal) -> Result<Tree, Rejection> {
        let ast = parse::<String>(input, goal)?;
        let mut tree = TreeBuilder::for_input(input);
        read(&mut Reader::new(), &ast, &mut tree);
        Ok(tree.finish())
    }
}
