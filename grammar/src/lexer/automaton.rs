//! ANTLR's lexer as a deterministic automaton, built as far as texts lead it.
//!
//! A state is a list of threads in order of priority. The first that has finished names the
//! lexeme. Once a lexeme's thread finishes, its later threads that passed a lazy loop are dropped,
//! which is all that makes such a loop lazy.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Kind, LexemeId, ModeId, Model, NodeId};

pub type StateId = u32;

/// The state with no threads.
pub const DEAD: StateId = 0;
/// What the lexer reads after the last character.
pub const END: u32 = char::MAX as u32 + 1;

const UNKNOWN: StateId = StateId::MAX;
/// Rules that call each other can have exponentially many threads.
const MOST_THREADS: usize = 300_000;
/// Beyond this many threads and frames, the states are forgotten between inputs.
const MOST_KEPT: usize = 2_000_000;
/// Beyond this many, a lexer has outgrown its memory within one input.
const MOST_HELD: usize = 10 * MOST_KEPT;

/// What a thread has left to match: `node` from its child `next` on, and then the frame `after`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frame {
    node: NodeId,
    next: usize,
    after: FrameId,
}

type FrameId = u32;
const FINISHED: FrameId = FrameId::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Thread {
    frame: FrameId,
    lexeme: u32,
    is_lazy: bool,
}

struct State {
    threads: Arc<[Thread]>,
    matched: Option<LexemeId>,
    can_go_on: bool,
    after_ascii: [StateId; 128],
}

/// The threads of the state that is being made.
#[derive(Default)]
struct Closure {
    threads: Vec<Thread>,
    seen: FxHashSet<Thread>,
    finished: Option<u32>,
}

pub struct Automaton {
    model: Arc<Model>,
    states: Vec<State>,
    state_ids: FxHashMap<Arc<[Thread]>, StateId>,
    starts: Vec<StateId>,
    frames: Vec<Frame>,
    frame_ids: FxHashMap<Frame, FrameId>,
    /// Where any set starts or ends. Characters between two of these behave alike.
    boundaries: Vec<u32>,
    after_others: FxHashMap<(StateId, usize), StateId>,
    held: usize,
    /// The lexeme that passed a limit. From then on nothing matches.
    pub overwhelmed_by: Option<LexemeId>,
}

impl Automaton {
    pub fn new(model: Arc<Model>) -> Self {
        let spans = model.sets.iter().flat_map(|set| set.spans());
        let mut boundaries: Vec<_> = spans.flat_map(|&(low, high)| [low, high + 1]).collect();
        boundaries.push(END);
        boundaries.sort_unstable();
        boundaries.dedup();
        let mut automaton = Self {
            starts: vec![UNKNOWN; model.modes.len()],
            model,
            states: Vec::new(),
            state_ids: FxHashMap::default(),
            frames: Vec::new(),
            frame_ids: FxHashMap::default(),
            boundaries,
            after_others: FxHashMap::default(),
            held: 0,
            overwhelmed_by: None,
        };
        automaton.state_of(Vec::new());
        automaton
    }

    /// Bounds the memory. No [`StateId`] may be kept across this call.
    pub fn tidy(&mut self) {
        if self.held > MOST_KEPT && self.overwhelmed_by.is_none() {
            *self = Self::new(Arc::clone(&self.model));
        }
    }

    pub fn matched(&self, state: StateId) -> Option<LexemeId> {
        self.states[state as usize].matched
    }

    pub fn can_go_on(&self, state: StateId) -> bool {
        self.states[state as usize].can_go_on
    }

    /// The state after all of `text`, from the start of a token.
    pub fn read(&mut self, mode: ModeId, text: &str) -> StateId {
        if self.starts[mode] == UNKNOWN {
            let (model, mut closure) = (Arc::clone(&self.model), Closure::default());
            for &lexeme in &model.modes[mode] {
                let thread = Thread {
                    frame: self.frame(model.lexemes[lexeme].node, 0, FINISHED),
                    lexeme: lexeme as u32,
                    is_lazy: false,
                };
                self.close(&model, thread, &mut closure);
            }
            self.starts[mode] = self.state_of(closure.threads);
        }
        let start = self.starts[mode];
        text.chars().fold(start, |at, c| self.step(at, c.into()))
    }

    #[inline]
    pub fn step(&mut self, state: StateId, code: u32) -> StateId {
        match self.states[state as usize].after_ascii.get(code as usize) {
            Some(&next) if next != UNKNOWN => next,
            _ => self.slow_step(state, code),
        }
    }

    fn slow_step(&mut self, state: StateId, code: u32) -> StateId {
        let key = (state, self.boundaries.partition_point(|&at| at <= code));
        let next = match self.after_others.get(&key) {
            Some(&next) => next,
            None => {
                let next = self.successor(state, code);
                self.after_others.insert(key, next);
                self.held += 1;
                next
            }
        };
        if code < 128 {
            self.states[state as usize].after_ascii[code as usize] = next;
        }
        next
    }

    fn successor(&mut self, state: StateId, code: u32) -> StateId {
        let (model, mut closure) = (Arc::clone(&self.model), Closure::default());
        for &thread in Arc::clone(&self.states[state as usize].threads).iter() {
            let Some(&Frame { node, after, .. }) = self.frames.get(thread.frame as usize) else {
                continue;
            };
            let matches = match model.nodes[node].kind {
                Kind::Character(set) => model.sets[set].contains(code),
                _ => code == END,
            };
            if matches && !(thread.is_lazy && closure.finished == Some(thread.lexeme)) {
                let frame = after;
                self.close(&model, Thread { frame, ..thread }, &mut closure);
            }
        }
        self.state_of(closure.threads)
    }

    /// Follows `first` to each character that it can match next, and to its finish.
    fn close(&mut self, model: &Model, first: Thread, closure: &mut Closure) {
        let mut pending = vec![first];
        while let Some(thread) = pending.pop() {
            if closure.seen.len() > MOST_THREADS || self.held > MOST_HELD {
                self.overwhelmed_by.get_or_insert(thread.lexeme as usize);
            }
            if self.overwhelmed_by.is_some() {
                return closure.threads.clear();
            }
            if !closure.seen.insert(thread) {
                continue;
            }
            let Some(&Frame { node, next, after }) = self.frames.get(thread.frame as usize) else {
                closure.finished = Some(thread.lexeme);
                closure.threads.push(thread);
                continue;
            };
            let at = |frame| Thread { frame, ..thread };
            let children = &model.nodes[node].children;
            match model.nodes[node].kind {
                Kind::Character(_) | Kind::End => {
                    if !(thread.is_lazy && closure.finished == Some(thread.lexeme)) {
                        closure.threads.push(thread);
                    }
                }
                Kind::Choice => {
                    let last_first = children.iter().rev();
                    pending.extend(last_first.map(|&child| at(self.frame(child, 0, after))));
                }
                Kind::Repeat(repeat) => {
                    let then = if repeat.is_loop {
                        self.frame(node, 1, after)
                    } else {
                        after
                    };
                    let body = self.frame(children[0], 0, then);
                    let is_lazy = true;
                    if next == 0 && !repeat.is_optional {
                        pending.push(at(body));
                    } else if repeat.is_lazy {
                        pending.extend([body, after].map(|frame| Thread {
                            is_lazy,
                            ..at(frame)
                        }));
                    } else {
                        pending.extend([after, body].map(at));
                    }
                }
                _ => pending.push(at(match children[next..] {
                    [] => after,
                    [last] => self.frame(last, 0, after),
                    [child, ..] => {
                        let then = self.frame(node, next + 1, after);
                        self.frame(child, 0, then)
                    }
                })),
            }
        }
    }

    fn frame(&mut self, node: NodeId, next: usize, after: FrameId) -> FrameId {
        let frame = Frame { node, next, after };
        *self.frame_ids.entry(frame).or_insert_with(|| {
            self.held += 4;
            self.frames.push(frame);
            self.frames.len() as FrameId - 1
        })
    }

    fn state_of(&mut self, threads: Vec<Thread>) -> StateId {
        if let Some(&id) = self.state_ids.get(&threads[..]) {
            return id;
        }
        let threads: Arc<[Thread]> = threads.into();
        let id = self.states.len() as StateId;
        self.held += threads.len() + size_of::<State>() / size_of::<Thread>();
        self.state_ids.insert(Arc::clone(&threads), id);
        let finished = threads.iter().find(|thread| thread.frame == FINISHED);
        self.states.push(State {
            matched: finished.map(|thread| thread.lexeme as usize),
            can_go_on: threads.iter().any(|thread| thread.frame != FINISHED),
            threads,
            after_ascii: [UNKNOWN; 128],
        });
        id
    }
}
