//! The grammar as data, and the smallest ways to reach and to leave each production.

use std::sync::LazyLock;

use gqlconform_reference::Goal;

pub(super) type Tokens = Vec<&'static str>;

pub(super) static GRAMMAR: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::read(include_str!("productions.txt")));

/// The first productions of the file.
const ROOTS: [Goal; 2] = [Goal::Executable, Goal::Schema];

pub(super) struct Grammar {
    pub productions: Vec<Production>,
    smallest: Vec<Option<Tokens>>,
}

pub(super) struct Production {
    name: &'static str,
    pub alternatives: Vec<Vec<Item>>,
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    symbol: Symbol,
    pub is_optional: bool,
    pub repeats: bool,
}

#[derive(Clone, Copy)]
enum Symbol {
    Token(&'static str),
    Production(usize),
}

/// The tokens round a place where a production stands.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub before: Tokens,
    pub after: Tokens,
}

impl Frame {
    pub fn around(&self, inner: &Self) -> Self {
        Self {
            before: [&self.before[..], &inner.before].concat(),
            after: [&inner.after[..], &self.after].concat(),
        }
    }

    pub fn text(&self, inner: &[&str]) -> String {
        [&self.before, inner, &self.after].concat().join(" ")
    }

    fn size(&self) -> usize {
        self.before.len() + self.after.len()
    }
}

impl Production {
    pub fn makes_a_node(&self) -> bool {
        !self.name.starts_with('<')
    }

    /// Whether each alternative is one token.
    pub fn is_lexical(&self) -> bool {
        let is_token = |item: &Item| matches!(item.symbol, Symbol::Token(_));
        self.alternatives
            .iter()
            .all(|items| matches!(&items[..], [item] if is_token(item)))
    }
}

impl Grammar {
    fn read(text: &'static str) -> Self {
        let lines: Vec<_> = text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.split_once(": "))
            .collect();
        let item = |word: &'static str| {
            let bare = word.trim_end_matches(['?', '*', '+']);
            Item {
                symbol: lines
                    .iter()
                    .position(|(name, _)| *name == bare)
                    .map_or(Symbol::Token(bare), Symbol::Production),
                is_optional: word.ends_with(['?', '*']),
                repeats: word.ends_with(['*', '+']),
            }
        };
        let productions = lines.iter().map(|&(name, body)| Production {
            name,
            alternatives: body
                .split(" / ")
                .map(|alternative| alternative.split(' ').map(item).collect())
                .collect(),
        });
        let mut grammar = Self {
            productions: productions.collect(),
            smallest: vec![None; lines.len()],
        };
        while grammar.find_smaller_sentences() {}
        grammar
    }

    fn find_smaller_sentences(&mut self) -> bool {
        let mut has_found = false;
        for at in 0..self.productions.len() {
            let least = self.productions[at]
                .alternatives
                .iter()
                .filter_map(|items| self.expand(items, |_, item| usize::from(!item.is_optional)))
                .min_by_key(Vec::len);
            has_found |= least != self.smallest[at];
            self.smallest[at] = least;
        }
        has_found
    }

    /// Each item's smallest sentence, `times` over. `None` only while the grammar is being read.
    pub fn expand(&self, items: &[Item], times: impl Fn(usize, &Item) -> usize) -> Option<Tokens> {
        let mut tokens = Vec::new();
        for (at, item) in items.iter().enumerate() {
            for _ in 0..times(at, item) {
                match item.symbol {
                    Symbol::Token(token) => tokens.push(token),
                    Symbol::Production(inner) => tokens.extend(self.smallest[inner].as_ref()?),
                }
            }
        }
        Some(tokens)
    }

    /// With no optional part.
    pub fn least(&self, items: &[Item]) -> Tokens {
        self.expand(items, |_, item| usize::from(!item.is_optional))
            .expect("every production ends")
    }

    /// Each place in a production where another stands.
    fn places_in(&self, production: usize) -> Vec<(usize, Frame)> {
        let mut places = Vec::new();
        for items in &self.productions[production].alternatives {
            for (at, item) in items.iter().enumerate() {
                if let Symbol::Production(inner) = item.symbol {
                    let (before, after) = (self.least(&items[..at]), self.least(&items[at + 1..]));
                    places.push((inner, Frame { before, after }));
                }
            }
        }
        places
    }

    /// As `places_in`, but looking through the productions that make no node.
    pub fn children_of(&self, production: usize) -> Vec<(usize, Frame)> {
        let mut children = Vec::new();
        for (inner, frame) in self.places_in(production) {
            if self.productions[inner].makes_a_node() {
                children.push((inner, frame));
            } else {
                let deeper = self.children_of(inner).into_iter();
                children.extend(deeper.map(|(child, within)| (child, frame.around(&within))));
            }
        }
        children
    }

    /// For each goal, each production that it reaches, with the smallest document round it.
    pub fn settings(&self) -> Vec<(Goal, usize, Frame)> {
        let mut settings = Vec::new();
        for (root, goal) in ROOTS.into_iter().enumerate() {
            let mut frames = vec![None; self.productions.len()];
            let mut pending = std::collections::VecDeque::from([(root, Frame::default())]);
            while let Some((production, frame)) = pending.pop_front() {
                let known: &mut Option<Frame> = &mut frames[production];
                if known
                    .as_ref()
                    .is_none_or(|known| frame.size() < known.size())
                {
                    let places = self.places_in(production).into_iter();
                    pending.extend(places.map(|(inner, within)| (inner, frame.around(&within))));
                    *known = Some(frame);
                }
            }
            let reached = frames.into_iter().enumerate();
            settings.extend(reached.filter_map(|(at, frame)| Some((goal, at, frame?))));
        }
        settings
    }
}
