//! Generators of type-system documents. Their syntax is valid; their types need not validate.

use std::fmt::Write;

use rand::Rng;

use super::Writer;
use super::names::{Naming, Siblings};
use super::type_system::OPERATION_TYPES;
use super::writer::{BRACES, PARENTHESES};
use crate::Feature;
use crate::type_kind::TypeKind;

const ROOT_TYPES: [&str; 3] = ["Query", "Mutation", "Subscription"];

/// **Valid.** SDL with every kind of definition and all three root types.
///
/// That takes eight types. With more, it has `max_types` at most, and never over 1,000.
pub fn gen_schema(r: &mut impl Rng, max_types: usize) -> String {
    Writer::needing(r, &[]).document(|writer| writer.whole_schema(max_types))
}

/// **Valid.** SDL with a description wherever one is allowed, quoted and block ones both.
pub fn gen_described_schema(r: &mut impl Rng) -> String {
    Writer::needing(r, &[]).document(Writer::described_schema)
}

/// **Valid.** SDL that defines `@skip` and `@include`, and applies `@deprecated`,
/// `@specifiedBy` and `@oneOf`.
pub fn gen_specified_directives_schema(r: &mut impl Rng) -> String {
    Writer::needing(r, &[]).document(Writer::specified_directives)
}

/// **Valid.** All seven `extend` forms, in any order.
pub fn gen_all_extension_kinds_schema(r: &mut impl Rng) -> String {
    Writer::needing(r, &[Feature::Directives]).document(Writer::all_extensions)
}

/// **Valid.** A chain of 6 to 12 input types, each with a field of the next. At times the last
/// refers to the first.
pub fn gen_deeply_nested_input_schema(r: &mut impl Rng) -> String {
    Writer::needing(r, &[]).document(Writer::input_chain)
}

/// **Mixed.** Text that resembles SDL: a walk through the grammar that may break up to three of
/// its conditions, with an empty list, a reserved name, a missing part and the like.
pub fn gen_sdl_ish(r: &mut impl Rng) -> String {
    let mut writer = Writer::needing(r, &[]);
    writer.slips_left = writer.dice.pick(&[1, 1, 2, 3]);
    writer.document(Writer::schema_document)
}

impl Writer {
    /// Starts a definition with room of its own, however many came before.
    fn next_definition(&mut self) {
        self.item_break();
        let room = self.dice.between(10, 120);
        self.make_room(room);
    }

    /// `0..N` in a random order.
    fn shuffled<const N: usize>(&mut self) -> [usize; N] {
        let mut order = std::array::from_fn(|index| index);
        for index in 1..N {
            order.swap(index, self.dice.below(index + 1));
        }
        order
    }

    fn whole_schema(&mut self, max_types: usize) {
        self.word("schema");
        self.punctuator('{');
        for index in self.shuffled::<3>() {
            self.word(OPERATION_TYPES[index]);
            self.colon();
            self.word(ROOT_TYPES[index]);
            self.item_break();
        }
        self.punctuator('}');
        for root in ROOT_TYPES {
            self.next_definition();
            self.definition_names.insert(root);
            self.word("type");
            self.word(root);
            self.type_body(TypeKind::Object);
        }
        for index in self.shuffled::<6>() {
            self.next_definition();
            // The roots are object types already, so their turn goes to a directive.
            if TypeKind::ALL[index] == TypeKind::Object {
                self.directive_definition();
            } else {
                self.type_definition(TypeKind::ALL[index]);
            }
        }
        for _ in 8..self.dice.between(8, max_types.min(1000)) {
            self.next_definition();
            let kind = self.dice.pick(&TypeKind::ALL);
            self.type_definition(kind);
        }
    }

    fn described_schema(&mut self) {
        let first_style = self.dice.below(2);
        for (position, index) in self.shuffled::<8>().into_iter().enumerate() {
            self.next_definition();
            if position % 2 == first_style {
                self.block_string();
            } else {
                self.quoted_string();
            }
            self.item_break();
            match TypeKind::ALL.get(index) {
                Some(&kind) => self.described_type(kind),
                None if index == 6 => {
                    self.word("schema");
                    self.punctuator('{');
                    self.word("query");
                    self.colon();
                    self.name(Naming::Type);
                    self.punctuator('}');
                }
                None => {
                    self.word("directive");
                    self.punctuator('@');
                    self.name(Naming::Member);
                    self.described_list(PARENTHESES, Self::typed_name_with_default);
                    self.directive_locations();
                }
            }
        }
    }

    fn described_type(&mut self, kind: TypeKind) {
        self.word(kind.keyword());
        self.definition_name(Naming::Type);
        match kind {
            TypeKind::Scalar | TypeKind::Union => self.type_body(kind),
            TypeKind::Input => self.described_list(BRACES, Self::typed_name_with_default),
            TypeKind::Enum => self.described_list(BRACES, |writer, siblings| {
                writer.distinct_name(Naming::EnumValue, siblings);
            }),
            TypeKind::Object | TypeKind::Interface => {
                self.described_list(BRACES, |writer, siblings| {
                    writer.distinct_name(Naming::Member, siblings);
                    writer.described_list(PARENTHESES, Self::typed_name_with_default);
                    writer.type_annotation();
                })
            }
        }
    }

    fn described_list(&mut self, brackets: [char; 2], item: fn(&mut Self, &mut Siblings)) {
        self.one_or_more(brackets, |writer, siblings| {
            writer.description();
            item(writer, siblings);
        });
    }

    fn specified_directives(&mut self) {
        for index in self.shuffled::<6>() {
            self.next_definition();
            match index {
                0 => self.conditional_directive_definition("skip"),
                1 => self.conditional_directive_definition("include"),
                2 => {
                    self.word("scalar");
                    self.definition_name(Naming::Type);
                    self.directive_with("specifiedBy", "url", Self::string_value);
                }
                3 => {
                    self.word("input");
                    self.definition_name(Naming::Type);
                    self.bare_directive("oneOf");
                    self.type_body(TypeKind::Input);
                }
                4 => self.type_with_deprecated_members(TypeKind::Enum),
                _ => {
                    let kinds = [TypeKind::Object, TypeKind::Interface, TypeKind::Input];
                    let kind = self.dice.pick(&kinds);
                    self.type_with_deprecated_members(kind);
                }
            }
        }
    }

    fn conditional_directive_definition(&mut self, name: &str) {
        self.optional_description(3);
        self.word("directive");
        self.directive_with(name, "if", |writer| {
            writer.word("Boolean");
            writer.punctuator('!');
        });
        self.word("on");
        self.word("FIELD");
        for location in ["FRAGMENT_SPREAD", "INLINE_FRAGMENT"] {
            self.punctuator('|');
            self.word(location);
        }
    }

    fn type_with_deprecated_members(&mut self, kind: TypeKind) {
        self.word(kind.keyword());
        self.definition_name(Naming::Type);
        self.one_or_more(BRACES, |writer, siblings| {
            if kind == TypeKind::Enum {
                writer.distinct_name(Naming::EnumValue, siblings);
            } else {
                writer.distinct_name(Naming::Member, siblings);
                writer.type_annotation();
            }
            if writer.dice.one_in(2) {
                writer.bare_directive("deprecated");
            } else {
                writer.directive_with("deprecated", "reason", Self::string_value);
            }
        });
    }

    pub fn all_extensions(&mut self) {
        for index in self.shuffled::<7>() {
            self.next_definition();
            match TypeKind::ALL.get(index) {
                Some(&kind) => self.type_extension(kind),
                None => self.schema_extension(),
            };
        }
    }

    fn input_chain(&mut self) {
        let count = self.dice.between(6, 12);
        let is_ring = self.dice.one_in(3);
        let stem = self.dice.pick(&["Filter", "Level", "In", "_"]);
        let link = |writer: &mut Self, index: usize| {
            writer.word(stem);
            // Writing to a `String` can't fail.
            let _ = write!(writer.out, "{index}");
        };
        for index in 0..count {
            self.next_definition();
            self.word("input");
            link(self, index);
            self.punctuator('{');
            let mut siblings = Siblings::default();
            self.input_value_definition(&mut siblings);
            if index + 1 < count || is_ring {
                self.item_break();
                self.distinct_name(Naming::Member, &mut siblings);
                self.colon();
                let lists = self.dice.pick(&[0, 0, 1, 2]);
                (0..lists).for_each(|_| self.punctuator('['));
                link(self, (index + 1) % count);
                (0..lists).for_each(|_| self.punctuator(']'));
            }
            self.punctuator('}');
        }
    }
}
