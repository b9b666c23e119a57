//! The cargo workspace in which a driver is built.
//!
//! The driver's package is in `adapters/`, as in our own workspace, since a panic's path says
//! whether it is ours or the subject's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Metadata, Package};
use gqlconform_adapters::sources::{Files, LOCK_FILE, Recipe, libraries, manifest_of};
use semver::Version;
use strum::VariantArray;
use toml::{Table, Value};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use super::cargo::{Cargo, DRIVER, dependency_of};
use super::{Build, BuildFailure, Origin, Release, releases};
use crate::{stored, terminal};

/// Subjects are judged as their users ship them: optimized, and without debug assertions.
const ROOT_MANIFEST: &str = r#"[workspace]
resolver = "3"
members = ["adapters"]
exclude = [LIBRARIES]

[profile.dev]
opt-level = 1
debug = false
debug-assertions = false
overflow-checks = false
incremental = false
lto = "off"
"#;

const MAIN: &str = "adapters/src/main.rs";

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Optimization {
    /// For a driver that answers a few small inputs.
    Off,
    /// `opt-level = 1`.
    Basic,
    /// Cargo's release profile.
    Full,
}

impl Optimization {
    /// The levels whose builds will do in place of this one's, the highest first.
    pub(super) fn and_above(self) -> impl Iterator<Item = Self> {
        let all = Self::VARIANTS.iter().rev().copied();
        all.filter(move |&level| level >= self)
    }
}

/// Stands for all that goes into a recipe's drivers, but for the crate under test.
pub(super) fn fingerprint(recipe: &Recipe) -> String {
    let roots: Vec<_> = recipe.fittings.iter().map(|it| &it.root).collect();
    let own = (&recipe.dependencies, &recipe.sources, roots);
    let inputs = serde_json::json!([ROOT_MANIFEST, LOCK_FILE, libraries(), own]);
    format!("{:016x}", xxh3_64(inputs.to_string().as_bytes()))
}

pub(super) struct Workspace<'r> {
    folder: PathBuf,
    recipe: &'r Recipe,
    cargo: Cargo,
}

impl<'r> Workspace<'r> {
    /// Writes the recipe's sources in place of the last one's.
    pub fn lay_out(folder: PathBuf, recipe: &'r Recipe) -> Result<Self> {
        let mut files = libraries();
        let own = recipe.sources.iter();
        files.extend(own.map(|(path, text)| (format!("adapters/src/{path}"), text.clone())));
        for (path, text) in &files {
            write_if_changed(&folder.join(path), text.as_bytes())?;
        }
        for entry in WalkDir::new(&folder) {
            let entry = entry?;
            let within = entry.path().strip_prefix(&folder)?.to_string_lossy();
            if within.ends_with(".rs") && within != MAIN && !files.contains_key(&*within) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(Self {
            cargo: Cargo::in_folder(&folder)?,
            folder,
            recipe,
        })
    }

    /// Tries the recipe's fittings in order. The program stays only until the next build.
    pub fn build(
        &self,
        origin: &Origin,
        optimization: Optimization,
    ) -> Result<Result<Build, BuildFailure>> {
        let recipe = self.recipe;
        let (source, alone) = match self.locate(origin)? {
            Ok(located) => located,
            Err(failure) => return Ok(Err(failure)),
        };
        let (source, alone) = match self.own_lock(&alone)? {
            None => (source, alone),
            Some(lock) => match self.resolve_alone(Source { lock, ..source })? {
                Ok(located) => located,
                Err(failure) => return Ok(Err(failure)),
            },
        };
        let dependencies = self.dependencies(&source, &alone)?;
        let metadata = match self.resolve(dependencies, &source.lock)? {
            Ok(metadata) => metadata,
            Err(failure) => return Ok(Err(failure)),
        };
        let version = version_of(self.subject_in(&metadata)?);
        if version == recipe.version && !recipe.is_a_program {
            ensure_locked(&metadata)?;
        }
        let constants = format!(
            "const VERSION: &str = {version:?};\nconst BUILT_FROM: &str = {:?};",
            fingerprint(recipe)
        );
        // A log shows this too, since a first build can take minutes.
        let how_long = if recipe.is_a_program {
            ", which takes about ten minutes the first time"
        } else {
            ""
        };
        terminal::note(&format!("Building {}{how_long}", origin.label(recipe.name)));
        let mut first_failure: Option<BuildFailure> = None;
        for fitting in &recipe.fittings {
            // The user's RUSTFLAGS may deny warnings, and an old API gives many.
            let main = format!("#![allow(warnings)]\n{constants}\n{}", fitting.root);
            self.write(MAIN, &main)?;
            match self.cargo.build(recipe, origin, optimization)? {
                Ok(program) => {
                    return Ok(Ok(Build {
                        program,
                        version,
                        misfit: first_failure.map(|failure| failure.headline().into()),
                    }));
                }
                Err(failure) if !failure.is_a_misfit => return Ok(Err(failure)),
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        first_failure.map(Err).context("an adapter has no fitting")
    }

    /// For a whole program: the lock file that it comes with, and ours for the crates that it lacks.
    fn own_lock(&self, metadata: &Metadata) -> Result<Option<String>> {
        let folders = self.subject_in(metadata)?.manifest_path.ancestors();
        let mut locks = folders.filter_map(|it| fs::read_to_string(it.join("Cargo.lock")).ok());
        let Some(lock) = self.recipe.is_a_program.then(|| locks.next()).flatten() else {
            return Ok(None);
        };
        let is_lacking = |entry: &&str| {
            entry
                .lines()
                .nth(1)
                .is_some_and(|name| !lock.contains(name))
        };
        let entries = LOCK_FILE.split("[[package]]").skip(1).filter(is_lacking);
        Ok(Some(entries.fold(lock.clone(), |all, entry| {
            all + "\n[[package]]" + entry
        })))
    }

    /// With nothing locked, cargo brings its index up to date.
    pub fn releases(&self) -> Result<Vec<Release>> {
        let Recipe { name, version, .. } = self.recipe;
        let pinned = Source::new(&[("version", &format!("={version}"))], "version = 4\n");
        match self.resolve_alone(pinned)? {
            Ok((_, metadata)) => releases::beside(self.subject_in(&metadata)?),
            Err(failure) => bail!("cannot list the releases of {name}: {}", failure.headline()),
        }
    }

    /// Has cargo fetch the crate under test.
    fn locate(&self, origin: &Origin) -> Result<Result<(Source, Metadata), BuildFailure>> {
        let resolve = |keys: &[(&str, &str)], lock| self.resolve_alone(Source::new(keys, lock));
        match origin {
            Origin::Path(path) => resolve(&[("path", &path.to_string_lossy())], LOCK_FILE),
            Origin::Git { url, revision } => {
                let Some(revision) = revision else {
                    return resolve(&[("git", url)], LOCK_FILE);
                };
                let failure = match resolve(&[("git", url), ("rev", revision)], LOCK_FILE)? {
                    Ok(found) => return Ok(Ok(found)),
                    Err(failure) => failure,
                };
                let as_a_branch = resolve(&[("git", url), ("branch", revision)], LOCK_FILE)?;
                Ok(as_a_branch.map_err(|_| failure))
            }
            Origin::Release(version) => {
                let exact = format!("={version}");
                let failure = match resolve(&[("version", &exact)], LOCK_FILE)? {
                    Ok(found) => return Ok(Ok(found)),
                    Err(failure) => failure,
                };
                match self.lock_with_yanked(version) {
                    Some(lock) => self.resolve_alone(Source::new(&[("version", &exact)], &lock)),
                    None => Ok(Err(failure)),
                }
            }
        }
    }

    fn lock_with_yanked(&self, version: &Version) -> Option<String> {
        let mut releases = self.releases().ok()?.into_iter();
        let yanked = releases.find(|release| release.version == *version && release.is_yanked)?;
        Some(LOCK_FILE.to_owned() + &yanked.lock_entry(self.recipe.name))
    }

    /// Features are left out for now, since this version may lack some.
    fn resolve_alone(&self, source: Source) -> Result<Result<(Source, Metadata), BuildFailure>> {
        let name = self.recipe.name;
        let mut declaration = self.recipe.dependencies[name].clone();
        declaration.retain(|key, _| key == "default-features");
        declaration.extend(source.keys.clone());
        let metadata = self.resolve([(name.into(), declaration)].into(), &source.lock)?;
        Ok(metadata.map(|metadata| (source, metadata)))
    }

    /// Cargo keeps each version in `lock` that fits, and drops the entries that nothing needs.
    fn resolve(
        &self,
        dependencies: BTreeMap<String, Table>,
        lock: &str,
    ) -> Result<Result<Metadata, BuildFailure>> {
        self.write("Cargo.toml", &root_manifest(&libraries()))?;
        self.write("Cargo.lock", lock)?;
        let manifest = manifest_of(DRIVER, dependencies);
        self.write("adapters/Cargo.toml", &manifest.to_string())?;
        // A package must have a target.
        if !self.folder.join(MAIN).exists() {
            self.write(MAIN, "")?;
        }
        self.cargo.metadata()
    }

    /// Where the adapter names a crate that the subject uses too, it must get the subject's copy.
    fn dependencies(&self, source: &Source, alone: &Metadata) -> Result<BTreeMap<String, Table>> {
        let subject = self.subject_in(alone)?;
        let mut dependencies = self.recipe.dependencies.clone();
        for (name, declaration) in &mut dependencies {
            let itself = Some(subject).filter(|_| name == self.recipe.name);
            let Some(package) = itself.or_else(|| dependency_of(alone, subject, name)) else {
                continue;
            };
            let folder = package.manifest_path.parent().unwrap_or("/".into());
            declaration.remove("version");
            declaration.extend(match &package.source {
                None => table_of(&[("path", folder.as_str())]),
                Some(git) if git.repr.starts_with("git+") && package.source == subject.source => {
                    source.keys.clone()
                }
                Some(_) => table_of(&[("version", &format!("={}", package.version))]),
            });
            if let Some(Value::Array(features)) = declaration.get_mut("features") {
                let is_there = |feature: &str| package.features.contains_key(feature);
                features.retain(|feature| feature.as_str().is_some_and(is_there));
            }
        }
        // A crate's own macros fit its release alone, though it asks for that one or any later.
        let version = &subject.version;
        for own in &subject.dependencies {
            if own.name.starts_with(self.recipe.name)
                && own.req.to_string() == format!("^{version}")
                && dependency_of(alone, subject, &own.name)
                    .is_some_and(|it| it.version != *version && it.source.is_some())
            {
                let mut declaration = table_of(&[("version", &format!("={version}"))]);
                declaration.insert("default-features".into(), false.into());
                dependencies.insert(own.name.clone(), declaration);
            }
        }
        Ok(dependencies)
    }

    fn subject_in<'m>(&self, metadata: &'m Metadata) -> Result<&'m Package> {
        let name = self.recipe.name;
        let driver = metadata.packages.iter().find(|it| *it.name == DRIVER);
        (driver.and_then(|driver| dependency_of(metadata, driver, name)))
            .with_context(|| format!("cargo does not list {name}, which may be no library"))
    }

    fn write(&self, path: &str, text: &str) -> Result<()> {
        write_if_changed(&self.folder.join(path), text.as_bytes())
    }
}

/// How cargo gets the crate under test.
struct Source {
    /// Those that say where it is, in a manifest.
    keys: Table,
    /// The lock file to start from.
    lock: String,
}

impl Source {
    fn new(keys: &[(&str, &str)], lock: &str) -> Self {
        Self {
            keys: table_of(keys),
            lock: lock.into(),
        }
    }
}

/// The libraries are no members, or cargo would resolve their optional dependencies too.
fn root_manifest(libraries: &Files) -> String {
    let folders = libraries
        .keys()
        .filter_map(|path| path.strip_suffix("/Cargo.toml"));
    let folders: Vec<_> = folders.map(|folder| format!("{folder:?}")).collect();
    ROOT_MANIFEST.replace("LIBRARIES", &folders.join(", "))
}

/// `--locked` cannot say this, since it also forbids dropping an entry.
fn ensure_locked(metadata: &Metadata) -> Result<()> {
    let lock = LOCK_FILE.replace("\r\n", "\n");
    for Package {
        name,
        version,
        source,
        ..
    } in &metadata.packages
    {
        let entry = format!("name = \"{name}\"\nversion = \"{version}\"\n");
        if source.as_ref().is_some_and(|it| it.is_crates_io()) && !lock.contains(&entry) {
            bail!("cargo chose {name} {version}, which gqlconform's lock file does not have");
        }
    }
    Ok(())
}

/// Cargo goes by the times of files, so one that is unchanged is left alone.
pub(super) fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).ok().as_deref() != Some(bytes) {
        stored::write(path, bytes)?;
    }
    Ok(())
}

fn table_of(keys: &[(&str, &str)]) -> Table {
    (keys.iter())
        .map(|&(key, value)| (key.to_owned(), value.into()))
        .collect()
}

fn version_of(subject: &Package) -> String {
    let version = &subject.version;
    match subject.source.as_ref().map(|it| it.repr.rsplit_once('#')) {
        None => format!("{version}+path"),
        Some(Some((_, commit))) => format!("{version}+git.{commit:.9}"),
        Some(None) => version.to_string(),
    }
}
