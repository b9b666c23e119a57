//! A [`Cause`] as plain data, which can leave the worker.

use graphql_fuzz::reference::{Syntax, parse};
use graphql_fuzz::{Cause, Fault, Gate};

use super::state::LoadedParser;
use crate::campaign::Diagnosis;
use crate::case::Case;
use crate::results::crate_of;
use crate::results::finding::{FindingId, Form, Mark};
use crate::results::format::Role;

impl Diagnosis {
    pub(super) fn of(cause: Cause, parser: &LoadedParser) -> Self {
        let printed = match &cause.fault {
            Fault::BadPrint { printed, .. } => Some(printed.clone()),
            _ => None,
        };
        let id = |cause: &Cause| FindingId(cause.finding_id(crate_of(&parser.entry.name)));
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
            gate: if parser.entry.role == Role::Planner {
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
            rule: cause.rule.into(),
            case: Case::new(cause.input, cause.goal),
            origin: cause.origin,
            status: cause.status,
            spec_url: None,
            distractions: 0,
            message: None,
            diff: None,
            evidence: Vec::new(),
            explains: None,
            need: None,
        }
    }
}
