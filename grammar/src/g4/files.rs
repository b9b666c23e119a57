//! Joins a grammar with the files that its `tokenVocab` and `import`s name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{File, FileKind, RuleKind, rules};
use crate::problem::{Place, Result};

pub struct Source {
    /// The file's name in messages.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Gives the file of the grammar with this name, or the reason why not.
pub type Find<'a> = &'a dyn Fn(&str) -> std::result::Result<Source, String>;

/// The rules come in ANTLR's order, which settles ties between lexer rules.
pub fn gather(root: &Source, find: Find) -> Result<File> {
    let mut whole = with_imports(read(root)?, find)?;
    if whole.kind != FileKind::Parser {
        return Ok(whole);
    }
    if let Some(rule) = whole.rules.iter().find(|r| r.kind != RuleKind::Parser) {
        return Err(rule.place.problem(format!(
            "a parser grammar cannot have the lexer rule `{}`",
            rule.name
        )));
    }
    let Some((name, place)) = whole.vocabulary.take() else {
        return Err(whole.header.problem(
            "a parser grammar needs `options { tokenVocab = LEXER; }` to name its lexer",
        ));
    };
    let mut lexer = with_imports(read_named(&name, &place, find)?, find)?;
    if lexer.kind != FileKind::Lexer {
        return Err(place.problem(format!(
            "`{name}` is not a lexer grammar, and no other kind is supported as `tokenVocab`"
        )));
    }
    whole.ignores_case = lexer.ignores_case;
    absorb(&mut whole, &mut lexer);
    Ok(whole)
}

fn read(source: &Source) -> Result<File> {
    let file = rules::read(source)?;
    let mut lines = FxHashMap::default();
    for rule in &file.rules {
        if let Some(line) = lines.insert(&rule.name, rule.place.line) {
            return Err(rule
                .place
                .problem(format!("`{}` is already defined on line {line}", rule.name)));
        }
    }
    Ok(file)
}

fn read_named(name: &str, place: &Place, find: Find) -> Result<File> {
    read(&find(name).map_err(|cause| place.problem(cause))?)
}

/// Depth first, and the first definition of a rule wins.
fn with_imports(mut whole: File, find: Find) -> Result<File> {
    let mut pending: Vec<_> = whole.imports.drain(..).rev().collect();
    let mut seen = FxHashSet::default();
    while let Some((name, place)) = pending.pop() {
        if seen.insert(name.clone()) {
            let mut imported = read_named(&name, &place, find)?;
            pending.extend(imported.imports.drain(..).rev());
            absorb(&mut whole, &mut imported);
        }
    }
    Ok(whole)
}

fn absorb(whole: &mut File, part: &mut File) {
    let defined: FxHashSet<_> = whole.rules.iter().map(|rule| &rule.name).collect();
    part.rules.retain(|rule| !defined.contains(&rule.name));
    whole.rules.append(&mut part.rules);
    whole.tokens.append(&mut part.tokens);
    whole.channels.append(&mut part.channels);
    whole.warnings.append(&mut part.warnings);
}
