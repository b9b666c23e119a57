//! Spelling a token so that the lexer gives it back.

use rand::RngExt;

use super::walk::{Attempt, Order};
use crate::derivation::characters_of;
use crate::lexer::{Samples, Writer};
use crate::model::{Effect, LexemeId, NodeId};

const TRIES_OF_A_SPELLING: usize = 8;

/// Where an attempt's text goes, and in what style.
pub struct Page<'a> {
    pub writer: Writer<'a>,
    pub samples: &'a Samples,
    pub is_spaced: bool,
    /// Whether to strew any hidden lexemes between tokens.
    pub is_strewn: bool,
    pub spelling: String,
}

impl Attempt<'_> {
    pub(super) fn has_ended(&self) -> bool {
        let page = self.page.as_ref();
        page.is_some_and(|page| page.writer.has_ended())
    }

    pub(super) fn end(&mut self, id: NodeId, may_end: bool) -> bool {
        match &mut self.page {
            Some(page) if may_end => page.writer.end(),
            _ => self.misfit = Some(id),
        }
        may_end
    }

    pub(super) fn token(&mut self, id: NodeId, route: &[NodeId]) -> bool {
        let (model, spent, dives) = (self.model, self.spent, self.dives);
        let (lexemes, onward) = match route.split_first() {
            Some((next, onward)) => (std::slice::from_ref(next), onward),
            None => (&model.nodes[id].children[..], route),
        };
        let first = match lexemes.len() {
            0 | 1 => 0,
            count => self.walk.rng.random_range(0..count),
        };
        let in_turn = lexemes[first..].iter().chain(&lexemes[..first]);
        let mut candidates = in_turn.filter_map(|&node| model.lexeme_at(node));
        let mark = self.mark();
        self.dives = false;
        let is_written = candidates.any(|lexeme| {
            let is_written = self.shape.is_possible(model.lexemes[lexeme].node)
                && (self.write_after_preamble(lexeme, onward, true) || {
                    self.rewind(mark);
                    self.write_after_preamble(lexeme, onward, false)
                });
            if !is_written {
                self.rewind(mark);
            }
            is_written
        });
        // A token has an allowance of its own.
        (self.spent, self.dives) = (spent, dives);
        if !is_written {
            self.misfit = Some(id);
        }
        is_written
    }

    /// The preamble is what leads to the lexeme's mode and, if `pads`, what else may come there.
    fn write_after_preamble(&mut self, lexeme: LexemeId, route: &[NodeId], pads: bool) -> bool {
        let Some(page) = &mut self.page else {
            return false;
        };
        let (Some(bridge), is_strewn) = (page.writer.bridge_to(lexeme), page.is_strewn) else {
            return false;
        };
        if pads && is_strewn {
            self.pad(Effect::Hidden);
        }
        for part in bridge {
            if !self.write(part, &[]) {
                return false;
            }
            if pads && self.model.lexemes[part].effect == Effect::More {
                self.pad(Effect::More);
            }
        }
        self.write(lexeme, route)
    }

    /// Writes a few lexemes with this effect that leave the mode alone.
    fn pad(&mut self, effect: Effect) {
        let (model, shape) = (self.model, self.shape);
        let mode = self.page.as_ref().map_or(0, |page| page.writer.mode());
        for _ in 0..self.walk.magnitude(2) {
            let pads = model.modes[mode].iter().filter(|&&id| {
                let lexeme = &model.lexemes[id];
                lexeme.effect == effect
                    && lexeme.switches.is_empty()
                    && shape.is_possible(lexeme.node)
            });
            let chosen = self.walk.rng.random_range(0..pads.clone().count().max(1));
            if let Some(&lexeme) = pads.clone().nth(chosen) {
                self.write(lexeme, &[]);
            }
        }
    }

    /// Tries some random spellings, and then the lexeme's sample. On `false` nothing has changed.
    fn write(&mut self, lexeme: LexemeId, route: &[NodeId]) -> bool {
        let (node, at) = (self.model.lexemes[lexeme].node, self.steps.len());
        for try_ in 0..=TRIES_OF_A_SPELLING {
            let is_spelled = if try_ < TRIES_OF_A_SPELLING {
                let is_long = self.walk.rng.random_ratio(1, 64);
                let allowance = 1 + self.walk.magnitude(if is_long { 8 } else { 4 });
                self.expand(node, Order::in_lexer(allowance, route))
            } else {
                let page = self.page.as_ref();
                let sample = page.and_then(|page| page.samples.of_lexemes[lexeme].as_ref());
                sample.map(|s| self.steps.extend(&s.steps)).is_some()
            };
            if let (true, Some(page)) = (is_spelled, &mut self.page) {
                self.steps[at].is_spaced = page.is_spaced;
                page.spelling.clear();
                page.spelling.extend(characters_of(&self.steps[at..]));
                if page.writer.write(lexeme, &page.spelling, page.is_spaced) {
                    return true;
                }
            }
            self.steps.truncate(at);
        }
        false
    }
}
