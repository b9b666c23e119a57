//! Running cargo in the drivers' workspace.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, Metadata, MetadataCommand, Package};
use gqlconform_adapters::sources::Recipe;
use gqlconform_process::{Process, Silence, Stop, Wait};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Optimization, Origin};

/// The name of the driver's package and program.
pub(super) const DRIVER: &str = "gqlconform-built";

const NO_CARGO: &str = "building it needs cargo, which did not start";

/// Cargo ran, and could not do it.
#[derive(Debug)]
pub struct BuildFailure {
    /// All that cargo and rustc said.
    pub output: String,
    /// The crate under test compiled, and the adapter's code did not.
    pub is_a_misfit: bool,
}

impl BuildFailure {
    fn saying(output: String) -> Self {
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

/// The package of this name that `user` itself depends on.
pub(super) fn dependency_of<'m>(
    metadata: &'m Metadata,
    user: &Package,
    name: &str,
) -> Option<&'m Package> {
    let used = metadata.resolve.as_ref()?[&user.id].dependencies.iter();
    used.map(|id| &metadata[id]).find(|it| *it.name == name)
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
        let about = String::from_utf8(cargo.output(&["-vV"])?.stdout)?;
        let host = about.lines().find_map(|line| line.strip_prefix("host: "));
        cargo.host = host.context("`cargo -vV` does not work")?.into();
        Ok(cargo)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        (command.args(arguments).current_dir(&self.workspace)).env("CARGO_TERM_COLOR", "never");
        command
    }

    fn output(&self, arguments: &[&str]) -> Result<Output> {
        gqlconform_process::output(&mut self.command(arguments)).context(NO_CARGO)
    }

    /// Resolves and downloads the dependencies.
    pub fn metadata(&self) -> Result<Result<Metadata, BuildFailure>> {
        let _spinner = spinner("Fetching crates");
        let platform = format!("--filter-platform={}", self.host);
        let output = self.output(&["metadata", "--quiet", "--format-version=1", &platform])?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Ok(Err(BuildFailure::saying(said.into_owned())));
        }
        let metadata = MetadataCommand::parse(String::from_utf8_lossy(&output.stdout));
        Ok(Ok(metadata.context("cannot read cargo's metadata")?))
    }

    /// Gives the driver's program.
    pub fn build(
        &self,
        recipe: &Recipe,
        origin: &Origin,
        optimization: Optimization,
    ) -> Result<Result<PathBuf, BuildFailure>> {
        let mut command = self.command(&["build", "--quiet", "--locked", "--package", DRIVER]);
        command.args(["--message-format=json", "--target-dir=../target"]);
        let subject = recipe.name;
        match optimization {
            // Its hundreds of dependencies would take half an hour. Some ask for a newer Rust than they need.
            _ if recipe.is_a_program => command.args([
                "--ignore-rust-version",
                "--config=profile.dev.opt-level=0",
                &format!("--config=profile.dev.package.{subject}.opt-level=1"),
            ]),
            Optimization::Off => command.args(
                [subject, DRIVER]
                    .map(|it| format!("--config=profile.dev.package.{it}.opt-level=0")),
            ),
            Optimization::Basic => &mut command,
            Optimization::Full => command.arg("--release"),
        };
        // A checkout is built again after each edit, and the driver holds its generic code.
        if matches!(origin, Origin::Path(_)) {
            let keys = [subject, DRIVER].map(|it| format!("profile.dev.package.{it}.incremental"));
            command.args(keys.map(|key| format!("--config={key}=true")));
        }
        let spinner = spinner("Compiling");
        let mut cargo = Process::start(&mut command).context(NO_CARGO)?;
        // A signal ends this process, and cargo with it: builds come before any handler is set.
        let stop = Stop::default();
        let mut wait = Wait::new(Duration::MAX, &stop);
        let (mut program, mut failure) = (None, BuildFailure::saying(String::new()));
        let ending = loop {
            let line = match cargo.receive(u64::MAX, &mut wait) {
                Ok(line) => line,
                Err(Silence::Ended(ending)) => break ending,
                Err(silence) => return Err(silence.into()),
            };
            match serde_json::from_slice(&line) {
                Ok(Message::CompilerArtifact(built)) if built.target.name == DRIVER => {
                    program = built.executable.map(PathBuf::from);
                }
                Ok(Message::CompilerArtifact(built)) => {
                    spinner.inc(1);
                    let done = spinner.position();
                    spinner.set_message(format!(
                        "Compiling: {done} done, the last {}",
                        built.target.name
                    ));
                }
                Ok(Message::CompilerMessage(said))
                    if said.message.level == DiagnosticLevel::Error =>
                {
                    failure.is_a_misfit = said.target.name == DRIVER;
                    failure.output += &said.message.rendered.unwrap_or_default();
                }
                _ => {}
            }
        };
        failure.output += &ending.last_words;
        Ok(program.ok_or(failure))
    }
}

/// It shows on a terminal alone, until it is dropped.
fn spinner(message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}");
    let spinner = ProgressBar::new_spinner().with_message(message);
    spinner.set_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}
