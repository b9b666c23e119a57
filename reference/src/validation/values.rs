//! The rules on values, with the input coercion of section 3.

use super::Problem::*;
use crate::schema::{BUILT_IN_SCALARS, InputValue, Type, TypeRef};
use crate::{Kind, Node};

use super::variables::Usage;
use super::{Check, Site, has_a_repeat, lacks_a_required};

impl<'t> Check<'t> {
    /// Checks the value of an argument or an object field against its definition, if it has one.
    pub fn input(&mut self, holder: Node<'t>, definition: Option<&'t InputValue>, is_one_of: bool) {
        let Some(value) = holder.value() else {
            return;
        };
        match definition {
            Some(definition) if value.kind() == Kind::Variable => self.usages.push(Usage {
                variable: value,
                ty: definition.ty.clone(),
                has_default: definition.written_default.is_some(),
                is_one_of,
                is_nested: holder.kind() == Kind::ObjectField,
            }),
            Some(definition) => self.value(value, &definition.ty),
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
        if has_a_repeat(object.children().map(Node::name_or_empty)) {
            self.forbid(RepeatedInputField);
        }
    }

    pub fn value(&mut self, value: Node<'t>, ty: &TypeRef) {
        match (value.kind(), ty.nullable()) {
            (Kind::Variable, _) => self.usages.push(Usage {
                variable: value,
                ty: ty.clone(),
                has_default: false,
                is_one_of: false,
                is_nested: true,
            }),
            (Kind::NullValue, _) if ty.is_non_null() => {
                self.forbid(NullForNonNull);
            }
            (Kind::NullValue, _) => {}
            (Kind::ListValue, TypeRef::List(item_type)) => self.within(Site::List, |check| {
                value
                    .children()
                    .for_each(|item| check.value(item, item_type));
            }),
            (_, TypeRef::List(item_type)) => self.within(Site::ListOfOne, |check| {
                check.value(value, item_type);
            }),
            _ => self.value_of_named_type(value, ty.name()),
        }
    }

    fn value_of_named_type(&mut self, value: Node<'t>, ty: &str) {
        use Kind::*;
        let is_built_in = BUILT_IN_SCALARS.contains(&ty);
        let problem = match (self.schema.named(ty), value.kind()) {
            (Some(Type::Scalar), _) if !is_built_in => {
                // What it takes is the service's choice, and with none to ask, validators guess.
                if matches!(value.kind(), ListValue | ObjectValue) {
                    self.forbid(CompoundCustomScalar);
                }
                return self.within(Site::CustomScalar, |check| check.untyped(value));
            }
            (Some(Type::Input { fields, is_one_of }), ObjectValue) => {
                return self.object(value, fields, *is_one_of);
            }
            (None, _) => return self.untyped(value),
            (_, ListValue) => ListForNoList,
            (Some(Type::Input { .. }), _) => LeafForObject,
            (_, ObjectValue) => ObjectForLeaf,
            (Some(Type::Enum { values }), EnumValue)
                if values.iter().any(|it| it == value.text()) =>
            {
                return;
            }
            (Some(Type::Enum { .. }), EnumValue) => UnknownEnumValue,
            (Some(Type::Enum { .. }), _) => ScalarForEnum,
            (_, EnumValue) => EnumForScalar,
            (_, kind) => match (ty, kind) {
                ("Int", IntValue) if value.text().parse::<i32>().is_err() => IntOutOfRange,
                ("Float", IntValue | FloatValue)
                    if !value.text().parse().is_ok_and(f64::is_finite) =>
                {
                    InfiniteFloat
                }
                ("Int" | "Float" | "ID", IntValue)
                | ("Float", FloatValue)
                | ("String" | "ID", StringValue)
                | ("Boolean", BooleanValue) => return,
                _ => WrongScalar,
            },
        };
        self.forbid(problem);
    }

    fn object(&mut self, object: Node<'t>, fields: &'t [InputValue], is_one_of: bool) {
        self.fields_are_unique(object);
        for field in object.children() {
            let definition = fields.iter().find(|it| it.name == field.name_or_empty());
            if definition.is_none() {
                self.forbid(UnknownInputField);
            }
            self.within(Site::InputObject, |check| {
                check.input(field, definition, is_one_of)
            });
        }
        if lacks_a_required(fields, object.children()) {
            self.forbid(MissingInputField);
        }
        let values: Vec<_> = object.children().filter_map(Node::value).collect();
        if is_one_of && !matches!(values[..], [only] if only.kind() != Kind::NullValue) {
            self.forbid(NotOneField);
        }
    }
}
