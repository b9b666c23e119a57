//! What is right for an operation on a supergraph, and the names of what is wrong.

use std::collections::BTreeSet;
use std::rc::Rc;

use gqlconform_federation::{
    Effort, Flaw, Mistake, Plan, Request, Subgraphs, Supergraph, Trait, Unjudged, Wrong,
};
use gqlconform_reference::execution::Json;
use gqlconform_reference::schema::{Schema, SchemaError};
use gqlconform_reference::{Kind, Node, Tree};
use graphql_fuzz::{Class, FindingKind, Gate, Status};
use xxhash_rust::xxh3::xxh3_64;

use super::supergraphs::public_schema;
use crate::campaign::Need;
use crate::results::finding::{Evidence, Language};
use crate::suites::engines::latest::Latest;
use crate::suites::engines::wording::{diff_of, listed, outcome, quoted, template_of};
use crate::suites::validate::schemas::valid_operation;
use crate::suites::validate::{MULTIPLYING, topic_of};
use crate::suites::{Answer, Case, Cause, Divergence, Excluded, Expectation, Stage, Topic};

const NO_PLAN: &str = "its plan is not in the JSON form of the driver protocol";
/// The starts of symptoms. A finding's id is made of them, so they never change.
const NO_PLANNER: &str = "no planner";
const REFUSAL: &str = "refusal";
/// A planner's errors start with the stages that they came through.
const MOST_WORDS: usize = 24;

struct Schemas {
    public: Result<Schema, SchemaError>,
    supergraph: Result<Supergraph, &'static str>,
}

type Verdict = Result<Option<Wrong>, Unjudged>;

pub struct RightPlan<'c> {
    case: &'c Case,
    schemas: Rc<Schemas>,
    document: Tree,
    effort: Effort,
    verdict: Latest<Verdict>,
}

/// Every name in an operation.
pub fn names_in(document: &Tree) -> BTreeSet<&str> {
    document
        .nodes()
        .filter(|it| it.kind() == Kind::Name)
        .map(|it| it.text())
        .collect()
}

pub fn response(data: &Json) -> String {
    serde_json::to_string_pretty(&Json::Object(vec![("data".into(), data.clone())]))
        .unwrap_or_default()
}

impl<'c> RightPlan<'c> {
    pub fn of(case: &'c Case) -> Result<Self, Excluded> {
        thread_local!(static READ: Latest<Schemas> = const { Latest::new() });
        let read = || Schemas {
            public: public_schema(&case.schema).and_then(|it| Schema::read(&it)),
            supergraph: Supergraph::read(&case.schema),
        };
        let schemas = READ.with(|it| it.of(&case.schema, read));
        // A router validates an operation first.
        let document = match &schemas.public {
            Ok(public) => valid_operation(public, &case.operation)?,
            Err(error) => return Err(Excluded(format!("the supergraph cannot be read: {error}"))),
        };
        let introspects = |it: Node<'_>| {
            it.kind() == Kind::Field && matches!(it.name(), Some("__schema" | "__type"))
        };
        if document.nodes().any(introspects) {
            return Err(Excluded(
                "a router answers introspection without a plan".into(),
            ));
        }
        let right = Self {
            case,
            schemas,
            document,
            effort: Effort::Whole,
            verdict: Latest::new(),
        };
        match right.request().operation() {
            Some(_) => Ok(right),
            None => Err(Excluded(
                "the request names no one operation of its document".into(),
            )),
        }
    }

    fn request(&self) -> Request<'_> {
        Request {
            document: &self.document,
            operation_name: self.case.operation_name.as_deref(),
            variables: self.case.variables.as_deref(),
        }
    }

    pub fn supergraph(&self) -> Result<&Supergraph, &'static str> {
        self.schemas.supergraph.as_ref().map_err(|why| *why)
    }

    /// On the plan that an answer holds.
    pub fn verdict(&self, answer: &Answer) -> Rc<Verdict> {
        let plan = answer.response.as_deref().unwrap_or_default();
        self.verdict.of(plan, || {
            let supergraph = self.supergraph().map_err(Unjudged)?;
            let plan = Plan::read(plan).map_err(|_| Unjudged(NO_PLAN))?;
            supergraph.judge(self.request(), &plan, self.effort)
        })
    }

    /// Why a planner may refuse the case.
    fn allows_refusal(&self, stage: Option<Stage>) -> Option<&'static str> {
        match self.supergraph() {
            Err(why) => Some(why),
            Ok(it) if !it.keeps_the_rules() => Some(Unjudged::NOT_COMPOSED.0),
            Ok(it) if !it.is_told_by_its_subgraphs() => {
                Some("`@context` and the labels of `@override` are not simulated")
            }
            Ok(_) if stage == Some(Stage::Schema) => None,
            Ok(it) => (!it.reaches(self.request()))
                .then_some("composition does not guarantee a way to some field"),
        }
    }

    /// Of the subgraphs, only what the operation touches counts.
    fn traits(&self) -> Vec<Trait> {
        let touched = |it: &Supergraph| it.subgraphs().pruned(&names_in(&self.document));
        self.supergraph()
            .map(touched)
            .unwrap_or_default()
            .traits(&self.document)
    }
}

impl Expectation for RightPlan<'_> {
    fn topic(&self) -> Topic {
        let mut topic = topic_of(&self.case.operation, "Executing Requests");
        if topic.death_key == MULTIPLYING {
            // It visits a fragment once.
            topic.rule = "Field Collection";
        }
        topic
    }

    fn is_valid(&self) -> bool {
        true
    }

    fn spare_effort(&mut self) {
        self.effort = Effort::Sample;
    }

    fn has_a_contrived_schema(&self) -> bool {
        !self.supergraph().is_ok_and(Supergraph::keeps_the_rules)
    }

    fn passes_over(&self, answer: &Answer) -> Option<&'static str> {
        match answer.status {
            Status::Accepted => self.verdict(answer).as_ref().as_ref().err().map(|it| it.0),
            _ => self.allows_refusal(answer.stage),
        }
    }

    fn judge(&self, answer: &Answer) -> Option<Divergence> {
        if answer.status == Status::Rejected {
            let start = if answer.stage == Some(Stage::Schema) {
                NO_PLANNER
            } else {
                REFUSAL
            };
            // A last word after a colon is a name, though it may look like prose.
            let named = answer
                .message
                .rsplit_once(": ")
                .filter(|it| !it.1.contains(' '));
            let symptom = format!(
                "{start} {}",
                template_of(named.map_or(&*answer.message, |it| it.0), MOST_WORDS)
            );
            return Some(Divergence {
                kind: FindingKind::RejectsValid,
                symptom,
            });
        }
        let how = key_and_title(&self.verdict(answer).as_ref().as_ref().ok()?.as_ref()?.flaw).0;
        Some(Divergence {
            kind: FindingKind::WrongResponse,
            symptom: how,
        })
    }

    fn needs(&self, divergence: &Divergence) -> Option<Need> {
        let is_named_by_traits = matches!(
            divergence.kind,
            FindingKind::RejectsValid | FindingKind::WrongResponse
        );
        (is_named_by_traits && !divergence.symptom.starts_with(NO_PLANNER)).then(|| Need {
            sort: xxh3_64(divergence.symptom.as_bytes()),
            traits: self.traits().into_iter().map(|it| 1 << it as u32).sum(),
        })
    }

    fn cause(&self, answer: &Answer, divergence: &Divergence) -> Cause {
        let mut cause = Cause {
            key: divergence.symptom.clone(),
            title: format!("Gives no plan for a valid operation, saying {}", quoted(&answer.message)),
            class: Class::Bug,
            gate: Gate::Verdict,
            rule: "Executing Requests",
            spec_url: None,
            expected: "A plan: the operation is valid, and the subgraphs' keys lead to each of its fields.".into(),
            seen: outcome(answer),
            diff: None,
        };
        if answer.stage == Some(Stage::Schema) {
            cause.title = format!(
                "Refuses a composed supergraph, saying {}",
                quoted(&answer.message)
            );
            cause.expected = "A planner: the subgraphs keep the rules of composition.".into();
            return cause;
        }
        if let (Status::Accepted, Ok(Some(wrong))) = (answer.status, &*self.verdict(answer)) {
            let [expected, seen] = [&wrong.expected, &wrong.seen].map(|it| response(it) + "\n");
            cause.diff = Some(diff_of([("one server", &expected), ("the plan", &seen)]));
            cause.expected =
                "The response of one server that has all the subgraphs' fields.".into();
            (cause.title, cause.seen, cause.gate) = (
                key_and_title(&wrong.flaw).1,
                match &wrong.other_variables {
                    Some(other) => {
                        format!("{}, when the variables are {}.", wrong.flaw, quoted(other))
                    }
                    None => format!("{}.", wrong.flaw),
                },
                Gate::Tree,
            );
            // Our interpreter may be what is wrong, until a real router shows the same.
            if !matches!(wrong.flaw, Flaw::InvalidFetch { .. }) {
                cause.class = Class::Disputed;
            }
        }
        let traits = self.traits();
        cause
            .key
            .extend(traits.iter().flat_map(|it| [" ", it.key()]));
        let is_implied = |it: &&Trait| traits.iter().any(|other| other.wider() == Some(**it));
        let phrases: Vec<_> = traits
            .iter()
            .filter(|it| !is_implied(it))
            .map(|it| it.phrase())
            .collect();
        if !phrases.is_empty() {
            cause.title += &format!(", with {}", listed(&phrases));
        }
        cause
    }

    fn evidence(&self, answer: &Answer) -> Vec<Evidence> {
        let item = |label: &str, language, text| Evidence {
            label: label.into(),
            language,
            text,
        };
        let composed = self.supergraph().ok().filter(|it| it.keeps_the_rules());
        let subgraphs = composed
            .map(Supergraph::subgraphs)
            .map(Subgraphs::sdls)
            .unwrap_or_default();
        let subgraphs = subgraphs
            .into_iter()
            .map(|(name, sdl)| item(&format!("Subgraph {name}"), Language::Graphql, sdl));
        let mut evidence: Vec<_> = subgraphs.collect();
        if let (Some(plan), Ok(Some(wrong))) = (&answer.response, &*self.verdict(answer)) {
            let plan =
                serde_json::from_str::<Json>(plan).and_then(|it| serde_json::to_string_pretty(&it));
            evidence.extend([
                item("Plan", Language::Json, plan.unwrap_or_default()),
                item(
                    "Response of one server",
                    Language::Json,
                    response(&wrong.expected),
                ),
                item(
                    "Response by the plan",
                    Language::Json,
                    response(&wrong.seen),
                ),
            ]);
        }
        evidence
    }
}

/// A finding's id is made of the key, so that never changes.
fn key_and_title(flaw: &Flaw) -> (String, String) {
    let (key, what) = match flaw {
        Flaw::InvalidFetch { why, .. } => {
            return (
                format!("invalid fetch {why}"),
                format!("Plans a fetch that has {why}"),
            );
        }
        Flaw::Data {
            is_missing: true, ..
        } => ("missing value", "a response that lacks a value"),
        Flaw::Data { .. } => ("wrong value", "a response with a wrong value"),
        Flaw::Mistake { mistake, .. } => match mistake {
            Mistake::UnknownType => (
                "unknown type",
                "a representation of a type that the subgraph cannot look up",
            ),
            Mistake::UnknownKey => ("unknown key", "a representation with a wrong key"),
            Mistake::RequiredFieldMissing => {
                ("not sent", "a fetch without a field that it requires")
            }
            Mistake::RequiredFieldWrong => (
                "wrongly sent",
                "a fetch with a wrong value of a field that it requires",
            ),
            Mistake::NotItsField => (
                "not its field",
                "a fetch of a field from a subgraph that does not resolve it",
            ),
        },
    };
    (key.into(), format!("Plans {what}"))
}
