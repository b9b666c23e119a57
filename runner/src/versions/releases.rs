//! A crate's releases, from cargo's own copy of the registry's index.
//!
//! No cargo command lists them. Reading what cargo has just fetched honours its mirrors, proxies
//! and offline mode, which a client of our own would have to do again.

use std::fs;

use anyhow::{Context, Result, ensure};
use semver::Version;
use serde::Deserialize;

use super::cargo::Package;

#[derive(Clone, Debug, Deserialize)]
pub struct Release {
    #[serde(rename = "vers")]
    pub version: Version,
    #[serde(rename = "yanked", default)]
    pub is_yanked: bool,
    #[serde(rename = "cksum")]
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
/// `registry/src/<registry>/`; the index is in `registry/index/<registry>/`.
pub(super) fn beside(fetched: &Package) -> Result<Vec<Release>> {
    let name = fetched.name.to_lowercase();
    let locate = || {
        let unpacked = fetched.manifest_path.parent()?.parent()?;
        let indexes = unpacked.parent()?.with_file_name("index");
        let index = indexes.join(unpacked.file_name()?).join(".cache");
        Some(index.join(name.get(..2)?).join(name.get(2..4)?).join(&name))
    };
    let bytes = locate().and_then(|path| fs::read(path).ok());
    let releases = read(&bytes.with_context(|| {
        format!("cargo keeps no index that lists {name}'s releases, as with vendored sources")
    })?);
    ensure!(!releases.is_empty(), "cannot read cargo's index of {name}");
    Ok(releases)
}

/// The index's lines of JSON lie between NULs, among a header and each line's version.
fn read(bytes: &[u8]) -> Vec<Release> {
    let mut releases: Vec<Release> = bytes
        .split(|&byte| byte == 0)
        .filter_map(|piece| serde_json::from_slice(piece).ok())
        .collect();
    releases.sort_by(|a, b| a.version.cmp(&b.version));
    releases
}
