//! The directives of a subgraph, each with the arguments that the federation spec gives it.

use gqlconform_reference::quote;

use super::arguments::{Argument, Domain, list};
use super::field_set::FieldSet;
use super::walk::{Version, Walk};

/// What a subgraph can import, and since when.
const IMPORTS: &[(&str, Version)] = &[
    ("key", Version::V2_0),
    ("requires", Version::V2_0),
    ("provides", Version::V2_0),
    ("external", Version::V2_0),
    ("extends", Version::V2_0),
    ("tag", Version::V2_0),
    ("shareable", Version::V2_0),
    ("inaccessible", Version::V2_0),
    ("override", Version::V2_0),
    ("composeDirective", Version::V2_3),
    ("interfaceObject", Version::V2_3),
    ("authenticated", Version::V2_5),
    ("requiresScopes", Version::V2_5),
    ("cost", Version::V2_9),
    ("listSize", Version::V2_9),
];

/// Whether a key may say `resolvable: false`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Resolvable {
    Always,
    AtWill,
}

pub(super) fn field_set_argument(fields: &FieldSet) -> String {
    quote(&fields.to_string())
}

pub(super) fn spec_url(spec: &str, version: &str) -> String {
    format!("https://specs.apollo.dev/{spec}/v{version}")
}

impl Walk {
    pub fn bare(&mut self, name: &'static str) -> String {
        self.directive(name, Vec::new())
    }

    pub fn key(&mut self, fields: &FieldSet, resolvable: Resolvable) -> String {
        let fields = Argument::required("fields", Domain::FieldSet, field_set_argument(fields));
        let value = self.since(Version::V2_0, 4).then(|| match resolvable {
            Resolvable::Always => true.to_string(),
            Resolvable::AtWill => self.boolean(),
        });
        let resolvable = Argument::optional("resolvable", Domain::Boolean, value);
        self.directive("key", vec![fields, resolvable])
    }

    /// `@requires` or `@provides`.
    pub fn with_field_set(&mut self, name: &'static str, fields: &FieldSet) -> String {
        let fields = Argument::required("fields", Domain::FieldSet, field_set_argument(fields));
        self.directive(name, vec![fields])
    }

    pub fn override_from(&mut self, subgraph: &str, label: Option<String>) -> String {
        let from = Argument::required("from", Domain::Text, quote(subgraph));
        let label = Argument::optional("label", Domain::Label, label);
        self.directive("override", vec![from, label])
    }

    pub fn override_label(&mut self) -> Option<String> {
        self.since(Version::V2_9, 3).then(|| {
            quote(&match self.dice.below(2) {
                0 => format!("percent({})", self.dice.between(0, 100)),
                _ => self.slug(),
            })
        })
    }

    /// One `@tag` or several.
    pub fn tags(&mut self) -> String {
        let most = self.dice.pick(&[1, 1, 3]);
        let tags = self.several(1, most, |walk| {
            let name = Argument::required("name", Domain::Text, quote(&walk.slug()));
            walk.directive("tag", vec![name])
        });
        tags.join(" ")
    }

    pub fn compose(&mut self, directive: &str) -> String {
        let name = Argument::required("name", Domain::Text, quote(&format!("@{directive}")));
        self.directive("composeDirective", vec![name])
    }

    pub fn cost(&mut self) -> String {
        let weight = Argument::required("weight", Domain::Count, self.count().to_string());
        self.directive("cost", vec![weight])
    }

    /// For a field with these `Int` arguments, whose type has these list fields.
    pub fn list_size(&mut self, slicing: &[String], sized: &[String]) -> String {
        let names = |names: &[String]| {
            let quoted: Vec<_> = names.iter().map(|name| quote(name)).collect();
            (!names.is_empty()).then(|| list(&quoted))
        };
        let assumed = (slicing.is_empty() || self.dice.one_in(3)).then(|| self.count().to_string());
        let require_one = (!slicing.is_empty() && self.dice.one_in(2)).then(|| self.boolean());
        let arguments = vec![
            Argument::optional("assumedSize", Domain::Count, assumed),
            Argument::optional("slicingArguments", Domain::ArgumentPaths, names(slicing)),
            Argument::optional("sizedFields", Domain::FieldPaths, names(sized)),
            Argument::optional("requireOneSlicingArgument", Domain::Boolean, require_one),
        ];
        self.directive("listSize", arguments)
    }

    pub fn link(&mut self, url: &str, imports: &[String], purpose: Option<&str>) -> String {
        let imports = (!imports.is_empty()).then(|| list(imports));
        let arguments = vec![
            Argument::required("url", Domain::Text, quote(url)),
            Argument::optional("import", Domain::Imports, imports),
            Argument::optional("for", Domain::EnumValue, purpose.map(str::to_owned)),
        ];
        self.directive("link", arguments)
    }

    /// Imports the directives used so far, and at times many more, some under another name.
    pub fn federation_link(&mut self) -> String {
        let odds_of_unused = self.dice.pick(&[1, 3, 30, 30]);
        let mut imports = Vec::new();
        for &(name, since) in IMPORTS {
            if self.used.contains(&name) {
                imports.push(format!("\"@{name}\""));
            } else if self.since(since, odds_of_unused) {
                // What reaches the supergraph must have one name in all subgraphs.
                let is_local = matches!(name, "requires" | "provides" | "external" | "override");
                imports.push(match self.dice.below(3) {
                    0 if is_local => format!("{{name: \"@{name}\", as: \"@my_{name}\"}}"),
                    _ => format!("\"@{name}\""),
                });
            }
        }
        let url = spec_url("federation", self.version.number());
        self.link(&url, &imports, None)
    }

    /// A link to the federation, link or join spec.
    pub fn any_link(&mut self) -> String {
        match self.dice.below(6) {
            0 => self.link(&spec_url("link", "1.0"), &[], None),
            1 => self.join_link(),
            _ => {
                self.choose_version();
                self.version = self.version.max(Version::V2_0);
                self.federation_link()
            }
        }
    }

    pub fn join_link(&mut self) -> String {
        let version = match self.version {
            Version::V2_9 => "0.5",
            _ => "0.3",
        };
        self.link(&spec_url("join", version), &[], Some("EXECUTION"))
    }
}
