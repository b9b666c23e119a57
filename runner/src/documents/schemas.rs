//! Users' schemas, for the suite that judges them by themselves.

use std::path::PathBuf;

use anyhow::Result;
use graphql_fuzz::reference::schema::{Problem, Schema};

use super::operations::schema_in;
use super::{Documents, Reading, Reason, Skip};

fn has_one_of(problems: &[Problem], sdl: &str) -> bool {
    let errors = Schema::read(sdl).map_or_else(|error| vec![error], |it| it.errors());
    errors
        .iter()
        .filter_map(|it| it.problem)
        .any(|it| problems.contains(&it))
}

impl Reading {
    /// Each document of SDL as one schema. But if one lacks a definition, and no two define the same
    /// type, they are the parts of one schema.
    pub fn schemas(&self, paths: &[PathBuf]) -> Result<Documents> {
        use Problem::*;
        const OF_A_PART: [Problem; 4] =
            [NoQueryRoot, UnknownType, UnknownExtended, UnknownDirective];
        let mut all = self.documents(paths)?;
        for request in all.list.extract_if(.., |it| it.has_an_operation()) {
            all.skips.push(Skip::at(
                request.place(),
                Reason::OtherKind,
                "holds an operation or a fragment",
            ));
        }
        if all.list.len() > 1
            && all.list.iter().any(|it| has_one_of(&OF_A_PART, &it.text))
            && let Ok(Some(whole)) = schema_in(&all.list)
            && !has_one_of(&[RepeatedType, RepeatedSchema], &whole.text)
        {
            all.list = vec![whole];
        }
        all.unless_empty(paths, "schema")
    }
}
