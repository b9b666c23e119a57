//! An input with the way that the grammar gave it.

use crate::lexer::Writer;
use crate::model::{Kind, Model, NodeId};

/// A text of the grammar's language.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) text: String,
    /// The tree, flat and in source order, so that no depth is a danger.
    pub(crate) steps: Vec<Step>,
}

impl Input {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> String {
        self.text
    }
}

/// One use of a node. A token's children are its lexeme, and before that any which give no token.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    node: u32,
    /// How many steps the subtree has, with this one.
    pub size: u32,
    pub character: Option<char>,
    /// For a lexeme: whether a space comes before it even if none is needed.
    pub is_spaced: bool,
}

impl Step {
    pub fn of(node: NodeId) -> Self {
        Self {
            node: node as u32,
            size: 1,
            character: None,
            is_spaced: false,
        }
    }

    pub fn node(self) -> NodeId {
        self.node as NodeId
    }
}

pub(crate) fn characters_of(steps: &[Step]) -> impl Iterator<Item = char> {
    steps.iter().filter_map(|step| step.character)
}

pub(crate) fn subtree(steps: &[Step], at: usize) -> &[Step] {
    &steps[at..at + steps[at].size as usize]
}

/// The positions of a step's children.
pub(crate) fn children(steps: &[Step], at: usize) -> impl Iterator<Item = usize> {
    let end = at + steps[at].size as usize;
    let within = move |child: usize| (child < end).then_some(child);
    std::iter::successors(within(at + 1), move |&child| {
        within(child + steps[child].size as usize)
    })
}

/// `None` if the tokens cannot be written so that they lex back.
pub(crate) fn render(model: &Model, steps: &[Step], mut writer: Writer) -> Option<String> {
    let (mut at, mut text) = (0, String::new());
    while let Some(step) = steps.get(at) {
        match model.nodes[step.node()].kind {
            Kind::Lexeme(lexeme) => {
                text.clear();
                text.extend(characters_of(subtree(steps, at)));
                (writer.cross_to(lexeme) && writer.write(lexeme, &text, step.is_spaced))
                    .then_some(())?;
                at += step.size as usize;
                continue;
            }
            Kind::End => writer.end(),
            _ => {}
        }
        at += 1;
    }
    writer.finish()
}
