//! A short text for each lexeme, and the texts that can stand between tokens.

use super::Automaton;
use crate::derivation::{Step, characters_of};
use crate::generate::{Shape, Walk};
use crate::model::{Effect, LexemeId, ModeId, Model};

/// A rule that no text of this many tries lexes as is taken to be shadowed by earlier rules.
const TRIES: usize = 600;
const MOST_SEPARATORS: usize = 8;

pub struct Sample {
    /// From the lexeme's node down.
    pub steps: Vec<Step>,
    pub text: String,
}

pub struct Samples {
    /// `None` for a lexeme that the lexer never gives.
    pub of_lexemes: Vec<Option<Sample>>,
    /// For each mode, best first.
    pub separators: Vec<Vec<(LexemeId, String)>>,
}

impl Samples {
    /// `shape` takes every lexeme to be possible.
    pub fn find(model: &Model, shape: &Shape, automaton: &mut Automaton) -> Self {
        let mut walk = Walk::new(model, 0);
        let of_lexemes: Vec<_> = (0..model.lexemes.len())
            .map(|lexeme| sample_of(lexeme, model, shape, &mut walk, automaton))
            .collect();
        let separators = (0..model.modes.len())
            .map(|mode| separators_in(mode, model, &of_lexemes, automaton))
            .collect();
        Self {
            of_lexemes,
            separators,
        }
    }
}

fn sample_of(
    lexeme: LexemeId,
    model: &Model,
    shape: &Shape,
    walk: &mut Walk,
    automaton: &mut Automaton,
) -> Option<Sample> {
    let (node, mode) = (model.lexemes[lexeme].node, model.lexemes[lexeme].mode);
    if !shape.is_possible(node) || automaton.overwhelmed_by.is_some() {
        return None;
    }
    automaton.tidy();
    let mut checked = |steps: Vec<Step>| {
        let text: String = characters_of(&steps).collect();
        let state = automaton.read(mode, &text);
        (!text.is_empty() && automaton.matched(state) == Some(lexeme))
            .then_some(Sample { steps, text })
    };
    checked(shape.shortest(model, None, node, &[], &[])).or_else(|| {
        let tries = TRIES.min(1 + 1_000_000 / shape.steps[node] as usize);
        let drawn = (0..tries).filter_map(|try_| walk.spell_alone(model, shape, node, try_ % 12));
        let found = drawn.filter_map(checked).take(20);
        found.min_by_key(|sample| sample.text.len())
    })
}

fn separators_in(
    mode: ModeId,
    model: &Model,
    samples: &[Option<Sample>],
    automaton: &mut Automaton,
) -> Vec<(LexemeId, String)> {
    let blanks = [" ", "\t", "\n", "\r\n"].into_iter().filter_map(|text| {
        let state = automaton.read(mode, text);
        Some((automaton.matched(state)?, text.to_owned()))
    });
    let others = model.modes[mode]
        .iter()
        .filter_map(|&lexeme| Some((lexeme, samples[lexeme].as_ref()?.text.clone())));
    let separates = |(lexeme, _): &(LexemeId, String)| {
        let lexeme = &model.lexemes[*lexeme];
        lexeme.effect == Effect::Hidden && lexeme.switches.is_empty()
    };
    let all = blanks.chain(others).filter(separates);
    all.take(MOST_SEPARATORS).collect()
}
