//! Section 6 of the spec, run on the [wiring](crate::wiring). It gives the right response, every
//! error that an engine may report, and the reason for each part.

mod coerce;
mod introspection;
mod json;
mod trace;
mod variables;

use std::cell::Cell;

use crate::schema::{Field, Model, Schema, TypeRef};
use crate::wiring::{Arguments, Leaf, Object, Position, Value, Wiring};
use crate::{Kind, Node, Tree, with_room};
pub use coerce::{Misfit, Step, literal_value};
pub use introspection::{Freedom, Introspected};
pub use json::{Json, are_alike};
pub use trace::{Content, Note, Notes, Place, Stop, Trace};
use variables::Variables;

/// Fragments can make a response exponentially larger than its request, and far deeper.
const MOST_PLACES: usize = 100_000;
const DEEPEST_PLACE: usize = 100;

/// What to execute.
#[derive(Clone, Copy)]
pub struct Request<'r> {
    /// It must be valid.
    pub document: &'r Tree,
    pub operation_name: Option<&'r str>,
    /// JSON text.
    pub variables: Option<&'r str>,
    pub wiring: Wiring,
}

/// Resolves a field of an object, given its response name, its definition and its arguments.
/// `None` raises an error. A value must have the shape of the field's type.
pub type Resolver<'r> = &'r dyn Fn(&Object, &str, &Field, &Arguments) -> Option<Value>;

/// Why a request has no trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Untraced {
    #[error("the resolvers define no subscriptions")]
    Subscription,
    #[error("`@defer` and `@stream` are in no published edition of the spec")]
    Incremental,
    #[error("introspection's lists have no fixed order, so their items must be asked for `name`")]
    UnnamedItems,
    #[error(
        "the spec does not say how to print a default that gives a custom scalar a list or an object"
    )]
    OpenDefault,
    #[error(
        "the response has more than {MOST_PLACES} values, or nests more than {DEEPEST_PLACE} deep"
    )]
    TooLarge,
}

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
    schema: &'t Schema,
    model: &'t Model,
    document: Node<'t>,
    variables: Variables<'t>,
    wiring: Wiring,
    resolver: Option<Resolver<'t>>,
    size: &'t Size,
}

/// Of the response so far.
#[derive(Default)]
struct Size {
    places: Cell<usize>,
    depth: Cell<usize>,
    untraced: Cell<Option<Untraced>>,
}

/// `ExecuteRequest()`
pub fn execute(schema: &Schema, request: Request<'_>) -> Result<Trace, Untraced> {
    trace(schema, request, None)
}

/// As [`execute`], with `resolver` in place of the request's wiring. The root is the
/// [numbered](Object::numbered) object 0.
pub fn execute_with(
    schema: &Schema,
    request: Request<'_>,
    resolver: Resolver<'_>,
) -> Result<Trace, Untraced> {
    trace(schema, request, Some(resolver))
}

fn trace(
    schema: &Schema,
    request: Request<'_>,
    resolver: Option<Resolver<'_>>,
) -> Result<Trace, Untraced> {
    for node in request.document.nodes() {
        match (node.kind(), node.name().unwrap_or(node.text())) {
            (Kind::Directive, "defer" | "stream") => return Err(Untraced::Incremental),
            (Kind::Operation, "subscription") => return Err(Untraced::Subscription),
            _ => {}
        }
    }
    let (mut notes, size) = (Notes::default(), Size::default());
    let result = root(schema, request, resolver, &size, &mut notes);
    size.untraced.get().map_or(Ok(Trace { result, notes }), Err)
}

fn root(
    schema: &Schema,
    request: Request<'_>,
    resolver: Option<Resolver<'_>>,
    size: &Size,
    notes: &mut Notes,
) -> Result<Place, Stop> {
    let (model, document) = (&schema.model, request.document.root());
    let wanted = request.operation_name;
    let operations = document.children_of(Kind::OperationDefinition);
    let operations = operations.filter(|it| wanted.is_none() || it.name() == wanted);
    let [operation] = operations.collect::<Vec<_>>()[..] else {
        return Err(Stop::NoSuchOperation);
    };
    let root_type = schema.root(operation.operation()).ok_or(Stop::OPEN)?;
    let execution = Execution {
        schema,
        size,
        wiring: request.wiring,
        resolver,
        model,
        document,
        variables: Variables::coerce(model, operation, request.variables, notes)?,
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
                    into.add(node.response_name(), node, holder.on);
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
            let condition = fragment.type_condition();
            if condition.is_none_or(|it| self.schema.is_within(object_type, it)) {
                into.notes.add(Note::Fragment);
                let is_union = condition.is_some_and(|it| self.model.is_union(it));
                into.notes.add_if(is_union, Note::UnionFragment);
                let on = condition.unwrap_or(holder.on);
                let fragment = Scoped { node: fragment, on };
                with_room(|| self.collect(object_type, fragment, visited, into))?;
            } else {
                into.notes.add(Note::FragmentPassedOver);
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
        notes.add_if(is_left_out, Note::LeftOut);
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
        if name.starts_with("__") {
            return self.introspect(set, notes);
        }
        let definition = self.model.field(type_name, name).ok_or(Stop::OPEN)?;
        let is_own = self.model.field(first.on, name) != Some(definition);
        notes.add_if(is_own, Note::OwnDefinition);
        let is_slow = self.wiring == Wiring::Echo && object.position.obeys(name, "slow");
        notes.add_if(is_slow, Note::Slow);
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
        let resolved = match (self.resolver, self.wiring) {
            (Some(resolve), _) => {
                resolve(object, first.node.response_name(), definition, &arguments)
            }
            (None, Wiring::Echo) => (self.model)
                .resolve(type_name, &object.position, name, &arguments)
                .ok(),
            (None, Wiring::Constant) => Some(self.schema.constant(ty).ok_or(Stop::OPEN)?),
        };
        match resolved {
            Some(value) => self.complete(ty, set, value, notes),
            None => Ok(error(ty, notes)),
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
        let depth = self.size.add_a_place()?;
        notes.add_if(matches!(value, Value::Null), Note::NullResult);
        notes.add_if(
            matches!(&value, Value::List(items) if items.is_empty()),
            Note::EmptyResult,
        );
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
                    self.size.depth.set(depth + 1);
                    self.complete(item, set, value, own)
                });
                let items: Vec<_> = items.collect::<Result<_, _>>()?;
                notes.add_if(
                    items.iter().any(|it| it.all_notes.has(Note::Raised)),
                    Note::WithinItem,
                );
                notes.add_if(items.iter().any(|it| it.has_failed), Note::FailedItem);
                Content::List(items)
            }
            (Value::Object(object), TypeRef::Named(declared)) => {
                let fields = set.iter().map(|it| it.node);
                self.size.depth.set(depth + 1);
                self.object(&object, declared, fields, &mut notes)?
            }
            _ => unreachable!("the wiring's values have the shape of their types"),
        };
        self.size.depth.set(depth);
        Ok(Place::new(content, ty.is_non_null(), notes))
    }
}

impl Size {
    /// Gives the depth at which it lies.
    fn add_a_place(&self) -> Result<usize, Stop> {
        let (places, depth) = (self.places.get(), self.depth.get());
        if places == MOST_PLACES || depth >= DEEPEST_PLACE {
            return Err(self.give_up(Untraced::TooLarge));
        }
        self.places.set(places + 1);
        Ok(depth)
    }

    fn give_up(&self, why: Untraced) -> Stop {
        self.untraced.set(Some(why));
        Stop::OPEN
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
