//! The runner's modules import one way, in the order of the table in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

#[test]
fn a_module_imports_only_those_that_follow_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("../docs/architecture.md")).unwrap();
    let (_, table) = page.split_once("| In `runner/src/`").unwrap();
    let mut places = BTreeMap::new();
    for row in table.lines().skip(2).take_while(|it| it.starts_with('|')) {
        for name in row.split('|').nth(1).unwrap().split(',') {
            let name = name.trim_matches([' ', '`', '/']).trim_end_matches(".rs");
            places.insert(name, places.len());
        }
    }
    let source = root.join("src");
    for file in WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let top = file.path().strip_prefix(&source).unwrap().iter().next();
        let module = top
            .map_or("", |it| it.to_str().unwrap())
            .trim_end_matches(".rs");
        if file.path().extension().is_none_or(|it| it != "rs") || ["lib", "main"].contains(&module)
        {
            continue;
        }
        let text = fs::read_to_string(file.path()).unwrap();
        for rest in text.split("crate::").skip(1) {
            // Each name of `crate::{a, b}`, or the one of `crate::a::b`.
            let names = match rest.strip_prefix('{') {
                Some(list) => list.split(';').next().unwrap(),
                None => rest
                    .split(|it: char| !it.is_alphanumeric() && it != '_')
                    .next()
                    .unwrap(),
            };
            for used in names
                .split([',', ' ', '}', ':'])
                .filter(|it| places.contains_key(it))
            {
                assert!(
                    places[used] >= places[module],
                    "{} imports {used}",
                    file.path().display()
                );
            }
        }
    }
}
