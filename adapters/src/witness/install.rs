//! Puts the driver that this crate embeds into the user's cache folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use xxhash_rust::xxh3::Xxh3;

use super::{Unavailable, WITNESS_NAMES, Witness};

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../graphql-js/", $path))),)*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "package.json",
    "package-lock.json",
    "src/answer.ts",
    "src/canonical.ts",
    "src/composer.ts",
    "src/engine/constant.ts",
    "src/engine/engine.ts",
    "src/engine/main.ts",
    "src/engine/messages.ts",
    "src/engine/wiring.ts",
    "src/main.ts",
    "src/protocol.ts",
];

const NPM_CI: &[&str] = &[
    "ci",
    "--omit=dev",
    // esbuild's program is an optional dependency.
    "--include=optional",
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    // graphql-js 17 asks for Node 22, and its parser runs on Node 20.
    "--engine-strict=false",
];

/// Where gqlconform keeps what it installs and builds.
pub fn cache_folder() -> Result<PathBuf, Unavailable> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    if let Some(chosen) = variable("GQLCONFORM_CACHE") {
        return std::path::absolute(chosen).map_err(|_| Unavailable::NoCacheFolder);
    }
    variable("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|folder| folder.is_absolute())
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .map(|caches| caches.join("gqlconform"))
        .ok_or(Unavailable::NoCacheFolder)
}

/// Named by the driver's content, so that several builds of gqlconform can share one cache.
pub(super) fn driver_folder(cache: &Path) -> PathBuf {
    let mut hash = Xxh3::new();
    for (path, text) in FILES {
        hash.update(path.as_bytes());
        hash.update(text.as_bytes());
    }
    cache.join(format!("graphql-js-{:016x}", hash.digest()))
}

pub(super) fn install(node: &Path, cache: &Path) -> Result<Witness, Unavailable> {
    let folder = driver_folder(cache);
    if let Ok(witness) = working(node, &folder) {
        return Ok(witness);
    }
    let unwritable = |error: io::Error| Unavailable::Unwritable {
        folder: cache.into(),
        cause: error.to_string(),
    };
    let _turn = wait_for_turn(cache).map_err(unwritable)?;
    if let Ok(witness) = working(node, &folder) {
        return Ok(witness);
    }

    // Built aside and then renamed, so that nobody finds half an install.
    let staging = folder.with_extension("staging");
    unpack(&staging).map_err(unwritable)?;
    let built = npm(&staging, NPM_CI)
        .and_then(|()| npm(&staging, &["run", "build"]))
        .and_then(|()| working(node, &staging));
    if let Err(failure) = built {
        let _ = remove(&staging);
        return Err(failure);
    }
    remove(&folder)
        .and_then(|()| fs::rename(&staging, &folder))
        .map_err(unwritable)?;
    Witness::at(node, &folder)
}

/// The witness in `folder`, if both of its drivers start.
fn working(node: &Path, folder: &Path) -> Result<Witness, Unavailable> {
    let witness = Witness::at(node, folder)?;
    for name in WITNESS_NAMES {
        if let Err(failure) = witness.driver(name).hello() {
            return Err(Unavailable::InstallFailed(format!(
                "it needs Node 20 or later, and {failure}"
            )));
        }
    }
    Ok(witness)
}

/// The lock ends with the file, or with the process that holds it.
fn wait_for_turn(cache: &Path) -> io::Result<File> {
    fs::create_dir_all(cache)?;
    let lock = File::create(cache.join("graphql-js.lock"))?;
    lock.lock()?;
    Ok(lock)
}

fn unpack(folder: &Path) -> io::Result<()> {
    remove(folder)?;
    fs::create_dir_all(folder.join("src/engine"))?;
    FILES
        .iter()
        .try_for_each(|(path, text)| fs::write(folder.join(path), text))
}

fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

fn npm(folder: &Path, arguments: &[&str]) -> Result<(), Unavailable> {
    let failed = |cause| Unavailable::InstallFailed(format!("`npm {}`: {cause}", arguments[0]));
    let mut npm = Command::new(which::which("npm").map_err(|_| Unavailable::NoNpm)?);
    npm.args(arguments).current_dir(folder);
    npm.args(["--loglevel=error", "--color=false", "--no-update-notifier"]);
    let output = gqlconform_process::output(&mut npm).map_err(|it| failed(it.to_string()))?;
    if output.status.success() {
        return Ok(());
    }
    // npm gives the cause first, and then advice and the path of its log.
    let errors = String::from_utf8_lossy(&output.stderr);
    let cause: Vec<&str> = errors
        .lines()
        .map(|line| line.trim_start_matches("npm error").trim())
        .filter(|line| !line.is_empty())
        .take(4)
        .collect();
    Err(failed(format!("{}, {:?}", output.status, cause.join("; "))))
}
