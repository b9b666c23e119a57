//! Operations, fragments and all that they hold.

use std::borrow::Cow;

use gqlconform_subject::reference::Placed;
use gqlconform_subject::{Kind, TreeBuilder};
use juniper::{
    DefaultScalarValue, Definition, InputValue, Operation, OperationType, Selection, Spanning,
};

use super::place;

type Name<'a> = Spanning<&'a str>;
type Value = Spanning<InputValue>;

#[derive(Default)]
pub(super) struct Reader<'a> {
    kept_names: Option<Vec<&'a str>>,
}

/// The crate does not export the type of a directive, so no function can take one.
macro_rules! directives {
    ($reader:ident, $tree:ident, $holder:expr) => {
        for Spanning { item, span } in $holder.directives.iter().flatten() {
            $tree
                .node(Kind::Directive, |tree| {
                    $reader.leaf(tree, Kind::Name, &item.name);
                    $reader.arguments(tree, item.arguments.iter().flat_map(|it| it.item.iter()));
                })
                .at(place(*span));
        }
    };
}

impl<'a> Reader<'a> {
    pub(super) fn borrowed_names(document: &[Definition<'a, DefaultScalarValue>]) -> Vec<&'a str> {
        let mut reader = Self {
            kept_names: Some(Vec::new()),
        };
        reader.document(&mut TreeBuilder::default(), document);
        reader.kept_names.unwrap_or_default()
    }

    pub(super) fn document(
        &mut self,
        tree: &mut TreeBuilder,
        document: &[Definition<'a, DefaultScalarValue>],
    ) {
        tree.node(Kind::Document, |tree| {
            for definition in document {
                match definition {
                    Definition::Operation(Spanning { item, span }) => tree
                        .node(Kind::OperationDefinition, |tree| self.operation(tree, item))
                        .at(place(*span)),
                    Definition::Fragment(Spanning { item, span }) => tree
                        .node(Kind::FragmentDefinition, |tree| {
                            description(tree, &item.description);
                            self.leaf(tree, Kind::Name, &item.name);
                            self.named(tree, Kind::NamedType, &item.type_condition);
                            directives!(self, tree, item);
                            self.selection_set(tree, &item.selection_set);
                        })
                        .at(place(*span)),
                }
            }
        });
    }

    fn operation(&mut self, tree: &mut TreeBuilder, it: &Operation<'a, DefaultScalarValue>) {
        description(tree, &it.description);
        let keyword = match it.operation_type {
            OperationType::Query => "query",
            OperationType::Mutation => "mutation",
            OperationType::Subscription => "subscription",
        };
        tree.leaf(Kind::Operation, keyword);
        if let Some(name) = &it.name {
            self.leaf(tree, Kind::Name, name);
        }
        for (name, variable) in it.variables_definition.iter().flat_map(|it| it.item.iter()) {
            tree.node(Kind::VariableDefinition, |tree| {
                description(tree, &variable.description);
                self.named(tree, Kind::Variable, name);
                let Spanning { item, span } = &variable.var_type;
                type_reference(tree, &item.to_string()).at(place(*span));
                if let Some(default) = &variable.default_value {
                    value(tree, default);
                }
                directives!(self, tree, variable);
            });
        }
        directives!(self, tree, it);
        self.selection_set(tree, &it.selection_set);
    }

    fn selection_set(&mut self, tree: &mut TreeBuilder, selections: &[Selection<'a>]) {
        tree.node(Kind::SelectionSet, |tree| {
            selections.iter().for_each(|it| self.selection(tree, it));
        });
    }

    fn selection(&mut self, tree: &mut TreeBuilder, selection: &Selection<'a>) {
        match selection {
            Selection::Field(Spanning { item, span }) => tree
                .node(Kind::Field, |tree| {
                    if let Some(alias) = &item.alias {
                        self.leaf(tree, Kind::Alias, alias);
                    }
                    self.leaf(tree, Kind::Name, &item.name);
                    self.arguments(tree, item.arguments.iter().flat_map(|it| it.item.iter()));
                    directives!(self, tree, item);
                    if let Some(selections) = &item.selection_set {
                        self.selection_set(tree, selections);
                    }
                })
                .at(place(*span)),
            Selection::FragmentSpread(Spanning { item, span }) => tree
                .node(Kind::FragmentSpread, |tree| {
                    self.leaf(tree, Kind::Name, &item.name);
                    directives!(self, tree, item);
                })
                .at(place(*span)),
            Selection::InlineFragment(Spanning { item, span }) => tree
                .node(Kind::InlineFragment, |tree| {
                    if let Some(condition) = &item.type_condition {
                        self.named(tree, Kind::NamedType, condition);
                    }
                    directives!(self, tree, item);
                    self.selection_set(tree, &item.selection_set);
                })
                .at(place(*span)),
        }
    }

    fn arguments<'d>(
        &mut self,
        tree: &mut TreeBuilder,
        arguments: impl Iterator<Item = &'d (Name<'a>, Value)>,
    ) where
        'a: 'd,
    {
        for (name, literal) in arguments {
            tree.node(Kind::Argument, |tree| {
                self.leaf(tree, Kind::Name, name);
                value(tree, literal);
            });
        }
    }

    fn leaf(&mut self, tree: &mut TreeBuilder, kind: Kind, name: &Name<'a>) {
        self.keep(name.item);
        tree.leaf(kind, name.item).at(place(name.span));
    }

    /// A variable's span starts at its `$`, so it is not that of the name.
    fn named(&mut self, tree: &mut TreeBuilder, kind: Kind, name: &Name<'a>) {
        self.keep(name.item);
        tree.named(kind, name.item).at(place(name.span));
    }

    fn keep(&mut self, name: &'a str) {
        if let Some(names) = &mut self.kept_names {
            names.push(name);
        }
    }
}

fn description(tree: &mut TreeBuilder, description: &Option<Spanning<Cow<'_, str>>>) {
    if let Some(Spanning { item, span }) = description {
        tree.leaf(Kind::Description, item).at(place(*span));
    }
}

/// Reads a type as it displays, since the crate does not export the type of its wrappers.
fn type_reference<'t>(tree: &'t mut TreeBuilder, shown: &str) -> Placed<'t> {
    let item_type = || shown.strip_prefix('[')?.strip_suffix(']');
    let (kind, inner) = match (shown.strip_suffix('!'), item_type()) {
        (Some(inner), _) => (Kind::NonNullType, inner),
        (None, Some(inner)) => (Kind::ListType, inner),
        (None, None) => return tree.named(Kind::NamedType, shown),
    };
    tree.node(kind, |tree| _ = type_reference(tree, inner))
}

fn value(tree: &mut TreeBuilder, literal: &Value) {
    match &literal.item {
        InputValue::Null => tree.null(),
        InputValue::Scalar(DefaultScalarValue::Int(number)) => tree.int(*number),
        InputValue::Scalar(DefaultScalarValue::Float(number)) => tree.float(*number),
        InputValue::Scalar(DefaultScalarValue::String(text)) => tree.leaf(Kind::StringValue, text),
        InputValue::Scalar(DefaultScalarValue::Boolean(truth)) => tree.boolean(*truth),
        InputValue::Enum(name) => tree.leaf(Kind::EnumValue, name),
        InputValue::Variable(name) => tree.named(Kind::Variable, name),
        InputValue::List(items) => tree.node(Kind::ListValue, |tree| {
            items.iter().for_each(|item| value(tree, item));
        }),
        InputValue::Object(fields) => tree.node(Kind::ObjectValue, |tree| {
            for (name, literal) in fields {
                tree.node(Kind::ObjectField, |tree| {
                    tree.leaf(Kind::Name, &name.item).at(place(name.span));
                    value(tree, literal);
                });
            }
        }),
    }
    .at(place(literal.span));
}
