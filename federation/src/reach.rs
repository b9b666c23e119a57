//! Whether there is any way to fetch a field, by following keys from subgraph to subgraph.
//!
//! Composition does not guarantee one for every operation. This search leaves out the ways that
//! are in doubt, such as `@provides`, or leaving a subgraph below a field of the type `Query`. So
//! a way that it finds is one that a planner must find too.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use gqlconform_reference::{Kind, Node, with_room};

use crate::field_set::FieldSet;
use crate::judge::Request;
use crate::subgraphs::{Definition, MUTATION, Member, Sort, TYPENAME};
use crate::supergraph::Supergraph;

/// How many keys and `@requires` may depend on each other.
const LONGEST_CHAIN: usize = 6;

/// An object type, with the subgraphs that may each be the one to give the object.
type Position<'s> = (&'s str, BTreeSet<usize>);

impl Supergraph {
    pub(crate) fn reaches_every_field(&self) -> bool {
        let roots = ["query", "mutation", "subscription"].map(|kind| self.root(kind));
        let (mut waiting, mut seen) = (Vec::from_iter(roots.into_iter().flatten()), HashSet::new());
        while let Some(position) = waiting.pop() {
            let fields = self
                .schema
                .named(position.0)
                .map_or(&[][..], |it| it.fields());
            for field in fields
                .iter()
                .filter(|it| !self.is_inaccessible(position.0, &it.name))
            {
                let Some(inner) = self.step(&position, &field.name, 0) else {
                    return false;
                };
                waiting.extend(inner.into_iter().filter(|it| seen.insert(it.clone())));
            }
        }
        true
    }

    /// Whether all that a valid operation selects can be fetched, whatever its variables are.
    pub fn reaches(&self, request: Request<'_>) -> bool {
        let document = request.document;
        request.operation().is_some_and(|operation| {
            let root = self.root(operation.operation());
            root.is_some_and(|root| {
                self.reaches_within(operation, &root, document.root(), &mut HashSet::new())
            })
        })
    }

    fn root(&self, operation: &str) -> Option<Position<'_>> {
        Some((
            self.schema.root(operation)?,
            (0..self.subgraphs.list.len()).collect(),
        ))
    }

    fn reaches_within<'s>(
        &'s self,
        holder: Node<'_>,
        position: &Position<'s>,
        document: Node<'_>,
        done: &mut HashSet<(usize, Position<'s>)>,
    ) -> bool {
        if !done.insert((holder.index(), position.clone())) {
            return true;
        }
        let mut selections = holder
            .child(Kind::SelectionSet)
            .into_iter()
            .flat_map(Node::children);
        selections.all(|node| {
            let fragment = match node.kind() {
                Kind::Field if node.name() == Some(TYPENAME) => return true,
                Kind::Field => {
                    let inner = self.step(position, node.name_or_empty(), 0);
                    let reaches = |it| with_room(|| self.reaches_within(node, &it, document, done));
                    return inner.is_some_and(|inner| inner.into_iter().all(reaches));
                }
                Kind::FragmentSpread => document
                    .children_of(Kind::FragmentDefinition)
                    .find(|it| it.name() == node.name()),
                _ => Some(node),
            };
            let applies = |it: &Node<'_>| {
                it.type_condition()
                    .is_none_or(|on| self.schema.is_within(position.0, on))
            };
            fragment
                .filter(applies)
                .is_none_or(|it| with_room(|| self.reaches_within(it, position, document, done)))
        })
    }

    pub(crate) fn is_inaccessible(&self, type_name: &str, name: &str) -> bool {
        let hides_it = |ty: &Definition| {
            ty.is_inaccessible || ty.member(name).is_some_and(|it| it.is_inaccessible)
        };
        self.subgraphs
            .definitions(type_name)
            .any(|it| hides_it(it.1))
    }

    /// The positions of a field's objects, which a leaf has none of. `None` if it can't be fetched.
    fn step<'s>(
        &'s self,
        (object, starts): &Position<'s>,
        name: &str,
        chain: usize,
    ) -> Option<Vec<Position<'s>>> {
        let mut resolvers = BTreeMap::new();
        for &start in starts {
            let reached = self.reached(object, start, chain);
            for (at, field) in self.resolvers(object, &reached, name) {
                let has_a_key = || {
                    let mut keys = self.views(at, object).flat_map(Definition::resolvable_keys);
                    keys.any(|key| self.has_key(object, &reached, key, chain))
                };
                if field.requires.is_empty()
                    || has_a_key()
                        && self.selects(&(object, [start].into()), &field.requires, chain + 1)
                {
                    resolvers.insert(at, field);
                }
            }
        }
        // A mutation must not run twice.
        (!resolvers.is_empty() && (*object != MUTATION || resolvers.len() == 1)).then_some(())?;
        self.positions(resolvers, chain)
    }

    fn resolvers<'s>(
        &'s self,
        object: &'s str,
        among: &BTreeSet<usize>,
        name: &str,
    ) -> Vec<(usize, &'s Member)> {
        let own = |at| {
            (self.views(at, object))
                .find_map(|it| Some((at, self.subgraphs.own_field(at, &it.name, name)?)))
        };
        among.iter().copied().filter_map(own).collect()
    }

    fn positions<'s>(
        &'s self,
        resolvers: impl IntoIterator<Item = (usize, &'s Member)>,
        chain: usize,
    ) -> Option<Vec<Position<'s>>> {
        let mut positions = BTreeMap::<_, BTreeSet<_>>::new();
        for (at, field) in resolvers
            .into_iter()
            .filter(|it| self.schema.is_composite(it.1.type_name()))
        {
            let objects = self.objects_from(at, field.type_name());
            // An interface object does not tell which type it stands for.
            let is_told = |object: &&str| {
                let has_it = |at: usize| self.subgraphs.list[at].named(object).is_some();
                has_it(at) || self.reached(object, at, chain + 1).into_iter().any(has_it)
            };
            (!objects.is_empty() && objects.iter().all(is_told)).then_some(())?;
            for object in objects {
                // A planner must pick the subgraph before it knows the type, so each must do alone.
                let alone = (object != field.type_name()).then_some(at);
                positions.entry((object, alone)).or_default().insert(at);
            }
        }
        Some(
            positions
                .into_iter()
                .map(|((object, _), starts)| (object, starts))
                .collect(),
        )
    }

    fn selects(&self, position: &Position<'_>, set: &FieldSet, chain: usize) -> bool {
        let fields = set.fields(&|on| self.schema.is_within(position.0, on));
        chain <= LONGEST_CHAIN
            && fields
                .into_iter()
                .filter(|it| it.name != TYPENAME)
                .all(|field| {
                    let inner = self.step(position, &field.name, chain);
                    inner.is_some_and(|inner| {
                        inner.iter().all(|it| self.selects(it, &field.inner, chain))
                    })
                })
    }

    fn has_key(
        &self,
        object: &str,
        reached: &BTreeSet<usize>,
        key: &FieldSet,
        chain: usize,
    ) -> bool {
        key.fields(&|on| self.schema.is_within(object, on))
            .into_iter()
            .all(|field| {
                let mut resolvers = self.resolvers(object, reached, &field.name);
                resolvers.retain(|it| it.1.requires.is_empty());
                let selects_the_rest = |inner: Vec<_>| {
                    inner
                        .iter()
                        .all(|it| self.selects(it, &field.inner, chain + 2))
                };
                !resolvers.is_empty()
                    && self
                        .positions(resolvers, chain)
                        .is_some_and(selects_the_rest)
            })
    }

    /// The subgraphs that can be asked about an object that `start` gave.
    fn reached(&self, object: &str, start: usize, chain: usize) -> BTreeSet<usize> {
        let (all, mut reached) = (0..self.subgraphs.list.len(), BTreeSet::from([start]));
        loop {
            let is_told = reached
                .iter()
                .any(|&at| self.subgraphs.list[at].named(object).is_some());
            let is_a_way_in = |ty: &&Definition| match ty.sort {
                Sort::Object => is_told && ty.name == object,
                Sort::Interface => {
                    !is_told && self.views(start, object).any(|it| it.name == ty.name)
                }
                sort => sort == Sort::InterfaceObject && self.schema.is_within(object, &ty.name),
            };
            let is_next = |at: &usize| {
                let mut keys = self.subgraphs.list[*at]
                    .types
                    .iter()
                    .filter(is_a_way_in)
                    .flat_map(Definition::resolvable_keys);
                !reached.contains(at) && keys.any(|key| self.has_key(object, &reached, key, chain))
            };
            match all.clone().filter(|_| chain <= LONGEST_CHAIN).find(is_next) {
                Some(next) => reached.insert(next),
                None => return reached,
            };
        }
    }
}
