//! Valid operations on a supergraph.
//!
//! Some are the validate suite's, with all of the language. The rest are made for a planner: their
//! fields keep their own names or take another field's, and sibling fragments select alike, so that
//! fetches must be merged and kept apart.

use std::collections::BTreeMap;

use gqlconform_reference::schema::{Field, Schema, SchemaError, Type};
use graphql_fuzz::rand::RngExt;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::seq::IndexedRandom;
use graphql_fuzz::{Feature, SchemaAwareGenerator};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::supergraphs::public_schema;
use crate::suites::validate::schemas::{numbered, valid_operation};
use crate::suites::{Case, plainly_spelled};

const MOST_FIELDS: usize = 24;

pub struct Operations {
    supergraph: String,
    public: Schema,
    numbered: graphql_fuzz::Schema,
}

impl Operations {
    pub fn on(supergraph: &str) -> Result<Self, SchemaError> {
        let public = public_schema(supergraph)?;
        let explain =
            |error| SchemaError::new(format!("without what is `@inaccessible`, {error}"), None);
        Ok(Self {
            supergraph: supergraph.into(),
            numbered: numbered(&public).map_err(explain)?,
            public: Schema::read(&public).map_err(explain)?,
        })
    }

    pub fn generate(&self, count: u64, rng: &mut StdRng) -> Vec<Case> {
        let mut next = |_| {
            let for_a_planner = rng
                .random_ratio(3, 4)
                .then(|| (0..4).find_map(|_| self.for_a_planner(rng)));
            let (operation, variables, operation_name) = for_a_planner
                .flatten()
                .unwrap_or_else(|| self.of_any_kind(rng));
            Case {
                variables: (!variables.is_empty()).then(|| Value::Object(variables).to_string()),
                operation_name,
                ..Case::new(&self.supergraph, operation)
            }
        };
        (0..count).map(&mut next).collect()
    }

    fn of_any_kind(&self, rng: &mut StdRng) -> Made {
        let options = (plainly_spelled().without(Feature::IntrospectionNames))
            .with_max_depth(rng.random_range(3..=6))
            .with_max_size(rng.random_range(80..400));
        let request = SchemaAwareGenerator::new(options).request(rng, &self.numbered);
        (request.document, request.variables, request.operation_name)
    }

    /// `None` if its fields do not merge.
    fn for_a_planner(&self, rng: &mut StdRng) -> Option<Made> {
        let mutation = self.public.root("mutation").filter(|_| rng.random());
        let mut odds = |odds| if rng.random_ratio(1, 3) { odds } else { 0.0 };
        let mut writer = Writer {
            schema: &self.public,
            conditions: odds(0.25),
            aliases: odds(0.25),
            fragments: odds(0.25),
            seed: rng.random(),
            room: rng.random_range(3..MOST_FIELDS),
            variables: BTreeMap::new(),
            definitions: Vec::new(),
            rng,
        };
        let depth = writer.rng.random_range(2..=5);
        let selections = writer.selections(mutation.unwrap_or(&self.public.model.query), depth);
        let declared: String = writer
            .variables
            .iter()
            .map(|(name, (ty, _))| format!("${name}:{ty} "))
            .collect();
        let declared = if declared.is_empty() {
            declared
        } else {
            format!("({})", declared.trim_end())
        };
        let keyword = if mutation.is_some() {
            "mutation"
        } else {
            "query"
        };
        let operation = format!(
            "{keyword}{declared}{selections}{}",
            writer.definitions.concat()
        );
        valid_operation(&self.public, &operation).ok()?;
        let variables = writer
            .variables
            .into_iter()
            .map(|(name, (_, value))| (name.into(), value));
        Some((operation, variables.collect(), None))
    }
}

/// A document, its variables, and the name of the operation to run.
type Made = (String, Map<String, Value>, Option<String>);

struct Writer<'w> {
    schema: &'w Schema,
    rng: &'w mut StdRng,
    /// The odds of each at a selection. Most operations have none, so that a common fault masks no other.
    conditions: f64,
    aliases: f64,
    fragments: f64,
    /// Decides which fields are liked at each depth, in whatever type.
    seed: u64,
    /// How many more fields there may be.
    room: usize,
    variables: BTreeMap<&'static str, (&'static str, Value)>,
    definitions: Vec<String>,
}

impl Writer<'_> {
    fn selections(&mut self, type_name: &str, depth: u64) -> String {
        let (schema, seed) = (self.schema, self.seed ^ depth);
        let fields = schema.named(type_name).map_or(&[][..], Type::fields);
        let fits = |it: &&Field| depth > 0 || !schema.is_composite(it.ty.name());
        let mut liked: Vec<_> = fields.iter().filter(fits).collect();
        liked.sort_by_key(|it| xxh3_64_with_seed(it.name.as_bytes(), seed));
        liked.truncate(self.rng.random_range(1..=4).min(self.room.max(1)));
        self.room = self.room.saturating_sub(liked.len());
        let mut selections = Vec::new();
        for field in liked {
            // A field may come twice, under other conditions or another name.
            for _ in 0..=usize::from(self.rng.random_bool((self.conditions + self.aliases) / 2.0)) {
                let selection = self.field(field, fields, depth);
                selections.push(match self.rng.random_bool(self.fragments) {
                    true => self.fragment(type_name, &format!("{{{selection}}}")),
                    false => selection,
                });
            }
        }
        let interfaces = schema
            .named(type_name)
            .map_or(&[][..], Type::interfaces)
            .iter()
            .map(String::as_str);
        let wider = interfaces
            .filter(|_| depth > 0 && self.rng.random_bool(self.fragments))
            .collect::<Vec<_>>();
        let narrower = schema
            .objects_within(type_name)
            .take(4)
            .filter(|_| self.rng.random_ratio(2, 3));
        for (other, depth) in narrower
            .map(|it| (it, depth))
            .chain(wider.into_iter().map(|it| (it, depth - 1)))
            .collect::<Vec<_>>()
        {
            let inner = self.selections(other, depth);
            selections.push(self.fragment(other, &inner));
        }
        if selections.is_empty() || self.rng.random_ratio(1, 10) {
            let alias = if self.rng.random_bool(self.aliases) {
                "t:"
            } else {
                ""
            };
            selections.push(format!("{alias}__typename{}", self.condition()));
        }
        if self.rng.random_ratio(1, 4) {
            selections.reverse();
        }
        format!("{{{}}}", selections.join(" "))
    }

    fn field(&mut self, field: &Field, siblings: &[Field], depth: u64) -> String {
        let alias = match siblings.choose(self.rng) {
            _ if !self.rng.random_bool(self.aliases) => String::new(),
            Some(sibling) if self.rng.random() => format!("{}:", sibling.name),
            _ => format!("{}:", ["x", "y"][self.rng.random_range(0..2)]),
        };
        let arguments = field.arguments.iter().filter_map(|it| {
            let value = self
                .value(it.ty.name())
                .filter(|_| it.is_required() || self.rng.random_ratio(4, 5));
            Some(format!("{}:{}", it.name, value?))
        });
        let arguments = Some(arguments.collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty());
        let (arguments, condition) = (
            arguments.map(|it| format!("({it})")).unwrap_or_default(),
            self.condition(),
        );
        let inner = self
            .schema
            .is_composite(field.ty.name())
            .then(|| self.selections(field.ty.name(), depth - 1));
        format!(
            "{alias}{}{arguments}{condition}{}",
            field.name,
            inner.unwrap_or_default()
        )
    }

    fn value(&mut self, type_name: &str) -> Option<String> {
        let number = self.rng.random_range(1..=2);
        Some(match (type_name, self.schema.named(type_name)?) {
            ("Int", _) if self.rng.random_ratio(1, 4) => self.variable("n", "Int!", 3.into()),
            ("Int" | "Float", _) => number.to_string(),
            ("Boolean", _) => (number == 1).to_string(),
            (_, Type::Enum { values }) => values.choose(self.rng)?.clone(),
            (_, Type::Input { fields, .. }) => {
                let field = fields
                    .first()
                    .filter(|it| matches!(self.schema.named(it.ty.name()), Some(Type::Scalar)))?;
                format!("{{{}:{}}}", field.name, self.value(field.ty.name())?)
            }
            _ => format!("\"{number}\""),
        })
    }

    fn variable(&mut self, name: &'static str, ty: &'static str, value: Value) -> String {
        self.variables.entry(name).or_insert((ty, value));
        format!("${name}")
    }

    fn condition(&mut self) -> String {
        let mut directives = String::new();
        for directive in ["include", "skip"] {
            if self.rng.random_bool(self.conditions / 2.0) {
                // Mostly one that keeps the selection, as one that is left out shows little.
                let truth = self.rng.random_ratio(2, 3) == (directive == "include");
                let value = match self.rng.random_range(0..7) {
                    0 => truth.to_string(),
                    number => self.variable(["p", "q", "r"][number % 3], "Boolean!", truth.into()),
                };
                directives += &format!("@{directive}(if:{value})");
            }
        }
        directives
    }

    fn fragment(&mut self, on: &str, selections: &str) -> String {
        let condition = self.condition();
        if !self.rng.random_bool(self.fragments) {
            return format!("...on {on}{condition}{selections}");
        }
        let name = format!("F{}", self.definitions.len());
        self.definitions
            .push(format!("fragment {name} on {on}{selections}"));
        format!("...{name}{condition}")
    }
}
