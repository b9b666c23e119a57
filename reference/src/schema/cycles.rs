//! The rules of section 3 against definitions that lead back to themselves.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::rules::Rules;
use super::{InputValue, Problem, Type, TypeRef};
use crate::Kind;

/// Takes out each node that `is_settled` by those already out. What stays depends on a cycle.
fn unsettled<K: Ord + Copy, V>(
    mut waiting: BTreeMap<K, V>,
    is_settled: impl Fn(&V, &dyn Fn(&K) -> bool) -> bool,
) -> impl Iterator<Item = K> {
    loop {
        let is_out = |key: &K| !waiting.contains_key(key);
        let settled = waiting.iter().filter(|(_, it)| is_settled(it, &is_out));
        let settled: Vec<K> = settled.map(|(key, _)| *key).collect();
        if settled.is_empty() {
            return waiting.into_keys();
        }
        settled.iter().for_each(|key| drop(waiting.remove(key)));
    }
}

impl<'s> Rules<'s> {
    pub fn cycles(&mut self) {
        self.required_fields();
        self.default_values();
        self.directive_references();
    }

    fn inputs(&self) -> impl Iterator<Item = (&'s str, &'s [InputValue], bool)> + use<'s> {
        self.schema.types().filter_map(|(name, ty)| match ty {
            Type::Input { fields, is_one_of } => Some((name, fields.as_slice(), *is_one_of)),
            _ => None,
        })
    }

    fn required_fields(&mut self) {
        let (schema, certain) = (self.schema, self.without_a_value(false));
        for name in self.without_a_value(true) {
            let problem = match certain.contains(&name) {
                true => Problem::RequiredCycle,
                false => Problem::OneOfCycle,
            };
            if let Some(part) = schema.parts(name).next() {
                self.forbid(
                    part,
                    problem,
                    "has no value, as its required fields form a cycle",
                );
            }
        }
    }

    /// The input objects of which no finite value can be written.
    fn without_a_value(&self, heeds_one_of: bool) -> Vec<&'s str> {
        let inputs = self
            .inputs()
            .map(|(name, fields, is_one_of)| (name, (fields, is_one_of && heeds_one_of)));
        let endless = unsettled(inputs.collect(), |&(fields, is_one_of), has_a_value| {
            let can_be_given = |field: &'s InputValue| match field.ty.nullable() {
                TypeRef::Named(name) => has_a_value(&name.as_str()),
                _ => true,
            };
            match is_one_of {
                true => fields.iter().any(can_be_given),
                false => fields
                    .iter()
                    .filter(|it| it.ty.is_non_null())
                    .all(can_be_given),
            }
        });
        endless.collect()
    }

    /// `InputObjectDefaultValueHasCycle()`
    fn default_values(&mut self) {
        let mut needs = BTreeMap::new();
        for (name, fields, _) in self.inputs() {
            for field in fields {
                if let Some(default) = &field.written_default {
                    let own = needs.entry((name, field.name.as_str())).or_default();
                    self.defaults_taken(field.ty.name(), default, own);
                }
            }
        }
        let schema = self.schema;
        for (ty, name) in unsettled(needs, |needs: &Vec<_>, is_finite| {
            needs.iter().all(is_finite)
        }) {
            let mut fields = schema.members(ty, Kind::InputValueDefinition);
            if let Some(field) = fields.find(|it| it.name() == Some(name)) {
                self.forbid(
                    field,
                    Problem::DefaultCycle,
                    "has a default value that leads to a cycle of default values",
                );
            }
        }
    }

    /// Adds the input fields that `value` leaves out, each with its type.
    fn defaults_taken(&self, ty: &'s str, value: &Value, taken: &mut Vec<(&'s str, &'s str)>) {
        match (value, self.schema.named(ty)) {
            (Value::Array(items), _) => {
                items
                    .iter()
                    .for_each(|item| self.defaults_taken(ty, item, taken));
            }
            (Value::Object(given), Some(Type::Input { fields, .. })) => {
                for field in fields {
                    match given.get(&field.name) {
                        Some(value) => self.defaults_taken(field.ty.name(), value, taken),
                        None => taken.push((ty, &field.name)),
                    }
                }
            }
            _ => {}
        }
    }

    fn directive_references(&mut self) {
        let schema = self.schema;
        let definitions = schema.tree.root().children_of(Kind::DirectiveDefinition);
        for definition in definitions.clone() {
            let (mut reached, mut waiting) = (HashSet::new(), vec![definition]);
            while let Some(next) = waiting.pop() {
                for used in next.descendants() {
                    let name = used.name_or_empty();
                    match used.kind() {
                        kind @ (Kind::NamedType | Kind::Directive)
                            if !reached.insert((kind, name)) => {}
                        Kind::NamedType => waiting.extend(schema.parts(name)),
                        Kind::Directive => {
                            waiting.extend(definitions.clone().find(|it| it.name() == Some(name)));
                        }
                        _ => {}
                    }
                }
            }
            if reached.contains(&(Kind::Directive, definition.name_or_empty())) {
                self.forbid(definition, Problem::DirectiveCycle, "refers to itself")
                    .is_harmless = true;
            }
        }
    }
}
