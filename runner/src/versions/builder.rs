//! The drivers in the user's cache folder.
//!
//! All are built in one workspace, in turn, so that they share their compiled dependencies. A
//! finished program is copied out under its content's hash, and never changes.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use gqlconform_adapters::sources::Recipe;
use gqlconform_adapters::witness::cache_folder;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::workspace::{Workspace, fingerprint};
use super::{BuildFailure, Optimization, Origin, Release};
use crate::{stored, terminal};

/// A driver that is ready to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    pub program: PathBuf,
    /// A checkout's has `+path`, or `+git.` and its commit.
    pub version: String,
    /// Why the whole adapter does not compile with it, if it gives verdicts and panics alone.
    pub misfit: Option<String>,
}

/// What is stored of a release's build.
#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    #[serde(flatten)]
    build: Build,
}

pub struct Builder {
    folder: PathBuf,
}

impl Builder {
    pub fn open() -> Result<Self> {
        Ok(Self {
            folder: cache_folder()?.join("drivers"),
        })
    }

    /// A release is built once. Of a checkout, cargo rebuilds what has changed.
    pub fn build(
        &self,
        recipe: &Recipe,
        origin: &Origin,
        optimization: Optimization,
    ) -> Result<Result<Build, BuildFailure>> {
        let label = origin.label(recipe.name);
        // A whole program is built in one way only.
        let optimization = if recipe.is_a_program {
            Optimization::Full
        } else {
            optimization
        };
        let built_before = || self.built_before(recipe, origin, optimization);
        if let Some(build) = built_before() {
            return Ok(Ok(build));
        }
        let _lock = self.lock()?;
        if let Some(build) = built_before() {
            return Ok(Ok(build));
        }
        let mut build = match self.workspace(recipe)?.build(origin, optimization)? {
            Ok(build) => build,
            Err(failure) => return Ok(Err(failure)),
        };
        let bytes = fs::read(&build.program).context("cannot read what cargo built")?;
        let name = format!("{label}-{:016x}", xxh3_64(&bytes));
        build.program = self.folder.join("built").join(name);
        write_program(&build.program, &bytes)?;
        if let Some(path) = self.record(recipe, origin, optimization) {
            let (format, build) = (stored::FORMAT, build.clone());
            stored::write_json(&path, &Record { format, build })?;
        }
        Ok(Ok(build))
    }

    /// A release's build, if the cache has one.
    pub fn built_before(
        &self,
        recipe: &Recipe,
        origin: &Origin,
        optimization: Optimization,
    ) -> Option<Build> {
        optimization.and_above().find_map(|level| {
            let Record { build, .. } =
                stored::read_json(&self.record(recipe, origin, level)?).ok()??;
            build.program.is_file().then_some(build)
        })
    }

    /// Named by all that goes into the build, so that several gqlconforms can share one cache.
    fn record(&self, recipe: &Recipe, origin: &Origin, level: Optimization) -> Option<PathBuf> {
        let name = || {
            format!(
                "{}-{}-{level}.json",
                origin.label(recipe.name),
                fingerprint(recipe)
            )
        };
        matches!(origin, Origin::Release(_)).then(|| self.folder.join("built").join(name()))
    }

    /// As [`Builder::build`], for a caller that cannot do without it. Shows what cargo said.
    pub fn require(
        &self,
        recipe: &Recipe,
        origin: &Origin,
        optimization: Optimization,
    ) -> Result<Build> {
        const NEAREST: usize = 3;
        self.build(recipe, origin, optimization)?
            .map_err(|failure| {
                if let Origin::Release(version) = origin
                    && version.to_string() != recipe.version
                    && let Ok(releases) = self.releases(recipe)
                    && let Err(at) =
                        releases.binary_search_by(|release| release.version.cmp(version))
                {
                    let near =
                        &releases[at.saturating_sub(NEAREST)..releases.len().min(at + NEAREST)];
                    let near: Vec<_> = near.iter().map(|it| it.version.to_string()).collect();
                    return anyhow!(
                        "there is no such release; the nearest are {}",
                        near.join(", ")
                    );
                }
                failure.output.lines().for_each(terminal::note);
                anyhow!("it does not build: {}", failure.headline())
            })
    }

    /// Oldest first.
    pub fn releases(&self, recipe: &Recipe) -> Result<Vec<Release>> {
        let _lock = self.lock()?;
        self.workspace(recipe)?.releases()
    }

    /// The workspace is the caller's until this is dropped, or its process dies.
    fn lock(&self) -> Result<File> {
        stored::ensure_writable(&self.folder)?;
        let lock = File::create(self.folder.join("lock"))?;
        if lock.try_lock().is_err() {
            terminal::progress("Waiting for another gqlconform's build");
            lock.lock().context("cannot lock the drivers' folder")?;
        }
        Ok(lock)
    }

    fn workspace<'r>(&self, recipe: &'r Recipe) -> Result<Workspace<'r>> {
        Workspace::lay_out(self.folder.join("workspace"), recipe)
    }
}

/// One that is there already is left alone, as another run may be starting it.
pub(super) fn write_program(path: &Path, bytes: &[u8]) -> Result<()> {
    super::workspace::write_if_changed(path, bytes)?;
    Ok(fs::set_permissions(path, Permissions::from_mode(0o755))?)
}
