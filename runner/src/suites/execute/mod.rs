//! The execute suite: every engine runs the resolvers of `docs/wiring.md`, and its response is
//! compared with what the spec's algorithms give.

mod cases;
mod causes;
mod compare;
mod introspected;
mod legend;

use std::sync::LazyLock;

use gqlconform_reference::execution::{Json, Note, Notes, Request, Trace, execute};
use gqlconform_reference::wiring::Wiring;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Class, FindingKind, Gate, Status};
use serde_json::Value;

use super::engines::trial::{self, Needs, Tells, Trait, Trigger, catalogue, traits_of};
use super::engines::wording::{diff_of, outcome};
use super::validate::schemas::{valid_operation, with_schema};
use super::{
    Answer, Case, Cause, Divergence, EngineSuite, Excluded, Expectation, Stage, SuiteName, Topic,
    introspection,
};
use compare::{Difference, MALFORMED, Symptom, compare};
use introspected::Mismatch;

pub struct Execute(pub Wiring);

impl EngineSuite for Execute {
    fn name(&self) -> SuiteName {
        SuiteName::Execute
    }

    fn engines(&self) -> &'static [&'static str] {
        &[
            "apollo-compiler",
            "async-graphql",
            "juniper",
            "graphql-js-16",
            "graphql-js-17",
        ]
    }

    fn witness(&self) -> Option<&'static str> {
        Some("graphql-js-17")
    }

    fn wiring(&self) -> Wiring {
        self.0
    }

    fn fixed_cases(&self) -> Vec<Case> {
        [self.catalogue(), &introspection::fixed_cases()].concat()
    }

    fn cases(&self, rng: &mut StdRng) -> Vec<Case> {
        cases::block(&cases::schema(rng), rng)
    }

    fn cases_for(&self, schema: &str, rng: &mut StdRng) -> Vec<Case> {
        cases::block(schema, rng)
    }

    fn catalogue(&self) -> &'static [Case] {
        static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
            catalogue::expand(&Execute(Wiring::Echo), include_str!("catalogue.toml"))
        });
        &CASES
    }

    fn expectation<'c>(
        &self,
        case: &'c Case,
        reference: Option<&Answer>,
    ) -> Result<Box<dyn Expectation + 'c>, Excluded> {
        let mut right = RightResponse::of(case, self.0)?;
        right.is_disputed = reference.is_some_and(|it| {
            it.status == Status::Rejected && !got_past_validation(it)
                || it.is_a_verdict() && !right.excuses(it) && right.difference(it).is_some()
        });
        Ok(Box::new(right))
    }

    fn legend(&self, case: &Case, cause: &Cause) -> Option<String> {
        legend::of(case, &cause.expected).filter(|_| self.0 == Wiring::Echo)
    }

    /// The likely cause may change, as a note that the fault does not need must be free to go.
    fn keeps(&self, sample: &Divergence, smaller: &Divergence) -> bool {
        let [sample, smaller] = [sample, smaller].map(|it| it.symptom.split(", by ").next());
        sample == smaller
    }

    /// Errors may come in any order, and a refusal may give any of its reasons.
    fn are_alike(&self, first: &Answer, second: &Answer) -> bool {
        let data = |answer: &Answer| {
            let response: Json = serde_json::from_str(answer.response.as_ref()?).ok()?;
            response.get("data").cloned()
        };
        first.status == second.status && data(first) == data(second)
    }
}

/// What an engine refuses earlier is a matter for its API, its parser or its validator.
fn got_past_validation(answer: &Answer) -> bool {
    answer.status == Status::Accepted || answer.is_rejected_at(Stage::Variables)
}

/// Whether the engine did not execute. A response with errors and no `data` is the spec's own way
/// to say so, whatever status it comes with.
fn refuses(answer: &Answer) -> bool {
    let response = answer
        .response
        .as_ref()
        .filter(|it| !it.starts_with(r#"{"data""#));
    let response = response.and_then(|it| serde_json::from_str::<Json>(it).ok());
    answer.status == Status::Rejected || response.is_some_and(|it| {
        matches!((it.get("data"), it.get("errors")), (None, Some(Json::List(errors))) if !errors.is_empty())
    })
}

struct RightResponse<'c> {
    case: &'c Case,
    trace: Trace,
    /// Whether `--reference` says otherwise.
    is_disputed: bool,
}

fn has_null_data(answer: &Answer) -> bool {
    let summary = summary_of_answer(answer);
    summary.is_some_and(|it| it.get("data") == Some(&Json::NULL) && it.get("errors").is_some())
}

impl<'c> RightResponse<'c> {
    fn of(case: &'c Case, wiring: Wiring) -> Result<Self, Excluded> {
        let trace = with_schema(case, |schema| {
            let request = Request {
                document: &valid_operation(schema, &case.operation)?,
                operation_name: case.operation_name.as_deref(),
                variables: case.variables.as_deref(),
                wiring,
            };
            execute(schema, request).map_err(|why| Excluded(why.to_string()))
        })?;
        Ok(Self {
            case,
            trace,
            is_disputed: false,
        })
    }

    fn notes_anywhere(&self) -> Notes {
        self.trace
            .result
            .as_ref()
            .map_or(self.trace.notes, |it| it.all_notes)
    }

    fn difference(&self, answer: &Answer) -> Option<Difference> {
        match (&self.trace.result, !refuses(answer)) {
            (Ok(root), true) => compare(root, answer.response.as_deref().unwrap_or(""))
                .err()
                .or_else(|| {
                    self.mismatch(answer)
                        .map(|_| (Symptom::Introspection, Notes::NONE))
                }),
            (Ok(_), false) => Some((Symptom::Refuses, self.trace.notes)),
            (Err(stop), true) => Some((Symptom::Accepts(*stop), self.trace.notes)),
            (Err(_), false) => None,
        }
    }

    /// The first difference within `__schema` or `__type`.
    fn mismatch(&self, answer: &Answer) -> Option<Mismatch> {
        let root = self.trace.result.as_ref().ok();
        let root = root.filter(|it| it.all_notes.has(Note::Introspection))?;
        let response: Json = serde_json::from_str(answer.response.as_ref()?).ok()?;
        let find = |schema: &_| {
            Ok(introspected::first_mismatch(
                schema,
                root,
                response.get("data"),
            ))
        };
        with_schema(self.case, find).ok()?
    }

    /// The data and the error paths, in a form that [`summary`] gives an engine's too.
    fn summary(&self) -> Option<Json> {
        let root = self.trace.result.as_ref().ok()?;
        let paths = root.error_paths().into_iter();
        Some(summary(
            root.data(),
            paths.map(|it| Json::Plain(it.into())).collect(),
        ))
    }
}

fn summary(data: Json, error_paths: Vec<Json>) -> Json {
    let mut entries = vec![("data".to_owned(), data)];
    if !error_paths.is_empty() {
        let errors = error_paths.into_iter().map(|path| match path {
            Json::Plain(Value::Null) => Json::Object(Vec::new()),
            path => Json::Object(vec![("path".to_owned(), path)]),
        });
        entries.push(("errors".to_owned(), Json::List(errors.collect())));
    }
    Json::Object(entries)
}

fn summary_of_answer(answer: &Answer) -> Option<Json> {
    let response: Json = serde_json::from_str(answer.response.as_ref()?).ok()?;
    let path_of = |error: &Json| error.get("path").cloned().unwrap_or(Json::NULL);
    let paths = match response.get("errors") {
        None => Vec::new(),
        Some(Json::List(errors)) if !errors.is_empty() => errors.iter().map(path_of).collect(),
        Some(_) => return None,
    };
    Some(summary(response.get("data")?.clone(), paths))
}

impl Expectation for RightResponse<'_> {
    fn topic(&self) -> Topic {
        causes::topic(
            self.trace.result.as_ref().err().copied(),
            self.notes_anywhere(),
        )
    }

    fn excuses(&self, answer: &Answer) -> bool {
        // Null for a non-null place is a request error in the section on types, and an execution
        // error in the one on execution.
        let may_refuse = self.trace.notes.has(Note::NullVariable) && refuses(answer);
        let is_open = match self.trace.result {
            // Some engines write a request error with `"data":null`.
            Err(stop) => stop.is_open() || has_null_data(answer),
            Ok(_) => {
                self.notes_anywhere().has(Note::Raised)
                    && matches!(self.difference(answer), Some((Symptom::Ambiguous, _)))
            }
        };
        is_open || !got_past_validation(answer) || may_refuse
    }

    fn judge(&self, answer: &Answer) -> Option<Divergence> {
        let (symptom, notes) = self.difference(answer)?;
        let kind = match symptom {
            Symptom::Accepts(_) => FindingKind::AcceptsInvalid,
            Symptom::Refuses => FindingKind::RejectsValid,
            _ => FindingKind::WrongResponse,
        };
        if symptom == Symptom::Introspection {
            let symptom = self.mismatch(answer)?.key();
            return Some(Divergence { kind, symptom });
        }
        // The likely cause keeps rare faults out of the buckets of common ones.
        let symptom = format!(
            "{}, by {}",
            causes::plain(symptom).key,
            causes::name(symptom, notes).key
        );
        Some(Divergence { kind, symptom })
    }

    fn trigger(&self) -> Option<Trigger> {
        let Case {
            operation,
            variables,
            ..
        } = self.case;
        let traits = with_schema(self.case, |schema| {
            let variables = variables.as_deref().or(Some("{}"));
            Ok(traits_of(
                schema,
                &valid_operation(schema, operation)?,
                variables,
            ))
        });
        let stop = self.trace.result.as_ref().err();
        let mut traits = traits.ok()?.union(causes::traits_of(self.notes_anywhere()));
        let errors = self.trace.result.as_ref().map(|it| it.error_paths().len());
        traits.add_if(errors.is_ok_and(|it| it > 1), Trait::Errors);
        Some(Trigger {
            is_valid: stop.is_none(),
            family: None,
            rule: None,
            problem: stop.map(|&it| causes::plain(Symptom::Accepts(it)).key),
            traits,
        })
    }

    fn symptom(&self, answer: &Answer) -> Option<(trial::Symptom, Tells)> {
        // The field that is wrong says more of a fault of introspection than traits can.
        let (symptom, notes) = self
            .difference(answer)
            .filter(|it| it.0 != Symptom::Introspection)?;
        let (fault, plain) = (causes::name(symptom, notes), causes::plain(symptom));
        let tells = match fault.key != plain.key || symptom.is_telling() {
            true => Tells::Trigger,
            false => Tells::Little,
        };
        let symptom = trial::Symptom {
            key: match symptom {
                Symptom::Accepts(_) => String::new(),
                _ => plain.key.into(),
            },
            has_consequences: symptom.has_consequences(),
        };
        Some((symptom, tells))
    }

    fn name(&self, answer: &Answer, _: &Cause, needs: &Needs) -> (String, String) {
        let (symptom, notes) = self.difference(answer).unwrap_or(MALFORMED);
        let (fault, plain) = (causes::name(symptom, notes), causes::plain(symptom));
        let trigger = needs.trigger;
        if !trigger.is_valid && trigger.problem.is_none() {
            needs.qualify("any-refusal", "Executes a request that it must refuse")
        } else if !trigger.is_valid && needs.is_plain() {
            (plain.key.into(), plain.title.into())
        } else if fault
            .usual
            .is_some_and(|usual| trigger.traits.is_within(usual))
        {
            (fault.key.into(), fault.title.into())
        } else {
            needs.qualify(plain.key, plain.title)
        }
    }

    fn cause(&self, answer: &Answer, _: &Divergence) -> Cause {
        let (symptom, notes) = self.difference(answer).unwrap_or(MALFORMED);
        let fault = causes::name(symptom, notes);
        let (expected, seen) = (self.summary(), summary_of_answer(answer));
        let compact = |json: &Json| serde_json::to_string(json).unwrap_or_default();
        let pretty = |json: &Json| serde_json::to_string_pretty(json).unwrap_or_default() + "\n";
        let diff = expected
            .as_ref()
            .zip(seen.as_ref())
            .map(|(expected, seen)| {
                diff_of([("expected", &pretty(expected)), ("seen", &pretty(seen))])
            });
        let seen = seen.as_ref().map(compact).or(answer.response.clone());
        let cause = Cause {
            key: fault.key.into(),
            title: fault.title.into(),
            class: if self.is_disputed {
                Class::Disputed
            } else {
                fault.class
            },
            gate: match symptom {
                Symptom::Accepts(_) | Symptom::Refuses => Gate::Verdict,
                _ => Gate::Tree,
            },
            rule: fault.rule,
            spec_url: None,
            expected: expected.as_ref().map_or_else(
                || "A request error, and no execution.".into(),
                |json| format!("The response `{}`, messages aside.", compact(json)),
            ),
            seen: seen.map_or_else(|| outcome(answer), |it| format!("The response `{it}`.")),
            diff,
        };
        match self
            .mismatch(answer)
            .filter(|_| symptom == Symptom::Introspection)
        {
            Some(mismatch) => mismatch.particular(cause),
            None => cause,
        }
    }
}

#[cfg(test)]
mod tests;
