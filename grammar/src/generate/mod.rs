//! Making inputs.

mod coverage;
mod shape;
mod tokens;
mod walk;

use std::sync::Arc;

use rand::RngExt;

use coverage::Tally;
pub use coverage::{Coverage, Missed, Obstacle};
use shape::MOST_STEPS;
pub(crate) use shape::Shape;
use tokens::Page;
pub(crate) use walk::Walk;
use walk::{Attempt, Order};

use crate::g4::RuleKind;
use crate::grammar::too_intricate;
use crate::lexer::{Automaton, Writer};
use crate::model::{Kind, NEVER, NodeId};
use crate::problem::{Problem, Result};
use crate::{Grammar, Input};

const MOST_ATTEMPTS: usize = 1000;
/// However much work each takes.
const FEWEST_ATTEMPTS: usize = 6;
/// The allowance of an input that nests as deep as it can.
const DEEPEST_DIVE: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    /// How many parser rules may nest, with the entry rule.
    pub max_depth: u32,
    pub separators: Separators,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            max_depth: 500,
            separators: Separators::Plain,
        }
    }
}

/// What stands between tokens. It is always something that the grammar skips or hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separators {
    /// In half of the inputs a space; in the others nothing, unless the tokens would fuse.
    Plain,
    /// Also any hidden tokens, such as comments and line breaks.
    Any,
}

/// The same grammar and options give the same inputs in the same order.
pub struct Generator {
    grammar: Grammar,
    entry: NodeId,
    options: Options,
    automaton: Automaton,
    walk: Walk,
    tally: Tally,
}

impl Generator {
    /// The entry rule is a parser rule or a token.
    pub fn new(grammar: &Grammar, entry_rule: &str, options: Options) -> Result<Self> {
        let (model, shape) = (&grammar.model, &grammar.shape);
        let entry = entry_node(grammar, entry_rule)?;
        let max_depth = u64::from(options.max_depth);
        if shape.depth[entry] > max_depth {
            return Err(model.place(entry).problem(format!(
                "`{entry_rule}` needs a depth of {} or more, and the greatest depth is {max_depth}",
                shape.depth[entry]
            )));
        }
        Ok(Self {
            grammar: grammar.clone(),
            entry,
            options,
            automaton: Automaton::new(Arc::clone(model)),
            walk: Walk::new(model, options.seed),
            tally: Tally::new(model, shape, entry, max_depth),
        })
    }

    /// The next input. It fails if the lexer lets no derivation through, as with `NAME NAME` where
    /// nothing is skipped.
    pub fn generate(&mut self) -> Result<Input> {
        let (model, shape) = (&*self.grammar.model, &*self.grammar.shape);
        let samples = &*self.grammar.samples;
        let route = self.tally.aim();
        let (mut work, mut misfit) = (0, None);
        for number in 0..MOST_ATTEMPTS {
            let (allowance, dives) = allowance_of(number, self.options, &mut self.walk);
            let page = Page {
                writer: Writer::new(model, samples, &mut self.automaton),
                samples,
                is_spaced: self.walk.rng.random(),
                is_strewn: self.options.separators == Separators::Any && self.walk.rng.random(),
                spelling: String::new(),
            };
            let mut attempt = Attempt::new(model, shape, &mut self.walk, Some(page));
            attempt.dives = dives;
            let order = Order {
                depth: self.options.max_depth.into(),
                allowance,
                may_end: true,
                route: if number < 4 { &route } else { &[] },
            };
            if attempt.expand(self.entry, order)
                && let Some(text) = attempt.page.and_then(|page| page.writer.finish())
            {
                let steps = attempt.steps;
                self.tally.record(&steps);
                return self.unless_overwhelmed(Ok(Input { text, steps }));
            }
            (work, misfit) = (work + attempt.work, attempt.misfit.or(misfit));
            if work > 2 * MOST_STEPS && number >= FEWEST_ATTEMPTS {
                break;
            }
        }
        self.unless_overwhelmed(Err(self.stuck_at(misfit)))
    }

    pub fn coverage(&self) -> Coverage {
        let Grammar { model, shape, .. } = &self.grammar;
        self.tally.coverage(model, shape)
    }

    fn unless_overwhelmed(&self, result: Result<Input>) -> Result<Input> {
        match self.automaton.overwhelmed_by {
            Some(lexeme) => Err(too_intricate(&self.grammar.model, lexeme)),
            None => result,
        }
    }

    fn stuck_at(&self, misfit: Option<NodeId>) -> Problem {
        let model = &self.grammar.model;
        let cause = match misfit.map(|id| (id, model.nodes[id].kind)) {
            Some((_, Kind::End)) => "a token has to follow `EOF`".to_owned(),
            Some((token, _)) => format!(
                "the token {} does not lex where it has to stand: it fuses with the one before, and nothing skipped can part them, or the lexer is in another mode",
                model.rule_of(token).name
            ),
            None => "they are too large, or a lexer rule with `EOF` takes their end".to_owned(),
        };
        model.place(misfit.unwrap_or(self.entry)).problem(format!(
            "cannot generate inputs of `{}`: {cause}",
            model.rule_of(self.entry).name
        ))
    }
}

/// With whether to dive. Most inputs are small, and smaller still once attempts have failed.
fn allowance_of(attempt: usize, options: Options, walk: &mut Walk) -> (usize, bool) {
    if attempt == 0 && walk.rng.random_ratio(1, 40) {
        let most = DEEPEST_DIVE.min(options.max_depth as usize);
        (walk.rng.random_range(0..=2 * most), true)
    } else if attempt < 2 {
        (2 + 4 * walk.magnitude(7), false)
    } else {
        (walk.magnitude(5), false)
    }
}

fn entry_node(grammar: &Grammar, name: &str) -> Result<NodeId> {
    let (model, shape) = (&grammar.model, &grammar.shape);
    let id = model.rules.iter().position(|rule| rule.name == name);
    let id = id.ok_or_else(|| Problem {
        file: grammar.file.to_string(),
        line: None,
        cause: format!("there is no rule `{name}`"),
    })?;
    let rule = &model.rules[id];
    let entry = match (rule.token, rule.kind) {
        (Some(token), _) => token,
        (None, RuleKind::Parser) => id,
        (None, _) => {
            let cause = format!("the fragment `{name}` cannot be the entry rule");
            return Err(rule.place.problem(cause));
        }
    };
    if shape.is_possible(entry) {
        return Ok(entry);
    }
    if shape.steps[entry] != NEVER {
        return Err(rule.place.problem(format!(
            "the shortest input of `{name}` is too large: it takes over {MOST_STEPS} steps"
        )));
    }
    let needed = model.routes(entry, |_, _, id| (shape.steps[id] == NEVER).then_some(0));
    if let Some(problem) = crate::model::endless_rule_among(model, |id| needed.reaches(id)) {
        return Err(problem);
    }
    let mut tokens = model.rules.iter().filter_map(|rule| rule.token);
    let cause = match tokens.find(|&token| needed.reaches(token)) {
        Some(token) => format!(
            "it needs the token {}, and {}",
            model.rule_of(token).name,
            model.why_never_lexed(token)
        ),
        None => "it needs a `.` or `~` that no token matches".to_owned(),
    };
    let cause = format!("cannot generate inputs of `{name}`: {cause}");
    Err(rule.place.problem(cause))
}
