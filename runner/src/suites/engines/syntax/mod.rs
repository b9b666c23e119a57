//! A document as a tree that can be edited, and printed again.

pub mod json;

use gqlconform_reference::validation::DEEPEST;
use gqlconform_reference::{
    self as reference, Edition, Goal, Kind, LexemeKind, Node, TreeBuilder, scan,
};

/// A node of the canonical tree that owns its children.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub kind: Kind,
    pub text: String,
    pub children: Vec<Part>,
}

impl Part {
    /// `None` for what does not parse, or nests too deep to be judged.
    pub fn parse(text: &str) -> Option<Self> {
        let tree = reference::parse(text, Goal::Document, Edition::default()).ok()?;
        (tree.depth() <= DEEPEST).then(|| Self::of(tree.root()))
    }

    pub fn of(node: Node<'_>) -> Self {
        Self {
            kind: node.kind(),
            text: node.text().to_owned(),
            children: node.children().map(Self::of).collect(),
        }
    }

    pub fn leaf(kind: Kind, text: &str) -> Self {
        Self {
            kind,
            text: text.to_owned(),
            children: Vec::new(),
        }
    }

    /// A value that prints as `text`, whatever that is.
    pub fn token(text: &str) -> Self {
        Self::leaf(Kind::EnumValue, text)
    }

    pub fn branch(kind: Kind, children: Vec<Self>) -> Self {
        Self {
            kind,
            text: String::new(),
            children,
        }
    }

    /// A node whose only child is a name, such as a field or a named type.
    pub fn named(kind: Kind, name: &str) -> Self {
        Self::branch(kind, vec![Self::leaf(Kind::Name, name)])
    }

    pub fn child(&self, kind: Kind) -> Option<&Self> {
        self.children.iter().find(|child| child.kind == kind)
    }

    /// Its name, or for a variable definition that of its variable. Empty if it has none.
    pub fn name(&self) -> &str {
        match self.kind {
            Kind::VariableDefinition => self.child(Kind::Variable).map_or("", Self::name),
            _ => self.child(Kind::Name).map_or("", |name| &name.text),
        }
    }

    pub fn is(&self, kind: Kind, name: &str) -> bool {
        self.kind == kind && self.name() == name
    }

    /// This node, then all that it holds, in source order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// Edits each node, children first.
    pub fn edit(&mut self, change: &mut impl FnMut(&mut Self)) {
        for child in &mut self.children {
            child.edit(change);
        }
        change(self);
    }

    /// Moves what each extension in a document holds into its type's definition.
    pub fn fold_extensions(&mut self) {
        let is_an_extension = |it: &mut Self| it.kind.extends_a_type();
        for extension in self
            .children
            .extract_if(.., is_an_extension)
            .collect::<Vec<_>>()
        {
            self.fold_in(extension);
        }
    }

    /// Adds an extension's members to its type's definition, or the extension where there is none.
    pub fn fold_in(&mut self, extension: Self) {
        let kind = extension.kind.type_defined().unwrap_or(extension.kind);
        let Some(definition) = self
            .children
            .iter_mut()
            .find(|it| it.is(kind, extension.name()))
        else {
            return self.children.push(extension);
        };
        let (slots, members) = (kind.slots(), extension.children.into_iter());
        (definition.children).extend(members.filter(|it| it.kind != Kind::Name));
        (definition.children)
            .sort_by_key(|it| slots.iter().position(|slot| slot.kinds.contains(&it.kind)));
    }

    /// Puts `with` in the place of the descendant at `index`, which is not 0.
    pub fn splice(&mut self, index: usize, with: Vec<Self>) {
        let mut start = 1;
        for at in 0..self.children.len() {
            if start == index {
                self.children.splice(at..=at, with);
                return;
            }
            let size = self.children[at].descendants().count();
            if index < start + size {
                return self.children[at].splice(index - start, with);
            }
            start += size;
        }
    }

    /// A document's text, with no more space than it needs but for one between definitions.
    pub fn print(&self) -> String {
        let definitions = self.children.iter().map(|definition| {
            let shown = match &definition.children[..] {
                [operation, selections] if *operation == Self::leaf(Kind::Operation, "query") => {
                    selections
                }
                _ => definition,
            };
            let mut tree = TreeBuilder::default();
            shown.build(&mut tree);
            compact(&reference::print(&tree.finish()))
        });
        definitions.collect::<Vec<_>>().join(" ")
    }

    fn build(&self, tree: &mut TreeBuilder) {
        if self.kind.is_leaf() {
            tree.leaf(self.kind, &self.text);
        } else {
            tree.node(self.kind, |tree| {
                self.children.iter().for_each(|child| child.build(tree));
            });
        }
    }
}

fn compact(text: &str) -> String {
    let mut compact = String::with_capacity(text.len());
    let mut previous = LexemeKind::Space;
    for token in scan(text.as_bytes()).filter(|token| !token.kind.is_ignored()) {
        use LexemeKind::{Name, Number, Punctuator, String};
        if matches!(
            (previous, token.kind),
            (Name | Number | String, Name | Number | String) | (Number, Punctuator(b'.'))
        ) {
            compact.push(' ');
        }
        compact.push_str(&text[token.range]);
        previous = token.kind;
    }
    compact
}
