//! The queries that a router sends to a subgraph for its entities.

use super::arguments::{Argument, Domain, list};
use super::walk::Walk;

/// The operation's selection set, that of `_entities`, and that of a fragment in it.
const LEVELS_ABOVE_FIELDS: usize = 2;

impl Walk {
    pub fn entities_query(&mut self, max_depth: usize) -> String {
        let depth = max_depth.saturating_sub(LEVELS_ABOVE_FIELDS);
        let entities = self.several(1, 3, Self::type_name);
        let mut variables = Vec::new();
        let representations = if self.dice.one_in(3) {
            variables.push("$representations: [_Any!]!".to_owned());
            "$representations".to_owned()
        } else {
            let representation = |entity: &String| {
                let keys = self.several(1, 2, Self::field_name);
                let mut text = format!("{{__typename: \"{entity}\"");
                for key in keys {
                    let ty = self.dice.pick(&["ID!", "ID!", "String!", "Int"]);
                    variables.push(format!("${key}: {ty}"));
                    text.push_str(&format!(", {key}: ${key}"));
                }
                text + "}"
            };
            list(&entities.iter().map(representation).collect::<Vec<_>>())
        };
        let argument =
            Argument::required("representations", Domain::Representations, representations);
        let arguments = self.arguments("_entities", vec![argument]);

        let (mut selections, mut fragments) = (String::new(), String::new());
        if self.dice.one_in(2) {
            selections.push_str("    __typename\n");
        }
        for entity in entities {
            let fields = self.field_set(depth);
            if self.dice.one_in(2) {
                selections.push_str(&format!("    ... on {entity} {{ {fields} }}\n"));
            } else {
                selections.push_str(&format!("    ...{entity}Fields\n"));
                fragments.push_str(&format!(
                    "\nfragment {entity}Fields on {entity} {{ {fields} }}\n"
                ));
            }
        }
        let name = match self.dice.below(2) {
            0 => format!("Get{}", self.type_name()),
            _ => String::new(),
        };
        let variables = variables.join(", ");
        format!(
            "query {name}({variables}) {{\n  _entities{arguments} {{\n{selections}  }}\n}}\n{fragments}"
        )
    }
}
