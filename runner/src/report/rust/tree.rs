//! Tests of a wrong tree, which they read through the parser's dump of it.

use gqlconform_reference::{Syntax, parse, print};
use graphql_fuzz::{Capabilities, Change, Kind};

use super::{Writer, bind, braced};
use crate::report::literal::{self, Pieces};

/// A value that no minimal input holds, and that every parser reads right.
const MARKER: &str = "zqz";

/// How to leave positions out of a dump.
#[derive(Clone, Copy)]
pub(super) enum Filter {
    Nothing,
    Positions,
    Digits,
}

impl Filter {
    fn code(self) -> &'static str {
        match self {
            Self::Nothing => "dump",
            Self::Positions => {
                r#"// Positions are left out.
let parts = dump.split("Pos(").map(|part| part.trim_start_matches(|c| "0123456789:".contains(c)));
parts.collect::<Vec<_>>().join("Pos(")"#
            }
            Self::Digits => {
                "// Positions are left out.\ndump.replace(|c: char| c.is_ascii_digit(), \"\")"
            }
        }
    }

    fn apply(self, dump: &str) -> String {
        match self {
            Self::Nothing => dump.to_owned(),
            Self::Positions => (dump.split("Pos("))
                .map(|part| part.trim_start_matches(|c| "0123456789:".contains(c)))
                .collect::<Vec<_>>()
                .join("Pos("),
            Self::Digits => dump.replace(|c: char| c.is_ascii_digit(), ""),
        }
    }
}

impl Writer<'_> {
    /// The first way that works, from the most exact to the least.
    pub(super) fn wrong_tree(&self, change: &Change) -> Option<String> {
        let dump = self.today(&self.entry.dump, self.scene.input)?;
        self.right_leaf(change, &dump)
            .or_else(|| self.right_flag(change, &dump))
            .or_else(|| self.same_as_respelled())
            .or_else(|| self.unlike_its_misreading())
    }

    pub(super) fn infinity(&self) -> Option<String> {
        let dump = self.today(&self.entry.dump, self.scene.input)?;
        dump.contains("inf)").then(|| {
            let check = r#"assert!(!dump.contains("inf)"), "the tree is wrong: it holds infinity: {dump}");"#;
            format!("{}\n{check}", self.dump_unless_refused())
        })
    }

    fn dump(&self) -> String {
        format!(
            "{}\n{}",
            self.document(),
            bind("dump", self.entry.dump.code)
        )
    }

    fn dump_unless_refused(&self) -> String {
        format!(
            "{}\n// An error at the limit of its numbers would be right too.\nlet Ok(document) = result else {{ return }};\n{}",
            bind("result", self.entry.parse),
            bind("dump", self.entry.dump.code)
        )
    }

    /// Learns how the dump shows such a leaf, by putting a harmless one in its place.
    fn right_leaf(&self, change: &Change, dump: &str) -> Option<String> {
        let (kind, value) = change.expected.as_ref()?;
        let (input, span) = (self.scene.input, change.span.clone()?);
        let string_in_dump = self.usage.string_in_dump;
        let (spelling, shown, wanted) = match kind {
            Kind::StringValue | Kind::Description => {
                let is_block = input.get(span.clone())?.starts_with("\"\"\"");
                let quotes = if is_block { "\"\"\"" } else { "\"" };
                let spelling = format!("{quotes}{MARKER}{quotes}");
                (spelling, string_in_dump(MARKER), string_in_dump(value))
            }
            Kind::Name | Kind::Alias | Kind::EnumValue => {
                (MARKER.into(), MARKER.into(), value.clone())
            }
            Kind::IntValue if value == "-0" => ("7919".into(), "7919".into(), "0".into()),
            Kind::IntValue => ("7919".into(), "7919".into(), value.clone()),
            Kind::FloatValue => ("7919.25".into(), "7919.25".into(), value.clone()),
            _ => return None,
        };
        let control = [input.get(..span.start)?, &spelling, input.get(span.end..)?].join(" ");
        let control = self.today(&self.entry.dump, &control)?;
        let (before, after) = control.rsplit_once(&shown)?;
        let closer = after.get(..1).filter(|next| ["\"", ")"].contains(next));
        let closer = closer.unwrap_or_default();
        if *kind == Kind::FloatValue {
            return self.right_float(openers(before).next()?, value, dump);
        }
        let wanted = openers(before)
            .map(|opener| format!("{opener}{wanted}{closer}"))
            .find(|wanted| !dump.contains(wanted))?;
        let start = if *kind == Kind::IntValue && value.parse::<i32>().is_err() {
            self.dump_unless_refused()
        } else {
            self.dump()
        };
        Some(format!("{start}\n{}", must_contain(&wanted)))
    }

    /// A float has many spellings, so it is compared as a number.
    fn right_float(&self, opener: &str, literal: &str, dump: &str) -> Option<String> {
        let value = literal.parse::<f64>().ok().filter(|it| it.is_finite())?;
        let is_right_today = (dump.split(opener).skip(1))
            .filter_map(|rest| rest.split(')').next()?.parse::<f64>().ok())
            .any(|found| found == value);
        (!opener.is_empty() && !is_right_today).then(|| {
            format!(
                r#"{}
let floats: Vec<f64> = dump
    .split({})
    .skip(1)
    .filter_map(|rest| rest.split(')').next()?.parse().ok())
    .collect();
assert!(floats.contains(&{value:?}), "the tree is wrong: it has {{floats:?}}, not {value:?}");"#,
                self.dump(),
                literal::rust(opener)
            )
        })
    }

    fn right_flag(&self, change: &Change, dump: &str) -> Option<String> {
        let is_flag = |side: &Option<(Kind, String)>| matches!(side, Some((Kind::Repeatable, _)));
        let (is_wanted, is_there) = (is_flag(&change.expected), is_flag(&change.actual));
        let [wanted, wrong] = [is_wanted, is_there].map(|flag| format!("repeatable: {flag}"));
        (dump.contains(&wrong) && !dump.contains(&wanted))
            .then(|| format!("{}\n{}", self.dump(), must_contain(&wanted)))
    }

    /// For a fault of spelling: the same document, laid out plainly, is read right.
    fn same_as_respelled(&self) -> Option<String> {
        let (input, goal) = (self.scene.input, self.scene.goal);
        let expected = parse(input, goal, Syntax::ANY_EDITION).ok()?;
        let respelled = print(&expected);
        let subject = self.scene.subject;
        let seen = subject.observe(&respelled, goal, Capabilities::TREE, &|_| {});
        let filter = self.filter_for(&respelled)?;
        let is_read_right =
            seen.tree?.project(subject.losses()) == expected.project(subject.losses());
        (is_read_right && self.tree(input, filter)? != self.tree(&respelled, filter)?).then(|| {
            format!(
                r#"let same_document: &str = {};
{}
assert_eq!(tree(input), tree(same_document), "the tree is wrong");"#,
                Pieces::of(&respelled).to_rust(),
                self.tree_closure(filter, "valid GraphQL is rejected")
            )
        })
    }

    /// The last resort: the document for which it takes the input is another one.
    fn unlike_its_misreading(&self) -> Option<String> {
        let (input, goal) = (self.scene.input, self.scene.goal);
        let seen = (self.scene.subject).observe(input, goal, Capabilities::TREE, &|_| {});
        let misreading = print(&seen.tree?);
        let filter = self.filter_for(&misreading)?;
        (self.tree(input, filter)? == self.tree(&misreading, filter)?).then(|| {
            format!(
                r#"let another_document: &str = {};
{}
assert_ne!(tree(input), tree(another_document), "the tree is wrong: it is another document's");"#,
                Pieces::of(&misreading).to_rust(),
                self.tree_closure(filter, "valid GraphQL is rejected")
            )
        })
    }

    /// The mildest filter under which layout makes no difference to the dump of `input`.
    pub(super) fn filter_for(&self, input: &str) -> Option<Filter> {
        let moved = format!("\n  {input}");
        [Filter::Nothing, Filter::Positions, Filter::Digits]
            .into_iter()
            .find(|&filter| {
                let tree = self.tree(input, filter);
                tree.is_some() && tree == self.tree(&moved, filter)
            })
    }

    /// What the closure `tree` gives today.
    pub(super) fn tree(&self, input: &str, filter: Filter) -> Option<String> {
        Some(filter.apply(&self.today(&self.entry.dump, input)?))
    }

    pub(super) fn tree_closure(&self, filter: Filter, if_rejected: &str) -> String {
        let body = format!(
            "{}\nlet document = result.expect({});\n{}\n{}",
            bind("result", self.entry.parse),
            literal::rust(if_rejected),
            bind("dump", self.entry.dump.code),
            filter.code()
        );
        format!("let tree = |input: &str| {};", braced(&body))
    }
}

/// What leads up to a value in a dump: `Some("`, and then `name: Some("`.
fn openers(before: &str) -> impl Iterator<Item = &str> {
    let is_wrapper =
        |character: char| character.is_ascii_alphabetic() || "_(\"".contains(character);
    let outside = before.trim_end_matches(is_wrapper);
    let outside_field = outside
        .strip_suffix(": ")
        .map(|rest| rest.trim_end_matches(is_wrapper));
    [Some(outside), outside_field]
        .into_iter()
        .flatten()
        .map(|outside| &before[outside.len()..])
}

fn must_contain(wanted: &str) -> String {
    format!(
        r#"let wanted = {};
assert!(dump.contains(wanted), "the tree is wrong: there is no {{wanted}} in {{dump}}");"#,
        literal::rust(wanted)
    )
}
