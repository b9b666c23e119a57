//! The spec's input coercion. It gives engines their default values, and tells execution why a
//! value is what it is. No engine's arguments or variables pass through it.

use serde_json::Value;

use crate::schema::{InputValue, Model, Type, TypeRef};
use crate::wiring::Arguments;
use crate::{Kind, Node};

/// Defaults that lead to each other deeper than this form a cycle.
const DEEPEST: usize = 256;

/// Something that coercion had to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// Took `1` for `[1]`.
    ListOfOne,
    /// Gave an input field its default.
    FieldDefault,
    /// Did so for a non-null field.
    NonNullFieldDefault,
    /// Did either within a default value.
    WithinDefault,
    /// Took `1.0` for an `Int`.
    WholeFloat,
    OneOf,
    /// Left a variable with no value out of an object, or took it for null in a list.
    UnsetVariable,
}

/// Why a value does not coerce.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    Null,
    Scalar,
    EnumValue,
    NotAnObject,
    UnknownField,
    MissingField,
    OneOf,
    /// The spec leaves it to the service, only advises, or differs between editions.
    Open,
}

/// A literal as JSON, or nothing if it is a variable that `variable` has no value for.
pub fn literal_value(
    literal: Node,
    variable: &impl Fn(&str) -> Option<Value>,
    note: &mut dyn FnMut(Step),
) -> Option<Value> {
    let text = literal.text();
    let mut part = |node| {
        let value = literal_value(node, variable, note);
        if value.is_none() {
            note(Step::UnsetVariable);
        }
        value
    };
    Some(match literal.kind() {
        Kind::Variable => variable(literal.name()?)?,
        Kind::NullValue => Value::Null,
        Kind::BooleanValue => (text == "true").into(),
        Kind::IntValue | Kind::FloatValue => match text.parse::<i64>() {
            Ok(integer) if literal.kind() == Kind::IntValue => integer.into(),
            _ => text.parse::<f64>().ok().into(),
        },
        Kind::ListValue => (literal.children())
            .map(|item| part(item).unwrap_or_default())
            .collect(),
        Kind::ObjectValue => (literal.children())
            .filter_map(|field| {
                let value = part(field.children().last()?)?;
                Some((field.name()?, value))
            })
            .collect(),
        _ => text.into(),
    })
}

struct Coercion<'a> {
    model: &'a Model,
    note: &'a mut dyn FnMut(Step),
    depth: usize,
    is_within_default: bool,
}

impl Model {
    pub fn coerce(
        &self,
        ty: &TypeRef,
        value: &Value,
        note: &mut dyn FnMut(Step),
    ) -> Result<Value, Misfit> {
        self.coercion(note).value(ty, value)
    }

    /// As [`Model::coerce`], for a default value.
    pub fn coerce_default(
        &self,
        ty: &TypeRef,
        written: &Value,
        note: &mut dyn FnMut(Step),
    ) -> Result<Value, Misfit> {
        self.coercion(note).default(ty, written)
    }

    /// What to give an API that builds schemas, which takes a value and not a literal.
    pub fn default_of(&self, definition: &InputValue) -> Option<Value> {
        let written = definition.written_default.as_ref()?;
        let coerced = self.coerce_default(&definition.ty, written, &mut |_| {});
        Some(coerced.unwrap_or_else(|_| written.clone()))
    }

    fn coercion<'a>(&'a self, note: &'a mut dyn FnMut(Step)) -> Coercion<'a> {
        Coercion {
            model: self,
            note,
            depth: 0,
            is_within_default: false,
        }
    }
}

impl Coercion<'_> {
    fn default(&mut self, ty: &TypeRef, written: &Value) -> Result<Value, Misfit> {
        let was_within = std::mem::replace(&mut self.is_within_default, true);
        let value = self.value(ty, written);
        self.is_within_default = was_within;
        value
    }

    fn fill_in(&mut self, step: Step) {
        (self.note)(step);
        if self.is_within_default {
            (self.note)(Step::WithinDefault);
        }
    }

    fn value(&mut self, ty: &TypeRef, value: &Value) -> Result<Value, Misfit> {
        match (ty, value) {
            (TypeRef::NonNull(_), Value::Null) => Err(Misfit::Null),
            (TypeRef::NonNull(inner), _) => self.value(inner, value),
            (_, Value::Null) => Ok(Value::Null),
            (TypeRef::List(item), Value::Array(items)) => {
                let is_nested = matches!(item.nullable(), TypeRef::List(_));
                let items = items.iter().map(|it| match it {
                    Value::Null | Value::Array(_) => self.value(item, it),
                    // October 2021 refuses `[1]` for `[[Int]]`, and September 2025 takes it.
                    _ if is_nested => Err(Misfit::Open),
                    _ => self.value(item, it),
                });
                items.collect()
            }
            (TypeRef::List(item), _) => {
                self.fill_in(Step::ListOfOne);
                Ok(vec![self.value(item, value)?].into())
            }
            (TypeRef::Named(name), _) => match self.model.types.get(name) {
                Some(Type::Enum { values }) if values.iter().any(|it| value == it) => {
                    Ok(value.clone())
                }
                Some(Type::Enum { .. }) => Err(Misfit::EnumValue),
                Some(Type::Input { fields, is_one_of }) => {
                    let given = value.as_object().ok_or(Misfit::NotAnObject)?;
                    self.object(fields, *is_one_of, given).map(Value::Object)
                }
                Some(_) if value.is_string() => Ok(value.clone()),
                Some(_) => Err(Misfit::Open),
                None => self.built_in(name, value),
            },
        }
    }

    fn object(
        &mut self,
        fields: &[InputValue],
        is_one_of: bool,
        given: &Arguments,
    ) -> Result<Arguments, Misfit> {
        if self.depth == DEEPEST {
            return Err(Misfit::Open);
        }
        if !given
            .keys()
            .all(|key| fields.iter().any(|it| it.name == *key))
        {
            return Err(Misfit::UnknownField);
        }
        if is_one_of {
            (self.note)(Step::OneOf);
            if given.len() != 1 || given.values().any(Value::is_null) {
                return Err(Misfit::OneOf);
            }
        }
        self.depth += 1;
        let mut object = Arguments::new();
        for field in fields {
            let value = match (given.get(&field.name), &field.written_default) {
                (Some(value), _) => self.value(&field.ty, value)?,
                (None, Some(written)) => {
                    self.fill_in(Step::FieldDefault);
                    if field.ty.is_non_null() {
                        (self.note)(Step::NonNullFieldDefault);
                    }
                    self.default(&field.ty, written)?
                }
                (None, None) if field.ty.is_non_null() => return Err(Misfit::MissingField),
                (None, None) => continue,
            };
            object.insert(field.name.clone(), value);
        }
        self.depth -= 1;
        Ok(object)
    }

    fn built_in(&mut self, name: &str, value: &Value) -> Result<Value, Misfit> {
        let whole = value.as_f64().filter(|number| number.fract() == 0.0);
        let small = whole.and_then(|number| i32::try_from(number as i64).ok());
        match (name, value, whole) {
            ("String" | "ID", Value::String(_), _) | ("Boolean", Value::Bool(_), _) => {
                Ok(value.clone())
            }
            // An integer may be "outside the available precision".
            ("Float", _, Some(number)) if !value.is_f64() && number.abs() > 1e15 => {
                Err(Misfit::Open)
            }
            ("Float", Value::Number(number), _) => Ok(number.as_f64().into()),
            ("Int", _, Some(_)) => {
                if value.is_f64() {
                    (self.note)(Step::WholeFloat);
                }
                small.map(Value::from).ok_or(Misfit::Open)
            }
            // `4.0` is an integer in JSON, and yet the spec's example of what is no ID.
            ("ID", _, Some(_)) => match small {
                Some(integer) if !value.is_f64() => Ok(integer.to_string().into()),
                _ => Err(Misfit::Open),
            },
            _ => Err(Misfit::Scalar),
        }
    }
}
