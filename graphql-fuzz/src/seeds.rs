//! Starting points for mutation and for coverage-guided fuzzers, all from the curated corpus.
//!
//! Every list is sorted and holds no seed twice. "Valid" means in September 2025, the default
//! edition. The corpus grows from release to release, so don't rely on a seed's position.
//!
//! ```
//! use graphql_fuzz::{Edition, Goal, operation_seeds, reference};
//!
//! for seed in operation_seeds() {
//!     assert!(reference::parse(seed, Goal::Executable, Edition::default()).is_ok());
//! }
//! ```

use std::collections::BTreeSet;

use gqlconform_corpus::{CASES, seeds};

/// Valid executable documents, those of [`FEDERATION_OPERATION_SEEDS`] among them.
pub const OPERATION_SEEDS: &[&str] = seeds::OPERATIONS;

/// Valid type-system documents, those of [`FEDERATION_SCHEMA_SEEDS`] among them.
pub const SCHEMA_SEEDS: &[&str] = seeds::SCHEMAS;

/// Values and near misses, such as `1e999` and `1.`, with no document round them.
pub const VALUE_SEEDS: &[&str] = seeds::VALUES;

/// Names and near misses, such as `on` and `a-b`, with no document round them.
pub const NAME_SEEDS: &[&str] = seeds::NAMES;

/// Documents that are not UTF-8.
pub const BYTE_SEEDS: &[&[u8]] = seeds::BYTES;

/// Subgraph schemas. All have valid syntax; in some, a directive's arguments break the
/// federation spec.
pub const FEDERATION_SCHEMA_SEEDS: &[&str] = seeds::FEDERATION_SCHEMAS;

/// Operations that a router sends to a subgraph, or a client to a router. All have valid syntax.
pub const FEDERATION_OPERATION_SEEDS: &[&str] = seeds::FEDERATION_OPERATIONS;

/// Every input of the corpus, valid or not: [`text_seeds`] and [`byte_seeds`] together.
///
/// ```
/// use graphql_fuzz::{all_seeds, byte_seeds, text_seeds};
///
/// assert_eq!(all_seeds().len(), text_seeds().len() + byte_seeds().len());
/// ```
pub fn all_seeds() -> Vec<Vec<u8>> {
    inputs().map(Vec::from).collect()
}

/// Every input of the corpus that is UTF-8, valid or not.
pub fn text_seeds() -> Vec<&'static str> {
    inputs()
        .filter_map(|input| str::from_utf8(input).ok())
        .collect()
}

/// [`BYTE_SEEDS`], as a vector.
pub fn byte_seeds() -> Vec<&'static [u8]> {
    BYTE_SEEDS.to_vec()
}

/// [`OPERATION_SEEDS`], as a vector.
pub fn operation_seeds() -> Vec<&'static str> {
    OPERATION_SEEDS.to_vec()
}

/// [`SCHEMA_SEEDS`], as a vector.
pub fn schema_seeds() -> Vec<&'static str> {
    SCHEMA_SEEDS.to_vec()
}

/// [`FEDERATION_SCHEMA_SEEDS`], as a vector.
pub fn federation_schema_seeds() -> Vec<&'static str> {
    FEDERATION_SCHEMA_SEEDS.to_vec()
}

/// [`FEDERATION_OPERATION_SEEDS`], as a vector.
pub fn federation_operation_seeds() -> Vec<&'static str> {
    FEDERATION_OPERATION_SEEDS.to_vec()
}

fn inputs() -> impl Iterator<Item = &'static [u8]> {
    let distinct: BTreeSet<_> = CASES.iter().map(|case| case.input).collect();
    distinct.into_iter()
}
