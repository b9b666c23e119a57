//! Arguments as a resolver echoes them. Only what the spec leaves to the service is evened out. A
//! value that does not fit its type stays as the engine gave it, so that the fault shows.

use serde_json::Value;

use super::Arguments;
use crate::schema::{InputValue, Model, Type, TypeRef};

impl Model {
    pub(crate) fn echo(&self, definitions: &[InputValue], given: &Arguments) -> Value {
        let entries = given.iter().map(|(name, value)| {
            let echoed = match definitions.iter().find(|it| it.name == *name) {
                Some(definition) => self.echo_value(&definition.ty, value),
                None => value.clone(),
            };
            (name.clone(), echoed)
        });
        Value::Object(entries.collect())
    }

    pub(crate) fn echo_value(&self, ty: &TypeRef, value: &Value) -> Value {
        match (ty.nullable(), value) {
            (_, Value::Null) => Value::Null,
            (TypeRef::List(item), Value::Array(items)) => {
                items.iter().map(|it| self.echo_value(item, it)).collect()
            }
            (TypeRef::Named(name), Value::Number(number)) if name == "ID" && !number.is_f64() => {
                number.to_string().into()
            }
            (TypeRef::Named(name), _) => match (self.types.get(name), value) {
                (Some(Type::Scalar), _) => name.as_str().into(),
                (Some(Type::Input { fields, .. }), Value::Object(given)) => {
                    self.echo(fields, given)
                }
                _ => value.clone(),
            },
            _ => value.clone(),
        }
    }
}
