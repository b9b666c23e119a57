//! Prints the JSON Schema of the results files. `npm run build` in `site/` makes the dashboard's
//! types and validators from it.

use gqlconform::results::finding::CheckReport;
use gqlconform::results::format::{
    CorpusFile, HistoryFile, ImplsFile, KnownIssuesFile, ResultsFile, RunsFile, Summary,
};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

/// Every kind of file that the dashboard reads.
#[derive(JsonSchema)]
pub struct Files {
    pub runs: RunsFile,
    pub impls: ImplsFile,
    pub history: HistoryFile,
    pub summary: Summary,
    pub results: ResultsFile,
    pub corpus: CorpusFile,
    pub issues: KnownIssuesFile,
    pub check: CheckReport,
}

fn main() {
    let generator = SchemaSettings::draft07().into_generator();
    println!("{:#}", generator.into_root_schema_for::<Files>().as_value());
}
