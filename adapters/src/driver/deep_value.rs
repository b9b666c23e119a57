//! JSON of any depth. A plain `serde_json::Value` recurses when it is read and when it is dropped.

use std::fmt;
use std::mem::take;

use gqlconform_reference::with_room;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

pub(super) struct DeepValue(pub Value);

impl Drop for DeepValue {
    fn drop(&mut self) {
        let release = |value| drop(Self(value));
        match take(&mut self.0) {
            Value::Array(items) => with_room(|| items.into_iter().for_each(release)),
            Value::Object(fields) => with_room(|| fields.into_values().for_each(release)),
            _ => {}
        }
    }
}

impl<'de> Deserialize<'de> for DeepValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        with_room(|| deserializer.deserialize_any(DeepVisitor))
    }
}

struct DeepVisitor;

macro_rules! visit_scalars {
    ($($method:ident($scalar:ty),)*) => {$(
        fn $method<E>(self, scalar: $scalar) -> Result<DeepValue, E> {
            Ok(DeepValue(scalar.into()))
        }
    )*};
}

// Children stay wrapped until their parent is whole, so an error half way drops them safely too.
impl<'de> Visitor<'de> for DeepVisitor {
    type Value = DeepValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    visit_scalars! {
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str),
    }

    fn visit_unit<E>(self) -> Result<DeepValue, E> {
        Ok(DeepValue(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<DeepValue, A::Error> {
        let mut items: Vec<DeepValue> = Vec::new();
        while let Some(item) = seq.next_element()? {
            items.push(item);
        }
        let items = items.iter_mut().map(|item| take(&mut item.0));
        Ok(DeepValue(items.collect()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<DeepValue, A::Error> {
        let mut entries: Vec<(String, DeepValue)> = Vec::new();
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        let mut fields = Map::new();
        for (name, mut value) in entries {
            let repeated = fields.insert(name, take(&mut value.0));
            drop(repeated.map(DeepValue));
        }
        Ok(DeepValue(fields.into()))
    }
}
