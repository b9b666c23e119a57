//! Where the plan suite's supergraphs come from, and what clients see of one.

use std::sync::LazyLock;

use gqlconform_federation::DEFINITIONS;
use gqlconform_reference::Kind;
use gqlconform_reference::schema::{Schema, SchemaError};
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::seq::IndexedRandom;

use crate::suites::engines::syntax::Part;

/// What a real composer made of generated subgraphs, one on each line and without the definitions
/// that all have: `make supergraphs`.
static COMPOSED: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("composed.txt").lines().collect());

pub fn composed(rng: &mut StdRng) -> String {
    format!(
        "{} {DEFINITIONS}",
        COMPOSED.choose(rng).copied().unwrap_or_default()
    )
}

/// What clients see of a supergraph.
pub fn public_schema(supergraph: &str) -> Result<String, SchemaError> {
    if !supergraph.contains("inaccessible") {
        return Ok(supergraph.to_owned());
    }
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
            Kind::UnionTypeDefinition | Kind::ObjectTypeDefinition | Kind::InterfaceTypeDefinition
        ) {
            part.children.retain(|it| !is_a_hidden_type(it));
        }
        part.children.retain(|it| !is_hidden(it));
    });
    Ok(schema.print())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use gqlconform_federation::Supergraph;
    use gqlconform_reference::{Edition, Goal, parse};

    use super::*;
    use crate::suites::plan::operations::Operations;

    /// Composers differ in the order of things, and in the spacing of field sets.
    fn unordered(sdl: &str) -> String {
        let mut document = Part::parse(sdl).unwrap();
        document.edit(&mut |part| {
            part.text.retain(|it| it != ' ');
            part.children.sort_by_cached_key(|it| format!("{it:?}"));
        });
        format!("{document:#?}")
    }

    #[test]
    fn our_composition_is_the_composers_for_all_stored_supergraphs_but_two() {
        let (mut sizes, mut traits, mut untold) = (BTreeSet::new(), BTreeSet::new(), 0);
        let operation = parse("{a}", Goal::Document, Edition::default()).unwrap();
        for line in &*COMPOSED {
            let sdl = format!("{line} {DEFINITIONS}");
            let supergraph = Supergraph::read(&sdl).unwrap();
            assert!(supergraph.keeps_the_rules(), "{line}");
            let ours = supergraph.subgraphs().compose();
            // A supergraph does not tell the type that an overridden field had.
            if unordered(&ours) != unordered(&sdl) {
                assert!(line.contains("override:"), "{line}");
                untold += 1;
            }
            Operations::on(&sdl).unwrap();
            sizes.insert(supergraph.subgraphs().names().len());
            traits.extend(
                supergraph
                    .subgraphs()
                    .traits(&operation)
                    .iter()
                    .map(|it| it.key()),
            );
        }
        assert_eq!(untold, 2);
        assert_eq!(sizes, [2, 3, 4, 5].into());
        assert_eq!(traits.len(), 17, "{traits:?}");
    }
}
