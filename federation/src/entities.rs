//! The one set of entities that all subgraphs, and the single server, answer from.
//!
//! An entity is known by its path from the root, such as `users.0.friend`, and each of its leaves
//! is made from the leaf's own path and arguments. So a value in the wrong place shows, and no two
//! entities have the same key, unless that is of a type with few values.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gqlconform_reference::schema::{Type, TypeRef};
use gqlconform_reference::wiring::{Arguments, Leaf, Object, Value};
use xxhash_rust::xxh3::xxh3_64;

use crate::subgraphs::{MUTATION, QUERY};
use crate::supergraph::Supergraph;

/// Lists within so many others have one item, or responses would double with every level.
const DOUBLING_LISTS: usize = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity<'s> {
    pub type_name: &'s str,
    path: Rc<str>,
    lists: usize,
    /// How many fields of the path had a choice of types.
    forks: usize,
    /// The sum of the path's list indexes and of the variant's steps. It picks the type.
    turn: usize,
}

/// Which types the fields give that have a choice. The first such field on any path goes as many
/// types on as the first step says, and so forth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant(pub(crate) Vec<usize>);

impl Variant {
    /// The next in a series that gives each path every sequence of types. `most_choices` are those
    /// that this variant has met.
    pub(crate) fn next(mut self, most_choices: &[usize]) -> Option<Self> {
        self.0.resize(most_choices.len(), 0);
        let at = (self.0.iter().zip(most_choices)).rposition(|(step, most)| step + 1 < *most)?;
        self.0.truncate(at + 1);
        self.0[at] += 1;
        Some(self)
    }
}

pub enum Datum<'s> {
    Leaf(Leaf),
    Entity(Entity<'s>),
    List(Vec<Datum<'s>>),
}

pub struct Entities<'s> {
    supergraph: &'s Supergraph,
    variant: Variant,
    /// For each step of the variant, the most types that a field has had to choose from.
    pub most_choices: RefCell<Vec<usize>>,
    mutations_run: Cell<usize>,
}

impl<'s> Entity<'s> {
    pub fn root(type_name: &'s str) -> Self {
        Self {
            type_name,
            ..Self::default()
        }
    }
}

impl<'s> Datum<'s> {
    /// For the reference's executor. `object` gives each entity its number.
    pub fn into_value(self, object: &mut impl FnMut(Entity<'s>) -> Object) -> Value {
        match self {
            Self::Leaf(leaf) => Value::Leaf(leaf),
            Self::Entity(entity) => Value::Object(object(entity)),
            Self::List(items) => {
                Value::List(items.into_iter().map(|it| it.into_value(object)).collect())
            }
        }
    }
}

impl<'s> Entities<'s> {
    pub fn new(supergraph: &'s Supergraph, variant: &Variant) -> Self {
        Self {
            supergraph,
            variant: variant.clone(),
            most_choices: RefCell::default(),
            mutations_run: Cell::new(0),
        }
    }

    /// `arguments` are coerced. `None` if no value suits every subgraph that has the field.
    pub fn value(
        &self,
        parent: &Entity<'s>,
        name: &str,
        arguments: &Arguments,
    ) -> Option<Datum<'s>> {
        let field = self.supergraph.schema.model.field(parent.type_name, name)?;
        let mut path = [&parent.path, name].join(if parent.path.is_empty() { "" } else { "." });
        if !arguments.is_empty() {
            // By name, whatever order the map keeps.
            let sorted = arguments
                .iter()
                .map(|(name, value)| format!("{name}:{value}"));
            let mut sorted: Vec<_> = sorted.collect();
            sorted.sort();
            path += &format!("({})", sorted.join(",").replace('"', "'"));
        }
        // A mutation that runs twice, or out of turn, gives another value.
        if parent.type_name == MUTATION && parent.path.is_empty() {
            self.mutations_run.set(self.mutations_run.get() + 1);
            path += &format!("#{}", self.mutations_run.get());
        }
        let choices = self.choices(parent.type_name, name, field.ty.name());
        let (mut forks, mut turn) = (parent.forks, parent.turn);
        let is_an_enum = matches!(
            self.supergraph.schema.named(field.ty.name()),
            Some(Type::Enum { .. })
        );
        if choices.len() > 1 && !is_an_enum {
            let mut most = self.most_choices.borrow_mut();
            let length = most.len().max(forks + 1);
            most.resize(length, 0);
            most[forks] = most[forks].max(choices.len());
            turn += self.variant.0.get(forks).unwrap_or(&0);
            forks += 1;
        }
        self.of_type(&field.ty, &choices, path, [parent.lists, forks, turn])
    }

    fn of_type(
        &self,
        ty: &TypeRef,
        choices: &[&'s str],
        path: String,
        place @ [lists, forks, turn]: [usize; 3],
    ) -> Option<Datum<'s>> {
        let name = match ty {
            TypeRef::NonNull(inner) => return self.of_type(inner, choices, path, place),
            TypeRef::List(item) => {
                let item = |at: usize| {
                    self.of_type(
                        item,
                        choices,
                        format!("{path}.{at}"),
                        [lists + 1, forks, turn + at],
                    )
                };
                let length = if lists < DOUBLING_LISTS { 2 } else { 1 };
                return (0..length)
                    .map(item)
                    .collect::<Option<_>>()
                    .map(Datum::List);
            }
            TypeRef::Named(name) => name.as_str(),
        };
        let number = (xxh3_64(path.as_bytes()) % 1_000_000) as usize;
        let choice = |number: usize| Some(choices[number.checked_rem(choices.len())?]);
        Some(Datum::Leaf(
            match (name, self.supergraph.schema.named(name)?) {
                ("Int", _) => Leaf::Int(number as i32),
                ("Float", _) => Leaf::Float(number as f64 + 0.5),
                ("Boolean", _) => Leaf::Boolean(number % 2 == 1),
                (QUERY, _) => return Some(Datum::Entity(Entity::root(QUERY))),
                (_, Type::Scalar) => Leaf::Text(path),
                (_, Type::Enum { .. }) => Leaf::Enum(choice(number)?.into()),
                _ => {
                    return Some(Datum::Entity(Entity {
                        type_name: choice(turn)?,
                        path: path.into(),
                        lists,
                        forks,
                        turn,
                    }));
                }
            },
        ))
    }

    /// The object types or enum values that clients can see, and that every subgraph can give for
    /// the field. Subgraphs that share a field must agree on its value.
    fn choices(&self, object: &str, name: &str, type_name: &str) -> Vec<&'s str> {
        let (supergraph, subgraphs) = (self.supergraph, &self.supergraph.subgraphs);
        let (mut choices, is_an_enum): (Vec<&str>, _) =
            match supergraph.schema.model.types.get_key_value(type_name) {
                Some((name, Type::Object { .. })) => return vec![name],
                Some((_, Type::Enum { values })) => {
                    (values.iter().map(String::as_str).collect(), true)
                }
                Some((_, Type::Interface { .. } | Type::Union { .. })) => {
                    (supergraph.schema.objects_within(type_name).collect(), false)
                }
                _ => return Vec::new(),
            };
        choices.sort_unstable();
        choices.retain(|it| match is_an_enum {
            true => !supergraph.is_inaccessible(type_name, it),
            false => !supergraph.is_inaccessible(it, ""),
        });
        for (at, subgraph) in subgraphs.list.iter().enumerate() {
            let may_provide = || {
                subgraph
                    .types
                    .iter()
                    .flat_map(|it| &it.members)
                    .any(|it| !it.provides.is_empty())
            };
            let fields = supergraph
                .views(at, object)
                .filter_map(|it| it.member(name));
            for field in fields.filter(|it| !it.is_external || may_provide()) {
                let objects = supergraph.objects_from(at, field.type_name());
                choices.retain(|it| {
                    objects.contains(it) || is_an_enum && subgraph.field(type_name, it).is_some()
                });
            }
        }
        choices
    }
}
