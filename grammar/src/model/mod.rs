//! A grammar as one graph, from the parser's rules down to characters.

mod checks;
mod graph;
mod lexemes;
mod lower;

pub use checks::{check_lexer_recursion, endless_rule_among, endless_rules};
pub use graph::{NEVER, Price, Routes};
pub use lower::lower;

use crate::characters::CharacterSet;
use crate::g4::{Repetition, RuleKind};
use crate::problem::Place;

/// An index into [`Model::nodes`].
pub type NodeId = usize;
/// An index into [`Model::lexemes`].
pub type LexemeId = usize;
/// An index into [`Model::modes`]. The default mode is 0.
pub type ModeId = usize;

pub struct Model {
    /// The first are those of `rules`, in the same order.
    pub nodes: Vec<Node>,
    /// The nodes that have each node as a child, once for each time that they do.
    pub parents: Vec<Vec<NodeId>>,
    pub rules: Vec<Rule>,
    pub sets: Vec<CharacterSet>,
    /// In order of priority.
    pub lexemes: Vec<Lexeme>,
    pub modes: Vec<Vec<LexemeId>>,
}

pub struct Node {
    pub kind: Kind,
    pub children: Vec<NodeId>,
    /// The rule in which it is written.
    pub rule: usize,
    pub line: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Its child is its body.
    Rule,
    /// All of its children. An alternative has its number, from 1, and coverage counts it.
    Sequence(Option<u32>),
    /// One of its children.
    Choice,
    Repeat(Repetition),
    /// A type of token. Its children are the lexemes that give it.
    Token,
    /// Its child is the lexer rule.
    Lexeme(LexemeId),
    /// One of [`Model::sets`].
    Character(usize),
    /// `EOF`
    End,
}

/// A rule of the grammar, or a token that has none: a literal or an undefined name in a parser rule,
/// or a name in `tokens { }`.
pub struct Rule {
    pub name: String,
    pub kind: RuleKind,
    pub is_written: bool,
    pub place: Place,
    pub token: Option<NodeId>,
}

/// What the lexer matches in one go: a lexer rule with its commands.
pub struct Lexeme {
    pub node: NodeId,
    pub mode: ModeId,
    pub effect: Effect,
    pub switches: Vec<Switch>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// The parser gets a token.
    Token,
    /// Skipped, or sent to another channel.
    Hidden,
    /// The text joins the next lexeme's.
    More,
}

#[derive(Clone, Copy)]
pub enum Switch {
    Set(ModeId),
    Push(ModeId),
    Pop,
}

impl Model {
    pub fn rule_of(&self, node: NodeId) -> &Rule {
        &self.rules[self.nodes[node].rule]
    }

    pub fn place(&self, node: NodeId) -> Place {
        self.rule_of(node).place.on_line(self.nodes[node].line)
    }

    pub fn is_in_parser(&self, node: NodeId) -> bool {
        self.rule_of(node).kind == RuleKind::Parser
    }

    pub fn is_parser_rule(&self, node: NodeId) -> bool {
        node < self.rules.len() && self.is_in_parser(node)
    }

    pub fn why_never_lexed(&self, token: NodeId) -> &'static str {
        match (self.nodes[token].children.is_empty(), self.rule_of(token)) {
            (true, rule) if rule.kind == RuleKind::Fragment => "its rule is a fragment",
            (true, rule) if rule.is_written => "its rule skips it, hides it or changes its type",
            (true, _) => "no lexer rule gives it",
            (false, _) => "earlier lexer rules take every text of it, or it has none to write",
        }
    }

    pub fn lexeme_at(&self, node: NodeId) -> Option<LexemeId> {
        match self.nodes[node].kind {
            Kind::Lexeme(lexeme) => Some(lexeme),
            _ => None,
        }
    }
}
