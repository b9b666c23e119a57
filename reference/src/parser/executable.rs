//! Operations, selections and fragments: <https://spec.graphql.org/September2025/#sec-Language.Operations>

use super::{BRACES, CONST_DIRECTIVES, Constness::NotConst, PARENTHESES, Parsed, Parser};
use crate::lexer::TokenKind;
use crate::{Kind, Problem, Rule};

impl Parser<'_> {
    /// OperationDefinition : SelectionSet
    pub(super) fn shorthand_query(&mut self) -> Parsed<Kind> {
        self.tree.leaf(Kind::Operation, "query");
        self.selection_set()?;
        Ok(Kind::OperationDefinition)
    }

    /// OperationDefinition : Description? OperationType Name? VariablesDefinition? Directives? SelectionSet
    pub(super) fn operation_definition(&mut self) -> Parsed<Kind> {
        self.operation_type()?;
        if self.token.kind == TokenKind::Name {
            self.leaf(Kind::Name)?;
        }
        if self.at("`(`") {
            self.variables_definition()?;
        }
        self.directives(NotConst)?;
        self.required_selection_set(Rule::OperationDefinition)?;
        Ok(Kind::OperationDefinition)
    }

    /// OperationType : one of `query` `mutation` `subscription`
    pub(super) fn operation_type(&mut self) -> Parsed {
        match self.word() {
            "query" | "mutation" | "subscription" => self.leaf(Kind::Operation),
            _ => self.fail(
                Rule::OperationType,
                Problem::Missing("`query`, `mutation` or `subscription`"),
            ),
        }
    }

    /// VariablesDefinition : ( VariableDefinition+ )
    fn variables_definition(&mut self) -> Parsed {
        self.one_or_more(
            Rule::VariablesDefinition,
            PARENTHESES,
            Self::variable_definition,
        )
    }

    /// VariableDefinition : Description? Variable : Type DefaultValue? Directives[Const]?
    fn variable_definition(&mut self) -> Parsed {
        self.node(Kind::VariableDefinition, |parser| {
            let description = parser.description()?;
            parser.allow_if_edition_does(description, Rule::VariableDefinition)?;
            parser.variable()?;
            parser.expect(Rule::VariableDefinition, "`:`")?;
            parser.type_reference()?;
            parser.default_value()?;
            parser.directives(CONST_DIRECTIVES)
        })
    }

    fn required_selection_set(&mut self, rule: Rule) -> Parsed {
        if !self.at("`{`") {
            return self.fail(rule, Problem::Missing("a selection set"));
        }
        self.selection_set()
    }

    /// SelectionSet : { Selection+ }
    fn selection_set(&mut self) -> Parsed {
        self.node(Kind::SelectionSet, |parser| {
            if parser.syntax.empty_selection_sets {
                parser.zero_or_more(Rule::SelectionSet, BRACES, Self::selection)
            } else {
                parser.one_or_more(Rule::SelectionSet, BRACES, Self::selection)
            }
        })
    }

    /// Selection : Field | FragmentSpread | InlineFragment
    fn selection(&mut self) -> Parsed {
        self.node_of_late_kind(|parser| {
            if parser.token.kind == TokenKind::Name {
                parser.field()
            } else if !parser.eat("`...`")? {
                parser.fail(Rule::Selection, Problem::Missing("a field name or `...`"))
            } else if matches!(parser.word(), "" | "on") {
                parser.inline_fragment()
            } else {
                parser.fragment_spread()
            }
        })
    }

    /// Field : Alias? Name Arguments? Directives? SelectionSet?
    ///
    /// Alias : Name :
    fn field(&mut self) -> Parsed<Kind> {
        self.name(Rule::Field)?;
        if self.eat("`:`")? {
            self.tree.change_last_leaf_to(Kind::Alias);
            self.name(Rule::Field)?;
        }
        self.arguments(NotConst)?;
        self.directives(NotConst)?;
        if self.at("`{`") {
            self.selection_set()?;
        }
        Ok(Kind::Field)
    }

    /// FragmentSpread : ... FragmentName Directives?
    ///
    /// The draft has Arguments? after the name.
    fn fragment_spread(&mut self) -> Parsed<Kind> {
        self.fragment_name()?;
        if self.syntax.fragment_arguments {
            self.arguments(NotConst)?;
        }
        self.directives(NotConst)?;
        Ok(Kind::FragmentSpread)
    }

    /// InlineFragment : ... TypeCondition? Directives? SelectionSet
    fn inline_fragment(&mut self) -> Parsed<Kind> {
        if self.word() == "on" {
            self.type_condition()?;
        }
        self.directives(NotConst)?;
        self.required_selection_set(Rule::InlineFragment)?;
        Ok(Kind::InlineFragment)
    }

    /// FragmentDefinition : Description? fragment FragmentName TypeCondition Directives? SelectionSet
    ///
    /// The draft has VariablesDefinition? after the name.
    pub(super) fn fragment_definition(&mut self) -> Parsed<Kind> {
        self.advance()?;
        self.fragment_name()?;
        if self.syntax.fragment_arguments && self.at("`(`") {
            self.variables_definition()?;
        }
        self.type_condition()?;
        self.directives(NotConst)?;
        self.required_selection_set(Rule::FragmentDefinition)?;
        Ok(Kind::FragmentDefinition)
    }

    /// FragmentName : Name but not `on`
    fn fragment_name(&mut self) -> Parsed {
        if self.word() == "on" {
            return self.fail(Rule::FragmentName, Problem::ReservedName);
        }
        self.name(Rule::FragmentDefinition)
    }

    /// TypeCondition : on NamedType
    fn type_condition(&mut self) -> Parsed {
        if !self.eat_keyword("on")? {
            return self.fail(Rule::TypeCondition, Problem::Missing("`on`"));
        }
        self.named_type(Rule::TypeCondition)
    }
}
