//! Comparing what a plan gives with what one server would.

use std::cell::RefCell;
use std::fmt;

use gqlconform_reference::execution::{self, Json, Note, Untraced, execute_with};
use gqlconform_reference::schema::InputValue;
use gqlconform_reference::wiring::{Arguments, Object, Wiring};
use gqlconform_reference::{Kind, Node, Tree};
use serde_json::{Value, json};

use crate::entities::{Entities, Entity};
use crate::plan::Plan;
use crate::projection::project;
use crate::router::Router;
use crate::services::{Documents, Halt, Mistake, Services};
use crate::supergraph::Supergraph;

/// A plan is run once for each type that a field may give, up to this many times.
const MOST_VARIANTS: usize = 4;

/// A client's request.
#[derive(Clone, Copy)]
pub struct Request<'r> {
    /// It must be valid against what clients see of the supergraph.
    pub document: &'r Tree,
    pub operation_name: Option<&'r str>,
    /// JSON text.
    pub variables: Option<&'r str>,
}

/// Why a plan is neither right nor wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unjudged(pub &'static str);

impl Unjudged {
    pub const NOT_COMPOSED: Self = Self("the supergraph breaks a rule of composition");
    pub(crate) const OPEN: Self =
        Self("the spec does not settle the value of an argument or a variable");
}

impl From<Untraced> for Unjudged {
    fn from(why: Untraced) -> Self {
        Self(match why {
            Untraced::Subscription => "subscriptions are not simulated",
            Untraced::Incremental => "`@defer` and `@stream` are not simulated",
            _ => "the response is too large",
        })
    }
}

/// The first thing that goes wrong as a plan runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// `why` is what the fetch has that is not valid.
    InvalidFetch {
        subgraph: String,
        operation: String,
        why: &'static str,
    },
    /// `site` is a field, or a representation.
    Mistake {
        subgraph: String,
        mistake: Mistake,
        site: String,
    },
    /// Every fetch succeeds, and the response lacks a value or has another, at this path.
    Data { path: String, is_missing: bool },
}

#[derive(Debug)]
pub struct Wrong {
    pub flaw: Flaw,
    /// Which of the simulated sets of entities shows it.
    pub variant: usize,
    /// The `data` that one server gives.
    pub expected: Json,
    /// The `data` that the plan gives. An invalid fetch ends the plan.
    pub seen: Json,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidFetch {
                subgraph,
                operation,
                why,
            } => {
                write!(
                    f,
                    "The fetch `{operation}` is not valid in the subgraph `{subgraph}`, as it has {why}"
                )
            }
            Self::Mistake {
                subgraph,
                mistake,
                site,
            } => {
                write!(f, "The subgraph `{subgraph}` ")?;
                match mistake {
                    Mistake::UnknownType => write!(
                        f,
                        "is sent `{site}`, which is of no type that it can look up"
                    ),
                    Mistake::UnknownKey => {
                        write!(f, "is sent `{site}`, which has the key of no entity")
                    }
                    Mistake::RequiredFieldMissing => {
                        write!(f, "is asked for `{site}` without a field that it requires")
                    }
                    Mistake::RequiredFieldWrong => write!(
                        f,
                        "is asked for `{site}` with a wrong value of a field that it requires"
                    ),
                    Mistake::NotItsField => {
                        write!(f, "is asked for `{site}`, which it does not resolve there")
                    }
                }
            }
            Self::Data {
                path,
                is_missing: true,
            } => write!(f, "The response lacks the value of `{path}`"),
            Self::Data { path, .. } => write!(f, "The response has a wrong value at `{path}`"),
        }
    }
}

impl Wrong {
    /// Whether a real router's response is other than one server's.
    pub fn is_shown_by(&self, response: &Json) -> bool {
        let data = response.get("data").unwrap_or(&Json::NULL);
        response.get("errors").is_some() || difference(&self.expected, data).is_some()
    }
}

impl<'r> Request<'r> {
    fn to_execute(self) -> execution::Request<'r> {
        execution::Request {
            document: self.document,
            operation_name: self.operation_name,
            variables: self.variables,
            wiring: Wiring::default(),
        }
    }

    fn operation(self) -> Option<Node<'r>> {
        let mut operations = self.document.root().children_of(Kind::OperationDefinition);
        operations.find(|it| self.operation_name.is_none() || it.name() == self.operation_name)
    }

    /// A router fills in the defaults before it plans.
    fn variables_with_defaults(self) -> Arguments {
        let mut variables: Arguments = self
            .variables
            .and_then(|it| serde_json::from_str(it).ok())
            .unwrap_or_default();
        let definitions = self
            .operation()
            .into_iter()
            .flat_map(|it| it.children_of(Kind::VariableDefinition));
        for InputValue {
            name,
            written_default,
            ..
        } in definitions.map(InputValue::read)
        {
            if let Some(default) = written_default {
                variables.entry(name).or_insert(default);
            }
        }
        variables
    }
}

impl Supergraph {
    /// `None` if the plan gives the response that one server would.
    pub fn judge(&self, request: Request<'_>, plan: &Plan) -> Result<Option<Wrong>, Unjudged> {
        let (mut variables, documents) = (request.variables_with_defaults(), Documents::default());
        variables.extend(plan.variables.clone());
        let mut variants = 1;
        for variant in 0..MOST_VARIANTS {
            if variant == variants {
                break;
            }
            let entities = Entities::new(self, variant);
            let expected = self.data_of_one_server(request, &entities)?;
            variants = variants.max(entities.most_choices.get());

            let (services, mut data) = (
                Services::sharing(self, variant, documents.clone()),
                json!({}),
            );
            let router = Router {
                supergraph: self,
                services: &services,
                variables: &variables,
            };
            let invalid_fetch = match plan
                .node
                .as_ref()
                .map_or(Ok(()), |it| router.run(it, &mut data))
            {
                Err(Halt::Unjudged(why)) => return Err(why),
                Err(Halt::Flaw(flaw)) => Some(flaw),
                Ok(()) => None,
            };
            let seen = project(&self.schema, request.to_execute(), &data);
            let of_data = || {
                difference(&expected, &seen).map(|(path, is_missing)| Flaw::Data {
                    path: format!("data{path}"),
                    is_missing,
                })
            };
            if let Some(flaw) = invalid_fetch
                .or(services.first_mistake.take())
                .or_else(of_data)
            {
                let wrong = Wrong {
                    flaw,
                    variant,
                    expected,
                    seen,
                };
                return self
                    .keeps_the_rules()
                    .then_some(Some(wrong))
                    .ok_or(Unjudged::NOT_COMPOSED);
            }
        }
        Ok(None)
    }

    fn data_of_one_server<'s>(
        &'s self,
        request: Request<'_>,
        entities: &Entities<'s>,
    ) -> Result<Json, Unjudged> {
        let root = request
            .operation()
            .and_then(|it| self.schema.root(it.operation()));
        let held = RefCell::new(vec![Entity::root(root.unwrap_or_default())]);
        let trace = execute_with(
            &self.schema,
            request.to_execute(),
            &|parent, _, field, arguments| {
                let mut held = held.borrow_mut();
                let datum = entities.value(&held[parent.number()], &field.name, arguments)?;
                Some(datum.into_value(&mut |entity| {
                    let object = Object::numbered(entity.type_name, held.len());
                    held.push(entity);
                    object
                }))
            },
        );
        match trace?.result {
            Err(stop) if stop.is_open() => Err(Unjudged::OPEN),
            Err(_) => Err(Unjudged(
                "a router refuses its variables, or its operation's name",
            )),
            Ok(place) if place.all_notes.has(Note::NullArgument) => Err(Unjudged(
                "a variable is null where an argument must have a value",
            )),
            Ok(place) if place.all_notes.has(Note::Raised) => Err(Unjudged(
                "a field has no value that each of its subgraphs can give",
            )),
            Ok(place) => Ok(place.data()),
        }
    }
}

/// The path of the first difference, and whether a value is missing there. Keys may be in any order.
fn difference(expected: &Json, seen: &Json) -> Option<(String, bool)> {
    let within = |step: &dyn fmt::Display, expected, seen| {
        difference(expected, seen).map(|(path, is_missing)| (format!(".{step}{path}"), is_missing))
    };
    match (expected, seen) {
        (Json::Object(fields), Json::Object(others)) => {
            let mut extra = others.iter().filter(|it| expected.get(&it.0).is_none());
            (fields
                .iter()
                .find_map(|(key, it)| within(key, it, seen.get(key).unwrap_or(&Json::NULL))))
            .or_else(|| Some((format!(".{}", extra.next()?.0), false)))
        }
        (Json::List(items), Json::List(others)) if items.len() == others.len() => {
            (items.iter().zip(others).enumerate())
                .find_map(|(at, (it, other))| within(&at, it, other))
        }
        (Json::Plain(one), Json::Plain(other)) if execution::are_alike(one, other) => None,
        _ => Some((String::new(), *seen == Json::Plain(Value::Null))),
    }
}
