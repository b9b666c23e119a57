//! Building drivers in the user's cache folder.
//!
//! All are built in one workspace, in turn, so that only the parser and its adapter are compiled
//! for each. A finished program is copied out under its content's hash, and never changes.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gqlconform_adapters::Adapter;
use gqlconform_adapters::sources::{Files, LOCK_FILE};
use gqlconform_adapters::witness::cache_folder;
use semver::Version;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use super::cargo::{BuildFailure, Cargo, Metadata, Package};
use super::{Choice, Origin, Release, releases, scaffold};
use crate::results::format::FORMAT;
use crate::{stored, terminal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Optimized,
    /// For a driver that answers a few small inputs.
    Quick,
}

/// A driver that is ready to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    format: u32,
    pub program: PathBuf,
    /// A checkout's has `+path`, or `+git.` and its commit.
    pub version: String,
    /// Why the whole adapter does not compile with it, if it gives verdicts and panics alone.
    pub misfit: Option<String>,
}

pub struct Workshop {
    folder: PathBuf,
}

/// The use of the workspace, which ends when this is dropped or its process dies.
struct Turn {
    adapter: &'static Adapter,
    folder: PathBuf,
    cargo: Cargo,
    _lock: File,
}

impl Workshop {
    pub fn open() -> Result<Self> {
        Ok(Self {
            folder: cache_folder()?.join("drivers"),
        })
    }

    /// A release is built once. Of a checkout, cargo rebuilds what has changed.
    pub fn build(&self, choice: &Choice, effort: Effort) -> Result<Result<Build, BuildFailure>> {
        let built_before = || {
            let mut efforts = [Effort::Optimized, effort].into_iter();
            efforts.find_map(|effort| {
                let build = stored::read_json::<Build>(&self.record(choice, effort)?).ok()??;
                build.program.is_file().then_some(build)
            })
        };
        if let Some(build) = built_before() {
            return Ok(Ok(build));
        }
        let turn = self.wait_for_turn(choice.adapter)?;
        if let Some(build) = built_before() {
            return Ok(Ok(build));
        }
        terminal::progress(&format!("Building {}", choice.label()));
        let mut build = match turn.build(choice, effort)? {
            Ok(build) => build,
            Err(failure) => return Ok(Err(failure)),
        };
        build.program = self.keep(&build.program, choice)?;
        if let Some(record) = self.record(choice, effort) {
            stored::write_json(&record, &build)?;
        }
        Ok(Ok(build))
    }

    /// Oldest first.
    pub fn releases(&self, adapter: &'static Adapter) -> Result<Vec<Release>> {
        self.wait_for_turn(adapter)?.releases()
    }

    /// Named by all that goes into the build, so that several gqlconforms can share one cache.
    fn record(&self, choice: &Choice, effort: Effort) -> Option<PathBuf> {
        let Origin::Release(_) = choice.origin else {
            return None;
        };
        let adapter = choice.adapter;
        let roots: Vec<_> = (adapter.fittings().iter())
            .map(|fitting| scaffold::roots_of(adapter, fitting, &Table::new(), effort))
            .collect();
        let inputs = (scaffold::sources_of(adapter), roots, adapter.dependencies());
        let hash = xxh3_64(&serde_json::to_vec(&inputs).ok()?);
        let name = format!("{}-{hash:016x}.json", choice.label());
        Some(self.folder.join("built").join(name))
    }

    fn keep(&self, program: &Path, choice: &Choice) -> Result<PathBuf> {
        let bytes = fs::read(program).context("cannot read the driver that cargo built")?;
        let name = format!("{}-{:016x}", choice.label(), xxh3_64(&bytes));
        let kept = self.folder.join("built").join(name);
        if !kept.is_file() {
            stored::write(&kept, &bytes)?;
        }
        fs::set_permissions(&kept, Permissions::from_mode(0o755))?;
        Ok(kept)
    }

    fn wait_for_turn(&self, adapter: &'static Adapter) -> Result<Turn> {
        let folder = self.folder.join("workspace");
        stored::ensure_writable(&folder)?;
        let lock = File::create(self.folder.join("lock"))?;
        if lock.try_lock().is_err() {
            terminal::progress("Waiting for another gqlconform's build");
            lock.lock().context("cannot lock the drivers' folder")?;
        }
        let turn = Turn {
            adapter,
            cargo: Cargo::in_folder(&folder)?,
            folder,
            _lock: lock,
        };
        turn.lay_out(&scaffold::sources_of(adapter))?;
        Ok(turn)
    }
}

impl Turn {
    /// Cargo goes by the times of files, so one that is unchanged is left alone.
    fn write(&self, files: &Files) -> Result<()> {
        for (path, text) in files {
            let path = self.folder.join(path);
            if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
                stored::write(&path, text.as_bytes())?;
            }
        }
        Ok(())
    }

    fn lay_out(&self, files: &Files) -> Result<()> {
        for entry in WalkDir::new(&self.folder) {
            let entry = entry?;
            let within = entry.path().strip_prefix(&self.folder)?.to_string_lossy();
            let is_source = within.ends_with(".rs") && !within.ends_with("/main.rs");
            if is_source && !files.contains_key(&*within) {
                fs::remove_file(entry.path())?;
            }
        }
        self.write(files)
    }

    fn build(&self, choice: &Choice, effort: Effort) -> Result<Result<Build, BuildFailure>> {
        let (place, metadata) = match self.locate(&choice.origin)? {
            Ok(located) => located,
            Err(failure) => return Ok(Err(failure)),
        };
        let parser = metadata.parser(self.adapter.name)?;
        let dependencies = self.dependencies(parser, &place, &metadata);
        let mut first_failure: Option<BuildFailure> = None;
        for fitting in self.adapter.fittings() {
            self.write(&scaffold::roots_of(
                self.adapter,
                &fitting,
                &dependencies,
                effort,
            ))?;
            match self.cargo.build()? {
                Ok(program) => {
                    return Ok(Ok(Build {
                        format: FORMAT,
                        program,
                        version: version_of(parser),
                        misfit: first_failure.map(|failure| failure.headline().into()),
                    }));
                }
                Err(failure) if !failure.is_a_misfit => return Ok(Err(failure)),
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        first_failure.map(Err).context("an adapter has no fitting")
    }

    /// Has cargo fetch the parser. Gives the keys by which a manifest names where it is.
    fn locate(&self, origin: &Origin) -> Result<Result<(Table, Metadata), BuildFailure>> {
        let resolve = |keys: &[(&str, &str)], lock: &str| -> Result<_> {
            let place = table_of(keys);
            Ok(self.resolve(&place, lock)?.map(|found| (place, found)))
        };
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
                    Some(lock) => resolve(&[("version", &exact)], &lock),
                    None => Ok(Err(failure)),
                }
            }
        }
    }

    fn lock_with_yanked(&self, version: &Version) -> Option<String> {
        let mut releases = self.releases().ok()?.into_iter();
        let yanked = releases.find(|release| release.version == *version && release.is_yanked)?;
        Some(LOCK_FILE.to_owned() + &yanked.lock_entry(self.adapter.name))
    }

    /// Starting from our own lock file gives a version the linked parser's dependencies, where
    /// they fit. Features are left out for now, since it may lack some.
    fn resolve(&self, place: &Table, lock: &str) -> Result<Result<Metadata, BuildFailure>> {
        let adapter = self.adapter;
        let mut declaration = (adapter.dependencies().remove(adapter.name)).unwrap_or_default();
        declaration.retain(|key, _| key == "default-features");
        declaration.extend(place.clone());
        let alone = Table::from_iter([(adapter.name.into(), declaration.into())]);
        let fitting = &adapter.fittings()[0];
        let mut files = scaffold::roots_of(adapter, fitting, &alone, Effort::Optimized);
        files.insert("Cargo.lock".into(), lock.into());
        self.write(&files)?;
        self.cargo.metadata()
    }

    /// Where the adapter names a crate that the parser uses too, it must get the parser's copy.
    fn dependencies(&self, parser: &Package, place: &Table, metadata: &Metadata) -> Table {
        let declare = |(name, mut declaration): (String, Table)| {
            let itself = Some(parser).filter(|_| name == parser.name);
            if let Some(package) = itself.or_else(|| metadata.dependency(parser, &name)) {
                let folder = package.manifest_path.parent().unwrap_or(Path::new("/"));
                declaration.remove("version");
                declaration.extend(match &package.source {
                    None => table_of(&[("path", &folder.to_string_lossy())]),
                    Some(git) if git.starts_with("git+") && package.source == parser.source => {
                        place.clone()
                    }
                    Some(_) => table_of(&[("version", &format!("={}", package.version))]),
                });
                if let Some(Value::Array(features)) = declaration.get_mut("features") {
                    let is_there = |feature: &str| package.features.contains_key(feature);
                    features.retain(|feature| feature.as_str().is_some_and(is_there));
                }
            }
            (name, declaration.into())
        };
        let declared = self.adapter.dependencies().into_iter();
        declared.map(declare).collect()
    }

    /// With nothing locked, cargo brings its index up to date.
    fn releases(&self) -> Result<Vec<Release>> {
        let name = self.adapter.name;
        let linked = table_of(&[("version", &format!("={}", self.adapter.version))]);
        match self.resolve(&linked, "version = 4\n")? {
            Ok(metadata) => releases::beside(metadata.parser(name)?),
            Err(failure) => {
                anyhow::bail!("cannot list the releases of {name}: {}", failure.headline())
            }
        }
    }
}

fn table_of(keys: &[(&str, &str)]) -> Table {
    (keys.iter())
        .map(|&(key, value)| (key.to_owned(), value.into()))
        .collect()
}

fn version_of(parser: &Package) -> String {
    let version = &parser.version;
    match parser.source.as_deref().map(|it| it.rsplit_once('#')) {
        None => format!("{version}+path"),
        Some(Some((_, commit))) => format!("{version}+git.{commit:.9}"),
        Some(None) => version.clone(),
    }
}
