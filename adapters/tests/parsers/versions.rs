use gqlconform_adapters::ADAPTERS;

#[test]
fn versions_are_those_of_the_lock_file() {
    let lock = include_str!("../../../Cargo.lock").replace("\r\n", "\n");
    for adapter in ADAPTERS {
        let package = format!(
            "name = \"{}\"\nversion = \"{}\"\n",
            adapter.name, adapter.version
        );
        assert!(lock.contains(&package), "Cargo.lock has no {package}");
    }
}
