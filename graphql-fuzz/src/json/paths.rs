//! Key paths, edits at them, and what an edit does to a [`Value`].

use std::fmt;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::generators::values::awkward_value;
use super::quirks::{Quirk, Quirks, present};
use super::{AWKWARD_KEYS, Value};
use crate::generators::Dice;

/// One step of a key path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// Into an object's member.
    Key(String),
    /// Into an array's item, from 0.
    Index(usize),
}

/// What a [`PathEdit`] does at its path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Reads the value.
    Get,
    /// The new value, as JSON text.
    Set(String),
    /// Removes the value.
    Delete,
}

/// One step of a sequence. It displays as `set ["a", 0] to 1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathEdit {
    /// What to do.
    pub action: Action,
    /// Where, from the root.
    pub path: Vec<Step>,
}

impl fmt::Display for PathEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = |step: &Step| match step {
            Step::Key(key) => Value::String(key.clone()).to_string(),
            Step::Index(index) => index.to_string(),
        };
        let path = self.path.iter().map(step).collect::<Vec<_>>().join(", ");
        match &self.action {
            Action::Get => write!(f, "get [{path}]"),
            Action::Set(value) => write!(f, "set [{path}] to {value}"),
            Action::Delete => write!(f, "delete [{path}]"),
        }
    }
}

/// Wrapping arithmetic brings the large ones back in range.
const AWKWARD_INDEXES: &[usize] = &[
    0,
    1,
    2,
    255,
    256,
    65_536,
    u32::MAX as usize,
    usize::MAX / 2 + 1,
    usize::MAX,
];

/// The empty path, each awkward key, indexes far out of range, and paths that go too far.
pub fn awkward_paths() -> Vec<Vec<Step>> {
    let key = |key: &str| Step::Key(key.to_owned());
    let mut paths = vec![
        vec![],
        vec![key(""), key("")],
        vec![key("a"), Step::Index(0)],
        vec![key("a"); 100],
    ];
    paths.extend(AWKWARD_KEYS.iter().map(|it| vec![key(it)]));
    paths.extend(
        AWKWARD_INDEXES
            .iter()
            .map(|&index| vec![Step::Index(index)]),
    );
    paths
}

/// A path into `value`: mostly to something that is there, and at times just past it or far off.
pub fn gen_path(r: &mut impl Rng, value: &Value) -> Vec<Step> {
    path(&mut Dice::new(r), value)
}

fn path(dice: &mut Dice, mut value: &Value) -> Vec<Step> {
    let mut path = Vec::new();
    while let Some((step, child)) = dice.choose(value.children().into_iter()) {
        if dice.one_in(5) {
            break;
        }
        path.push(step);
        value = child;
    }
    if dice.one_in(3) {
        path.push(match (value, dice.one_in(2)) {
            (Value::Array(elements), true) => Step::Index(elements.len()),
            (Value::Object(_), _) | (_, true) => Step::Key(dice.pick(AWKWARD_KEYS).to_owned()),
            _ => Step::Index(dice.pick(AWKWARD_INDEXES)),
        });
    }
    path
}

/// Edits that follow the value as it changes.
pub(super) fn edits(dice: &mut Dice, mut value: Value) -> Vec<PathEdit> {
    let count = dice.between(1, 8);
    let next = |_| {
        let action = match dice.below(5) {
            0 => Action::Get,
            1 | 2 => Action::Delete,
            _ => Action::Set(awkward_value(dice)),
        };
        let edit = PathEdit {
            action,
            path: path(dice, &value),
        };
        edit.apply(&mut value);
        edit
    };
    (0..count).map(next).collect()
}

impl PathEdit {
    /// Does nothing where the path does not allow it.
    pub(super) fn apply(&self, value: &mut Value) {
        match &self.action {
            Action::Get => {}
            Action::Set(text) => {
                _ = Value::parse(text.as_bytes()).map(|new| value.set(&self.path, new))
            }
            Action::Delete => _ = value.delete(&self.path),
        }
    }

    pub(super) fn quirks(&self, value: &Value) -> Quirks {
        let has_key = |test: fn(&str) -> bool| {
            self.path
                .iter()
                .any(|step| matches!(step, Step::Key(key) if test(key)))
        };
        present([
            (Quirk::Get, self.action == Action::Get),
            (Quirk::Set, matches!(self.action, Action::Set(_))),
            (Quirk::Delete, self.action == Action::Delete),
            (Quirk::EmptyPath, self.path.is_empty()),
            (Quirk::MissingPath, value.get(&self.path).is_none()),
            (
                Quirk::Index,
                self.path.iter().any(|step| matches!(step, Step::Index(_))),
            ),
            (Quirk::EmptyKey, has_key(str::is_empty)),
            (Quirk::BeyondAscii, has_key(|key| !key.is_ascii())),
            (
                Quirk::Punctuation,
                has_key(|key| key.contains(|it: char| it.is_ascii_punctuation())),
            ),
        ])
        .collect()
    }
}

impl Value {
    pub(super) fn children(&self) -> Vec<(Step, &Self)> {
        match self {
            Self::Array(elements) => (0..).map(Step::Index).zip(elements).collect(),
            Self::Object(members) => members
                .iter()
                .map(|(key, value)| (Step::Key(key.clone()), value))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The value at `path`. A key reaches only into an object, and an index into an array.
    pub fn get(&self, path: &[Step]) -> Option<&Self> {
        path.iter()
            .try_fold(self, |value, step| match (value, step) {
                (Self::Array(elements), Step::Index(index)) => elements.get(*index),
                (Self::Object(members), Step::Key(key)) => {
                    members.iter().find(|it| it.0 == *key).map(|it| &it.1)
                }
                _ => None,
            })
    }

    fn get_mut(&mut self, path: &[Step]) -> Option<&mut Self> {
        path.iter()
            .try_fold(self, |value, step| match (value, step) {
                (Self::Array(elements), Step::Index(index)) => elements.get_mut(*index),
                (Self::Object(members), Step::Key(key)) => members
                    .iter_mut()
                    .find(|it| it.0 == *key)
                    .map(|it| &mut it.1),
                _ => None,
            })
    }

    /// Replaces the value at `path`, or adds a member to an object. False if it can do neither.
    pub fn set(&mut self, path: &[Step], new: Self) -> bool {
        if let Some(old) = self.get_mut(path) {
            *old = new;
        } else if let [parent @ .., Step::Key(key)] = path
            && let Some(Self::Object(members)) = self.get_mut(parent)
        {
            members.push((key.clone(), new));
        } else {
            return false;
        }
        true
    }

    /// Removes the member or element at `path`. False if there is none.
    pub fn delete(&mut self, path: &[Step]) -> bool {
        let Some((last, parent)) = path.split_last().filter(|_| self.get(path).is_some()) else {
            return false;
        };
        match (self.get_mut(parent), last) {
            (Some(Self::Array(elements)), Step::Index(index)) => _ = elements.remove(*index),
            (Some(Self::Object(members)), Step::Key(key)) => members.retain(|it| it.0 != *key),
            _ => return false,
        }
        true
    }
}
