//! The names of a grammar, its types of token and the lexemes that give them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Effect, Kind, Lexeme, ModeId, Model, Rule, Switch};
use crate::g4::{self, Command, DEFAULT_MODE, Element, File, FileKind, Form, RuleKind};
use crate::problem::{Place, Result};

/// The numbers are indexes into [`Model::rules`].
#[derive(Default)]
pub struct Vocabulary<'a> {
    pub names: FxHashMap<&'a str, usize>,
    /// The rule that a literal in a parser rule stands for.
    pub literals: FxHashMap<&'a [u32], usize>,
    /// The literals that no written rule stands for. They win over all written rules.
    pub implicit: Vec<(usize, &'a [u32])>,
    modes: FxHashMap<&'a str, ModeId>,
}

/// A literal as a grammar would have it.
pub fn spelled(codes: &[u32]) -> String {
    let shown = |&code: &u32| match char::from_u32(code) {
        Some('"') => "\"".to_owned(),
        Some(character) => character.escape_debug().to_string(),
        None => format!("\\u{code:04X}"),
    };
    format!("'{}'", codes.iter().map(shown).collect::<String>())
}

impl<'a> Vocabulary<'a> {
    /// A model whose rules have no bodies yet.
    pub fn declare(file: &'a File) -> Result<(Model, Self)> {
        let mut vocabulary = Self::default();
        let mut model = Model {
            nodes: Vec::new(),
            parents: Vec::new(),
            rules: vocabulary.name_rules(file),
            sets: Vec::new(),
            lexemes: Vec::new(),
            modes: Vec::new(),
        };
        model.modes.resize(vocabulary.modes.len(), Vec::new());
        for id in 0..model.rules.len() {
            model.add(Kind::Rule, Vec::new(), id);
        }
        // A fragment is a type of token too, if a command or a parser rule names it.
        let alternatives = file.rules.iter().flat_map(|rule| &rule.alternatives);
        let mut types: FxHashSet<_> = alternatives
            .flat_map(|alternative| &alternative.commands)
            .filter_map(|command| match command {
                Command::Type(name) => Some(name),
                _ => None,
            })
            .chain(&file.tokens)
            .collect();
        let parser_rules = file.rules.iter().filter(|it| it.kind == RuleKind::Parser);
        let alternatives = parser_rules.flat_map(|rule| &rule.alternatives);
        for element in alternatives.flat_map(|alternative| &alternative.elements) {
            each_leaf(element, &mut |leaf| {
                if let Form::Name(name) = &leaf.form {
                    types.insert(name);
                }
            });
        }
        for id in 0..model.rules.len() {
            let Rule { kind, name, .. } = &model.rules[id];
            if *kind == RuleKind::Lexer || (*kind == RuleKind::Fragment && types.contains(name)) {
                model.rules[id].token = Some(model.add(Kind::Token, Vec::new(), id));
            }
        }
        for &(id, _) in &vocabulary.implicit {
            vocabulary.add_lexeme(&mut model, id, 0, &[], file)?;
        }
        for (id, rule) in file.rules.iter().enumerate() {
            if rule.kind == RuleKind::Lexer {
                let mode = vocabulary.modes[&rule.mode[..]];
                vocabulary.add_lexeme(&mut model, id, mode, commands_of(rule)?, file)?;
            }
        }
        Ok((model, vocabulary))
    }

    fn name_rules(&mut self, file: &'a File) -> Vec<Rule> {
        let unwritten = |name: String, place: Place| Rule {
            name,
            kind: RuleKind::Lexer,
            is_written: false,
            place,
            token: None,
        };
        let mut rules = Vec::new();
        self.modes.insert(DEFAULT_MODE, 0);
        for rule in &file.rules {
            let next_mode = self.modes.len();
            self.modes.entry(&rule.mode).or_insert(next_mode);
            self.names.insert(&rule.name, rules.len());
            if let Some(codes) = only_literal(rule) {
                self.literals.entry(codes).or_insert(rules.len());
            }
            rules.push(Rule {
                kind: rule.kind,
                is_written: true,
                ..unwritten(rule.name.clone(), rule.place.clone())
            });
        }
        for name in &file.tokens {
            self.names.entry(name).or_insert_with(|| {
                rules.push(unwritten(name.clone(), file.header.clone()));
                rules.len() - 1
            });
        }
        let has_own_lexer = file.kind == FileKind::Combined;
        let is_parser_rule = |rule: &&g4::Rule| rule.kind == RuleKind::Parser;
        for rule in file.rules.iter().filter(is_parser_rule) {
            for element in rule.alternatives.iter().flat_map(|a| &a.elements) {
                each_leaf(element, &mut |leaf| {
                    let place = || rule.place.on_line(leaf.line);
                    match &leaf.form {
                        Form::Literal(codes) if has_own_lexer => {
                            self.literals.entry(codes).or_insert_with(|| {
                                self.implicit.push((rules.len(), codes));
                                rules.push(unwritten(spelled(codes), place()));
                                rules.len() - 1
                            });
                        }
                        // ANTLR defines such a token itself, with a warning.
                        Form::Name(name) if g4::is_token_name(name) && name != "EOF" => {
                            self.names.entry(name).or_insert_with(|| {
                                rules.push(unwritten(name.clone(), place()));
                                rules.len() - 1
                            });
                        }
                        _ => {}
                    }
                });
            }
        }
        rules
    }

    fn add_lexeme(
        &self,
        model: &mut Model,
        rule: usize,
        mode: ModeId,
        commands: &[Command],
        file: &File,
    ) -> Result<()> {
        let place = model.place(rule);
        let unknown = |what, name| place.problem(format!("the {what} `{name}` is not defined"));
        let mode_named = |name| match self.modes.get(name) {
            None if name == "0" => Ok(0),
            found => found.copied().ok_or_else(|| unknown("mode", name)),
        };
        let (mut token, mut effect) = (model.rules[rule].token, Effect::Token);
        let (mut is_off_channel, mut switches) = (false, Vec::new());
        for command in commands {
            match command {
                Command::Skip => effect = Effect::Hidden,
                Command::More => effect = Effect::More,
                Command::PopMode => switches.push(Switch::Pop),
                Command::Mode(name) => switches.push(Switch::Set(mode_named(name.as_str())?)),
                Command::PushMode(name) => switches.push(Switch::Push(mode_named(name.as_str())?)),
                Command::Type(name) => {
                    let named = self.names.get(name.as_str());
                    let named = named.and_then(|&rule| model.rules[rule].token);
                    token = Some(named.ok_or_else(|| unknown("token", name))?);
                    effect = Effect::Token;
                }
                Command::Channel(name) => {
                    is_off_channel = match (name.as_str(), name.parse::<u32>()) {
                        ("DEFAULT_TOKEN_CHANNEL", _) | (_, Ok(0)) => false,
                        ("HIDDEN", _) | (_, Ok(_)) => true,
                        _ if file.channels.contains(name) => true,
                        _ => return Err(unknown("channel", name)),
                    };
                }
            }
        }
        if is_off_channel && effect == Effect::Token {
            effect = Effect::Hidden;
        }
        let id = model.lexemes.len();
        let node = model.add(Kind::Lexeme(id), vec![rule], rule);
        if let (Effect::Token, Some(token)) = (effect, token) {
            model.nodes[token].children.push(node);
        }
        model.modes[mode].push(id);
        model.lexemes.push(Lexeme {
            node,
            mode,
            effect,
            switches,
        });
        Ok(())
    }
}

fn commands_of(rule: &g4::Rule) -> Result<&[Command]> {
    let commanding = rule.alternatives.iter().find(|a| !a.commands.is_empty());
    match commanding {
        Some(alternative) if rule.alternatives.len() > 1 => {
            Err(rule.place.on_line(alternative.line).problem(format!(
                "`->` cannot end one of several alternatives; put those of `{}` in parentheses",
                rule.name
            )))
        }
        _ => Ok(commanding.map_or(&[], |alternative| &alternative.commands)),
    }
}

fn only_literal(rule: &g4::Rule) -> Option<&[u32]> {
    let (RuleKind::Lexer, [alternative]) = (rule.kind, &rule.alternatives[..]) else {
        return None;
    };
    let [element] = &alternative.elements[..] else {
        return None;
    };
    match &element.form {
        Form::Literal(codes) => Some(codes),
        _ => None,
    }
}

fn each_leaf<'a>(element: &'a Element, visit: &mut dyn FnMut(&'a Element)) {
    match &element.form {
        Form::Repeat(body, _) => each_leaf(body, visit),
        Form::Not(members) => members.iter().for_each(|each| each_leaf(each, visit)),
        Form::Group(alternatives) => alternatives
            .iter()
            .flat_map(|alternative| &alternative.elements)
            .for_each(|each| each_leaf(each, visit)),
        Form::Literal(_) | Form::Name(_) | Form::Set(..) => visit(element),
    }
}
