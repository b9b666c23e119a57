//! The sequences gate: each edit is made to the target's document and to a model of it.

use super::difference::difference;
use super::{Case, Fault, Gate, Part, Reading, Symptom, Trial};
use crate::json::quirks::{Quirk, quirks_of};
use crate::json::target::Editor;
use crate::json::{Action, PathEdit, Step, Target, Value};

/// What was expected, and what was seen.
type Mismatch = (String, String);

/// Whether each step is a key into an object or an index into an array, as far as the path leads.
/// If not, libraries differ: a JSON Pointer cannot tell `0` from `"0"`.
fn has_one_meaning(value: &Value, path: &[Step]) -> bool {
    let fits = |(length, step): (usize, &Step)| {
        !matches!(
            (value.get(&path[..length]), step),
            (Some(Value::Array(_)), Step::Key(_)) | (Some(Value::Object(_)), Step::Index(_))
        )
    };
    !path.is_empty() && path.iter().enumerate().all(fits)
}

fn is_predictable(text: &[u8]) -> bool {
    let quirks = quirks_of(text);
    !quirks.contains(&Quirk::RepeatedKey) && !quirks.contains(&Quirk::LoneSurrogate)
}

fn compare(expected: Option<&Value>, seen: Option<&Value>) -> Result<(), Mismatch> {
    let shown =
        |value: Option<&Value>| value.map_or_else(|| "Nothing".to_owned(), Value::to_string);
    match (expected, seen) {
        (None, None) => Ok(()),
        (Some(expected), Some(seen)) if difference(expected, seen).is_none() => Ok(()),
        _ => Err((shown(expected), shown(seen))),
    }
}

impl<T: Target> Trial<'_, T> {
    pub(super) fn sequence<'a>(&mut self, case: &'a Case, reading: &mut Reading<T::Document<'a>>) {
        let (Some(editor), Some(model)) = (&self.candidate.editor, &mut reading.value) else {
            return;
        };
        if !is_predictable(&case.input) {
            return;
        }
        self.exercise(Gate::Sequences);
        for (index, edit) in case.edits.iter().enumerate() {
            let quirks = edit.quirks(model);
            if let Err((expected, seen)) = self.edit(editor, &mut reading.document, model, edit) {
                let mut fault = Fault::new(
                    Symptom::MisEdits,
                    Gate::Sequences,
                    &case.input,
                    expected,
                    seen,
                );
                fault.case.edits = case.edits[..=index].to_vec();
                return self.note(Fault { quirks, ..fault });
            }
        }
    }

    fn edit<'a>(
        &mut self,
        editor: &Editor<T>,
        document: &mut T::Document<'a>,
        model: &mut Value,
        edit: &'a PathEdit,
    ) -> Result<(), Mismatch> {
        let (target, path) = (&self.candidate.target, edit.path.as_slice());
        let is_clear = has_one_meaning(model, path);
        let mut expected = model.clone();
        let (is_done, is_defined) = match &edit.action {
            Action::Get => {
                (self.enter)(Part::Edit);
                let seen = (editor.get)(target, document, path);
                return if is_clear {
                    compare(model.get(path), seen.as_ref())
                } else {
                    Ok(())
                };
            }
            Action::Set(text) => {
                let new = self
                    .read(text.as_bytes())
                    .filter(|_| is_predictable(text.as_bytes()));
                let Some(Reading {
                    document: new,
                    value: Some(value),
                }) = new
                else {
                    return Ok(());
                };
                // A library that pads an array up to the index is not wrong to need the memory.
                if path.iter().any(|step| matches!(step, Step::Index(1000..))) {
                    return Ok(());
                }
                (self.enter)(Part::Edit);
                (
                    (editor.set)(target, document, path, new),
                    expected.set(path, value) && is_clear,
                )
            }
            Action::Delete => {
                (self.enter)(Part::Edit);
                expected.delete(path);
                ((editor.delete)(target, document, path), is_clear)
            }
        };
        let Some(seen) = self.value_of(document) else {
            return Ok(());
        };
        // A reader may limit the characters of a key (section 9).
        let is_odd = |step: &Step| matches!(step, Step::Key(key) if key.contains(char::is_control));
        if is_defined && (is_done || !path.iter().any(is_odd)) {
            compare(Some(&expected), Some(&seen))?;
        } else if !is_done {
            compare(Some(model), Some(&seen))?;
        }
        *model = seen;
        Ok(())
    }
}
