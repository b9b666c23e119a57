//! Every mutation: its name, what it does, and how often it is picked.

use rand::Rng;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::outline::Outline;
use super::{Mutant, brackets, characters, reflow, structure, tokens, truncations};
use crate::generators::Dice;

/// Makes a public function and a variant of [`Mutation`] from each row.
macro_rules! mutations {
    ($($(#[$doc:meta])* $function:ident, $variant:ident, $weight:literal, $operator:expr;)*) => {
        /// A mutation of one input. It prints and parses as its function's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        #[non_exhaustive]
        pub enum Mutation {
            $($(#[$doc])* $variant,)*
        }

        impl Mutation {
            /// Mutations that many parsers judge wrongly weigh more than those that all reject.
            pub(super) const fn weight(self) -> usize {
                match self {
                    $(Self::$variant => $weight,)*
                }
            }

            pub(super) fn operator(self) -> fn(&mut Dice, &Outline) -> Mutant {
                match self {
                    $(Self::$variant => $operator,)*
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

mutations! {
    /// Ends the input inside a selection set.
    truncate_at_selection_set, TruncateAtSelectionSet, 2, truncations::at_selection_set;
    /// Ends the input inside a field's own selection set.
    truncate_at_field_set, TruncateAtFieldSet, 1, truncations::at_field_set;
    /// Ends the input inside arguments, or their definitions.
    truncate_at_argument_list, TruncateAtArgumentList, 2, truncations::at_argument_list;
    /// Ends the input inside a directive's arguments.
    truncate_at_directive, TruncateAtDirective, 1, truncations::at_directive;
    /// Ends the input inside a variable's default value.
    truncate_at_variable_default, TruncateAtVariableDefault, 1, truncations::at_variable_default;
    /// Ends the input inside an object literal.
    truncate_at_input_object, TruncateAtInputObject, 1, truncations::at_input_object;
    /// Ends the input inside a `\u` escape.
    truncate_mid_escape, TruncateMidEscape, 2, truncations::mid_escape;
    /// Ends the input just after a `:`.
    truncate_at_value_boundary, TruncateAtValueBoundary, 1, truncations::at_value_boundary;
    /// Ends the input inside a string.
    truncate_mid_string, TruncateMidString, 2, truncations::mid_string;
    /// Ends the input inside a list, or failing that a list type.
    truncate_mid_list, TruncateMidList, 1, truncations::mid_list;
    /// Ends the input inside a definition, outside all its brackets.
    truncate_in_definition, TruncateInDefinition, 4, truncations::in_definition;
    /// Puts an overlong, cut-off, surrogate or impossible byte sequence in a string.
    inject_invalid_utf8, InjectInvalidUtf8, 2, characters::inject_invalid_utf8;
    /// Puts the escape of half a surrogate pair in a quoted string.
    inject_lone_surrogate, InjectLoneSurrogate, 4, characters::inject_lone_surrogate;
    /// Inserts, replaces or deletes a character of a string: quotes, flawed escapes, line ends.
    edit_string, EditString, 32, characters::edit_string;
    /// Inserts, replaces or deletes a character of a number: zeros, dots, signs, letters.
    edit_number, EditNumber, 24, characters::edit_number;
    /// Inserts, replaces or deletes a character of a name, or changes its case.
    edit_name, EditName, 6, characters::edit_name;
    /// Puts a control character, a line end or a Unicode space in a comment, or deletes a
    /// character.
    edit_comment, EditComment, 8, characters::edit_comment;
    /// Puts a character that GraphQL has no use for, or an invisible one, beside a token.
    insert_stray_character, InsertStrayCharacter, 8, characters::insert_stray_character;
    /// Changes one byte of one punctuator.
    byteflip_at_structural_byte, ByteflipAtStructuralByte, 4, brackets::byteflip_at_structural_byte;
    /// Turns a pair of braces into square brackets, or the reverse.
    swap_brace_bracket, SwapBraceBracket, 2, brackets::swap_brace_bracket;
    /// Closes a bracket with the wrong kind.
    inject_mismatched_closer, InjectMismatchedCloser, 2, brackets::inject_mismatched_closer;
    /// Opens a brace that is never closed.
    inject_unbalanced_brace, InjectUnbalancedBrace, 1, brackets::inject_unbalanced_brace;
    /// Wraps a field, a value or a type in 100 or more levels: mostly up to 300, and at times
    /// thousands.
    inject_deep_nesting, InjectDeepNesting, 1, brackets::inject_deep_nesting;
    /// Empties a `(…)` or a `{…}`.
    empty_delimited_list, EmptyDelimitedList, 6, brackets::empty_delimited_list;
    /// Adds or drops `extend`.
    swap_extension_keyword, SwapExtensionKeyword, 6, structure::swap_extension_keyword;
    /// Makes a fragment spread itself, or adds a ring of one to three fragments.
    inject_cyclic_fragment, InjectCyclicFragment, 1, structure::inject_cyclic_fragment;
    /// Repeats a field, selected or defined, or an enum value.
    inject_duplicate_field, InjectDuplicateField, 2, structure::inject_duplicate_field;
    /// Repeats a definition: of a type, if there is one.
    inject_duplicate_type, InjectDuplicateType, 2, structure::inject_duplicate_type;
    /// Repeats an object key or an argument, with the same value or another.
    inject_duplicate_key, InjectDuplicateKey, 3, structure::inject_duplicate_key;
    /// Puts `$v` where only constants may stand.
    inject_variable_in_const, InjectVariableInConst, 8, structure::inject_variable_in_const;
    /// Deletes one token.
    delete_token, DeleteToken, 14, tokens::delete_token;
    /// Inserts one token, or doubles one.
    insert_token, InsertToken, 14, tokens::insert_token;
    /// Replaces one token with another.
    replace_token, ReplaceToken, 14, tokens::replace_token;
    /// Swaps two tokens that stand side by side.
    swap_tokens, SwapTokens, 5, tokens::swap_tokens;
    /// Removes the space between two tokens.
    glue_tokens, GlueTokens, 10, tokens::glue_tokens;
    /// Deletes tokens that belong together, such as `: 1`, `@d` or a bracketed group.
    delete_phrase, DeletePhrase, 12, tokens::delete_phrase;
    /// Doubles tokens that belong together, or inserts a description, a directive, a default
    /// value or the like.
    insert_phrase, InsertPhrase, 12, tokens::insert_phrase;
    /// Changes only spaces, commas, comments, line ends and byte order marks. For any input, the
    /// reference's verdict and tree stay as they were, in every edition.
    reflow_ignored, ReflowIgnored, 4, |dice, outline| Some(reflow::reflow_ignored(dice, outline.input));
}
