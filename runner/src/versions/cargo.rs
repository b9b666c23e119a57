//! Running cargo in the drivers' workspace.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::scaffold::DRIVER;

/// Cargo ran, and could not do it.
#[derive(Debug)]
pub struct BuildFailure {
    /// All that cargo and rustc said.
    pub output: String,
    /// The parser compiled, and the adapter's code did not.
    pub is_a_misfit: bool,
}

impl BuildFailure {
    pub(super) fn saying(output: String) -> Self {
        Self {
            output,
            is_a_misfit: false,
        }
    }

    pub fn headline(&self) -> &str {
        let mut lines = self.output.lines();
        let first = lines.clone().next().unwrap_or("cargo gave no reason");
        let line = lines.find(|line| line.starts_with("error"));
        let message = line.and_then(|line| line.split_once(": "));
        message.map_or(first, |(_, message)| message)
    }
}

#[derive(Deserialize)]
pub(super) struct Metadata {
    pub packages: Vec<Package>,
    resolve: Resolve,
}

#[derive(Deserialize)]
pub(super) struct Package {
    id: String,
    pub name: String,
    pub version: String,
    /// `None` for a folder.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub features: BTreeMap<String, Vec<String>>,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    dependencies: Vec<String>,
}

impl Metadata {
    /// The package of this name that `user` itself depends on.
    pub fn dependency(&self, user: &Package, name: &str) -> Option<&Package> {
        let node = self.resolve.nodes.iter().find(|node| node.id == user.id)?;
        let mut named = self.packages.iter().filter(|package| package.name == name);
        named.find(|package| node.dependencies.contains(&package.id))
    }

    pub fn parser(&self, name: &str) -> Result<&Package> {
        let driver = self.packages.iter().find(|package| package.name == DRIVER);
        let parser = driver.and_then(|driver| self.dependency(driver, name));
        parser.with_context(|| format!("cargo does not list {name}, which may be no library"))
    }
}

/// A line of `cargo build --message-format json`.
#[derive(Deserialize)]
struct Message {
    target: Target,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
}

pub(super) struct Cargo {
    workspace: PathBuf,
    host: String,
}

impl Cargo {
    pub fn in_folder(workspace: &Path) -> Result<Self> {
        let mut cargo = Self {
            workspace: workspace.into(),
            host: String::new(),
        };
        let about = String::from_utf8(cargo.run(&["-vV"])?.stdout)?;
        let host = about.lines().find_map(|line| line.strip_prefix("host: "));
        cargo.host = host.context("`cargo -vV` does not work")?.into();
        Ok(cargo)
    }

    fn run(&self, arguments: &[&str]) -> Result<Output> {
        Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
            .args(arguments)
            .current_dir(&self.workspace)
            .env("CARGO_TERM_COLOR", "never")
            .stdin(Stdio::null())
            .output()
            .context("building another version of a parser needs cargo, which did not start")
    }

    /// Resolves and downloads the dependencies.
    pub fn metadata(&self) -> Result<Result<Metadata, BuildFailure>> {
        let platform = format!("--filter-platform={}", self.host);
        let output = self.run(&["metadata", "--quiet", "--format-version=1", &platform])?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Ok(Err(BuildFailure::saying(said.into_owned())));
        }
        let metadata = serde_json::from_slice(&output.stdout);
        Ok(Ok(metadata.context("cannot read cargo's metadata")?))
    }

    /// Gives the driver's program.
    pub fn build(&self) -> Result<Result<PathBuf, BuildFailure>> {
        let arguments = ["--quiet", "--message-format=json", "--target-dir=../target"];
        let output = self.run(&[&["build", "--package", DRIVER], &arguments[..]].concat())?;
        let mut failure = BuildFailure::saying(String::new());
        for line in output.stdout.split(|&byte| byte == b'\n') {
            let Ok(message) = serde_json::from_slice::<Message>(line) else {
                continue;
            };
            let is_ours = message.target.name == DRIVER;
            if let Some(program) = message.executable.filter(|_| is_ours) {
                return Ok(Ok(program));
            }
            if let Some(error) = message.message.filter(|said| said.level == "error") {
                failure.is_a_misfit = is_ours;
                failure.output += &error.rendered.unwrap_or_default();
            }
        }
        failure.output += &String::from_utf8_lossy(&output.stderr);
        Ok(Err(failure))
    }
}
