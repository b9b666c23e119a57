//! How a response differs from a trace, beyond what the spec allows: any order of errors, any
//! choice among the errors within a place that became null, and any spelling of numbers.

use gqlconform_reference::execution::{Content, Json, Note, Notes, Place, Stop, are_alike};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Accepts(Stop),
    Refuses,
    Malformed,

    /// A value is absent or null.
    Lost,
    /// An object with no fields is null.
    EmptyObjectLost,
    /// A field that failed is absent, and not null.
    FailureOmitted,
    /// An object whose fields all failed is null, and it or its parent should not be. That may be
    /// a fault of propagation, or the two faults above together. A case with a further field tells.
    Ambiguous,
    /// A place has a value though it raised an error.
    NoFailure,
    /// A non-null place failed, and its parent did not.
    NotPropagated,
    ExtraField,
    WrongValue,
    /// The echo differs.
    Arguments,
    /// The count in a mutation's path differs.
    Turn,
    KeyOrder,

    ErrorWithoutPath,
    PathWithoutIndexes,
    StrayError,
    RepeatedError,
    MissingError,

    /// Within `__schema` or `__type`, which [`compare`] leaves alone.
    Introspection,
}

impl Symptom {
    /// Whether it can show in one sort of place alone, and so says what brings it on.
    pub fn is_telling(self) -> bool {
        matches!(
            self,
            Self::EmptyObjectLost | Self::FailureOmitted | Self::PathWithoutIndexes
        )
    }

    /// Whether it can bring on others: a field that is lost takes its errors and its place along.
    pub fn has_consequences(self) -> bool {
        matches!(
            self,
            Self::Lost | Self::ExtraField | Self::WrongValue | Self::Arguments | Self::Turn
        )
    }
}

/// A symptom, with the notes on the way to its place and within it.
pub type Difference = (Symptom, Notes);

pub const MALFORMED: Difference = (Symptom::Malformed, Notes::NONE);

/// The first difference in the data, or else in the errors, or else in the order of keys.
pub fn compare(root: &Place, response: &str) -> Result<(), Difference> {
    let response: Json = serde_json::from_str(response).map_err(|_| MALFORMED)?;
    let errors = match response.get("errors") {
        None => &[][..],
        Some(Json::List(errors)) if !errors.is_empty() => errors.as_slice(),
        Some(_) => return Err(MALFORMED),
    };
    let data = response.get("data").filter(|it| !it.repeats_a_key());
    let data = data.ok_or(MALFORMED)?;
    compare_data(root, Some(data), Notes::default())?;
    compare_errors(root, errors).map_err(|symptom| (symptom, root.all_notes))?;
    compare_order(root, data)
}

fn at<'j>(data: &'j Json, segment: &Value) -> Option<&'j Json> {
    match data {
        Json::List(items) => items.get(usize::try_from(segment.as_u64()?).ok()?),
        _ => data.get(segment.as_str()?),
    }
}

fn compare_data(place: &Place, data: Option<&Json>, above: Notes) -> Result<(), Difference> {
    if place.introspected.is_some() {
        return Ok(());
    }
    let differs = |symptom| Err((symptom, above | place.all_notes));
    let data = match (data, &place.content) {
        (None, _) if place.has_failed => return differs(Symptom::FailureOmitted),
        (Some(Json::Plain(Value::Null)), _) if place.has_failed => return Ok(()),
        (Some(data), _) if place.has_failed => return Err(survival(place, data, above)),
        (Some(Json::Plain(Value::Null)), Content::Plain(Value::Null)) => return Ok(()),
        (Some(Json::Plain(Value::Null)), Content::Object(fields)) if fields.is_empty() => {
            return differs(Symptom::EmptyObjectLost);
        }
        (Some(Json::Plain(Value::Null)), _) if place.has_only_failed_fields() => {
            return differs(Symptom::Ambiguous);
        }
        (None | Some(Json::Plain(Value::Null)), _) => return differs(Symptom::Lost),
        (Some(data), _) => data,
    };
    match (&place.content, data) {
        (Content::Plain(expected), Json::Plain(seen)) => {
            return leaf_symptom(expected, seen).map_or(Ok(()), differs);
        }
        (Content::List(items), Json::List(seen)) if items.len() == seen.len() => {}
        (Content::Object(fields), Json::Object(seen)) => {
            let is_extra = |(key, _): &(String, Json)| fields.iter().all(|it| it.0 != *key);
            if seen.iter().any(is_extra) {
                return Err((Symptom::ExtraField, above | place.notes));
            }
        }
        _ => return differs(Symptom::WrongValue),
    }
    let above = above | place.notes;
    let mut children = place.children();
    match children.try_for_each(|(segment, it)| compare_data(it, at(data, &segment), above)) {
        // A mutation's turn depends on the fields before it.
        Err((Symptom::Turn, _)) => differs(Symptom::Turn),
        result => result,
    }
}

/// Why `data` stands in a place that failed.
fn survival(place: &Place, data: &Json, above: Notes) -> Difference {
    let above = above | place.notes;
    let Some((segment, culprit)) = place.children().find(|it| it.1.fails_its_parent()) else {
        return (Symptom::NoFailure, above);
    };
    match at(data, &segment) {
        None => (Symptom::FailureOmitted, above | culprit.notes),
        Some(Json::Plain(Value::Null)) if culprit.has_only_failed_fields() => {
            (Symptom::Ambiguous, above)
        }
        Some(Json::Plain(Value::Null)) => (Symptom::NotPropagated, above | culprit.notes),
        Some(data) => survival(culprit, data, above),
    }
}

fn leaf_symptom(expected: &Value, seen: &Value) -> Option<Symptom> {
    if are_alike(expected, seen) {
        return None;
    }
    let (Some(expected), Some(seen)) = (expected.as_str(), seen.as_str()) else {
        return Some(Symptom::WrongValue);
    };
    let ((path, echo), (seen_path, seen_echo)) = (split_echo(expected), split_echo(seen));
    if path != seen_path {
        let untimed = |path: &str| path.replace(|it: char| it.is_ascii_digit(), "");
        let is_the_turn = path.contains('#') && untimed(path) == untimed(seen_path);
        return Some(if is_the_turn {
            Symptom::Turn
        } else {
            Symptom::WrongValue
        });
    }
    let echoes = echo.zip(seen_echo);
    (!echoes.is_some_and(|(echo, seen)| are_alike(&echo, &seen))).then_some(Symptom::Arguments)
}

fn split_echo(text: &str) -> (&str, Option<Value>) {
    let (path, echo) = text.split_at(text.find('{').unwrap_or(text.len()));
    (path, serde_json::from_str(echo).ok())
}

fn compare_errors(root: &Place, errors: &[Json]) -> Result<(), Symptom> {
    let possible = root.error_paths();
    let mut reported = Vec::new();
    for error in errors {
        let path = error.get("path").ok_or(Symptom::ErrorWithoutPath)?;
        let path: Vec<Value> = serde_json::to_value(path)
            .and_then(serde_json::from_value)
            .map_err(|_| Symptom::Malformed)?;
        if !possible.contains(&path) {
            let has_its_keys = |it: &Vec<Value>| it.iter().filter(|it| it.is_string()).eq(&path);
            return Err(match possible.iter().any(has_its_keys) {
                true => Symptom::PathWithoutIndexes,
                false => Symptom::StrayError,
            });
        }
        if reported.contains(&path) {
            return Err(Symptom::RepeatedError);
        }
        reported.push(path);
    }
    let reported: Vec<_> = reported.iter().map(Vec::as_slice).collect();
    match is_accounted_for(root, &reported) {
        true => Ok(()),
        false => Err(Symptom::MissingError),
    }
}

/// Whether each failure that shows in the data has an error that leads to it. `paths` start here.
fn is_accounted_for(place: &Place, paths: &[&[Value]]) -> bool {
    if matches!(place.content, Content::Error) || !place.all_notes.has(Note::Raised) {
        return !place.has_failed || !paths.is_empty();
    }
    let is_sound = |(segment, child): (Value, &Place)| {
        let within = paths.iter().filter_map(|path| path.split_first());
        let within = within.filter(|(first, _)| **first == segment);
        is_accounted_for(child, &within.map(|(_, rest)| rest).collect::<Vec<_>>())
    };
    if place.has_failed {
        let mut culprits = place.children().filter(|it| it.1.fails_its_parent());
        culprits.any(is_sound)
    } else {
        place.children().all(is_sound)
    }
}

/// The data is right but for this.
fn compare_order(place: &Place, data: &Json) -> Result<(), Difference> {
    if place.introspected.is_some() {
        return Ok(());
    }
    if let (Content::Object(fields), Json::Object(seen)) = (&place.content, data) {
        let mut pairs = fields.iter().zip(seen);
        if pairs.any(|(field, seen)| field.0 != seen.0) {
            return Err((Symptom::KeyOrder, place.all_notes));
        }
    }
    place.children().try_for_each(|(segment, child)| {
        let Some(data) = at(data, &segment) else {
            return Ok(());
        };
        compare_order(child, data).map_err(|(symptom, notes)| (symptom, notes | place.notes))
    })
}
