//! The schema suite: is this SDL a valid schema? Its cases have no operation.

mod cases;
mod traits;

use std::sync::LazyLock;

use gqlconform_reference::schema::{Directive, Problem, Schema, SchemaError};
use gqlconform_reference::validation::Certainty;
use gqlconform_reference::{Kind, Node};
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Class, FindingKind, Gate, Status};

use super::engines::trial::{Needs, Symptom, Tells, Trait, Traits, Trigger, catalogue};
use super::engines::wording::{outcome, quoted};
use super::validate::{of_message, symptom_of};
use super::{
    Answer, Case, Cause, Divergence, EngineSuite, Excluded, Expectation, SuiteName, Topic,
};

const TYPE_SYSTEM: &str = "Type System";
const DIRECTIVES_URL: &str = "https://spec.graphql.org/September2025/#sec-Type-System.Directives";

pub struct Schemas;

impl EngineSuite for Schemas {
    fn name(&self) -> SuiteName {
        SuiteName::Schema
    }

    fn engines(&self) -> &'static [&'static str] {
        &[
            "apollo-compiler",
            "async-graphql",
            "bluejay-validator",
            "graphql-js-16",
            "graphql-js-17",
        ]
    }

    fn witness(&self) -> Option<&'static str> {
        Some("graphql-js-17")
    }

    fn cases(&self, rng: &mut StdRng) -> Vec<Case> {
        cases::block(rng)
    }

    fn usable_schema(&self, sdl: &str) -> Result<String, SchemaError> {
        Ok(sdl.to_owned())
    }

    fn cases_for(&self, _: &str, rng: &mut StdRng) -> Vec<Case> {
        self.cases(rng)
    }

    fn catalogue(&self) -> &'static [Case] {
        static CASES: LazyLock<Vec<Case>> =
            LazyLock::new(|| catalogue::expand(&Schemas, include_str!("catalogue.toml")));
        &CASES
    }

    fn expectation<'c>(
        &self,
        case: &'c Case,
        reference: Option<&Answer>,
    ) -> Result<Box<dyn Expectation + 'c>, Excluded> {
        if !case.operation.is_empty() {
            return Err(Excluded(
                "in this suite the input is the schema, and there is no other".into(),
            ));
        }
        let mut validity = Validity::of(&case.schema)?;
        validity.is_disputed = reference.is_some_and(|it| validity.judge(it).is_some());
        Ok(Box::new(validity))
    }
}

struct Validity {
    /// Absent if it has no query root type.
    schema: Option<Schema>,
    /// The firmest error, or `None` for a valid schema.
    error: Option<(Problem, SchemaError)>,
    errors: usize,
    /// Whether `--reference` says otherwise.
    is_disputed: bool,
}

impl Validity {
    fn of(sdl: &str) -> Result<Self, Excluded> {
        let (errors, schema) = match Schema::read(sdl) {
            Ok(schema) => (schema.errors(), Some(schema)),
            Err(error) => (vec![error], None),
        };
        let with_problem = |error: &SchemaError| match error.problem {
            Some(problem) => Ok((problem, error.clone())),
            None => Err(Excluded(format!("the schema cannot be read: {error}"))),
        };
        let problems = errors
            .iter()
            .map(with_problem)
            .collect::<Result<Vec<_>, _>>()?;
        match problems.into_iter().min_by_key(|it| it.0.certainty()) {
            Some((problem, _)) if problem.certainty() == Certainty::Unclear => Err(Excluded(
                format!("the spec can be read both ways on {}", problem.phrase()),
            )),
            error => Ok(Self {
                schema,
                error,
                errors: errors.len(),
                is_disputed: false,
            }),
        }
    }

    fn problem(&self) -> Option<Problem> {
        self.error.as_ref().map(|it| it.0)
    }

    fn traits(&self) -> Traits {
        self.schema.as_ref().map(traits::of).unwrap_or_default()
    }
}

/// Whether a valid schema has something that the spec's text lets an implementation refuse: an
/// extension of what is not "already defined", or a definition or a use of what is built in.
fn may_be_refused(schema: &Schema) -> bool {
    let document = schema.tree().root();
    let is_doubtful = |node: Node<'_>| match node.kind() {
        Kind::SchemaExtension => {
            (document.child(Kind::SchemaDefinition)).is_none_or(|it| it.index() > node.index())
        }
        Kind::DirectiveDefinition => Directive::built_in(node.name_or_empty()).is_some(),
        Kind::NamedType => node.name_or_empty().starts_with("__"),
        kind => {
            kind.extends_a_type()
                && schema
                    .parts(node.name_or_empty())
                    .next()
                    .is_some_and(|it| it.kind() == kind)
        }
    };
    document.descendants().any(is_doubtful)
}

impl Expectation for Validity {
    fn topic(&self) -> Topic {
        Topic {
            rule: self.problem().map_or(TYPE_SYSTEM, Problem::rule),
            phrase: self.problem().map_or("a valid schema", Problem::phrase),
            death_key: "",
        }
    }

    fn error(&self) -> Option<(String, Option<usize>)> {
        self.error
            .as_ref()
            .map(|(_, it)| (it.message.clone(), it.offset))
    }

    fn breaches(&self) -> usize {
        self.errors
    }

    fn excuses(&self, answer: &Answer) -> bool {
        (answer.status, self.errors) == (Status::Rejected, 0)
            && self.schema.as_ref().is_some_and(may_be_refused)
    }

    fn judge(&self, answer: &Answer) -> Option<Divergence> {
        let (kind, symptom) = match (answer.status, self.problem()) {
            (Status::Accepted, Some(problem)) => {
                (FindingKind::AcceptsInvalid, problem.key().into())
            }
            (Status::Rejected, None) => (FindingKind::RejectsValid, of_message(&answer.message)),
            _ => return None,
        };
        Some(Divergence { kind, symptom })
    }

    fn trigger(&self) -> Option<Trigger> {
        Some(Trigger {
            is_valid: self.error.is_none(),
            // A section holds many checks, and an algorithm is one.
            family: self
                .problem()
                .map(Problem::rule)
                .filter(|it| it.ends_with("()")),
            rule: None,
            problem: self.problem().map(Problem::key),
            traits: self.traits(),
        })
    }

    fn symptom(&self, answer: &Answer) -> Option<(Symptom, Tells)> {
        Some(symptom_of(answer))
    }

    fn name(&self, _: &Answer, cause: &Cause, needs: &Needs) -> (String, String) {
        let (key, title) = match needs.trigger {
            Trigger {
                problem: Some(_), ..
            }
            | Trigger { is_valid: true, .. } => (&*cause.key, cause.title.clone()),
            Trigger {
                family: Some(rule), ..
            } => (rule, format!("Accepts what breaks {rule}")),
            _ => ("any problem", "Accepts what is not valid".into()),
        };
        needs.qualify_in("schema", key, &title)
    }

    fn cause(&self, answer: &Answer, divergence: &Divergence) -> Cause {
        let (title, class, expected) = match self.problem() {
            Some(problem) => {
                let class = match (problem, problem.certainty()) {
                    // graphql-js accepts these too, and a class must not depend on having Node.
                    (
                        Problem::DirectiveCycle | Problem::BuiltInName | Problem::OneOfByExtension,
                        _,
                    ) => Class::Disputed,
                    (_, Certainty::EveryEdition) => Class::Bug,
                    _ => Class::Edition,
                };
                let error = self.error().unwrap_or_default().0;
                (
                    format!("Accepts {}", problem.phrase()),
                    class,
                    format!("An error: {error}."),
                )
            }
            None => {
                let is_later =
                    [Trait::OneOf, Trait::DeprecatedInput].map(|it| self.traits().has(it));
                let class = if is_later.contains(&true) {
                    Class::Edition
                } else {
                    Class::Bug
                };
                (
                    format!("Rejects a valid schema with {}", quoted(&answer.message)),
                    class,
                    "No error.".into(),
                )
            }
        };
        let rule = self.topic().rule;
        Cause {
            key: divergence.symptom.clone(),
            title,
            class: if self.is_disputed {
                Class::Disputed
            } else {
                class
            },
            gate: Gate::Verdict,
            rule,
            spec_url: (rule == Problem::UnknownDirective.rule()).then_some(DIRECTIVES_URL),
            expected,
            seen: outcome(answer),
            diff: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::suites::cases_of_block;

    fn problems(cases: &[Case]) -> BTreeSet<Option<Problem>> {
        let judged = cases.iter().filter_map(|it| Validity::of(&it.schema).ok());
        judged
            .filter(|it| it.errors <= 1)
            .map(|it| it.problem())
            .collect()
    }

    #[test]
    fn the_catalogue_and_the_generator_each_have_valid_schemas_and_a_near_miss_of_every_rule() {
        let clear = Problem::ALL
            .iter()
            .filter(|it| it.certainty() != Certainty::Unclear);
        let wanted: BTreeSet<_> = clear.copied().map(Some).chain([None]).collect();
        let generated: Vec<_> = (0..150)
            .flat_map(|block| cases_of_block(&Schemas, 1, block))
            .collect();
        for cases in [Schemas.catalogue(), &generated] {
            assert_eq!(&wanted - &problems(cases), BTreeSet::new());
        }
    }

    #[test]
    fn a_refusal_is_excused_only_where_the_spec_can_be_read_to_allow_it() {
        let refusal = Answer::bare(Status::Rejected, "no");
        for (sdl, is_excused) in [
            ("extend type Query{b:Int} type Query{a:Int}", true),
            ("type Query{a:Int} extend type Query{b:Int}", false),
            (
                "type Query{a:Int} type M{a:Int} extend schema{mutation:M}",
                true,
            ),
            ("type Query{a:__Type}", true),
        ] {
            assert_eq!(
                Validity::of(sdl).unwrap().excuses(&refusal),
                is_excused,
                "{sdl}"
            );
        }
    }
}
