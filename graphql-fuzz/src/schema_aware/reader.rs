//! From SDL to a [`Schema`].

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use gqlconform_reference::{Edition, Goal, Kind, Lines, Node, Tree, parse};

use super::least_values::{NESTING_LIMIT, SIZE_LIMIT};
use super::schema::{Directive, Field, InputValue, OperationType, Schema, Type, TypeId, TypeRef};
use crate::type_kind::TypeKind;

/// Why a schema can't be generated against.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
#[non_exhaustive]
pub struct SchemaError {
    /// What is wrong, in words.
    pub cause: String,
    /// From 1. It is absent where no one line is at fault.
    pub line: Option<usize>,
}

pub(super) static BUILT_IN: LazyLock<Schema> = LazyLock::new(|| {
    let mut schema = Schema {
        types: Vec::new(),
        directives: Vec::new(),
        roots: Vec::new(),
        meta_fields: Vec::new(),
        missing_name: String::new(),
    };
    read(&mut schema, include_str!("built_in.graphql")).expect("the built-in SDL is sound");
    schema.meta_fields = schema.types.pop().map_or(Vec::new(), |meta| meta.fields);
    schema
});

impl Schema {
    /// Reads SDL of any edition. It checks what generation relies on, and is no full validator.
    /// As in a federation subgraph, an applied directive needs no definition, and an extension
    /// may stand for a type that is defined elsewhere.
    pub fn parse(sdl: &str) -> Result<Self, SchemaError> {
        let mut schema = BUILT_IN.clone();
        read(&mut schema, sdl)?;
        match schema.root(OperationType::Query) {
            Some(_) => Ok(schema),
            None => Err(SchemaError {
                cause: "the schema has no query root type: define `type Query`, or name one in \
                        `schema { query: … }`"
                    .into(),
                line: None,
            }),
        }
    }
}

fn read(schema: &mut Schema, sdl: &str) -> Result<(), SchemaError> {
    let in_edition = |edition| parse(sdl, Goal::Schema, edition);
    let tree = in_edition(Edition::default()).or_else(|violation| {
        let other = Edition::ALL.iter().find_map(|&it| in_edition(it).ok());
        other.ok_or_else(|| SchemaError {
            cause: if sdl.trim_start().starts_with('{') && sdl.contains("\"__schema\"") {
                "this is an introspection result in JSON, not SDL".into()
            } else {
                format!("not SDL: {}", violation.describe())
            },
            line: Some(Lines::of(sdl.as_bytes()).line_at(violation.offset)),
        })
    })?;
    let names = schema.types.iter().map(|ty| ty.name.clone());
    let ids = names.zip(0..).collect();
    Reader { sdl, schema, ids }.document(&tree)
}

fn type_kind(definition: Node<'_>) -> Option<TypeKind> {
    use Kind::*;
    Some(match definition.kind() {
        ScalarTypeDefinition | ScalarTypeExtension => TypeKind::Scalar,
        ObjectTypeDefinition | ObjectTypeExtension => TypeKind::Object,
        InterfaceTypeDefinition | InterfaceTypeExtension => TypeKind::Interface,
        UnionTypeDefinition | UnionTypeExtension => TypeKind::Union,
        EnumTypeDefinition | EnumTypeExtension => TypeKind::Enum,
        InputObjectTypeDefinition | InputObjectTypeExtension => TypeKind::Input,
        _ => return None,
    })
}

fn name_of(node: Node<'_>) -> &str {
    node.name().unwrap_or_default()
}

struct Reader<'a> {
    sdl: &'a str,
    schema: &'a mut Schema,
    ids: HashMap<String, TypeId>,
}

impl Reader<'_> {
    fn error(&self, node: Node<'_>, cause: String) -> SchemaError {
        let span = node.child(Kind::Name).unwrap_or(node).span();
        let line = span.map(|span| Lines::of(self.sdl.as_bytes()).line_at(span.start));
        SchemaError { cause, line }
    }

    fn document(mut self, tree: &Tree) -> Result<(), SchemaError> {
        let first_own = self.schema.types.len();
        let parts = self.declare_types(tree)?;
        for &(id, part) in &parts {
            self.type_part(id, part)?;
        }
        for &(id, part) in parts.iter().filter(|(id, _)| *id >= first_own) {
            let ty = &self.schema.types[id];
            let lacking = match ty.kind {
                TypeKind::Object | TypeKind::Interface if ty.fields.is_empty() => "fields",
                TypeKind::Input if ty.input_fields.is_empty() => "fields",
                TypeKind::Enum if ty.enum_values.is_empty() => "values",
                _ => continue,
            };
            return Err(self.error(part, format!("`{}` has no {lacking}", ty.name)));
        }
        if let Err(id) = self.schema.measure_inputs() {
            let cause = format!(
                "`{}` has no value: its required fields form a cycle, nest more than \
                 {NESTING_LIMIT} deep, or number more than {SIZE_LIMIT}",
                self.schema.types[id].name
            );
            let part = parts.iter().find(|(it, _)| *it == id);
            return Err(self.error(part.map_or(tree.root(), |(_, part)| *part), cause));
        }
        for definition in tree.root().children_of(Kind::DirectiveDefinition) {
            self.directive(definition)?;
        }
        let names = tree.nodes().map(Node::text);
        let taken: HashSet<_> = names.filter(|it| it.starts_with("missing")).collect();
        self.schema.missing_name = "missing".into();
        while taken.contains(self.schema.missing_name.as_str()) {
            self.schema.missing_name.push('_');
        }
        self.roots(tree)
    }

    /// Gives each type its id, and returns the definitions and extensions that fill them.
    fn declare_types<'t>(
        &mut self,
        tree: &'t Tree,
    ) -> Result<Vec<(TypeId, Node<'t>)>, SchemaError> {
        let has_built_ins = !self.ids.is_empty();
        let (mut parts, mut defined) = (Vec::new(), HashSet::new());
        for part in tree.root().children() {
            let name = name_of(part);
            // Some tools print the introspection types along with the rest.
            let Some(kind) = type_kind(part).filter(|_| !(has_built_ins && name.starts_with("__")))
            else {
                continue;
            };
            let types = &mut self.schema.types;
            let id = *self.ids.entry(name.into()).or_insert_with(|| {
                types.push(Type::new(name.into(), kind));
                if kind == TypeKind::Object {
                    let id = types.len() - 1;
                    types[id].possible_types.push(id);
                }
                types.len() - 1
            });
            let is_definition = <&str>::from(part.kind()).ends_with("Definition");
            if is_definition && !defined.insert(name) {
                return Err(self.error(part, format!("`{name}` is defined twice")));
            }
            if self.schema.types[id].kind != kind {
                return Err(self.error(part, format!("`{name}` is two kinds of type")));
            }
            parts.push((id, part));
        }
        Ok(parts)
    }

    fn type_part(&mut self, id: TypeId, part: Node<'_>) -> Result<(), SchemaError> {
        let kind = self.schema.types[id].kind;
        for named in part.children_of(Kind::NamedType) {
            let (subtype, supertype) = match kind {
                TypeKind::Union => (self.resolve(named, "an object type", is_object)?, id),
                _ => (
                    id,
                    self.resolve(named, "an interface", |it| it == TypeKind::Interface)?,
                ),
            };
            self.schema.types[subtype].supertypes.push(supertype);
            if is_object(self.schema.types[subtype].kind) {
                self.schema.types[supertype].possible_types.push(subtype);
            }
        }
        for field in part.children_of(Kind::FieldDefinition) {
            let field = Field {
                name: name_of(field).into(),
                arguments: self.input_values(field)?,
                ty: self.type_of(field, "an output type", |it| it != TypeKind::Input)?,
            };
            self.schema.types[id].fields.push(field);
        }
        let input_fields = self.input_values(part)?;
        let ty = &mut self.schema.types[id];
        ty.input_fields.extend(input_fields);
        let values = part.children_of(Kind::EnumValueDefinition);
        ty.enum_values.extend(values.map(|it| name_of(it).into()));
        ty.is_one_of |= part
            .children_of(Kind::Directive)
            .any(|it| name_of(it) == "oneOf");

        let fields = ty.fields.iter().map(|it| &it.name);
        match repeated(fields.chain(ty.input_fields.iter().map(|it| &it.name))) {
            Some(field) => {
                let cause = format!("`{}.{field}` is defined twice", ty.name);
                Err(self.error(part, cause))
            }
            None => Ok(()),
        }
    }

    fn input_values(&self, parent: Node<'_>) -> Result<Vec<InputValue>, SchemaError> {
        let input_value = |node: Node<'_>| {
            Ok(InputValue {
                name: name_of(node).into(),
                ty: self.type_of(node, "an input type", |it| !it.is_composite())?,
                has_default: node.children().any(|it| it.kind().is_value()),
            })
        };
        let nodes = parent.children_of(Kind::InputValueDefinition);
        let values: Vec<_> = nodes.map(input_value).collect::<Result<_, _>>()?;
        match repeated(values.iter().map(|it| &it.name)) {
            Some(name) => {
                let cause = format!("`{}` defines `{name}` twice", name_of(parent));
                Err(self.error(parent, cause))
            }
            None => Ok(values),
        }
    }

    fn directive(&mut self, definition: Node<'_>) -> Result<(), SchemaError> {
        let name = name_of(definition);
        let locations = definition.children_of(Kind::Location);
        let directive = Directive {
            name: name.into(),
            arguments: self.input_values(definition)?,
            locations: locations.map(|it| it.text().into()).collect(),
            is_repeatable: definition.child(Kind::Repeatable).is_some(),
        };
        self.schema.directives.retain(|it| it.name != name);
        // Servers validate these two by rules of their own.
        if !matches!(name, "defer" | "stream") {
            self.schema.directives.push(directive);
        }
        Ok(())
    }

    fn roots(&mut self, tree: &Tree) -> Result<(), SchemaError> {
        if tree.root().child(Kind::SchemaDefinition).is_none() {
            for operation in OperationType::ALL {
                let id = self.ids.get(operation.default_type_name()).copied();
                let object = id.filter(|&id| is_object(self.schema.types[id].kind));
                self.schema.roots.extend(object.map(|id| (operation, id)));
            }
        }
        for root in tree
            .nodes()
            .filter(|it| it.kind() == Kind::OperationTypeDefinition)
        {
            let ty = self.type_of(root, "an object type", is_object)?;
            let operation = root
                .child(Kind::Operation)
                .and_then(|it| it.text().parse().ok());
            self.schema.roots.extend(operation.map(|it| (it, ty.named)));
        }
        Ok(())
    }

    fn type_of(
        &self,
        parent: Node<'_>,
        wanted: &str,
        fits: fn(TypeKind) -> bool,
    ) -> Result<TypeRef, SchemaError> {
        let outermost = parent.children().find(|it| it.kind().is_type());
        let mut ty = TypeRef::named(0);
        for node in outermost.into_iter().flat_map(|it| it.descendants().rev()) {
            ty = match node.kind() {
                Kind::NamedType => TypeRef::named(self.resolve(node, wanted, fits)?),
                Kind::NonNullType => ty.non_null(),
                Kind::ListType if usize::from(ty.lists) < NESTING_LIMIT => ty.list(),
                Kind::ListType => {
                    let cause = format!("a type nests more than {NESTING_LIMIT} lists");
                    return Err(self.error(parent, cause));
                }
                _ => ty,
            };
        }
        Ok(ty)
    }

    fn resolve(
        &self,
        named: Node<'_>,
        wanted: &str,
        fits: fn(TypeKind) -> bool,
    ) -> Result<TypeId, SchemaError> {
        let name = name_of(named);
        match self.ids.get(name) {
            Some(&id) if fits(self.schema.types[id].kind) => Ok(id),
            Some(_) => Err(self.error(named, format!("`{name}` is not {wanted}"))),
            None => Err(self.error(named, format!("the type `{name}` is not defined"))),
        }
    }
}

fn is_object(kind: TypeKind) -> bool {
    kind == TypeKind::Object
}

fn repeated<'n>(mut names: impl Iterator<Item = &'n String>) -> Option<&'n String> {
    let mut seen = HashSet::new();
    names.find(|name| !seen.insert(*name))
}
