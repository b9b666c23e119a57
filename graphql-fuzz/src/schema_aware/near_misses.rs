//! Selections and values that break one rule. The rules that concern a list, or a whole document,
//! are broken where that is written.

use super::ValidationRule::{self, *};
use super::schema::{BOOLEAN, FLOAT, ID, INT, STRING, TypeId, TypeRef};
use super::selections::TYPENAME;
use super::values::{Notation, Value};
use super::walk::Walk;
use crate::Feature;
use crate::type_kind::TypeKind;

/// It is valid on any composite type, and merges with anything.
pub(super) const HARMLESS: &str = "{ __typename }";

/// What a near miss of the rule can't do without.
pub(super) fn needs(rule: ValidationRule) -> &'static [Feature] {
    use Feature::*;
    match rule {
        OperationNameUniqueness | LoneAnonymousOperation => &[MultipleOperations, RepeatedNames],
        SingleRootField => &[Subscriptions],
        FieldSelectionMerging | LeafFieldSelections => &[Aliases],
        ArgumentNames | ValuesOfCorrectType => &[Arguments],
        ArgumentUniqueness => &[Arguments, RepeatedNames],
        FragmentNameUniqueness => &[Fragments, RepeatedNames],
        FragmentsMustBeUsed | FragmentSpreadTargetDefined | FragmentSpreadsMustNotFormCycles => {
            &[Fragments]
        }
        InputObjectFieldNames | InputObjectRequiredFields => &[Objects],
        InputObjectFieldUniqueness => &[Objects, RepeatedNames],
        DirectivesAreDefined | DirectivesAreInValidLocations | DirectivesAreUniquePerLocation => {
            &[Directives]
        }
        VariableUniqueness => &[Variables, RepeatedNames],
        VariablesAreInputTypes => &[Variables, Objects],
        AllVariableUsesDefined | AllVariablesUsed | AllVariableUsagesAreAllowed => &[Variables],
        _ => &[],
    }
}

impl Walk<'_> {
    /// At times a selection to add to those of `parent`.
    pub fn wrong_selection(&mut self, parent: TypeId) -> Option<String> {
        self.attempt(|walk, rule| walk.selection_breaking(rule, parent))
    }

    /// At times a literal to write in place of one of that named type.
    pub fn wrong_value(&mut self, ty: TypeId, notation: Notation) -> Option<Value> {
        self.attempt(|walk, rule| walk.value_breaking(rule, ty, notation))
    }

    /// `breaking` must leave no trace in the document when it gives nothing.
    fn attempt<T>(
        &mut self,
        breaking: impl FnOnce(&mut Self, ValidationRule) -> Option<T>,
    ) -> Option<T> {
        let rule = self.to_break?;
        if !self.breaks(rule) {
            return None;
        }
        let made = breaking(self, rule);
        self.to_break = made.is_none().then_some(rule);
        made
    }

    fn selection_breaking(&mut self, rule: ValidationRule, parent: TypeId) -> Option<String> {
        let (schema, types) = (self.schema, &self.schema.types);
        let missing = &schema.missing_name;
        let condition = match rule {
            FieldSelections => return Some(missing.clone()),
            FieldSelectionMerging => return self.conflicting_fields(parent),
            LeafFieldSelections => {
                let field = self.choose_field(parent)?;
                let is_leaf = !schema.kind_of(field.ty).is_composite();
                let arguments = self.arguments(&field.arguments, Notation::Literal);
                let head = format!("{}: {}{arguments}", self.alias(), field.name);
                return Some(if is_leaf {
                    format!("{head} {HARMLESS}")
                } else {
                    head
                });
            }
            FragmentSpreadTargetDefined => return Some(format!("...{missing}")),
            FragmentSpreadsMustNotFormCycles => return Some(self.fragment_ring(parent)),
            FragmentSpreadTypeExistence => missing,
            FragmentsOnCompositeTypes => {
                // A schema has `Int`, `Float` and `ID` only if it uses them.
                let certain = types
                    .iter()
                    .enumerate()
                    .filter(|(id, ty)| !ty.kind.is_composite() && ![INT, FLOAT, ID].contains(id));
                &self.dice.choose(certain)?.1.name
            }
            FragmentSpreadIsPossible => {
                let foreign = types.iter().enumerate().filter(|(id, ty)| {
                    let is_in_parent = |object| types[parent].possible_types.contains(object);
                    // The spec is unclear on related interfaces that no object type implements.
                    let is_related = *id == parent
                        || ty.supertypes.contains(&parent)
                        || types[parent].supertypes.contains(id);
                    ty.kind.is_composite()
                        && !ty.name.starts_with("__")
                        && !is_related
                        && !ty.possible_types.iter().any(is_in_parent)
                });
                &self.dice.choose(foreign)?.1.name
            }
            _ => return None,
        };
        self.fragment(condition, |_, _| HARMLESS.to_owned())
    }

    /// One response name for two fields, or for one field with and without its arguments.
    fn conflicting_fields(&mut self, parent: TypeId) -> Option<String> {
        let field = self.choose_field(parent)?;
        let (alias, name) = (self.alias(), &field.name);
        let arguments = self.arguments(&field.arguments, Notation::Literal);
        let first = format!("{alias}: {name}{arguments}{}", self.subselection(field));
        let are_optional = !field.arguments.iter().any(|it| it.is_required());
        let second = if are_optional && !arguments.is_empty() {
            format!("{alias}: {name}{}", self.subselection(field))
        } else {
            format!("{alias}: {TYPENAME}")
        };
        Some(if self.wants(Feature::TypelessInlineFragments, 3) {
            format!("{first} ... {{ {second} }}")
        } else {
            format!("{first} {second}")
        })
    }

    fn fragment_ring(&mut self, parent: TypeId) -> String {
        let length = self.dice.between(1, 3);
        let names: Vec<_> = (0..length).map(|_| self.numbered("F")).collect();
        for (at, name) in names.iter().enumerate() {
            let selections = format!("{{ {TYPENAME} ...{} }}", names[(at + 1) % length]);
            self.define_fragment(name, &self.schema.types[parent].name, &selections);
        }
        format!("...{}", names[0])
    }

    fn value_breaking(
        &mut self,
        rule: ValidationRule,
        id: TypeId,
        notation: Notation,
    ) -> Option<Value> {
        let ty = &self.schema.types[id];
        let is_custom_scalar = ty.kind == TypeKind::Scalar && id > ID;
        if rule == VariablesAreInputTypes && is_custom_scalar && notation == Notation::Literal {
            // Only inside a custom scalar can it be used without being in the wrong position too.
            let root = self.dice.choose(self.schema.roots.iter())?.1;
            let variable = Value::Token(format!("${}", self.unset_variable(TypeRef::named(root))));
            return Some(Value::Object(vec![("a".into(), variable)]));
        }
        if rule != ValuesOfCorrectType || is_custom_scalar {
            return None;
        }
        if let [first, second, ..] = ty.input_fields.as_slice()
            && ty.is_one_of
        {
            let fields = [first, second].map(|field| self.one_of_field(field, notation));
            return Some(Value::Object(fields.into()));
        }
        let unsuited: &[TypeId] = match id {
            _ if self.dice.one_in(4) => {
                return Some(Value::Token(self.schema.missing_name.clone()));
            }
            INT if self.wants(Feature::LargeIntegers, 3) => {
                return Some(Value::Plain(
                    self.dice.pick(&[1i64 << 31, -(1 << 31) - 1]).into(),
                ));
            }
            INT | ID if self.wants(Feature::Floats, 3) => {
                return Some(Value::Plain((self.dice.below(100) as f64).into()));
            }
            INT | FLOAT => &[STRING, BOOLEAN],
            STRING => &[INT, BOOLEAN],
            BOOLEAN => &[INT, STRING],
            ID => &[BOOLEAN],
            _ => &[INT, STRING, BOOLEAN],
        };
        let unsuited = self.dice.pick(unsuited);
        Some(self.scalar(unsuited, notation))
    }
}
