//! Gives the crate each dependency's resolved version, as `LOCKED_VERSION_<name>`, and the lock
//! file and the workspace's dependencies, which drivers are built with.
//!
//! Cargo tells a build script nothing about its dependencies, so this reads Cargo.lock.
//! `cargo install` ignores that file unless given `--locked`, but the manifest pins each parser
//! to one version, so the two cannot differ.

use std::error::Error;
use std::path::PathBuf;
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
    // A package has no workspace: its manifest spells everything out.
    let root_path = lock_path.with_file_name("Cargo.toml");
    println!("cargo::rerun-if-changed={}", root_path.display());
    let root: Table = fs::read_to_string(root_path)?.parse()?;
    let inherited = (root.get("workspace")).and_then(|it| it.get("dependencies")?.as_table());
    let inherited = inherited.map(Table::to_string).unwrap_or_default();
    fs::write(out.join("inherited.toml"), inherited)?;
    // No Rust file names a new fallback or engine, so cargo would not notice one.
    println!("cargo::rerun-if-changed=fallbacks");
    println!("cargo::rerun-if-changed=engines");
    Ok(())
}
