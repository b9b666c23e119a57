//! What a parser implements to be tested: [`Target`], and one trait for each further thing that
//! it offers. [`Candidate`](crate::Candidate) switches those on.

use gqlconform_reference::{Goal, Kind, Loss, Place, Tree, TreeBuilder};
use serde::{Deserialize, Serialize};

/// A parser under test.
pub trait Target {
    /// The parser's own tree, which may borrow from the input.
    type Ast<'a>;

    /// The parser's entry points. Each is compared with the reference at the same goal.
    fn goals(&self) -> &[Goal] {
        &[Goal::Executable]
    }

    /// Parses `input` through the entry point for `goal`, which is one of [`Target::goals`].
    fn parse<'a>(&self, input: &'a str, goal: Goal) -> Result<Self::Ast<'a>, Rejection>;
}

/// Unlocks the tree gate and the literal oracles, and the offsets gate for nodes given a place.
pub trait ToTree: Target {
    /// Adds a `Document` node and all that it holds, with values from the parser's own decoders.
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder);

    /// What the parser's tree has no room for.
    fn losses(&self) -> &[Loss] {
        &[]
    }
}

/// Unlocks the print and sequences gates.
pub trait Print: Target {
    /// The tree as GraphQL text.
    fn print(&self, ast: &Self::Ast<'_>) -> String;
}

/// Unlocks the print gate for a parser that prints values, and perhaps no whole document.
pub trait PrintValues: ToTree {
    /// Values of the tree as GraphQL text, each with the place that [`ToTree`] gives it.
    fn print_values(&self, ast: &Self::Ast<'_>) -> Vec<PlacedText>;
}

/// Lets the offsets gate look at the tree that a parser still builds from invalid input.
pub trait Recovers: Target {
    /// The names in that tree, each with its span. It is called only for input that was rejected.
    fn recovered_names(&self, input: &str, goal: Goal) -> Vec<PlacedText>;

    /// The names that `build` adds to a tree, less those that stand for a missing one.
    fn names_added_by(input: &str, build: impl FnOnce(&mut TreeBuilder)) -> Vec<PlacedText> {
        let mut tree = TreeBuilder::for_input(input);
        build(&mut tree);
        let tree = tree.finish();
        let names = (tree.nodes()).filter(|it| it.kind() == Kind::Name && !it.text().is_empty());
        names
            .filter_map(|it| Some((it.place()?, it.text().to_owned())))
            .collect()
    }
}

/// Unlocks the coordinates gate.
pub trait Coordinates: Target {
    /// Parses a schema coordinate, such as `Query.user(id:)`, and prints it again.
    fn parse_coordinate(&self, input: &str) -> Result<String, Rejection>;
}

/// Text that a parser gives for one place of the input.
pub type PlacedText = (Place, String);

/// Unlocks the lossless gate.
pub trait Lossless: Target {
    /// The text that the tree holds, ignored tokens included.
    fn source_text(&self, ast: &Self::Ast<'_>) -> String;
}

/// Unlocks the aliasing gate.
pub trait BorrowsInput: Target {
    /// Names in the tree that are meant to be slices of the input, in any order.
    fn borrowed_names<'a>(&self, ast: &Self::Ast<'a>) -> Vec<&'a str>;
}

/// Unlocks the consistency gate.
pub trait SecondEntry: ToTree {
    /// Parses through another entry point that must agree with [`Target::parse`], such as the
    /// one for owned text.
    fn parse_through_second_entry(&self, input: &str, goal: Goal) -> Result<Tree, Rejection>;
}

/// The goals of a parser with one entry point for queries and one for SDL.
pub const SPLIT_GOALS: &[Goal] = &[Goal::Executable, Goal::Schema];

/// The tree of a parser with [`SPLIT_GOALS`].
pub enum Document<E, S> {
    /// From its entry point for queries.
    Executable(E),
    /// From its entry point for SDL.
    Schema(S),
}

/// A parser's error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rejection {
    /// The parser's own words.
    pub message: String,
    /// Where the parser says that the error is.
    #[serde(rename = "position", default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
}

impl Rejection {
    /// A rejection with no position.
    pub fn new(message: impl ToString) -> Self {
        Self {
            message: message.to_string(),
            place: None,
        }
    }

    /// Adds where the parser says that the error is, for the offsets gate.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self {
            place: Some(place),
            ..self
        }
    }
}

/// Lets `?` turn a parser's own error into a rejection.
impl<E: std::error::Error> From<E> for Rejection {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
