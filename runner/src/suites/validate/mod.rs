//! The validate suite: is this operation valid against this schema?
//!
//! An engine is blamed only where graphql-js and our transcription of the spec agree.

mod cases;
mod mutations;
mod probes;
mod spec;

use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::{Class, FindingKind, Gate, Status, ValidationRule};

use super::wording::{outcome, quoted, template};
use super::{Answer, Case, Cause, Divergence, Expectation, Stage, Suite, SuiteName, Topic};
use spec::{Breach, Footing};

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

pub const ORDINARY: &str = "a valid operation";
pub const MULTIPLYING: &str = "fragments that each spread the next several times";

pub struct Validate;

/// What stands for a breach's cause. A validator that never looks at some place misses every
/// problem there, for one reason.
fn fault_of(breach: Breach) -> &'static str {
    match breach.place {
        spec::ON_TYPENAME => "arguments or selections",
        _ => breach.problem,
    }
}

/// Words for a valid operation on which an engine dies.
pub fn shape_of(case: &Case) -> &'static str {
    const MANY: usize = 12;
    let count = |text| case.operation.matches(text).count();
    match (count("fragment "), count("...")) {
        (..MANY, _) => ORDINARY,
        (fragments, spreads) if spreads > fragments * 3 / 2 => MULTIPLYING,
        _ => "a long chain of fragments",
    }
}

/// Whether the spec's rules surely allow the case's operation.
pub fn is_valid(case: &Case) -> bool {
    spec::breaches(case).is_some_and(|breaches| breaches.is_empty())
}

struct Validity {
    /// The firmest breach, or `None` for a valid case.
    breach: Option<Breach>,
    breaches: usize,
    /// Whether the reference engine says otherwise.
    is_disputed: bool,
    shape: &'static str,
}

impl Validity {
    /// By the spec alone. `None` where it does not decide.
    fn of(case: &Case) -> Option<Self> {
        let breaches = spec::breaches(case)?;
        let first_of =
            |rules: &[ValidationRule]| breaches.iter().find(|it| rules.contains(&it.rule));
        // Whatever else is wrong, a ring is what makes an engine recurse; and one that lets a name
        // repeat looks at only one of its holders.
        let breach = first_of(&[ValidationRule::FragmentSpreadsMustNotFormCycles])
            .or(first_of(&AGAINST_REPEATS))
            .or(breaches.first())
            .copied();
        breach
            .is_none_or(|it| it.footing != Footing::Unclear)
            .then_some(Self {
                breach,
                breaches: breaches.len(),
                is_disputed: false,
                shape: shape_of(case),
            })
    }

    fn divergence(&self, answer: &Answer) -> Option<(FindingKind, String)> {
        match (answer.status, self.breach) {
            (Status::Accepted, Some(breach)) => {
                Some((FindingKind::AcceptsInvalid, fault_of(breach).into()))
            }
            (Status::Rejected, breach)
                if breach.is_none() || answer.is_rejected_at(Stage::Schema) =>
            {
                Some((FindingKind::RejectsValid, template(&answer.message)))
            }
            _ => None,
        }
    }
}

impl Suite for Validate {
    fn name(&self) -> SuiteName {
        SuiteName::Validate
    }

    fn engines(&self) -> &'static [&'static str] {
        &[
            "graphql-tools",
            "apollo-compiler",
            "graphql-js-16",
            "graphql-js-17",
        ]
    }

    fn reference(&self) -> Option<&'static str> {
        Some("graphql-js-17")
    }

    fn cases(&self, rng: &mut StdRng) -> Vec<Case> {
        cases::block(rng)
    }

    fn fixed_cases(&self) -> Vec<Case> {
        probes::all()
    }

    fn expect<'c>(
        &self,
        case: &'c Case,
        reference: Option<&Answer>,
    ) -> Option<Box<dyn Expectation + 'c>> {
        let reference = reference.filter(|it| !it.is_rejected_at(Stage::Schema))?;
        let mut validity = Validity::of(case)?;
        validity.is_disputed = validity.divergence(reference).is_some();
        Some(Box::new(validity))
    }

    fn could_show(&self, case: &Case, answer: &Answer, divergence: &Divergence) -> bool {
        (Validity::of(case).and_then(|validity| validity.divergence(answer))).is_some_and(
            |(kind, symptom)| kind == divergence.kind && divergence.symptom.ends_with(&symptom),
        )
    }
}

impl Expectation for Validity {
    fn topic(&self) -> Topic {
        Topic {
            rule: self.breach.map_or("Validation", |it| it.rule.spec_name()),
            phrase: self.breach.map_or(self.shape, |it| it.problem),
            explains_a_death: self.breach.map_or(self.shape != ORDINARY, |it| {
                it.rule == ValidationRule::FragmentSpreadsMustNotFormCycles
            }),
        }
    }

    fn breaches(&self) -> usize {
        self.breaches
    }

    fn judge(&self, answer: &Answer) -> Option<Divergence> {
        let (kind, symptom) = self.divergence(answer)?;
        let standing = if self.is_disputed {
            "disputed"
        } else {
            "agreed"
        };
        let symptom = format!("{standing} {symptom}");
        Some(Divergence { kind, symptom })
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
            let (fault, rule) = (fault_of(breach), breach.rule.spec_name());
            let class = class(match breach.footing {
                Footing::EveryEdition => Class::Bug,
                _ => Class::Edition,
            });
            let (title, expected) = (
                format!("Accepts {fault}{}", breach.place),
                format!("An error, by the rule {rule}."),
            );
            return cause(fault.into(), title, class, rule, expected);
        }
        let complaint = template(&answer.message).replace('`', "'");
        let is_a_limit = WORDS_OF_A_LIMIT
            .iter()
            .any(|it| answer.message.to_lowercase().contains(it));
        let named = RULES_BY_NAME.iter().find(|(parts, _)| {
            (answer.rules.first()).is_some_and(|name| parts.iter().any(|part| name.contains(part)))
        });
        let (subject, rule, undisputed) = match answer.stage {
            _ if is_a_limit => ("operation", "Validation", Class::Limit),
            Some(Stage::Schema) if answer.message.contains("@oneOf") => {
                ("schema", "OneOf Input Objects", Class::Edition)
            }
            // Of a reduced schema, only the reference engine says that it is valid.
            Some(Stage::Schema) => ("schema", "Type System", Class::Disputed),
            _ => (
                "operation",
                named.map_or("Validation", |(_, rule)| rule.spec_name()),
                Class::Bug,
            ),
        };
        let title = format!("Rejects a valid {subject} with {}", quoted(&answer.message));
        // One error may be worded in two ways, for an operation with a name and for one without.
        let words = complaint.split(' ').map(str::to_lowercase);
        let key: Vec<_> = words.filter(|it| it != "…" && it != "anonymous").collect();
        cause(
            key.join(" "),
            title,
            class(undisputed),
            rule,
            "No error.".into(),
        )
    }
}

#[cfg(test)]
mod tests;
