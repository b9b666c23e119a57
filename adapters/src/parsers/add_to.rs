//! Mapping a tree whose nodes are plain structs and enums. The macros take the module `ast` and the
//! function `place` from where they are used.

use gqlconform_subject::{Kind, TreeBuilder};

/// The names that the tree borrows, if they are wanted.
pub(super) type Names<'a> = Option<Vec<&'a str>>;

pub(super) trait AddTo<'a> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>);
}

/// For each struct: the kind of its node, and its children in order.
macro_rules! nodes {
    (|$it:ident| $($node:ident => $kind:ident: $($child:expr),+;)+) => {$(
        impl<'a> AddTo<'a> for ast::$node<'a> {
            fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
                let $it = self;
                tree.node(Kind::$kind, |tree| {
                    $($child.add_to(tree, names);)+
                })
                .at(place(self.span));
            }
        }
    )+};
}

/// For each enum: its variants, which each hold a node.
macro_rules! choices {
    ($($choice:ident: $($variant:ident),+;)+) => {$(
        impl<'a> AddTo<'a> for ast::$choice<'a> {
            fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
                match self {
                    $(Self::$variant(it) => it.add_to(tree, names),)+
                }
            }
        }
    )+};
}

pub(super) struct Repeatable(pub bool);

impl<'a> AddTo<'a> for Repeatable {
    fn add_to(&self, tree: &mut TreeBuilder, _: &mut Names<'a>) {
        if self.0 {
            tree.leaf(Kind::Repeatable, "repeatable");
        }
    }
}

impl<'a, T: AddTo<'a>> AddTo<'a> for Option<T> {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        self.as_slice().add_to(tree, names);
    }
}

impl<'a, T: AddTo<'a>> AddTo<'a> for [T] {
    fn add_to(&self, tree: &mut TreeBuilder, names: &mut Names<'a>) {
        self.iter().for_each(|it| it.add_to(tree, names));
    }
}
