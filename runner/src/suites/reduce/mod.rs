//! Reducing a schema, an operation and its variables together.

mod draft;
mod joint;
mod json;
mod local;
mod names;

use std::collections::HashSet;

use super::Case;
use draft::Draft;

/// No reduction asks about more cases than this.
const MOST_TRIES: usize = 5000;

/// The smaller drafts to try at one of a pass's sites. `None` past its last site.
type Pass = fn(&Draft, usize) -> Option<Vec<Draft>>;

const PASSES: &[Pass] = &[
    local::delete,
    local::hoist,
    joint::fold_extension,
    joint::reroot,
    joint::flatten_field,
    joint::hoist_input,
    joint::retype,
    local::simplify,
];

/// The smallest case found of which `holds` is true, as it is of `case`. `holds` gives `None` to
/// end the search.
pub fn reduce(case: &Case, holds: &mut dyn FnMut(&Case) -> Option<bool>) -> Case {
    let Some(draft) = Draft::of(case) else {
        return case.clone();
    };
    let mut search = Search {
        best: case.clone(),
        draft,
        tried: HashSet::new(),
        is_over: false,
        holds,
    };
    if search.try_any(&search.draft.clone()) {
        search.run();
    }
    search.best
}

struct Search<'s> {
    best: Case,
    draft: Draft,
    tried: HashSet<Case>,
    is_over: bool,
    holds: &'s mut dyn FnMut(&Case) -> Option<bool>,
}

impl Search<'_> {
    fn run(&mut self) {
        self.try_smaller(&self.draft.without_descriptions());
        while !self.is_over {
            let before = self.best.clone();
            self.erase(&self.draft.names_of_the_schema_alone());
            for pass in PASSES {
                self.exhaust(*pass);
            }
            self.erase(&self.draft.names());
            if self.best == before {
                break;
            }
        }
        self.normalize_names();
    }

    fn exhaust(&mut self, pass: Pass) {
        let mut site = 0;
        while let Some(drafts) = pass(&self.draft, site).filter(|_| !self.is_over) {
            if !drafts.iter().any(|draft| self.try_tidied(draft)) {
                site += 1;
            }
        }
    }

    /// Erases as many of the names as can go: all at once, or else half by half.
    fn erase(&mut self, names: &[String]) {
        if !self.is_over && !self.try_smaller(&self.draft.erased(names)) && names.len() > 1 {
            let (first, second) = names.split_at(names.len() / 2);
            self.erase(second);
            self.erase(first);
        }
    }

    fn normalize_names(&mut self) {
        let renames = names::plain_names(&self.draft);
        if self.try_any(&self.draft.renamed(&renames)) {
            return;
        }
        // Some name matters, as those of a directive's arguments may, or its last word does.
        for (name, _) in renames {
            let word = name.rsplit('_').next().unwrap_or_default().to_owned();
            let word = Some(word).filter(|word| !self.draft.names().contains(word));
            for plain in [names::first_free_name(&self.draft, &name)]
                .into_iter()
                .chain(word)
            {
                let renamed = self.draft.renamed(&[(name.clone(), plain.clone())]);
                if plain.len() < name.len() && self.try_any(&renamed) {
                    break;
                }
            }
        }
    }

    fn try_tidied(&mut self, draft: &Draft) -> bool {
        self.try_smaller(&draft.without_orphans_since(&self.draft)) || self.try_smaller(draft)
    }

    fn try_smaller(&mut self, draft: &Draft) -> bool {
        let (nodes, nodes_now) = (draft.nodes().count(), self.draft.nodes().count());
        if nodes > nodes_now {
            return false;
        }
        let case = draft.to_case();
        (nodes, case.size(), &case) < (nodes_now, self.best.size(), &self.best)
            && self.try_case(case)
    }

    fn try_any(&mut self, draft: &Draft) -> bool {
        self.try_case(draft.to_case())
    }

    fn try_case(&mut self, case: Case) -> bool {
        if self.is_over || !self.tried.insert(case.clone()) {
            return false;
        }
        let Some(draft) = Draft::of(&case) else {
            return false;
        };
        let holds = (self.holds)(&case);
        self.is_over = holds.is_none() || self.tried.len() >= MOST_TRIES;
        if holds == Some(true) {
            (self.best, self.draft) = (case, draft);
        }
        holds == Some(true)
    }
}

#[cfg(test)]
mod tests;
