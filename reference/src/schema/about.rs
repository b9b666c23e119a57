//! What SDL says of a definition beyond its type: what introspection shows, and no request needs.

use super::Schema;
use crate::{Kind, Node};

/// The reason of a bare `@deprecated`.
const USUAL_REASON: &str = "No longer supported";

#[derive(Clone, Copy, Debug, Default)]
pub struct About<'s> {
    pub description: Option<&'s str>,
    /// The reason, if it is deprecated.
    pub deprecation: Option<&'s str>,
    pub specified_by: Option<&'s str>,
}

impl<'s> About<'s> {
    /// Of a definition, with its extensions if it is a type's.
    pub fn of(parts: impl IntoIterator<Item = Node<'s>>) -> Self {
        let mut about = Self::default();
        for child in parts.into_iter().flat_map(Node::children) {
            let argument = || Some(child.child(Kind::Argument)?.value()?.text());
            match (child.kind(), child.name()) {
                (Kind::Description, _) => about.description = Some(child.text()),
                (Kind::Directive, Some("deprecated")) => {
                    about.deprecation = argument().or(Some(USUAL_REASON));
                }
                (Kind::Directive, Some("specifiedBy")) => about.specified_by = argument(),
                _ => {}
            }
        }
        about
    }
}

impl Schema {
    /// `path` names a type, then perhaps one of its fields or values, then perhaps an argument.
    pub fn about(&self, path: &[&str]) -> About<'_> {
        let Some((ty, within)) = path.split_first() else {
            return About::of(self.tree.root().child(Kind::SchemaDefinition));
        };
        let mut parts: Vec<_> = self.parts(ty).collect();
        for &name in within {
            let is_it = |it: &Node<'_>| {
                !matches!(it.kind(), Kind::Directive | Kind::NamedType) && it.name() == Some(name)
            };
            parts = Vec::from_iter(parts.iter().flat_map(|it| it.children()).find(is_it));
        }
        About::of(parts)
    }
}
