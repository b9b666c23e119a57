//! Field sets: selection sets without their outer braces.

use std::fmt;

use super::walk::Walk;

/// Each field with its level, parents first. It is flat, so no depth can overflow the stack.
#[derive(Clone)]
pub(super) struct FieldSet(pub Vec<(usize, String)>);

/// Memory bounds the depth, whatever the caller asks for.
const DEPTH_CEILING: usize = 1 << 21;

impl Walk {
    /// A field set of `depth` levels at most, and of one at least. One in four has them all.
    pub fn field_set(&mut self, depth: usize) -> FieldSet {
        let depth = depth.clamp(1, DEPTH_CEILING);
        let levels = if self.dice.one_in(4) {
            depth
        } else {
            self.dice.pick(&[1, 1, 2, 3]).min(depth)
        };
        let mut fields = Vec::new();
        for level in 0..levels {
            while self.dice.one_in(4) {
                fields.push((level, self.field_name()));
            }
            fields.push((level, self.field_name()));
        }
        let mut level = levels - 1;
        while self.dice.one_in(3) {
            level = self.dice.between(0, (level + 1).min(levels - 1));
            fields.push((level, self.field_name()));
        }
        FieldSet(fields)
    }

    /// Ignored tokens alone, which select nothing.
    pub fn empty_field_set(&mut self) -> String {
        let length = self.dice.pick(&[0, 0, 0, 1, 2, 3]);
        (0..length).map(|_| self.dice.pick_ascii("  ,")).collect()
    }

    /// Text that is not the inside of a selection set.
    pub fn unparsable_field_set(&mut self) -> String {
        let fields = self.field_set(2);
        match self.dice.below(5) {
            0 => self.dice.pick_ascii("{}(:").to_string(),
            1 => format!("{fields} {{"),
            2 => format!("{fields} {} {{ }}", self.field_name()),
            3 => format!("{{ {fields} }}"),
            _ => format!("{fields}{}", self.dice.pick_ascii(".:(@$!")),
        }
    }
}

impl fmt::Display for FieldSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut open = 0;
        for (at, (level, name)) in self.0.iter().enumerate() {
            if *level > open {
                f.write_str(" {")?;
            }
            (*level..open).try_for_each(|_| f.write_str(" }"))?;
            open = *level;
            write!(f, "{}{name}", if at == 0 { "" } else { " " })?;
        }
        (0..open).try_for_each(|_| f.write_str(" }"))
    }
}
