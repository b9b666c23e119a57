use std::fs;
use std::process::{Command, Stdio};

use gqlconform_adapters::witness::{Unavailable, WITNESS_NAMES, Witness};
use graphql_fuzz::{Goal, Status};

use crate::{observe, witness};

#[test]
fn concurrent_callers_mend_a_damaged_install() {
    let usual = witness();
    let cache = tempfile::tempdir().unwrap();
    let folder = cache.path().join(usual.folder().file_name().unwrap());
    fs::create_dir_all(folder.join("dist")).unwrap();
    fs::write(folder.join("dist/driver.js"), "cut off").unwrap();

    std::thread::scope(|scope| {
        for name in WITNESS_NAMES {
            let (cache, folder) = (&cache, &folder);
            scope.spawn(move || {
                let installed = Witness::install_in(cache.path()).unwrap();
                assert_eq!(installed.folder(), folder);
                let observation = observe(&installed.driver(name), "{a}", Goal::Executable);
                assert_eq!(observation.status(), Status::Accepted);
            });
        }
    });
    assert!(!folder.with_extension("staging").exists());
    assert!(!folder.join("node_modules/eslint").exists());
}

#[test]
fn locate_finds_what_install_left() {
    let installed = witness();
    assert_eq!(Witness::locate().unwrap().folder(), installed.folder());
}

#[test]
fn an_unwritable_cache_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let why = Witness::install_in(&file.path().join("cache")).unwrap_err();
    assert!(matches!(why, Unavailable::Unwritable { .. }), "{why}");
    assert!(why.to_string().contains("GQLCONFORM_CACHE"));
}

#[test]
fn the_driver_ends_when_its_input_closes() {
    let witness = witness();
    let mut node = Command::new("node");
    node.arg(witness.folder().join("dist/driver.js")).arg("17");
    let output = node.stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success());
    assert!(output.stdout.starts_with(br#"{"protocol":1,"#));
}
