//! Writing a federated graph as subgraphs.

use super::directives::Resolvable;
use super::model::{Access, Definition, Member, PARTNER, Role, Standing};
use super::walk::{Flaws, Version, Walk};
use crate::type_kind::TypeKind;

/// Whether the cost spec allows `@cost` in a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    Allowed,
    Forbidden,
}

impl Cost {
    pub fn on_type(kind: TypeKind) -> Self {
        match kind {
            TypeKind::Scalar | TypeKind::Object | TypeKind::Enum => Self::Allowed,
            _ => Self::Forbidden,
        }
    }

    pub fn on_member_of(kind: TypeKind) -> Self {
        match kind {
            TypeKind::Object | TypeKind::Input => Self::Allowed,
            _ => Self::Forbidden,
        }
    }
}

/// Each directive with a space before it.
pub(super) fn spaced(directives: &[String]) -> String {
    directives.iter().flat_map(|it| [" ", it]).collect()
}

impl Walk {
    pub fn main_subgraph(&mut self, graph: &[Definition]) -> String {
        let mut text: Vec<_> = graph.iter().map(|it| self.main_definition(it)).collect();
        let mut on_schema = Vec::new();
        if self.since(Version::V2_3, 6) {
            let name = format!("custom_{}", self.field_name());
            let url = format!("https://example.com/{}/v1.0", self.field_name());
            on_schema.push(self.link(&url, &[format!("\"@{name}\"")], None));
            on_schema.push(self.compose(&name));
            text.push(format!("directive @{name} on FIELD_DEFINITION | OBJECT\n"));
        }
        self.linked(on_schema, text)
    }

    pub fn partner_subgraph(&mut self, graph: &[Definition]) -> String {
        self.used.clear();
        let mut text = vec![format!("type Query {{\n  {}: ID\n}}\n", self.field_name())];
        for definition in graph.iter().filter(|it| it.standing != Standing::Sole) {
            text.push(self.partner_definition(definition));
        }
        self.linked(Vec::new(), text)
    }

    /// The link is written last, when it is known what it must import.
    fn linked(&mut self, mut on_schema: Vec<String>, mut definitions: Vec<String>) -> String {
        if self.version >= Version::V2_0 {
            on_schema.insert(0, self.federation_link());
            let directives = spaced(&on_schema);
            let schema = match self.dice.below(4) {
                0 => format!("schema{directives} {{\n  query: Query\n}}\n"),
                _ => format!("extend schema{directives}\n"),
            };
            definitions.insert(0, schema);
        }
        definitions.join("\n")
    }

    pub fn main_definition(&mut self, definition: &Definition) -> String {
        let mut directives = self.keys(definition, Resolvable::AtWill);
        let is_value_type = definition.kind == TypeKind::Object && definition.keys.is_empty();
        directives.extend(match definition.standing {
            Standing::Extends => Some(self.bare("extends")),
            Standing::External => Some(self.bare("external")),
            Standing::InterfaceObject => Some(self.bare("interfaceObject")),
            Standing::Shared if is_value_type => self.shareable(),
            _ => None,
        });
        if definition.standing != Standing::External {
            directives.extend(self.annotations(definition.access, Cost::on_type(definition.kind)));
        }
        let members = definition.members.iter();
        let members: Vec<_> = members.map(|it| self.main_member(definition, it)).collect();
        let keyword = match definition.standing {
            Standing::Extension => "extend type",
            _ => definition.kind.keyword(),
        };
        definition.write(keyword, &spaced(&directives), &members)
    }

    fn main_member(&mut self, parent: &Definition, member: &Member) -> String {
        let mut text = self.signature(member);
        let is_extension = matches!(parent.standing, Standing::Extension | Standing::Extends)
            && parent.kind == TypeKind::Object;
        let mut directives = Vec::from_iter(match &member.role {
            _ if parent.kind == TypeKind::Union || parent.standing == Standing::External => {
                return text;
            }
            Role::External => return format!("{text} {}", self.bare("external")),
            Role::Common if is_extension => return format!("{text} {}", self.bare("external")),
            Role::Requires(fields) => Some(self.with_field_set("requires", fields)),
            Role::Provides(fields) => Some(self.with_field_set("provides", fields)),
            Role::Overrides => {
                // With a label the partner still resolves the field at times, so it must have it.
                let label = self
                    .override_label()
                    .filter(|_| parent.standing != Standing::Sole);
                Some(self.override_from(PARTNER, label))
            }
            Role::Sized(fields) => Some(self.list_size_of(member, fields)),
            Role::Own if parent.kind == TypeKind::Object && self.dice.one_in(6) => self.shareable(),
            Role::Own | Role::Common => None,
        });
        directives.extend(self.annotations(member.access, Cost::on_member_of(parent.kind)));
        text.push_str(&spaced(&directives));
        text
    }

    fn partner_definition(&mut self, definition: &Definition) -> String {
        let mut directives = self.keys(definition, Resolvable::Always);
        if definition.kind == TypeKind::Object && definition.keys.is_empty() {
            directives.extend(self.shareable());
        }
        let held = definition.members.iter().filter(|it| it.is_in_partner());
        let field = |member: &Member| {
            // A field that `@provides` names is resolved in both subgraphs.
            let shareable = matches!(member.role, Role::External).then(|| self.shareable());
            member.write(&[]) + &spaced(shareable.flatten().as_slice())
        };
        let (fields, directives): (Vec<_>, _) = (held.map(field).collect(), spaced(&directives));
        if definition.standing != Standing::InterfaceObject {
            return definition.write(definition.kind.keyword(), &directives, &fields);
        }
        let implementation = Definition {
            interface: Some(definition.name.clone()),
            ..Definition::new(TypeKind::Object, self.type_name(), Vec::new())
        };
        let interface = definition.write("interface", &directives, &fields);
        let keys = spaced(&self.keys(definition, Resolvable::Always));
        interface + "\n" + &implementation.write("type", &keys, &fields)
    }

    /// The first key is always resolvable, so that the other subgraph can reach the entity.
    fn keys(&mut self, definition: &Definition, later: Resolvable) -> Vec<String> {
        let resolvable = std::iter::once(Resolvable::Always).chain(std::iter::repeat(later));
        let keys = definition.keys.iter().zip(resolvable);
        keys.map(|(fields, it)| self.key(fields, it)).collect()
    }

    fn shareable(&mut self) -> Option<String> {
        (self.version >= Version::V2_0).then(|| self.bare("shareable"))
    }

    /// A member's name, arguments and type.
    pub fn signature(&mut self, member: &Member) -> String {
        let argument = |argument: &Member| {
            argument.write(&[]) + &spaced(&self.annotations(argument.access, Cost::Allowed))
        };
        member.write(&member.arguments.iter().map(argument).collect::<Vec<_>>())
    }

    pub fn list_size_of(&mut self, field: &Member, sized: &[String]) -> String {
        let slicing: Vec<_> = field.arguments.iter().map(|it| it.name.clone()).collect();
        self.list_size(&slicing, sized)
    }

    /// The directives that a supergraph keeps as its subgraphs wrote them.
    pub fn annotations(&mut self, access: Access, cost: Cost) -> Vec<String> {
        let mut directives = Vec::new();
        if access == Access::Inaccessible {
            directives.push(self.bare("inaccessible"));
        }
        if self.since(Version::V2_0, 10) {
            directives.push(self.tags());
        }
        let odds = match self.flaws {
            Flaws::EveryCostDirective => 2,
            _ => 5,
        };
        if cost == Cost::Allowed && self.since(Version::V2_9, odds) {
            directives.push(self.cost());
        }
        directives
    }
}
