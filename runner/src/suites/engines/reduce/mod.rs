//! Reducing a schema, an operation and its variables together.

mod draft;
mod joint;
mod local;
mod names;
mod prune;

use std::collections::HashSet;

use gqlconform_reference::Kind;

use super::syntax::Part;
use crate::suites::Case;
use draft::Draft;
use gqlconform_reference::wiring::WORDS;

/// After so many cases a reduction only renames.
const MOST_TRIES: usize = 5000;

/// The wiring picks among an abstract type's first object types, so two are often enough.
const OBJECT_TYPES_KEPT: [usize; 2] = [2, usize::MAX];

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
    // A schema or a request may be reduced by itself.
    let is_pruned = !case.operation.is_empty()
        && !case.schema.is_empty()
        && OBJECT_TYPES_KEPT
            .into_iter()
            .any(|others| search.try_smaller(&prune::pruned(&search.draft, others)));
    if is_pruned || search.try_any(&search.draft.clone()) {
        search.run();
    }
    search.best
}

/// The case with its schema cut down to what the request can touch, in each way that [`reduce`] tries.
pub fn pruned(case: &Case) -> impl Iterator<Item = Case> {
    let each = |draft| OBJECT_TYPES_KEPT.map(|others| prune::pruned(&draft, others).to_case());
    Draft::of(case).into_iter().flat_map(each)
}

/// The request with each selection set of a field as that of one root field, `name`, in a query.
pub fn within_a_root_field(case: &Case, name: &str) -> Vec<Case> {
    let Some(draft) = Draft::of(case) else {
        return Vec::new();
    };
    let fields = draft
        .operation()
        .descendants()
        .filter(|it| it.kind == Kind::Field);
    let moved = |selections: &Part| {
        let mut root = Part::named(Kind::Field, name);
        root.children.push(selections.clone());
        let moved = draft.edited(|part| {
            for child in part
                .children
                .iter_mut()
                .filter(|_| part.kind == Kind::OperationDefinition)
            {
                match child.kind {
                    Kind::Operation => child.text = "query".into(),
                    Kind::SelectionSet => child.children = vec![root.clone()],
                    _ => {}
                }
            }
        });
        moved.without_orphans_since(&draft).to_case()
    };
    fields
        .filter_map(|it| it.child(Kind::SelectionSet))
        .map(moved)
        .collect()
}

/// Each name of a case with a plain one, and the case with those. The names in `kept` stay.
pub fn plainly_named(case: &Case, kept: &[&str]) -> Option<(Vec<(String, String)>, Case)> {
    let draft = Draft::of(case)?;
    let mut renames = names::plain_names(&draft, kept);
    renames.retain(|(old, new)| old != new);
    let renamed = draft.renamed(&renames).to_case();
    Some((renames, renamed))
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
        while !self.is_spent() {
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
        self.normalize_values();
    }

    fn is_spent(&self) -> bool {
        self.is_over || self.tried.len() >= MOST_TRIES
    }

    fn exhaust(&mut self, pass: Pass) {
        let mut site = 0;
        while let Some(drafts) = pass(&self.draft, site).filter(|_| !self.is_spent()) {
            if !drafts.iter().any(|draft| self.try_tidied(draft)) {
                site += 1;
            }
        }
    }

    /// Erases as many of the names as can go: all at once, or else half by half.
    fn erase(&mut self, names: &[String]) {
        if !self.is_spent() && !self.try_smaller(&self.draft.erased(names)) && names.len() > 1 {
            let (first, second) = names.split_at(names.len() / 2);
            self.erase(second);
            self.erase(first);
        }
    }

    fn normalize_names(&mut self) {
        let renames = names::plain_names(&self.draft, &[]);
        if self.try_any(&self.draft.renamed(&renames)) {
            return;
        }
        // Some name matters, as federation's do, or its last word does to a resolver.
        for (name, _) in renames {
            let free = names::first_free_name(&self.draft, &name);
            let word = WORDS
                .iter()
                .map(|it| it.0)
                .find(|word| name.ends_with(word));
            let worded = word
                .into_iter()
                .flat_map(|word| [word.to_owned(), format!("{free}_{word}")]);
            let plain: Vec<_> = [free.clone()].into_iter().chain(worded).collect();
            let taken = self.draft.names();
            for plain in plain.into_iter().take_while(|plain| {
                *plain != name && (name.len() > 1 || name == "_" || *plain < name)
            }) {
                if !taken.contains(&plain)
                    && self.try_any(&self.draft.renamed(&[(name.clone(), plain)]))
                {
                    break;
                }
            }
        }
    }

    /// Puts a usual value in the place of each that is not one, even if that is no shorter.
    fn normalize_values(&mut self) {
        for site in 0.. {
            let Some(drafts) = local::usual_values(&self.draft, site) else {
                return;
            };
            drafts.iter().any(|draft| self.try_any(draft));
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
        // `ID` is the shorter name, and `Int` the plainer type.
        let ids = |draft: &Draft| {
            draft
                .nodes()
                .filter(|it| it.is(Kind::NamedType, "ID"))
                .count()
        };
        let size = |draft, case: &Case| case.size() + 2 * ids(draft);
        (nodes, size(draft, &case), &case) < (nodes_now, size(&self.draft, &self.best), &self.best)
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
        self.is_over = holds.is_none();
        if holds == Some(true) {
            (self.best, self.draft) = (case, draft);
        }
        holds == Some(true)
    }
}

#[cfg(test)]
mod tests;
