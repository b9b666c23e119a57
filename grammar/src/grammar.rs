//! A grammar that is read, checked and ready for use.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::g4::{self, Find, RuleKind, Source};
use crate::generate::Shape;
use crate::lexer::{Automaton, Samples};
use crate::model::{self, Kind, LexemeId, Model};
use crate::problem::{Problem, Result};

const MOST_BYTES: u64 = 16 << 20;

/// Clones share their data.
#[derive(Clone)]
pub struct Grammar {
    pub(crate) file: Arc<str>,
    pub(crate) model: Arc<Model>,
    pub(crate) samples: Arc<Samples>,
    pub(crate) shape: Arc<Shape>,
    warnings: Arc<[Problem]>,
}

impl Grammar {
    /// Reads a file, and those that it names from its own folder or else from `libraries`.
    pub fn load(path: &Path, libraries: &[PathBuf]) -> Result<Self> {
        let root = read(path).map_err(|error| Problem {
            file: path.display().to_string(),
            line: None,
            cause: format!("cannot read the file: {error}"),
        })?;
        Self::build(&root, &|name| {
            let file = format!("{name}.g4");
            let beside = path.with_file_name(&file);
            let in_libraries = libraries.iter().map(|folder| folder.join(&file));
            for candidate in [beside.clone()].into_iter().chain(in_libraries) {
                match read(&candidate) {
                    Ok(source) => return Ok(source),
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    Err(error) => {
                        return Err(format!("cannot read {}: {error}", candidate.display()));
                    }
                }
            }
            Err(format!(
                "the grammar `{name}` is not at {}, nor in a library folder",
                beside.display()
            ))
        })
    }

    /// Reads a grammar that needs no other file. Messages call it `name`.
    pub fn parse(name: &str, text: impl AsRef<[u8]>) -> Result<Self> {
        Self::parse_with(name, text, &[])
    }

    /// As [`parse`](Self::parse), with the name and text of each grammar that it may refer to.
    pub fn parse_with(
        name: &str,
        text: impl AsRef<[u8]>,
        others: &[(&str, &[u8])],
    ) -> Result<Self> {
        let root = Source {
            name: name.to_owned(),
            bytes: text.as_ref().to_vec(),
        };
        Self::build(&root, &|wanted| {
            let found = others.iter().find(|(name, _)| *name == wanted);
            let (_, text) = found.ok_or_else(|| format!("the grammar `{wanted}` is not given"))?;
            Ok(Source {
                name: format!("{wanted}.g4"),
                bytes: text.to_vec(),
            })
        })
    }

    fn build(root: &Source, find: Find) -> Result<Self> {
        let file = g4::gather(root, find)?;
        let model = Arc::new(model::lower(&file)?);
        model::check_lexer_recursion(&model)?;
        let mut automaton = Automaton::new(Arc::clone(&model));
        let samples = Samples::find(&model, &Shape::of(&model, None), &mut automaton);
        if let Some(lexeme) = automaton.overwhelmed_by {
            return Err(too_intricate(&model, lexeme));
        }
        let shape = Shape::of(&model, Some(&samples));
        let mut warnings = model::endless_rules(&model);
        warnings.extend(impossible_tokens(&model, &shape));
        warnings.extend(file.warnings);
        Ok(Self {
            file: root.name.as_str().into(),
            model,
            samples: Arc::new(samples),
            shape: Arc::new(shape),
            warnings: warnings.into(),
        })
    }

    /// What was skipped or cannot be generated.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The names of the parser and lexer rules, without fragments.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        let rules = self.model.rules.iter();
        rules
            .filter(|rule| rule.is_written && rule.kind != RuleKind::Fragment)
            .map(|rule| rule.name.as_str())
    }
}

fn read(path: &Path) -> io::Result<Source> {
    let mut bytes = Vec::new();
    let mut file = fs::File::open(path)?.take(MOST_BYTES + 1);
    if file.read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(io::Error::other("it is larger than 16 MiB"));
    }
    let name = path.display().to_string();
    Ok(Source { name, bytes })
}

pub(crate) fn too_intricate(model: &Model, lexeme: LexemeId) -> Problem {
    let rule = model.rule_of(model.lexemes[lexeme].node);
    rule.place.problem(format!(
        "the lexer has too many ways to match one text, `{}` among them",
        rule.name
    ))
}

/// A warning at the first use of each token that the lexer never gives.
fn impossible_tokens(model: &Model, shape: &Shape) -> Vec<Problem> {
    let warning = |rule: &model::Rule| {
        let token = rule.token.filter(|&token| !shape.is_possible(token))?;
        let is_wildcard = |id: usize| matches!(model.nodes[id].kind, Kind::Choice);
        let user = model.parents[token].iter().find(|&&id| !is_wildcard(id))?;
        Some(model.place(*user).problem(format!(
            "what needs the token {} is left out: {}",
            rule.name,
            model.why_never_lexed(token)
        )))
    };
    model.rules.iter().filter_map(warning).collect()
}
