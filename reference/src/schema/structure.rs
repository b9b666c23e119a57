//! The rules of section 3 without which a schema means nothing: each name stands for one thing, and
//! each type that is used exists and suits its place.

use std::collections::HashSet;

use super::Problem::{self, *};
use super::reader::root_definitions;
use super::{BUILT_IN_SCALARS, Schema, SchemaError, Type};
use crate::{Kind, Node};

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

struct Structure<'s> {
    schema: &'s Schema,
    errors: Vec<SchemaError>,
}

impl Schema {
    /// The part of [`Schema::errors`] that generating a request relies on. A federation subgraph
    /// passes: an applied directive needs no definition, nor does a type that is extended.
    pub fn check_structure(&self) -> Result<(), SchemaError> {
        self.errors_of_structure()
            .into_iter()
            .next()
            .map_or(Ok(()), Err)
    }

    pub(super) fn errors_of_structure(&self) -> Vec<SchemaError> {
        let (document, errors) = (self.tree.root(), Vec::new());
        let mut check = Structure {
            schema: self,
            errors,
        };
        for part in document.children() {
            let kind = part.kind().type_defined();
            if BUILT_IN_SCALARS.contains(&part.name_or_empty())
                && kind.is_some_and(|it| it != Kind::ScalarTypeDefinition)
            {
                check.forbid([part], BuiltInName, "is two kinds of type");
            }
        }
        self.types()
            .for_each(|(name, ty)| check.named_type(name, ty));
        (document.children_of(Kind::DirectiveDefinition)).for_each(|it| check.arguments(it));
        root_definitions(&self.tree).for_each(|root| check.type_in(root, ROOT));
        if !self.is_object(&self.model.query) && document.child(Kind::SchemaDefinition).is_none() {
            check.forbid(
                self.parts(&self.model.query).next(),
                RootIsNoObject,
                "is not an object type",
            );
        }
        check.errors
    }
}

impl<'s> Structure<'s> {
    /// The message is the node's name, and then `predicate`.
    fn forbid(
        &mut self,
        nodes: impl IntoIterator<Item = Node<'s>>,
        problem: Problem,
        predicate: &str,
    ) {
        let error = |it: Node<'_>| {
            SchemaError::at(it, format!("`{}` {predicate}", it.name_or_empty())).of(problem)
        };
        self.errors.extend(nodes.into_iter().map(error));
    }

    fn named_type(&mut self, name: &str, ty: &Type) {
        let (schema, parts) = (self.schema, self.schema.parts(name));
        let first = parts.clone().next().expect("a type is read from its parts");
        let twice = repeat(parts.clone().filter(|it| !it.kind().extends_a_type()));
        let other =
            (parts.clone()).find(|it| it.kind().type_defined() != first.kind().type_defined());
        // The parts of two types say nothing together.
        if twice.is_some() {
            return self.forbid(twice, RepeatedType, "is defined twice");
        } else if other.is_some() {
            return self.forbid(other, ExtensionOfAnotherKind, "is two kinds of type");
        }

        let is_a_union = matches!(ty, Type::Union { .. });
        for named in schema.members(name, Kind::NamedType) {
            self.named(named, if is_a_union { MEMBER } else { INTERFACE });
        }
        let (kind, need) = match ty {
            Type::Scalar | Type::Union { .. } => return,
            Type::Enum { values } => {
                return self.forbid(
                    values.is_empty().then_some(first),
                    NoValues,
                    "has no values",
                );
            }
            Type::Input { .. } => (Kind::InputValueDefinition, INPUT),
            Type::Object { .. } | Type::Interface { .. } => (Kind::FieldDefinition, OUTPUT),
        };
        let mut fields = schema.members(name, kind);
        for field in fields.clone() {
            self.arguments(field);
            self.type_in(field, need);
        }
        if let Some(field) = repeat(fields.clone()) {
            let message = format!("`{name}.{}` is defined twice", field.name_or_empty());
            self.errors
                .push(SchemaError::at(field, message).of(RepeatedField));
        }
        self.forbid(
            fields.next().is_none().then_some(first),
            NoFields,
            "has no fields",
        );
    }

    fn arguments(&mut self, holder: Node<'s>) {
        let arguments = holder.children_of(Kind::InputValueDefinition);
        arguments.clone().for_each(|it| self.type_in(it, INPUT));
        if let Some(second) = repeat(arguments) {
            self.forbid(
                [holder],
                RepeatedArgument,
                &format!("defines `{}` twice", second.name_or_empty()),
            );
        }
    }

    fn type_in(&mut self, holder: Node<'s>, need: Need) {
        let types = holder.children().filter(|it| it.kind().is_type());
        (types.flat_map(Node::descendants))
            .filter(|it| it.kind() == Kind::NamedType)
            .for_each(|named| self.named(named, need));
    }

    fn named(&mut self, named: Node<'s>, (words, suits, problem): Need) {
        let name = named.name_or_empty();
        match self.schema.named(name) {
            Some(ty) if suits(ty) => {}
            Some(_) => self.forbid([named], problem, &format!("is not {words}")),
            None => {
                let message = format!("the type `{name}` is not defined");
                self.errors
                    .push(SchemaError::at(named, message).of(UnknownType));
            }
        }
    }
}
