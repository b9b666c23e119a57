//! The driver client against mock drivers, and the reference against graphql-js.

mod agreement;
mod differences;
mod graphql_js;
#[cfg(unix)]
mod install;
#[cfg(unix)]
mod mock_drivers;

use std::io::Write;
use std::sync::LazyLock;

use gqlconform_adapters::driver::Driver;
use gqlconform_adapters::witness::{Unavailable, WITNESS_NAMES, Witness};
use graphql_fuzz::{Capabilities, Goal, Observation, Subject};

/// The witness, installed on demand, or `None` on a machine without Node.
fn witness() -> Option<&'static Witness> {
    static WITNESS: LazyLock<Option<Witness>> = LazyLock::new(|| match Witness::install() {
        Ok(witness) => Some(witness),
        Err(why @ (Unavailable::NoNode | Unavailable::NoNpm)) => {
            // Not `eprintln!`, which the test harness would hide.
            let notice = format!("skipped the tests that need graphql-js: {why}\n");
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
            None
        }
        Err(why) => panic!("{why}"),
    });
    WITNESS.as_ref()
}

/// Both versions of graphql-js, or none on a machine without Node.
fn drivers() -> impl Iterator<Item = (&'static str, Driver)> {
    let both = |witness: &Witness| WITNESS_NAMES.map(|name| (name, witness.driver(name)));
    witness().into_iter().flat_map(both)
}

fn observe(driver: &Driver, input: &str, goal: Goal) -> Observation {
    driver.observe(input, goal, Capabilities::TREE, &|_| {})
}
