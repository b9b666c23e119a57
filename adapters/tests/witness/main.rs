//! The driver client against mock drivers, and the reference against graphql-js.

mod agreement;
mod differences;
mod graphql_js;
#[cfg(unix)]
mod install;
#[cfg(unix)]
mod mock_drivers;

use std::sync::LazyLock;

use gqlconform_adapters::driver::Driver;
use gqlconform_adapters::witness::{WITNESS_NAMES, Witness};
use graphql_fuzz::{Capabilities, Goal, Observation, Subject};

/// It is installed on demand.
fn witness() -> &'static Witness {
    static WITNESS: LazyLock<Witness> =
        LazyLock::new(|| Witness::install().unwrap_or_else(|why| panic!("{why}")));
    &WITNESS
}

/// Both versions of graphql-js.
fn drivers() -> [(&'static str, Driver); 2] {
    WITNESS_NAMES.map(|name| (name, witness().driver(name)))
}

fn observe(driver: &Driver, input: &str, goal: Goal) -> Observation {
    driver.observe(input, goal, Capabilities::TREE, &|_| {})
}
