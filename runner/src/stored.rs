//! Reading and writing the files that users keep: versioned, and never left half written.

use std::fs::{self, Permissions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version that every stored file carries as `format`.
pub const FORMAT: u32 = 1;

#[derive(Deserialize)]
pub struct Versioned {
    pub format: u32,
}

/// The error of a file that is there, and is not what it should be.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damaged(pub String);

/// The version is checked first, since a newer file need not have any of today's fields.
fn check_format(name: &str, versioned: Result<Versioned>) -> Result<()> {
    ensure_readable(name, versioned?.format)
}

pub fn ensure_readable(name: &str, format: u32) -> Result<()> {
    match format {
        FORMAT => Ok(()),
        newer if newer > FORMAT => bail!(
            "{name} has format {newer}, and this gqlconform reads up to format {FORMAT}; upgrade gqlconform"
        ),
        older => bail!(Damaged(format!(
            "{name} is damaged: there is no format {older}"
        ))),
    }
}

/// `None` if there is no such file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let name = path.display().to_string();
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        result => result.with_context(|| format!("cannot read {name}"))?,
    };
    let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let damaged =
        |error: serde_json::Error| anyhow!(Damaged(format!("{name} is damaged: {error}")));
    check_format(&name, serde_json::from_slice(json).map_err(damaged))?;
    serde_json::from_slice(json).map(Some).map_err(damaged)
}

pub fn parse_toml<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T> {
    let line_at = |offset: usize| {
        1 + bytes
            .iter()
            .take(offset)
            .filter(|&&byte| byte == b'\n')
            .count()
    };
    let text = std::str::from_utf8(bytes).map_err(|error| {
        anyhow!(
            "{name} is damaged at line {}: it is not UTF-8",
            line_at(error.valid_up_to())
        )
    })?;
    let damaged = |error: toml::de::Error| {
        anyhow!(
            "{name} is damaged at line {}: {}",
            line_at(error.span().map_or(0, |span| span.start)),
            error.message()
        )
    };
    check_format(name, toml::from_str(text).map_err(damaged))?;
    toml::from_str(text).map_err(damaged)
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(
        path,
        (serde_json::to_string_pretty(value)? + "\n").as_bytes(),
    )
}

/// Writes aside and then renames, making the folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Makes the folder, and fails now if later writes to it would.
pub fn ensure_writable(folder: &Path) -> Result<()> {
    let attempt = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    attempt
        .map(drop)
        .with_context(|| format!("cannot write to the folder {}", folder.display()))
}
