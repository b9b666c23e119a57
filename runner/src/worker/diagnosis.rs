//! A [`Cause`] as plain data, which can leave the worker.

use graphql_fuzz::reference::{Syntax, parse};
use graphql_fuzz::{Cause, Class, Fault, FindingKind, Gate, Goal, Rule, Status};
use serde::{Deserialize, Serialize};

use super::court::Parser;
use crate::results::finding::{FindingId, Form, Mark};
use crate::results::format::Role;
use crate::roster::crate_of;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnosis {
    pub id: FindingId,
    pub title: String,
    pub kind: FindingKind,
    pub class: Class,
    pub rule: Rule,
    pub gate: Gate,
    pub input: String,
    pub goal: Goal,
    /// Whether some edition accepts the input.
    pub is_valid: bool,
    pub mark: Option<Mark>,
    /// Where the input that was reduced has the fault, in bytes.
    pub origin: Option<usize>,
    pub status: Status,
    pub expected: String,
    pub seen: String,
    pub printed: Option<String>,
    pub panic_site: Option<String>,
    #[serde(default)]
    pub forms: Vec<Form>,
}

impl Diagnosis {
    pub(super) fn of(cause: Cause, parser: &Parser) -> Self {
        let printed = match &cause.fault {
            Fault::BadPrint { printed, .. } => Some(printed.clone()),
            _ => None,
        };
        let id = |cause: &Cause| FindingId(cause.finding_id(crate_of(&parser.entrant.name)));
        let form = |form: &Cause| Form {
            id: id(form),
            title: form.title.clone(),
            input: form.input.clone(),
            setting: Default::default(),
        };
        Self {
            id: id(&cause),
            forms: cause.forms.iter().map(form).collect(),
            kind: cause.kind(),
            is_valid: parse(&cause.input, cause.goal, Syntax::ANY_EDITION).is_ok(),
            expected: cause.expected(),
            seen: cause.seen(),
            panic_site: cause.panic_site(),
            printed,
            gate: if parser.entrant.role == Role::Planner {
                Gate::FederationValid
            } else {
                cause.gate
            },
            mark: cause.mark.map(|mark| Mark {
                start: mark.start,
                end: mark.end,
            }),
            title: cause.title,
            class: cause.class,
            rule: cause.rule,
            input: cause.input,
            goal: cause.goal,
            origin: cause.origin,
            status: cause.status,
        }
    }

    /// Takes in another diagnosis of the same cause: the lesser input, and the forms of both.
    pub fn merge(&mut self, mut other: Self) {
        if other.rank() < self.rank() {
            std::mem::swap(self, &mut other);
        }
        Form::merge(&mut self.forms, other.forms);
    }

    /// Of several diagnoses of one cause, the least is the one to show.
    pub fn rank(&self) -> (bool, usize, &str, Goal, Gate) {
        (
            !self.is_valid,
            self.input.len(),
            &self.input,
            self.goal,
            self.gate,
        )
    }
}
