//! The rules of section 3 without which a schema means nothing: each name stands for one thing, and
//! each type that is used exists and suits its place.

use std::collections::HashSet;

use super::Problem::{self, *};
use super::reader::root_definitions;
use super::{BUILT_IN_SCALARS, Schema, SchemaError, Type};
use crate::{Kind, Node};

type Checked = Result<(), SchemaError>;

/// What a place needs: in words, as a test, and as the problem of lacking it.
type Need = (&'static str, fn(&Type) -> bool, Problem);

const ROOT: Need = (
    "an object type",
    |it| matches!(it, Type::Object { .. }),
    RootIsNoObject,
);
const MEMBER: Need = (ROOT.0, ROOT.1, MemberIsNoObject);
const INTERFACE: Need = (
    "an interface",
    |it| matches!(it, Type::Interface { .. }),
    NoInterface,
);
const OUTPUT: Need = (
    "an output type",
    |it| !matches!(it, Type::Input { .. }),
    InputAsOutput,
);
const INPUT: Need = ("an input type", |it| !it.is_composite(), OutputAsInput);

/// The first node whose name an earlier one has.
pub(super) fn repeat<'t>(mut nodes: impl Iterator<Item = Node<'t>>) -> Option<Node<'t>> {
    let mut seen = HashSet::new();
    nodes.find(|node| !seen.insert(node.name_or_empty()))
}

fn fail(node: Node<'_>, problem: Problem, predicate: &str) -> Checked {
    let message = format!("`{}` {predicate}", node.name_or_empty());
    Err(SchemaError::at(node, message).of(problem))
}

impl Schema {
    /// The part of [`Schema::errors`] that generating a request relies on. A federation subgraph
    /// passes: an applied directive needs no definition, nor does a type that is extended.
    pub fn check_structure(&self) -> Checked {
        let document = self.tree.root();
        for part in document.children() {
            let kind = part.kind().type_defined();
            if BUILT_IN_SCALARS.contains(&part.name_or_empty())
                && kind.is_some_and(|it| it != Kind::ScalarTypeDefinition)
            {
                return fail(part, BuiltInName, "is two kinds of type");
            }
        }
        for (name, ty) in self.types() {
            self.check_type(name, ty)?;
        }
        for directive in document.children_of(Kind::DirectiveDefinition) {
            self.check_arguments(directive)?;
        }
        root_definitions(&self.tree).try_for_each(|root| self.check_type_in(root, ROOT))?;
        match self.parts(&self.model.query).next() {
            Some(root) if !self.is_object(&self.model.query) => {
                fail(root, RootIsNoObject, "is not an object type")
            }
            _ => Ok(()),
        }
    }

    fn check_type(&self, name: &str, ty: &Type) -> Checked {
        let parts = self.parts(name);
        let first = parts.clone().next().expect("a type is read from its parts");
        let definitions = parts.clone().filter(|it| !it.kind().extends_a_type());
        repeat(definitions).map_or(Ok(()), |it| fail(it, RepeatedType, "is defined twice"))?;
        let differs = |it: &Node<'_>| it.kind().type_defined() != first.kind().type_defined();
        (parts.clone().find(differs)).map_or(Ok(()), |it| {
            fail(it, ExtensionOfAnotherKind, "is two kinds of type")
        })?;

        let is_a_union = matches!(ty, Type::Union { .. });
        for named in self.members(name, Kind::NamedType) {
            self.check_named(named, if is_a_union { MEMBER } else { INTERFACE })?;
        }
        let (kind, need) = match ty {
            Type::Scalar | Type::Union { .. } => return Ok(()),
            Type::Enum { values } if values.is_empty() => {
                return fail(first, NoValues, "has no values");
            }
            Type::Enum { .. } => return Ok(()),
            Type::Input { .. } => (Kind::InputValueDefinition, INPUT),
            Type::Object { .. } | Type::Interface { .. } => (Kind::FieldDefinition, OUTPUT),
        };
        let mut fields = self.members(name, kind);
        for field in fields.clone() {
            self.check_arguments(field)?;
            self.check_type_in(field, need)?;
        }
        if let Some(field) = repeat(fields.clone()) {
            let message = format!("`{name}.{}` is defined twice", field.name_or_empty());
            return Err(SchemaError::at(field, message).of(RepeatedField));
        }
        (fields.next()).map_or_else(|| fail(first, NoFields, "has no fields"), |_| Ok(()))
    }

    fn check_arguments(&self, holder: Node<'_>) -> Checked {
        let arguments = holder.children_of(Kind::InputValueDefinition);
        (arguments.clone()).try_for_each(|it| self.check_type_in(it, INPUT))?;
        repeat(arguments).map_or(Ok(()), |it| {
            fail(
                holder,
                RepeatedArgument,
                &format!("defines `{}` twice", it.name_or_empty()),
            )
        })
    }

    fn check_type_in(&self, holder: Node<'_>, need: Need) -> Checked {
        let types = holder.children().filter(|it| it.kind().is_type());
        (types.flat_map(Node::descendants))
            .filter(|it| it.kind() == Kind::NamedType)
            .try_for_each(|named| self.check_named(named, need))
    }

    fn check_named(&self, named: Node<'_>, (words, suits, problem): Need) -> Checked {
        let name = named.name_or_empty();
        match self.named(name) {
            Some(ty) if suits(ty) => Ok(()),
            Some(_) => fail(named, problem, &format!("is not {words}")),
            None => Err(
                SchemaError::at(named, format!("the type `{name}` is not defined")).of(UnknownType),
            ),
        }
    }
}
