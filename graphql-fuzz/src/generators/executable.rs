//! Operations, selections and fragments: <https://spec.graphql.org/September2025/#sec-Language.Operations>

use super::Writer;
use super::names::{Naming, Siblings};
use super::values::Constness::{Const, NotConst};
use super::writer::{BRACES, PARENTHESES};
use crate::Feature;

/// Which forms an operation may take, given what stands round it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OperationForms {
    Any,
    /// After a definition that would take a shorthand query for its own body.
    WithKeyword,
    Named,
}

impl Writer {
    /// ExecutableDocument : ExecutableDefinition+
    pub fn executable_document(&mut self) {
        if self.has(Feature::Fragments) && self.sometimes(Feature::LoneFragments, 4) {
            return self.fragment_definition();
        }
        let several = self.has(Feature::MultipleOperations);
        let fragments = self.sometimes(Feature::Fragments, 2);
        if !several && !fragments {
            return self.sole_operation();
        }
        if fragments && self.dice.one_in(4) {
            self.fragment_definition();
            self.item_break();
        }
        let forms = if several {
            self.forms_beside_others()
        } else {
            OperationForms::Any
        };
        self.operation_definition(forms, Self::selection_set);
        while self.has_room() {
            self.item_break();
            if several && (!fragments || self.dice.one_in(2)) {
                self.operation_definition(forms, Self::selection_set);
            } else {
                self.fragment_definition();
            }
        }
    }

    pub fn forms_beside_others(&self) -> OperationForms {
        if self.has(Feature::RepeatedNames) {
            OperationForms::Any
        } else {
            OperationForms::Named
        }
    }

    /// One operation that takes all the room.
    pub fn sole_operation(&mut self) {
        self.operation_definition(OperationForms::Any, |writer| {
            writer.selection_set_while(|writer| writer.has_room());
        });
    }

    /// OperationDefinition : SelectionSet
    ///   | Description? OperationType Name? VariablesDefinition? Directives? SelectionSet
    pub fn operation_definition(
        &mut self,
        forms: OperationForms,
        selection_set: impl FnOnce(&mut Self),
    ) {
        if forms == OperationForms::Any && self.sometimes(Feature::ShorthandQueries, 2) {
            if self.slips(12) {
                self.description();
            }
            return selection_set(self);
        }
        self.operation_head(forms);
        if self.wants(Feature::Variables, 2) {
            self.one_or_more(PARENTHESES, Self::variable_definition);
        }
        self.optional_directives(NotConst);
        if !self.slips(30) {
            selection_set(self);
        }
    }

    /// Description? OperationType Name?
    pub fn operation_head(&mut self, forms: OperationForms) {
        self.optional_executable_description();
        let operation_type = self.operation_type();
        self.word(operation_type);
        if forms == OperationForms::Named || self.dice.one_in(2) {
            self.definition_name(Naming::Type);
        }
    }

    /// OperationType : one of `query` `mutation` `subscription`
    pub fn operation_type(&mut self) -> &'static str {
        match self.dice.below(3) {
            0 if self.has(Feature::Mutations) => "mutation",
            1 if self.has(Feature::Subscriptions) => "subscription",
            _ => "query",
        }
    }

    fn optional_executable_description(&mut self) {
        if self.has(Feature::ExecutableDescriptions) {
            self.optional_description(3);
        }
    }

    /// VariableDefinition : Description? Variable : Type DefaultValue? Directives[Const]?
    pub fn variable_definition(&mut self, siblings: &mut Siblings) {
        self.optional_executable_description();
        self.punctuator('$');
        self.typed_name_with_default(siblings);
        if self.has(Feature::Directives) && self.sometimes(Feature::VariableDirectives, 2) {
            self.directives(Const);
        }
    }

    /// SelectionSet : { Selection+ }
    pub fn selection_set(&mut self) {
        self.selection_set_while(Self::wants_more);
    }

    fn selection_set_while(&mut self, goes_on: fn(&mut Self) -> bool) {
        self.space();
        if self.sometimes(Feature::EmptySelectionSets, 6) {
            return self.empty(BRACES);
        }
        self.nested(|writer| writer.delimited(BRACES, goes_on, |writer, _| writer.selection()));
    }

    /// Selection : Field | FragmentSpread | InlineFragment
    pub fn selection(&mut self) {
        match self.dice.below(12) {
            0 if self.has(Feature::Fragments) => {
                self.spread();
                self.name(Naming::Fragment);
                if self.sometimes(Feature::FragmentArguments, 3) && self.has(Feature::Arguments) {
                    self.arguments(NotConst);
                }
                self.optional_directives(NotConst);
            }
            1 if self.has(Feature::TypedInlineFragments) && self.can_nest() => {
                self.spread();
                self.type_condition();
                self.directives_and_selection_set();
            }
            2 if self.has(Feature::TypelessInlineFragments) && self.can_nest() => {
                self.spread();
                self.directives_and_selection_set();
            }
            _ => {
                self.field_head();
                if self.can_nest() && self.dice.one_in(4) {
                    self.selection_set();
                }
            }
        }
    }

    /// Alias? Name Arguments? Directives?
    pub fn field_head(&mut self) {
        if self.wants(Feature::Aliases, 3) {
            self.name(Naming::Member);
            self.colon();
        }
        self.name(Naming::Member);
        if self.wants(Feature::Arguments, 2) {
            self.arguments(NotConst);
        }
        self.optional_directives(NotConst);
    }

    /// FragmentDefinition : Description? fragment FragmentName TypeCondition Directives? SelectionSet
    pub fn fragment_definition(&mut self) {
        self.optional_executable_description();
        self.word("fragment");
        self.definition_name(Naming::Fragment);
        let has_variables =
            self.sometimes(Feature::FragmentArguments, 3) && self.has(Feature::Variables);
        if has_variables || self.slips(16) {
            self.one_or_more(PARENTHESES, Self::variable_definition);
        }
        if !self.slips(16) {
            self.type_condition();
        }
        self.directives_and_selection_set();
    }

    fn directives_and_selection_set(&mut self) {
        self.optional_directives(NotConst);
        if !self.slips(16) {
            self.selection_set();
        }
    }

    /// TypeCondition : on NamedType
    pub fn type_condition(&mut self) {
        self.space();
        self.word("on");
        if !self.slips(16) {
            self.name(Naming::Type);
        }
    }
}
