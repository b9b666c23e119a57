//! <https://spec.graphql.org/September2025/#sec-Type-System>

use gqlconform_reference::{DIRECTIVE_LOCATIONS, DRAFT_DIRECTIVE_LOCATIONS};

use super::Writer;
use super::executable::OperationForms;
use super::names::{Naming, Siblings};
use super::values::Constness::Const;
use super::writer::{BRACES, PARENTHESES};
use crate::Feature;
use crate::type_kind::TypeKind;

pub(super) const OPERATION_TYPES: [&str; 3] = ["query", "mutation", "subscription"];

/// Whether a `{` after a definition would be read as its body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Complete,
    AwaitsBody,
}

impl Writer {
    /// TypeSystemExtensionDocument : TypeSystemDefinitionOrExtension+
    pub fn schema_document(&mut self) {
        self.type_system_definition();
        while self.has_room() {
            self.item_break();
            self.type_system_definition();
        }
    }

    /// Document : Definition+, with a definition of each side at least.
    pub fn mixed_document(&mut self) {
        let several = self.has(Feature::MultipleOperations);
        let (mut has_operation, mut has_type_system) = (false, false);
        let mut ending = Ending::Complete;
        while self.has_room() || !has_operation || !has_type_system {
            self.item_break();
            let before = std::mem::replace(&mut ending, Ending::Complete);
            if self.wants(Feature::Fragments, 6) {
                self.fragment_definition();
            } else if (!has_operation || several && self.has_room()) && self.dice.one_in(2) {
                let forms = match (several.then(|| self.forms_beside_others()), before) {
                    (Some(OperationForms::Named), _) => OperationForms::Named,
                    (_, Ending::AwaitsBody) if !self.slips(2) => OperationForms::WithKeyword,
                    _ => OperationForms::Any,
                };
                self.operation_definition(forms, Self::selection_set);
                has_operation = true;
            } else {
                ending = self.type_system_definition();
                has_type_system = true;
            }
        }
    }

    /// TypeSystemDefinitionOrExtension
    pub fn type_system_definition(&mut self) -> Ending {
        let kind = self.dice.pick(&TypeKind::ALL);
        let can_extend = kind != TypeKind::Scalar || self.has(Feature::Directives);
        match self.dice.below(16) {
            0 | 1 if self.has(Feature::SchemaDefinitions) && self.claim_schema_definition() => {
                self.schema_definition();
            }
            2 | 3 if self.has(Feature::DirectiveDefinitions) => self.directive_definition(),
            4 | 5 if self.has(Feature::SchemaExtensions) => return self.schema_extension(),
            6..9 if self.has(Feature::TypeExtensions) && can_extend => {
                return self.type_extension(kind);
            }
            9 if self
                .features
                .has_all(&[Feature::DirectiveAdditions, Feature::Directives]) =>
            {
                self.extend("directive");
                self.punctuator('@');
                self.name(Naming::Member);
                self.directives(Const);
            }
            10 | 11 => return self.type_definition(TypeKind::Object),
            _ => return self.type_definition(kind),
        }
        Ending::Complete
    }

    fn claim_schema_definition(&mut self) -> bool {
        self.definition_names.insert("schema") || self.has(Feature::RepeatedNames)
    }

    /// SchemaDefinition : Description? schema Directives[Const]? { RootOperationTypeDefinition+ }
    fn schema_definition(&mut self) {
        if self.has(Feature::SchemaDescriptions) {
            self.optional_description(2);
        }
        self.word("schema");
        self.optional_directives(Const);
        if !self.slips(8) {
            self.root_operation_types();
        }
    }

    /// SchemaExtension : extend schema Directives[Const]? { RootOperationTypeDefinition+ }
    ///   | extend schema Directives[Const]
    pub fn schema_extension(&mut self) -> Ending {
        self.extend("schema");
        if self.slips(4) {
            return Ending::AwaitsBody;
        }
        if self.sometimes(Feature::Directives, 2) {
            self.directives(Const);
            if self.dice.one_in(2) {
                return Ending::AwaitsBody;
            }
        }
        self.root_operation_types();
        Ending::Complete
    }

    /// { RootOperationTypeDefinition+ }
    fn root_operation_types(&mut self) {
        self.space();
        if self.slips(4) {
            return self.empty(BRACES);
        }
        self.one_or_more(BRACES, |writer, siblings| {
            let operation_type = writer.operation_type();
            if writer.slips(8) {
                writer.name(Naming::Member);
            } else if siblings.insert(operation_type) || writer.has(Feature::RepeatedNames) {
                writer.word(operation_type);
            } else {
                return;
            }
            writer.colon();
            if writer.slips(8) {
                writer.type_reference();
            } else {
                writer.name(Naming::Type);
            }
        });
    }

    fn extend(&mut self, keyword: &str) {
        if self.slips(8) {
            self.description();
        }
        self.word("extend");
        self.word(keyword);
    }

    /// TypeDefinition : Description? keyword Name ImplementsInterfaces? Directives[Const]? body?
    pub fn type_definition(&mut self, kind: TypeKind) -> Ending {
        self.optional_description(4);
        self.word(kind.keyword());
        self.definition_name(Naming::Type);
        self.optional_interfaces(kind);
        self.optional_directives(Const);
        if self.sometimes(Feature::BodilessTypes, 3) {
            return ending_without_body(kind);
        }
        self.type_body(kind);
        Ending::Complete
    }

    /// TypeExtension : as its definition, with one part at least after the name. A scalar's
    /// extension needs [`Feature::Directives`].
    pub fn type_extension(&mut self, kind: TypeKind) -> Ending {
        self.extend(kind.keyword());
        self.name(Naming::Type);
        if self.slips(4) {
            return ending_without_body(kind);
        }
        let mut adds_something = self.optional_interfaces(kind);
        if kind == TypeKind::Scalar || self.sometimes(Feature::Directives, 3) {
            self.directives(Const);
            adds_something = true;
        }
        if adds_something && self.dice.one_in(2) {
            return ending_without_body(kind);
        }
        self.type_body(kind);
        Ending::Complete
    }

    /// ImplementsInterfaces? Says whether it wrote any.
    fn optional_interfaces(&mut self, kind: TypeKind) -> bool {
        let may = match kind {
            TypeKind::Object => true,
            TypeKind::Interface => self.has(Feature::InterfaceHierarchies),
            _ => false,
        };
        let does = if may {
            self.sometimes(Feature::ImplementsInterfaces, 3)
        } else {
            self.slips(30)
        };
        if does {
            self.word("implements");
            self.separated('&', |writer| writer.name(Naming::Type));
        }
        does
    }

    /// FieldsDefinition, UnionMemberTypes, EnumValuesDefinition or InputFieldsDefinition
    pub fn type_body(&mut self, kind: TypeKind) {
        let item = match kind {
            TypeKind::Scalar => return,
            TypeKind::Union => {
                self.space();
                self.punctuator('=');
                self.space();
                return self.separated('|', |writer| writer.name(Naming::Type));
            }
            TypeKind::Object | TypeKind::Interface => Self::field_definition,
            TypeKind::Enum => Self::enum_value_definition,
            TypeKind::Input => Self::input_value_definition,
        };
        self.space();
        self.one_or_more(BRACES, item);
    }

    /// FieldDefinition : Description? Name ArgumentsDefinition? : Type Directives[Const]?
    fn field_definition(&mut self, siblings: &mut Siblings) {
        self.optional_description(6);
        self.distinct_name(Naming::Member, siblings);
        self.optional_arguments_definition();
        self.type_annotation();
        self.optional_directives(Const);
    }

    /// ArgumentsDefinition?
    fn optional_arguments_definition(&mut self) {
        if self.wants(Feature::Arguments, 3) {
            self.one_or_more(PARENTHESES, Self::input_value_definition);
        }
    }

    /// InputValueDefinition : Description? Name : Type DefaultValue? Directives[Const]?
    pub fn input_value_definition(&mut self, siblings: &mut Siblings) {
        self.optional_description(6);
        self.typed_name_with_default(siblings);
        self.optional_directives(Const);
    }

    /// EnumValueDefinition : Description? EnumValue Directives[Const]?
    fn enum_value_definition(&mut self, siblings: &mut Siblings) {
        self.optional_description(6);
        self.distinct_name(Naming::EnumValue, siblings);
        self.optional_directives(Const);
    }

    /// DirectiveDefinition : Description? directive @ Name ArgumentsDefinition? `repeatable`? on DirectiveLocations
    pub fn directive_definition(&mut self) {
        self.optional_description(4);
        self.word("directive");
        self.space();
        self.punctuator('@');
        self.definition_name(Naming::Member);
        self.optional_arguments_definition();
        if self.has(Feature::DirectiveAdditions) {
            self.optional_directives(Const);
        }
        self.space();
        if self.sometimes(Feature::RepeatableDirectives, 2) {
            self.word("repeatable");
        }
        self.directive_locations();
    }

    /// on DirectiveLocations
    pub fn directive_locations(&mut self) {
        self.word("on");
        self.separated('|', |writer| {
            if writer.slips(8) {
                return writer.name(Naming::EnumValue);
            }
            let in_draft = writer.sometimes(Feature::DirectiveAdditions, 4);
            let locations = if in_draft {
                DRAFT_DIRECTIVE_LOCATIONS
            } else {
                DIRECTIVE_LOCATIONS
            };
            let location = writer.dice.pick(locations);
            writer.word(location);
        });
    }
}

fn ending_without_body(kind: TypeKind) -> Ending {
    match kind {
        TypeKind::Scalar | TypeKind::Union => Ending::Complete,
        _ => Ending::AwaitsBody,
    }
}
