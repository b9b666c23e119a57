//! A router's last step: the client's operation, run on all that was fetched.

use std::cell::RefCell;

use gqlconform_reference::execution::{Json, Request, execute_with};
use gqlconform_reference::schema::{Schema, TypeRef};
use gqlconform_reference::wiring::{self, Leaf, Object};
use serde_json::Value;

use crate::subgraphs::TYPENAME;

struct Projection<'d> {
    schema: &'d Schema,
    objects: RefCell<Vec<&'d Value>>,
}

/// The response's `data`. A field that was not fetched is null.
pub fn project(schema: &Schema, request: Request<'_>, data: &Value) -> Json {
    let projection = Projection {
        schema,
        objects: RefCell::new(vec![data]),
    };
    let trace = execute_with(schema, request, &|parent, response_name, field, _| {
        let parent = projection.objects.borrow()[parent.number()];
        projection.value(&field.ty, parent.get(response_name)?)
    });
    (trace.ok().and_then(|it| it.result.ok())).map_or(Json::NULL, |it| it.data())
}

impl<'d> Projection<'d> {
    /// `None` if it does not have the type's shape.
    fn value(&self, ty: &TypeRef, value: &'d Value) -> Option<wiring::Value> {
        Some(wiring::Value::Leaf(match (ty.nullable(), value) {
            (_, Value::Null) => return Some(wiring::Value::Null),
            (TypeRef::List(item), Value::Array(items)) => {
                return (items
                    .iter()
                    .map(|it| self.value(item, it))
                    .collect::<Option<_>>())
                .map(wiring::Value::List);
            }
            (TypeRef::Named(declared), Value::Object(object))
                if self.schema.is_composite(declared) =>
            {
                let told = object.get(TYPENAME).and_then(Value::as_str);
                let told = told.filter(|it| self.schema.is_within(it, declared));
                let mut objects = self.objects.borrow_mut();
                objects.push(value);
                return Some(wiring::Value::Object(Object::numbered(
                    told.unwrap_or(declared),
                    objects.len() - 1,
                )));
            }
            (TypeRef::List(_), _) | (_, Value::Array(_) | Value::Object(_)) => return None,
            (_, Value::Bool(truth)) => Leaf::Boolean(*truth),
            (_, Value::String(text)) => Leaf::Text(text.clone()),
            (_, Value::Number(number)) => match number.as_i64() {
                Some(whole) => Leaf::Int(whole.try_into().ok()?),
                None => Leaf::Float(number.as_f64()?),
            },
        }))
    }
}
