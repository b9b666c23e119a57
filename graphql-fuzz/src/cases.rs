//! The mix of generators and mutations that a fuzzing run draws its cases from.

use gqlconform_reference::{Edition, Goal};

pub use crate::feedback::Feedback;
use crate::generators::{Dice, Writer};
use crate::mutations::{mutate, splice_with};
use crate::options::Features;
use crate::{Feature, Mutation, Options};

/// An input, and the start symbol to parse it as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GeneratedCase {
    /// The text, which a mutation may have left as invalid UTF-8.
    pub input: Vec<u8>,
    /// The kind of document to parse it as.
    pub goal: Goal,
}

/// Case number `index` of the run `seed`: a pure function of its arguments, the same on every
/// platform.
///
/// Most cases are small, and about half are valid. The rest are mutated, break one condition of
/// the grammar, or use another edition's syntax. About one in 500 nests 100 levels or more. One
/// in ten starts from `mutation_seeds`, if there are any.
///
/// A [`Feature`] that is switched off is in no generated document, but a seed may hold it, and a
/// mutation may make it by chance.
///
/// ```
/// use graphql_fuzz::{Options, gen_case};
///
/// let options = Options::default();
/// assert_eq!(gen_case(1, 7, &options, &[]), gen_case(1, 7, &options, &[]));
/// ```
pub fn gen_case(
    seed: u64,
    index: u64,
    options: &Options,
    mutation_seeds: &[(&[u8], Goal)],
) -> GeneratedCase {
    let mut maker = CaseMaker::new(seed, index, options);
    if !mutation_seeds.is_empty() && maker.dice.one_in(10) {
        let (parent, goal) = maker.dice.pick(mutation_seeds);
        return maker.descendant_of(parent, goal, |dice| dice.pick(mutation_seeds).0);
    }
    match maker.dice.below(500) {
        0 if options.allows(Feature::DeepNesting) => maker.deep(),
        1 => maker.blank(),
        2..12 => maker.in_other_edition(),
        12..27 => maker.special(),
        27..77 => maker.with_slip(),
        77..277 => {
            let case = maker.valid();
            maker.mutated(case)
        }
        _ => maker.valid(),
    }
}

pub(crate) struct CaseMaker<'a> {
    pub dice: Dice,
    options: &'a Options,
}

/// A special generator: its goal, the features that it can't do without, and its walk.
type Special = (Goal, &'static [Feature], fn(&mut Writer));

#[rustfmt::skip]
const SPECIALS: &[Special] = &[
    (Goal::Executable, &[Feature::MultipleOperations], Writer::multiple_operations),
    (Goal::Executable, &[Feature::TypedInlineFragments], |writer| {
        let depth = chain_depth(writer);
        writer.typed_inline_fragments(depth);
    }),
    (Goal::Executable, &[Feature::TypelessInlineFragments], |writer| {
        let depth = chain_depth(writer);
        writer.typeless_inline_fragments(depth);
    }),
    (Goal::Executable, &[Feature::Arguments, Feature::Lists, Feature::Objects], |writer| {
        let depth = chain_depth(writer);
        writer.complex_argument(depth);
    }),
    (Goal::Executable, &[Feature::Variables, Feature::Directives, Feature::VariableDirectives, Feature::DefaultValues], Writer::directives_on_variables),
    (Goal::Executable, &[Feature::Variables, Feature::Arguments, Feature::RepeatedNames], Writer::unused_and_duplicate_variables),
    (Goal::Executable, &[Feature::EmptySelectionSets], Writer::empty_selection),
    (Goal::Schema, &[Feature::SchemaExtensions, Feature::TypeExtensions, Feature::Directives], Writer::all_extensions),
];

/// Levels for a chain that stands in an operation's own selection set.
fn chain_depth(writer: &mut Writer) -> usize {
    writer.dice.below(writer.depth_left)
}

fn document(writer: Writer, goal: Goal, definitions: impl FnOnce(&mut Writer)) -> GeneratedCase {
    let input = writer.document(definitions).into_bytes();
    GeneratedCase { input, goal }
}

impl<'a> CaseMaker<'a> {
    pub fn new(seed: u64, index: u64, options: &'a Options) -> Self {
        // Scrambled first, so that runs with nearby seeds share no cases.
        let dice = Dice::seeded(Dice::seeded(seed).bits().wrapping_add(index));
        Self { dice, options }
    }

    fn writer(&mut self) -> Writer {
        Writer::new(self.dice.fork(), self.options)
    }

    /// Few parsers have an entry point for mixed documents, so those are rare.
    fn walk(&mut self, writer: Writer) -> GeneratedCase {
        let goal = match self.dice.below(20) {
            0 => Goal::Document,
            1..11 => Goal::Executable,
            _ => Goal::Schema,
        };
        document(writer, goal, |writer| writer.definitions(goal))
    }

    fn valid(&mut self) -> GeneratedCase {
        let writer = self.writer();
        self.walk(writer)
    }

    fn with_slip(&mut self) -> GeneratedCase {
        let mut writer = self.writer();
        writer.slips_left = 1;
        writer.size = writer.size.min(100);
        let mut case = self.walk(writer);
        // The goal is a condition too: a query parser must refuse SDL, and the reverse.
        if self.dice.one_in(20) {
            case.goal = self.dice.pick(&[Goal::Executable, Goal::Schema]);
        }
        case
    }

    fn in_other_edition(&mut self) -> GeneratedCase {
        let mut writer = self.writer();
        let other = self.dice.pick(Edition::ALL);
        let foreign = self
            .options
            .clone()
            .with_edition(other)
            .allowed()
            .minus(self.options.allowed())
            // Near misses have these too, and without them saved seeds replay.
            .minus(Features::of(&[Feature::FragmentArguments]));
        writer.features = writer.features.union(foreign);
        self.walk(writer)
    }

    /// Ignored tokens alone, or nothing.
    fn blank(&mut self) -> GeneratedCase {
        let goal = self.dice.pick(Goal::ALL);
        document(self.writer(), goal, |_| ())
    }

    fn deep(&mut self) -> GeneratedCase {
        let mut writer = self.writer();
        writer.size = writer.size.min(60);
        let mut case = self.walk(writer);
        if let Some(deep) = Mutation::InjectDeepNesting.apply_with(&mut self.dice, &case.input) {
            case.input = deep;
        }
        case
    }

    fn special(&mut self) -> GeneratedCase {
        let (goal, needed, walk) = self.dice.pick(SPECIALS);
        if !self.options.features.has_all(needed) {
            return self.valid();
        }
        let case = document(self.writer(), goal, walk);
        if self.dice.one_in(3) {
            self.mutated(case)
        } else {
            case
        }
    }

    pub fn descendant_of<'d>(
        &mut self,
        seed: &[u8],
        goal: Goal,
        donor: impl FnOnce(&mut Dice) -> &'d [u8],
    ) -> GeneratedCase {
        let input = match self.dice.below(6) {
            0 => {
                let donor = donor(&mut self.dice);
                splice_with(&mut self.dice, seed, donor)
            }
            1 => {
                let fresh = document(self.writer(), goal, |writer| writer.definitions(goal));
                splice_with(&mut self.dice, &fresh.input, seed)
            }
            _ => {
                return self.mutated(GeneratedCase {
                    input: seed.to_vec(),
                    goal,
                });
            }
        };
        GeneratedCase { input, goal }
    }

    /// Mostly one mutation: a second one tends to make every parser refuse the input.
    fn mutated(&mut self, mut case: GeneratedCase) -> GeneratedCase {
        let features = self.options.features;
        for _ in 0..self.dice.pick(&[1, 1, 1, 1, 1, 1, 1, 2, 2, 3]) {
            case.input = mutate(&mut self.dice, &case.input, |mutation| {
                suits(mutation, features)
            });
        }
        case
    }
}

/// Not so for a mutation whose very purpose is a feature that is switched off.
fn suits(mutation: Mutation, features: Features) -> bool {
    features.has_all(match mutation {
        // Deep inputs cost far more than the rest, and have their own share.
        Mutation::InjectDeepNesting => return false,
        Mutation::InjectCyclicFragment => &[Feature::Fragments],
        Mutation::InjectLoneSurrogate => &[Feature::LoneSurrogates],
        Mutation::SwapExtensionKeyword => &[Feature::SchemaExtensions, Feature::TypeExtensions],
        Mutation::InjectDuplicateField
        | Mutation::InjectDuplicateKey
        | Mutation::InjectDuplicateType => &[Feature::RepeatedNames],
        Mutation::ReflowIgnored => &[
            Feature::Comments,
            Feature::Commas,
            Feature::ByteOrderMarks,
            Feature::CarriageReturns,
            Feature::TouchingTokens,
            Feature::IgnoredAnywhere,
        ],
        _ => &[],
    })
}
