//! What both kinds of document share: values, arguments, directives and type references.

use super::Writer;
use super::names::{Naming, Siblings};
use super::writer::{BRACES, PARENTHESES, SQUARE_BRACKETS};
use crate::Feature;

/// The `[Const]` parameter of a production.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Constness {
    Const,
    NotConst,
}

impl Writer {
    /// Value[Const] : [~Const] Variable | IntValue | FloatValue | StringValue | BooleanValue
    ///   | NullValue | EnumValue | ListValue[?Const] | ObjectValue[?Const]
    pub fn value(&mut self, constness: Constness) {
        if constness == Constness::Const && self.slips(8) {
            return self.variable();
        }
        match self.dice.below(20) {
            0..3 if self.has(Feature::Lists) && self.can_nest() => self.list_value(constness),
            3..5 if self.has(Feature::Objects) && self.can_nest() => self.object_value(constness),
            5..7 if self.has(Feature::Variables) && constness == Constness::NotConst => {
                self.variable();
            }
            7..9 if self.has(Feature::Floats) => self.float_value(),
            9 if self.has(Feature::Nulls) => self.word("null"),
            10 => {
                let boolean = self.dice.pick(&["true", "false"]);
                self.word(boolean);
            }
            11 | 12 => self.name(Naming::EnumValue),
            0 | 7 | 13..16 => self.int_value(),
            _ => self.string_value(),
        }
    }

    /// ListValue[Const] : [ ] | [ Value[?Const]+ ]
    fn list_value(&mut self, constness: Constness) {
        if self.sometimes(Feature::EmptyCollections, 3) {
            return self.empty(SQUARE_BRACKETS);
        }
        self.list_levels(
            |writer| writer.punctuator(']'),
            |writer| {
                writer.value(constness);
                while writer.wants_more() {
                    writer.item_break();
                    writer.value(constness);
                }
            },
        );
    }

    /// One `[`, or at times a run of them; then `inside`; then `close` for each.
    fn list_levels(&mut self, close: fn(&mut Self), inside: impl FnOnce(&mut Self)) {
        let deep = self.sometimes(Feature::DeepNesting, 16);
        let levels = if deep {
            self.dice.between(1, self.depth_left)
        } else {
            1
        };
        (0..levels).for_each(|_| self.punctuator('['));
        self.depth_left -= levels;
        inside(self);
        self.depth_left += levels;
        (0..levels).for_each(|_| close(self));
    }

    /// ObjectValue[Const] : { } | { ObjectField[?Const]+ }
    fn object_value(&mut self, constness: Constness) {
        if self.sometimes(Feature::EmptyCollections, 3) {
            return self.empty(BRACES);
        }
        self.nested(|writer| writer.named_values(BRACES, constness));
    }

    pub fn empty(&mut self, [open, close]: [char; 2]) {
        self.punctuator(open);
        self.punctuator(close);
    }

    /// Arguments[Const] : ( Argument[?Const]+ )
    pub fn arguments(&mut self, constness: Constness) {
        self.named_values(PARENTHESES, constness);
    }

    /// ObjectField[Const] and Argument[Const] : Name : Value[?Const]
    fn named_values(&mut self, brackets: [char; 2], constness: Constness) {
        self.one_or_more(brackets, |writer, siblings| {
            writer.distinct_name(Naming::Member, siblings);
            if !writer.slips(20) {
                writer.colon();
                writer.value(constness);
            }
        });
    }

    /// Directives[Const]?
    pub fn optional_directives(&mut self, constness: Constness) {
        if self.wants(Feature::Directives, 5) {
            self.directives(constness);
        }
    }

    /// Directives[Const] : Directive[?Const]+
    pub fn directives(&mut self, constness: Constness) {
        self.directive(constness);
        while self.wants(Feature::Directives, 4) {
            self.directive(constness);
        }
    }

    /// Directive[Const] : @ Name Arguments[?Const]?
    pub fn directive(&mut self, constness: Constness) {
        let may_be_conditional = constness == Constness::NotConst && self.has(Feature::Arguments);
        if may_be_conditional && self.dice.one_in(8) {
            return self.conditional_directive();
        }
        self.space();
        self.punctuator('@');
        self.name(Naming::Member);
        if self.sometimes(Feature::Arguments, 2) {
            self.arguments(constness);
        }
    }

    /// `@skip` or `@include`, with a variable or a literal.
    fn conditional_directive(&mut self) {
        let name = self.dice.pick(&["skip", "include"]);
        self.directive_with(name, "if", |writer| {
            if writer.sometimes(Feature::Variables, 2) {
                writer.variable();
            } else {
                let boolean = writer.dice.pick(&["true", "false"]);
                writer.word(boolean);
            }
        });
    }

    /// `@name`
    pub fn bare_directive(&mut self, name: &str) {
        self.space();
        self.punctuator('@');
        self.word(name);
    }

    /// `@name(argument: value)`
    pub fn directive_with(&mut self, name: &str, argument: &str, value: impl FnOnce(&mut Self)) {
        self.bare_directive(name);
        self.punctuator('(');
        self.word(argument);
        self.colon();
        value(self);
        self.punctuator(')');
    }

    /// Variable : $ Name
    pub fn variable(&mut self) {
        self.punctuator('$');
        self.name(Naming::Member);
    }

    /// Name : Type DefaultValue?, the core of a variable's and an input value's definition.
    pub fn typed_name_with_default(&mut self, siblings: &mut Siblings) {
        self.distinct_name(Naming::Member, siblings);
        self.type_annotation();
        if self.wants(Feature::DefaultValues, 3) {
            self.default_value();
        }
    }

    /// DefaultValue : = Value[Const]
    pub fn default_value(&mut self) {
        self.space();
        self.punctuator('=');
        self.space();
        self.value(Constness::Const);
    }

    /// : Type
    pub fn type_annotation(&mut self) {
        if !self.slips(30) {
            self.colon();
            self.type_reference();
        }
    }

    /// Type : NamedType | ListType | NonNullType
    pub fn type_reference(&mut self) {
        if self.depth_left > 0 && self.wants(Feature::ListTypes, 4) {
            let close = |writer: &mut Self| {
                writer.punctuator(']');
                writer.optional_non_null();
            };
            self.list_levels(close, Self::type_reference);
        } else if !self.slips(30) {
            self.name(Naming::Type);
            self.optional_non_null();
        }
    }

    fn optional_non_null(&mut self) {
        if self.sometimes(Feature::NonNullTypes, 3) {
            self.punctuator('!');
            if self.slips(12) {
                self.punctuator('!');
            }
        }
    }

    /// Description?, one time in `odds`.
    pub fn optional_description(&mut self, odds: usize) {
        if self.wants(Feature::Descriptions, odds) {
            self.description();
        }
    }

    /// Description : StringValue
    pub fn description(&mut self) {
        self.string_value();
        self.item_break();
    }
}
