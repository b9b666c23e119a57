//! The list in `differences.toml`, and which of its entries bears on an input.

use std::sync::LazyLock;

use gqlconform_reference::{Edition, Goal, Kind, LexemeKind, Rule, Syntax, Tree, parse, scan};
use serde::Deserialize;

/// Below this depth graphql-js never runs out of stack.
const DEPTH_THAT_MAY_OVERFLOW: usize = 1000;
const MOST_ESCAPE_DIGITS: usize = 8;

/// A construct on which graphql-js and some edition disagree.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct KnownDifference {
    id: Construct,
    /// The construct in plain words: "a selection set with nothing in it".
    pub title: String,
    pub rule: Rule,
    example: String,
    example_nested_in: Option<Nesting>,
    pub valid_in: Vec<Edition>,
    /// The witnesses that take it, by name.
    pub accepted_by: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
struct Nesting {
    open: String,
    close: String,
    times: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
enum Construct {
    EmptySelectionSet,
    DirectiveOnDirectiveDefinition,
    DirectiveExtension,
    DirectiveDefinitionLocation,
    FragmentVariableLocation,
    FragmentArguments,
    ExecutableDescription,
    AnySourceCharacter,
    VariableWidthEscape,
    LongVariableWidthEscape,
    LoneSurrogate,
    DeepNesting,
}

impl KnownDifference {
    /// A stable name, such as `empty-selection-set`.
    pub fn id(&self) -> &'static str {
        self.id.into()
    }

    /// A document that holds the construct.
    pub fn example(&self) -> String {
        match &self.example_nested_in {
            Some(Nesting { open, close, times }) => {
                open.repeat(*times) + &self.example + &close.repeat(*times)
            }
            None => self.example.clone(),
        }
    }

    /// Whether this is a limit of the machine, which an input may or may not reach.
    pub(super) fn is_stack_limit(&self) -> bool {
        self.id == Construct::DeepNesting
    }

    fn is_accepted_by(&self, witness_name: &str) -> bool {
        self.accepted_by.iter().any(|name| name == witness_name)
    }
}

/// Every known difference between the reference and graphql-js.
pub fn known_differences() -> &'static [KnownDifference] {
    #[derive(Deserialize)]
    struct List {
        difference: Vec<KnownDifference>,
    }
    static LIST: LazyLock<List> = LazyLock::new(|| {
        toml::from_str(include_str!("differences.toml")).expect("the tests read this file")
    });
    &LIST.difference
}

/// Why this witness is expected to give another verdict than the reference on this input.
///
/// Holding a listed construct is not enough: `{} ?` has an empty selection set, and graphql-js 17
/// must still reject it. No entry excuses a different tree.
pub fn listed_difference(
    witness_name: &str,
    input: &str,
    goal: Goal,
    edition: Edition,
) -> Option<&'static KnownDifference> {
    if !super::WITNESS_NAMES.contains(&witness_name) {
        return None;
    }
    // What no edition takes, no witness takes.
    let tree = parse(input, goal, Syntax::ANY_EDITION).ok()?;
    let is_held = |known: &&KnownDifference| known.id.is_in(input, goal, &tree);
    let mut refused = known_differences()
        .iter()
        .filter(|known| !known.is_accepted_by(witness_name))
        .filter(is_held);
    if parse(input, goal, edition).is_ok() {
        return refused.next();
    }
    if refused.any(|known| !known.is_stack_limit()) {
        return None;
    }
    known_differences()
        .iter()
        .filter(|known| !known.valid_in.contains(&edition))
        .find(is_held)
}

impl Construct {
    /// `tree` is what `input` means when the syntax of every edition is allowed.
    fn is_in(self, input: &str, goal: Goal, tree: &Tree) -> bool {
        let nodes = |kind| tree.nodes().filter(move |node| node.kind() == kind);
        let has_location = |name| nodes(Kind::Location).any(|node| node.text() == name);
        let needs = |switch: fn(&mut Syntax) -> &mut bool| {
            let mut syntax = Syntax::ANY_EDITION;
            *switch(&mut syntax) = false;
            parse(input, goal, syntax).is_err()
        };
        match self {
            Self::EmptySelectionSet => {
                nodes(Kind::SelectionSet).any(|node| node.children().next().is_none())
            }
            Self::DirectiveOnDirectiveDefinition => {
                nodes(Kind::DirectiveDefinition).any(|node| node.child(Kind::Directive).is_some())
            }
            Self::DirectiveExtension => nodes(Kind::DirectiveExtension).next().is_some(),
            Self::DirectiveDefinitionLocation => has_location("DIRECTIVE_DEFINITION"),
            Self::FragmentVariableLocation => has_location("FRAGMENT_VARIABLE_DEFINITION"),
            Self::FragmentArguments => needs(|syntax| &mut syntax.fragment_arguments),
            Self::ExecutableDescription => needs(|syntax| &mut syntax.executable_descriptions),
            Self::AnySourceCharacter => needs(|syntax| &mut syntax.any_source_character),
            Self::VariableWidthEscape => needs(|syntax| &mut syntax.variable_width_escapes),
            Self::LoneSurrogate => {
                input.contains("\\u") && needs(|syntax| &mut syntax.lone_surrogates)
            }
            Self::LongVariableWidthEscape => {
                input.contains("\\u{")
                    && scan(input.as_bytes())
                        .filter(|lexeme| lexeme.kind == LexemeKind::String)
                        .any(|lexeme| has_long_escape(&input[lexeme.range]))
            }
            Self::DeepNesting => tree.depth() >= DEPTH_THAT_MAY_OVERFLOW,
        }
    }
}

fn has_long_escape(quoted: &str) -> bool {
    // Escaped backslashes go first, as the text after one is no escape.
    quoted
        .split("\\\\")
        .flat_map(|part| part.split("\\u{").skip(1))
        .any(|digits| digits.find('}') > Some(MOST_ESCAPE_DIGITS))
}
