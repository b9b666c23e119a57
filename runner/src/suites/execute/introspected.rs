//! How an answer to introspection differs from a trace, beyond what the spec leaves open.

use gqlconform_reference::execution::{Content, Freedom, Json, Place};
use gqlconform_reference::schema::Schema;
use graphql_fuzz::Class;
use serde_json::Value;

use crate::suites::Cause;
use crate::terminal::message_excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum How {
    Null,
    NotNull,
    Lacks,
    Extra,
    Wrong,
}

#[derive(Debug)]
pub struct Mismatch {
    /// Such as `__Type.fields`.
    field: String,
    how: How,
    /// The way to it, with items by their names.
    path: Vec<String>,
    expected: Json,
    seen: Json,
}

/// What September 2025 added.
const LATER_FIELDS: [&str; 3] = [
    "__Type.isOneOf",
    "__InputValue.isDeprecated",
    "__InputValue.deprecationReason",
];

impl Mismatch {
    /// Findings' ids are made of it, so it must never change.
    pub fn key(&self) -> String {
        if self.lacks_a_type() {
            return "introspection lacks a type".into();
        }
        let how = match self.how {
            How::Null => "null",
            How::NotNull => "not-null",
            How::Lacks => "lacks",
            How::Extra => "extra",
            How::Wrong => "wrong",
        };
        format!("introspection {} {how}", self.field)
    }

    /// A service that does not know of a type shows that in two ways.
    fn lacks_a_type(&self) -> bool {
        matches!(
            (self.field.as_str(), self.how),
            ("__Schema.types", How::Lacks) | ("__type", How::Null)
        )
    }

    /// `cause`, with what is this mismatch's own.
    pub fn particular(&self, cause: Cause) -> Cause {
        let (field, path) = (&self.field, self.path.join("."));
        let [expected, seen] = [&self.expected, &self.seen]
            .map(|it| message_excerpt(&serde_json::to_string(it).unwrap_or_default()));
        let (title, expected, seen) = match self.how {
            How::Lacks => (
                format!("Leaves an item out of `{field}`"),
                format!("`{path}` holds `{expected}`."),
                "It does not.".into(),
            ),
            How::Extra => (
                format!("Lists an item too many in `{field}`"),
                format!("`{path}` has no further item."),
                format!("It holds `{seen}` too."),
            ),
            how => {
                let title = match how {
                    How::Null => format!("Gives null where `{field}` has a value"),
                    How::NotNull => format!("Gives a value where `{field}` must be null"),
                    _ => format!("Gives a wrong `{field}`"),
                };
                (
                    title,
                    format!("`{path}` is `{expected}`."),
                    format!("It is `{seen}`."),
                )
            }
        };
        Cause {
            key: self.key(),
            title: if self.lacks_a_type() {
                "Leaves a type out of introspection".into()
            } else {
                title
            },
            class: if LATER_FIELDS.contains(&field.as_str()) {
                Class::Edition
            } else {
                cause.class
            },
            expected,
            seen,
            diff: None,
            ..cause
        }
    }
}

/// `data` stands at `place`, and is right but for its introspection.
pub fn first_mismatch(schema: &Schema, place: &Place, data: Option<&Json>) -> Option<Mismatch> {
    let data = data.unwrap_or(&Json::NULL);
    let within = |step: String, child: &Place, data: Option<&Json>| {
        let mut mismatch = first_mismatch(schema, child, data)?;
        mismatch.path.insert(0, step);
        Some(mismatch)
    };
    let in_children = || {
        place
            .children()
            .find_map(|(step, child)| match (step, data) {
                (Value::String(key), _) => within(key.clone(), child, data.get(&key)),
                (index, Json::List(items)) => within(
                    index.to_string(),
                    child,
                    items.get(index.as_u64()? as usize),
                ),
                _ => None,
            })
    };
    let Some(about) = &place.introspected else {
        return (*data != Json::NULL).then(in_children)?;
    };
    let differs = |how, expected: &Place, seen: &Json| {
        let field = [about.parent, about.field].join(".");
        Some(Mismatch {
            field: field.trim_start_matches('.').to_owned(),
            how,
            path: Vec::new(),
            expected: expected.data(),
            seen: seen.clone(),
        })
    };
    match (&about.freedom, &place.content, data) {
        (Freedom::Any, ..) | (Freedom::Optional, _, Json::Plain(Value::Null)) => None,
        (_, Content::Plain(Value::Null), Json::Plain(Value::Null)) => None,
        (_, Content::Plain(Value::Null), _) => differs(How::NotNull, place, data),
        (_, _, Json::Plain(Value::Null)) => differs(How::Null, place, data),
        (Freedom::Literal(ty, value), _, Json::Plain(Value::String(text)))
            if schema.is_literal_of(text, ty, value) =>
        {
            None
        }
        (_, Content::Plain(expected), Json::Plain(seen)) if expected == seen => None,
        (_, Content::Object(_), Json::Object(_)) => in_children(),
        (Freedom::Set { name_key, is_open }, Content::List(items), Json::List(seen)) => {
            let name_of = |item: &Json| match (name_key, item) {
                (Some(key), _) => item.get(key).cloned().unwrap_or(Json::NULL),
                (None, Json::Plain(_)) => item.clone(),
                (None, _) => Json::NULL,
            };
            let mut unpaired: Vec<_> = seen.iter().map(|it| (name_of(it), it)).collect();
            let mut paired = Vec::new();
            for item in items {
                let (name, about) = (name_of(&item.data()), item.introspected.as_ref());
                let Some(at) = unpaired.iter().position(|it| it.0 == name) else {
                    match about.is_some_and(|it| it.freedom == Freedom::Optional) {
                        true => continue,
                        false => return differs(How::Lacks, item, data),
                    }
                };
                let step = match &name {
                    Json::Plain(Value::String(name)) => name.clone(),
                    _ => "0".into(),
                };
                if let Some(mismatch) = within(step, item, Some(unpaired.remove(at).1)) {
                    return Some(mismatch);
                }
                paired.push(name);
            }
            let extra = unpaired
                .into_iter()
                .find(|it| !is_open || paired.contains(&it.0))?;
            differs(How::Extra, place, extra.1)
        }
        _ => differs(How::Wrong, place, data),
    }
}
