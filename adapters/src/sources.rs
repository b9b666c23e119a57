//! The adapters as files, from which the runner builds a driver: for another version of a parser,
//! or for an engine. Each file is written out as it is; only manifests and `main.rs` are made here.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use toml::{Table, Value, toml};

use crate::usage::EntryPoint;
use crate::{Adapter, EngineAdapter, PLANNERS, UnlinkedAdapter};

static PARSERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/parsers");
static USAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/usage");
static FALLBACKS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fallbacks");
static ENGINES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/engines");

/// The crates of ours that an adapter may use: the manifest and the `src` of each.
static LIBRARIES: [&(&str, Dir<'_>); 3] = [
    &gqlconform_reference::SOURCES,
    &gqlconform_subject::SOURCES,
    &gqlconform_wiring::SOURCES,
];

/// The `Cargo.lock` of this build.
pub const LOCK_FILE: &str = include_str!(concat!(env!("OUT_DIR"), "/lock.toml"));
const INHERITED: &str = include_str!(concat!(env!("OUT_DIR"), "/inherited.toml"));

/// What enforces `--memory` in a driver.
const ALLOCATOR: &str = "
#[global_allocator]
static ALLOCATOR: gqlconform_subject::supervised::CappedAllocator =
    gqlconform_subject::supervised::CappedAllocator;
";

const PARSERS_MAIN: &str = "
fn main() -> std::io::Result<()> {
    gqlconform_subject::supervised::serve(subject)
}
";

const ROUTER_MAIN: &str = r#"
    #[path = "fallbacks/hive-router/router.rs"] mod router;
    if std::env::args().nth(1).as_deref() == Some("router") {
        return std::process::Termination::report(router::main());
    }"#;

/// Texts by their paths.
pub type Files = BTreeMap<String, String>;

/// One way to put a version of a crate under test. It may not compile with that version.
pub struct Fitting {
    /// The items of `main.rs`. They may use the constants `VERSION`, of the crate under test, and
    /// `BUILT_FROM`, which stands for all sources.
    pub root: String,
}

/// All that goes into a driver of a crate, whichever version of that crate it gets.
#[non_exhaustive]
pub struct Recipe {
    /// The crate under test.
    pub name: &'static str,
    /// The version that [`LOCK_FILE`] holds.
    pub version: &'static str,
    pub repository: &'static str,
    /// That crate and any others that the adapter names, each as a table of `Cargo.toml`.
    pub dependencies: BTreeMap<String, Table>,
    /// With paths from the driver's `src`.
    pub sources: Files,
    /// In the order to try them.
    pub fittings: Vec<Fitting>,
    /// The crate is a whole program. It is built with its own lock file, and alone is optimized.
    pub is_a_program: bool,
}

impl Adapter {
    pub fn recipe(&self) -> Recipe {
        let origin = [self.name, self.version, self.repository];
        Recipe {
            fittings: self.fittings(),
            ..parsers_recipe(origin, self.module)
        }
    }

    /// The modules that its [fittings](Self::fittings) choose from.
    pub fn sources(&self) -> Files {
        parsers_sources()
    }

    /// In the order to try them: the adapter, its fallbacks for older APIs, and last the calls
    /// that its bug reports make, all of them and then each alone. Only the first gives more than
    /// verdicts and panics.
    pub fn fittings(&self) -> Vec<Fitting> {
        let is_numbered = |path: &String| {
            let name = path.strip_prefix(&format!("fallbacks/{}/", self.name));
            name.is_some_and(|name| name.starts_with(|first: char| first.is_ascii_digit()))
        };
        let written = (files_of(&FALLBACKS, "fallbacks/").into_keys())
            .filter(is_numbered)
            .map(|path| format!("include!({path:?});\n"));
        let all = self.usage.entry_points;
        let derived = std::iter::once(all).chain(all.chunks(1).filter(|_| all.len() > 1));
        let subjects = std::iter::once(whole_adapter(self.module)).chain(written);
        let subjects = subjects.chain(derived.map(calling));
        subjects.map(parsers_fitting).collect()
    }

    /// The parser's crate and any others that its adapter names, each as a table of `Cargo.toml`.
    pub fn dependencies(&self) -> BTreeMap<String, Table> {
        named_in(&module_of(&PARSERS, self.module), self.name)
    }
}

fn whole_adapter(module: &str) -> String {
    format!("mod parsers {{ pub mod {module}; }}\nmod usage;\nuse parsers::{module}::subject;\n")
}

fn parsers_fitting(subject: String) -> Fitting {
    Fitting {
        root: subject + ALLOCATOR + PARSERS_MAIN,
    }
}

fn parsers_sources() -> Files {
    let mut files = files_of(&PARSERS, "parsers/");
    files.extend(files_of(&USAGE, "usage/"));
    files.extend(files_of(&FALLBACKS, "fallbacks/"));
    files
}

/// With the whole adapter as its only fitting.
fn parsers_recipe([name, version, repository]: [&'static str; 3], module: &str) -> Recipe {
    Recipe {
        name,
        version,
        repository,
        dependencies: named_in(&module_of(&PARSERS, module), name),
        sources: parsers_sources(),
        fittings: vec![parsers_fitting(whole_adapter(module))],
        is_a_program: false,
    }
}

impl UnlinkedAdapter {
    pub fn recipe(&self) -> Recipe {
        let origin = [self.name, self.version, self.repository];
        parsers_recipe(origin, &self.name.replace('-', "_"))
    }
}

impl EngineAdapter {
    /// An engine may keep what differs between its crate's versions in the module `NAME_api`. Each
    /// `fallbacks/NAME/api-*.rs` is then tried in that module's place.
    pub fn recipe(&self) -> Recipe {
        let (name, is_a_router) = (self.name, self.is_a_router());
        let module = match PLANNERS.iter().any(|it| it.name == name) {
            true => "hive_planner".into(),
            false => name.replace('-', "_"),
        };
        let mut sources = files_of(&ENGINES, "engines/");
        sources.extend(files_of(&FALLBACKS, "fallbacks/"));
        let own_api = format!("engines/{module}_api.rs");
        let (mut dependencies, mut router) = (named_in(&module_of(&ENGINES, &module), name), "");
        if is_a_router {
            let version = format!("={}", self.version);
            // Without this feature, its build script installs packages with npm.
            let declaration = toml! { version = version features = ["graphiql"] };
            dependencies = named_in(&module_of(&FALLBACKS, name), name);
            dependencies.remove(self.parser);
            dependencies.insert(name.into(), declaration);
            sources.remove(&own_api);
            router = ROUTER_MAIN;
        }
        let starts = [own_api, format!("fallbacks/{name}/api-")];
        let apis = (sources
            .keys()
            .filter(|path| starts.iter().any(|it| path.starts_with(it))))
        .map(|path| format!("#[path = \"../{path}\"] mod {module}_api;"));
        let mut apis: Vec<_> = apis.collect();
        apis.resize(apis.len().max(1), String::new());
        let fitting = |api| Fitting {
            root: format!(
                "mod engines {{ pub mod {module}; {api} }}
{ALLOCATOR}
fn main() -> std::process::ExitCode {{{router}
    gqlconform_subject::supervised::cap_memory_as_told();
    gqlconform_subject::engine::serve::<engines::{module}::Adapter>({name:?}, VERSION, BUILT_FROM)
}}
"
            ),
        };
        Recipe {
            name,
            version: self.version,
            repository: self.repository,
            dependencies,
            sources,
            fittings: apis.into_iter().map(fitting).collect(),
            is_a_program: is_a_router,
        }
    }
}

/// The crates of ours that drivers depend on, each in a folder of its name beside the driver's.
pub fn libraries() -> Files {
    let mut files = Files::new();
    for (manifest, src) in LIBRARIES {
        let original = table_of(manifest);
        let name = original["package"]["name"].as_str().expect("cargo read it");
        let mut manifest = manifest_of(name, dependencies_of(&original));
        manifest.extend((original.get("features")).map(|it| ("features".into(), it.clone())));
        files.insert(format!("{name}/Cargo.toml"), manifest.to_string());
        files.extend(files_of(src, &format!("{name}/src/")));
    }
    files
}

/// The manifest of a package that needs no workspace.
pub fn manifest_of(name: &str, dependencies: BTreeMap<String, Table>) -> Table {
    let mut manifest = toml! {
        [package]
        name = name
        edition = "2024"
    };
    manifest.insert("dependencies".into(), dependencies.into());
    manifest
}

/// The files below `folder`, with `prefix` before their paths.
pub fn files_of(folder: &Dir<'_>, prefix: &str) -> Files {
    (folder.files())
        .map(|file| {
            let text = String::from_utf8_lossy(file.contents()).into_owned();
            (format!("{prefix}{}", file.path().display()), text)
        })
        .chain(folder.dirs().flat_map(|inner| files_of(inner, prefix)))
        .collect()
}

fn module_of(folder: &Dir<'_>, module: &str) -> Files {
    let mut files = files_of(folder, "");
    files.retain(|path, _| path.split(['/', '.']).next() == Some(module));
    files
}

/// Of this crate's dependencies: the crate under test, and those that the files name.
fn named_in(files: &Files, under_test: &str) -> BTreeMap<String, Table> {
    let mut dependencies = dependencies_of(&table_of(include_str!("../Cargo.toml")));
    dependencies.retain(|name, declaration| {
        declaration.remove("optional");
        let path = format!("{}::", name.replace('-', "_"));
        // `libgraphql_parser::` does not name `graphql_parser`.
        let is_in_a_name = |it: char| it == '_' || it.is_alphanumeric();
        let names_it = |text: &String| {
            (text.match_indices(&path)).any(|(at, _)| !text[..at].ends_with(is_in_a_name))
        };
        name == under_test || name == "gqlconform-subject" || files.values().any(names_it)
    });
    for declaration in dependencies.values_mut() {
        if let Some(Value::Array(features)) = declaration.get_mut("features") {
            features.retain(|feature| feature.as_str() != Some("sources"));
        }
    }
    dependencies
}

/// A manifest's dependencies, with what they inherit spelled out, and ours among the [`libraries`].
fn dependencies_of(manifest: &Table) -> BTreeMap<String, Table> {
    let as_table = |declaration: &Value| match declaration {
        Value::Table(table) => table.clone(),
        version => Table::from_iter([("version".into(), version.clone())]),
    };
    let inherited = table_of(INHERITED);
    let spell_out = |(name, declaration): (&String, &Value)| {
        let mut declaration = as_table(declaration);
        if declaration.remove("workspace").is_some() {
            for (key, value) in as_table(&inherited[name]) {
                match (declaration.get_mut(&key), value) {
                    (Some(Value::Array(own)), Value::Array(more)) => own.extend(more),
                    (_, value) => drop(declaration.insert(key, value)),
                }
            }
        }
        if name.starts_with("gqlconform-") {
            declaration.remove("version");
            declaration.insert("path".into(), format!("../{name}").into());
        }
        (name.clone(), declaration)
    };
    let declared = manifest.get("dependencies").and_then(Value::as_table);
    declared.into_iter().flatten().map(spell_out).collect()
}

fn table_of(manifest: &str) -> Table {
    manifest.parse().expect("cargo read it")
}

fn calling(entry_points: &[EntryPoint]) -> String {
    let (mut goals, mut arms) = (String::new(), String::new());
    for entry in entry_points {
        let goal = format!("gqlconform_subject::Goal::{:?}", entry.goal);
        goals += &format!("{goal}, ");
        arms += &format!("{goal} => attempt.conclude({}, |_| ()),\n", entry.parse);
    }
    format!(
        "fn subject() -> Box<dyn gqlconform_subject::Subject> {{
    gqlconform_subject::verdicts_alone(&[{goals}], |input, goal, attempt| match goal {{
{arms}_ => (),
    }})
}}
"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ADAPTERS;

    fn recipes() -> Vec<Recipe> {
        let engines = crate::ENGINES
            .iter()
            .chain(PLANNERS)
            .map(EngineAdapter::recipe);
        ADAPTERS
            .iter()
            .map(Adapter::recipe)
            .chain(crate::UNLINKED.iter().map(UnlinkedAdapter::recipe))
            .chain(engines)
            .collect()
    }

    /// `cargo install` ignores the lock file, and only a pin keeps it from building another version.
    #[test]
    fn each_driver_has_its_own_crate_pinned_and_no_other_subject() {
        let recipes = recipes();
        for recipe in &recipes {
            let pin = recipe.dependencies[recipe.name]["version"].as_str();
            assert_eq!(pin, Some(format!("={}", recipe.version).as_str()));
            for other in recipes.iter().filter(|other| other.name != recipe.name) {
                let is_its_parser =
                    EngineAdapter::named(recipe.name).is_some_and(|it| it.parser == other.name);
                assert!(is_its_parser || !recipe.dependencies.contains_key(other.name));
            }
        }
    }

    #[test]
    fn a_driver_needs_no_crate_of_ours_but_the_libraries() {
        let libraries = libraries();
        let mut needed: Vec<_> = recipes().into_iter().map(|it| it.dependencies).collect();
        let manifests = libraries
            .iter()
            .filter(|(path, _)| path.ends_with("/Cargo.toml"));
        needed.extend(manifests.map(|(_, text)| dependencies_of(&table_of(text))));
        for (name, declaration) in needed.into_iter().flatten() {
            let is_there = libraries.contains_key(&format!("{name}/Cargo.toml"));
            assert_eq!(declaration.contains_key("path"), is_there, "{name}");
        }
    }

    #[test]
    fn a_dependency_keeps_its_own_features_and_those_that_it_inherits() {
        let manifest = toml! {
            [dependencies]
            serde = { workspace = true, features = ["rc"] }
        };
        let expected = toml! {
            features = ["rc", "derive"]
            version = "1"
        };
        assert_eq!(dependencies_of(&manifest)["serde"], expected);
    }

    #[test]
    fn every_fallback_is_of_a_registered_crate() {
        for folder in FALLBACKS.dirs() {
            let is_its = |recipe: &Recipe| folder.path().as_os_str() == recipe.name;
            assert!(recipes().iter().any(is_its), "{:?}", folder.path());
        }
    }
}
