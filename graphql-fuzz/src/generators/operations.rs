//! Generators of executable documents.

use rand::Rng;

use super::Writer;
use super::executable::OperationForms;
use super::names::{Naming, Siblings};
use super::values::Constness::{Const, NotConst};
use super::writer::BRACES;
use crate::Feature;

/// Where generators of an exact depth stop, so that no argument exhausts memory.
const MAX_LEVELS: usize = 2_000_000;

/// **Valid.** One operation of any form, shorthand too, with variables, aliases, arguments,
/// directives, spreads and inline fragments.
///
/// Selection sets, lists, objects and list types nest `max_depth` deep at most. 0 counts as 1.
pub fn gen_operation(r: &mut impl Rng, max_depth: usize) -> String {
    Writer::needing(r, &[])
        .with_max_depth(max_depth)
        .document(Writer::sole_operation)
}

/// **Valid.** Two operations or more; at times with a repeated name, or named beside anonymous.
/// `max_depth` is as for [`gen_operation`].
pub fn gen_multi_operation_document(r: &mut impl Rng, max_depth: usize) -> String {
    Writer::needing(r, &[])
        .with_max_depth(max_depth)
        .document(Writer::multiple_operations)
}

/// **Valid.** Selection sets nested exactly `depth` deep, from 1 to two million.
pub fn gen_deeply_nested_operation(depth: usize) -> String {
    let depth = depth.clamp(1, MAX_LEVELS);
    "{a".repeat(depth) + &"}".repeat(depth)
}

/// **Valid.** A chain of exactly `depth` inline fragments `... on T`, up to two million.
pub fn gen_nested_typed_inline_fragments(r: &mut impl Rng, depth: usize) -> String {
    Writer::needing(r, &[]).document(|writer| writer.typed_inline_fragments(depth))
}

/// **Valid.** A chain of exactly `depth` inline fragments `... {`, up to two million.
pub fn gen_nested_typeless_inline_fragments(r: &mut impl Rng, depth: usize) -> String {
    Writer::needing(r, &[]).document(|writer| writer.typeless_inline_fragments(depth))
}

/// **Valid.** A field whose argument has objects and lists within each other, exactly `depth`
/// deep, from 1 to two million.
pub fn gen_complex_object_argument_query(r: &mut impl Rng, depth: usize) -> String {
    Writer::needing(r, &[]).document(|writer| writer.complex_argument(depth))
}

/// **Valid.** An operation whose variables all carry directives: one with a default value, one
/// without, and at times more.
pub fn gen_directive_on_variable_definition(r: &mut impl Rng) -> String {
    Writer::needing(r, &[]).document(Writer::directives_on_variables)
}

/// **Valid.** An operation that declares one variable twice, and another that it never uses.
pub fn gen_unused_and_duplicate_variables(r: &mut impl Rng) -> String {
    Writer::needing(r, &[]).document(Writer::unused_and_duplicate_variables)
}

/// **Invalid.** An operation with one selection set that has nothing in it. The draft edition
/// allows that.
pub fn gen_empty_selection_operation(r: &mut impl Rng) -> String {
    Writer::needing(r, &[]).document(Writer::empty_selection)
}

impl Writer {
    pub fn multiple_operations(&mut self) {
        let forms = self.forms_beside_others();
        let mut count = 0;
        while count < 2 || self.has_room() {
            self.item_break();
            self.operation_definition(forms, Self::selection_set);
            count += 1;
        }
    }

    pub fn typed_inline_fragments(&mut self, depth: usize) {
        self.inline_fragment_chain(depth, Self::type_condition);
    }

    pub fn typeless_inline_fragments(&mut self, depth: usize) {
        self.inline_fragment_chain(depth, |_| ());
    }

    fn inline_fragment_chain(&mut self, depth: usize, condition: fn(&mut Self)) {
        let head = |writer: &mut Self| {
            writer.spread();
            condition(writer);
            writer.optional_directives(NotConst);
        };
        self.selection_chain(depth.min(MAX_LEVELS), head, Self::field_head);
    }

    /// An operation of `levels` selections within each other, and `innermost` in the last set.
    fn selection_chain(
        &mut self,
        levels: usize,
        head: impl Fn(&mut Self),
        innermost: fn(&mut Self),
    ) {
        self.depth_left = 0;
        self.operation_definition(OperationForms::Any, |writer| {
            for _ in 0..levels {
                writer.punctuator('{');
                if writer.wants_more() {
                    writer.field_head();
                }
                head(writer);
            }
            writer.punctuator('{');
            innermost(writer);
            (0..=levels).for_each(|_| writer.punctuator('}'));
        });
    }

    pub fn empty_selection(&mut self) {
        let levels = self.dice.below(4);
        let head = |writer: &mut Self| match writer.dice.below(4) {
            0 => writer.spread(),
            1 => {
                writer.spread();
                writer.type_condition();
            }
            _ => writer.field_head(),
        };
        self.selection_chain(levels, head, |_| ());
    }

    pub fn complex_argument(&mut self, depth: usize) {
        self.depth_left = 0;
        self.operation_definition(OperationForms::Any, |writer| {
            writer.field_with_argument(|writer| writer.value_chain(depth.clamp(1, MAX_LEVELS)));
        });
    }

    /// Objects and lists in turn, mostly, with literals beside them while there is room.
    fn value_chain(&mut self, levels: usize) {
        let mut closers = Vec::with_capacity(levels);
        for level in 0..levels {
            let is_object = level % 2 == 0 || level > 1 && self.dice.one_in(4);
            closers.push(if is_object { '}' } else { ']' });
            self.punctuator(if is_object { '{' } else { '[' });
            let mut keys = Siblings::default();
            loop {
                if is_object {
                    self.distinct_name(Naming::Member, &mut keys);
                    self.colon();
                }
                if !self.wants_more() {
                    break;
                }
                self.value(NotConst);
                self.item_break();
            }
        }
        self.value(NotConst);
        closers
            .into_iter()
            .rev()
            .for_each(|closer| self.punctuator(closer));
    }

    /// `{name(name: value)}`
    fn field_with_argument(&mut self, value: impl FnOnce(&mut Self)) {
        self.punctuator(BRACES[0]);
        self.name(Naming::Member);
        self.punctuator('(');
        self.name(Naming::Member);
        self.colon();
        value(self);
        self.punctuator(')');
        self.punctuator(BRACES[1]);
    }

    pub fn directives_on_variables(&mut self) {
        self.operation_head(OperationForms::Any);
        self.punctuator('(');
        let mut siblings = Siblings::default();
        let with_default = self.dice.below(2);
        for index in 0..self.dice.between(2, 4) {
            self.punctuator('$');
            self.distinct_name(Naming::Member, &mut siblings);
            self.type_annotation();
            if index % 2 == with_default {
                self.default_value();
            }
            self.directives(Const);
            self.item_break();
        }
        self.punctuator(')');
        self.selection_set();
    }

    pub fn unused_and_duplicate_variables(&mut self) {
        let repeated = self.dice.pick(&["a", "id", "first", "_v"]);
        let unused = self.dice.pick(&["b", "unused", "after", "v2"]);
        let mut names = [repeated, repeated, unused];
        names.rotate_left(self.dice.below(3));
        self.operation_head(OperationForms::Any);
        self.punctuator('(');
        for name in names {
            self.punctuator('$');
            self.word(name);
            self.type_annotation();
            if self.sometimes(Feature::DefaultValues, 3) {
                self.default_value();
            }
            self.item_break();
        }
        self.punctuator(')');
        self.field_with_argument(|writer| {
            writer.punctuator('$');
            writer.word(repeated);
        });
    }
}
