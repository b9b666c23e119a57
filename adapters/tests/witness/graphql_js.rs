use std::cell::RefCell;

use graphql_fuzz::reference::parse;
use graphql_fuzz::{Capabilities, Edition, Goal, Place, Stage, Status, Subject};

use crate::{drivers, observe, witness};

#[test]
fn the_hello_names_the_installed_version() {
    for (name, driver) in drivers() {
        let hello = driver.hello().unwrap();
        assert_eq!(hello.name, name);
        assert_eq!(hello.version, witness().version(name));
        assert!(name.ends_with(hello.version.split('.').next().unwrap()));
        assert_eq!(driver.goals(), Goal::ALL);
        assert_eq!(driver.offers(), Capabilities::TREE_AND_PRINT);
    }
}

#[test]
fn positions_are_byte_offsets() {
    for (_, driver) in drivers() {
        for (input, goal, at) in [
            ("\u{FEFF}{ a(x: \"é😀\u{2028}\") ? }", Goal::Document, "?"),
            ("#😀\r\n{ a } scalar A", Goal::Executable, "scalar"),
            ("\"😀\" scalar A query { a }", Goal::Schema, "query"),
            // The message quotes six UTF-16 units, which cuts the emoji in half.
            ("{ a(x: \"\\u123😀\") }", Goal::Document, "\\u"),
        ] {
            let observation = observe(&driver, input, goal);
            let offset = input.find(at).unwrap();
            let rejection = observation.verdict.unwrap().unwrap_err();
            assert_eq!(
                rejection.place,
                Some(Place::span(offset..offset)),
                "{input}"
            );
        }
    }
}

#[test]
fn every_character_survives_both_ways() {
    let text: String = ('\0'..='\u{10100}')
        .filter(|character| !"\n\r\"\\".contains(*character))
        .collect();
    let input = format!("\u{FEFF}{{ a(x: \"\u{FEFF}{text}\") }}");
    let expected = parse(&input, Goal::Executable, Edition::default()).unwrap();
    for (name, driver) in drivers() {
        assert!(
            observe(&driver, &input, Goal::Executable).tree.unwrap() == expected,
            "{name}"
        );
    }
}

#[test]
fn it_prints_and_tells_its_stages() {
    let input = " ".repeat(2000) + "{a(x:1)}";
    for (_, driver) in drivers() {
        let stages = RefCell::new(Vec::new());
        let enter = |stage| stages.borrow_mut().push(stage);
        let observation = driver.observe(
            &input,
            Goal::Executable,
            Capabilities::TREE_AND_PRINT,
            &enter,
        );
        assert_eq!(observation.printed.as_deref(), Some("{\n  a(x: 1)\n}"));
        assert_eq!(
            stages.into_inner(),
            [Stage::Parse, Stage::Read, Stage::Print]
        );
    }
}

#[test]
fn any_depth_gives_the_right_tree_or_a_clean_rejection() {
    for (name, driver) in drivers() {
        for (before, open, core, close, after) in [
            ("", "{a", "", "}", ""),
            ("{", "...{", "a", "}", "}"),
            ("{a(x:", "[", "", "]", ")}"),
            ("{a(x:", "{a:", "1", "}", ")}"),
            ("query($a:", "[", "A", "]!", "){a}"),
        ] {
            for depth in [999, 2000, 4000, 8000, 100_000] {
                let input = [
                    before,
                    &open.repeat(depth),
                    core,
                    &close.repeat(depth),
                    after,
                ]
                .concat();
                let observation = observe(&driver, &input, Goal::Executable);
                if observation.status() == Status::Accepted {
                    let expected = parse(&input, Goal::Executable, Edition::default()).ok();
                    assert!(
                        depth < 100_000 && observation.tree == expected,
                        "{name}: {open} {depth}"
                    );
                } else {
                    assert_eq!(observation.status(), Status::Rejected);
                    assert!(depth > 999 && observation.message().unwrap().contains("call stack"));
                }
            }
        }
    }
}
