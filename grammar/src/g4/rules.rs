//! A file's header, its declarations and the heads of its rules.

use std::borrow::Cow;

use super::scanner::Scanner;
use super::{DEFAULT_MODE, File, FileKind, Rule, RuleKind, Source, is_token_name};
use crate::problem::{Place, Problem, Result};

/// Options that shape ANTLR's generated code and not the language.
const IDLE_OPTIONS: [&str; 5] = [
    "language",
    "TokenLabelType",
    "contextSuperClass",
    "accessLevel",
    "exportMacro",
];

pub struct Reader<'a> {
    pub scanner: Scanner<'a>,
    pub warnings: Vec<Problem>,
    pub is_in_lexer_rule: bool,
    pub open_groups: usize,
}

/// What `options { }` may say.
#[derive(Default)]
pub struct Settings {
    vocabulary: Option<(String, Place)>,
    ignores_case: Option<bool>,
}

pub fn read(source: &Source) -> Result<File> {
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] = source.bytes[..] {
        return Err(Problem {
            file: source.name.clone(),
            line: Some(1),
            cause: "the file is UTF-16, or not text; save it as UTF-8".to_owned(),
        });
    }
    let text = String::from_utf8_lossy(&source.bytes);
    let is_lossy = matches!(text, Cow::Owned(_));
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let reader = Reader {
        scanner: Scanner::new(source.name.as_str().into(), &text, is_lossy)?,
        warnings: Vec::new(),
        is_in_lexer_rule: false,
        open_groups: 0,
    };
    reader.file()
}

fn opens_block(scanner: &Scanner) -> bool {
    scanner.sees("{")
}

fn names_something(scanner: &Scanner) -> bool {
    scanner.next_name().is_some()
}

impl Reader<'_> {
    fn file(mut self) -> Result<File> {
        let mut file = self.header()?;
        let mut mode = DEFAULT_MODE;
        while !self.scanner.is_at_end() {
            let place = self.scanner.place();
            if self.scanner.eat_keyword("options", opens_block)? {
                let settings = self.settings()?;
                file.vocabulary = settings.vocabulary.or(file.vocabulary);
                file.ignores_case = settings.ignores_case.unwrap_or(file.ignores_case);
            } else if self.scanner.eat_keyword("tokens", opens_block)? {
                file.tokens.extend(self.names()?);
            } else if self.scanner.eat_keyword("channels", opens_block)? {
                file.channels.extend(self.names()?);
            } else if self.scanner.eat_keyword("import", names_something)? {
                self.imports(&mut file)?;
            } else if self.scanner.eat_keyword("mode", names_something)? {
                mode = self.scanner.name("a mode's name")?;
                self.scanner.expect(";")?;
            } else if self.scanner.sees("@") {
                self.named_action()?;
            } else {
                let rule = self.rule(mode)?;
                if let (FileKind::Lexer, RuleKind::Parser) = (file.kind, rule.kind) {
                    let name = rule.name;
                    return Err(place.problem(format!(
                        "a lexer grammar cannot have the parser rule `{name}`"
                    )));
                }
                file.rules.push(rule);
            }
        }
        file.warnings = self.warnings;
        Ok(file)
    }

    fn header(&mut self) -> Result<File> {
        let header = self.scanner.place();
        let kind = if self.scanner.eat_keyword("lexer", names_something)? {
            FileKind::Lexer
        } else if self.scanner.eat_keyword("parser", names_something)? {
            FileKind::Parser
        } else {
            FileKind::Combined
        };
        if !self.scanner.eat_keyword("grammar", |_| true)? {
            return Err(self.scanner.expected("`grammar NAME;`"));
        }
        self.scanner.name("the grammar's name")?;
        self.scanner.expect(";")?;
        Ok(File {
            kind,
            header,
            vocabulary: None,
            imports: Vec::new(),
            tokens: Vec::new(),
            channels: Vec::new(),
            ignores_case: false,
            rules: Vec::new(),
            warnings: Vec::new(),
        })
    }

    fn imports(&mut self, file: &mut File) -> Result<()> {
        loop {
            let place = self.scanner.place();
            let mut name = self.scanner.name("a grammar's name")?;
            if self.scanner.eat("=")? {
                name = self.scanner.name("a grammar's name")?;
            }
            file.imports.push((name.to_owned(), place));
            if !self.scanner.eat(",")? {
                return self.scanner.expect(";");
            }
        }
    }

    /// `{ A, B }`
    fn names(&mut self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        self.scanner.expect("{")?;
        while !self.scanner.eat("}")? {
            names.push(self.scanner.name("a name or `}`")?.to_owned());
            if !self.scanner.sees("}") {
                self.scanner.expect(",")?;
            }
        }
        Ok(names)
    }

    /// `{ name = value; }`
    fn settings(&mut self) -> Result<Settings> {
        let mut settings = Settings::default();
        self.scanner.expect("{")?;
        while !self.scanner.eat("}")? {
            let place = self.scanner.place();
            let name = self.scanner.name("an option or `}`")?;
            self.scanner.expect("=")?;
            let value = self.option_value()?;
            self.scanner.expect(";")?;
            match name {
                "tokenVocab" => settings.vocabulary = Some((value, place)),
                "caseInsensitive" => {
                    let wrong = |_| place.problem("`caseInsensitive` is `true` or `false`");
                    settings.ignores_case = Some(value.parse().map_err(wrong)?);
                }
                _ if IDLE_OPTIONS.contains(&name) => {}
                _ => self
                    .warnings
                    .push(place.problem(format!("the option `{name}` is skipped"))),
            }
        }
        Ok(settings)
    }

    pub fn option_value(&mut self) -> Result<String> {
        if self.scanner.sees("'") {
            return Ok(self.scanner.enclosed(b'\'', "literal")?.to_owned());
        }
        if self.scanner.sees("{") {
            self.scanner.skip_code('{', '}')?;
            return Ok(String::new());
        }
        let mut value = self.scanner.word("a value")?.to_owned();
        while self.scanner.eat(".")? {
            value.push('.');
            value.push_str(self.scanner.word("a name")?);
        }
        Ok(value)
    }

    /// `@members { }` or `@lexer::header { }`
    fn named_action(&mut self) -> Result<()> {
        self.scanner.expect("@")?;
        self.scanner.name("an action's name")?;
        if self.scanner.eat("::")? {
            self.scanner.name("an action's name")?;
        }
        self.action()
    }

    /// `{ }` or `{ }?`
    pub fn action(&mut self) -> Result<()> {
        let place = self.scanner.place();
        if !self.scanner.sees("{") {
            return Err(self.scanner.expected("`{`"));
        }
        self.scanner.skip_code('{', '}')?;
        self.warnings.push(place.problem(if self.scanner.eat("?")? {
            "a predicate is skipped, as if it held"
        } else {
            "an action is skipped"
        }));
        Ok(())
    }

    /// The options and actions before the colon of a rule or a group, if there are any.
    pub fn prelude(&mut self) -> Result<Option<Settings>> {
        let mut found = None;
        loop {
            if self.scanner.eat_keyword("options", opens_block)? {
                found = Some(self.settings()?);
            } else if self.scanner.sees("@") {
                self.named_action()?;
                found.get_or_insert_default();
            } else {
                return Ok(found);
            }
        }
    }

    pub fn skip_arguments(&mut self) -> Result<()> {
        if !self.is_in_lexer_rule && self.scanner.sees("[") {
            self.scanner.skip_code('[', ']')?;
        }
        Ok(())
    }

    fn rule(&mut self, mode: &str) -> Result<Rule> {
        for modifier in ["public", "protected", "private"] {
            self.scanner.eat_keyword(modifier, names_something)?;
        }
        let is_fragment = self.scanner.eat_keyword("fragment", names_something)?;
        let place = self.scanner.place();
        let name = self.scanner.name("a rule")?;
        let kind = match (is_token_name(name), is_fragment) {
            _ if name == "EOF" => return Err(place.problem("`EOF` cannot name a rule")),
            (true, true) => RuleKind::Fragment,
            (true, false) => RuleKind::Lexer,
            (false, false) => RuleKind::Parser,
            (false, true) => {
                return Err(place.problem(format!(
                    "the fragment `{name}` must start with a capital letter"
                )));
            }
        };
        self.is_in_lexer_rule = kind != RuleKind::Parser;
        self.skip_signature()?;
        let ignores_case = self.prelude()?.and_then(|found| found.ignores_case);
        self.scanner.expect(":")?;
        let alternatives = self.alternatives()?;
        if !self.scanner.eat(";")? {
            return Err(self.scanner.expected(&format!("`;` to end `{name}`")));
        }
        while self.scanner.eat_keyword("catch", |next| next.sees("["))?
            || self.scanner.eat_keyword("finally", opens_block)?
        {
            self.skip_arguments()?;
            self.action()?;
        }
        Ok(Rule {
            name: name.to_owned(),
            kind,
            place,
            mode: mode.to_owned(),
            ignores_case,
            alternatives,
        })
    }

    /// `[int a] returns [int b] throws C, D locals [int e]`
    fn skip_signature(&mut self) -> Result<()> {
        self.skip_arguments()?;
        self.scanner.eat_keyword("returns", |next| next.sees("["))?;
        self.skip_arguments()?;
        let mut throws = self.scanner.eat_keyword("throws", names_something)?;
        while throws {
            self.option_value()?;
            throws = self.scanner.eat(",")?;
        }
        self.scanner.eat_keyword("locals", |next| next.sees("["))?;
        self.skip_arguments()
    }
}
