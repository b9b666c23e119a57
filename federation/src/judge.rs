//! Comparing what a plan gives with what one server would.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use gqlconform_reference::execution::{self, Json, Note, Untraced, execute_with};
use gqlconform_reference::schema::InputValue;
use gqlconform_reference::wiring::{Arguments, Object, Wiring};
use gqlconform_reference::{Kind, Node, Tree};
use serde_json::{Value, json};

use crate::entities::{Entities, Entity, Variant};
use crate::plan::Plan;
use crate::projection::project;
use crate::router::Router;
use crate::services::{Documents, Halt, Mistake, Services};
use crate::supergraph::Supergraph;

/// A sample runs a plan once for each type that a field may give, up to this many times.
const SAMPLE_RUNS: usize = 4;
const MOST_RUNS: usize = 1024;

/// In how many ways a plan is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// With the request's variables and a few types. For cases of which there are always more.
    Sample,
    /// Then with every value of the variables of `@skip` and `@include`, and every type.
    Whole,
}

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
    pub variant: Variant,
    /// The variables that show it, as JSON text, if the request's own do not.
    pub other_variables: Option<String>,
    /// The `data` that one server gives.
    pub expected: Json,
    /// The `data` that the plan gives. An invalid fetch ends the plan.
    pub seen: Json,
}

enum Run {
    Right { most_choices: Vec<usize> },
    Wrong(Wrong),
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

    /// `None` unless it names exactly one.
    pub fn operation(self) -> Option<Node<'r>> {
        let operations = self.document.root().children_of(Kind::OperationDefinition);
        let name = self.operation_name;
        let mut named = operations.filter(|it| name.is_none() || it.name() == name);
        named.next().filter(|_| named.next().is_none())
    }

    /// The operation's variables that `@skip` or `@include` is given.
    fn conditions(self) -> BTreeSet<&'r str> {
        let is_a_condition = |it: &Node<'_>| {
            it.kind() == Kind::Directive && matches!(it.name(), Some("skip" | "include"))
        };
        let defined = (self.operation().into_iter())
            .flat_map(|it| it.children_of(Kind::VariableDefinition))
            .map(|it| InputValue::read(it).name);
        let defined: BTreeSet<_> = defined.collect();
        (self.document.nodes().filter(is_a_condition))
            .flat_map(|it| it.children_of(Kind::Argument))
            .flat_map(|it| it.children_of(Kind::Variable))
            .filter_map(|it| it.name().filter(|name| defined.contains(*name)))
            .collect()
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
    pub fn judge(
        &self,
        request: Request<'_>,
        plan: &Plan,
        effort: Effort,
    ) -> Result<Option<Wrong>, Unjudged> {
        let documents = Documents::default();
        let (mut first_step, mut most) = (0, 1);
        while first_step < most.min(SAMPLE_RUNS) {
            match self.run(request, plan, Variant(vec![first_step]), &documents)? {
                Run::Wrong(wrong) => return Ok(Some(wrong)),
                Run::Right { most_choices } => {
                    most = most_choices.into_iter().fold(most, usize::max)
                }
            }
            first_step += 1;
        }
        match effort {
            Effort::Sample => Ok(None),
            Effort::Whole => self.run_in_every_way(request, plan, &documents),
        }
    }

    fn run_in_every_way(
        &self,
        request: Request<'_>,
        plan: &Plan,
        documents: &Documents,
    ) -> Result<Option<Wrong>, Unjudged> {
        let (conditions, mut runs) = (request.conditions(), 0);
        let given = request.variables_with_defaults();
        for flips in 0..2_usize.saturating_pow(conditions.len() as u32) {
            let mut variables = given.clone();
            // Counted from both ends, since a selection may need all of its conditions turned.
            let is_flipped =
                |at: usize| ((flips / 2).checked_shr(at as u32).unwrap_or(0) ^ flips) % 2 == 1;
            for (_, &name) in (conditions.iter().enumerate()).filter(|it| is_flipped(it.0)) {
                variables.insert(name.into(), (given.get(name) != Some(&json!(true))).into());
            }
            let other_variables = (flips > 0).then(|| Value::from(variables).to_string());
            let request = Request {
                variables: other_variables.as_deref().or(request.variables),
                ..request
            };
            let mut next = Some(Variant::default());
            while let Some(variant) = next {
                runs += 1;
                if runs > MOST_RUNS {
                    return Err(Unjudged(
                        "its types and conditions give too many ways to run the plan; those tried were right",
                    ));
                }
                next = match self.run(request, plan, variant.clone(), documents)? {
                    Run::Right { most_choices } => variant.next(&most_choices),
                    Run::Wrong(wrong) => {
                        return Ok(Some(Wrong {
                            other_variables,
                            ..wrong
                        }));
                    }
                };
            }
        }
        Ok(None)
    }

    fn run(
        &self,
        request: Request<'_>,
        plan: &Plan,
        variant: Variant,
        documents: &Documents,
    ) -> Result<Run, Unjudged> {
        let entities = Entities::new(self, &variant);
        let expected = self.data_of_one_server(request, &entities)?;

        let mut variables = request.variables_with_defaults();
        variables.extend(plan.variables.clone());
        let services = Services::sharing(self, &variant, documents.clone());
        let router = Router {
            supergraph: self,
            services: &services,
            variables: &variables,
        };
        let mut data = json!({});
        let invalid_fetch = match (plan.node.as_ref()).map(|it| router.run(it, &mut data)) {
            Some(Err(Halt::Unjudged(why))) => return Err(why),
            Some(Err(Halt::Flaw(flaw))) => Some(flaw),
            _ => None,
        };
        let seen = project(&self.schema, request.to_execute(), &data);
        let of_data = || {
            difference(&expected, &seen).map(|(path, is_missing)| Flaw::Data {
                path: format!("data{path}"),
                is_missing,
            })
        };
        match invalid_fetch
            .or(services.first_mistake.take())
            .or_else(of_data)
        {
            None => Ok(Run::Right {
                most_choices: entities.most_choices.take(),
            }),
            Some(_) if !self.keeps_the_rules() => Err(Unjudged::NOT_COMPOSED),
            Some(flaw) => Ok(Run::Wrong(Wrong {
                flaw,
                variant,
                other_variables: None,
                expected,
                seen,
            })),
        }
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
