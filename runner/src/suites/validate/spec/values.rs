//! The rules on values, with the input coercion of section 3.

use gqlconform_reference::{Kind, Node};
use graphql_fuzz::ValidationRule::*;

use super::selections::is_required;
use super::types::{is_non_null, name_of, named_type, nullable, type_of, value_of, wrapped};
use super::variables::Usage;
use super::{Check, Footing, has_a_repeat};

impl<'t> Check<'t> {
    /// Checks the value of an argument or an object field against its definition, if it has one.
    pub fn input(&mut self, holder: Node<'t>, definition: Option<Node<'t>>, is_one_of: bool) {
        let Some(value) = value_of(holder) else {
            return;
        };
        match definition {
            Some(definition) if value.kind() == Kind::Variable => self.usages.push(Usage {
                variable: value,
                ty: type_of(definition),
                has_default: value_of(definition).is_some(),
                is_one_of,
                is_nested: holder.kind() == Kind::ObjectField,
            }),
            Some(definition) => self.value(value, type_of(definition)),
            None => self.untyped(value),
        }
    }

    /// A value of no known type still may not repeat a field.
    fn untyped(&mut self, value: Node<'t>) {
        for object in value
            .descendants()
            .filter(|it| it.kind() == Kind::ObjectValue)
        {
            self.fields_are_unique(object);
        }
    }

    fn fields_are_unique(&mut self, object: Node<'t>) {
        if has_a_repeat(object.children().map(name_of)) {
            self.forbid(
                InputObjectFieldUniqueness,
                "an input field that is given twice",
            );
        }
    }

    pub fn value(&mut self, value: Node<'t>, ty: Node<'t>) {
        let plain = nullable(ty);
        match (value.kind(), plain.kind()) {
            (Kind::Variable, _) => self.usages.push(Usage {
                variable: value,
                ty,
                has_default: false,
                is_one_of: false,
                is_nested: true,
            }),
            (Kind::NullValue, _) if is_non_null(ty) => {
                self.forbid(ValuesOfCorrectType, "`null` for a non-null type");
            }
            (Kind::NullValue, _) => {}
            (Kind::ListValue, Kind::ListType) => self.within(" in a list", |check| {
                value
                    .children()
                    .for_each(|item| check.value(item, wrapped(plain)));
            }),
            (_, Kind::ListType) => self.within(" in a list's place", |check| {
                check.value(value, wrapped(plain));
            }),
            _ => self.value_of_named_type(value, named_type(plain)),
        }
    }

    fn value_of_named_type(&mut self, value: Node<'t>, ty: &'t str) {
        use Kind::*;
        let is_built_in = ["Int", "Float", "String", "Boolean", "ID"].contains(&ty);
        let problem = match (self.types.kind(ty), value.kind()) {
            (Some(ScalarTypeDefinition), _) if !is_built_in => {
                // What it takes is the service's choice, and with none to ask, validators guess.
                if matches!(value.kind(), ListValue | ObjectValue) {
                    let problem = "a list or an object for a custom scalar";
                    self.forbid_on(Footing::Unclear, ValuesOfCorrectType, problem);
                }
                return self.within(" in a custom scalar", |check| check.untyped(value));
            }
            (Some(InputObjectTypeDefinition), ObjectValue) => return self.object(value, ty),
            (None, _) => return self.untyped(value),
            (_, ListValue) => "a list for a type that is no list",
            (Some(InputObjectTypeDefinition), _) => "a scalar or enum value for an input object",
            (_, ObjectValue) => "an object for a scalar or an enum",
            (Some(EnumTypeDefinition), EnumValue) => {
                match self.types.member(ty, EnumValueDefinition, value.text()) {
                    Some(_) => return,
                    None => "a value that its enum lacks",
                }
            }
            (Some(EnumTypeDefinition), _) => "a scalar value for an enum",
            (_, EnumValue) => "an enum value for a built-in scalar",
            (_, kind) => match (ty, kind) {
                ("Int", IntValue) if value.text().parse::<i32>().is_err() => {
                    "an `Int` beyond 32 bits"
                }
                ("Float", IntValue | FloatValue)
                    if !value.text().parse().is_ok_and(f64::is_finite) =>
                {
                    "a `Float` that is not finite"
                }
                ("Int" | "Float" | "ID", IntValue)
                | ("Float", FloatValue)
                | ("String" | "ID", StringValue)
                | ("Boolean", BooleanValue) => return,
                _ => "a scalar value of the wrong type",
            },
        };
        self.forbid(ValuesOfCorrectType, problem);
    }

    fn object(&mut self, object: Node<'t>, ty: &'t str) {
        self.fields_are_unique(object);
        let is_one_of = self.types.member(ty, Kind::Directive, "oneOf").is_some();
        for field in object.children() {
            let definition = self
                .types
                .member(ty, Kind::InputValueDefinition, name_of(field));
            if definition.is_none() {
                self.forbid(InputObjectFieldNames, "an undefined input field");
            }
            self.within(" in an input object", |check| {
                check.input(field, definition, is_one_of)
            });
        }
        let is_given = |it: Node<'_>| object.children().any(|given| name_of(given) == name_of(it));
        if (self.types.members(ty, Kind::InputValueDefinition))
            .any(|it| is_required(it) && !is_given(it))
        {
            self.forbid(InputObjectRequiredFields, "a missing required input field");
        }
        let values: Vec<_> = object.children().filter_map(value_of).collect();
        if is_one_of && !matches!(values[..], [only] if only.kind() != Kind::NullValue) {
            let problem = "a `@oneOf` object without exactly one non-null field";
            self.forbid_on(Footing::SinceSeptember2025, ValuesOfCorrectType, problem);
        }
    }
}
