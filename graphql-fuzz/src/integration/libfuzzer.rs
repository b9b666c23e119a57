//! A custom mutator, a cross-over and a dictionary for libFuzzer. It needs the feature
//! `libfuzzer`, and links nothing itself: pass [`mutate`] to `libfuzzer_sys::fuzz_mutator!` and
//! [`cross_over`] to `fuzz_crossover!`, as `examples/cargo-fuzz` does.
//!
//! ```
//! let mut buffer = [0; 256];
//! buffer[..3].copy_from_slice(b"{a}");
//! let size = graphql_fuzz::libfuzzer::mutate(&mut buffer, 3, 256, 7);
//! assert_ne!(&buffer[..size], b"{a}");
//! ```

use gqlconform_reference::{DIRECTIVE_LOCATIONS, DRAFT_DIRECTIVE_LOCATIONS};

use crate::generators::Dice;
use crate::mutations::{self, splice_with};
use crate::{Options, gen_case};

const TRIES_TO_FIT: usize = 8;

/// Changes the first `size` bytes of `data` in place, and gives the new size, which is at most
/// `max_size`. Mostly it mutates them; at times it splices in, or starts from, a generated case.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let input = data[..size.min(data.len())].to_vec();
    let room = max_size.min(data.len());
    let mut dice = Dice::seeded(seed.into());
    let options = Options::default().with_max_size(room.min(1000) / 2);
    let fresh = |dice: &mut Dice| gen_case(dice.bits(), 0, &options, &[]).input;
    write_one_that_fits(&mut data[..room], || {
        match dice.below(if input.is_empty() { 1 } else { 16 }) {
            0 => fresh(&mut dice),
            1..5 => {
                let donor = fresh(&mut dice);
                splice_with(&mut dice, &input, &donor)
            }
            _ => mutations::mutate(&mut dice, &input, |_| true),
        }
    })
}

/// Writes `first`, with a subtree of `second` spliced in, to `out`, and gives the size written.
pub fn cross_over(first: &[u8], second: &[u8], out: &mut [u8], seed: u32) -> usize {
    let mut dice = Dice::seeded(seed.into());
    write_one_that_fits(out, || splice_with(&mut dice, first, second))
}

/// Cutting an input short makes nearly any one invalid, so that is the last resort.
fn write_one_that_fits(out: &mut [u8], mut make: impl FnMut() -> Vec<u8>) -> usize {
    let fitting = (1..TRIES_TO_FIT)
        .map(|_| make())
        .find(|made| made.len() <= out.len());
    let made = fitting.unwrap_or_else(make);
    let size = made.len().min(out.len());
    out[..size].copy_from_slice(&made[..size]);
    size
}

const WORDS: &str = r#"
    ! $ & ( ) ... : = @ [ ] { | } , # " """ \""" \" \\ \/ \b \f \n \r \t \u \u{ \u0041 \uD83D \uDE00
    query mutation subscription fragment on true false null schema scalar type interface union enum
    input directive extend implements repeatable __typename __schema __type
    @skip @include @deprecated @specifiedBy @oneOf @key @requires @provides @external @extends @link
    @shareable @inaccessible @override @tag @interfaceObject @composeDirective @cost @listSize
    -0 0.0 1e5 1E-5 1e999 2147483648 -2147483649 9223372036854775808 18446744073709551616
"#;
const SPACES_AND_WIDE_CHARACTERS: [&str; 7] = [
    "\t",
    "\n",
    "\r",
    "\r\n",
    "\u{FEFF}",
    "\u{3000}",
    "\u{1F600}",
];

/// The text of a file for `-dict=`: GraphQL's punctuators, keywords, escapes, directives and
/// edge numbers. AFL reads the same format.
pub fn dictionary() -> String {
    let words = WORDS.split_whitespace().chain(SPACES_AND_WIDE_CHARACTERS);
    let locations = DIRECTIVE_LOCATIONS
        .iter()
        .chain(DRAFT_DIRECTIVE_LOCATIONS.iter())
        .copied();
    let escaped = |byte: u8| match byte {
        b'"' | b'\\' | ..b' ' | 0x7F.. => format!("\\x{byte:02X}"),
        _ => char::from(byte).to_string(),
    };
    words
        .chain(locations)
        .map(|word| format!("\"{}\"\n", word.bytes().map(escaped).collect::<String>()))
        .collect()
}
