//! The target of the `.g4` reader.

use std::fs;

use gqlconform_fuzz::grammar::{check, has_line};
use gqlconform_grammar::Problem;

#[test]
fn the_seeds_are_taken_and_no_cut_of_them_breaks_a_property() {
    let seeds = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/grammar")).unwrap();
    let mut refused = 0;
    for seed in seeds {
        let path = seed.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        assert_eq!(check(&bytes), Ok(true), "{path:?}");
        for at in 0..bytes.len() {
            for damaged in [&bytes[..at], &[&bytes[..at], &bytes[at + 1..]].concat()] {
                refused += usize::from(!check(damaged).unwrap());
            }
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn a_problem_beyond_the_last_line_is_caught() {
    let on = |line| Problem {
        file: "Main.g4".to_owned(),
        line,
        cause: "a cause".to_owned(),
    };
    assert!(has_line(b"a\nb", &on(Some(2))).is_ok());
    for line in [None, Some(0), Some(3)] {
        assert!(has_line(b"a\nb", &on(line)).is_err());
    }
}
