//! The simulated subgraphs. Each validates a fetch against its own schema, and knows no more of an
//! entity than it is told: it finds one by a key, and works out a `@requires` field from what it
//! was sent.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use gqlconform_reference::execution::{self, Note, are_alike, execute_with};
use gqlconform_reference::schema::{Field, InputValue, Schema};
use gqlconform_reference::validation::{Certainty, validate};
use gqlconform_reference::wiring::{self, Arguments, Object, Wiring};
use gqlconform_reference::{Edition, Goal, Kind, Tree, parse};
use serde_json::{Value, json};

use crate::entities::{Datum, Entities, Entity, Variant};
use crate::field_set::{FieldSet, Selection};
use crate::judge::{Flaw, Unjudged};
use crate::subgraphs::{Sort, TYPENAME};
use crate::supergraph::Supergraph;

/// Why a subgraph answers a valid fetch with an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// A representation has no `__typename` of an entity of that subgraph.
    UnknownType,
    /// No entity has the representation's key.
    UnknownKey,
    RequiredFieldMissing,
    RequiredFieldWrong,
    /// The field is external or overridden, and not provided here.
    NotItsField,
}

/// Why a fetch has no data.
pub enum Halt {
    Flaw(Flaw),
    Unjudged(Unjudged),
}

/// All subgraphs of a supergraph, for the time of one request.
pub struct Services<'s> {
    supergraph: &'s Supergraph,
    entities: Entities<'s>,
    /// Every entity that some subgraph has given. A right plan asks about no other.
    given: RefCell<Vec<Entity<'s>>>,
    /// Valid fetches, by subgraph and text.
    documents: Documents,
    pub(crate) first_mistake: RefCell<Option<Flaw>>,
    has_an_ambiguous_key: Cell<bool>,
}

pub(crate) type Documents = Rc<RefCell<HashMap<(usize, String), Rc<Tree>>>>;

/// An entity as one subgraph has it.
#[derive(Clone)]
struct Held<'s, 'r> {
    entity: Entity<'s>,
    /// What `@provides` promises of it.
    provided: Vec<&'s FieldSet>,
    representation: Option<&'r Value>,
}

/// One subgraph at work on one fetch.
struct Fetching<'f, 's> {
    services: &'f Services<'s>,
    at: usize,
    representations: &'f [Value],
    held: RefCell<Vec<Held<'s, 'f>>>,
}

impl<'s> Services<'s> {
    /// `variant` is that of a [`Wrong`](crate::Wrong) response, or the default.
    pub fn new(supergraph: &'s Supergraph, variant: &Variant) -> Self {
        Self::sharing(supergraph, variant, Documents::default())
    }

    pub(crate) fn sharing(
        supergraph: &'s Supergraph,
        variant: &Variant,
        documents: Documents,
    ) -> Self {
        Self {
            supergraph,
            entities: Entities::new(supergraph, variant),
            given: RefCell::default(),
            documents,
            first_mistake: RefCell::default(),
            has_an_ambiguous_key: Cell::new(false),
        }
    }

    /// A subgraph's response, as a real router gets it.
    pub fn respond(&self, subgraph: &str, operation: &str, variables: Arguments) -> Value {
        let (data, flaw) = match self.fetch(subgraph, operation, variables) {
            Ok(data) => (data, self.first_mistake.take()),
            Err(Halt::Flaw(flaw)) => (Value::Null, Some(flaw)),
            Err(Halt::Unjudged(why)) => return json!({"errors": [{"message": why.0}]}),
        };
        match flaw {
            Some(flaw) => json!({"data": data, "errors": [{"message": flaw.to_string()}]}),
            None => json!({"data": data}),
        }
    }

    /// The response's `data`.
    pub(crate) fn fetch(
        &self,
        subgraph: &str,
        operation: &str,
        mut variables: Arguments,
    ) -> Result<Value, Halt> {
        let invalid = |why| {
            let (subgraph, operation) = (subgraph.to_owned(), operation.to_owned());
            Halt::Flaw(Flaw::InvalidFetch {
                subgraph,
                operation,
                why,
            })
        };
        let at = self
            .supergraph
            .subgraphs
            .names()
            .position(|it| it == subgraph);
        let at = at.ok_or_else(|| invalid("a subgraph that the supergraph lacks"))?;
        let schema = (self.supergraph.served(at)).ok_or(Halt::Unjudged(Unjudged::NOT_COMPOSED))?;
        let document = self.document(at, schema, operation).map_err(invalid)?;

        // The reference takes only strings for a custom scalar, so each representation goes by its number.
        let (mut representations, mut root) = (Vec::new(), "");
        for operation in document.root().children_of(Kind::OperationDefinition) {
            root = schema.root(operation.operation()).unwrap_or_default();
            let definitions = operation
                .children_of(Kind::VariableDefinition)
                .map(InputValue::read);
            for definition in definitions.filter(|it| it.ty.name() == "_Any") {
                for item in (variables
                    .get_mut(&definition.name)
                    .and_then(Value::as_array_mut))
                .into_iter()
                .flatten()
                {
                    representations.push(std::mem::replace(
                        item,
                        representations.len().to_string().into(),
                    ));
                }
            }
        }
        let fetching = Fetching {
            services: self,
            at,
            representations: &representations,
            held: RefCell::new(vec![Held::of(Entity::root(root))]),
        };
        let variables = Value::Object(variables).to_string();
        let request = execution::Request {
            document: &document,
            operation_name: None,
            variables: Some(&variables),
            wiring: Wiring::default(),
        };
        let trace = execute_with(schema, request, &|parent, _, field, arguments| {
            fetching.resolve(parent, field, arguments)
        });
        match trace.map_err(|it| Halt::Unjudged(it.into()))?.result {
            _ if self.has_an_ambiguous_key.get() => Err(Halt::Unjudged(Unjudged(
                "two simulated entities have the same key",
            ))),
            Err(stop) if stop.is_open() => Err(Halt::Unjudged(Unjudged::OPEN)),
            Err(execution::Stop::NoSuchOperation) => Err(invalid("no single operation")),
            Err(_) => Err(invalid(
                "a variable that has no value, or one of another type",
            )),
            Ok(place) if place.all_notes.has(Note::NullArgument) => {
                Err(invalid("null for an argument that must have a value"))
            }
            Ok(place) => Ok(serde_json::to_value(place.data()).unwrap_or_default()),
        }
    }

    /// The error says what the fetch has that is not valid.
    fn document(
        &self,
        at: usize,
        schema: &Schema,
        operation: &str,
    ) -> Result<Rc<Tree>, &'static str> {
        let key = (at, operation.to_owned());
        if let Some(document) = self.documents.borrow().get(&key) {
            return Ok(Rc::clone(document));
        }
        let document =
            parse(operation, Goal::Executable, Edition::default()).map_err(|_| "a syntax error")?;
        let breaches = validate(schema, &document).unwrap_or_default();
        match breaches
            .iter()
            .find(|it| it.problem.certainty() == Certainty::EveryEdition)
        {
            Some(breach) => Err(breach.problem.phrase()),
            None => Ok(Rc::clone(
                self.documents
                    .borrow_mut()
                    .entry(key)
                    .or_insert(Rc::new(document)),
            )),
        }
    }

    /// The true value of a field of a field set.
    fn value(&self, entity: &Entity<'s>, selection: &Selection) -> Option<Datum<'s>> {
        let (model, given) = (&self.supergraph.schema.model, selection.given());
        let coerced = |it: &InputValue| {
            let value = given.get(&it.name).map(|value| {
                model
                    .coerce(&it.ty, value, &mut |_| {})
                    .unwrap_or(value.clone())
            });
            Some((it.name.clone(), value.or_else(|| model.default_of(it))?))
        };
        let arguments = model
            .field(entity.type_name, &selection.name)?
            .arguments
            .iter();
        self.entities.value(
            entity,
            &selection.name,
            &arguments.filter_map(coerced).collect(),
        )
    }

    fn fields<'f>(&self, entity: &Entity<'s>, set: &'f FieldSet) -> Vec<&'f Selection> {
        let mut fields = set.fields(&|on| self.supergraph.schema.is_within(entity.type_name, on));
        fields.retain(|it| it.name != TYPENAME);
        fields
    }

    /// Whether `sent` has the true value of each field.
    fn agrees(&self, entity: &Entity<'s>, set: &FieldSet, sent: &Value) -> bool {
        self.fields(entity, set).into_iter().all(|field| {
            let both = sent.get(&field.name).zip(self.value(entity, field));
            both.is_some_and(|(sent, datum)| self.is_same(datum, &field.inner, sent))
        })
    }

    fn is_same(&self, datum: Datum<'s>, set: &FieldSet, sent: &Value) -> bool {
        match (datum, sent) {
            (Datum::Leaf(leaf), _) => are_alike(&leaf.into(), sent),
            (Datum::Entity(entity), _) => self.agrees(&entity, set, sent),
            (Datum::List(items), Value::Array(sent)) => {
                items.len() == sent.len()
                    && items
                        .into_iter()
                        .zip(sent)
                        .all(|(it, sent)| self.is_same(it, set, sent))
            }
            _ => false,
        }
    }
}

impl<'s> Held<'s, '_> {
    fn of(entity: Entity<'s>) -> Self {
        Self {
            entity,
            provided: Vec::new(),
            representation: None,
        }
    }
}

impl<'f, 's> Fetching<'f, 's> {
    fn resolve(
        &self,
        parent: &Object,
        field: &Field,
        arguments: &Arguments,
    ) -> Option<wiring::Value> {
        let (services, name) = (self.services, &*field.name);
        if name == "_entities" {
            let numbers = arguments.get("representations")?.as_array()?.iter();
            let found = numbers.map(|it| {
                self.find(
                    self.representations
                        .get(it.as_str()?.parse::<usize>().ok()?)?,
                )
            });
            return Some(wiring::Value::List(
                found
                    .map(|it| it.map_or(wiring::Value::Null, wiring::Value::Object))
                    .collect(),
            ));
        }
        let held = self.held.borrow()[parent.number()].clone();
        let member = services.supergraph.subgraphs.list[self.at].field(&parent.type_name, name)?;
        let site = || format!("{}.{name}", parent.type_name);
        if !self.has(&held, name) && held.representation.is_none_or(|it| it.get(name).is_none()) {
            return self.fail(Mistake::NotItsField, site());
        }
        if let Some(mistake) = self.lack(&held, &member.requires) {
            return self.fail(mistake, site());
        }
        let mut provided = self.provided_within(&held, name).unwrap_or_default();
        provided.extend(Some(&member.provides).filter(|it| !it.is_empty()));
        let is_a_stand_in = (services.supergraph.subgraphs.list[self.at].named(member.type_name()))
            .is_some_and(|it| it.sort == Sort::InterfaceObject);
        let datum = services.entities.value(&held.entity, name, arguments)?;
        Some(datum.into_value(&mut |entity| {
            services.given.borrow_mut().push(entity.clone());
            let type_name = if is_a_stand_in {
                member.type_name()
            } else {
                entity.type_name
            };
            self.hold(
                type_name,
                Held {
                    provided: provided.clone(),
                    ..Held::of(entity)
                },
            )
        }))
    }

    fn hold(&self, type_name: &str, held: Held<'s, 'f>) -> Object {
        let mut all = self.held.borrow_mut();
        all.push(held);
        Object::numbered(type_name, all.len() - 1)
    }

    fn fail<T>(&self, mistake: Mistake, site: String) -> Option<T> {
        let subgraph = self.services.supergraph.subgraphs.list[self.at]
            .name
            .clone();
        (self.services.first_mistake.borrow_mut()).get_or_insert(Flaw::Mistake {
            subgraph,
            mistake,
            site,
        });
        None
    }

    /// The entity that a representation stands for.
    fn find(&self, representation: &'f Value) -> Option<Object> {
        let (services, supergraph) = (self.services, self.services.supergraph);
        let ty = representation[TYPENAME]
            .as_str()
            .and_then(|it| supergraph.subgraphs.list[self.at].named(it));
        let Some(ty) = ty.filter(|it| it.resolvable_keys().next().is_some()) else {
            return self.fail(Mistake::UnknownType, representation.to_string());
        };
        let is_it = |it: &&Entity<'s>| {
            supergraph.schema.is_within(it.type_name, &ty.name)
                && ty
                    .resolvable_keys()
                    .any(|key| services.agrees(it, key, representation))
        };
        let given = services.given.borrow();
        let mut found = given.iter().filter(is_it);
        let Some(entity) = found.next() else {
            return self.fail(Mistake::UnknownKey, representation.to_string());
        };
        services
            .has_an_ambiguous_key
            .set(services.has_an_ambiguous_key.get() || found.any(|it| it != entity));
        let type_name = if ty.sort == Sort::Interface {
            entity.type_name
        } else {
            &ty.name
        };
        Some(self.hold(
            type_name,
            Held {
                representation: Some(representation),
                ..Held::of(entity.clone())
            },
        ))
    }

    /// What is provided within a field. `None` if the field itself is not.
    fn provided_within(&self, held: &Held<'s, '_>, name: &str) -> Option<Vec<&'s FieldSet>> {
        let fields = held
            .provided
            .iter()
            .flat_map(|set| self.services.fields(&held.entity, set));
        let within: Vec<_> = fields
            .filter(|it| it.name == name)
            .map(|it| &it.inner)
            .collect();
        (!within.is_empty()).then_some(within)
    }

    /// Whether the subgraph can give a field here with no help.
    fn has(&self, held: &Held<'s, '_>, name: &str) -> bool {
        let (supergraph, subgraphs) = (
            self.services.supergraph,
            &self.services.supergraph.subgraphs,
        );
        let views = || supergraph.views(self.at, held.entity.type_name);
        views().any(|it| subgraphs.own_field(self.at, &it.name, name).is_some())
            || self.provided_within(held, name).is_some()
            || views().any(|it| {
                subgraphs.list[self.at]
                    .key_fields()
                    .contains(&(&it.name, name))
            })
    }

    /// What is wrong with what the subgraph has of the fields that one of its own requires.
    fn lack(&self, held: &Held<'s, '_>, required: &FieldSet) -> Option<Mistake> {
        self.services
            .fields(&held.entity, required)
            .into_iter()
            .find_map(|field| {
                let sent = held.representation.and_then(|it| it.get(&field.name));
                if sent.is_none() && !self.has(held, &field.name) {
                    return Some(Mistake::RequiredFieldMissing);
                }
                let provided = self.provided_within(held, &field.name).unwrap_or_default();
                self.lack_within(
                    self.services.value(&held.entity, field)?,
                    &field.inner,
                    sent,
                    &provided,
                )
            })
    }

    fn lack_within(
        &self,
        datum: Datum<'s>,
        required: &FieldSet,
        sent: Option<&Value>,
        provided: &[&'s FieldSet],
    ) -> Option<Mistake> {
        match (datum, sent) {
            (Datum::Leaf(leaf), _) => {
                (!are_alike(&leaf.into(), sent?)).then_some(Mistake::RequiredFieldWrong)
            }
            (Datum::Entity(entity), None | Some(Value::Object(_))) => self.lack(
                &Held {
                    entity,
                    provided: provided.to_vec(),
                    representation: sent,
                },
                required,
            ),
            (Datum::List(items), _)
                if sent
                    .is_none_or(|it| it.as_array().is_some_and(|it| it.len() == items.len())) =>
            {
                let mut items = items.into_iter().enumerate();
                items.find_map(|(at, it)| {
                    self.lack_within(it, required, sent.map(|sent| &sent[at]), provided)
                })
            }
            _ => Some(Mistake::RequiredFieldWrong),
        }
    }
}
