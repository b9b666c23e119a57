//! The body of a rule.

use regex_syntax::hir::ClassUnicode;

use super::rules::Reader;
use super::{Alternative, Command, Element, Form, Repetition, is_token_name, literals};
use crate::problem::Result;

/// Reading, lowering and dropping a rule all recurse into its groups.
const DEEPEST_GROUP: usize = 100;

impl Reader<'_> {
    pub fn alternatives(&mut self) -> Result<Vec<Alternative>> {
        let mut alternatives = vec![self.alternative()?];
        while self.scanner.eat("|")? {
            alternatives.push(self.alternative()?);
        }
        Ok(alternatives)
    }

    fn alternative(&mut self) -> Result<Alternative> {
        let line = self.scanner.line();
        let mut elements = Vec::new();
        loop {
            self.skip_element_options()?;
            if self.scanner.sees("{") {
                self.action()?;
            } else if let Some(element) = self.element()? {
                elements.push(element);
            } else {
                break;
            }
        }
        let mut commands = Vec::new();
        if self.scanner.sees("->") && (!self.is_in_lexer_rule || self.open_groups > 0) {
            return Err(self.scanner.problem("`->` can only end a lexer rule"));
        }
        if self.scanner.eat("->")? {
            commands.push(self.command()?);
            while self.scanner.eat(",")? {
                commands.push(self.command()?);
            }
        } else if self.scanner.eat("#")? {
            self.scanner.name("a label")?;
        }
        Ok(Alternative {
            line,
            elements,
            commands,
        })
    }

    fn command(&mut self) -> Result<Command> {
        let place = self.scanner.place();
        // ANTLR finds a command by its name with a capital, so it takes that spelling too.
        let with_argument = match self.scanner.name("a lexer command")? {
            "skip" | "Skip" => return Ok(Command::Skip),
            "more" | "More" => return Ok(Command::More),
            "popMode" | "PopMode" => return Ok(Command::PopMode),
            "type" | "Type" => Command::Type,
            "channel" | "Channel" => Command::Channel,
            "mode" | "Mode" => Command::Mode,
            "pushMode" | "PushMode" => Command::PushMode,
            name => {
                return Err(place.problem(format!("the lexer command `{name}` is not supported")));
            }
        };
        self.scanner.expect("(")?;
        let argument = self.scanner.word("a name or a number")?.to_owned();
        self.scanner.expect(")")?;
        Ok(with_argument(argument))
    }

    /// `<assoc = right>` changes how an input is parsed, and not which inputs are.
    fn skip_element_options(&mut self) -> Result<()> {
        if self.scanner.eat("<")? {
            while !self.scanner.eat(">")? {
                self.scanner.name("an option or `>`")?;
                if self.scanner.eat("=")? {
                    self.option_value()?;
                }
                self.scanner.eat(",")?;
            }
        }
        Ok(())
    }

    fn element(&mut self) -> Result<Option<Element>> {
        let is_labelled = self.eat_label()?;
        let Some(atom) = self.atom()? else {
            if is_labelled {
                return Err(self.scanner.expected("something to label"));
            }
            return Ok(None);
        };
        self.skip_element_options()?;
        let (is_optional, is_loop) = if self.scanner.eat("?")? {
            (true, false)
        } else if self.scanner.eat("*")? {
            (true, true)
        } else if self.scanner.eat("+")? {
            (false, true)
        } else {
            return Ok(Some(atom));
        };
        let repetition = Repetition {
            is_optional,
            is_loop,
            is_lazy: self.scanner.eat("?")?,
        };
        Ok(Some(Element {
            line: atom.line,
            form: Form::Repeat(Box::new(atom), repetition),
        }))
    }

    /// `name =` or `name +=`
    fn eat_label(&mut self) -> Result<bool> {
        let Some(name) = self.scanner.next_name() else {
            return Ok(false);
        };
        let scanner = &mut self.scanner;
        Ok(
            scanner.eat_keyword(name, |next| next.sees("=") || next.sees("+="))?
                && (scanner.eat("=")? || scanner.eat("+=")?),
        )
    }

    fn atom(&mut self) -> Result<Option<Element>> {
        let line = self.scanner.line();
        let form = if self.scanner.sees("(") {
            self.group()?
        } else if self.scanner.eat("~")? {
            Form::Not(self.excluded()?)
        } else if self.scanner.sees("..") {
            return Err(self.scanner.problem("`..` needs a literal on each side"));
        } else if self.scanner.eat(".")? {
            Form::Not(Vec::new())
        } else {
            return self.leaf();
        };
        Ok(Some(Element { line, form }))
    }

    fn group(&mut self) -> Result<Form> {
        let line = self.scanner.line();
        if self.open_groups == DEEPEST_GROUP {
            return Err(self.scanner.problem(format!(
                "groups nested more than {DEEPEST_GROUP} deep are not supported"
            )));
        }
        self.scanner.expect("(")?;
        if self.prelude()?.is_some() || self.scanner.sees(":") {
            self.scanner.expect(":")?;
        }
        self.open_groups += 1;
        let alternatives = self.alternatives()?;
        self.open_groups -= 1;
        if !self.scanner.eat(")")? {
            let wanted = format!("`)` to close the group of line {line}");
            return Err(self.scanner.expected(&wanted));
        }
        Ok(Form::Group(alternatives))
    }

    /// What follows `~`.
    fn excluded(&mut self) -> Result<Vec<Element>> {
        let is_group = self.scanner.eat("(")?;
        let mut members = Vec::new();
        loop {
            let member = self.leaf()?;
            members.push(member.ok_or_else(|| self.scanner.expected("a set after `~`"))?);
            if !is_group {
                return Ok(members);
            }
            self.skip_element_options()?;
            if !self.scanner.eat("|")? {
                self.scanner.expect(")")?;
                return Ok(members);
            }
        }
    }

    fn leaf(&mut self) -> Result<Option<Element>> {
        let place = self.scanner.place();
        let form = if self.scanner.sees("'") {
            self.literal_or_range()?
        } else if self.scanner.sees("[") {
            let inside = self.scanner.enclosed(b']', "set")?;
            literals::set(inside).map_err(|cause| place.problem(cause))?
        } else if self.scanner.next_name().is_some() {
            let name = self.scanner.name("a rule")?;
            if !is_token_name(name) {
                self.skip_arguments()?;
            }
            Form::Name(name.to_owned())
        } else {
            return Ok(None);
        };
        Ok(Some(Element {
            line: place.line,
            form,
        }))
    }

    fn literal_or_range(&mut self) -> Result<Form> {
        let place = self.scanner.place();
        let first = self.literal()?;
        if !self.scanner.eat("..")? {
            return Ok(Form::Literal(first));
        }
        let (&[low], &[high]) = (&first[..], &self.literal()?[..]) else {
            return Err(place.problem("each end of a range must be one character"));
        };
        let span = literals::span(low, high).map_err(|cause| place.problem(cause))?;
        Ok(Form::Set(vec![span], ClassUnicode::empty()))
    }

    fn literal(&mut self) -> Result<Vec<u32>> {
        let place = self.scanner.place();
        if !self.scanner.sees("'") {
            return Err(self.scanner.expected("a literal"));
        }
        let inside = self.scanner.enclosed(b'\'', "literal")?;
        literals::literal(inside).map_err(|cause| place.problem(cause))
    }
}
