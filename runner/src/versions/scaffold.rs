//! The files of the workspace in which drivers are built.
//!
//! Its folders are named as in our own, as a panic's path says whether it is ours or the parser's.

use gqlconform_adapters::Adapter;
use gqlconform_adapters::sources::{Files, Fitting, files_of};
use graphql_fuzz::sources;
use include_dir::{Dir, include_dir};
use toml::Table;

use super::Effort;

/// The name of the driver's package and program.
pub const DRIVER: &str = "gqlconform-built";

static KIT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/versions/kit");

/// The user's RUSTFLAGS may deny warnings, and an old API or a cut-down crate gives many.
const QUIET: &str = "#![allow(warnings)]\n";

const KIT_ROOT: &str = "
mod isolation {
    mod beacon;
    mod raw_memory;
    pub use {beacon::*, raw_memory::*};
}
mod messages;
mod serve;
mod verdicts_alone;
pub use {serve::serve, verdicts_alone::verdicts_alone};
";

/// The lock file chooses among these.
const LIBRARIES: &str = r#"
serde = { version = "1", features = ["derive"] }
serde_json = "1"
stacker = "0.1"
strum = { version = "0.28", features = ["derive"] }
thiserror = "2"
"#;
const ON_THE_REFERENCE: &str = "gqlconform-reference.path = \"../reference\"\n";
const ON_THE_LIBRARY: &str = "graphql_fuzz.path = \"../graphql-fuzz\"\n";
const OF_THE_KIT: &str = r#"
memmap2 = "0.9"
rustix = { version = "1", features = ["stdio", "time"] }
"#;

/// Every source file of an adapter's drivers but their root.
pub fn sources_of(adapter: &Adapter) -> Files {
    let mut files = files_of(&graphql_fuzz::reference::SOURCES, "reference/src/");
    files.extend(files_of(&sources::SUBJECT, "graphql-fuzz/src/subject/"));
    files.extend(files_of(&KIT, "gqlconform-driver/src/"));
    let own = adapter.sources().into_iter();
    files.extend(own.map(|(path, text)| (format!("adapters/src/{path}"), text)));
    if let Some(root) = files.get_mut("reference/src/lib.rs") {
        root.insert_str(0, QUIET);
    }
    let library = format!("{LIBRARIES}{ON_THE_REFERENCE}");
    let kit = format!("{LIBRARIES}{ON_THE_LIBRARY}{OF_THE_KIT}");
    #[rustfmt::skip]
    let others = [
        ("reference/Cargo.toml", package("gqlconform-reference", LIBRARIES)),
        ("graphql-fuzz/Cargo.toml", package("graphql_fuzz", &library)),
        ("graphql-fuzz/src/lib.rs", format!("{QUIET}{}", sources::ROOT)),
        ("graphql-fuzz/src/target.rs", sources::TARGET.into()),
        ("graphql-fuzz/src/wire.rs", sources::WIRE.into()),
        ("gqlconform-driver/Cargo.toml", package("gqlconform-driver", &kit)),
        ("gqlconform-driver/src/lib.rs", format!("{QUIET}{KIT_ROOT}")),
        ("gqlconform-driver/src/isolation/beacon.rs", include_str!("../isolation/beacon.rs").into()),
        ("gqlconform-driver/src/isolation/raw_memory.rs", include_str!("../isolation/raw_memory.rs").into()),
    ];
    files.extend(others.map(|(path, text)| (path.to_owned(), text)));
    files
}

/// The rest: the driver's root and manifest, and the workspace's manifest.
pub fn roots_of(
    adapter: &Adapter,
    fitting: &Fitting,
    dependencies: &Table,
    effort: Effort,
) -> Files {
    let main = format!(
        "{QUIET}{}\nfn main() -> std::io::Result<()> {{\n    gqlconform_driver::serve(subject)\n}}\n",
        fitting.root
    );
    let mut needed = format!(
        "{ON_THE_REFERENCE}{ON_THE_LIBRARY}gqlconform-driver.path = \"../gqlconform-driver\"\n"
    );
    for (name, declaration) in dependencies {
        needed += &format!("{name} = {declaration}\n");
    }
    Files::from([
        ("Cargo.toml".into(), workspace(adapter, effort)),
        ("adapters/Cargo.toml".into(), package(DRIVER, &needed)),
        ("adapters/src/main.rs".into(), main),
    ])
}

fn package(name: &str, dependencies: &str) -> String {
    format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[dependencies]\n{dependencies}")
}

/// Parsers are judged as their users ship them: optimized, and without debug assertions.
fn workspace(adapter: &Adapter, effort: Effort) -> String {
    let level = match effort {
        Effort::Optimized => 1,
        Effort::Quick => 0,
    };
    let parser = adapter.name;
    format!(
        r#"[workspace]
resolver = "3"
members = ["adapters"]

[profile.dev]
opt-level = 1
debug = false
debug-assertions = false
overflow-checks = false
incremental = false

[profile.dev.package]
{parser}.opt-level = {level}
{DRIVER}.opt-level = {level}
"#
    )
}
