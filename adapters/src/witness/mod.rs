//! graphql-js, as the witness that checks the reference. See `docs/witness.md`.

mod comparison;
mod composer;
mod differences;
mod install;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use comparison::{Comparison, compare};
pub use composer::Composer;
pub use differences::{KnownDifference, known_differences, listed_difference};
pub use install::cache_folder;

use crate::driver::Driver;

/// The witnesses' names, as adapters and in `confirmed_by`.
pub const WITNESS_NAMES: [&str; 2] = ["graphql-js-16", "graphql-js-17"];

/// What `npm run build` makes.
const SCRIPT: &str = "dist/driver.js";
const ENGINE_SCRIPT: &str = "dist/engine.js";

/// Node, and an installed driver for both versions of graphql-js.
#[derive(Clone, Debug)]
pub struct Witness {
    node: PathBuf,
    folder: PathBuf,
    /// In the order of [`WITNESS_NAMES`].
    versions: [String; 2],
}

/// Why there is no witness. It displays as one line, with the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unavailable {
    #[error("`node` is not on PATH: install Node 20 or later, then run `gqlconform witness`")]
    NoNode,
    #[error("`npm` is not on PATH: install it, then run `gqlconform witness`")]
    NoNpm,
    #[error("there is no home folder to keep graphql-js in: set GQLCONFORM_CACHE to a folder")]
    NoCacheFolder,
    #[error("graphql-js is not installed: run `gqlconform witness`")]
    NotInstalled,
    #[error("can't write to {folder:?} ({cause}): set GQLCONFORM_CACHE to a writable folder")]
    Unwritable { folder: PathBuf, cause: String },
    #[error("graphql-js could not be installed ({0}): mend that, then run `gqlconform witness`")]
    InstallFailed(String),
}

impl Witness {
    /// Finds Node and an installed driver. It starts no process and uses no network.
    pub fn locate() -> Result<Self, Unavailable> {
        let node = find_node()?;
        Self::at(&node, &install::driver_folder(&install::cache_folder()?))
    }

    /// Installs the driver in the user's cache folder, unless it is there. Processes may call
    /// this at the same time.
    pub fn install() -> Result<Self, Unavailable> {
        find_node()?;
        Self::install_in(&install::cache_folder()?)
    }

    /// As [`Witness::install`], with `cache` as the cache folder.
    pub fn install_in(cache: &Path) -> Result<Self, Unavailable> {
        install::install(&find_node()?, cache)
    }

    /// Where the driver is installed.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The installed version of graphql-js.
    ///
    /// # Panics
    /// If `name` is not one of [`WITNESS_NAMES`].
    pub fn version(&self, name: &str) -> &str {
        &self.versions[index_of(name)]
    }

    /// A driver whose process has not started yet.
    ///
    /// # Panics
    /// If `name` is not one of [`WITNESS_NAMES`].
    pub fn driver(&self, name: &str) -> Driver {
        Driver::new(self.command(SCRIPT, name))
    }

    /// What starts this version of graphql-js as an engine, for the validate and execute suites.
    ///
    /// # Panics
    /// If `name` is not one of [`WITNESS_NAMES`].
    pub fn engine_command(&self, name: &str) -> Command {
        self.command(ENGINE_SCRIPT, name)
    }

    fn command(&self, script: &str, name: &str) -> Command {
        let mut command = self.node(script);
        command.arg(major_version(WITNESS_NAMES[index_of(name)]));
        command
    }

    fn node(&self, script: &str) -> Command {
        let mut command = Command::new(&self.node);
        command.arg(self.folder.join(script));
        // The user's options for their own programs could preload code or move the stack limit.
        command.env_remove("NODE_OPTIONS");
        // Node would read every certificate at each start, and nothing here connects anywhere.
        command.env_remove("NODE_EXTRA_CA_CERTS");
        command
    }

    fn at(node: &Path, folder: &Path) -> Result<Self, Unavailable> {
        match WITNESS_NAMES.map(|name| installed_version(folder, name)) {
            [Some(older), Some(newer)] if folder.join(SCRIPT).is_file() => Ok(Self {
                node: node.into(),
                folder: folder.into(),
                versions: [older, newer],
            }),
            _ => Err(Unavailable::NotInstalled),
        }
    }
}

fn find_node() -> Result<PathBuf, Unavailable> {
    which::which("node").map_err(|_| Unavailable::NoNode)
}

fn index_of(name: &str) -> usize {
    let index = WITNESS_NAMES.iter().position(|&known| known == name);
    index.unwrap_or_else(|| panic!("{name:?} is not one of {WITNESS_NAMES:?}"))
}

fn major_version(name: &str) -> &str {
    name.trim_start_matches("graphql-js-")
}

fn installed_version(folder: &Path, name: &str) -> Option<String> {
    let manifest = format!("node_modules/graphql-{}/package.json", major_version(name));
    let manifest = fs::read(folder.join(manifest)).ok()?;
    let manifest: serde_json::Value = serde_json::from_slice(&manifest).ok()?;
    Some(manifest["version"].as_str()?.into())
}
