//! Small cases, written out in every combination. Every run has them, and causes are named by them.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;

use crate::suites::{Case, EngineSuite};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// What each `<NAME>` in a template stands for, in turn. It is the same throughout one case.
    choices: BTreeMap<String, Vec<String>>,
    templates: Vec<Template>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Template {
    schema: String,
    /// In the schema suite there are none.
    #[serde(default)]
    operations: Vec<String>,
    variables: Option<String>,
    operation_name: Option<String>,
}

/// The cases of a catalogue's TOML, each once, that the suite judges and that break one rule at most.
pub fn expand(suite: &dyn EngineSuite, text: &str) -> Vec<Case> {
    let file: File = toml::from_str(text).expect("a test reads each catalogue");
    let mut cases = Vec::new();
    for template in &file.templates {
        let none = template.operations.is_empty().then_some("");
        for operation in template.operations.iter().map(String::as_str).chain(none) {
            let case = Case {
                variables: template.variables.clone(),
                operation_name: template.operation_name.clone(),
                ..Case::new(&template.schema, operation)
            };
            fill(case, &file.choices, &mut cases);
        }
    }
    let mut seen = HashSet::new();
    cases.retain(|case| {
        seen.insert(case.clone())
            && suite
                .expectation(case, None)
                .is_ok_and(|it| it.breaches() <= 1)
    });
    cases
}

fn fill(case: Case, choices: &BTreeMap<String, Vec<String>>, into: &mut Vec<Case>) {
    // The schema's come first, so that cases in a row share it.
    let texts = [&case.schema, &case.operation]
        .into_iter()
        .chain(&case.variables);
    let name = texts
        .into_iter()
        .find_map(|text| text.split_once('<')?.1.split_once('>'));
    let Some((name, _)) = name else {
        return into.push(case);
    };
    for choice in &choices[name] {
        let filled = |text: &String| text.replace(&format!("<{name}>"), choice);
        let case = Case {
            schema: filled(&case.schema),
            operation: filled(&case.operation),
            variables: case.variables.as_ref().map(filled),
            operation_name: case.operation_name.clone(),
        };
        fill(case, choices, into);
    }
}
