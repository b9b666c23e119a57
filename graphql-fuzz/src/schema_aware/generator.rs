//! Schema-aware generation under [`Options`].

use rand::Rng;
use serde::Serialize;
use serde_json::{Map, Value};

use super::near_misses::needs;
use super::schema_design::design;
use super::walk::Walk;
use super::{Schema, ValidationRule};
use crate::Options;
use crate::generators::Dice;

/// How many requests are drawn in search of a place to break a rule.
const ATTEMPTS: usize = 200;
/// Roughly the bytes that one type takes in SDL.
const BYTES_PER_TYPE: usize = 300;
const TYPES_CEILING: usize = 2000;

/// A GraphQL request. It serializes to the JSON body that a server takes over HTTP.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Request {
    /// The operations and fragments.
    #[serde(rename = "query")]
    pub document: String,
    /// The operation to run. The document may hold another.
    pub operation_name: Option<String>,
    /// Values for that operation's variables.
    pub variables: Map<String, Value>,
}

/// Makes schemas and requests that validate, and near misses.
///
/// It keeps to the options as far as the schema lets it. A selection set with no field that fits
/// them holds `__typename`, a subscription selects a root field whatever that requires, and an
/// input object has its required fields.
#[derive(Clone, Debug, Default)]
pub struct SchemaAwareGenerator {
    options: Options,
}

impl SchemaAwareGenerator {
    /// A generator that keeps to `options`.
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    /// SDL that passes the spec's type-system validation.
    pub fn schema(&self, r: &mut impl Rng) -> String {
        self.schema_of(r, self.options.max_size / BYTES_PER_TYPE)
    }

    /// A request that validates against `schema`, and whose variables coerce.
    pub fn request(&self, r: &mut impl Rng, schema: &Schema) -> Request {
        Walk::new(Dice::new(r), schema, &self.options).request()
    }

    /// A request that breaks `rule` and no other. Its syntax is valid.
    ///
    /// It is `None` if the options forbid what the rule is about, or if 200 requests had no place
    /// for it: a schema without input objects has none for their rules.
    pub fn near_miss(
        &self,
        r: &mut impl Rng,
        schema: &Schema,
        rule: ValidationRule,
    ) -> Option<Request> {
        let mut dice = Dice::new(r);
        if !self.options.allowed().has_all(needs(rule)) {
            return None;
        }
        (0..ATTEMPTS).find_map(|_| {
            let mut walk = Walk::new(dice.fork(), schema, &self.options);
            walk.to_break = Some(rule);
            let request = walk.request();
            walk.to_break.is_none().then_some(request)
        })
    }

    fn schema_of(&self, r: &mut impl Rng, max_types: usize) -> String {
        let mut dice = Dice::new(r);
        let most = max_types.min(TYPES_CEILING);
        let count = dice.between(most / 4, most);
        let schema = design(dice.fork(), &self.options, count);
        Walk::new(dice, &schema, &self.options).schema_text(self.options.edition)
    }
}

/// **Valid.** SDL that passes the spec's type-system validation. Beside its root types it has
/// `max_types` at most, and never more than 2,000.
pub fn gen_valid_schema(r: &mut impl Rng, max_types: usize) -> String {
    SchemaAwareGenerator::default().schema_of(r, max_types)
}

/// **Valid.** A request that validates against `schema`: see [`SchemaAwareGenerator::request`].
pub fn gen_valid_request(r: &mut impl Rng, schema: &Schema, max_depth: usize) -> Request {
    SchemaAwareGenerator::new(Options::default().with_max_depth(max_depth)).request(r, schema)
}

/// **Valid** in syntax. A request that breaks one rule: see [`SchemaAwareGenerator::near_miss`].
pub fn gen_near_miss(r: &mut impl Rng, schema: &Schema, rule: ValidationRule) -> Option<Request> {
    SchemaAwareGenerator::default().near_miss(r, schema, rule)
}
