//! Reducing a case by its subgraphs, so that each step's supergraph is one that a composer writes.

use std::collections::HashSet;

use gqlconform_federation::{Subgraphs, Supergraph};
use gqlconform_reference::{Edition, Goal, Kind, parse};

use super::expectation::names_in;
use crate::suites::Case;
use crate::suites::engines::reduce::{plainly_named, reduce, within_a_root_field};
use crate::suites::engines::syntax::Part;

/// No generated field has this name.
const ROOT: &str = "root";

struct Search<'s> {
    subgraphs: Subgraphs,
    best: Case,
    /// A user's supergraph may lean on ways that we are not sure of, until those are pruned.
    must_reach_all: bool,
    tried: HashSet<Case>,
    is_over: bool,
    holds: &'s mut dyn FnMut(&Case) -> Option<bool>,
}

/// `None` if the fault needs something of the supergraph that its subgraphs do not tell.
pub fn by_subgraphs(case: &Case, holds: &mut dyn FnMut(&Case) -> Option<bool>) -> Option<Case> {
    let supergraph = Supergraph::read(&case.schema)
        .ok()
        .filter(Supergraph::keeps_the_rules)?;
    let mut search = Search {
        subgraphs: supergraph.subgraphs().clone(),
        best: case.clone(),
        must_reach_all: false,
        tried: HashSet::new(),
        is_over: false,
        holds,
    };
    (search.prune() || search.try_case(search.subgraphs.clone(), case.clone())).then_some(())?;
    while !search.is_over {
        let before = search.best.clone();
        search.reduce_request();
        search.prune();
        search.reroot();
        let mut site = 0;
        while let Some(smaller) = search.subgraphs.smaller(site).filter(|_| !search.is_over) {
            site += usize::from(!search.try_case(smaller, search.best.clone()));
        }
        if search.best == before {
            break;
        }
    }
    search.rename();
    Some(search.best)
}

impl Search<'_> {
    /// `request` is a case whose schema is not used.
    fn try_case(&mut self, subgraphs: Subgraphs, request: Case) -> bool {
        let case = Case {
            schema: subgraphs.compose(),
            ..request
        };
        if self.is_over || !self.tried.insert(case.clone()) {
            return false;
        }
        let holds = (self.holds)(&case);
        self.is_over = holds.is_none();
        if holds != Some(true) {
            return false;
        }
        if case.schema != self.best.schema {
            let supergraph = Supergraph::read(&case.schema)
                .ok()
                .filter(Supergraph::keeps_the_rules);
            match supergraph.map(|it| it.is_composable()) {
                Some(reaches_all) if reaches_all || !self.must_reach_all => {
                    self.must_reach_all = reaches_all
                }
                _ => return false,
            }
        }
        (self.subgraphs, self.best) = (subgraphs, case);
        true
    }

    fn request(&self) -> Case {
        Case {
            schema: String::new(),
            ..self.best.clone()
        }
    }

    fn prune(&mut self) -> bool {
        let document = parse(&self.best.operation, Goal::Document, Edition::default());
        document
            .is_ok_and(|it| self.try_case(self.subgraphs.pruned(&names_in(&it)), self.request()))
    }

    fn reduce_request(&mut self) {
        reduce(&self.request(), &mut |request| {
            let is_the_best = *request == self.request();
            let holds = is_the_best || self.try_case(self.subgraphs.clone(), request.clone());
            (!self.is_over).then_some(holds)
        });
    }

    /// Does without the way from the root to the fault.
    fn reroot(&mut self) {
        let size = |case: &Case| Part::parse(&case.operation).map(|it| it.descendants().count());
        let mut requests = within_a_root_field(&self.request(), ROOT);
        requests.retain(|it| {
            size(it) < size(&self.best) || self.best.operation.starts_with("mutation")
        });
        let subgraphs: Vec<_> = self.subgraphs.rerooted(ROOT).collect();
        for request in requests.iter().rev() {
            if subgraphs
                .iter()
                .any(|it| self.try_case(it.clone(), request.clone()))
            {
                return;
            }
        }
    }

    fn rename(&mut self) -> Option<bool> {
        let mut schema = Part::parse(&self.best.schema)?;
        schema
            .children
            .retain(|it| it.kind.type_defined().is_some() && !it.name().contains("__"));
        schema.edit(&mut |part| part.children.retain(|it| it.kind != Kind::Directive));
        let (renames, request) = plainly_named(
            &Case {
                schema: schema.print(),
                ..self.request()
            },
            &["id"],
        )?;
        Some(self.try_case(self.subgraphs.renamed(&renames), request))
    }
}
