//! Tests of a printer.

use gqlconform_adapters::usage::Snippet;
use graphql_fuzz::PrintFlaw;

use super::{Writer, bind, braced, expression};

impl Writer<'_> {
    pub(super) fn printer(&self) -> Option<&'static Snippet<String>> {
        (self.entry.print.as_ref()).or(self.entry.source_text.as_ref())
    }

    pub(super) fn bad_print(&self, printed: &str, flaw: &PrintFlaw) -> Option<String> {
        let with_printed = |printer: &Snippet<String>, check: &str| {
            let printed = bind("printed", printer.code);
            format!("{}\n{printed}\n{check}", self.document())
        };
        let printer = self.printer()?;
        let with_closure = |check: &str| {
            let body = format!("{}\n{}", self.document(), expression(printer.code));
            format!("let print = |input: &str| {};\n{check}", braced(&body))
        };
        Some(match flaw {
            PrintFlaw::NotTheInput => with_printed(
                self.entry.source_text.as_ref()?,
                r#"assert_eq!(printed, input, "the print is wrong: it is not the input");"#,
            ),
            PrintFlaw::NotAFixedPoint(_) => with_closure(
                r#"let printed = print(input);
assert_eq!(print(&printed), printed, "the print is wrong: it changes when printed again");"#,
            ),
            PrintFlaw::Unstable(_) => with_closure(
                r#"for _ in 0..64 {
    assert_eq!(print(input), print(input), "the print is wrong: it varies");
}"#,
            ),
            _ => with_printed(printer, &self.round_trip(printed)?),
        })
    }

    /// `None` if a fault in reading undoes the fault in printing.
    fn round_trip(&self, printed: &str) -> Option<String> {
        let filter = self.filter_for(self.scene.input)?;
        (self.tree(printed, filter) != self.tree(self.scene.input, filter)).then(|| {
            format!(
                r#"{}
assert_eq!(tree(&printed), tree(input), "the print is wrong: {{printed:?}} means something else");"#,
                self.tree_closure(filter, "the print is wrong: it does not parse")
            )
        })
    }
}
