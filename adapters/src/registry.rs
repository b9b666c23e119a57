//! What gqlconform knows of each crate that it judges.

use graphql_fuzz::Subject;

use crate::Usage;

/// A parser crate, and how to put it under test.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Adapter {
    /// The crate's name.
    pub name: &'static str,
    /// The version that this build holds.
    pub version: &'static str,
    pub repository: &'static str,
    pub subject: fn() -> Box<dyn Subject>,
    pub usage: Usage,
    /// The name of its module in this crate.
    pub(crate) module: &'static str,
}

macro_rules! adapter {
    ($name:literal, $module:ident, $repository:literal) => {
        Adapter {
            name: $name,
            version: env!(concat!("LOCKED_VERSION_", $name)),
            repository: $repository,
            subject: $module::subject,
            usage: $module::USAGE,
            module: stringify!($module),
        }
    };
}

pub(crate) use adapter;

/// A parser that is built on first use, from its module in `parsers/`, and judged only when named.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UnlinkedAdapter {
    /// The crate's name.
    pub name: &'static str,
    /// The version that the manifest pins.
    pub version: &'static str,
    pub repository: &'static str,
}

/// The query planner that the `federation_valid` gate runs. It is no parser, so its verdicts are
/// not compared with the reference's.
#[cfg(feature = "planner")]
pub const PLANNER: Adapter = {
    use crate::planner;
    adapter!(
        "hive-router-query-planner",
        planner,
        "https://github.com/graphql-hive/router"
    )
};

/// A validator, a planner or an executor, which is built on first use from its module in `engines/`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EngineAdapter {
    /// The crate's name.
    pub name: &'static str,
    /// The version that the manifest pins.
    pub version: &'static str,
    /// The name of the adapter of the parser that it uses.
    pub parser: &'static str,
    pub repository: &'static str,
    /// How it is judged, if the crate reads no SDL and its engine builds each schema through an API.
    pub api: Option<&'static str>,
}

impl EngineAdapter {
    pub fn named(name: &str) -> Option<&'static Self> {
        ENGINES
            .iter()
            .chain(PLANNERS)
            .find(|engine| engine.name == name)
    }

    /// Whether its crate is a whole router, which takes minutes to build. Its engine's program also
    /// serves as that router, if it is given the argument `router`.
    pub fn is_a_router(&self) -> bool {
        self.name == ROUTER.name
    }
}

macro_rules! engine {
    ($name:literal, $parser:literal, $repository:literal, $api:expr) => {
        EngineAdapter {
            name: $name,
            version: env!(concat!("LOCKED_VERSION_", $name)),
            parser: $parser,
            repository: $repository,
            api: $api,
        }
    };
}

/// The router within which the planner now lives. It is no dependency of this crate, whose lock
/// file would grow by 700 entries.
pub const ROUTER: EngineAdapter = EngineAdapter {
    name: "hive-router",
    version: "0.3.27",
    parser: "graphql-tools",
    repository: "https://github.com/graphql-hive/router",
    api: None,
};

/// The last release of [`ROUTER`] that plans with the pinned `hive-router-query-planner`.
pub const ROUTER_OF_THE_PLANNER: &str = "0.1.2";

/// The engines of the plan suite. The first one's pinned release is linked in.
#[rustfmt::skip]
pub const PLANNERS: &[EngineAdapter] = &[
    engine!("hive-router-query-planner", "graphql-tools", "https://github.com/graphql-hive/router", None),
    ROUTER,
];

/// The validators and executors.
#[rustfmt::skip]
pub const ENGINES: &[EngineAdapter] = &[
    engine!("graphql-tools", "graphql-tools", "https://github.com/graphql-hive/router", None),
    engine!("apollo-compiler", "apollo-parser", "https://github.com/apollographql/apollo-rs", None),
    engine!("async-graphql", "async-graphql-parser", "https://github.com/async-graphql/async-graphql", Some("with a dynamic schema")),
    engine!("juniper", "juniper", "https://github.com/graphql-rust/juniper", Some("executing asynchronously")),
    engine!("bluejay-validator", "bluejay-parser", "https://github.com/Shopify/bluejay", None),
];
