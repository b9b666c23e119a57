//! From the reference's schema to a numbered [`Schema`].

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use gqlconform_reference::schema::{self as spec, BUILT_IN_SCALARS};
use gqlconform_reference::{Kind, Lines, Node};

use super::least_values::{NESTING_LIMIT, SIZE_LIMIT};
use super::schema::{Directive, Field, InputValue, OperationType, Schema, Type, TypeId, TypeRef};
use crate::type_kind::TypeKind;

/// What all editions' introspection shares, less the recursive lists that servers limit.
const INTROSPECTION: [(&str, &[&str]); 4] = [
    (
        "__Schema",
        &["types", "queryType", "mutationType", "directives"],
    ),
    ("__Type", &["name", "description", "enumValues", "ofType"]),
    ("__EnumValue", &["name", "isDeprecated"]),
    ("__Directive", &["name", "isRepeatable"]),
];

/// Why a schema can't be generated against.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
#[non_exhaustive]
pub struct SchemaError {
    /// What is wrong, in words.
    pub cause: String,
    /// From 1. It is absent where no one line is at fault.
    pub line: Option<usize>,
    /// The same place, in bytes from the start.
    pub offset: Option<usize>,
}

/// What every schema has without saying so.
pub(super) static BUILT_IN: LazyLock<Schema> = LazyLock::new(|| {
    let mut schema = Schema::parse("type Query { a: Int }").expect("it is sound");
    schema.types.pop();
    schema.roots.clear();
    schema
});

impl Schema {
    /// Reads SDL of any edition. It checks what generation relies on, and is no full validator.
    /// As in a federation subgraph, an applied directive needs no definition, and an extension
    /// may stand for a type that is defined elsewhere.
    pub fn parse(sdl: &str) -> Result<Self, SchemaError> {
        let numbered = spec::Schema::read(sdl).and_then(|read| Numbering::of(&read).schema());
        numbered.map_err(|error| SchemaError {
            cause: error.message,
            line: (error.offset).map(|offset| Lines::of(sdl.as_bytes()).line_at(offset)),
            offset: error.offset,
        })
    }
}

struct Numbering<'s> {
    read: &'s spec::Schema,
    names: Vec<&'s str>,
    ids: HashMap<&'s str, TypeId>,
}

impl<'s> Numbering<'s> {
    fn of(read: &'s spec::Schema) -> Self {
        let built_in = BUILT_IN_SCALARS
            .into_iter()
            .chain(INTROSPECTION.map(|it| it.0));
        let mut names: Vec<_> = built_in.chain(read.types().map(|it| it.0)).collect();
        // A schema's own fields may have any other type of introspection.
        for named in read
            .tree()
            .nodes()
            .filter(|it| it.kind() == Kind::NamedType)
        {
            let name = named.name_or_empty();
            if spec::is_built_in_type(name) && !names.contains(&name) {
                names.push(name);
            }
        }
        let ids = names.iter().copied().zip(0..).collect();
        Self { read, names, ids }
    }

    fn schema(&self) -> Result<Schema, spec::SchemaError> {
        let read = self.read;
        read.check_structure()?;
        let roots = OperationType::ALL.into_iter().filter_map(|operation| {
            let root = read.root(&operation.to_string())?;
            read.is_object(root).then(|| (operation, self.ids[root]))
        });
        let meta_fields = ["__schema", "__type"].map(|it| read.field(&read.model.query, it));
        let mut schema = Schema {
            types: self.types(),
            directives: self.directives(),
            roots: roots.collect(),
            meta_fields: meta_fields
                .into_iter()
                .flatten()
                .map(|it| self.field(it))
                .collect(),
            missing_name: "missing".into(),
        };
        let names = read.tree().nodes().map(Node::text);
        let taken: HashSet<_> = names.filter(|it| it.starts_with("missing")).collect();
        while taken.contains(schema.missing_name.as_str()) {
            schema.missing_name.push('_');
        }
        schema.measure_inputs().map_err(|id| {
            let name = self.names[id];
            let cause = format!(
                "`{name}` has no value: its required fields form a cycle, nest more than \
                 {NESTING_LIMIT} deep, or number more than {SIZE_LIMIT}"
            );
            spec::SchemaError::at(read.parts(name).next().unwrap_or(read.tree().root()), cause)
        })?;
        Ok(schema)
    }

    fn types(&self) -> Vec<Type> {
        let mut types: Vec<_> = self
            .names
            .iter()
            .map(|name| self.named_type(name))
            .collect();
        for (id, name) in self.names.iter().enumerate() {
            for named in self.read.members(name, Kind::NamedType) {
                let other = self.ids[named.name_or_empty()];
                let (subtype, supertype) = match types[id].kind {
                    TypeKind::Union => (other, id),
                    _ => (id, other),
                };
                types[subtype].supertypes.push(supertype);
                if types[subtype].kind == TypeKind::Object {
                    types[supertype].possible_types.push(subtype);
                }
            }
        }
        types
    }

    fn named_type(&self, name: &str) -> Type {
        let read = self.read.named(name).expect("its name is the schema's");
        let mut ty = Type::new(name.into(), TypeKind::Scalar);
        ty.kind = match read {
            spec::Type::Scalar => TypeKind::Scalar,
            spec::Type::Interface { .. } => TypeKind::Interface,
            spec::Type::Union { .. } => TypeKind::Union,
            spec::Type::Object { .. } => {
                ty.possible_types.push(self.ids[name]);
                TypeKind::Object
            }
            spec::Type::Enum { values } => {
                let written = self.read.members(name, Kind::EnumValueDefinition);
                ty.enum_values = match spec::is_built_in_type(name) {
                    true => values.clone(),
                    false => written.map(|it| it.name_or_empty().into()).collect(),
                };
                TypeKind::Enum
            }
            spec::Type::Input { fields, is_one_of } => {
                (ty.input_fields, ty.is_one_of) = (self.input_values(fields), *is_one_of);
                TypeKind::Input
            }
        };
        ty.fields = if spec::is_built_in_type(name) {
            let shared = INTROSPECTION.iter().find(|it| it.0 == name);
            let shared = shared.map_or(&["name"][..], |it| it.1);
            let fields = read
                .fields()
                .iter()
                .filter(|it| shared.contains(&it.name.as_str()));
            let without_arguments = |field| Field {
                arguments: Vec::new(),
                ..self.field(field)
            };
            fields.map(without_arguments).collect()
        } else {
            read.fields().iter().map(|it| self.field(it)).collect()
        };
        ty
    }

    fn directives(&self) -> Vec<Directive> {
        let built_in = ["skip", "include", "deprecated"].map(spec::Directive::built_in);
        let mut directives: Vec<Directive> = Vec::new();
        for read in built_in.into_iter().flatten().chain(&self.read.directives) {
            directives.retain(|it| it.name != read.name);
            directives.push(Directive {
                name: read.name.clone(),
                arguments: self.input_values(&read.arguments),
                locations: read.locations.clone(),
                is_repeatable: read.is_repeatable,
            });
        }
        // Servers validate these two by rules of their own.
        directives.retain(|it| !matches!(it.name.as_str(), "defer" | "stream"));
        directives
    }

    fn field(&self, read: &spec::Field) -> Field {
        Field {
            name: read.name.clone(),
            arguments: self.input_values(&read.arguments),
            ty: self.type_ref(&read.ty),
        }
    }

    fn input_values(&self, read: &[spec::InputValue]) -> Vec<InputValue> {
        let input_value = |read: &spec::InputValue| InputValue {
            name: read.name.clone(),
            ty: self.type_ref(&read.ty),
            has_default: read.written_default.is_some(),
        };
        read.iter().map(input_value).collect()
    }

    fn type_ref(&self, read: &spec::TypeRef) -> TypeRef {
        match read {
            spec::TypeRef::Named(name) => TypeRef::named(self.ids[name.as_str()]),
            spec::TypeRef::List(item) => self.type_ref(item).list(),
            spec::TypeRef::NonNull(inner) => self.type_ref(inner).non_null(),
        }
    }
}
