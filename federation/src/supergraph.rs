//! A supergraph with its subgraphs, and what is worked out once for all operations on it.

use std::cell::OnceCell;

use gqlconform_reference::schema::Schema;
use gqlconform_reference::{Kind, Node};

use crate::compose::DEFINITIONS;
use crate::subgraphs::{Definition, Sort, Subgraphs};

pub struct Supergraph {
    /// All its types, with those that are `@inaccessible`.
    pub(crate) schema: Schema,
    pub(crate) subgraphs: Subgraphs,
    sdl: String,
    /// What each subgraph serves.
    served: Vec<OnceCell<Option<Schema>>>,
    keeps_the_rules: OnceCell<bool>,
}

impl Supergraph {
    /// The error says why its subgraphs can't be told from it.
    pub fn read(sdl: &str) -> Result<Self, &'static str> {
        let schema = Schema::read(sdl).map_err(|_| "the supergraph cannot be read")?;
        let subgraphs = Subgraphs::read(&schema)?;
        Ok(Self {
            served: subgraphs.list.iter().map(|_| OnceCell::new()).collect(),
            keeps_the_rules: OnceCell::new(),
            sdl: sdl.to_owned(),
            schema,
            subgraphs,
        })
    }

    pub fn subgraphs(&self) -> &Subgraphs {
        &self.subgraphs
    }

    /// Whether it is valid and its subgraphs keep composition's rules, but for the last: that every
    /// field can be reached. Only then is a planner to blame for what it makes of it.
    pub fn keeps_the_rules(&self) -> bool {
        let is_valid = |schema: &Schema| schema.errors().iter().all(|it| it.is_harmless);
        *self.keeps_the_rules.get_or_init(|| {
            let is_valid_itself = match self.schema.directive("join__type") {
                Some(_) => is_valid(&self.schema),
                // Planners know the specs' definitions, so people leave them out.
                None => Schema::read(&format!("{}\n{DEFINITIONS}", self.sdl))
                    .is_ok_and(|it| it.errors().is_empty()),
            };
            is_valid_itself
                && self.subgraphs.keep_the_rules(&self.schema)
                && (0..self.served.len()).all(|at| self.served(at).is_some_and(is_valid))
        })
    }

    /// Whether a composer would surely accept its subgraphs.
    pub fn is_composable(&self) -> bool {
        self.keeps_the_rules() && self.reaches_every_field()
    }

    /// Whether the subgraphs say all that decides a plan. They leave out `@context`, and the labels
    /// of `@override`.
    pub fn is_told_by_its_subgraphs(&self) -> bool {
        let is_left_out = |it: Node<'_>| {
            it.kind() == Kind::Argument
                && matches!(it.name(), Some("overrideLabel" | "contextArguments"))
        };
        !self.schema.tree().nodes().any(is_left_out)
    }

    pub(crate) fn served(&self, at: usize) -> Option<&Schema> {
        let read = || Schema::read(&self.subgraphs.served_sdl(at)).ok();
        self.served[at].get_or_init(read).as_ref()
    }

    /// What a subgraph takes an object of this type for: the type itself, or interface objects.
    pub(crate) fn views(&self, at: usize, object: &str) -> impl Iterator<Item = &Definition> {
        self.subgraphs.list[at]
            .types
            .iter()
            .filter(move |it| match it.sort {
                Sort::Object => it.name == object,
                Sort::InterfaceObject => self.schema.is_within(object, &it.name),
                _ => false,
            })
    }

    /// The supergraph's object types that a subgraph can give where it has a type of this name.
    pub(crate) fn objects_from(&self, at: usize, type_name: &str) -> Vec<&str> {
        let mut objects = Vec::new();
        for object in self.subgraphs.list[at].objects_within(type_name) {
            match object.sort {
                Sort::InterfaceObject => objects.extend(self.schema.objects_within(&object.name)),
                _ => objects.push(&*object.name),
            }
        }
        objects
    }
}
