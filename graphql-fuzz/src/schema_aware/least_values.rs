//! How deep the least value of each input object is. A walk that has run out of room follows
//! these heights down, and so always ends.

use super::schema::{InputValue, Schema, TypeId};
use crate::type_kind::TypeKind;

/// The most lists and input objects within each other in a least value.
pub(super) const NESTING_LIMIT: usize = 32;
/// The most values in the least value of an input object.
pub(super) const SIZE_LIMIT: usize = 10_000;

impl Schema {
    /// Gives each input object its height, or names one that has no value within the limits.
    pub(super) fn measure_inputs(&mut self) -> Result<(), TypeId> {
        let is_input = |id: &TypeId| self.types[*id].kind == TypeKind::Input;
        let mut waiting: Vec<_> = (0..self.types.len()).filter(is_input).collect();
        let mut sizes = vec![Some(1); self.types.len()];
        waiting.iter().for_each(|&id| sizes[id] = None);
        for height in 1..=NESTING_LIMIT {
            let size_of = |field: &InputValue| match field.ty.lists {
                0 => sizes[field.ty.named],
                lists => (usize::from(lists) < height).then_some(1),
            };
            let least_size = |&id: &TypeId| {
                let fields = self.types[id].input_fields.iter();
                let size: usize = if self.types[id].is_one_of {
                    fields.filter_map(size_of).max()?
                } else {
                    let required = fields.filter(|it| it.is_required());
                    required.map(size_of).sum::<Option<_>>()?
                };
                (size < SIZE_LIMIT).then_some((id, size + 1))
            };
            for (id, size) in waiting.iter().filter_map(least_size).collect::<Vec<_>>() {
                sizes[id] = Some(size);
                self.types[id].height = height;
            }
            waiting.retain(|&id| sizes[id].is_none());
        }
        waiting.first().map_or(Ok(()), |&id| Err(id))
    }
}
