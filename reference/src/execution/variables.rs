//! `CoerceVariableValues()` and `CoerceArgumentValues()`.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::{Json, Misfit, Note, Notes, Stop, literal_value};
use crate::schema::{InputValue, Model};
use crate::wiring::Arguments;
use crate::{Kind, Node};

/// A double keeps this many digits of any number.
const EXACT_DIGITS: usize = 15;

/// The variables that have a value, each with the notes on its coercion.
pub struct Variables<'m> {
    model: &'m Model,
    values: BTreeMap<String, (Value, Notes)>,
}

/// `None` unless the text is an object that means the same to every reader of JSON.
fn unambiguous(text: &str) -> Option<Arguments> {
    let mut numbers = text.split(|it: char| !it.is_ascii_digit() && !".eE+-".contains(it));
    let is_inexact = |number: &str| {
        let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, ""));
        let count = |part: &str| part.bytes().filter(u8::is_ascii_digit).count();
        let is_a_number = number.parse::<f64>().is_ok();
        is_a_number && (count(digits) > EXACT_DIGITS || count(exponent) > 2)
    };
    if numbers.any(is_inexact) || serde_json::from_str::<Json>(text).ok()?.repeats_a_key() {
        return None;
    }
    serde_json::from_str(text).ok()
}

impl<'m> Variables<'m> {
    /// Adds to `all_notes` even if it fails.
    pub fn coerce(
        model: &'m Model,
        operation: Node,
        text: Option<&str>,
        all_notes: &mut Notes,
    ) -> Result<Self, Stop> {
        let given = unambiguous(text.unwrap_or("{}")).ok_or(Stop::OPEN)?;
        let definitions = operation.children_of(Kind::VariableDefinition);
        all_notes.add_if(definitions.clone().count() > 1, Note::SeveralVariables);
        let mut values = BTreeMap::new();
        for definition in definitions.map(InputValue::read) {
            let (ty, mut notes) = (&definition.ty, Notes::default());
            let value = match (given.get(&definition.name), &definition.written_default) {
                (None, Some(written)) => {
                    notes.add(Note::VariableDefault);
                    let coerced = model.coerce_default(ty, written, &mut |it| notes.add_step(it));
                    coerced.map_err(|_| Stop::OPEN)?
                }
                (None | Some(Value::Null), _) if ty.is_non_null() => {
                    return Err(Stop::RequiredVariable);
                }
                (None, None) => continue,
                (Some(value), _) => {
                    let coerced = model.coerce(ty, value, &mut |it| notes.add_step(it));
                    *all_notes |= notes;
                    coerced.map_err(Stop::Variable)?
                }
            };
            notes.add_if(value.is_null(), Note::NullVariable);
            *all_notes |= notes;
            values.insert(definition.name, (value, notes));
        }
        Ok(Self { model, values })
    }

    /// The argument `name` of a field or a directive, with its variables filled in.
    pub fn given(&self, holder: Node, name: &str, notes: &mut Notes) -> Option<Value> {
        let mut arguments = holder.children_of(Kind::Argument);
        let literal = arguments.find(|it| it.name() == Some(name))?;
        let of_variables = Cell::new(Notes::default());
        let variable = |name: &str| {
            let (value, notes) = self.values.get(name)?;
            of_variables.set(of_variables.get() | *notes);
            Some(value.clone())
        };
        let literal = literal.children().last()?;
        let value = literal_value(literal, &variable, &mut |it| notes.add_step(it));
        notes.add_if(value.is_none(), Note::UnsetVariable);
        *notes |= of_variables.get();
        value
    }

    pub fn arguments(
        &self,
        definitions: &[InputValue],
        field: Node,
        notes: &mut Notes,
    ) -> Result<Arguments, Misfit> {
        let mut arguments = Arguments::new();
        notes.add_if(!definitions.is_empty(), Note::Arguments);
        for definition in definitions {
            let given = self.given(field, &definition.name, notes);
            let (ty, default) = (&definition.ty, definition.written_default.as_ref());
            notes.add_if(given.is_none() && default.is_some(), Note::ArgumentDefault);
            let note = &mut |step| notes.add_step(step);
            let value = match (given, default) {
                (Some(value), _) => self.model.coerce(ty, &value, note)?,
                (None, Some(written)) => self.model.coerce_default(ty, written, note)?,
                (None, None) if ty.is_non_null() => return Err(Misfit::MissingField),
                (None, None) => continue,
            };
            arguments.insert(definition.name.clone(), value);
        }
        Ok(arguments)
    }
}
