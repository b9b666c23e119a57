//! The last section of a report: a test that fails for as long as the fault stands.

use gqlconform_adapters::suite::SuiteName;
use gqlconform_adapters::{ADAPTERS, EngineAdapter, UNLINKED};

use super::literal::quoted;
use super::markdown::{block, code};
use super::{Exhibit, Report, by_tool, engines, javascript, rust};
use crate::results::format::Role;

/// A test's statements.
enum Test {
    /// It needs the crate, and these others.
    Alone(String, &'static [&'static str]),
    ByTool(String),
}

impl Report<'_> {
    /// `None` for a driver of the user's, which is no crate that we know.
    fn test_of(
        &self,
        Exhibit {
            finding,
            input,
            test,
        }: &Exhibit,
    ) -> Option<Test> {
        let (name, is_of_a_parser) = (self.parser.name, finding.setting.suite == SuiteName::Parse);
        if let Some(statements) = test {
            return Some(Test::Alone(statements.clone(), &[]));
        } else if self.parser.role == Role::Witness {
            return engines::javascript(finding, input).map(|it| Test::Alone(it, &[]));
        } else if let Some((statements, companions)) = engines::rust(name, finding, input) {
            return Some(Test::Alone(statements, companions));
        }
        let is_known = match is_of_a_parser {
            true => {
                ADAPTERS.iter().any(|it| it.name == name)
                    || UNLINKED.iter().any(|it| it.name == name)
            }
            false => EngineAdapter::named(name).is_some(),
        };
        is_known.then(|| Test::ByTool(by_tool::statements(name, finding, input)))
    }

    pub(super) fn tests(&self) -> Vec<String> {
        let (mut names, mut sources) = (Vec::new(), Vec::new());
        let (mut crates, mut needs_the_tool) = (Vec::new(), false);
        for exhibit in &self.exhibits {
            let statements = match self.test_of(exhibit) {
                Some(Test::Alone(statements, companions)) => {
                    crates = [companions, &[self.parser.name]].concat();
                    statements
                }
                Some(Test::ByTool(statements)) => {
                    needs_the_tool = true;
                    statements
                }
                None => continue,
            };
            let mut name = test_name(&exhibit.finding.title);
            if names.contains(&name) {
                name = format!("{name}_case_{}", names.len() + 1);
            }
            sources.push(match self.parser.role {
                Role::Witness if self.exhibits.len() == 1 => statements,
                Role::Witness => rust::braced(&statements),
                _ => format!("#[test]\nfn {name}() {}", rust::braced(&statements)),
            });
            names.push(name);
        }
        if sources.is_empty() {
            return Vec::new();
        }
        let (source, mut paragraphs) = (sources.join("\n\n"), vec!["## Failing test".to_owned()]);
        if self.parser.role == Role::Witness {
            let install = code(&format!("npm install graphql@{}", self.parser.version));
            paragraphs.push(format!("After {install}, run this as a `.mjs` file:"));
            paragraphs.push(block("js", &format!("{}\n\n{source}", javascript::IMPORTS)));
            return paragraphs;
        }
        let dependencies = Vec::from_iter(crates.iter().map(|it| self.dependency(it))).join("\n");
        paragraphs.extend(needs_the_tool.then(|| by_tool::HOW_TO_RUN.into()));
        paragraphs.extend(
            (!crates.is_empty()).then(|| block("toml", &format!("[dependencies]\n{dependencies}"))),
        );
        paragraphs.push(block("rust", &source));
        paragraphs
    }

    fn dependency(&self, name: &str) -> String {
        let version = quoted(&format!("={}", self.parser.version));
        let is_a_checkout = self.parser.version.contains('+');
        let requirement = match self.parser.features {
            features if is_a_checkout => {
                format!("{{ path = \"the/checkout/of/{name}\", features = {features:?} }}")
            }
            [] => version,
            features => format!("{{ version = {version}, features = {features:?} }}"),
        };
        format!("{name} = {requirement}")
    }
}

fn test_name(title: &str) -> String {
    let first_clause = title.split(", ").next().unwrap_or(title);
    let words: Vec<_> = first_clause
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(20)
        .collect();
    // The prefix keeps it from being a keyword, or starting with a digit.
    format!("never_{}", words.join("_").to_ascii_lowercase())
}
