//! The reference with every capability, and with a place to put a fault in each.

use std::hint::black_box;

use graphql_fuzz::reference::{self, Node};
use graphql_fuzz::*;

pub type Parsed = Result<Tree, Rejection>;

pub fn right(input: &str, goal: Goal) -> Parsed {
    Reference::default().parse(input, goal)
}

pub struct Faulty {
    pub parse: fn(&str, Goal) -> Parsed,
    pub second_entry: fn(&str, Goal) -> Parsed,
    pub print: fn(&Tree) -> String,
    pub source_text: fn(&str) -> String,
    pub name: for<'a> fn(&'a str, Node<'_>) -> &'a str,
}

pub const SOUND: Faulty = Faulty {
    parse: right,
    second_entry: right,
    print: reference::print,
    source_text: str::to_owned,
    name: |input, name| &input[name.span().unwrap()],
};

impl Faulty {
    pub fn candidate(self) -> Candidate<Self> {
        Candidate::new(self)
            .with_print()
            .with_lossless()
            .with_borrows_input()
            .with_second_entry()
    }
}

/// A parser that offers a tree and nothing else.
pub fn parsing(parse: fn(&str, Goal) -> Parsed) -> Candidate<Faulty> {
    Candidate::new(Faulty { parse, ..SOUND }).with_tree()
}

pub fn printing(print: fn(&Tree) -> String) -> Candidate<Faulty> {
    Faulty { print, ..SOUND }.candidate()
}

impl Target for Faulty {
    type Ast<'a> = (Tree, &'a str);

    fn goals(&self) -> &[Goal] {
        &[Goal::Executable, Goal::Schema]
    }

    fn parse<'a>(&self, input: &'a str, goal: Goal) -> Result<Self::Ast<'a>, Rejection> {
        Ok(((self.parse)(input, goal)?, input))
    }
}

impl ToTree for Faulty {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        tree.copy(ast.0.root());
    }
}

impl Print for Faulty {
    fn print(&self, ast: &Self::Ast<'_>) -> String {
        (self.print)(&ast.0)
    }
}

impl Lossless for Faulty {
    fn source_text(&self, ast: &Self::Ast<'_>) -> String {
        (self.source_text)(ast.1)
    }
}

impl BorrowsInput for Faulty {
    fn borrowed_names<'a>(&self, (tree, input): &Self::Ast<'a>) -> Vec<&'a str> {
        tree.nodes()
            .filter(|node| node.kind() == Kind::Name)
            .map(|name| (self.name)(input, name))
            .collect()
    }
}

impl SecondEntry for Faulty {
    fn parse_through_second_entry(&self, input: &str, goal: Goal) -> Parsed {
        (self.second_entry)(input, goal)
    }
}

/// Uses a kibibyte of stack for each level.
pub fn recurse(levels: usize) -> usize {
    let frame = black_box([1_u8; 1024]);
    if levels == 0 {
        0
    } else {
        recurse(levels - 1) + usize::from(black_box(&frame)[levels % 1024])
    }
}
