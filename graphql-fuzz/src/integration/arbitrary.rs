//! Inputs made from a fuzzer's bytes.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::generators::Dice;
use crate::mutations::mutate;
use crate::{GeneratedCase, Generator, Goal, Options, gen_case};

const MOST_MUTATIONS: usize = 4;

/// One valid operation, from eight of a fuzzer's bytes. It needs the feature `arbitrary`.
///
/// ```
/// use arbitrary::Unstructured;
/// use graphql_fuzz::{ArbitraryOperation, Edition, Goal, reference};
///
/// let ArbitraryOperation(text) = Unstructured::new(b"any bytes").arbitrary().unwrap();
/// assert!(reference::parse(&text, Goal::Executable, Edition::default()).is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArbitraryOperation(pub String);

/// A document of [`Goal::Schema`] with valid syntax, from eight of a fuzzer's bytes. It needs
/// the feature `arbitrary`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArbitrarySchema(pub String);

fn rng(bytes: &mut Unstructured<'_>) -> Result<impl rand::Rng + use<>> {
    bytes
        .arbitrary()
        .map(<rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64)
}

impl Arbitrary<'_> for ArbitraryOperation {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self(Generator::default().operation(&mut rng(bytes)?)))
    }
}

impl Arbitrary<'_> for ArbitrarySchema {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        Ok(Self(
            Generator::default().document(&mut rng(bytes)?, Goal::Schema),
        ))
    }
}

/// Eight bytes choose a case of [`gen_case`], and each four after them one more mutation. So a
/// fuzzer that adds bytes to an input builds on it.
impl Arbitrary<'_> for GeneratedCase {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let mut case = gen_case(bytes.arbitrary()?, 0, &Options::default(), &[]);
        for _ in 0..MOST_MUTATIONS.min(bytes.len() / 4) {
            let mut dice = Dice::seeded(bytes.arbitrary::<u32>()?.into());
            case.input = mutate(&mut dice, &case.input, |_| true);
        }
        Ok(case)
    }
}
