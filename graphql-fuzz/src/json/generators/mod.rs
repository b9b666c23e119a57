//! JSON text. Every generator's output is **valid** by the grammar of RFC 8259, and at times
//! holds what the RFC leaves open: huge numbers, repeated keys and lone surrogates.

pub(super) mod literals;
pub(super) mod values;

use rand::Rng;

use crate::generators::Dice;
pub use literals::{AWKWARD_KEYS, AWKWARD_NUMBERS};
use values::Writer;

/// A text of any kind of value, nested up to `max_depth` levels.
pub fn gen_json(r: &mut impl Rng, max_depth: usize) -> String {
    Writer::text(&mut Dice::new(r), |writer| writer.value(max_depth))
}

/// An object with awkward keys, as a request's variables are. It is nested up to `max_depth`
/// levels below its own.
pub fn gen_object(r: &mut impl Rng, max_depth: usize) -> String {
    Writer::text(&mut Dice::new(r), |writer| writer.object(max_depth))
}

/// One small value to put where a variable's would stand: mostly a scalar at the edge of a type,
/// or one that looks like another type's, and at times an array or object.
pub fn gen_awkward_value(r: &mut impl Rng) -> String {
    values::awkward_value(&mut Dice::new(r))
}

/// A number: at the edge of a machine type, or spelled at random.
pub fn gen_number(r: &mut impl Rng) -> String {
    literals::number(&mut Dice::new(r))
}

/// A string with its quotes, in which each character is raw or escaped at random.
pub fn gen_string(r: &mut impl Rng) -> String {
    literals::string(&mut Dice::new(r))
}

/// A key with its quotes: mostly one of [`AWKWARD_KEYS`], spelled at random.
pub fn gen_key(r: &mut impl Rng) -> String {
    literals::key(&mut Dice::new(r))
}

/// Arrays, objects or both, nested exactly `depth` levels. It does not recurse, so a million works.
pub fn gen_deeply_nested(r: &mut impl Rng, depth: usize) -> String {
    let (openers, closers) = values::nesting(&mut Dice::new(r), depth);
    format!("{openers}0{closers}")
}
