//! The selections in `@key`, `@requires` and `@provides`.

use std::fmt;

use gqlconform_reference::execution::literal_value;
use gqlconform_reference::wiring::Arguments;
use gqlconform_reference::{Edition, Goal, Kind, Node, parse, print_node};

/// Field sets are walked by recursion.
const DEEPEST: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldSet(pub Vec<Selection>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// A field's name, or the type that a fragment is on.
    pub name: String,
    pub is_a_fragment: bool,
    /// Each argument's name, its literal, and the value of that.
    pub arguments: Vec<(String, String, serde_json::Value)>,
    pub inner: FieldSet,
}

impl Selection {
    pub fn field(name: &str, inner: FieldSet) -> Self {
        Self {
            name: name.into(),
            inner,
            ..Self::default()
        }
    }

    pub fn given(&self) -> Arguments {
        (self.arguments.iter())
            .map(|(name, _, value)| (name.clone(), value.clone()))
            .collect()
    }
}

impl FieldSet {
    pub fn parse(text: &str) -> Option<Self> {
        let tree = parse(
            &format!("{{{text}\n}}"),
            Goal::Executable,
            Edition::default(),
        )
        .ok()?;
        let [operation] = tree.root().children().collect::<Vec<_>>()[..] else {
            return None;
        };
        (tree.depth() <= DEEPEST).then(|| Self::within(operation))?
    }

    fn within(holder: Node<'_>) -> Option<Self> {
        let selection = |node: Node<'_>| {
            let name = match node.kind() {
                _ if node
                    .child(Kind::Directive)
                    .or(node.child(Kind::Alias))
                    .is_some() =>
                {
                    return None;
                }
                Kind::Field => node.name()?,
                Kind::InlineFragment => node.type_condition()?,
                _ => return None,
            };
            let argument = |it: Node<'_>| {
                let value = literal_value(it.value()?, &|_| None, &mut |_| {})?;
                Some((it.name()?.to_owned(), print_node(it.value()?), value))
            };
            Some(Selection {
                name: name.into(),
                is_a_fragment: node.kind() == Kind::InlineFragment,
                arguments: node
                    .children_of(Kind::Argument)
                    .map(argument)
                    .collect::<Option<_>>()?,
                inner: Self::within(node)?,
            })
        };
        let selections = holder
            .child(Kind::SelectionSet)
            .into_iter()
            .flat_map(Node::children);
        selections.map(selection).collect::<Option<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its fields, with those of the fragments whose type condition `holds`.
    pub fn fields(&self, holds: &impl Fn(&str) -> bool) -> Vec<&Selection> {
        let mut fields = Vec::new();
        for selection in &self.0 {
            if !selection.is_a_fragment {
                fields.push(selection);
            } else if holds(&selection.name) {
                fields.extend(selection.inner.fields(holds));
            }
        }
        fields
    }

    /// Its selections at every depth.
    pub fn all(&self) -> Vec<&Selection> {
        let inner = self.0.iter().flat_map(|it| it.inner.all());
        self.0.iter().chain(inner).collect()
    }

    /// Edits the selections of each depth, the innermost first.
    pub fn edit(&mut self, change: &mut impl FnMut(&mut Vec<Selection>)) {
        self.0.iter_mut().for_each(|it| it.inner.edit(change));
        change(&mut self.0);
    }
}

impl fmt::Display for FieldSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, selection) in self.0.iter().enumerate() {
            let space = if at == 0 { "" } else { " " };
            let on = if selection.is_a_fragment {
                "... on "
            } else {
                ""
            };
            write!(f, "{space}{on}{}", selection.name)?;
            if !selection.arguments.is_empty() {
                let each = selection
                    .arguments
                    .iter()
                    .map(|(name, text, _)| format!("{name}: {text}"));
                write!(f, "({})", each.collect::<Vec<_>>().join(", "))?;
            }
            if !selection.inner.is_empty() {
                write!(f, " {{ {} }}", selection.inner)?;
            }
        }
        Ok(())
    }
}
