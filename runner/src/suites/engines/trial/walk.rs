//! The traits of a case. Of its schema, only what the operation touches counts.

use std::collections::HashSet;

use gqlconform_reference::schema::{InputValue, Schema, Type, TypeRef};
use gqlconform_reference::{Kind, Node, Tree, with_room};

use super::traits::Trait::{self, *};
use super::traits::Traits;
use crate::suites::engines::syntax::{Part, json};

/// `variables` is JSON text, for a case that is executed. The document need not be valid.
pub fn traits_of(schema: &Schema, document: &Tree, variables: Option<&str>) -> Traits {
    let document = document.root();
    let mut walk = Walk {
        schema,
        document,
        given: variables.map(json::parse),
        traits: Traits::default(),
        paths: HashSet::new(),
        spread: HashSet::new(),
        used: HashSet::new(),
    };
    let operations = document.children_of(Kind::OperationDefinition);
    let fragments = document.children_of(Kind::FragmentDefinition);
    walk.traits
        .add_if(operations.clone().count() > 1, Operations);
    walk.traits.add_if(fragments.clone().count() > 1, Fragments);
    operations.clone().for_each(|it| walk.operation(it));
    for fragment in fragments {
        let spreads = |it: Node<'_>| it.kind() == Kind::FragmentSpread;
        let is_shared = operations.clone().any(|it| it.name() == fragment.name());
        walk.traits.add(Spread);
        walk.traits.add_if(is_shared, SharedName);
        walk.traits
            .add_if(fragment.descendants().any(spreads), NestedSpread);
        walk.directives(fragment, OnDefinition);
        if walk.spread.insert(fragment.index()) {
            walk.fragment(fragment, "", &fragment.index().to_string());
        }
    }
    walk.traits
}

struct Walk<'t> {
    schema: &'t Schema,
    document: Node<'t>,
    given: Option<Part>,
    traits: Traits,
    /// The response paths selected so far.
    paths: HashSet<std::string::String>,
    /// The fragment definitions walked so far.
    spread: HashSet<usize>,
    /// The variables that this operation has used so far.
    used: HashSet<std::string::String>,
}

/// How many lists a type has, and whether any of their items is non-null.
fn lists_of(ty: &TypeRef) -> (usize, bool) {
    let TypeRef::List(item) = ty.nullable() else {
        return (0, false);
    };
    let (lists, is_non_null) = lists_of(item);
    (lists + 1, is_non_null || item.is_non_null())
}

/// Whether a list holds one value where its type has an inner list, as `[1]` does for `[[Int]]`.
fn has_a_bare_item(ty: &TypeRef, value: &Part) -> bool {
    let (TypeRef::List(item), Kind::ListValue) = (ty.nullable(), value.kind) else {
        return false;
    };
    let is_bare =
        |it: &Part| !matches!(it.kind, Kind::ListValue | Kind::NullValue | Kind::Variable);
    lists_of(item).0 > 0
        && value
            .children
            .iter()
            .any(|it| is_bare(it) || has_a_bare_item(item, it))
}

impl<'t> Walk<'t> {
    fn operation(&mut self, operation: Node<'t>) {
        self.used.clear();
        self.traits
            .add_if(operation.operation() == "mutation", Mutation);
        self.traits
            .add_if(operation.operation() == "subscription", Subscription);
        self.directives(operation, OnOperation);
        for (at, definition) in operation.children_of(Kind::VariableDefinition).enumerate() {
            let InputValue { name, ty, .. } = InputValue::read(definition);
            let (lists, has_non_null_items) = lists_of(&ty);
            self.traits.add(if at == 0 { Variable } else { Variables });
            self.traits.add_if(lists > 0, ListVariable);
            self.traits
                .add_if(ty.is_non_null() || has_non_null_items, NonNullVariable);
            self.named_input(ty.name());
            if let Some(default) = definition.value() {
                self.traits.add(VariableDefault);
                self.traits.add_if(ty.is_non_null(), NonNullInput);
                self.traits
                    .add_if(has_a_bare_item(&ty, &Part::of(default)), BareItem);
                self.value(&Part::of(default), ty.name(), false);
            }
            let mut entries = self.given.iter().flat_map(|it| &it.children);
            let given = entries
                .find(|it| it.name() == name)
                .and_then(|it| it.children.last());
            self.traits.add_if(
                self.given.is_some() && given.is_none() && definition.value().is_none(),
                Unset,
            );
            if let Some(given) = given.cloned() {
                self.value(&given, ty.name(), false);
            }
            self.directives(definition, OnVariable);
        }
        let root = self.schema.root(operation.operation()).unwrap_or_default();
        self.selections(operation, root, &operation.index().to_string());
    }

    fn selections(&mut self, holder: Node<'t>, parent: &'t str, path: &str) {
        let selections = holder.child(Kind::SelectionSet).into_iter();
        for (at, selection) in selections.flat_map(Node::children).enumerate() {
            self.traits.add_if(at > 0, Siblings);
            if selection.kind() == Kind::Field {
                self.field(selection, parent, path);
                continue;
            }
            self.directives(selection, OnFragment);
            if selection.kind() == Kind::InlineFragment {
                self.fragment(selection, parent, path);
                continue;
            }
            self.traits.add(Spread);
            let mut fragments = self.document.children_of(Kind::FragmentDefinition);
            match fragments.find(|it| it.name() == selection.name()) {
                Some(target) if self.spread.insert(target.index()) => {
                    with_room(|| self.fragment(target, parent, path));
                }
                target => self.traits.add_if(target.is_some(), RepeatedSpread),
            }
        }
    }

    fn fragment(&mut self, fragment: Node<'t>, parent: &'t str, path: &str) {
        let condition = fragment.type_condition();
        self.traits.add(condition.map_or(Fragment, |_| Condition));
        self.composite(condition.unwrap_or_default(), AbstractCondition);
        self.composite(parent, WithinAbstract);
        self.selections(fragment, condition.unwrap_or(parent), path);
    }

    fn composite(&mut self, name: &str, if_abstract: Trait) {
        let is_abstract = self.schema.is_composite(name) && !self.schema.is_object(name);
        self.traits.add_if(is_abstract, if_abstract);
        self.traits.add_if(self.schema.model.is_union(name), Union);
    }

    fn field(&mut self, field: Node<'t>, parent: &'t str, path: &str) {
        let (name, path) = (
            field.name_or_empty(),
            format!("{path}.{}", field.response_name()),
        );
        self.traits.add_if(!self.paths.insert(path.clone()), Merged);
        self.traits
            .add_if(field.child(Kind::Alias).is_some(), Alias);
        self.traits
            .add_if(field.child(Kind::SelectionSet).is_some(), Subfield);
        if name == "__typename" {
            let has_more = field
                .child(Kind::Argument)
                .or(field.child(Kind::SelectionSet))
                .is_some();
            self.traits
                .add(if has_more { WithinTypename } else { Typename });
        }
        self.traits
            .add_if(matches!(name, "__schema" | "__type"), Introspection);
        let definition = self.schema.field(parent, name);
        let ty = definition.map_or("", |it| it.ty.name());
        if let Some(definition) = definition.filter(|_| !name.starts_with("__")) {
            let (lists, has_non_null_items) = lists_of(&definition.ty);
            self.traits.add_if(lists > 0, ListField);
            self.traits.add_if(lists > 1, NestedListField);
            self.traits
                .add_if(definition.ty.is_non_null(), NonNullField);
            self.traits.add_if(has_non_null_items, NonNullItem);
            // A `String` or an `ID` is what shows a resolver's arguments and turn, so it is plain too.
            match (ty, self.schema.model.types.get(ty)) {
                ("Float", _) => self.traits.add(FloatField),
                ("Boolean", _) => self.traits.add(BooleanField),
                (_, Some(Type::Enum { .. })) => self.traits.add(EnumField),
                (_, Some(Type::Scalar)) => self.traits.add(ScalarField),
                _ => self.composite(ty, AbstractField),
            }
        }
        self.arguments(field, definition.map_or(&[], |it| &it.arguments));
        self.directives(
            field,
            if name == "__typename" {
                OnTypename
            } else {
                Directive
            },
        );
        self.selections(field, ty, &path);
    }

    fn directives(&mut self, holder: Node<'t>, place: Trait) {
        for (at, directive) in holder.children_of(Kind::Directive).enumerate() {
            let name = directive.name_or_empty();
            let definition = self.schema.directive(name);
            self.traits.add(place);
            self.traits.add_if(at > 0, Directives);
            self.traits.add_if(name == "include", Include);
            if matches!(name, "skip" | "include") {
                // Their `if` has no choice of type.
                let values = directive.children().filter_map(Node::value);
                for value in values.filter(|it| it.kind() != Kind::BooleanValue) {
                    self.traits.add(Argument);
                    self.value(&Part::of(value), "", false);
                }
                continue;
            }
            self.traits.add_if(definition.is_some(), CustomDirective);
            self.traits
                .add_if(definition.is_some_and(|it| it.is_repeatable), Repeatable);
            self.arguments(directive, definition.map_or(&[], |it| &it.arguments));
        }
    }

    fn arguments(&mut self, holder: Node<'t>, definitions: &[InputValue]) {
        let given: Vec<_> = holder.children_of(Kind::Argument).map(Part::of).collect();
        self.traits.add_if(!given.is_empty(), Argument);
        self.traits.add_if(given.len() > 1, Arguments);
        self.inputs(&given, definitions);
    }

    /// Arguments, or an object's fields. A definition counts if it is given, or matters though it is not.
    fn inputs(&mut self, given: &[Part], definitions: &[InputValue]) {
        for definition in definitions {
            let has_default = definition.written_default.is_some();
            let is_given = given.iter().any(|it| it.name() == definition.name);
            if is_given || has_default || definition.ty.is_non_null() {
                let (lists, has_non_null_items) = lists_of(&definition.ty);
                self.traits.add_if(has_default, InputDefault);
                self.traits.add_if(lists > 0, ListInput);
                self.traits.add_if(lists > 1, NestedListInput);
                self.traits.add_if(
                    definition.ty.is_non_null() || has_non_null_items,
                    NonNullInput,
                );
                self.named_input(definition.ty.name());
            }
            if let Some(default) = definition.written_default.as_ref().filter(|_| !is_given) {
                self.value(&json::parse(&default.to_string()), "", false);
            }
        }
        for input in given {
            let definition = definitions.iter().find(|it| it.name == input.name());
            let ty = definition.map_or("", |it| it.ty.name());
            if let Some(value) = input.children.last() {
                self.traits.add_if(
                    definition.is_some_and(|it| has_a_bare_item(&it.ty, value)),
                    BareItem,
                );
                self.value(value, ty, input.kind == Kind::ObjectField);
            }
        }
    }

    fn named_input(&mut self, name: &str) {
        let sort = match (name, self.schema.model.types.get(name)) {
            ("Float", _) => FloatInput,
            ("String", _) => StringInput,
            ("Boolean", _) => BooleanInput,
            ("ID", _) => IdInput,
            (_, Some(Type::Enum { .. })) => EnumInput,
            (_, Some(Type::Scalar)) => ScalarInput,
            (
                _,
                Some(Type::Input {
                    is_one_of: true, ..
                }),
            ) => OneOf,
            (_, Some(Type::Input { .. })) => ObjectInput,
            _ => return,
        };
        self.traits.add(sort);
    }

    /// A literal or JSON, for the type named `ty` or a list of it.
    fn value(&mut self, value: &Part, ty: &str, is_nested: bool) {
        match value.kind {
            Kind::Variable => {
                self.traits
                    .add(if is_nested { NestedVariable } else { Variable });
                self.traits
                    .add_if(!self.used.insert(value.name().into()), RepeatedVariable);
                return;
            }
            Kind::ListValue => {
                self.traits.add(List);
                value
                    .children
                    .iter()
                    .for_each(|item| self.value(item, ty, true));
            }
            Kind::ObjectValue => {
                let holds_one = value.descendants().skip(1).any(|it| it.kind == value.kind);
                self.traits
                    .add(if holds_one { NestedObject } else { Object });
                let fields = match self.schema.model.types.get(ty) {
                    Some(Type::Input { fields, .. }) => &fields[..],
                    _ => &[],
                };
                self.inputs(&value.children, fields);
            }
            Kind::StringValue => return self.token(&format!("\"{}\"", value.text)),
            _ => return self.token(&value.text),
        }
        self.traits.add_if(value.children.is_empty(), Empty);
        self.traits.add_if(value.children.len() > 1, Items);
    }

    fn token(&mut self, text: &str) {
        self.traits
            .add_if(matches!(text, "0" | "false" | "\"\""), Zero);
        self.traits
            .add_if(matches!(text, "-2147483648" | "2147483647"), Extreme);
        self.traits.add_if(text.starts_with('-'), Negative);
        match (text, text.chars().next()) {
            ("null", _) => self.traits.add(Null),
            ("true" | "false", _) => self.traits.add(Boolean),
            (_, Some('"')) => self.traits.add(String),
            (_, Some('-' | '0'..='9')) => self.traits.add_if(text.contains(['.', 'e', 'E']), Float),
            _ => self.traits.add(Enum),
        }
    }
}
