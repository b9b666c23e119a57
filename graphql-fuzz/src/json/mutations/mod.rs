//! Mutations of any bytes. None panics. They find their place by tokens, so a bracket in a string
//! is not structure, and one that has no place to act returns the input.

mod syntax;
mod values;

use rand::Rng;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::tokens::Outline;
use crate::generators::Dice;

/// A mutated input, or `None` if the mutation has no place to act.
type Mutant = Option<Vec<u8>>;

/// What a mutation makes of a valid text, by the grammar of RFC 8259.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// Always a valid text.
    Valid,
    /// Always an invalid text.
    Invalid,
    /// Either.
    Mixed,
}

/// Makes a public function and a variant of [`Mutation`] from each row.
macro_rules! json_mutations {
    ($($(#[$doc:meta])* $module:ident::$function:ident, $variant:ident, $promise:ident;)*) => {
        /// A mutation of one JSON text. It prints and parses as its function's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        #[non_exhaustive]
        pub enum Mutation {
            $($(#[$doc])* $variant,)*
        }

        impl Mutation {
            /// Whether a valid text is still valid afterwards.
            pub fn promise(self) -> Promise {
                match self {
                    $(Self::$variant => Promise::$promise,)*
                }
            }

            fn act(self, dice: &mut Dice, outline: &Outline) -> Mutant {
                match self {
                    $(Self::$variant => $module::$function(dice, outline),)*
                }
            }
        }

        $(
            $(#[$doc])*
            pub fn $function(r: &mut impl Rng, input: &[u8]) -> Vec<u8> {
                Mutation::$variant.apply(r, input).unwrap_or_else(|| input.to_vec())
            }
        )*
    };
}

json_mutations! {
    /// Ends the input just after a `:`.
    syntax::truncate_after_colon, TruncateAfterColon, Invalid;
    /// Ends the input inside a key.
    syntax::truncate_mid_key, TruncateMidKey, Invalid;
    /// Ends the input inside a string that is a value.
    syntax::truncate_mid_string, TruncateMidString, Invalid;
    /// Ends the input inside an escape.
    syntax::truncate_mid_escape, TruncateMidEscape, Invalid;
    /// Ends the input inside an array's element, or at either end of it.
    syntax::truncate_mid_element, TruncateMidElement, Invalid;
    /// Puts an overlong, cut-off, surrogate or impossible byte sequence in a string.
    syntax::inject_invalid_utf8, InjectInvalidUtf8, Invalid;
    /// Puts a flawed escape or a raw control character in a string.
    syntax::inject_bad_escape, InjectBadEscape, Invalid;
    /// Closes an array with `}`, or an object with `]`.
    syntax::inject_mismatched_closer, InjectMismatchedCloser, Invalid;
    /// Puts a comma before a closer.
    syntax::inject_trailing_comma, InjectTrailingComma, Invalid;
    /// Inserts or replaces a character of a number: zeros, dots, signs, letters.
    syntax::edit_number, EditNumber, Mixed;
    /// Deletes one token.
    syntax::delete_token, DeleteToken, Mixed;
    /// Inserts a token, a comment, or a space that JSON does not know.
    syntax::insert_token, InsertToken, Mixed;
    /// Replaces a token with another, or with a near miss such as `NaN` or `'a'`.
    syntax::replace_token, ReplaceToken, Mixed;
    /// Puts the escape of half a surrogate pair in a string.
    values::inject_lone_surrogate, InjectLoneSurrogate, Valid;
    /// Repeats a key, at times spelled otherwise, with the same value or another.
    values::inject_duplicate_key, InjectDuplicateKey, Valid;
    /// Wraps a value in 100 to 300 levels.
    values::inject_deep_nesting, InjectDeepNesting, Valid;
    /// Replaces a value inside an array or object with an awkward one.
    values::replace_value, ReplaceValue, Valid;
    /// Puts a value that is inside an array or object in an array of its own.
    values::wrap_in_array, WrapInArray, Valid;
    /// Adds a member with an awkward key.
    values::insert_member, InsertMember, Valid;
    /// Deletes a member or an element.
    values::delete_entry, DeleteEntry, Valid;
}

impl Mutation {
    /// Every mutation.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name of its function.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The mutated input, or `None` if this mutation has no place to act.
    pub fn apply(self, r: &mut impl Rng, input: &[u8]) -> Option<Vec<u8>> {
        self.act(&mut Dice::new(r), &Outline::new(input))
    }
}

/// Applies one [`Mutation`], picked at random among those that have a place to act. The result
/// always differs from the input.
pub fn apply_mutation(r: &mut impl Rng, input: &[u8]) -> Vec<u8> {
    mutate(&mut Dice::new(r), input)
}

/// It ends because [`Mutation::InsertToken`] changes any input.
pub(super) fn mutate(dice: &mut Dice, input: &[u8]) -> Vec<u8> {
    let outline = Outline::new(input);
    loop {
        if let Some(output) = dice.pick(Mutation::ALL).act(dice, &outline)
            && output != input
        {
            return output;
        }
    }
}

/// Mutates a request's variables. The result is text, and differs from the input. Most results
/// are still valid JSON with one value changed, so that they get as far as variable coercion.
pub fn mutate_variables(r: &mut impl Rng, variables: &str) -> String {
    let dice = &mut Dice::new(r);
    let outline = Outline::new(variables.as_bytes());
    loop {
        let mutation = match dice.below(8) {
            0..3 => Mutation::ReplaceValue,
            3..6 => dice.pick(&[
                Mutation::WrapInArray,
                Mutation::InsertMember,
                Mutation::DeleteEntry,
                Mutation::InjectDuplicateKey,
            ]),
            _ => dice.pick(Mutation::ALL),
        };
        if let Some(Ok(output)) = mutation.act(dice, &outline).map(String::from_utf8)
            && output != variables
        {
            return output;
        }
    }
}
