use std::thread;

use gqlconform_reference::{Edition, Goal, Loss, Problem, parse, print};

use crate::tree;

#[test]
fn depth_counts_what_lies_within_each_other() {
    for (source, depth) in [
        ("scalar S", 0),
        ("type T{a:I}", 0),
        ("type T{a:[[I!]!]}", 2),
        ("{a}", 1),
        ("{a{b} c{d}}", 2),
        ("{...{...on T{a}}}", 3),
        ("{a(x:[[] {k:[]}]){b}}", 4),
        ("query($v:[[T]]=[[[]]]){a}", 3),
    ] {
        assert_eq!(tree(source).depth(), depth, "{source}");
    }
}

/// Takes `before` `open`… `leaf` `close`… `after` through all that the crate does with a tree.
fn survives(levels: usize, [before, open, leaf, close, after]: [&'static str; 5]) {
    let work = move || {
        let opened = [before, &open.repeat(levels)].concat();
        let source = [&opened, leaf, &close.repeat(levels), after].concat();
        let deep = tree(&source);
        assert_eq!(deep.depth(), levels + usize::from(before.starts_with('{')));
        assert_eq!(deep.check_shape(), Ok(()));
        // `assert_eq!` would print both trees.
        assert!(deep.project(&[Loss::ObjectFieldOrder]) == deep);
        assert!(deep.to_json().ends_with("}]}"));

        let changed = tree(&print(&deep).replace(leaf, "other"));
        let difference = deep.difference(&changed).unwrap();
        let texts = [difference.expected, difference.actual].map(|node| node.unwrap().text());
        assert_eq!(texts, [leaf, "other"]);

        let unclosed = parse(&opened, Goal::Document, Edition::default()).unwrap_err();
        assert_eq!(unclosed.offset, opened.len());
        assert!(matches!(
            unclosed.problem,
            Problem::Unterminated | Problem::Missing(_)
        ));
    };
    let small_stack = thread::Builder::new().stack_size(2 << 20);
    small_stack.spawn(work).unwrap().join().unwrap();
}

/// One at a time, so that only one such tree is in memory.
fn every_construct_survives(levels: usize) {
    survives(levels, ["{", "a{", "leaf", "}", "}"]);
    survives(levels, ["{", "...{", "leaf", "}", "}"]);
    survives(levels, ["{a(x:", "[", "leaf", "]", ")}"]);
    survives(levels, ["{a(x:", "{k:", "leaf", "}", ")}"]);
    survives(levels, ["type T{a:", "[", "leaf", "]", "}"]);
    survives(levels, ["type T{a:", "[", "leaf", "]!", "}"]);
}

/// That leaves 21 bytes a level, so any recursion that doesn't grow the stack overflows it.
#[test]
fn a_hundred_thousand_levels_fit_a_2_mib_stack() {
    every_construct_survives(100_000);
}

#[test]
#[ignore = "takes half a minute and 1.4 GB: run with --ignored"]
fn a_million_levels_fit_a_2_mib_stack() {
    every_construct_survives(1_000_000);
}
