//! The spec's execution algorithms, run on the wiring. They are the reference's second opinion, and
//! say why each part of a response is as it is. The operation must be valid.

use gqlconform_reference::{Kind, Node, Tree};
use gqlconform_wiring::{Leaf, Misfit, Model, Object, Position, TypeRef, Value};

use super::Case;
use super::trace::{Content, Note, Notes, Place, Stop, Trace};
use super::variables::Variables;

/// A selection, or a selection set, with the type that it was written on.
#[derive(Clone, Copy)]
struct Scoped<'t> {
    node: Node<'t>,
    on: &'t str,
}

#[derive(Default)]
struct Collected<'t> {
    fields: Vec<(&'t str, Vec<Scoped<'t>>)>,
    notes: Notes,
}

struct Execution<'t> {
    model: &'t Model,
    document: Node<'t>,
    variables: Variables<'t>,
}

/// `None` for a subscription or an introspection query, which the wiring does not define.
pub fn trace(model: &Model, document: &Tree, case: &Case) -> Option<Trace> {
    let is_unwired = |node: Node| match node.kind() {
        Kind::Field => matches!(node.name(), Some("__schema" | "__type")),
        Kind::Operation => node.text() == "subscription",
        _ => false,
    };
    if document.nodes().any(is_unwired) {
        return None;
    }
    let mut notes = Notes::default();
    let result = execute(model, document.root(), case, &mut notes);
    Some(Trace { result, notes })
}

fn execute(model: &Model, document: Node, case: &Case, notes: &mut Notes) -> Result<Place, Stop> {
    let wanted = case.operation_name.as_deref();
    let operations = document.children_of(Kind::OperationDefinition);
    let operations = operations.filter(|it| wanted.is_none() || it.name() == wanted);
    let [operation] = operations.collect::<Vec<_>>()[..] else {
        return Err(Stop::NoSuchOperation);
    };
    let root_type = match operation.child(Kind::Operation).map(Node::text) {
        Some("mutation") => model.mutation.as_deref().ok_or(Stop::OPEN)?,
        _ => &model.query,
    };
    let execution = Execution {
        model,
        document,
        variables: Variables::coerce(model, operation, case.variables.as_deref(), notes)?,
    };
    let root = Object {
        type_name: root_type.to_owned(),
        position: Position::root(),
    };
    let mut notes = Notes::default();
    let content = execution.object(&root, root_type, [operation].into_iter(), &mut notes)?;
    Ok(Place::new(content, false, notes))
}

impl<'t> Execution<'t> {
    /// `holders` are the fields whose selection sets are merged, or the operation.
    fn object(
        &self,
        object: &Object,
        declared: &'t str,
        holders: impl Iterator<Item = Node<'t>>,
        notes: &mut Notes,
    ) -> Result<Content, Stop> {
        let mut collected = Collected::default();
        for node in holders {
            let holder = Scoped { node, on: declared };
            self.collect(&object.type_name, holder, &mut Vec::new(), &mut collected)?;
        }
        *notes |= collected.notes;
        let fields = collected.fields.iter();
        let fields = fields.map(|(key, set)| Ok((key.to_string(), self.field(object, set)?)));
        fields.collect::<Result<_, _>>().map(Content::Object)
    }

    /// `CollectFields()`
    fn collect(
        &self,
        object_type: &str,
        holder: Scoped<'t>,
        visited: &mut Vec<&'t str>,
        into: &mut Collected<'t>,
    ) -> Result<(), Stop> {
        let selections = holder.node.child(Kind::SelectionSet).ok_or(Stop::OPEN)?;
        for node in selections.children() {
            if self.is_left_out(node, &mut into.notes)? {
                continue;
            }
            let name = node.name().unwrap_or_default();
            let fragment = match node.kind() {
                Kind::Field => {
                    into.add(
                        node.child(Kind::Alias).map_or(name, Node::text),
                        node,
                        holder.on,
                    );
                    continue;
                }
                Kind::FragmentSpread if visited.contains(&name) => {
                    into.notes.add(Note::Merged);
                    continue;
                }
                Kind::FragmentSpread => {
                    visited.push(name);
                    let mut fragments = self.document.children_of(Kind::FragmentDefinition);
                    (fragments.find(|it| it.name() == Some(name))).ok_or(Stop::OPEN)?
                }
                _ => node,
            };
            let condition = fragment.child(Kind::NamedType).and_then(Node::name);
            if condition.is_none_or(|it| self.model.possible_types(it).contains(&object_type)) {
                into.notes.add(Note::Fragment);
                let is_union = condition.is_some_and(|it| self.model.is_union(it));
                into.notes.add_if(is_union, Note::UnionFragment);
                let on = condition.unwrap_or(holder.on);
                self.collect(object_type, Scoped { node: fragment, on }, visited, into)?;
            }
        }
        Ok(())
    }

    fn is_left_out(&self, selection: Node, notes: &mut Notes) -> Result<bool, Stop> {
        let mut is_left_out = false;
        for directive in selection.children_of(Kind::Directive) {
            let Some(name @ ("skip" | "include")) = directive.name() else {
                continue;
            };
            let mut own = Notes::default();
            let value = self.variables.given(directive, "if", &mut own);
            let holds = value
                .and_then(|it| it.as_bool())
                .ok_or(Stop::NullCondition)?;
            notes.add(Note::Condition);
            let is_by_default = holds && own.has(Note::VariableDefault);
            notes.add_if(is_by_default, Note::ConditionByDefault);
            is_left_out |= holds == (name == "skip");
        }
        Ok(is_left_out)
    }

    /// `ExecuteField()`
    fn field(&self, object: &Object, set: &[Scoped<'t>]) -> Result<Place, Stop> {
        let (first, mut notes) = (set[0], Notes::default());
        let (type_name, name) = (&object.type_name, first.node.name().unwrap_or_default());
        notes.add_if(set.len() > 1, Note::Merged);
        if name == "__typename" {
            notes.add(Note::Typename);
            let name = Content::Plain(type_name.as_str().into());
            return Ok(Place::new(name, true, notes));
        }
        let definition = self.model.field(type_name, name).ok_or(Stop::OPEN)?;
        let is_own = self.model.field(first.on, name) != Some(definition);
        notes.add_if(is_own, Note::OwnDefinition);
        notes.add_if(object.position.obeys(name, "slow"), Note::Slow);
        let ty = &definition.ty;
        let arguments = (self.variables).arguments(&definition.arguments, first.node, &mut notes);
        let arguments = match arguments {
            Ok(arguments) => arguments,
            Err(Misfit::Null) => {
                notes.add(Note::NullArgument);
                return Ok(error(ty, notes));
            }
            Err(_) => return Err(Stop::OPEN),
        };
        match (self.model).resolve(type_name, &object.position, name, &arguments) {
            Ok(value) => self.complete(ty, set, value, notes),
            Err(_) => Ok(error(ty, notes)),
        }
    }

    /// `CompleteValue()`
    fn complete(
        &self,
        ty: &'t TypeRef,
        set: &[Scoped<'t>],
        value: Value,
        mut notes: Notes,
    ) -> Result<Place, Stop> {
        let content = match (value, ty.nullable()) {
            (Value::Null, _) if ty.is_non_null() => return Ok(error(ty, notes)),
            (Value::Null, _) => Content::Plain(serde_json::Value::Null),
            (Value::Leaf(Leaf::Unfit(value)), _) => {
                notes.add_if(value.is_number(), Note::Unfit);
                return Ok(error(ty, notes));
            }
            (Value::Leaf(leaf), _) => Content::Plain(leaf.into()),
            (Value::List(items), TypeRef::List(item)) => {
                let is_nested = matches!(item.nullable(), TypeRef::List(_));
                notes.add_if(is_nested, Note::NestedList);
                let items = items.into_iter().map(|value| {
                    let mut own = Notes::default();
                    own.add_if(matches!(value, Value::Null), Note::NullItem);
                    let is_unfit = matches!(value, Value::Leaf(Leaf::Unfit(_)));
                    own.add_if(is_unfit, Note::RaisedInList);
                    self.complete(item, set, value, own)
                });
                Content::List(items.collect::<Result<_, _>>()?)
            }
            (Value::Object(object), TypeRef::Named(declared)) => {
                let fields = set.iter().map(|it| it.node);
                self.object(&object, declared, fields, &mut notes)?
            }
            _ => unreachable!("the wiring's values have the shape of their types"),
        };
        Ok(Place::new(content, ty.is_non_null(), notes))
    }
}

fn error(ty: &TypeRef, mut notes: Notes) -> Place {
    notes.add(Note::Raised);
    Place::new(Content::Error, ty.is_non_null(), notes)
}

impl<'t> Collected<'t> {
    fn add(&mut self, key: &'t str, node: Node<'t>, on: &'t str) {
        let field = Scoped { node, on };
        match self.fields.iter_mut().find(|(known, _)| *known == key) {
            Some((_, set)) => set.push(field),
            None => self.fields.push((key, vec![field])),
        }
    }
}
