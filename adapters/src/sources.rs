//! The adapters as text, from which the runner builds a driver for another version of a parser.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use toml::{Table, Value};

use crate::{ADAPTERS, Adapter};

static PARSERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/parsers");
static USAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/usage");
static FALLBACKS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fallbacks");

/// The `Cargo.lock` of this build.
pub const LOCK_FILE: &str = include_str!(concat!(env!("OUT_DIR"), "/lock.toml"));
const DEPENDENCIES: &str = include_str!(concat!(env!("OUT_DIR"), "/dependencies.toml"));

/// Texts by their paths.
pub type Files = BTreeMap<String, String>;

/// One way to put a version of a parser under test. It may not compile with that version.
pub struct Fitting {
    /// The items of a crate root that has a `fn subject() -> Box<dyn Subject>` in scope.
    pub root: String,
}

/// The Rust files below `folder`, with `prefix` before their paths.
pub fn files_of(folder: &Dir<'_>, prefix: &str) -> Files {
    let is_rust = |path: &std::path::Path| path.extension().is_some_and(|ending| ending == "rs");
    let own = folder.files().filter(|file| is_rust(file.path()));
    own.map(|file| {
        let text = String::from_utf8_lossy(file.contents()).into_owned();
        (format!("{prefix}{}", file.path().display()), text)
    })
    .chain(folder.dirs().flat_map(|inner| files_of(inner, prefix)))
    .collect()
}

impl Adapter {
    /// The modules that its [fittings](Self::fittings) use, with paths from the crate's `src`.
    pub fn sources(&self) -> Files {
        let others = || ADAPTERS.iter().filter(|other| other.name != self.name);
        let mut files = files_of(&PARSERS, "parsers/");
        files.retain(|path, _| !others().any(|other| other.owns(path)));
        if let Some(list) = files.get_mut("parsers/mod.rs") {
            for other in others() {
                *list = list.replace(&format!("pub(crate) mod {};\n", other.module), "");
            }
        }
        files.extend(files_of(&USAGE, "usage/"));
        files.extend(self.fallbacks());
        files
    }

    /// In the order to try them: the adapter, its fallbacks for older APIs, and last the calls
    /// that its bug reports make, all of them and then each alone. Only the first gives more than
    /// verdicts and panics.
    pub fn fittings(&self) -> Vec<Fitting> {
        let whole = Fitting {
            root: format!(
                "mod parsers;\nmod usage;\nuse parsers::{}::subject;\nuse usage::Usage;\n",
                self.module
            ),
        };
        let is_numbered = |path: &String| {
            let name = path.rsplit('/').next().unwrap_or_default();
            name.starts_with(|first: char| first.is_ascii_digit())
        };
        let written = self.fallbacks().into_keys().filter(is_numbered);
        let written = written.map(|path| format!("include!({path:?});\n"));
        let all = self.usage.entry_points;
        let derived = std::iter::once(all).chain(all.chunks(1).filter(|_| all.len() > 1));
        let lesser = written
            .chain(derived.map(calling))
            .map(|root| Fitting { root });
        std::iter::once(whole).chain(lesser).collect()
    }

    /// The parser's crate and any others that its adapter names, each as a table of `Cargo.toml`.
    pub fn dependencies(&self) -> BTreeMap<String, Table> {
        let declared: Table = DEPENDENCIES.parse().expect("the build script wrote it");
        let mut own = self.sources();
        own.retain(|path, _| self.owns(path));
        let is_named = |name: &str| {
            let path = format!("{}::", name.replace('-', "_"));
            // `async_graphql_parser::` does not name `graphql_parser`.
            let is_in = |text: &String| {
                text.match_indices(&path)
                    .any(|(at, _)| !text[..at].ends_with('_'))
            };
            name == self.name || own.values().any(is_in)
        };
        let as_table = |(name, declaration)| match declaration {
            Value::Table(table) => (name, table),
            version => (name, Table::from_iter([("version".into(), version)])),
        };
        declared
            .into_iter()
            .filter(|(name, _)| !name.starts_with("gqlconform") && name != "graphql_fuzz")
            .filter(|(name, _)| is_named(name))
            .map(as_table)
            .collect()
    }

    fn owns(&self, path: &str) -> bool {
        let within = path.strip_prefix("parsers/");
        within.and_then(|within| within.split(['/', '.']).next()) == Some(self.module)
    }

    fn fallbacks(&self) -> Files {
        let folder = FALLBACKS.get_dir(self.name);
        folder.map_or_else(Files::new, |folder| files_of(folder, "fallbacks/"))
    }
}

fn calling(entry_points: &[crate::usage::EntryPoint]) -> String {
    let (mut goals, mut arms) = (String::new(), String::new());
    for entry in entry_points {
        let goal = format!("graphql_fuzz::Goal::{:?}", entry.goal);
        goals += &format!("{goal}, ");
        arms += &format!("{goal} => attempt.conclude({}, |_| ()),\n", entry.parse);
    }
    format!(
        "fn subject() -> Box<dyn graphql_fuzz::Subject> {{
    gqlconform_driver::verdicts_alone(&[{goals}], |input, goal, attempt| match goal {{
{arms}_ => (),
    }})
}}
"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_adapter_has_its_own_module_and_crate_and_no_other_parsers() {
        for adapter in ADAPTERS {
            let (sources, dependencies) = (adapter.sources(), adapter.dependencies());
            for other in ADAPTERS {
                let is_own = other.name == adapter.name;
                let mounting = format!("mod {};", other.module);
                assert_eq!(sources.keys().any(|path| other.owns(path)), is_own);
                assert_eq!(sources["parsers/mod.rs"].contains(&mounting), is_own);
                assert_eq!(dependencies.contains_key(other.name), is_own);
            }
        }
    }

    #[test]
    fn every_fallback_is_of_a_registered_parser() {
        for folder in FALLBACKS.dirs() {
            let is_its = |adapter: &Adapter| folder.path().as_os_str() == adapter.name;
            assert!(ADAPTERS.iter().any(is_its), "{:?}", folder.path());
        }
    }
}
