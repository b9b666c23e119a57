//! A driver's manifest: the TOML file that says how to start it, and what it offers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use graphql_fuzz::Capabilities;
use serde::{Deserialize, Serialize};

pub use crate::released::Suite;
use crate::suite::SuiteName;

/// The version of the manifest's format.
pub const MANIFEST_FORMAT: u32 = 1;

const LONGEST_NAME: usize = 64;

/// A manifest that has been read and checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub struct Manifest {
    format: u32,
    /// The name that results give it. It is safe as a file's name.
    pub name: String,
    /// The program and its arguments. No shell reads them.
    pub command: Vec<String>,
    #[serde(default)]
    pub repository: String,
    #[doc(hidden)]
    #[serde(rename = "suites", default = "parse_alone")]
    pub all_suites: Vec<SuiteName>,
    /// Its suites other than `schema`.
    #[serde(skip)]
    pub suites: Vec<Suite>,
    #[serde(default)]
    pub transport: Transport,
    #[serde(default)]
    pub protocol: Protocol,
    /// If given, these stand in place of the hello's.
    pub capabilities: Option<Offered>,
    /// The manifest's own file, as an absolute path.
    #[serde(skip)]
    pub path: PathBuf,
}

/// How requests reach a driver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Transport {
    #[default]
    Stdio,
    Http,
}

/// What a driver's requests and responses look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Protocol {
    #[default]
    Gqlconform,
    /// That of the servers in jbellenger/graphql-conformance, which execute, over HTTP.
    GraphqlConformance,
}

/// The capabilities that the protocol carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Offered {
    pub tree: bool,
    pub print: bool,
}

impl From<Offered> for Capabilities {
    fn from(offered: Offered) -> Self {
        let mut capabilities = Self::NONE;
        capabilities.tree = offered.tree;
        capabilities.print = offered.print;
        capabilities
    }
}

/// Why a manifest cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the manifest {}: {cause}", path.display())]
pub struct ManifestError {
    path: PathBuf,
    cause: String,
}

fn parse_alone() -> Vec<SuiteName> {
    vec![SuiteName::Parse]
}

impl Manifest {
    /// Whether a word of `--adapters` is a manifest's path, and not a name.
    pub fn is_named_by(word: &str) -> bool {
        Path::new(word)
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    pub fn read(path: &Path) -> Result<Self, ManifestError> {
        let read = || {
            let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
            let path = std::path::absolute(path).map_err(|error| error.to_string())?;
            Ok(Self {
                path,
                ..Self::parse(&text)?
            })
        };
        read().map_err(|cause| ManifestError {
            path: path.into(),
            cause,
        })
    }

    fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let damaged = |error: toml::de::Error| match error.span() {
            Some(span) if span.start > 0 => {
                let before = text.bytes().take(span.start);
                let line = 1 + before.filter(|&byte| byte == b'\n').count();
                format!("line {line}: {}", error.message())
            }
            _ => error.message().to_owned(),
        };
        // The version comes first, as another version's manifest may have other fields.
        let Versioned { format } = toml::from_str(text).map_err(damaged)?;
        if format != MANIFEST_FORMAT {
            return Err(format!(
                "it has format {format}, and this gqlconform reads format {MANIFEST_FORMAT}"
            ));
        }
        let mut manifest: Self = toml::from_str(text).map_err(damaged)?;
        if manifest.protocol == Protocol::GraphqlConformance {
            if manifest.all_suites != parse_alone() && manifest.all_suites != [SuiteName::Execute] {
                return Err("its `protocol` has the suite `execute` alone".into());
            }
            (manifest.all_suites, manifest.transport) = (vec![SuiteName::Execute], Transport::Http);
            manifest.suites = Suite::among(&manifest.all_suites);
        }
        if !is_a_safe_name(&manifest.name) {
            return Err(format!(
                "its `name` must be 1 to {LONGEST_NAME} ASCII letters, digits, `-`, `_` and `.`, \
                 and start with a letter or digit"
            ));
        }
        if manifest.command.first().is_none_or(String::is_empty) {
            return Err("its `command` names no program".into());
        }
        if manifest.all_suites.is_empty() {
            return Err("its `suites` is empty".into());
        }
        Ok(manifest)
    }

    /// The folder in which the command runs.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    /// A program with a `/` in its name is found from the manifest's folder, and any other on `PATH`.
    pub fn to_command(&self) -> Command {
        let program = self.command.first().map_or("", String::as_str);
        let mut command = if program.contains('/') {
            Command::new(self.folder().join(program))
        } else {
            Command::new(program)
        };
        command
            .args(self.command.iter().skip(1))
            .current_dir(self.folder());
        command
    }
}

fn is_a_safe_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEAST: &str = "format = 1\nname = \"mine\"\ncommand = [\"./run\"]\n";

    #[test]
    fn three_fields_are_enough() {
        let manifest = Manifest::parse(LEAST).unwrap();
        assert_eq!(manifest.suites, [Suite::Parse]);
        assert_eq!(manifest.transport, Transport::Stdio);
        assert_eq!(manifest.capabilities, None);
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (text, cause) in [
            (LEAST.replace("= 1", "= 2"), "it has format 2"),
            (LEAST.replace("format = 1\n", ""), "missing field `format`"),
            (LEAST.replace("mine", "../mine"), "its `name` must be"),
            (LEAST.replace("\"./run\"", ""), "names no program"),
            (format!("{LEAST}suites = []"), "`suites` is empty"),
            (format!("{LEAST}suite = []"), "line 4: unknown field"),
            (format!("{LEAST}[capabilities]\ntrees = true"), "line 5"),
        ] {
            let refusal = Manifest::parse(&text).unwrap_err();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
