//! Arguments, and the directives that take them.

use super::ValidationRule::*;
use super::schema::{Directive, InputValue};
use super::values::{ListRules, Notation, pairs};
use super::walk::Walk;
use crate::Feature;

const ARGUMENT_RULES: ListRules = ListRules {
    names: ArgumentNames,
    uniqueness: ArgumentUniqueness,
    required: RequiredArguments,
};

pub(super) fn is_conditional(directive: &Directive) -> bool {
    matches!(directive.name.as_str(), "skip" | "include")
}

impl<'s> Walk<'s> {
    pub fn arguments(&mut self, definitions: &[InputValue], notation: Notation) -> String {
        let given = self.input_values(definitions, &ARGUMENT_RULES, notation);
        self.parenthesized(&pairs(&given, self.separator()))
    }

    /// Whether the required ones among these arguments can keep to the options.
    pub fn can_supply(&self, definitions: &[InputValue]) -> bool {
        let mut required = definitions.iter().filter(|it| it.is_required());
        required.all(|it| self.has(Feature::Arguments) && self.has_room_for(it.ty))
    }

    /// Any number of directives, each with a space before it.
    pub fn directives(&mut self, location: &str, notation: Notation) -> String {
        self.directives_among(location, notation, |_| true)
    }

    pub fn directives_among(
        &mut self,
        location: &str,
        notation: Notation,
        admits: fn(&Directive) -> bool,
    ) -> String {
        let mut text = String::new();
        if self.wants(Feature::Directives, 5) {
            for directive in self.usable_directives(admits) {
                if !directive.may_stand_at(location) || self.dice.one_in(2) {
                    continue;
                }
                let is_repeated = if directive.is_repeatable {
                    self.wants(Feature::RepeatableDirectives, 2)
                } else {
                    self.surely_breaks(DirectivesAreUniquePerLocation)
                };
                for _ in 0..=usize::from(is_repeated) {
                    text += &self.directive(directive, notation);
                }
            }
        }
        if self.breaks(DirectivesAreDefined) {
            text = format!("{text} @{}", self.schema.missing_name);
        }
        if self.to_break == Some(DirectivesAreInValidLocations) {
            let usable = self.usable_directives(admits).into_iter();
            let misplaced = self
                .dice
                .choose(usable.filter(|it| !it.may_stand_at(location)));
            if let Some(directive) = misplaced
                && self.breaks(DirectivesAreInValidLocations)
            {
                text += &self.directive(directive, notation);
            }
        }
        text
    }

    fn usable_directives(&self, admits: fn(&Directive) -> bool) -> Vec<&'s Directive> {
        let all = self.schema.directives.iter();
        all.filter(|it| admits(it) && self.can_supply(&it.arguments))
            .collect()
    }

    fn directive(&mut self, directive: &Directive, notation: Notation) -> String {
        self.spend(&directive.name);
        let arguments = self.arguments(&directive.arguments, notation);
        format!(" @{}{arguments}", directive.name)
    }
}
