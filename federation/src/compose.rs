//! The supergraph that a composer writes for some subgraphs. It lets a reduction edit subgraphs
//! with no composer at hand; a real one checks the result.

use std::fmt::Write;

use gqlconform_reference::quote;
use gqlconform_reference::schema::{TypeRef, USUAL_ROOTS};

use crate::subgraphs::{Definition, Member, QUERY, Sort, Subgraphs};

/// What the specs `link` v1.0 and `join` v0.3 define in every supergraph.
pub const DEFINITIONS: &str = "\
directive@link(url:String as:String for:link__Purpose import:[link__Import])repeatable on SCHEMA \
directive@join__graph(name:String!url:String!)on ENUM_VALUE \
directive@join__type(graph:join__Graph!key:join__FieldSet extension:Boolean!=false resolvable:Boolean!=true isInterfaceObject:Boolean!=false)repeatable on OBJECT|INTERFACE|UNION|ENUM|INPUT_OBJECT|SCALAR \
directive@join__field(graph:join__Graph requires:join__FieldSet provides:join__FieldSet type:String external:Boolean override:String usedOverridden:Boolean)repeatable on FIELD_DEFINITION|INPUT_FIELD_DEFINITION \
directive@join__implements(graph:join__Graph!interface:String!)repeatable on OBJECT|INTERFACE \
directive@join__unionMember(graph:join__Graph!member:String!)repeatable on UNION \
directive@join__enumValue(graph:join__Graph!)repeatable on ENUM_VALUE \
scalar join__FieldSet scalar link__Import enum link__Purpose{SECURITY EXECUTION}";

const LINKS: &str = r#"@link(url: "https://specs.apollo.dev/link/v1.0") @link(url: "https://specs.apollo.dev/join/v0.3", for: EXECUTION)"#;
const INACCESSIBLE: [&str; 2] = [
    r#" @link(url: "https://specs.apollo.dev/inaccessible/v0.2", for: SECURITY)"#,
    "directive@inaccessible on FIELD_DEFINITION|OBJECT|INTERFACE|UNION|ENUM|ENUM_VALUE|SCALAR|INPUT_OBJECT|INPUT_FIELD_DEFINITION|ARGUMENT_DEFINITION\n",
];

impl Subgraphs {
    /// Whether a composer would accept them is for [`Supergraph::is_composable`] to say.
    ///
    /// [`Supergraph::is_composable`]: crate::Supergraph::is_composable
    pub fn compose(&self) -> String {
        let names = self.type_names();
        let types: String = names.iter().map(|name| self.merged(name)).collect();
        let roots = USUAL_ROOTS.iter().filter(|it| names.contains(&it.1));
        let roots = Vec::from_iter(roots.map(|(kind, name)| format!("{kind}: {name}"))).join(" ");
        let graph = |(at, name)| {
            format!(
                "  {} @join__graph(name: {}, url: \"\")\n",
                self.graph(at),
                quote(name)
            )
        };
        let graphs: String = self.names().enumerate().map(graph).collect();
        let [link, definition] = if types.contains("@inaccessible") {
            INACCESSIBLE
        } else {
            [""; 2]
        };
        let directives = self.directives.concat();
        format!(
            "{types}enum join__Graph {{\n{graphs}}}\nschema {LINKS}{link} {{ {roots} }}\n{directives}{definition}{DEFINITIONS}"
        )
    }

    /// A subgraph's value in `join__Graph`.
    fn graph(&self, at: usize) -> String {
        self.list[at]
            .name
            .to_ascii_uppercase()
            .replace(|it: char| !it.is_ascii_alphanumeric(), "_")
    }

    fn merged(&self, name: &str) -> String {
        let parts: Vec<_> = self.definitions(name).collect();
        let is_an_interface = parts.iter().any(|it| it.1.sort == Sort::InterfaceObject);
        let mut whole = Definition {
            name: name.into(),
            sort: if is_an_interface {
                Sort::Interface
            } else {
                parts[0].1.sort
            },
            ..Definition::default()
        };
        let (mut types, mut relations, mut graphs) = (String::new(), String::new(), 0);
        for (at, subgraph) in self.list.iter().enumerate() {
            let none = Definition::default();
            let Some(part) = subgraph.named(name).or((name == QUERY).then_some(&none)) else {
                continue;
            };
            let graph = self.graph(at);
            graphs += 1;
            types.extend(
                part.keys
                    .is_empty()
                    .then(|| format!(" @join__type(graph: {graph})")),
            );
            for key in &part.keys {
                let _ = write!(
                    types,
                    " @join__type(graph: {graph}, key: {}",
                    quote(&key.fields.to_string())
                );
                types.extend(part.is_extension.then_some(", extension: true"));
                types.extend((!key.is_resolvable).then_some(", resolvable: false"));
                types.extend(
                    (part.sort == Sort::InterfaceObject).then_some(", isInterfaceObject: true"),
                );
                types.push(')');
            }
            for other in &part.related {
                let (directive, argument) = match part.sort {
                    Sort::Union => ("unionMember", "member"),
                    _ => ("implements", "interface"),
                };
                let _ = write!(
                    relations,
                    " @join__{directive}(graph: {graph}, {argument}: \"{other}\")"
                );
                whole
                    .related
                    .extend((!whole.related.contains(other)).then(|| other.clone()));
            }
        }
        relations.extend(
            parts
                .iter()
                .any(|it| it.1.is_inaccessible)
                .then_some(" @inaccessible"),
        );

        let (mut names, mut lines) = (Vec::new(), Vec::new());
        for member in parts.iter().flat_map(|it| &it.1.members) {
            if !names.contains(&&member.name) {
                names.push(&member.name);
                lines.push(self.merged_member(&whole, &member.name, graphs));
            }
        }
        // An interface object gives its fields to every implementation.
        let stand_ins = (whole.related.iter().filter(|_| whole.sort == Sort::Object))
            .flat_map(|it| self.definitions(it));
        let stand_ins = stand_ins.filter(|it| it.1.sort == Sort::InterfaceObject);
        for member in stand_ins.flat_map(|it| &it.1.members) {
            if !names.contains(&&member.name) {
                names.push(&member.name);
                lines.push(
                    member.signature(&Member::inaccessible)
                        + " @join__field"
                        + member.inaccessible(),
                );
            }
        }
        whole.print(whole.sort.keyword(), &(types + &relations), &lines)
    }

    /// `graphs` is how many subgraphs have its type.
    fn merged_member(&self, whole: &Definition, name: &str, graphs: usize) -> String {
        let type_name = &*whole.name;
        let parts = self
            .definitions(type_name)
            .filter_map(|(at, it)| Some((at, it.member(name)?)));
        let mut parts: Vec<_> = parts.collect();
        let is_inaccessible = parts.iter().any(|it| it.1.is_inaccessible);
        parts.retain(|&(at, _)| {
            !self.is_overridden(at, type_name, name) || self.is_in_use(at, type_name, name)
        });
        let Some(&(_, first)) = parts.first() else {
            return String::new();
        };
        let types = parts.iter().filter_map(|it| it.1.ty.clone());
        let merged = Member {
            ty: types.reduce(|one, other| self.wider(one, other)),
            is_inaccessible,
            ..first.clone()
        };
        let differs = parts.iter().any(|it| it.1.ty != merged.ty);
        let details = |&(at, part): &(usize, &Member)| {
            let mut details = String::new();
            details.extend(
                part.ty
                    .iter()
                    .filter(|_| differs)
                    .map(|ty| format!(", type: \"{ty}\"")),
            );
            details.extend(
                part.overrides
                    .iter()
                    .map(|it| format!(", override: {}", quote(it))),
            );
            details.extend(
                self.is_overridden(at, type_name, name)
                    .then_some(", usedOverridden: true"),
            );
            details.extend(part.is_external.then_some(", external: true"));
            for (name, set) in [("provides", &part.provides), ("requires", &part.requires)] {
                details.extend(
                    (!set.is_empty()).then(|| format!(", {name}: {}", quote(&set.to_string()))),
                );
            }
            details
        };
        let mut line = merged.signature(&Member::inaccessible);
        let directive = if whole.sort == Sort::Enum {
            "enumValue"
        } else {
            "field"
        };
        if whole.sort == Sort::Enum
            || parts.len() < graphs
            || parts.iter().any(|it| !details(it).is_empty())
        {
            line.extend(parts.iter().map(|it| {
                format!(
                    " @join__{directive}(graph: {}{})",
                    self.graph(it.0),
                    details(it)
                )
            }));
        }
        line + merged.inaccessible()
    }

    /// Whether a field set or an interface of the subgraph needs a field.
    pub(crate) fn is_in_use(&self, at: usize, type_name: &str, name: &str) -> bool {
        let subgraph = &self.list[at];
        let mut interfaces = subgraph
            .named(type_name)
            .into_iter()
            .flat_map(|it| &it.related);
        interfaces.any(|it| subgraph.field(it, name).is_some())
            || subgraph
                .selected_by(subgraph.field_sets())
                .contains(&(type_name, name))
    }

    /// The type that has the values of both.
    fn wider(&self, one: TypeRef, other: TypeRef) -> TypeRef {
        use TypeRef::{List, Named, NonNull};
        match (one, other) {
            (NonNull(one), NonNull(other)) => NonNull(Box::new(self.wider(*one, *other))),
            (NonNull(one), other) | (other, NonNull(one)) => self.wider(*one, other),
            (List(one), List(other)) => List(Box::new(self.wider(*one, *other))),
            (Named(one), other) if self.definitions(&one).any(|it| it.1.sort == Sort::Object) => {
                other
            }
            (one, _) => one,
        }
    }
}
