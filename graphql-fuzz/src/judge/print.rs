//! The print and lossless gates.

use std::collections::HashMap;

use gqlconform_reference::{Goal, Node, Syntax, parse, print_node};

use super::tree::change_between;
use super::{Fault, PrintFlaw, Trial};
use crate::Capabilities;

const PRINT: Capabilities = {
    let mut wanted = Capabilities::NONE;
    wanted.print = true;
    wanted
};

impl Trial<'_> {
    pub(super) fn print(&self) -> Option<Fault> {
        let printed = self.seen.printed.as_ref()?;
        let bad = |flaw| {
            Some(Fault::BadPrint {
                printed: printed.clone(),
                flaw,
            })
        };
        // A printer may write what any edition allows.
        match parse(printed, self.expected.goal, Syntax::ANY_EDITION) {
            Err(violation) if self.expected.reference.is_ok() => {
                return bad(PrintFlaw::Invalid(violation));
            }
            Err(_) => return None,
            Ok(reread) => {
                if let Some(change) =
                    change_between(self.expected.tree()?, &reread, || self.losses())
                {
                    return bad(PrintFlaw::Changed(change))
                        .filter(|_| !self.expected.has_values_without_a_right_answer());
                }
            }
        }
        let reparsed = self.observe(printed, Capabilities::TREE_AND_PRINT);
        if let Some(Err(rejection)) = reparsed.verdict {
            return bad(PrintFlaw::Unreadable(rejection));
        }
        // A death or a wrong tree on the printed text is the parser's fault, not the printer's.
        let is_read_right = |tree| {
            self.seen
                .tree
                .as_ref()
                .is_none_or(|first| change_between(first, tree, || self.losses()).is_none())
        };
        let second_print = reparsed.printed.filter(|second| {
            second != printed && reparsed.tree.as_ref().is_none_or(is_read_right)
        })?;
        match self.observe(self.expected.input, PRINT).printed {
            Some(again) if again != *printed => bad(PrintFlaw::Unstable(again)),
            _ => bad(PrintFlaw::NotAFixedPoint(second_print)),
        }
    }

    /// Each printed value must read back as the value that the tree, which is right, has there.
    pub(super) fn printed_values(&self) -> Option<Fault> {
        let printed = self
            .seen
            .printed_values
            .as_ref()
            .filter(|it| !it.is_empty())?;
        // A parser that miscounts lines can give two values one place, and then neither is judged.
        let mut values = HashMap::new();
        for value in self.seen.tree.as_ref()?.nodes().filter_map(Node::value) {
            (values.entry(value.place()).and_modify(|it| *it = None)).or_insert(Some(value));
        }
        let read = |text: &str| {
            parse(
                &format!("{{a(a:{text}\n)}}"),
                Goal::Executable,
                Syntax::ANY_EDITION,
            )
        };
        printed.iter().find_map(|(place, text)| {
            let value = (*values.get(&Some(*place))?)?;
            let flaw = match read(text) {
                Ok(reread) => {
                    let mut change =
                        change_between(&read(&print_node(value)).ok()?, &reread, Vec::new)?;
                    change.span = self
                        .expected
                        .tree()?
                        .nodes()
                        .find(|&it| it == value)?
                        .span();
                    PrintFlaw::Changed(change)
                }
                Err(violation) => PrintFlaw::Invalid(violation),
            };
            let printed = text.clone();
            Some(Fault::BadPrint { printed, flaw })
        })
    }

    pub(super) fn lossless(&self) -> Option<Fault> {
        let text = self
            .seen
            .source_text
            .as_ref()
            .filter(|text| *text != self.expected.input)?;
        Some(Fault::BadPrint {
            printed: text.clone(),
            flaw: PrintFlaw::NotTheInput,
        })
    }
}
