//! Gives the crate each dependency's resolved version, as `LOCKED_VERSION_<name>`, and the lock
//! file and the table of dependencies that drivers are built with.
//!
//! Cargo tells a build script nothing about its dependencies, so this reads Cargo.lock.
//! `cargo install` ignores that file unless given `--locked`, but the manifest pins each parser
//! to one version, so the two cannot differ.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

fn main() -> Result<(), Box<dyn Error>> {
    let lock_path = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?)
        .ancestors()
        .map(|folder| folder.join("Cargo.lock"))
        .find(|path| path.is_file())
        .ok_or("found no Cargo.lock to take the parsers' versions from")?;
    println!("cargo::rerun-if-changed={}", lock_path.display());

    let lock: Table = fs::read_to_string(&lock_path)?.parse()?;
    let packages = lock.get("package").and_then(Value::as_array);
    let field_of = |name: &str, field: &str| {
        packages?
            .iter()
            .find(|package| package.get("name").and_then(Value::as_str) == Some(name))?
            .get(field)
    };
    let dependencies = field_of(&env::var("CARGO_PKG_NAME")?, "dependencies")
        .and_then(Value::as_array)
        .ok_or("Cargo.lock does not list this crate's dependencies")?;
    for dependency in dependencies.iter().filter_map(Value::as_str) {
        // The version follows the name only where the lock file holds several of that name.
        let mut words = dependency.split(' ');
        let name = words.next().unwrap_or(dependency);
        let version = words
            .next()
            .or_else(|| field_of(name, "version")?.as_str())
            .ok_or_else(|| format!("Cargo.lock has no version of {name}"))?;
        println!("cargo::rustc-env=LOCKED_VERSION_{name}={version}");
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("lock.toml"), fs::read(&lock_path)?)?;
    let declared = declared_dependencies(&lock_path.with_file_name("Cargo.toml"))?;
    fs::write(out.join("dependencies.toml"), declared.to_string())?;
    Ok(())
}

/// This crate's dependencies. In a checkout the workspace spells them out, and in a package they
/// have been copied in.
fn declared_dependencies(root: &Path) -> Result<Table, Box<dyn Error>> {
    let read = |path: &Path| -> Result<Table, Box<dyn Error>> {
        println!("cargo::rerun-if-changed={}", path.display());
        Ok(fs::read_to_string(path)?.parse()?)
    };
    let (own, root) = (read(Path::new("Cargo.toml"))?, read(root)?);
    let inherited = |name: &str| root.get("workspace")?.get("dependencies")?.get(name);
    let declared = own.get("dependencies").and_then(Value::as_table);
    let spelled_out = declared
        .into_iter()
        .flatten()
        .map(|(name, own)| (name.clone(), inherited(name).unwrap_or(own).clone()));
    Ok(spelled_out.collect())
}
