//! Finding the GraphQL documents in users' files, wherever teams keep them.
//!
//! Whatever is looked at ends as a [`Document`], whose every byte leads back to a line of the
//! user's file, or as a [`Skip`] with its reason.

mod component;
mod conformance;
mod document;
mod file;
mod introspection;
mod json;
mod limits;
mod operations;
mod requests;
mod schemas;
mod skip;
mod templates;
#[cfg(test)]
mod tests;
mod text;
mod variables;
mod walk;

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xxhash_rust::xxh3::Xxh3;

pub use document::{Document, Place};
pub use file::read_text;
pub use json::Json;
pub use limits::{InputLimits, parse_bytes};
pub use skip::{Reason, Skip};
pub use variables::variables_of;

/// What a reader of one format gives for each thing that it comes upon.
type Found = Result<Document, Skip>;

/// How to read files and folders.
#[derive(Clone, Debug, clap::Args)]
pub struct Reading {
    /// In folders, pass over what matches this pattern, written as in .gitignore
    #[arg(long, value_name = "GLOB", help_heading = "Your files")]
    exclude: Vec<String>,
    #[command(flatten)]
    pub limits: InputLimits,
}

/// All that some files and folders hold.
#[derive(Debug, Default)]
pub struct Documents {
    /// In the order of the files. Equal documents are here once, with all their places.
    pub list: Vec<Document>,
    pub skips: Vec<Skip>,
    /// The files that were named, or are of a kind that can hold a document.
    pub files: Vec<PathBuf>,
    /// How many documents got variables from [`Documents::make_up_variables`].
    pub with_made_up_variables: usize,
    /// The named files that could not be read.
    failures: Vec<Skip>,
    by_hash: HashMap<u128, usize>,
}

impl Reading {
    /// The documents as they are written, for parsers.
    pub fn documents(&self, paths: &[PathBuf]) -> Result<Documents> {
        // Without its variables, a log takes memory only for its places.
        self.read(paths, |mut document| {
            (document.variables, document.operation_name) = (None, None);
            document
        })
    }

    /// One document for each operation or request, with the fragments that it needs, for engines.
    pub fn operations(&self, paths: &[PathBuf]) -> Result<Documents> {
        let operations = operations::made_whole(self.read(paths, |document| document)?);
        operations.unless_empty(paths, "operation")
    }

    /// The type-system definitions of all the files, as one text, and the files that were read.
    pub fn schema(&self, paths: &[PathBuf]) -> Result<(Document, Vec<PathBuf>)> {
        let documents = self.documents(paths)?;
        documents.ensure_all_read()?;
        // Operations would be judged against a part of the schema.
        if let Some(skip) = documents.skips.iter().find(|it| it.reason.needs_a_look()) {
            bail!("the schema is not whole: {skip}");
        }
        match operations::schema_in(&documents.list)? {
            Some(schema) => Ok((schema, documents.files)),
            None => bail!("there is no schema in {}", listed(paths)),
        }
    }

    fn read(&self, paths: &[PathBuf], keep: fn(Document) -> Document) -> Result<Documents> {
        let (mut all, mut seen) = (Documents::default(), HashSet::new());
        let excluded = walk::patterns(&self.exclude)?;
        let (folders, named): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
        // A file that is named is read as such, even if it is also in one of the folders.
        let named: HashSet<_> = named.into_iter().map(|path| real(path)).collect();
        for path in paths {
            let is_folder = folders.contains(&path);
            let files = if is_folder {
                walk::files_in(path, &excluded, &mut all.skips)
            } else {
                vec![path.clone()]
            };
            for path in files {
                let real = real(&path);
                let is_named = named.contains(&real);
                if seen.insert(real) {
                    all.read_file(path, is_named, self.limits, keep);
                }
            }
        }
        let is_passed_over = |skip: &Skip| {
            skip.reason != Reason::Ignored || !seen.contains(&real(Path::new(&*skip.path)))
        };
        all.skips.retain(is_passed_over);
        all.unless_empty(paths, "GraphQL document")
    }
}

impl Documents {
    fn read_file(
        &mut self,
        path: PathBuf,
        is_named: bool,
        limits: InputLimits,
        keep: fn(Document) -> Document,
    ) {
        let (mut has_documents, skips_before) = (false, self.skips.len());
        let outcome = file::read(&path, is_named, limits, &mut |found| {
            let checked = found.and_then(|document| match limits.check(document.bytes()) {
                Ok(()) => Ok(document),
                Err(why) => Err(Skip::at(document.place(), Reason::Unreadable, why)),
            });
            has_documents |= checked.is_ok();
            self.add(checked.map(keep));
        });
        if let Err(skip) = outcome {
            // One entry for the file says more than one for each of its lines.
            if !has_documents {
                self.skips.truncate(skips_before);
            }
            self.skips.push(skip);
        }
        if is_named && !has_documents {
            let is_failure =
                |it: &&Skip| matches!(it.reason, Reason::Unreadable | Reason::UnknownJson);
            let failure = self.skips[skips_before..].iter().find(is_failure);
            self.failures.extend(failure.cloned());
        }
        // An earlier run's output may lie in a folder, and is no input.
        let is_of_another_kind =
            |it: &Skip| matches!(it.reason, Reason::OtherKind | Reason::UnknownJson);
        if is_named || has_documents || !self.skips[skips_before..].iter().all(is_of_another_kind) {
            self.files.push(path);
        }
    }

    fn add(&mut self, found: Found) {
        let document = match found {
            Ok(document) => document,
            Err(skip) => return self.skips.push(skip),
        };
        let mut hasher = Xxh3::new();
        let request = (
            &document.variables,
            &document.operation_name,
            &document.schema,
        );
        std::hash::Hash::hash(&(document.bytes(), request), &mut hasher);
        match self.by_hash.entry(hasher.digest128()) {
            Entry::Occupied(equal) => self.list[*equal.get()].add_copies(document),
            Entry::Vacant(slot) => {
                slot.insert(self.list.len());
                self.list.push(document);
            }
        }
    }

    fn unless_empty(self, paths: &[PathBuf], wanted: &str) -> Result<Self> {
        if paths.is_empty() || !self.list.is_empty() {
            return Ok(self);
        }
        self.ensure_all_read()?;
        let why = match self.skips.iter().min_by_key(|skip| skip.reason) {
            None => String::new(),
            Some(skip) if self.skips.len() == 1 => format!(": {skip}"),
            Some(skip) => format!(": {skip}, and {} more passed over", self.skips.len() - 1),
        };
        bail!("there is no {wanted} in {}{why}", listed(paths))
    }

    /// Fails if a file that was named could not be read. Call it once the rest are judged.
    pub fn ensure_all_read(&self) -> Result<()> {
        let failures: Vec<_> = self.failures.iter().map(Skip::to_string).collect();
        if !failures.is_empty() {
            bail!("{}", failures.join("; "));
        }
        Ok(())
    }
}

/// Refuses an output that is one of the inputs, under any name.
pub fn ensure_apart<'p>(
    outputs: impl IntoIterator<Item = &'p Path>,
    inputs: impl IntoIterator<Item = &'p Path>,
) -> Result<()> {
    let identity = |path: &Path| {
        let path = if path == file::STANDARD_INPUT {
            Path::new("/dev/stdin")
        } else {
            path
        };
        let file = path.metadata().ok().filter(|it| it.is_file())?;
        Some((file.dev(), file.ino()))
    };
    let outputs: HashMap<_, _> = (outputs.into_iter())
        .filter_map(|path| Some((identity(path)?, path)))
        .collect();
    for input in inputs {
        if let Some(output) = identity(input).and_then(|it| outputs.get(&it)) {
            bail!(
                "writing {} would replace the input {}; name another file",
                output.display(),
                input.display()
            );
        }
    }
    Ok(())
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn listed(paths: &[PathBuf]) -> String {
    let names: Vec<_> = paths.iter().map(|it| it.to_string_lossy()).collect();
    names.join(", ")
}
