//! A crate's releases, from cargo's own copy of the registry's index.
//!
//! No cargo command lists them. Reading what cargo has just fetched honours its mirrors, proxies
//! and offline mode, which a client of our own would have to do again.

use anyhow::{Context, Result};
use cargo_metadata::Package;
use semver::Version;
use tame_index::{IndexCache, IndexVersion, flock::FileLock};

#[derive(Clone, Debug)]
pub struct Release {
    pub version: Version,
    pub is_yanked: bool,
    checksum: String,
}

impl Release {
    /// Cargo takes a yanked release only if the lock file has it.
    pub(super) fn lock_entry(&self, name: &str) -> String {
        let Self {
            version, checksum, ..
        } = self;
        let source = "registry+https://github.com/rust-lang/crates.io-index";
        format!(
            "\n[[package]]\nname = {name:?}\nversion = \"{version}\"\nsource = {source:?}\nchecksum = {checksum:?}\n"
        )
    }
}

/// Oldest first. `fetched` is any release of the crate, which cargo has unpacked in
/// `registry/src/<registry>/`. That names the registry that cargo really uses, whatever its settings.
pub(super) fn beside(fetched: &Package) -> Result<Vec<Release>> {
    let name = fetched.name.as_str();
    let absent =
        || format!("cargo keeps no index that lists {name}'s releases, as with vendored sources");
    let locate = || {
        let unpacked = fetched.manifest_path.parent()?.parent()?;
        let indexes = unpacked.parent()?.with_file_name("index");
        Some(IndexCache::at_path(indexes.join(unpacked.file_name()?)))
    };
    let (index, lock) = (locate().with_context(absent)?, FileLock::unlocked());
    let entry = index.cached_krate(name.try_into()?, &lock)?;
    let listed = (entry.with_context(absent)?.deserialize())
        .with_context(|| format!("cannot read cargo's index of {name}"))?;
    let release = |listed: &IndexVersion| {
        Some(Release {
            version: listed.version.parse().ok()?,
            is_yanked: listed.yanked,
            checksum: listed.checksum.to_string(),
        })
    };
    let mut releases: Vec<_> = listed.versions.iter().filter_map(release).collect();
    releases.sort_by(|a, b| a.version.cmp(&b.version));
    Ok(releases)
}
