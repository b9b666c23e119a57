//! `--suite` and `--schema`, and reading users' files as that suite needs them.

use std::path::PathBuf;
use std::slice::from_ref;

use anyhow::{Result, anyhow, ensure};
use gqlconform_adapters::suite::SuiteName;

use crate::documents::{Document, Documents, Reading};
use crate::suites;

#[derive(Clone, Debug, clap::Args)]
pub struct SuiteChoice {
    /// What to judge: parse, schema, validate, plan or execute
    #[arg(long, value_name = "NAME", default_value_t, value_parser = parse_suite)]
    pub suite: SuiteName,
    /// Your schema, for a suite that judges requests: files or folders of SDL, or an introspection
    /// result. The list ends at the first later one that holds an operation
    #[arg(long, value_name = "FILE", num_args = 1..)]
    schema: Vec<PathBuf>,
}

pub fn parse_suite(text: &str) -> Result<SuiteName, String> {
    text.parse()
        .map_err(|_| "the suites are parse, schema, validate, plan and execute".to_owned())
}

impl SuiteChoice {
    /// Whether each case must bring a schema of its own.
    pub fn lacks_a_schema(&self) -> bool {
        !matches!(self.suite, SuiteName::Parse | SuiteName::Schema) && self.schema.is_empty()
    }

    /// The schema of every case, if one is given, and the documents to judge.
    pub fn read(
        &self,
        reading: &Reading,
        paths: &[PathBuf],
    ) -> Result<(Option<String>, Documents)> {
        let name = self.suite;
        let Ok(suite) = suites::named(name) else {
            ensure!(
                self.schema.is_empty(),
                "--schema is for the suites past the parser; choose one with --suite"
            );
            return Ok((None, reading.documents(paths)?));
        };
        if name == SuiteName::Schema {
            ensure!(
                self.schema.is_empty(),
                "the schema suite takes your schema as a PATH, and no --schema"
            );
            return Ok((None, reading.schemas(paths)?));
        }
        if self.schema.is_empty() {
            let corpus = reading.conformance_corpus(paths)?;
            ensure!(
                paths.is_empty() || !corpus.list.is_empty(),
                "the {name} suite needs your operations' --schema"
            );
            return Ok((None, corpus));
        }
        // `--schema FILE... PATH...` does not say where the one list ends.
        let is_schema = |path: &&PathBuf| {
            // A pipe can be read only once. A file that can't be read must stop the run, in case
            // it is a part of the schema.
            (path.is_file() || path.is_dir())
                && (reading.documents(from_ref(path))).map_or(path.is_file(), |found| {
                    !found.list.iter().any(Document::has_an_operation)
                })
        };
        let later_ones = self.schema[1..].iter().take_while(is_schema).count();
        let (schema_paths, more_paths) = self.schema.split_at(1 + later_ones);
        let (schema, schema_files) = reading.schema(schema_paths)?;
        let usable = suite.usable_schema(&schema.text).map_err(|error| {
            let place = error
                .offset
                .map_or(schema.place(), |at| schema.place_at(at));
            anyhow!(
                "the {name} suite cannot use the schema: {place}: {}",
                error.message
            )
        })?;
        let mut operations = reading.operations(&[more_paths, paths].concat())?;
        operations.files.extend(schema_files);
        Ok((Some(usable), operations))
    }
}
