//! `name@1.2.3`, `name@path=DIR` and `name@git=URL#REV`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gqlconform_adapters::driver::Manifest;
use gqlconform_adapters::sources::Recipe;
use gqlconform_adapters::suite::SuiteName;
use gqlconform_adapters::{ADAPTERS, ENGINES, PLANNERS, UNLINKED};
use semver::Version;
use toml::Table;
use walkdir::WalkDir;

use crate::suggest::did_you_mean;

/// How far below a checkout's root its crate is looked for.
const DEEPEST_CRATE: usize = 5;

/// One version of a crate that has an adapter.
pub struct Choice {
    pub recipe: Recipe,
    pub origin: Origin,
    /// The name of its results.
    pub label: String,
}

/// Where the crate under test comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Release(Version),
    /// The crate's own folder.
    Path(PathBuf),
    Git {
        url: String,
        /// A commit, tag or branch. `None` for the default branch.
        revision: Option<String>,
    },
}

impl Choice {
    /// `None` for a word that names nothing to build, such as a manifest's path with an `@` in it.
    pub fn parse(word: &str, suite: SuiteName) -> Result<Option<Self>> {
        let Some((name, rest)) = word.split_once('@') else {
            let unlinked =
                (UNLINKED.iter()).find(|it| it.name == word && suite == SuiteName::Parse);
            let pinned = |recipe: Recipe| {
                let (origin, label) = (Origin::Release(recipe.version.parse()?), word.to_owned());
                Ok(Self {
                    recipe,
                    origin,
                    label,
                })
            };
            return unlinked.map(|it| pinned(it.recipe())).transpose();
        };
        if !rest.contains('=') && Manifest::is_named_by(word) {
            return Ok(None);
        }
        let recipe = Self::recipe_of(name, suite)?;
        let origin = Origin::parse(name, rest)?.with_context(|| {
            format!(
                "`{word}` names no version; write {name}@{}, {name}@path=DIR or {name}@git=URL#REV",
                recipe.version
            )
        })?;
        let label = origin.label(name);
        Ok(Some(Self {
            recipe,
            origin,
            label,
        }))
    }

    /// A crate can be a parser in one suite and an engine in another.
    pub fn recipe_of(name: &str, suite: SuiteName) -> Result<Recipe> {
        let (parsers, unlinked, engines) = match suite {
            SuiteName::Parse => (ADAPTERS, UNLINKED, &[][..]),
            SuiteName::Plan => (&[][..], &[][..], PLANNERS),
            _ => (&[][..], &[][..], ENGINES),
        };
        let recipe = (parsers
            .iter()
            .find(|it| it.name == name)
            .map(|it| it.recipe()))
        .or_else(|| Some(unlinked.iter().find(|it| it.name == name)?.recipe()))
        .or_else(|| Some(engines.iter().find(|it| it.name == name)?.recipe()));
        recipe.with_context(|| {
            let names = (parsers.iter().map(|it| it.name)).chain(unlinked.iter().map(|it| it.name));
            let names: Vec<_> = names.chain(engines.iter().map(|it| it.name)).collect();
            let (advice, names) = (did_you_mean(name, &names), names.join(", "));
            format!("no other version of `{name}` can be built{advice}; that works for {names}")
        })
    }
}

impl Origin {
    /// Reads what follows `name@`.
    fn parse(name: &str, text: &str) -> Result<Option<Self>> {
        Ok(match text.split_once('=') {
            Some(("path", path)) if !path.is_empty() => {
                Some(Self::Path(crate_in_checkout(name, path)?))
            }
            Some(("git", place)) if !place.is_empty() => {
                let (url, revision) = place.split_once('#').unwrap_or((place, ""));
                Some(Self::Git {
                    url: url.into(),
                    revision: Some(revision.to_owned()).filter(|it| !it.is_empty()),
                })
            }
            _ => text.parse().ok().map(Self::Release),
        })
    }

    /// The name of a crate's results. A checkout's does not say which, so that runs can be compared.
    pub fn label(&self, name: &str) -> String {
        match self {
            Self::Release(version) => format!("{name}@{version}"),
            Self::Path(_) => format!("{name}@path"),
            Self::Git { .. } => format!("{name}@git"),
        }
    }
}

/// Shells leave a `~` alone in the middle of a word.
fn with_home(path: &str) -> PathBuf {
    match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((within, home)) => home.join(within),
        None => path.into(),
    }
}

/// The folder of the package `name`: `checkout` itself, or the nearest one below it.
pub fn crate_in_checkout(name: &str, checkout: &str) -> Result<PathBuf> {
    let checkout = with_home(checkout);
    let root = fs::canonicalize(&checkout)
        .with_context(|| format!("cannot read the checkout {}", checkout.display()))?;
    let is_the_package = |manifest: &Path| {
        let table: Table = fs::read_to_string(manifest).ok()?.parse().ok()?;
        Some(table.get("package")?.get("name")?.as_str()? == name)
    };
    let is_searched = |entry: &walkdir::DirEntry| {
        let folder = entry.file_name().to_string_lossy();
        let is_made = ["target", "node_modules"].contains(&&*folder);
        entry.depth() == 0 || !(is_made || folder.starts_with('.'))
    };
    WalkDir::new(root)
        .max_depth(DEEPEST_CRATE)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_searched)
        .flatten()
        .filter(|entry| entry.file_name() == "Cargo.toml")
        .filter(|entry| is_the_package(entry.path()) == Some(true))
        .min_by_key(walkdir::DirEntry::depth)
        .and_then(|entry| Some(entry.path().parent()?.to_owned()))
        .with_context(|| {
            format!(
                "no valid Cargo.toml in or below {} is of the package {name}",
                checkout.display()
            )
        })
}
