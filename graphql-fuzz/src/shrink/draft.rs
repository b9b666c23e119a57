//! An input under reduction, which remembers where each of its bytes came from.

use std::ops::Range;

use gqlconform_reference::{Goal, Syntax, parse};

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub text: String,
    pub goal: Goal,
    /// For each byte, its offset in the first input, or [`NEW`].
    origins: Vec<u32>,
}

const NEW: u32 = u32::MAX;

/// New text for a range of a draft.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    range: Range<usize>,
    replacement: String,
    /// Whether a space goes in where two tokens would run together.
    keeps_tokens_apart: bool,
}

impl Edit {
    /// An edit of whole tokens.
    pub fn tokens(range: Range<usize>, replacement: &str) -> Self {
        Self {
            range,
            replacement: replacement.to_owned(),
            keeps_tokens_apart: true,
        }
    }

    /// The two removals that leave only `kept` of `range`.
    pub fn all_but(range: &Range<usize>, kept: &Range<usize>) -> Vec<Self> {
        vec![
            Self::tokens(range.start..kept.start, ""),
            Self::tokens(kept.end..range.end, ""),
        ]
    }

    /// An edit that puts in exactly this text.
    pub fn exact(range: Range<usize>, replacement: &str) -> Self {
        Self {
            range,
            replacement: replacement.to_owned(),
            keeps_tokens_apart: false,
        }
    }

    pub fn changes_nothing(&self, draft: &Draft) -> bool {
        draft.text[self.range.clone()] == self.replacement
    }
}

pub(crate) fn spliced(text: &str, range: Range<usize>, with: &str) -> String {
    [&text[..range.start], with, &text[range.end..]].concat()
}

impl Draft {
    pub fn new(text: &str, goal: Goal) -> Self {
        Self {
            text: text.to_owned(),
            goal,
            origins: (0..NEW).take(text.len()).collect(),
        }
    }

    /// A new text that stands for what the first input has at `origin`.
    pub fn standing_for(text: &str, goal: Goal, origin: usize) -> Self {
        Self {
            text: text.to_owned(),
            goal,
            origins: vec![u32::try_from(origin).unwrap_or(NEW); text.len()],
        }
    }

    pub fn is_valid_in(&self, syntax: Syntax) -> bool {
        parse(&self.text, self.goal, syntax).is_ok()
    }

    /// The offset in the first input of the byte at `offset`, unless an edit made that byte up.
    pub fn origin(&self, offset: usize) -> Option<usize> {
        self.origins
            .get(offset)
            .filter(|&&origin| origin != NEW)
            .map(|&origin| origin as usize)
    }

    /// The origin of the first byte from `offset` on that has one, or else of the last before it.
    pub fn nearest_origin(&self, offset: usize) -> Option<usize> {
        (offset..self.text.len())
            .chain((0..offset).rev())
            .find_map(|at| self.origin(at))
    }

    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = &'e Edit>) -> Self {
        let mut edited = Self {
            text: String::new(),
            goal: self.goal,
            origins: Vec::new(),
        };
        let mut copied_to = 0;
        let mut keep_apart = false;
        for edit in edits {
            let between = copied_to..edit.range.start;
            keep_apart = edited.copy(self, between, keep_apart) || edit.keeps_tokens_apart;
            if keep_apart {
                edited.separate_from(&edit.replacement);
            }
            edited.respell(self, edit);
            copied_to = edit.range.end;
        }
        edited.copy(self, copied_to..self.text.len(), keep_apart);
        edited
    }

    /// One part of this draft, between two new texts.
    pub fn transplanted(&self, part: Range<usize>, before: &str, after: &str, goal: Goal) -> Self {
        let mut moved = Self {
            text: String::new(),
            goal,
            origins: Vec::new(),
        };
        moved.push(before, NEW);
        moved.copy(self, part, false);
        moved.push(after, NEW);
        moved
    }

    /// What the new text shares with the old at either end keeps its origins. The rest stands
    /// where the old text began.
    fn respell(&mut self, source: &Self, edit: &Edit) {
        let start = self.text.len();
        self.push(
            &edit.replacement,
            source.origins.get(edit.range.start).copied().unwrap_or(NEW),
        );
        let old = source.text.as_bytes()[edit.range.clone()]
            .iter()
            .zip(&source.origins[edit.range.clone()]);
        let new = edit.replacement.as_bytes();
        // A gap may span many lines, and what is left of it may come from any of them.
        if source.text[edit.range.clone()]
            .starts_with([' ', '\t', '\n', '\r', ',', '#', '\u{FEFF}'])
        {
            let mut rest = old.clone();
            let found = new
                .iter()
                .map_while(|wanted| rest.find(|(byte, _)| *byte == wanted));
            self.origins[start..]
                .iter_mut()
                .zip(found)
                .for_each(|(origin, (_, found))| *origin = *found);
            return;
        }
        for (at, (_, origin)) in old
            .clone()
            .rev()
            .enumerate()
            .take_while(|(at, (byte, _))| new.iter().nth_back(*at) == Some(byte))
        {
            self.origins[start + new.len() - 1 - at] = *origin;
        }
        for (at, (_, origin)) in old
            .enumerate()
            .take_while(|(at, (byte, _))| new.get(*at) == Some(byte))
        {
            self.origins[start + at] = *origin;
        }
    }

    /// Says whether the need to keep tokens apart still stands, because nothing was copied.
    fn copy(&mut self, source: &Self, range: Range<usize>, keep_apart: bool) -> bool {
        if keep_apart {
            self.separate_from(&source.text[range.clone()]);
        }
        self.text.push_str(&source.text[range.clone()]);
        self.origins
            .extend_from_slice(&source.origins[range.clone()]);
        keep_apart && range.is_empty()
    }

    fn separate_from(&mut self, next: &str) {
        let is_wordy = |character: char| {
            character.is_ascii_alphanumeric() || matches!(character, '_' | '"' | '-')
        };
        if self.text.ends_with(is_wordy) && next.starts_with(is_wordy) {
            self.push(" ", NEW);
        }
    }

    fn push(&mut self, text: &str, origin: u32) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }
}
