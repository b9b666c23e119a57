//! Where the plan suite's supergraphs come from, and what clients see of one.

use std::sync::LazyLock;

use gqlconform_reference::Kind;
use gqlconform_reference::schema::{Schema, SchemaError};
use graphql_fuzz::FederationForm;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::seq::IndexedRandom;

use crate::suites::engines::syntax::Part;

/// What a real composer made of generated subgraphs, one on each line: `make supergraphs`.
static COMPOSED: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("composed.txt").lines().collect());

#[derive(Clone, Copy)]
pub enum Source {
    Composed,
    /// Straight from the subgraphs' design, so there is no end of them.
    Written(FederationForm),
}

impl Source {
    pub fn supergraph(self, rng: &mut StdRng) -> String {
        match self {
            Self::Composed => COMPOSED.choose(rng).copied().unwrap_or_default().into(),
            Self::Written(form) => form.supergraph(rng),
        }
    }
}

/// What clients see of a supergraph.
pub fn public_schema(supergraph: &str) -> Result<String, SchemaError> {
    let mut schema = Part::of(Schema::read(supergraph)?.tree().root());
    let is_hidden = |part: &Part| {
        part.children
            .iter()
            .any(|it| it.is(Kind::Directive, "inaccessible"))
    };
    let hidden = schema.children.iter().filter(|it| is_hidden(it));
    let hidden: Vec<_> = hidden.map(|it| it.name().to_owned()).collect();
    schema.edit(&mut |part| {
        let is_a_hidden_type =
            |it: &Part| it.kind == Kind::NamedType && hidden.iter().any(|name| name == it.name());
        if matches!(
            part.kind,
            Kind::UnionTypeDefinition | Kind::ObjectTypeDefinition
        ) {
            part.children.retain(|it| !is_a_hidden_type(it));
        }
        part.children.retain(|it| !is_hidden(it));
    });
    Ok(schema.print())
}

#[cfg(test)]
mod tests {
    use graphql_fuzz::Schema;

    use super::*;

    #[test]
    fn operations_can_be_made_for_every_composed_supergraph() {
        assert!(COMPOSED.len() >= 100);
        for supergraph in &*COMPOSED {
            let public = public_schema(supergraph).unwrap();
            assert!(!public.contains("@inaccessible"), "{public}");
            Schema::parse(&public).unwrap_or_else(|error| panic!("{error}: {public}"));
        }
    }
}
