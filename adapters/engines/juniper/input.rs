//! Reads arguments as a resolver's Rust types would. Lists and built-in scalars go through
//! Juniper's own conversions. Input objects and enums follow what its derive macros generate.

use gqlconform_wiring::{Arguments, InputValue as Definition, Model, Type, TypeRef};
use juniper::{
    DefaultScalarValue, FieldError, FieldResult, FromInputValue, ID, InputValue, IntoFieldError,
    ParseScalarResult, ParseScalarValue, ScalarToken,
};
use serde_json::Value;

/// Any value, to be read once its type is known.
pub struct Unread(InputValue);

impl FromInputValue for Unread {
    type Error = FieldError;

    fn from_input_value(value: &InputValue) -> FieldResult<Self> {
        Ok(Self(value.clone()))
    }
}

impl ParseScalarValue for Unread {
    fn from_str(token: ScalarToken<'_>) -> ParseScalarResult {
        <String as ParseScalarValue>::from_str(token)
            .or_else(|_| <i32 as ParseScalarValue>::from_str(token))
            .or_else(|_| <f64 as ParseScalarValue>::from_str(token))
    }
}

/// An input object, whose fields are read once their types are known.
pub struct AnyObject;

impl FromInputValue for AnyObject {
    type Error = FieldError;

    fn from_input_value(value: &InputValue) -> FieldResult<Self> {
        Ok(value
            .to_object_value()
            .map(|_| Self)
            .ok_or("not an input object")?)
    }
}

/// A variable gives an enum value as a string.
pub fn enum_name(value: &InputValue) -> FieldResult<String> {
    match value.as_enum_value() {
        Some(name) => Ok(name.to_owned()),
        None => convert::<String>(value),
    }
}

/// An object with one entry, which is not null.
pub struct OneOf;

impl FromInputValue for OneOf {
    type Error = FieldError;

    fn from_input_value(value: &InputValue) -> FieldResult<Self> {
        match value {
            InputValue::Object(entries) if entries.len() == 1 && !entries[0].1.item.is_null() => {
                Ok(Self)
            }
            _ => Err("exactly one key must be specified".into()),
        }
    }
}

/// Juniper has put in the defaults of the arguments.
pub fn read_arguments(
    model: &Model,
    definitions: &[Definition],
    given: &juniper::Arguments,
) -> FieldResult<Arguments> {
    read_entries(definitions, |definition| {
        let value = given.get_input_value(&definition.name)?;
        Some(read(model, &definition.ty, &value.item))
    })
}

fn read_entries(
    definitions: &[Definition],
    value_of: impl Fn(&Definition) -> Option<FieldResult<Value>>,
) -> FieldResult<Arguments> {
    let mut entries = Arguments::new();
    for definition in definitions {
        if let Some(value) = value_of(definition) {
            entries.insert(definition.name.clone(), value?);
        } else if definition.ty.is_non_null() {
            return Err(format!("missing `{}`", definition.name).into());
        }
    }
    Ok(entries)
}

fn read(model: &Model, ty: &TypeRef, value: &InputValue) -> FieldResult<Value> {
    match ty {
        TypeRef::NonNull(_) if value.is_null() => Err("null for a non-null type".into()),
        TypeRef::NonNull(inner) => read(model, inner, value),
        _ if value.is_null() => Ok(Value::Null),
        TypeRef::List(item) => {
            let items = convert::<Vec<Unread>>(value)?;
            items.iter().map(|it| read(model, item, &it.0)).collect()
        }
        TypeRef::Named(name) => read_named(model, name, value),
    }
}

fn read_named(model: &Model, name: &str, value: &InputValue) -> FieldResult<Value> {
    Ok(match (name, model.types.get(name)) {
        ("Int", _) => convert::<i32>(value)?.into(),
        ("Float", _) => convert::<f64>(value)?.into(),
        ("Boolean", _) => convert::<bool>(value)?.into(),
        ("String", _) => convert::<String>(value)?.into(),
        ("ID", _) => convert::<ID>(value)?.to_string().into(),
        (_, Some(Type::Enum { .. })) => enum_name(value)?.into(),
        (_, Some(Type::Input { fields, is_one_of })) => {
            if *is_one_of {
                convert::<OneOf>(value)?;
            }
            let given = value.to_object_value().ok_or("not an input object")?;
            let entries = read_entries(fields, |field| match given.get(field.name.as_str()) {
                Some(value) => Some(read(model, &field.ty, value)),
                None => model.default_of(field).map(Ok),
            });
            entries?.into()
        }
        _ => name.into(),
    })
}

fn convert<T>(value: &InputValue) -> FieldResult<T>
where
    T: FromInputValue<DefaultScalarValue, Error: IntoFieldError>,
{
    value.convert().map_err(IntoFieldError::into_field_error)
}
