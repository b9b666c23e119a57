//! The validate suite: is this operation valid against this schema?

mod cases;
mod keys;
mod mutations;
mod probes;
pub mod schemas;
pub mod sharing;

use std::sync::LazyLock;

use gqlconform_reference::validation::{Breach, Certainty, Problem};
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Class, FindingKind, Gate, Status, ValidationRule};

use super::engines::trial::{Needs, Symptom, Tells, Trait, Trigger, catalogue, traits_of};
use super::engines::wording::{listed, outcome, quoted, template};
use super::{
    Answer, Case, Cause, Divergence, EngineSuite, Excluded, Expectation, Stage, SuiteName, Topic,
    introspection,
};
use schemas::{validated, with_schema};

pub use keys::{MULTIPLYING, of_message};
pub use probes::multiplying_fragments;

/// Words by which an engine says that it has reached a limit of its own.
const WORDS_OF_A_LIMIT: [&str; 4] = ["too much", "too deep", "recursion limit", "maximum"];

/// The rule that an engine's name for an error stands for, by a part of that name.
#[rustfmt::skip]
const RULES_BY_NAME: &[(&[&str], ValidationRule)] = &[
    (&["Overlapping", "ConflictingField"], ValidationRule::FieldSelectionMerging),
    (&["AllowedPosition", "DisallowedVariable"], ValidationRule::AllVariableUsagesAreAllowed),
    (&["ValuesOfCorrectType", "ValueType", "Coercion"], ValidationRule::ValuesOfCorrectType),
    (&["Subscription"], ValidationRule::SingleRootField),
    (&["FieldsOnCorrectType", "UndefinedField"], ValidationRule::FieldSelections),
    (&["FragmentSpread"], ValidationRule::FragmentSpreadIsPossible),
    (&["UnusedVariable"], ValidationRule::AllVariablesUsed),
    (&["UndefinedVariable"], ValidationRule::AllVariableUsesDefined),
    (&["RequiredArgument"], ValidationRule::RequiredArguments),
    (&["RequiredField"], ValidationRule::InputObjectRequiredFields),
    (&["KnownArgument", "UndefinedArgument"], ValidationRule::ArgumentNames),
    (&["UniqueArgument"], ValidationRule::ArgumentUniqueness),
    (&["UniqueDirective"], ValidationRule::DirectivesAreUniquePerLocation),
    (&["KnownDirectives", "UnsupportedLocation"], ValidationRule::DirectivesAreInValidLocations),
    (&["Leaf", "Subselection"], ValidationRule::LeafFieldSelections),
];

const AGAINST_REPEATS: [ValidationRule; 4] = [
    ValidationRule::FragmentNameUniqueness,
    ValidationRule::ArgumentUniqueness,
    ValidationRule::InputObjectFieldUniqueness,
    ValidationRule::VariableUniqueness,
];

pub struct Validate;

fn is_at_a_limit(answer: &Answer) -> bool {
    let message = answer.message.to_lowercase();
    WORDS_OF_A_LIMIT.iter().any(|it| message.contains(it))
}

/// Of a wrong verdict.
pub fn symptom_of(answer: &Answer) -> (Symptom, Tells) {
    let (key, tells) = match answer.status {
        Status::Rejected => (keys::of_message(&answer.message), Tells::Site),
        _ => (String::new(), Tells::Little),
    };
    let symptom = Symptom {
        key,
        // One misreading of a document can upset several rules.
        has_consequences: tells == Tells::Site,
    };
    (symptom, tells)
}

fn excluded_by(Breach { problem, site }: Breach) -> Excluded {
    let why = match problem.certainty() {
        Certainty::Unclear => "the spec can be read both ways on",
        _ => "the operation is not valid, as it has",
    };
    Excluded(format!("{why} {}{}", problem.phrase(), site.phrase()))
}

/// What a valid operation is about, should an engine die on it.
pub fn topic_of(operation: &str, rule: &'static str) -> Topic {
    const MANY: usize = 12;
    let count = |text| operation.matches(text).count();
    let (death_key, phrase) = match (count("fragment "), count("...")) {
        (..MANY, _) => ("", "a valid operation"),
        (fragments, spreads) if spreads > fragments * 3 / 2 => (
            keys::MULTIPLYING,
            "fragments that each spread the next several times",
        ),
        _ => (keys::LONG_CHAIN, "a long chain of fragments"),
    };
    Topic {
        rule,
        phrase,
        death_key,
    }
}

struct Validity<'c> {
    case: &'c Case,
    /// The firmest breach, or `None` for a valid case.
    breach: Option<Breach>,
    breaches: usize,
    /// Whether `--reference` says otherwise.
    is_disputed: bool,
}

impl<'c> Validity<'c> {
    /// Whether October 2021 allows the refusal. That is one cause, in whatever words it comes.
    fn lacks_later_introspection(&self, answer: &Answer) -> bool {
        answer.is_rejected_at(Stage::Validate)
            && !is_at_a_limit(answer)
            && introspection::is_of_september_2025(&self.case.operation)
    }

    fn of(case: &'c Case) -> Result<Self, Excluded> {
        let (_, breaches) = with_schema(case, |schema| validated(schema, &case.operation))?;
        let first_of = |rules: &[ValidationRule]| {
            breaches
                .iter()
                .find(|it| rules.contains(&it.problem.rule()))
        };
        // Whatever else is wrong, a ring is what makes an engine recurse; and one that lets a name
        // repeat looks at only one of its holders.
        let breach = first_of(&[ValidationRule::FragmentSpreadsMustNotFormCycles])
            .or(first_of(&AGAINST_REPEATS))
            .or(breaches.first())
            .copied();
        match breach {
            Some(breach) if breach.problem.certainty() == Certainty::Unclear => {
                Err(excluded_by(breach))
            }
            _ => Ok(Self {
                case,
                breach,
                breaches: breaches.len(),
                is_disputed: false,
            }),
        }
    }
}

impl EngineSuite for Validate {
    fn name(&self) -> SuiteName {
        SuiteName::Validate
    }

    fn engines(&self) -> &'static [&'static str] {
        &[
            "graphql-tools",
            "apollo-compiler",
            "async-graphql",
            "juniper",
            "bluejay-validator",
            "graphql-js-16",
            "graphql-js-17",
        ]
    }

    fn witness(&self) -> Option<&'static str> {
        Some("graphql-js-17")
    }

    fn cases(&self, rng: &mut StdRng) -> Vec<Case> {
        cases::block(&cases::schema(rng), rng)
    }

    fn cases_for(&self, schema: &str, rng: &mut StdRng) -> Vec<Case> {
        cases::block(schema, rng)
    }

    fn fixed_cases(&self) -> Vec<Case> {
        // A probe can hang an engine, so in a short run they come last.
        [
            self.catalogue(),
            &introspection::fixed_cases(),
            &probes::all(),
        ]
        .concat()
    }

    fn catalogue(&self) -> &'static [Case] {
        static CASES: LazyLock<Vec<Case>> =
            LazyLock::new(|| catalogue::expand(&Validate, include_str!("catalogue.toml")));
        &CASES
    }

    fn expectation<'c>(
        &self,
        case: &'c Case,
        reference: Option<&Answer>,
    ) -> Result<Box<dyn Expectation + 'c>, Excluded> {
        let mut validity = Validity::of(case)?;
        validity.is_disputed = reference.is_some_and(|it| validity.judge(it).is_some());
        Ok(Box::new(validity))
    }
}

impl Expectation for Validity<'_> {
    fn topic(&self) -> Topic {
        let Some(Breach { problem, .. }) = self.breach else {
            return topic_of(&self.case.operation, "Validation");
        };
        Topic {
            rule: problem.rule().spec_name(),
            phrase: problem.phrase(),
            death_key: match problem {
                Problem::FragmentCycle => keys::of(problem),
                _ => "",
            },
        }
    }

    fn breaches(&self) -> usize {
        self.breaches
    }

    fn judge(&self, answer: &Answer) -> Option<Divergence> {
        let (kind, symptom) = match (answer.status, self.breach) {
            (Status::Accepted, Some(breach)) => {
                (FindingKind::AcceptsInvalid, keys::of(breach.problem).into())
            }
            (_, None) if self.lacks_later_introspection(answer) => {
                (FindingKind::RejectsValid, keys::LATER_INTROSPECTION.into())
            }
            (Status::Rejected, breach)
                if breach.is_none() || answer.is_rejected_at(Stage::Schema) =>
            {
                (FindingKind::RejectsValid, template(&answer.message))
            }
            _ => return None,
        };
        Some(Divergence { kind, symptom })
    }

    fn trigger(&self) -> Option<Trigger> {
        let traits = with_schema(self.case, |schema| {
            let (document, _) = validated(schema, &self.case.operation)?;
            Ok(traits_of(schema, &document, None))
        });
        Some(Trigger {
            is_valid: self.breach.is_none(),
            family: self.breach.map(|it| it.problem.rule().graphql_js_name()),
            rule: self.breach.map(|it| it.problem.rule().spec_name()),
            problem: self.breach.map(|it| keys::of(it.problem)),
            traits: traits.ok()?,
        })
    }

    /// A refusal of the schema, of later introspection, or at a limit needs no trial.
    fn symptom(&self, answer: &Answer) -> Option<(Symptom, Tells)> {
        let is_named = answer.is_rejected_at(Stage::Schema)
            || is_at_a_limit(answer)
            || self.lacks_later_introspection(answer);
        (!is_named).then(|| symptom_of(answer))
    }

    fn name(&self, _: &Answer, cause: &Cause, needs: &Needs) -> (String, String) {
        let trigger = needs.trigger;
        let rule = (ValidationRule::ALL.iter()).find(|it| Some(it.spec_name()) == trigger.rule);
        match (trigger.problem, rule) {
            _ if trigger.is_valid && keys::is_usual_refusal(&cause.key, trigger.traits) => {
                (cause.key.clone(), needs.qualify("", &cause.title).1)
            }
            (Some(_), _) if needs.is_plain() => (cause.key.clone(), cause.title.clone()),
            (None, Some(rule)) => needs.qualify(
                &rule.to_string(),
                &format!("Accepts what breaks the rule {}", rule.spec_name()),
            ),
            (None, None) if trigger.family.is_some() => {
                let family = trigger.family.unwrap_or_default();
                let rules = ValidationRule::ALL
                    .iter()
                    .filter(|it| it.graphql_js_name() == family);
                let rules: Vec<_> = rules.map(|it| it.spec_name()).collect();
                needs.qualify(
                    family,
                    &format!("Accepts what breaks the rules {}", listed(&rules)),
                )
            }
            (None, None) if trigger.traits.has(Trait::WithinTypename) => (
                keys::ON_TYPENAME.into(),
                "Accepts arguments or selections on `__typename`".into(),
            ),
            (None, None) if !trigger.is_valid => {
                needs.qualify(keys::ANY_PROBLEM, "Accepts what is not valid")
            }
            _ => needs.qualify(&cause.key, &cause.title),
        }
    }

    fn cause(&self, answer: &Answer, _: &Divergence) -> Cause {
        let class = |undisputed| {
            if self.is_disputed {
                Class::Disputed
            } else {
                undisputed
            }
        };
        let cause = |key: String, title, class, rule, expected| Cause {
            key,
            title,
            class,
            gate: Gate::Verdict,
            rule,
            spec_url: None,
            expected,
            seen: outcome(answer),
            diff: None,
        };
        if let Some(breach) = self.breach.filter(|_| answer.status == Status::Accepted) {
            let (problem, rule) = (breach.problem, breach.problem.rule().spec_name());
            let class = class(match breach.problem.certainty() {
                // graphql-js accepts it too, and a class must not depend on having Node.
                _ if problem == Problem::MergedTypename => Class::Disputed,
                Certainty::EveryEdition => Class::Bug,
                _ => Class::Edition,
            });
            let (title, expected) = (
                format!("Accepts {}", problem.phrase()),
                format!("An error, by the rule {rule}."),
            );
            return cause(keys::of(problem).into(), title, class, rule, expected);
        }
        if self.lacks_later_introspection(answer) {
            return cause(
                keys::LATER_INTROSPECTION.into(),
                "Rejects what September 2025 added to introspection".into(),
                class(Class::Edition),
                "Schema Introspection",
                "No error.".into(),
            );
        }
        let named = RULES_BY_NAME.iter().find(|(parts, _)| {
            (answer.rules.first()).is_some_and(|name| parts.iter().any(|part| name.contains(part)))
        });
        let (subject, rule, undisputed) = match answer.stage {
            _ if is_at_a_limit(answer) => ("operation", "Validation", Class::Limit),
            Some(Stage::Schema) if answer.message.contains("@oneOf") => {
                ("schema", "OneOf Input Objects", Class::Edition)
            }
            // An engine's API may be unable to express a valid schema.
            Some(Stage::Schema) => ("schema", "Type System", Class::Disputed),
            // October 2021 has `[1]` for `[[Int]]` as its example of an error.
            _ if self
                .trigger()
                .is_some_and(|it| it.traits.has(Trait::BareItem)) =>
            {
                ("operation", "List", Class::Edition)
            }
            _ => (
                "operation",
                named.map_or("Validation", |(_, rule)| rule.spec_name()),
                Class::Bug,
            ),
        };
        let title = format!("Rejects a valid {subject} with {}", quoted(&answer.message));
        cause(
            keys::of_message(&answer.message),
            title,
            class(undisputed),
            rule,
            "No error.".into(),
        )
    }
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod witness_tests;
