//! Joins lexemes into a text, and refuses each one that would make the text lex otherwise.
//!
//! A lexer takes the longest match, so later text can swallow an earlier token. The writer keeps
//! the automaton's state for each earlier start from which a longer match is still possible.

use std::collections::VecDeque;

use super::automaton::{DEAD, END, StateId};
use super::{Automaton, Samples};
use crate::model::{Effect, LexemeId, ModeId, Model, Switch};

/// How many sequences of hidden lexemes are tried to get from one mode to another.
const MOST_BRIDGES: usize = 64;

/// The lexer's mode, and the top of its stack as an index into [`Writer::stacked`].
#[derive(Clone, Copy, Default)]
struct Modes {
    current: ModeId,
    below: Option<usize>,
}

/// All that a writer needs to go back.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    length: usize,
    /// The part of [`Writer::open`] that is still open.
    open: (usize, usize),
    /// Whether one of those is from before the last lexeme.
    lingers: bool,
    modes: Modes,
    last: Option<LexemeId>,
    has_ended: bool,
}

pub struct Writer<'a> {
    model: &'a Model,
    samples: &'a Samples,
    automaton: &'a mut Automaton,
    text: String,
    open: Vec<StateId>,
    stacked: Vec<Modes>,
    now: Mark,
}

impl<'a> Writer<'a> {
    pub fn new(model: &'a Model, samples: &'a Samples, automaton: &'a mut Automaton) -> Self {
        automaton.tidy();
        Self {
            model,
            samples,
            automaton,
            text: String::new(),
            open: Vec::new(),
            stacked: Vec::new(),
            now: Mark::default(),
        }
    }

    pub fn mark(&self) -> Mark {
        self.now
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.text.truncate(mark.length);
        self.open.truncate(mark.open.1);
        self.now = mark;
    }

    pub fn mode(&self) -> ModeId {
        self.now.modes.current
    }

    /// Whether the last lexeme had `-> more`.
    pub fn is_within_token(&self) -> bool {
        let continues = |last: LexemeId| self.model.lexemes[last].effect == Effect::More;
        self.now.last.is_some_and(continues)
    }

    /// `EOF`: nothing more can be written.
    pub fn end(&mut self) {
        self.now.has_ended = true;
    }

    pub fn has_ended(&self) -> bool {
        self.now.has_ended
    }

    /// `None` if a lexer rule with `EOF` would take the end of the text.
    pub fn finish(self) -> Option<String> {
        for index in self.now.open.0..self.now.open.1 {
            let state = self.automaton.step(self.open[index], END);
            let matched = self.automaton.matched(state);
            if matched.is_some() && (matched != self.now.last || self.now.lingers) {
                return None;
            }
        }
        Some(self.text)
    }

    /// Writes a lexeme, after a separator if it needs one, or after a space if `is_spaced` and the
    /// grammar skips one. On `false` nothing has changed.
    pub fn write(&mut self, lexeme: LexemeId, text: &str, is_spaced: bool) -> bool {
        let mode = self.mode();
        if self.now.has_ended || text.is_empty() || self.model.lexemes[lexeme].mode != mode {
            return false;
        }
        let state = self.automaton.read(mode, text);
        if self.automaton.matched(state) != Some(lexeme) {
            return false;
        }
        if self.text.is_empty() || self.is_within_token() {
            return self.append(lexeme, text, state);
        }
        // `1` and `a` may be two tokens by the grammar, but few real lexers agree.
        let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
        let is_spaced = is_spaced || (self.text.ends_with(is_wordy) && text.starts_with(is_wordy));
        let separators = &self.samples.separators[mode];
        let space = separators.first().filter(|(_, s)| is_spaced && s == " ");
        let (mark, mut lingering) = (self.now, None);
        let choices = space.map(Some).into_iter().chain([None]);
        for separator in choices.chain(separators.iter().map(Some)) {
            if self.separate(separator) && self.append(lexeme, text, state) {
                if !self.now.lingers {
                    return true;
                }
                lingering.get_or_insert(separator);
            }
            self.rewind(mark);
        }
        lingering.is_some_and(|s| self.separate(s) && self.append(lexeme, text, state))
    }

    fn separate(&mut self, separator: Option<&(LexemeId, String)>) -> bool {
        separator.is_none_or(|(lexeme, text)| {
            let state = self.automaton.read(self.now.modes.current, text);
            self.append(*lexeme, text, state)
        })
    }

    /// `state` is the automaton's after `text` alone.
    fn append(&mut self, lexeme: LexemeId, text: &str, state: StateId) -> bool {
        let Some(modes) = self.switched(self.now.modes, lexeme) else {
            return false;
        };
        let (from, to) = self.now.open;
        for index in from..to {
            let mut earlier = self.open[index];
            for character in text.chars() {
                earlier = self.automaton.step(earlier, character.into());
                if earlier == DEAD {
                    break;
                } else if self.automaton.matched(earlier).is_some() {
                    self.open.truncate(to);
                    return false;
                }
            }
            if earlier != DEAD && !self.open[to..].contains(&earlier) {
                self.open.push(earlier);
            }
        }
        let lingers = self.open.len() > to;
        if self.automaton.can_go_on(state) {
            self.open.push(state);
        }
        self.text.push_str(text);
        self.now = Mark {
            length: self.text.len(),
            open: (to, self.open.len()),
            lingers,
            modes,
            last: Some(lexeme),
            has_ended: false,
        };
        true
    }

    /// `None` if the lexeme pops an empty stack.
    fn switched(&mut self, mut modes: Modes, lexeme: LexemeId) -> Option<Modes> {
        for switch in &self.model.lexemes[lexeme].switches {
            match *switch {
                Switch::Set(current) => modes.current = current,
                Switch::Pop => modes = self.stacked[modes.below?],
                Switch::Push(current) => {
                    self.stacked.push(modes);
                    let below = Some(self.stacked.len() - 1);
                    modes = Modes { current, below };
                }
            }
        }
        Some(modes)
    }

    /// Gets to the mode of `goal` by the samples of a bridge.
    pub fn cross_to(&mut self, goal: LexemeId) -> bool {
        let samples = &self.samples.of_lexemes;
        self.bridge_to(goal).is_some_and(|bridge| {
            bridge.into_iter().all(|lexeme| {
                let sample = samples[lexeme].as_ref();
                sample.is_some_and(|sample| self.write(lexeme, &sample.text, false))
            })
        })
    }

    /// The fewest lexemes that give no token and lead to the mode of `goal`.
    pub fn bridge_to(&mut self, goal: LexemeId) -> Option<Vec<LexemeId>> {
        let (model, goal) = (self.model, self.model.lexemes[goal].mode);
        if self.mode() == goal {
            return Some(Vec::new());
        }
        let mut pending = VecDeque::from([(self.now.modes, Vec::new())]);
        for _ in 0..MOST_BRIDGES {
            let (modes, bridge) = pending.pop_front()?;
            for &id in &model.modes[modes.current] {
                let lexeme = &model.lexemes[id];
                if lexeme.effect != Effect::Token
                    && !lexeme.switches.is_empty()
                    && self.samples.of_lexemes[id].is_some()
                    && let Some(modes) = self.switched(modes, id)
                {
                    let longer = [&bridge[..], &[id]].concat();
                    if modes.current == goal {
                        return Some(longer);
                    }
                    pending.push_back((modes, longer));
                }
            }
        }
        None
    }
}
