//! Section 4 of the spec: what `__schema` and `__type` give, and how much of that is left open.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    Collected, Content, Execution, Note, Notes, Place, Scoped, Stop, Untraced, are_alike,
    literal_value,
};
use crate::schema::{
    About, BUILT_IN_SCALARS, InputValue, Schema, Type, TypeRef, USUAL_ROOTS, introspection_field,
    is_built_in_type,
};
use crate::{Edition, Goal, Kind, Node, parse, print_node, validation};

/// What a place of introspection stands for.
#[derive(Clone, Debug)]
pub struct Introspected {
    /// The type of introspection that has its field, such as `__Type`. Empty for a meta-field.
    pub parent: &'static str,
    pub field: &'static str,
    pub freedom: Freedom,
}

/// What else than the trace's value is right at a place.
#[derive(Clone, Debug, PartialEq)]
pub enum Freedom {
    None,
    /// A field may be null, and a list may lack an item.
    Optional,
    Any,
    /// The items of a list may come in any order, each known by what it has under `name_key`. If
    /// it `is_open`, a service may add its own.
    Set {
        name_key: Option<String>,
        is_open: bool,
    },
    /// Any literal of this type that has this value: see [`Schema::is_literal_of`].
    Literal(TypeRef, Value),
}

/// A value of introspection.
#[derive(Clone)]
enum Meta<'t> {
    Plain(Value),
    List(Vec<(Self, Freedom)>),
    Schema,
    Type(TypeRef),
    /// The definition of a field, an input value, an enum value or a directive.
    Member(Node<'t>),
    BuiltInDirective(&'static str),
}

type Resolved<'t> = (Meta<'t>, Freedom);

const NULL: Resolved<'static> = (Meta::Plain(Value::Null), Freedom::None);
const ANY: Resolved<'static> = (Meta::Plain(Value::Null), Freedom::Any);

fn plain<'t>(value: impl Into<Value>) -> Resolved<'t> {
    (Meta::Plain(value.into()), Freedom::None)
}

/// The spec says that these "may return a String or null".
fn text_or_null<'t>(text: Option<&str>) -> Resolved<'t> {
    text.map_or(ANY, |it| (Meta::Plain(it.into()), Freedom::Optional))
}

fn named<'t>(name: &str) -> Resolved<'t> {
    (Meta::Type(TypeRef::Named(name.into())), Freedom::None)
}

fn set<'t>(items: impl IntoIterator<Item = Resolved<'t>>, is_open: bool) -> Resolved<'t> {
    let name_key = None;
    (
        Meta::List(items.into_iter().collect()),
        Freedom::Set { name_key, is_open },
    )
}

fn members<'t>(nodes: impl Iterator<Item = Node<'t>>, with_deprecated: bool) -> Resolved<'t> {
    let shown = nodes.filter(|&it| with_deprecated || About::of([it]).deprecation.is_none());
    set(shown.map(|it| (Meta::Member(it), Freedom::None)), false)
}

impl<'t> Execution<'t> {
    /// Executes `__schema` or `__type`.
    pub(super) fn introspect(&self, set: &[Scoped<'t>], mut notes: Notes) -> Result<Place, Stop> {
        notes.add(Note::Introspection);
        let (field, ty, (value, freedom)) = match set[0].node.name_or_empty() {
            "__schema" => ("__schema", "__Schema", (Meta::Schema, Freedom::None)),
            _ => {
                let name = self.variables.given(set[0].node, "name", &mut notes);
                let name = name.as_ref().and_then(Value::as_str).ok_or(Stop::OPEN)?;
                let found = self
                    .schema
                    .named(name)
                    .map(|_| self.schema.listed(name, &self.schema.reachable()));
                ("__type", "__Type", found.unwrap_or(NULL))
            }
        };
        let parent = "";
        self.complete_meta(
            value,
            ty,
            set,
            Introspected {
                parent,
                field,
                freedom,
            },
            notes,
        )
    }

    fn complete_meta(
        &self,
        value: Meta<'t>,
        ty: &'static str,
        set: &[Scoped<'t>],
        mut about: Introspected,
        mut notes: Notes,
    ) -> Result<Place, Stop> {
        let depth = self.size.add_a_place()?;
        self.size.depth.set(depth + 1);
        if let Freedom::Literal(ty, written @ (Value::Array(_) | Value::Object(_))) = &about.freedom
            && self.model.coerce_default(ty, written, &mut |_| {}).is_err()
        {
            return Err(self.size.give_up(Untraced::OpenDefault));
        }
        let content = match value {
            Meta::Plain(value) => Content::Plain(value),
            Meta::List(items) => {
                if let Freedom::Set { name_key, is_open } = &mut about.freedom
                    && set[0].node.child(Kind::SelectionSet).is_some()
                {
                    let fields = self.collect_meta(ty, set)?.fields;
                    let name = fields.iter().find(|it| it.1[0].node.name() == Some("name"));
                    *name_key = name.map(|it| it.0.to_owned());
                    if name_key.is_none() && (*is_open || items.len() > 1) {
                        return Err(self.size.give_up(Untraced::UnnamedItems));
                    }
                }
                let item = |(item, freedom)| {
                    let about = Introspected { freedom, ..about };
                    self.complete_meta(item, ty, set, about, Notes::NONE)
                };
                Content::List(items.into_iter().map(item).collect::<Result<_, _>>()?)
            }
            object => {
                let collected = self.collect_meta(ty, set)?;
                notes |= collected.notes;
                let fields = (collected.fields.iter())
                    .map(|(key, set)| Ok((key.to_string(), self.meta_field(&object, ty, set)?)));
                Content::Object(fields.collect::<Result<_, _>>()?)
            }
        };
        self.size.depth.set(depth);
        Ok(Place {
            introspected: Some(Box::new(about)),
            ..Place::new(content, false, notes)
        })
    }

    fn collect_meta(&self, ty: &'static str, set: &[Scoped<'t>]) -> Result<Collected<'t>, Stop> {
        let mut collected = Collected::default();
        for &Scoped { node, .. } in set {
            self.collect(ty, Scoped { node, on: ty }, &mut Vec::new(), &mut collected)?;
        }
        Ok(collected)
    }

    fn meta_field(
        &self,
        object: &Meta<'t>,
        parent: &'static str,
        set: &[Scoped<'t>],
    ) -> Result<Place, Stop> {
        let (node, mut notes) = (set[0].node, Notes::NONE);
        notes.add_if(set.len() > 1, Note::Merged);
        let Some(definition) = introspection_field(parent, node.name_or_empty()) else {
            notes.add(Note::Typename);
            return Ok(Place::new(Content::Plain(parent.into()), true, notes));
        };
        let field = definition.name.as_str();
        let with_deprecated = match self.variables.given(node, "includeDeprecated", &mut notes) {
            Some(given) => given.as_bool().ok_or(Stop::OPEN)?,
            None => false,
        };
        let schema = self.schema;
        let (value, freedom) = match object {
            Meta::Type(ty) => schema.of_type(ty, field, with_deprecated),
            Meta::Member(node) => of_member(*node, field, with_deprecated),
            Meta::BuiltInDirective(name) if field == "name" => plain(*name),
            Meta::Schema => schema.of_itself(field),
            _ => ANY,
        };
        let about = Introspected {
            parent,
            field,
            freedom,
        };
        self.complete_meta(value, definition.ty.name(), set, about, notes)
    }
}

fn of_member<'t>(node: Node<'t>, field: &str, with_deprecated: bool) -> Resolved<'t> {
    let about = About::of([node]);
    match field {
        "name" => plain(node.name_or_empty()),
        "description" => text_or_null(about.description),
        "args" => members(
            node.children_of(Kind::InputValueDefinition),
            with_deprecated,
        ),
        "type" => (Meta::Type(TypeRef::of(node)), Freedom::None),
        "isDeprecated" => plain(about.deprecation.is_some()),
        "deprecationReason" => plain(about.deprecation),
        "isRepeatable" => plain(node.child(Kind::Repeatable).is_some()),
        "locations" => {
            let mut seen = HashSet::new();
            let locations = node.children_of(Kind::Location).map(Node::text);
            set(locations.filter(|&it| seen.insert(it)).map(plain), false)
        }
        _ => match (node.value(), InputValue::read(node)) {
            (
                Some(literal),
                InputValue {
                    ty,
                    written_default: Some(value),
                    ..
                },
            ) => (
                Meta::Plain(print_node(literal).into()),
                Freedom::Literal(ty, value),
            ),
            _ => NULL,
        },
    }
}

impl Schema {
    fn of_itself(&self, field: &str) -> Resolved<'_> {
        match field {
            "description" => text_or_null(self.about(&[]).description),
            "types" => {
                let reachable = self.reachable();
                let own = self.types().map(|(name, _)| name);
                let names = own.chain(BUILT_IN_SCALARS).chain(["__Schema", "__Type"]);
                set(names.map(|name| self.listed(name, &reachable)), true)
            }
            "directives" => {
                let own = self.tree().root().children_of(Kind::DirectiveDefinition);
                let own = own
                    .filter(|it| crate::schema::Directive::built_in(it.name_or_empty()).is_none());
                let built_in = ["skip", "include"].map(Meta::BuiltInDirective);
                let all = own.map(Meta::Member).chain(built_in);
                set(all.map(|it| (it, Freedom::None)), true)
            }
            root => self.root(root.trim_end_matches("Type")).map_or(NULL, named),
        }
    }

    /// A service need not show a type that nothing leads to.
    fn listed<'t>(&self, name: &str, reachable: &HashSet<&str>) -> Resolved<'t> {
        let is_always_there = matches!(name, "String" | "Boolean") || name.starts_with("__");
        match is_always_there || reachable.contains(name) {
            true => named(name),
            false => (named(name).0, Freedom::Optional),
        }
    }

    /// The types that the roots lead to by their fields, arguments, members and implementations.
    fn reachable(&self) -> HashSet<&str> {
        let mut waiting: Vec<_> = USUAL_ROOTS
            .iter()
            .filter_map(|it| self.root(it.0))
            .collect();
        let mut reached = HashSet::new();
        while let Some(name) = waiting.pop() {
            if reached.insert(name) {
                let within = self.parts(name).flat_map(Node::descendants);
                waiting.extend(
                    within
                        .filter(|it| it.kind() == Kind::NamedType)
                        .map(Node::name_or_empty),
                );
                waiting.extend(self.objects_within(name));
            }
        }
        reached
    }

    fn kind_of(&self, ty: &TypeRef) -> &'static str {
        match (ty, self.named(ty.name())) {
            (TypeRef::NonNull(_), _) => "NON_NULL",
            (TypeRef::List(_), _) => "LIST",
            (_, Some(Type::Object { .. })) => "OBJECT",
            (_, Some(Type::Interface { .. })) => "INTERFACE",
            (_, Some(Type::Union { .. })) => "UNION",
            (_, Some(Type::Enum { .. })) => "ENUM",
            (_, Some(Type::Input { .. })) => "INPUT_OBJECT",
            _ => "SCALAR",
        }
    }

    fn of_type(&self, ty: &TypeRef, field: &str, with_deprecated: bool) -> Resolved<'_> {
        let name = match (ty, field) {
            (_, "kind") => return plain(self.kind_of(ty)),
            (TypeRef::Named(name), _) => name.as_str(),
            (TypeRef::List(inner) | TypeRef::NonNull(inner), "ofType") => {
                return (Meta::Type((**inner).clone()), Freedom::None);
            }
            _ => return NULL,
        };
        let members = |kind| members(self.members(name, kind), with_deprecated);
        let about = self.about(&[name]);
        match (field, self.named(name)) {
            ("name", _) => plain(name),
            ("description", _) => text_or_null(about.description),
            // Their members differ between editions.
            _ if is_built_in_type(name) && name.starts_with("__") => ANY,
            ("specifiedByURL", _) if about.specified_by.is_some() => {
                text_or_null(about.specified_by)
            }
            ("fields", Some(Type::Object { .. } | Type::Interface { .. })) => {
                members(Kind::FieldDefinition)
            }
            ("interfaces", Some(ty @ (Type::Object { .. } | Type::Interface { .. }))) => {
                set(ty.interfaces().iter().map(|it| named(it)), false)
            }
            ("possibleTypes", Some(Type::Union { .. } | Type::Interface { .. })) => {
                set(self.objects_within(name).map(named), false)
            }
            ("enumValues", Some(Type::Enum { .. })) => members(Kind::EnumValueDefinition),
            ("inputFields", Some(Type::Input { .. })) => members(Kind::InputValueDefinition),
            ("isOneOf", Some(Type::Input { is_one_of, .. })) => plain(*is_one_of),
            _ => NULL,
        }
    }

    /// Whether `text` is a literal of this type that has the value of the default `written`.
    pub fn is_literal_of(&self, text: &str, ty: &TypeRef, written: &Value) -> bool {
        let coerced = |value| {
            let value = self.model.coerce_default(ty, value, &mut |_| {}).ok()?;
            Some(self.model.echo_value(ty, &value))
        };
        let Some(expected) = coerced(written) else {
            return true;
        };
        let tree = parse(
            &format!("input I{{a:T={text}\n}}"),
            Goal::Schema,
            Edition::default(),
        );
        let seen = tree.as_ref().ok().and_then(|tree| {
            let literal = tree.nodes().find(|it| it.kind().is_value())?;
            let is_all = literal.descendants().next_back()?.index() + 1 == tree.nodes().len();
            (is_all && tree.depth() <= validation::DEEPEST).then_some(())?;
            validation::of_constant(self, literal, ty)
                .is_none()
                .then_some(())?;
            literal_value(literal, &|_| None, &mut |_| {})
        });
        (seen.as_ref().and_then(coerced)).is_some_and(|seen| are_alike(&expected, &seen))
    }
}
