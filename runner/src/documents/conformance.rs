//! A corpus laid out as that of jbellenger/graphql-conformance: `SCHEMA/schema.graphqls`,
//! `SCHEMA/QUERY/query.graphql`, and any number of `SCHEMA/QUERY/VARIABLES/variables.json`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::file::name_of;
use super::{Document, Documents, Reading, Reason, Skip, read_text, real, variables_of, walk};

impl Reading {
    /// Each request in these folders, with its own schema. The list is empty if they are no such corpus.
    pub fn conformance_corpus(&self, paths: &[PathBuf]) -> Result<Documents> {
        let (mut all, excluded) = (Documents::default(), walk::patterns(&self.exclude)?);
        let (mut queries, mut variables) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for path in paths
            .iter()
            .flat_map(|it| walk::files_in(it, &excluded, &mut all.skips))
            .collect::<Vec<_>>()
        {
            match (
                path.file_name().and_then(|it| it.to_str()),
                path.ancestors().nth(2),
            ) {
                (Some("query.graphql"), _) => queries.push(path),
                (Some("variables.json"), Some(query)) => variables
                    .entry(query.join("query.graphql"))
                    .or_default()
                    .push(path),
                (Some("schema.graphqls"), _) => {}
                _ => all.skips.push(Skip::whole(
                    name_of(&path),
                    Reason::OtherKind,
                    "is no part of the corpus's layout",
                )),
            }
        }
        let mut schemas = HashMap::<PathBuf, Arc<str>>::new();
        for path in queries {
            let schema = real(&path)
                .ancestors()
                .nth(2)
                .map(|it| it.join("schema.graphqls"));
            let Some(schema) = schema.filter(|it| it.is_file()) else {
                all.skips.push(Skip::whole(
                    name_of(&path),
                    Reason::NotWhole,
                    "has no schema.graphqls above its folder",
                ));
                continue;
            };
            let read = |path: &Path| anyhow::Ok(read_text(path, self.limits)?.text);
            if !schemas.contains_key(&schema) {
                schemas.insert(schema.clone(), read(&schema)?.into());
            }
            let mut query = read_text(&path, self.limits)?;
            query.schema = schemas.get(&schema).cloned();
            let own = variables.remove(&path).unwrap_or_default();
            if own.is_empty() {
                all.add(Ok(query.clone()));
            }
            for file in &own {
                let mut request: Document = query.clone();
                let variables = variables_of(&read(file)?);
                let why = || format!("{} is no JSON object", file.display());
                request.variables = Some(variables.with_context(why)?);
                all.add(Ok(request));
            }
            all.files.extend(own.into_iter().chain([path]));
        }
        all.files.extend(schemas.into_keys());
        Ok(all)
    }
}
