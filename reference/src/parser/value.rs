//! What both kinds of document share: values, arguments, directives and type references.
//! <https://spec.graphql.org/September2025/#sec-Input-Values>

use super::{BRACES, Constness, PARENTHESES, Parsed, Parser, SQUARE_BRACKETS};
use crate::lexer::TokenKind;
use crate::{Kind, Place, Problem, Rule, with_room};

impl Parser<'_> {
    /// Value[Const] : [~Const] Variable | IntValue | FloatValue | StringValue | BooleanValue
    ///   | NullValue | EnumValue | ListValue[?Const] | ObjectValue[?Const]
    fn value(&mut self, within: Rule, constness: Constness) -> Parsed {
        match self.token.kind {
            TokenKind::Punctuator(b'$') => match constness {
                Constness::NotConst => self.variable(),
                Constness::Const(rule) => self.fail(rule, Problem::VariableInConstant),
            },
            TokenKind::Int => self.leaf(Kind::IntValue),
            TokenKind::Float => self.leaf(Kind::FloatValue),
            TokenKind::String => self.leaf(Kind::StringValue),
            TokenKind::Name => self.leaf(match self.word() {
                "true" | "false" => Kind::BooleanValue,
                "null" => Kind::NullValue,
                _ => Kind::EnumValue,
            }),
            TokenKind::Punctuator(b'[') => self.list_value(constness),
            TokenKind::Punctuator(b'{') => self.object_value(constness),
            _ => self.fail(within, Problem::Missing("a value")),
        }
    }

    /// ListValue[Const] : [ ] | [ Value[?Const]+ ]
    fn list_value(&mut self, constness: Constness) -> Parsed {
        self.node(Kind::ListValue, |parser| {
            parser.zero_or_more(Rule::ListValue, SQUARE_BRACKETS, |parser| {
                parser.value(Rule::ListValue, constness)
            })
        })
    }

    /// ObjectValue[Const] : { } | { ObjectField[?Const]+ }
    fn object_value(&mut self, constness: Constness) -> Parsed {
        self.node(Kind::ObjectValue, |parser| {
            parser.zero_or_more(Rule::ObjectValue, BRACES, |parser| {
                parser.named_value(Kind::ObjectField, constness)
            })
        })
    }

    /// ObjectField[Const] : Name : Value[?Const]
    ///
    /// Argument[Const] : Name : Value[?Const]
    fn named_value(&mut self, kind: Kind, constness: Constness) -> Parsed {
        let rule = kind.rule();
        self.node(kind, |parser| {
            parser.name(rule)?;
            parser.expect(rule, "`:`")?;
            parser.value(rule, constness)
        })
    }

    /// Arguments[Const] : ( Argument[?Const]+ ), if present
    pub(super) fn arguments(&mut self, constness: Constness) -> Parsed {
        if !self.at("`(`") {
            return Ok(());
        }
        self.one_or_more(Rule::Arguments, PARENTHESES, |parser| {
            parser.named_value(Kind::Argument, constness)
        })
    }

    /// Directives[Const] : Directive[?Const]+, if present
    pub(super) fn directives(&mut self, constness: Constness) -> Parsed {
        while self.at("`@`") {
            self.directive(constness)?;
        }
        Ok(())
    }

    /// Directive[Const] : @ Name Arguments[?Const]?
    fn directive(&mut self, constness: Constness) -> Parsed {
        self.node(Kind::Directive, |parser| {
            parser.advance()?;
            parser.name(Rule::Directive)?;
            parser.arguments(constness)
        })
    }

    /// Variable : $ Name
    pub(super) fn variable(&mut self) -> Parsed {
        self.node(Kind::Variable, |parser| {
            parser.expect(Rule::Variable, "`$`")?;
            parser.name(Rule::Variable)
        })
    }

    /// DefaultValue : = Value[Const], if present
    pub(super) fn default_value(&mut self) -> Parsed {
        if self.eat("`=`")? {
            self.value(Rule::DefaultValue, Constness::Const(Rule::DefaultValue))?;
        }
        Ok(())
    }

    /// Type : NamedType | ListType | NonNullType
    ///
    /// NonNullType : NamedType ! | ListType !
    pub(super) fn type_reference(&mut self) -> Parsed {
        let start = self.token.start;
        // Only a later `!` shows whether the wrapper is needed.
        let wrapper = self.tree.open();
        if self.at("`[`") {
            with_room(|| self.list_type())?;
        } else {
            self.named_type(Rule::Type)?;
        }
        if self.eat("`!`")? {
            self.tree
                .close(wrapper, Kind::NonNullType)
                .at(Place::span(start..self.previous_end));
        } else {
            self.tree.discard(wrapper);
        }
        Ok(())
    }

    /// ListType : [ Type ]
    fn list_type(&mut self) -> Parsed {
        self.node(Kind::ListType, |parser| {
            parser.advance()?;
            parser.type_reference()?;
            parser.expect(Rule::ListType, "`]`")
        })
    }

    /// NamedType : Name
    pub(super) fn named_type(&mut self, within: Rule) -> Parsed {
        self.node(Kind::NamedType, |parser| parser.name(within))
    }
}
