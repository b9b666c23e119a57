//! The evidence that a gate gives when it fails.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::ops::Range;

use gqlconform_reference::{Difference, Kind, Lines, Node, Place, Violation};

use super::{CoordinateFlaw, FindingKind, Gate, Growth};
use crate::{Death, Manner, Panic, Rejection};

/// A failed gate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Divergence {
    /// The gate that failed.
    pub gate: Gate,
    /// What the parser did wrong.
    pub fault: Fault,
    /// The input that shows the fault, where the gate derived one from the input that it got.
    pub derived_input: Option<String>,
}

impl Divergence {
    pub(crate) fn new(gate: Gate, fault: Fault) -> Self {
        Self {
            gate,
            fault,
            derived_input: None,
        }
    }

    /// `None` for a fault of the harness, which is not the parser's to answer for.
    pub(crate) fn of_death(death: &Death) -> Option<Self> {
        let is_parsers = !matches!(death.manner, Manner::HarnessFault(_));
        is_parsers.then(|| Self::new(Gate::NoPanic, Fault::Died(death.clone())))
    }
}

/// What a parser did wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fault {
    /// A call did not return.
    Died(Death),
    /// The violation is absent where an authority rejects what the reference accepts.
    AcceptsInvalid(Option<Violation>),
    /// It refused a valid input, with this error.
    RejectsValid(Rejection),
    /// It accepted the input, and read it as something else.
    WrongTree(Change),
    /// The float at these bytes silently became infinite.
    Infinite(Range<usize>),
    /// Its printer's output is wrong.
    BadPrint {
        /// The output.
        printed: String,
        /// What is wrong with it.
        flaw: PrintFlaw,
    },
    /// It gave a wrong position.
    BadPosition {
        /// What is wrong with the position.
        how: Misplacement,
        /// The position that it gave.
        claimed: Option<Place>,
        /// The bytes of the node that the position is for.
        node: Option<Range<usize>>,
    },
    /// It gave two answers for one input.
    Inconsistent(Inconsistency),
    /// Its cost grows faster than its input.
    Superlinear(Box<Growth>),
    /// It is wrong about the input as a schema coordinate.
    BadCoordinate(CoordinateFlaw),
}

/// The first difference between two trees.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The kind of the node whose children differ.
    pub parent: Kind,
    /// The node's kind and, for a leaf, its text. Absent where the parser has a node too many.
    pub expected: Option<(Kind, String)>,
    /// Absent where the parser lacks the node.
    pub actual: Option<(Kind, String)>,
    /// The expected node's bytes in the input, or its parent's.
    pub span: Option<Range<usize>>,
}

impl From<Difference<'_>> for Change {
    fn from(difference: Difference<'_>) -> Self {
        let label = |node: Node<'_>| (node.kind(), node.text().to_owned());
        Self {
            parent: difference.parent.kind(),
            expected: difference.expected.map(label),
            actual: difference.actual.map(label),
            span: difference
                .expected
                .and_then(Node::span)
                .or_else(|| difference.parent.span()),
        }
    }
}

impl Change {
    /// Whether a literal is still there, but with another value or as another kind of literal.
    pub fn is_of_a_literal(&self) -> bool {
        let is_literal = |side: &Option<(Kind, String)>| {
            side.as_ref().is_some_and(|(kind, _)| {
                *kind == Kind::Description || (kind.is_value() && kind.is_leaf())
            })
        };
        is_literal(&self.expected) && is_literal(&self.actual)
    }

    /// The reducer brings in capitals, which must not turn another fault into one of reading those.
    fn is_only_of_case(&self) -> bool {
        let texts = self.expected.as_ref().zip(self.actual.as_ref());
        texts.is_some_and(|(was, is)| was.1 != is.1 && was.1.eq_ignore_ascii_case(&is.1))
    }

    /// The kinds involved. A literal's parent is left out, as literals are decoded alike anywhere.
    pub(crate) fn shape(&self) -> [Option<Kind>; 3] {
        let is_literal = self.is_of_a_literal();
        let kind = |side: &Option<(Kind, String)>| match side.as_ref()?.0 {
            Kind::Description if is_literal => Some(Kind::StringValue),
            kind => Some(kind),
        };
        [
            (!is_literal).then_some(self.parent),
            kind(&self.expected),
            kind(&self.actual),
        ]
    }
}

/// What is wrong with printed text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PrintFlaw {
    /// The print is not valid syntax.
    Invalid(Violation),
    /// The print means something other than the input.
    Changed(Change),
    /// A second print of the same input is this other text.
    Unstable(String),
    /// The parser rejects its own, valid print.
    Unreadable(Rejection),
    /// Parsing the print and printing again gives this other text.
    NotAFixedPoint(String),
    /// A lossless tree's text is not the input.
    NotTheInput,
}

/// What is wrong with a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Misplacement {
    /// An error is placed past the end of the input.
    ErrorOutsideInput,
    /// An error is placed in the middle of a character's bytes.
    ErrorInsideCharacter,
    /// A span that is reversed, passes the end of the input, or cuts a character.
    BrokenSpan(Kind),
    /// The span of a node of this kind is not where the node is.
    SpanMissesNode(Kind),
    /// As `SpanMissesNode`, for the name in a node of this kind.
    SpanMissesName(Kind),
    /// A line number that is not the node's line.
    WrongLine,
    /// A borrowed name that is not that name's place in the input.
    BorrowedFromElsewhere,
    /// An error is placed before the last token that could still begin a valid document.
    ErrorTooEarly,
    /// A name in a tree that was recovered from invalid input is not where its span says.
    RecoveredName,
}

/// Which two answers differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Inconsistency {
    /// Those of two parses in a row.
    BetweenParses,
    /// Those before and after another input was parsed.
    AfterAnotherInput,
    /// Those of two entry points.
    BetweenEntryPoints,
}

/// What stays the same about a fault from one input to the next. It holds within one build only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symptom(u64);

impl Symptom {
    pub(crate) fn of(parts: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        parts.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// The symptom as a number, to pass between processes of one build.
    pub fn to_bits(self) -> u64 {
        self.0
    }
}

impl Fault {
    /// The kind of finding that this fault makes.
    pub fn kind(&self) -> FindingKind {
        match self {
            Self::Died(death) => match death.manner {
                Manner::Panic(_) => FindingKind::Panic,
                Manner::Timeout => FindingKind::Timeout,
                Manner::OutOfMemory => FindingKind::OutOfMemory,
                _ => FindingKind::Crash,
            },
            Self::AcceptsInvalid(_) => FindingKind::AcceptsInvalid,
            Self::RejectsValid(_) => FindingKind::RejectsValid,
            Self::WrongTree(_) | Self::Infinite(_) => FindingKind::WrongTree,
            Self::BadPrint { .. } => FindingKind::BadPrint,
            Self::BadPosition { .. } => FindingKind::BadPosition,
            Self::Inconsistent(_) => FindingKind::Nondeterministic,
            Self::Superlinear(_) => FindingKind::Superlinear,
            Self::BadCoordinate(flaw) => flaw.kind(),
        }
    }

    pub(crate) fn panic(&self) -> Option<&Panic> {
        match self {
            Self::Died(Death {
                manner: Manner::Panic(panic),
                ..
            }) => Some(panic),
            _ => None,
        }
    }

    /// The panic site, broken rule, changed node or error message, less its variable parts.
    pub fn symptom(&self) -> Symptom {
        let loose = self.loose_symptom();
        match self {
            Self::RejectsValid(rejection) => Symptom::of((loose, template(&rejection.message))),
            Self::BadPrint {
                flaw: PrintFlaw::Invalid(violation),
                ..
            } => Symptom::of((loose, violation.rule, violation.problem)),
            _ => loose,
        }
    }

    /// As [`Fault::symptom`], less what depends on the text round the fault.
    pub(crate) fn loose_symptom(&self) -> Symptom {
        let detail = match self {
            Self::Died(Death {
                manner: Manner::Panic(panic),
                ..
            }) if panic.file.is_empty() => Symptom::of(template(&panic.message)),
            Self::Died(Death {
                manner: Manner::Panic(panic),
                ..
            }) => Symptom::of((&panic.file, panic.line)),
            Self::Died(death) => Symptom::of((discriminant(&death.manner), death.stage)),
            Self::AcceptsInvalid(violation) => {
                Symptom::of(violation.map(|violation| (violation.rule, violation.problem)))
            }
            Self::RejectsValid(_) | Self::Infinite(_) => Symptom(0),
            Self::WrongTree(change)
            | Self::BadPrint {
                flaw: PrintFlaw::Changed(change),
                ..
            } => Symptom::of((change.shape(), change.is_only_of_case())),
            Self::BadPrint { flaw, .. } => Symptom::of(discriminant(flaw)),
            Self::BadPosition { how, .. } => Symptom::of(how),
            Self::Inconsistent(how) => Symptom::of(how),
            Self::Superlinear(growth) => Symptom::of(growth.key_title_and_rule().0),
            Self::BadCoordinate(flaw) => Symptom::of(flaw.key_and_title()),
        };
        Symptom::of((discriminant(self), detail))
    }

    /// The bytes of `input` that the evidence points at, if it points anywhere.
    pub fn focus(&self, input: &str) -> Option<Range<usize>> {
        let focus = match self {
            Self::AcceptsInvalid(violation) => {
                violation.map(|violation| violation.offset..violation.offset)
            }
            Self::RejectsValid(rejection) => {
                offset_of(rejection.place?, input).map(|offset| offset..offset)
            }
            Self::WrongTree(change)
            | Self::BadPrint {
                flaw: PrintFlaw::Changed(change),
                ..
            } => change.span.clone(),
            Self::Infinite(span) => Some(span.clone()),
            Self::BadPosition { node, .. } => node.clone(),
            _ => None,
        };
        focus.filter(|focus| input.get(focus.clone()).is_some())
    }
}

/// For a line and column this is a guess, since parsers count columns differently.
pub(super) fn offset_of(place: Place, input: &str) -> Option<usize> {
    match place {
        Place::Span { start, .. } => Some(start as usize),
        Place::Line { line, column } => {
            let start = Lines::of(input.as_bytes()).start_of(line as usize)?;
            let within = input[start..]
                .char_indices()
                .nth((column as usize).saturating_sub(1));
            Some(within.map_or(input.len(), |(offset, _)| start + offset))
        }
    }
}

/// The first words of a message, up to where it starts to quote or count.
fn template(message: &str) -> String {
    let mut template = String::new();
    for line in message.lines().take(4) {
        let prose = line.split(['"', '\'', '`']).next().unwrap_or_default();
        template.extend(prose.chars().filter(char::is_ascii_alphabetic).take(48));
    }
    template
}
