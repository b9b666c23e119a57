use std::collections::BTreeSet;

use gqlconform_corpus::{CASES, Case};
use graphql_fuzz::reference::{self, LexemeKind, print, scan};
use graphql_fuzz::{Edition, Goal, Kind, Tree};
use serde::Deserialize;

use crate::{assert_no_case_has, parse};

fn assert_no_tree_has(fault: impl Fn(&Case, &Tree, Edition) -> Option<String>) {
    for &edition in Edition::ALL {
        assert_no_case_has(|case| fault(case, &parse(case, edition).ok()?, edition));
    }
}

#[test]
fn printing_keeps_the_tree_and_is_a_fixed_point() {
    assert_no_tree_has(|case, tree, edition| {
        let text = print(tree);
        let again = reference::parse(&text, case.goal.parse().unwrap(), edition);
        let holds = again.is_ok_and(|again| again == *tree && print(&again) == text);
        (!holds).then_some(text)
    });
}

#[test]
fn every_tree_is_well_shaped() {
    assert_no_tree_has(|_, tree, _| tree.check_shape().err());
}

#[test]
fn json_keeps_the_tree() {
    assert_no_tree_has(|_, tree, _| {
        let text = tree.to_json();
        let mut reader = serde_json::Deserializer::from_str(&text);
        reader.disable_recursion_limit();
        let json = serde_json::Value::deserialize(&mut reader).unwrap();
        (Tree::from_json(&json).as_ref() != Ok(tree)).then_some(text)
    });
}

#[test]
fn the_corpus_reaches_every_kind_of_node() {
    let trees = CASES
        .iter()
        .filter_map(|case| parse(case, Edition::Draft).ok());
    let mut unseen: BTreeSet<_> = Kind::ALL.iter().collect();
    for tree in trees {
        for node in tree.nodes() {
            unseen.remove(&node.kind());
        }
    }
    assert_eq!(unseen, BTreeSet::new());
}

#[test]
fn lexemes_cover_every_input_exactly() {
    assert_no_case_has(|case| {
        let end = scan(case.input).try_fold(0, |at, lexeme| {
            (lexeme.range.start == at && !lexeme.range.is_empty()).then_some(lexeme.range.end)
        });
        (end != Some(case.input.len())).then(|| format!("covered up to {end:?}"))
    });
}

#[test]
fn the_tokens_alone_give_the_same_tree() {
    assert_no_tree_has(|case, tree, edition| {
        let tokens = scan(case.input).filter(|lexeme| !lexeme.kind.is_ignored());
        let texts: Vec<_> = tokens.map(|token| &case.input[token.range]).collect();
        let spaced = reference::parse_bytes(&texts.join(&b' '), Goal::Document, edition);
        (spaced.as_ref() != Ok(tree)).then(|| format!("{spaced:?}"))
    });
}

#[test]
fn every_span_runs_from_a_token_to_a_token() {
    assert_no_tree_has(|case, tree, _| {
        let is_token = |kind: LexemeKind| !kind.is_ignored();
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = scan(case.input)
            .filter(|lexeme| is_token(lexeme.kind))
            .map(|token| (token.range.start, token.range.end))
            .unzip();
        let stray = tree.nodes().find(|node| match node.span() {
            Some(span) => !starts.contains(&span.start) || !ends.contains(&span.end),
            None => node.kind() != Kind::Operation,
        });
        stray.map(|node| format!("{node:?} at {:?}", node.span()))
    });
}
