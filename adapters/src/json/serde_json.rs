//! `serde_json::Value`, with the crate's default way of reading numbers and its recursion limit.

use std::io::Read;

use graphql_fuzz::Rejection;
use graphql_fuzz::json::{
    Candidate, Edit, Number, Print, Step, Stream, StreamMany, Suite, Target, ToValue, Value,
};
use serde_json::{Deserializer, Value as Json};

pub(super) fn suite() -> Suite {
    Suite::new(
        Candidate::new(SerdeJson)
            .with_print()
            .with_stream()
            .with_stream_many()
            .with_edit(),
    )
}

struct SerdeJson;

pub(super) fn number(number: &serde_json::Number) -> Value {
    let float = || Number::Float(number.as_f64().unwrap_or(f64::NAN));
    Value::Number(number.as_i128().map_or_else(float, Number::Integer))
}

/// A JSON Pointer (RFC 6901), which is how the crate takes a path.
fn pointer(path: &[Step]) -> String {
    let token = |step: &Step| match step {
        Step::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
        Step::Index(index) => format!("/{index}"),
    };
    path.iter().map(token).collect()
}

impl Target for SerdeJson {
    type Document<'a> = Json;

    fn parse(&self, input: &[u8]) -> Result<Json, Rejection> {
        Ok(serde_json::from_slice(input)?)
    }
}

impl ToValue for SerdeJson {
    fn to_value(&self, document: &Json) -> Value {
        match document {
            Json::Null => Value::Null,
            Json::Bool(boolean) => Value::Boolean(*boolean),
            Json::Number(it) => number(it),
            Json::String(string) => Value::String(string.clone()),
            Json::Array(elements) => {
                Value::Array(elements.iter().map(|it| self.to_value(it)).collect())
            }
            Json::Object(members) => Value::Object(
                members
                    .iter()
                    .map(|(key, it)| (key.clone(), self.to_value(it)))
                    .collect(),
            ),
        }
    }
}

impl Print for SerdeJson {
    fn print(&self, document: &Json) -> Result<Vec<u8>, Rejection> {
        Ok(serde_json::to_vec(document)?)
    }
}

impl Stream for SerdeJson {
    fn parse_stream(&self, stream: &mut dyn Read) -> Result<Json, Rejection> {
        Ok(serde_json::from_reader(stream)?)
    }
}

impl StreamMany for SerdeJson {
    fn parse_many(&self, stream: &mut dyn Read) -> Result<Vec<Json>, Rejection> {
        Ok(Deserializer::from_reader(stream)
            .into_iter()
            .collect::<Result<_, _>>()?)
    }
}

/// `IndexMut` is not used, as it is documented to panic where a path leads nowhere.
impl Edit for SerdeJson {
    fn get(&self, document: &Json, path: &[Step]) -> Option<Value> {
        document.pointer(&pointer(path)).map(|it| self.to_value(it))
    }

    fn set(&self, document: &mut Json, path: &[Step], value: Json) -> bool {
        if let Some(old) = document.pointer_mut(&pointer(path)) {
            *old = value;
        } else if let [parent @ .., Step::Key(key)] = path
            && let Some(Json::Object(members)) = document.pointer_mut(&pointer(parent))
        {
            members.insert(key.clone(), value);
        } else {
            return false;
        }
        true
    }

    fn delete(&self, document: &mut Json, path: &[Step]) -> bool {
        let Some((last, parent)) = path.split_last() else {
            return false;
        };
        match (document.pointer_mut(&pointer(parent)), last) {
            (Some(Json::Object(members)), Step::Key(key)) => members.remove(key).is_some(),
            (Some(Json::Array(elements)), &Step::Index(index)) if index < elements.len() => {
                elements.remove(index);
                true
            }
            _ => false,
        }
    }
}
