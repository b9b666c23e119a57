//! Writing a federated graph as a query planner reads it, with the directives of the join spec.
//! Their definitions are left out, to keep the text small.

use gqlconform_reference::quote;

use super::arguments::{Argument, Domain};
use super::directives::{field_set_argument, spec_url};
use super::model::{Definition, MAIN, Member, PARTNER, Role, Standing};
use super::subgraph::{Cost, spaced};
use super::walk::Walk;
use crate::type_kind::TypeKind;

fn graph_argument(subgraph: &str) -> Argument {
    Argument::required("graph", Domain::EnumValue, subgraph.to_uppercase())
}

fn flag(name: &'static str) -> Argument {
    Argument::optional(name, Domain::Boolean, Some(true.to_string()))
}

impl Walk {
    pub fn supergraph(&mut self, graph: &[Definition]) -> String {
        let definitions: Vec<_> = graph.iter().map(|it| self.joined_definition(it)).collect();
        let mut links = vec![
            self.link(&spec_url("link", "1.0"), &[], None),
            self.join_link(),
        ];
        if self.used.contains(&"tag") {
            links.push(self.link(&spec_url("tag", "0.3"), &[], None));
        }
        if self.used.contains(&"inaccessible") {
            links.push(self.link(&spec_url("inaccessible", "0.2"), &[], Some("SECURITY")));
        }
        if self.used.contains(&"cost") || self.used.contains(&"listSize") {
            let imports = [quote("@cost"), quote("@listSize")];
            links.push(self.link(&spec_url("cost", "0.1"), &imports, None));
        }
        let subgraphs = [MAIN, PARTNER].map(|name| {
            let url = quote(&format!("https://example.com/{name}"));
            let arguments = vec![
                Argument::required("name", Domain::Text, quote(name)),
                Argument::required("url", Domain::Text, url),
            ];
            let directive = self.directive("join__graph", arguments);
            format!("  {} {directive}\n", name.to_uppercase())
        });
        format!(
            "schema{} {{\n  query: Query\n}}\n\nenum join__Graph {{\n{}}}\n\n{}",
            spaced(&links),
            subgraphs.concat(),
            definitions.join("\n"),
        )
    }

    fn joined_definition(&mut self, definition: &Definition) -> String {
        let mut directives = self.join_types(definition, MAIN);
        if definition.standing != Standing::Sole {
            directives.extend(self.join_types(definition, PARTNER));
        }
        if let Some(interface) = &definition.interface {
            directives.push(self.join_name("join__implements", "interface", interface));
        }
        if definition.kind == TypeKind::Union {
            for member in &definition.members {
                directives.push(self.join_name("join__unionMember", "member", &member.name));
            }
        }
        let kind = match definition.standing {
            Standing::InterfaceObject => TypeKind::Interface,
            _ => definition.kind,
        };
        directives.extend(self.annotations(definition.access, Cost::on_type(kind)));
        let members = definition.members.iter();
        let members: Vec<_> = members
            .map(|it| self.joined_member(definition, it))
            .collect();
        definition.write(kind.keyword(), &spaced(&directives), &members)
    }

    /// One `@join__type` for each key, or one with no key.
    fn join_types(&mut self, definition: &Definition, subgraph: &str) -> Vec<String> {
        let join_type = |at: usize| {
            let mut arguments = vec![graph_argument(subgraph)];
            if let Some(fields) = definition.keys.get(at) {
                let key = Some(field_set_argument(fields));
                arguments.push(Argument::optional("key", Domain::FieldSet, key));
            }
            match definition.standing {
                _ if subgraph != MAIN => {}
                Standing::Extension | Standing::Extends => arguments.push(flag("extension")),
                Standing::InterfaceObject => arguments.push(flag("isInterfaceObject")),
                _ => {}
            }
            self.directive("join__type", arguments)
        };
        (0..definition.keys.len().max(1)).map(join_type).collect()
    }

    fn join_name(&mut self, directive: &'static str, argument: &'static str, name: &str) -> String {
        let name = Argument::required(argument, Domain::Text, quote(name));
        self.directive(directive, vec![graph_argument(MAIN), name])
    }

    fn joined_member(&mut self, parent: &Definition, member: &Member) -> String {
        let text = self.signature(member);
        let field_set = |name, fields| {
            let value = Some(field_set_argument(fields));
            vec![Argument::optional(name, Domain::FieldSet, value)]
        };
        let mut directives = match &member.role {
            _ if parent.kind == TypeKind::Union => return text,
            _ if parent.kind == TypeKind::Enum => {
                vec![self.directive("join__enumValue", vec![graph_argument(MAIN)])]
            }
            Role::Common => Vec::new(),
            Role::Own if parent.standing == Standing::Sole && self.dice.one_in(2) => Vec::new(),
            Role::Own => {
                let ty = member.ty.as_deref().filter(|_| self.dice.one_in(3));
                let ty = Argument::optional("type", Domain::Type, ty.map(quote));
                vec![self.join_field(MAIN, vec![ty])]
            }
            Role::External => vec![
                self.join_field(MAIN, vec![flag("external")]),
                self.join_field(PARTNER, Vec::new()),
            ],
            Role::Requires(fields) => vec![self.join_field(MAIN, field_set("requires", fields))],
            Role::Provides(fields) => vec![self.join_field(MAIN, field_set("provides", fields))],
            Role::Overrides => {
                let from = Argument::optional("override", Domain::Text, Some(quote(PARTNER)));
                let label =
                    Argument::optional("overrideLabel", Domain::Label, self.override_label());
                vec![self.join_field(MAIN, vec![from, label])]
            }
            Role::Sized(fields) => vec![self.list_size_of(member, fields)],
        };
        let cost = match parent.standing {
            Standing::InterfaceObject => Cost::Forbidden,
            _ => Cost::on_member_of(parent.kind),
        };
        directives.extend(self.annotations(member.access, cost));
        text + &spaced(&directives)
    }

    fn join_field(&mut self, subgraph: &str, mut arguments: Vec<Argument>) -> String {
        arguments.insert(0, graph_argument(subgraph));
        self.directive("join__field", arguments)
    }
}
