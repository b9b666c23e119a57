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

/// `cargo install` ignores the lock file, and only a pin keeps it from building another version.
#[test]
fn the_manifest_pins_each_parser() {
    let manifest: toml::Table = include_str!("../../../Cargo.toml").parse().unwrap();
    for adapter in ADAPTERS {
        let dependency = &manifest["workspace"]["dependencies"][adapter.name];
        let requirement = dependency.get("version").unwrap_or(dependency).as_str();
        assert_eq!(requirement, Some(format!("={}", adapter.version).as_str()));
    }
}
