//! Tokens to the canonical tree, one function per production of the spec's grammar summary:
//! <https://spec.graphql.org/September2025/#sec-Appendix-Grammar-Summary>

mod document;
mod executable;
mod type_system;
mod value;

use crate::lexer::{Lexer, Token, TokenKind};
use crate::{Goal, Kind, Place, Problem, Rule, Syntax, Tree, TreeBuilder, Violation, with_room};

pub use type_system::{DIRECTIVE_LOCATIONS, DRAFT_DIRECTIVE_LOCATIONS};

/// Parses `source` as `goal`, in an [`Edition`](crate::Edition) or a [`Syntax`]. Any depth of
/// nesting is safe.
pub fn parse(source: &str, goal: Goal, syntax: impl Into<Syntax>) -> Result<Tree, Violation> {
    if u32::try_from(source.len()).is_err() {
        return Err(Violation::new(
            Rule::Document,
            Problem::BeyondLimit("an input of 4 GiB or more"),
            0,
        ));
    }
    let syntax = syntax.into();
    let mut lexer = Lexer::new(source, syntax);
    let token = lexer.token()?;
    let mut parser = Parser {
        lexer,
        token,
        previous_end: 0,
        syntax,
        tree: TreeBuilder::for_input(source),
    };
    parser.document(goal)?;
    Ok(parser.tree.finish())
}

/// As [`parse`], for bytes that may not be UTF-8.
pub fn parse_bytes(
    source: &[u8],
    goal: Goal,
    syntax: impl Into<Syntax>,
) -> Result<Tree, Violation> {
    match std::str::from_utf8(source) {
        Ok(text) => parse(text, goal, syntax),
        Err(error) => Err(Violation::new(
            Rule::SourceCharacter,
            Problem::InvalidUtf8,
            error.valid_up_to(),
        )),
    }
}

type Parsed<T = ()> = Result<T, Violation>;

struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    previous_end: usize,
    syntax: Syntax,
    tree: TreeBuilder,
}

/// The `[Const]` parameter of a production.
#[derive(Clone, Copy)]
enum Constness {
    NotConst,
    /// With the rule that asked for constants, which a variable would break.
    Const(Rule),
}

const CONST_DIRECTIVES: Constness = Constness::Const(Rule::Directives);

/// The two punctuators round a list.
#[derive(Clone, Copy)]
struct Brackets {
    open: &'static str,
    close: &'static str,
}

const BRACES: Brackets = Brackets {
    open: "`{`",
    close: "`}`",
};
const PARENTHESES: Brackets = Brackets {
    open: "`(`",
    close: "`)`",
};
const SQUARE_BRACKETS: Brackets = Brackets {
    open: "`[`",
    close: "`]`",
};

// Punctuators are spelled in backticks, so that one literal both matches and names them.
impl Parser<'_> {
    fn advance(&mut self) -> Parsed {
        self.previous_end = self.token.end;
        self.token = self.lexer.token()?;
        Ok(())
    }

    fn at(&self, punctuator: &str) -> bool {
        self.token.kind == TokenKind::Punctuator(punctuator.as_bytes()[1])
    }

    fn eat(&mut self, punctuator: &str) -> Parsed<bool> {
        let found = self.at(punctuator);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, rule: Rule, punctuator: &'static str) -> Parsed {
        if self.eat(punctuator)? {
            Ok(())
        } else {
            self.fail(rule, Problem::Missing(punctuator))
        }
    }

    /// The current token's text if it is a name, and "" if not.
    fn word(&self) -> &str {
        if self.token.kind == TokenKind::Name {
            &self.token.value
        } else {
            ""
        }
    }

    fn eat_keyword(&mut self, keyword: &str) -> Parsed<bool> {
        let found = self.word() == keyword;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn fail<T>(&self, rule: Rule, problem: Problem) -> Parsed<T> {
        Err(Violation::new(rule, problem, self.token.start))
    }

    /// Makes a node of all that `children` consumes.
    fn node(&mut self, kind: Kind, children: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        self.node_of_late_kind(|parser| children(parser).map(|()| kind))
    }

    /// As `node`, where only the content tells the kind.
    fn node_of_late_kind(&mut self, children: impl FnOnce(&mut Self) -> Parsed<Kind>) -> Parsed {
        let start = self.token.start;
        let index = self.tree.open();
        let kind = children(self)?;
        self.tree
            .close(index, kind)
            .at(Place::span(start..self.previous_end));
        Ok(())
    }

    /// Makes a leaf of the current token.
    fn leaf(&mut self, kind: Kind) -> Parsed {
        self.tree
            .leaf(kind, &self.token.value)
            .at(Place::span(self.token.start..self.token.end));
        self.advance()
    }

    /// Name, as part of `rule`.
    fn name(&mut self, rule: Rule) -> Parsed {
        if self.token.kind != TokenKind::Name {
            return self.fail(rule, Problem::Missing("a name"));
        }
        self.leaf(Kind::Name)
    }

    /// `open` Item+ `close`
    fn one_or_more(
        &mut self,
        rule: Rule,
        brackets: Brackets,
        item: impl FnMut(&mut Self) -> Parsed,
    ) -> Parsed {
        self.expect(rule, brackets.open)?;
        if self.at(brackets.close) {
            return self.fail(rule, Problem::Empty);
        }
        self.items_until_closed(rule, brackets, item)
    }

    /// `open` Item* `close`
    fn zero_or_more(
        &mut self,
        rule: Rule,
        brackets: Brackets,
        item: impl FnMut(&mut Self) -> Parsed,
    ) -> Parsed {
        self.expect(rule, brackets.open)?;
        self.items_until_closed(rule, brackets, item)
    }

    fn items_until_closed(
        &mut self,
        rule: Rule,
        brackets: Brackets,
        mut item: impl FnMut(&mut Self) -> Parsed,
    ) -> Parsed {
        with_room(|| {
            while !self.eat(brackets.close)? {
                if self.token.kind == TokenKind::End {
                    return self.fail(rule, Problem::Unterminated);
                }
                item(self)?;
            }
            Ok(())
        })
    }

    /// `separator`? Item (`separator` Item)*
    fn separated(&mut self, separator: &str, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        self.eat(separator)?;
        loop {
            item(self)?;
            if !self.eat(separator)? {
                return Ok(());
            }
        }
    }
}
