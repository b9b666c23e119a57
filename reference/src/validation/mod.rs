//! Section 5 of the September 2025 spec: whether a document is valid against a schema.
//!
//! ```
//! use gqlconform_reference::validation::{Problem, validate};
//! use gqlconform_reference::{Edition, Goal, parse, schema::Schema};
//!
//! let schema = Schema::read("type Query { a: Int }").unwrap();
//! let document = parse("{ b }", Goal::Document, Edition::default()).unwrap();
//! assert_eq!(validate(&schema, &document).unwrap()[0].problem, Problem::UnknownField);
//! ```

mod definitions;
mod merging;
mod problem;
mod rule;
mod selections;
mod values;
mod variables;

use std::collections::{HashMap, HashSet};

use crate::schema::{InputValue, Schema, TypeRef};
use crate::{Kind, Node, Tree};
pub use problem::{Certainty, Problem, Site};
pub use rule::ValidationRule;

/// The greatest [`Tree::depth`] of a document that gets a verdict.
pub const DEEPEST: usize = 128;

/// One way in which a document breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Breach {
    pub problem: Problem,
    pub site: Site,
}

/// Every breach, the most certain first. `None` if the document nests deeper than [`DEEPEST`].
/// The verdict on a schema that is not valid is a guess.
pub fn validate(schema: &Schema, document: &Tree) -> Option<Vec<Breach>> {
    (document.depth() <= DEEPEST).then(|| {
        let mut check = Check::new(schema, document);
        let fragments = document.root().children_of(Kind::FragmentDefinition);
        check.fragments = fragments.map(|it| (it.name_or_empty(), it)).collect();
        check.definitions();
        // Merging is defined in terms that the other rules secure.
        let is_certain = |it: &Breach| it.problem.certainty() == Certainty::EveryEdition;
        if !check.breaches.iter().any(is_certain) {
            check.merging();
        }
        check
            .breaches
            .sort_by_key(|&it| (it.problem.certainty(), it));
        check.breaches.dedup();
        check.breaches
    })
}

/// What is clearly wrong with a default value in a schema.
pub(crate) fn of_constant<'t>(
    schema: &'t Schema,
    value: Node<'t>,
    ty: &TypeRef,
) -> Option<Problem> {
    let mut check = Check::new(schema, schema.tree());
    check.value(value, ty);
    check.clear_problems().next()
}

/// What is clearly wrong with the directives at one place in a schema.
pub(crate) fn of_directives<'t>(
    schema: &'t Schema,
    applied: impl Iterator<Item = Node<'t>>,
    location: &str,
) -> Vec<Problem> {
    let mut check = Check::new(schema, schema.tree());
    check.directives(applied, location);
    check.clear_problems().collect()
}

struct Check<'t> {
    schema: &'t Schema,
    document: Node<'t>,
    fragments: HashMap<&'t str, Node<'t>>,
    breaches: Vec<Breach>,
    site: Site,
    /// The variables in positions whose type is known.
    usages: Vec<variables::Usage<'t>>,
    /// Each with the type that it selects from.
    selection_sets: Vec<(Node<'t>, &'t str)>,
}

impl<'t> Check<'t> {
    fn new(schema: &'t Schema, document: &'t Tree) -> Self {
        Self {
            schema,
            document: document.root(),
            fragments: HashMap::new(),
            breaches: Vec::new(),
            site: Site::Ordinary,
            usages: Vec::new(),
            selection_sets: Vec::new(),
        }
    }

    fn forbid(&mut self, problem: Problem) {
        let site = self.site;
        self.breaches.push(Breach { problem, site });
    }

    /// Runs `check` with `site` as the site of what it finds, unless that has one already.
    fn within(&mut self, site: Site, check: impl FnOnce(&mut Self)) {
        let outer = self.site;
        if outer == Site::Ordinary {
            self.site = site;
        }
        check(self);
        self.site = outer;
    }

    fn clear_problems(self) -> impl Iterator<Item = Problem> + use<> {
        let problems = self.breaches.into_iter().map(|it| it.problem);
        problems.filter(|it| it.certainty() != Certainty::Unclear)
    }
}

fn has_a_repeat<'n>(mut names: impl Iterator<Item = &'n str>) -> bool {
    let mut seen = HashSet::new();
    names.any(|name| !seen.insert(name))
}

/// Whether the arguments or input fields that are `given` leave out a required one.
fn lacks_a_required<'t>(
    defined: &[InputValue],
    given: impl Iterator<Item = Node<'t>> + Clone,
) -> bool {
    let mut required = defined.iter().filter(|it| it.is_required());
    required.any(|it| given.clone().all(|given| given.name_or_empty() != it.name))
}
