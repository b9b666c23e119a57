//! The statements of a Rust test that fails for as long as a fault stands.
//!
//! Where a test reads a parser's tree, its snippets are run here first, so that no test is
//! written that would pass today.

mod death;
mod growth;
mod position;
mod print;
mod tree;

use gqlconform_adapters::Usage;
use gqlconform_adapters::usage::{EntryPoint, Snippet};
use graphql_fuzz::{Fault, Inconsistency, Misplacement, bracket_depth, catch_panic};

use super::Scene;
use super::literal::{self, Pieces, unformatted};

/// Snippets run outside the worker's guard, so they must not overflow its stack.
const DEEPEST_TRIED: usize = 100;

struct Writer<'w> {
    scene: &'w Scene<'w>,
    usage: Usage,
    entry: &'static EntryPoint,
}

pub(super) fn statements(scene: &Scene<'_>, usage: Usage, fault: &Fault) -> Option<String> {
    let entry = usage.entry_point(scene.goal)?;
    let writer = Writer {
        scene,
        usage,
        entry,
    };
    let result = bind("result", entry.parse);
    let check = match fault {
        Fault::Died(death) => return writer.death(death),
        Fault::Superlinear(growth) => return writer.growth(growth),
        Fault::AcceptsInvalid(violation) => {
            let why = violation.map_or(String::new(), |violation| {
                format!(": it has {}", violation.describe())
            });
            let message = literal::rust(&unformatted(&format!("invalid GraphQL is accepted{why}")));
            format!("{result}\nassert!(result.is_err(), {message});")
        }
        Fault::RejectsValid(_) => format!(
            r#"{result}
if let Err(error) = result {{
    panic!("valid GraphQL is rejected: {{error}}");
}}"#
        ),
        Fault::WrongTree(change) => writer.wrong_tree(change)?,
        Fault::Infinite(_) => writer.infinity()?,
        Fault::BadPrint { printed, flaw } => writer.bad_print(printed, flaw)?,
        Fault::BadPosition {
            how: Misplacement::RecoveredName,
            ..
        } => return None,
        Fault::BadPosition {
            how: Misplacement::ErrorTooEarly,
            ..
        } => writer.early_error()?,
        Fault::BadPosition { claimed, node, .. } => match node {
            Some(node) => writer.misplaced_node((*claimed)?, node.clone())?,
            None => writer.misplaced_error()?,
        },
        Fault::Inconsistent(Inconsistency::BetweenParses) => writer.inconsistency(),
        _ => return None,
    };
    Some(format!("{}\n{check}", bind_input(&Pieces::of(scene.input))))
}

impl Writer<'_> {
    /// What a snippet gives today. It runs the linked parser, which says nothing of another version.
    fn today<T>(&self, snippet: &Snippet<T>, input: &str) -> Option<T> {
        if self.scene.parser.external().is_some() || bracket_depth(input.as_bytes()) > DEEPEST_TRIED
        {
            return None;
        }
        catch_panic(|| (snippet.run)(input)).ok()?
    }

    /// Binds `document`, for an input that must be accepted.
    fn document(&self) -> String {
        let result = bind("result", self.entry.parse);
        format!("{result}\nlet document = result.expect(\"valid GraphQL is rejected\");")
    }

    fn inconsistency(&self) -> String {
        let answer = format!(
            "{}\nlet document = result.map_err(|error| error.to_string())?;\n{}\nOk::<_, String>(tree)",
            bind("result", self.entry.parse),
            bind("tree", self.entry.dump.code)
        );
        format!(
            r#"let answer = || {};
for _ in 0..64 {{
    assert_eq!(answer(), answer(), "two parses give different answers");
}}"#,
            braced(&answer)
        )
    }
}

fn bind_input(input: &Pieces<'_>) -> String {
    format!("let input: &str = {};", input.to_rust())
}

/// A snippet that is no block comes with its later lines indented as in a function.
fn expression(snippet: &str) -> String {
    if snippet.starts_with('{') {
        snippet.to_owned()
    } else {
        snippet.replace("\n    ", "\n")
    }
}

fn bind(name: &str, snippet: &str) -> String {
    format!("let {name} = {};", expression(snippet))
}

pub(super) fn braced(statements: &str) -> String {
    let indented = statements
        .replace('\n', "\n    ")
        .replace("\n    \n", "\n\n");
    format!("{{\n    {indented}\n}}")
}
