//! Subgraphs, as far as planning depends on them, and their SDL.

use std::collections::BTreeSet;
use std::fmt::Write;

use gqlconform_reference::quote;
use gqlconform_reference::schema::TypeRef;

use crate::field_set::FieldSet;

pub const QUERY: &str = "Query";
pub const MUTATION: &str = "Mutation";
pub const TYPENAME: &str = "__typename";

/// The subgraphs of one supergraph.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subgraphs {
    pub(crate) list: Vec<Subgraph>,
    /// The definitions of the directives that operations may use, which every subgraph has.
    pub(crate) directives: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subgraph {
    pub name: String,
    pub types: Vec<Definition>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Object,
    /// An object type that stands for every implementation of another subgraph's interface.
    InterfaceObject,
    Interface,
    Union,
    Enum,
    Input,
    Scalar,
}

/// A type, as one subgraph defines it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    pub name: String,
    pub sort: Sort,
    pub keys: Vec<Key>,
    /// The interfaces that it implements, or a union's members.
    pub related: Vec<String>,
    /// Its fields, or an enum's values.
    pub members: Vec<Member>,
    pub is_extension: bool,
    pub is_inaccessible: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub fields: FieldSet,
    pub is_resolvable: bool,
}

/// A field, an argument, an input field or an enum value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    pub name: String,
    pub arguments: Vec<Member>,
    pub ty: Option<TypeRef>,
    /// A literal.
    pub default: Option<String>,
    pub requires: FieldSet,
    pub provides: FieldSet,
    /// The subgraph from which it takes the field over.
    pub overrides: Option<String>,
    pub is_external: bool,
    pub is_inaccessible: bool,
}

impl Sort {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Object | Self::InterfaceObject => "type",
            Self::Interface => "interface",
            Self::Union => "union",
            Self::Enum => "enum",
            Self::Input => "input",
            Self::Scalar => "scalar",
        }
    }

    pub fn is_an_object(self) -> bool {
        matches!(self, Self::Object | Self::InterfaceObject)
    }

    pub fn is_composite(self) -> bool {
        self.is_an_object() || matches!(self, Self::Interface | Self::Union)
    }
}

impl Member {
    /// The name within its type's wrappers.
    pub fn type_name(&self) -> &str {
        self.ty.as_ref().map_or("", TypeRef::name)
    }

    /// Without its directives. `mark` gives those of an argument.
    pub fn signature(&self, mark: &impl Fn(&Self) -> &'static str) -> String {
        let mut text = self.name.clone();
        if !self.arguments.is_empty() {
            let each = self
                .arguments
                .iter()
                .map(|it| it.signature(mark) + mark(it));
            text += &format!("({})", each.collect::<Vec<_>>().join(", "));
        }
        text.extend(self.ty.iter().map(|ty| format!(": {ty}")));
        text.extend(self.default.iter().map(|it| format!(" = {it}")));
        text
    }

    pub fn inaccessible(&self) -> &'static str {
        if self.is_inaccessible {
            " @inaccessible"
        } else {
            ""
        }
    }
}

impl Definition {
    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|it| it.name == name)
    }

    pub fn resolvable_keys(&self) -> impl Iterator<Item = &FieldSet> {
        self.keys
            .iter()
            .filter(|it| it.is_resolvable)
            .map(|it| &it.fields)
    }

    /// `keyword` starts it, and `members` are the lines between its braces.
    pub fn print(&self, keyword: &str, directives: &str, members: &[String]) -> String {
        let (name, related) = (&self.name, &self.related);
        let head = match self.sort {
            Sort::Union => {
                return format!("{keyword} {name}{directives} = {}\n", related.join(" | "));
            }
            _ if related.is_empty() => format!("{keyword} {name}{directives}"),
            _ => format!(
                "{keyword} {name} implements {}{directives}",
                related.join(" & ")
            ),
        };
        match members {
            [] => head + "\n",
            _ => format!("{head} {{\n  {}\n}}\n", members.join("\n  ")),
        }
    }
}

impl Subgraph {
    pub fn named(&self, name: &str) -> Option<&Definition> {
        self.types.iter().find(|it| it.name == name)
    }

    pub fn named_mut(&mut self, name: &str) -> Option<&mut Definition> {
        self.types.iter_mut().find(|it| it.name == name)
    }

    pub fn field(&self, type_name: &str, name: &str) -> Option<&Member> {
        self.named(type_name)?.member(name)
    }

    /// The object types that it has for a type's name.
    pub fn objects_within(&self, name: &str) -> impl Iterator<Item = &Definition> {
        let union = self.named(name).filter(|it| it.sort == Sort::Union);
        self.types.iter().filter(move |it| {
            let is_a_member = union.is_some_and(|union| union.related.contains(&it.name));
            it.sort.is_an_object()
                && (it.name == name || is_a_member || it.related.iter().any(|it| it == name))
        })
    }

    /// Each of its field sets, with the type that it selects from.
    pub fn field_sets(&self) -> impl Iterator<Item = (&str, &FieldSet)> {
        self.types.iter().flat_map(|ty| {
            let of_fields = (ty.members.iter())
                .flat_map(|it| [(&*ty.name, &it.requires), (it.type_name(), &it.provides)]);
            let keys = ty.keys.iter().map(|key| (&*ty.name, &key.fields));
            keys.chain(of_fields).filter(|(_, set)| !set.is_empty())
        })
    }

    /// The fields that these field sets select, each with its type. A field of an interface stands
    /// for that of each implementation too.
    pub fn selected_by<'s>(
        &'s self,
        sets: impl Iterator<Item = (&'s str, &'s FieldSet)>,
    ) -> BTreeSet<(&'s str, &'s str)> {
        let (mut waiting, mut selected): (Vec<_>, _) = (sets.collect(), BTreeSet::new());
        while let Some((type_name, set)) = waiting.pop() {
            for selection in &set.0 {
                if selection.is_a_fragment {
                    waiting.push((&selection.name, &selection.inner));
                } else if let Some(field) = self.field(type_name, &selection.name) {
                    let types = self.objects_within(type_name).map(|it| &*it.name);
                    selected.extend(types.chain([type_name]).map(|it| (it, &*field.name)));
                    waiting.push((field.type_name(), &selection.inner));
                }
            }
        }
        selected
    }

    pub fn key_fields(&self) -> BTreeSet<(&str, &str)> {
        self.selected_by(
            (self.types.iter()).flat_map(|ty| ty.keys.iter().map(|key| (&*ty.name, &key.fields))),
        )
    }
}

impl Subgraphs {
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.list.iter().map(|it| it.name.as_str())
    }

    /// Each subgraph's definition of a type, with the subgraph's place in the list.
    pub(crate) fn definitions(
        &self,
        name: &str,
    ) -> impl Iterator<Item = (usize, &Definition)> + Clone {
        (self.list.iter().enumerate()).filter_map(move |(at, it)| Some((at, it.named(name)?)))
    }

    /// Each type's name once, in the order of first definitions.
    pub(crate) fn type_names(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let names = self
            .list
            .iter()
            .flat_map(|it| &it.types)
            .map(|it| it.name.as_str());
        names.filter(|name| seen.insert(*name)).collect()
    }

    /// Whether another subgraph has taken a field over from this one.
    pub(crate) fn is_overridden(&self, at: usize, type_name: &str, name: &str) -> bool {
        let from = Some(&self.list[at].name);
        (self.list.iter()).any(|it| {
            it.field(type_name, name)
                .is_some_and(|it| it.overrides.as_ref() == from)
        })
    }

    /// The field, if this subgraph is one to ask for it.
    pub(crate) fn own_field(&self, at: usize, type_name: &str, name: &str) -> Option<&Member> {
        let field = self.list[at].field(type_name, name)?;
        (!field.is_external && !self.is_overridden(at, type_name, name)).then_some(field)
    }

    /// Whether more than one subgraph resolves or provides a field.
    pub(crate) fn is_shared(&self, type_name: &str, name: &str) -> bool {
        let has_it = |(at, subgraph): &(usize, &Subgraph)| {
            let provided = || {
                let fields = subgraph.types.iter().flat_map(|it| &it.members);
                subgraph.selected_by(fields.map(|it| (it.type_name(), &it.provides)))
            };
            self.own_field(*at, type_name, name).is_some()
                || subgraph.field(type_name, name).is_some()
                    && provided().contains(&(type_name, name))
        };
        self.list.iter().enumerate().filter(has_it).count() > 1
    }

    /// Each subgraph's name and SDL, as a composer takes them.
    pub fn sdls(&self) -> Vec<(String, String)> {
        (0..self.list.len())
            .map(|at| (self.list[at].name.clone(), self.sdl(at)))
            .collect()
    }

    fn sdl(&self, at: usize) -> String {
        let (mut types, key_fields) = (String::new(), self.list[at].key_fields());
        for ty in &self.list[at].types {
            let field = |field: &Member| {
                let mut line = field.signature(&Member::inaccessible);
                line.extend((!field.is_external).then(|| field.inaccessible()));
                let is_shareable = ty.sort.is_an_object()
                    && !field.is_external
                    && !key_fields.contains(&(&ty.name, &field.name))
                    && self.is_shared(&ty.name, &field.name);
                line.extend(is_shareable.then_some(" @shareable"));
                line.extend(field.is_external.then_some(" @external"));
                for (name, set) in [("requires", &field.requires), ("provides", &field.provides)] {
                    line.extend(
                        (!set.is_empty())
                            .then(|| format!(" @{name}(fields: {})", quote(&set.to_string()))),
                    );
                }
                line.extend(
                    field
                        .overrides
                        .iter()
                        .map(|it| format!(" @override(from: {})", quote(it))),
                );
                line
            };
            let mut directives = String::new();
            for key in &ty.keys {
                let resolvable = if key.is_resolvable {
                    ""
                } else {
                    ", resolvable: false"
                };
                let _ = write!(
                    directives,
                    " @key(fields: {}{resolvable})",
                    quote(&key.fields.to_string())
                );
            }
            directives.extend((ty.sort == Sort::InterfaceObject).then_some(" @interfaceObject"));
            directives.extend(ty.is_inaccessible.then_some(" @inaccessible"));
            let keyword = if ty.is_extension {
                "extend type"
            } else {
                ty.sort.keyword()
            };
            types += &ty.print(
                keyword,
                &directives,
                &Vec::from_iter(ty.members.iter().map(field)),
            );
        }
        let imports = [
            "@key",
            "@shareable",
            "@external",
            "@requires",
            "@provides",
            "@override",
            "@interfaceObject",
            "@inaccessible",
        ];
        let imports = Vec::from_iter(
            imports
                .into_iter()
                .filter(|it| types.contains(it))
                .map(quote),
        )
        .join(", ");
        let link = format!(
            "extend schema @link(url: \"https://specs.apollo.dev/federation/v2.3\", import: [{imports}])"
        );
        format!("{link}\n{}{types}", self.directives.concat())
    }

    /// The schema that a subgraph serves: its own types, and what federation adds.
    pub(crate) fn served_sdl(&self, at: usize) -> String {
        let subgraph = &self.list[at];
        let mut sdl = self.directives.concat()
            + "scalar _Any type _Service { sdl: String } type Query { _service: _Service! }\n";
        for ty in &subgraph.types {
            let keyword = if ty.name == QUERY {
                "extend type"
            } else {
                ty.sort.keyword()
            };
            let fields = ty.members.iter().map(|it| it.signature(&|_| ""));
            sdl += &ty.print(keyword, "", &fields.collect::<Vec<_>>());
        }
        let entities = subgraph
            .types
            .iter()
            .filter(|it| it.sort.is_an_object() && !it.keys.is_empty());
        let entities = Vec::from_iter(entities.map(|it| it.name.as_str())).join(" | ");
        if !entities.is_empty() {
            let _ = write!(
                sdl,
                "union _Entity = {entities} extend type Query {{ _entities(representations: [_Any!]!): [_Entity]! }}"
            );
        }
        sdl
    }
}
