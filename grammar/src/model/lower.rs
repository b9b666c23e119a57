//! From rules as they are written to the graph.

use regex_syntax::hir::ClassUnicode;
use rustc_hash::FxHashMap;

use super::lexemes::{Vocabulary, spelled};
use super::{Kind, Model, Node, NodeId};
use crate::characters::{CharacterSet, Span, class_of, in_both_cases};
use crate::g4::{Alternative, Element, File, Form};
use crate::problem::{Problem, Result};

/// Each `.` or `~` in a parser rule has a link to nearly every token.
const MOST_LINKS: usize = 10_000_000;

pub fn lower(file: &File) -> Result<Model> {
    let (model, vocabulary) = Vocabulary::declare(file)?;
    let mut lowering = Lowering {
        model,
        vocabulary: &vocabulary,
        known_sets: FxHashMap::default(),
        links: 0,
        rule: 0,
        ignores_case: false,
    };
    for (id, rule) in file.rules.iter().enumerate() {
        lowering.rule = id;
        lowering.ignores_case = rule.ignores_case.unwrap_or(file.ignores_case);
        let body = lowering.alternatives(&rule.alternatives, rule.place.line, true)?;
        lowering.model.nodes[id].children.push(body);
    }
    lowering.ignores_case = file.ignores_case;
    for &(id, codes) in &vocabulary.implicit {
        lowering.rule = id;
        let body = lowering.literal(codes, lowering.model.nodes[id].line);
        lowering.model.nodes[id].children.push(body);
    }
    let mut model = lowering.model;
    model.parents = vec![Vec::new(); model.nodes.len()];
    for (id, node) in model.nodes.iter().enumerate() {
        for &child in &node.children {
            model.parents[child].push(id);
        }
    }
    Ok(model)
}

impl Model {
    pub(super) fn add(&mut self, kind: Kind, children: Vec<NodeId>, rule: usize) -> NodeId {
        self.nodes.push(Node {
            kind,
            children,
            rule,
            line: self.rules[rule].place.line,
        });
        self.nodes.len() - 1
    }
}

struct Lowering<'a> {
    model: Model,
    vocabulary: &'a Vocabulary<'a>,
    known_sets: FxHashMap<Vec<(char, char)>, usize>,
    links: usize,
    /// The rule at hand.
    rule: usize,
    ignores_case: bool,
}

impl Lowering<'_> {
    fn add(&mut self, kind: Kind, children: Vec<NodeId>, line: u32) -> NodeId {
        self.links += children.len();
        let id = self.model.add(kind, children, self.rule);
        self.model.nodes[id].line = line;
        id
    }

    fn problem(&self, line: u32, cause: impl Into<String>) -> Problem {
        self.model.place(self.rule).on_line(line).problem(cause)
    }

    fn alternatives(
        &mut self,
        written: &[Alternative],
        line: u32,
        is_rule: bool,
    ) -> Result<NodeId> {
        let mut lowered = Vec::new();
        for (number, alternative) in (1..).zip(written) {
            let elements = alternative.elements.iter();
            let children = elements.map(|e| self.element(e)).collect::<Result<_>>()?;
            let number = (is_rule || written.len() > 1).then_some(number);
            lowered.push(self.add(Kind::Sequence(number), children, alternative.line));
        }
        Ok(match lowered[..] {
            [only] => only,
            _ => self.add(Kind::Choice, lowered, line),
        })
    }

    fn element(&mut self, element: &Element) -> Result<NodeId> {
        let line = element.line;
        match &element.form {
            Form::Group(alternatives) => self.alternatives(alternatives, line, false),
            Form::Repeat(body, repetition) => {
                let body = self.element(body)?;
                Ok(self.add(Kind::Repeat(*repetition), vec![body], line))
            }
            Form::Name(name) if name == "EOF" => Ok(self.add(Kind::End, Vec::new(), line)),
            _ if self.model.is_in_parser(self.rule) => self.parser_leaf(element),
            Form::Name(name) => match self.named(name, line)? {
                rule if self.model.is_in_parser(rule) => Err(self.problem(
                    line,
                    format!("a lexer rule cannot use the parser rule `{name}`"),
                )),
                rule if !self.model.rules[rule].is_written => {
                    Err(self.problem(line, format!("the token `{name}` has no lexer rule")))
                }
                rule => Ok(rule),
            },
            Form::Literal(codes) => Ok(self.literal(codes, line)),
            Form::Set(..) => Ok(self.character(&self.class(element)?, line)),
            Form::Not(members) => {
                let mut class = ClassUnicode::empty();
                for member in members {
                    class.union(&self.class(member)?);
                }
                class.negate();
                Ok(self.character(&class, line))
            }
        }
    }

    fn named(&self, name: &str, line: u32) -> Result<usize> {
        let rule = self.vocabulary.names.get(name).copied();
        rule.ok_or_else(|| self.problem(line, format!("the rule `{name}` is not defined")))
    }

    fn parser_leaf(&mut self, element: &Element) -> Result<NodeId> {
        let line = element.line;
        match &element.form {
            Form::Name(name) => {
                let rule = self.named(name, line)?;
                Ok(self.model.rules[rule].token.unwrap_or(rule))
            }
            Form::Literal(codes) => {
                let rule = self.vocabulary.literals.get(&codes[..]);
                let token = rule.and_then(|&rule| self.model.rules[rule].token);
                token.ok_or_else(|| {
                    let cause = format!("no rule of the lexer grammar is just {}", spelled(codes));
                    self.problem(line, cause)
                })
            }
            Form::Not(members) => self.any_token_but(members, line),
            _ => Err(self.problem(line, "only a lexer rule can have a set or a range")),
        }
    }

    fn any_token_but(&mut self, members: &[Element], line: u32) -> Result<NodeId> {
        let mut excluded = Vec::new();
        for member in members {
            let node = self.element(member)?;
            if self.model.is_parser_rule(node) {
                return Err(self.problem(line, "`~` takes tokens, and no parser rule"));
            }
            excluded.push(node);
        }
        if self.links > MOST_LINKS {
            return Err(self.problem(line, "the grammar is too large"));
        }
        excluded.sort_unstable();
        let tokens = self.model.rules.iter().filter_map(|rule| rule.token);
        let others = tokens
            .filter(|token| excluded.binary_search(token).is_err())
            .filter(|&token| !self.model.nodes[token].children.is_empty())
            .collect();
        Ok(self.add(Kind::Choice, others, line))
    }

    fn literal(&mut self, codes: &[u32], line: u32) -> NodeId {
        let characters: Vec<_> = codes
            .iter()
            .map(|&code| self.character(&self.cased(&[(code, code)]), line))
            .collect();
        match characters[..] {
            [only] => only,
            _ => self.add(Kind::Sequence(None), characters, line),
        }
    }

    fn cased(&self, spans: &[Span]) -> ClassUnicode {
        if self.ignores_case {
            class_of(spans.iter().copied().flat_map(in_both_cases))
        } else {
            class_of(spans.iter().copied())
        }
    }

    fn class(&self, element: &Element) -> Result<ClassUnicode> {
        match &element.form {
            Form::Literal(codes) if codes.len() == 1 => Ok(self.cased(&[(codes[0], codes[0])])),
            Form::Set(spans, properties) => {
                let mut class = self.cased(spans);
                class.union(properties);
                Ok(class)
            }
            _ => Err(self.problem(
                element.line,
                "`~` in a lexer rule takes single characters, ranges and sets, and no rule",
            )),
        }
    }

    fn character(&mut self, class: &ClassUnicode, line: u32) -> NodeId {
        let key = class.iter().map(|r| (r.start(), r.end())).collect();
        let sets = &mut self.model.sets;
        let set = *self.known_sets.entry(key).or_insert_with(|| {
            sets.push(CharacterSet::new(class));
            sets.len() - 1
        });
        self.add(Kind::Character(set), Vec::new(), line)
    }
}
