//! Generators of single values and names.

use rand::Rng;

use super::Writer;
use super::names::Naming;
use super::values::Constness;
use crate::Feature;

/// **Valid.** A literal of any kind, with lists and objects `depth` deep at most. It holds no
/// variable, so it may stand wherever a value may.
pub fn gen_value(r: &mut impl Rng, depth: usize) -> String {
    Writer::needing(r, &[])
        .with_max_depth(depth)
        .fragment(|writer| writer.value(Constness::Const))
}

/// **Valid.** A literal of any kind to give a variable: [`gen_value`] with a depth of 3.
pub fn gen_variable_value(r: &mut impl Rng) -> String {
    gen_value(r, 3)
}

/// **Valid.** A Name. It may be a keyword.
pub fn gen_valid_name(r: &mut impl Rng) -> String {
    Writer::needing(r, &[Feature::KeywordNames, Feature::KeywordPrefixes])
        .fragment(Writer::any_name)
}

/// **Mixed.** A Name or a near miss: empty, with a digit or a byte order mark first, or with a
/// hyphen, a space, a Greek letter or the like in it.
pub fn gen_name(r: &mut impl Rng) -> String {
    Writer::needing(r, &[]).fragment(|writer| match writer.dice.below(4) {
        0 => writer.name(Naming::Member),
        1 => writer.any_name(),
        _ => writer.near_miss_of_name(),
    })
}
