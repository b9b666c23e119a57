//! Runs a plan, as a router's executor does. Where routers differ it is as forgiving as any, so
//! that a plan which fails here fails on each.

use gqlconform_reference::schema::Schema;
use gqlconform_reference::wiring::Arguments;
use serde_json::{Map, Value};

use crate::judge::Unjudged;
use crate::plan::{Call, Entities, Node, Path, Rewrite, Segment, Selection};
use crate::services::{Halt, Services};
use crate::subgraphs::TYPENAME;
use crate::supergraph::Supergraph;

pub struct Router<'r, 's> {
    pub supergraph: &'s Supergraph,
    pub services: &'r Services<'s>,
    /// The client's, with their defaults, and the plan's own.
    pub variables: &'r Arguments,
}

/// Data to merge in at a JSON pointer.
type Patch = (String, Value);

/// One `_entities` field of a fetch.
struct Group<'p> {
    response_name: &'p str,
    variable: &'p str,
    paths: &'p [Path],
    entities: &'p Entities,
}

impl Router<'_, '_> {
    fn schema(&self) -> &Schema {
        &self.supergraph.schema
    }

    /// Merges all that a node fetches into `data`.
    pub fn run(&self, node: &Node, data: &mut Value) -> Result<(), Halt> {
        match node {
            Node::Sequence { nodes } => nodes.iter().try_for_each(|it| self.run(it, data)),
            _ => self.patches(node, data).map(|it| apply(it, data)),
        }
    }

    fn patches(&self, node: &Node, data: &Value) -> Result<Vec<Patch>, Halt> {
        let mut patches = Vec::new();
        match node {
            Node::Sequence { nodes } => {
                let mut data = data.clone();
                for node in nodes {
                    let own = self.patches(node, &data)?;
                    patches.extend(own.iter().cloned());
                    apply(own, &mut data);
                }
            }
            // None sees another's data. The last goes first, which shows mutations that were to keep their order.
            Node::Parallel { nodes } => {
                for node in nodes.iter().rev() {
                    patches.splice(..0, self.patches(node, data)?);
                }
            }
            Node::Condition {
                condition,
                if_clause,
                else_clause,
            } => {
                let clause = if self.is_true(condition) {
                    if_clause
                } else {
                    else_clause
                };
                return clause
                    .as_ref()
                    .map_or(Ok(patches), |it| self.patches(it, data));
            }
            Node::Fetch(fetch) => {
                return self.fetch_roots(&fetch.call, &fetch.entities, vec![String::new()]);
            }
            Node::Flatten { path, node } => {
                let Node::Fetch(fetch) = &**node else {
                    return Err(Halt::Unjudged(Unjudged(
                        "its plan has a `Flatten` around something other than a `Fetch`",
                    )));
                };
                if fetch.entities.requires.is_none() {
                    let places = self.objects_at(path, data).into_iter().map(|it| it.0);
                    return self.fetch_roots(&fetch.call, &fetch.entities, places.collect());
                }
                let group = Group {
                    response_name: "_entities",
                    variable: "representations",
                    paths: std::slice::from_ref(path),
                    entities: &fetch.entities,
                };
                return self.fetch_entities(&fetch.call, &[group], data);
            }
            Node::BatchFetch(batch) => {
                let groups = batch.entity_batch.aliases.iter().map(|it| Group {
                    response_name: &it.alias,
                    variable: &it.representations_variable_name,
                    paths: &it.paths,
                    entities: &it.entities,
                });
                return self.fetch_entities(&batch.call, &groups.collect::<Vec<_>>(), data);
            }
        }
        Ok(patches)
    }

    fn is_true(&self, variable: &str) -> bool {
        self.variables.get(variable) == Some(&Value::Bool(true))
    }

    fn is_due(&self, entities: &Entities) -> Result<bool, Halt> {
        if entities.context_rewrites.is_some() {
            return Err(Halt::Unjudged(Unjudged("`@context` is not simulated")));
        }
        Ok(entities.run_if.as_ref().is_none_or(|groups| {
            (groups.iter()).any(|it| {
                it.include_if.iter().all(|it| self.is_true(it))
                    && !it.skip_if.iter().any(|it| self.is_true(it))
            })
        }))
    }

    fn call(&self, call: &Call, mut variables: Arguments) -> Result<Value, Halt> {
        let used = call
            .variable_usages
            .iter()
            .filter_map(|name| self.variables.get_key_value(name));
        variables.extend(used.map(|(name, value)| (name.clone(), value.clone())));
        self.services
            .fetch(&call.service_name, &call.operation, variables)
    }

    /// Fetches fields of a root type, for each of the places that has that type.
    fn fetch_roots(
        &self,
        call: &Call,
        entities: &Entities,
        places: Vec<String>,
    ) -> Result<Vec<Patch>, Halt> {
        if !self.is_due(entities)? {
            return Ok(Vec::new());
        }
        let mut data = self.call(call, Arguments::new())?;
        self.rewrite(&entities.output_rewrites, &mut data);
        Ok(places
            .into_iter()
            .map(|place| (place, data.clone()))
            .collect())
    }

    fn fetch_entities(
        &self,
        call: &Call,
        groups: &[Group<'_>],
        data: &Value,
    ) -> Result<Vec<Patch>, Halt> {
        let (mut variables, mut places) = (Arguments::new(), Vec::new());
        for group in groups {
            let paths = if self.is_due(group.entities)? {
                group.paths
            } else {
                &[]
            };
            let objects = paths.iter().flat_map(|path| self.objects_at(path, data));
            let represented = objects.filter_map(|(place, object)| {
                Some((place, self.representation(call, group.entities, object)?))
            });
            let (own, representations): (Vec<_>, Vec<_>) = represented.unzip();
            variables.insert(group.variable.into(), representations.into());
            places.push(own);
        }
        if places.iter().all(Vec::is_empty) {
            return Ok(Vec::new());
        }
        let (mut response, mut patches) = (self.call(call, variables)?, Vec::new());
        for (group, places) in groups.iter().zip(places) {
            if let Some(Value::Array(mut entities)) =
                response.get_mut(group.response_name).map(Value::take)
            {
                (entities.iter_mut())
                    .for_each(|it| self.rewrite(&group.entities.output_rewrites, it));
                patches.extend(places.into_iter().zip(entities));
            }
        }
        Ok(patches)
    }

    /// An object whose type is not told may be of any.
    fn may_be(&self, object: &Map<String, Value>, types: &[String]) -> bool {
        let own = object.get(TYPENAME).and_then(Value::as_str);
        own.is_none_or(|own| types.iter().any(|it| self.schema().is_within(own, it)))
    }

    /// Each with its JSON pointer.
    fn objects_at<'d>(&self, path: &[Segment], data: &'d Value) -> Vec<(String, &'d Value)> {
        let mut found = Vec::new();
        self.walk(path, String::new(), data, &mut found);
        found
    }

    fn walk<'d>(
        &self,
        path: &[Segment],
        place: String,
        value: &'d Value,
        found: &mut Vec<(String, &'d Value)>,
    ) {
        match (path, value) {
            ([], Value::Object(_)) => found.push((place, value)),
            ([Segment::Field(name), rest @ ..], Value::Object(object))
                if object.contains_key(name) =>
            {
                self.walk(rest, format!("{place}/{name}"), &object[name], found);
            }
            ([Segment::TypeCondition(types), rest @ ..], Value::Object(object))
                if self.may_be(object, types) =>
            {
                self.walk(rest, place, value, found);
            }
            ([] | [Segment::List | Segment::TypeCondition(_), ..], Value::Array(items)) => {
                let rest = if matches!(path.first(), Some(Segment::List)) {
                    &path[1..]
                } else {
                    path
                };
                for (at, item) in items.iter().enumerate() {
                    self.walk(rest, format!("{place}/{at}"), item, found);
                }
            }
            _ => {}
        }
    }

    /// `None` for an object that is not sent: it is of another type, or lacks every key.
    fn representation(&self, call: &Call, entities: &Entities, object: &Value) -> Option<Value> {
        let requires = entities.requires.as_deref()?;
        let representation = match &entities.input_rewrites[..] {
            [] => self.select(requires, object),
            rewrites => {
                let mut object = object.clone();
                self.rewrite(rewrites, &mut object);
                self.select(requires, &object)
            }
        };
        let subgraph = self
            .supergraph
            .subgraphs
            .list
            .iter()
            .find(|it| it.name == call.service_name);
        let ty = subgraph
            .zip(representation[TYPENAME].as_str())
            .and_then(|(it, name)| it.named(name));
        let is_sent = match ty.filter(|it| !it.keys.is_empty()) {
            Some(ty) => (ty.keys.iter()).any(|key| {
                key.fields
                    .0
                    .iter()
                    .all(|it| representation.get(&it.name).is_some())
            }),
            None => representation.as_object()?.keys().any(|it| it != TYPENAME),
        };
        is_sent.then_some(representation)
    }

    fn select(&self, selections: &[Selection], value: &Value) -> Value {
        let object = match value {
            Value::Array(items) => {
                return items.iter().map(|it| self.select(selections, it)).collect();
            }
            Value::Object(object) if !selections.is_empty() => object,
            _ => return value.clone(),
        };
        let own = object.get(TYPENAME);
        let mut selected = Value::from_iter(own.map(|it| (TYPENAME, it.clone())));
        for selection in selections {
            let part = match selection {
                Selection::Field {
                    name,
                    alias,
                    selections,
                } => {
                    let key = alias.as_ref().unwrap_or(name);
                    let found = object
                        .get(name)
                        .or(object.get(key))
                        .filter(|_| key != TYPENAME);
                    Value::from_iter(found.map(|it| (key, self.select(selections, it))))
                }
                Selection::InlineFragment {
                    type_condition: on,
                    selections,
                } => {
                    // The name may be an interface object's, which stands for each implementation.
                    let is_related = |own: &str| {
                        self.schema().is_within(own, on) || self.schema().is_within(on, own)
                    };
                    if !own.and_then(Value::as_str).is_none_or(is_related) {
                        continue;
                    }
                    self.select(selections, value)
                }
            };
            merge(&mut selected, part);
        }
        selected
    }

    fn rewrite(&self, rewrites: &[Rewrite], value: &mut Value) {
        for rewrite in rewrites {
            let (Rewrite::KeyRenamer { path, .. } | Rewrite::ValueSetter { path, .. }) = rewrite;
            self.rewrite_at(path, rewrite, value);
        }
    }

    fn rewrite_at(&self, path: &[Segment], rewrite: &Rewrite, value: &mut Value) {
        let object = match value {
            Value::Array(items) => {
                return items
                    .iter_mut()
                    .for_each(|it| self.rewrite_at(path, rewrite, it));
            }
            Value::Object(object) => object,
            _ => return,
        };
        match (path, rewrite) {
            ([Segment::Field(name)], Rewrite::KeyRenamer { rename_key_to, .. }) => {
                if let Some(moved) = object.remove(name) {
                    merge(object.entry(rename_key_to).or_insert(Value::Null), moved);
                }
            }
            ([Segment::Field(name)], Rewrite::ValueSetter { set_value_to, .. }) => {
                object
                    .get_mut(name)
                    .into_iter()
                    .for_each(|it| *it = set_value_to.as_str().into());
            }
            ([Segment::Field(name), rest @ ..], _) => {
                object
                    .get_mut(name)
                    .into_iter()
                    .for_each(|it| self.rewrite_at(rest, rewrite, it));
            }
            ([Segment::TypeCondition(types), ..], _) if !self.may_be(object, types) => {}
            ([_, rest @ ..], _) => self.rewrite_at(rest, rewrite, value),
            ([], _) => {}
        }
    }
}

fn apply(patches: Vec<Patch>, data: &mut Value) {
    for (place, value) in patches {
        if let Some(target) = data.pointer_mut(&place) {
            merge(target, value);
        }
    }
}

/// Null takes the place of nothing.
fn merge(target: &mut Value, source: Value) {
    match (target, source) {
        (_, Value::Null) => {}
        (Value::Object(target), Value::Object(source)) => {
            for (key, value) in source {
                merge(target.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(target), Value::Array(source)) => {
            target
                .iter_mut()
                .zip(source)
                .for_each(|(target, source)| merge(target, source));
        }
        (target, source) => *target = source,
    }
}
