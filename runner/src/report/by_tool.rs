//! A test that has gqlconform judge the case, for a fault that the crate's own API does not show in
//! a few lines: it takes resolvers, simulated subgraphs, or a second parser.

use gqlconform_adapters::suite::SuiteName;
use serde_json::json;

use super::literal::{self, Pieces};
use crate::results::finding::Finding;

pub(super) const HOW_TO_RUN: &str = "Put this in the crate's `tests/` folder. It needs `gqlconform` on \
    the PATH, which builds the crate as it is in your checkout and judges it on this one case.";

pub(super) fn statements(name: &str, finding: &Finding, input: &str) -> String {
    let setting = &finding.setting;
    let (files, flags) = match &setting.schema {
        Some(schema) => {
            let request = json!({"query": input, "variables": setting.variables, "operationName": setting.operation_name});
            (
                vec![
                    ("request.json", request.to_string()),
                    ("schema.graphql", schema.clone()),
                ],
                "request.json --schema schema.graphql".into(),
            )
        }
        None if setting.suite == SuiteName::Parse => (
            vec![("input.graphql", input.to_owned())],
            format!("input.graphql --goal {}", finding.goal),
        ),
        None => (
            vec![("schema.graphql", input.to_owned())],
            "schema.graphql".into(),
        ),
    };
    let write = |(file, text): &(&str, String)| {
        format!(
            "std::fs::write(folder.join({file:?}), {}).unwrap();\n",
            Pieces::of(text).to_rust()
        )
    };
    // Whether time or memory runs out first depends on the machine.
    let sign = match finding.kind.is_denial_of_service() {
        true => "\"severity\": \"crash\"".into(),
        false => format!("\"kind\": \"{}\"", finding.kind),
    };
    format!(
        r#"let folder = std::env::temp_dir().join(format!("gqlconform-{{}}-{{}}", std::process::id(), line!()));
std::fs::create_dir_all(&folder).unwrap();
{}let checkout = concat!("{name}@path=", env!("CARGO_MANIFEST_DIR"));
let adapter = std::env::var("GQLCONFORM_ADAPTER").unwrap_or(checkout.into());
let output = std::process::Command::new("gqlconform")
    .args("check --json --suite {} {flags} --adapters".split(' '))
    .arg(adapter)
    .current_dir(&folder)
    .output()
    .expect("gqlconform is not on the PATH");
std::fs::remove_dir_all(&folder).unwrap();
let report = String::from_utf8_lossy(&output.stdout);
let is_judged = output.status.code() < Some(2) && report.contains("\"findings\"") && !report.contains("\"not_judged\"");
assert!(is_judged, "the case was not judged: {{report}}{{}}", String::from_utf8_lossy(&output.stderr));
assert!(!report.contains({}), "gqlconform still finds the fault: {{report}}");"#,
        files.iter().map(write).collect::<String>(),
        setting.suite,
        literal::rust(&sign),
    )
}
