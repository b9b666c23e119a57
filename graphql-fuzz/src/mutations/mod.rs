//! Mutations of any bytes.
//!
//! None panics, and each runs in about linear time. They find their place by tokens, among the
//! first million, so a brace in a string or a comment is not structure. A mutation that has no
//! place to act returns the input. Those that edit a value's characters at times put it in a
//! list too, where a parser that splits the token in two will accept it.
//!
//! ```
//! use graphql_fuzz::rand::{SeedableRng, rngs::StdRng};
//! use graphql_fuzz::{Mutation, apply_mutation, truncate_at_value_boundary};
//!
//! let mut rng = StdRng::seed_from_u64(1);
//! assert_eq!(truncate_at_value_boundary(&mut rng, br#"{a(x: ":")}"#), b"{a(x:");
//! assert_eq!(Mutation::TruncateMidList.apply(&mut rng, b"{a}"), None);
//! assert_ne!(apply_mutation(&mut rng, b"{a}"), b"{a}");
//! ```

mod brackets;
mod characters;
mod outline;
mod reflow;
mod roles;
mod splice;
mod structure;
mod table;
mod tokens;
mod truncations;

use rand::Rng;
use strum::VariantArray;

use crate::generators::Dice;
pub(crate) use characters::INVALID_UTF8;
use outline::Outline;
pub use table::*;

/// A mutated input, or `None` if the mutation has no place to act.
type Mutant = Option<Vec<u8>>;

impl Mutation {
    /// Every mutation.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name of its function.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The mutated input, or `None` if this mutation has no place to act.
    pub fn apply(self, r: &mut impl Rng, input: &[u8]) -> Option<Vec<u8>> {
        self.apply_with(&mut Dice::new(r), input)
    }

    pub(crate) fn apply_with(self, dice: &mut Dice, input: &[u8]) -> Mutant {
        self.operator()(dice, &Outline::new(input))
    }

    fn pick(dice: &mut Dice) -> Self {
        let total = Self::ALL.iter().map(|mutation| mutation.weight()).sum();
        let mut ticket = dice.below(total);
        for &mutation in Self::ALL {
            match ticket.checked_sub(mutation.weight()) {
                Some(rest) => ticket = rest,
                None => return mutation,
            }
        }
        unreachable!("the ticket is below the sum of the weights")
    }
}

/// Applies one [`Mutation`], picked at random among those that have a place to act. The result
/// always differs from the input.
pub fn apply_mutation(r: &mut impl Rng, input: &[u8]) -> Vec<u8> {
    mutate(&mut Dice::new(r), input, |_| true)
}

/// As [`apply_mutation`]. It ends because [`Mutation::InsertToken`], which `is_allowed` must
/// allow, changes any input.
pub(crate) fn mutate(
    dice: &mut Dice,
    input: &[u8],
    is_allowed: impl Fn(Mutation) -> bool,
) -> Vec<u8> {
    let outline = Outline::new(input);
    loop {
        let mutation = Mutation::pick(dice);
        if is_allowed(mutation)
            && let Some(output) = mutation.operator()(dice, &outline)
            && output != input
        {
            return output;
        }
    }
}

/// Puts a subtree of `donor` in the place of one of the same sort in `input`. If they have no
/// sort in common, it adds one of the donor's definitions. If either does not parse, it moves a
/// bracketed group.
pub fn splice(r: &mut impl Rng, input: &[u8], donor: &[u8]) -> Vec<u8> {
    splice_with(&mut Dice::new(r), input, donor)
}

pub(crate) fn splice_with(dice: &mut Dice, input: &[u8], donor: &[u8]) -> Vec<u8> {
    splice::splice(dice, input, donor).unwrap_or_else(|| input.to_vec())
}
