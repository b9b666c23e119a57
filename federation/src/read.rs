//! From a supergraph back to its subgraphs, by the directives of the `join` spec, from v0.2 on.

use gqlconform_reference::schema::{InputValue, Schema, TypeRef, USUAL_ROOTS};
use gqlconform_reference::{Edition, Goal, Kind, Node, parse, print_node};

use crate::field_set::FieldSet;
use crate::subgraphs::{Definition, Key, Member, Sort, Subgraph, Subgraphs};

type Read<T> = Result<T, &'static str>;

const MALFORMED: &str = "the supergraph has a malformed `@join__` directive";
const LONGEST_TYPE: usize = 200;

/// The arguments that each directive may have. `graph` is an enum value, and these are booleans.
const FLAGS: [&str; 5] = [
    "extension",
    "resolvable",
    "isInterfaceObject",
    "external",
    "usedOverridden",
];
const ARGUMENTS: [(&str, &[&str]); 6] = [
    ("join__graph", &["name", "url"]),
    (
        "join__type",
        &[
            "graph",
            "key",
            "extension",
            "resolvable",
            "isInterfaceObject",
        ],
    ),
    (
        "join__field",
        &[
            "graph",
            "requires",
            "provides",
            "type",
            "external",
            "override",
            "usedOverridden",
            "overrideLabel",
            "contextArguments",
        ],
    ),
    ("join__implements", &["graph", "interface"]),
    ("join__unionMember", &["graph", "member"]),
    ("join__enumValue", &["graph"]),
];

fn is_well_formed(directive: Node<'_>) -> bool {
    let Some((_, allowed)) = ARGUMENTS.iter().find(|it| directive.name() == Some(it.0)) else {
        return true;
    };
    directive.children_of(Kind::Argument).all(|argument| {
        let kind = match argument.name_or_empty() {
            name if !allowed.contains(&name) => return false,
            "graph" => Kind::EnumValue,
            "contextArguments" => Kind::ListValue,
            name if FLAGS.contains(&name) => Kind::BooleanValue,
            _ => Kind::StringValue,
        };
        argument.value().is_some_and(|it| it.kind() == kind)
    })
}

fn applied<'t>(holder: Node<'t>, name: &'static str) -> impl Iterator<Item = Node<'t>> + Clone {
    holder
        .children_of(Kind::Directive)
        .filter(move |it| it.name() == Some(name))
}

fn argument<'t>(directive: Node<'t>, name: &str) -> Option<&'t str> {
    let mut arguments = directive.children_of(Kind::Argument);
    Some(
        arguments
            .find(|it| it.name() == Some(name))?
            .value()?
            .text(),
    )
}

fn is_set(directive: Node<'_>, name: &str) -> bool {
    argument(directive, name) == Some("true")
}

fn field_set(directive: Node<'_>, name: &str) -> Read<FieldSet> {
    argument(directive, name).map_or(Ok(FieldSet::default()), |it| {
        FieldSet::parse(it).ok_or(MALFORMED)
    })
}

fn type_of(text: &str) -> Option<TypeRef> {
    let operation = (text.len() <= LONGEST_TYPE).then(|| format!("query($v:{text}){{a}}"))?;
    let tree = parse(&operation, Goal::Executable, Edition::default()).ok()?;
    Some(
        InputValue::read(
            tree.nodes()
                .find(|it| it.kind() == Kind::VariableDefinition)?,
        )
        .ty,
    )
}

fn member(node: Node<'_>) -> Member {
    Member {
        name: node.name_or_empty().into(),
        arguments: node
            .children_of(Kind::InputValueDefinition)
            .map(member)
            .collect(),
        ty: (node.kind() != Kind::EnumValueDefinition).then(|| InputValue::read(node).ty),
        default: node.value().map(print_node),
        is_inaccessible: applied(node, "inaccessible").next().is_some(),
        ..Member::default()
    }
}

impl Subgraphs {
    pub(crate) fn read(schema: &Schema) -> Read<Self> {
        let (tree, graphs) = (
            schema.tree(),
            schema.members("join__Graph", Kind::EnumValueDefinition),
        );
        let graphs: Vec<_> = graphs.collect();
        let is_known = |it: Node<'_>| {
            argument(it, "graph")
                .is_none_or(|graph| graphs.iter().any(|it| it.name() == Some(graph)))
        };
        let directives = || tree.nodes().filter(|it| it.kind() == Kind::Directive);
        if directives().any(|it| it.name() == Some("join__owner")) {
            return Err("the supergraph is of Federation 1");
        } else if !directives().all(|it| is_well_formed(it) && is_known(it)) || graphs.is_empty() {
            return Err(MALFORMED);
        } else if USUAL_ROOTS
            .iter()
            .any(|(kind, usual)| schema.root(kind).is_some_and(|it| it != *usual))
        {
            return Err("the supergraph's root types have other names than composers give them");
        } else if tree.root().children().any(|it| it.kind().extends_a_type()) {
            return Err("the supergraph has an extension, which no composer writes");
        }
        let subgraph = |graph: &Node<'_>| {
            let name = applied(*graph, "join__graph").find_map(|it| argument(it, "name"));
            let types = tree
                .root()
                .children()
                .filter(|it| it.kind().type_defined().is_some());
            let types =
                types.filter_map(|it| definition(it, graph.name_or_empty(), schema).transpose());
            Ok(Subgraph {
                name: name.ok_or(MALFORMED)?.into(),
                types: types.collect::<Read<_>>()?,
            })
        };
        let is_executable = |it: &Node<'_>| {
            let mut locations = it.children_of(Kind::Location).map(Node::text);
            locations.any(|it| {
                [
                    "QUERY",
                    "MUTATION",
                    "SUBSCRIPTION",
                    "FIELD",
                    "VARIABLE_DEFINITION",
                ]
                .contains(&it)
                    || it.contains("FRAGMENT")
            })
        };
        let executable = tree
            .root()
            .children_of(Kind::DirectiveDefinition)
            .filter(is_executable);
        let is_own = |it: &Node<'_>| !matches!(it.name(), Some("skip" | "include"));
        Ok(Self {
            list: graphs.iter().map(subgraph).collect::<Read<_>>()?,
            directives: executable
                .filter(is_own)
                .map(|it| print_node(it).trim_end().to_owned() + "\n")
                .collect(),
        })
    }
}

/// `None` if the subgraph lacks the type.
fn definition(node: Node<'_>, graph: &str, schema: &Schema) -> Read<Option<Definition>> {
    let here = |holder, name| {
        applied(holder, name).filter(move |it| argument(*it, "graph") == Some(graph))
    };
    let joins = here(node, "join__type");
    if applied(node, "join__type").any(|it| argument(it, "graph").is_none()) {
        return Err(MALFORMED);
    }
    let sort = match node.kind() {
        _ if joins.clone().next().is_none() => return Ok(None),
        _ if joins.clone().any(|it| is_set(it, "isInterfaceObject")) => Sort::InterfaceObject,
        Kind::ObjectTypeDefinition => Sort::Object,
        Kind::InterfaceTypeDefinition => Sort::Interface,
        Kind::UnionTypeDefinition => Sort::Union,
        Kind::EnumTypeDefinition => Sort::Enum,
        Kind::InputObjectTypeDefinition => Sort::Input,
        _ => Sort::Scalar,
    };
    let key = |join| {
        Ok(Key {
            fields: field_set(join, "key")?,
            is_resolvable: argument(join, "resolvable") != Some("false"),
        })
    };
    let related: Vec<_> = match sort {
        // Before v0.3, a union has each member that the subgraph defines.
        Sort::Union if applied(node, "join__unionMember").next().is_none() => {
            let is_here = |name: &&str| {
                schema
                    .parts(name)
                    .any(|it| here(it, "join__type").next().is_some())
            };
            node.children_of(Kind::NamedType)
                .filter_map(Node::name)
                .filter(is_here)
                .map(Some)
                .collect()
        }
        Sort::Union => here(node, "join__unionMember")
            .map(|it| argument(it, "member"))
            .collect(),
        _ => here(node, "join__implements")
            .map(|it| argument(it, "interface"))
            .collect(),
    };
    let mut members = Vec::new();
    for child in node.children() {
        let joining = match child.kind() {
            Kind::FieldDefinition | Kind::InputValueDefinition => "join__field",
            Kind::EnumValueDefinition => "join__enumValue",
            _ => continue,
        };
        // With no such directive, a member is in every subgraph of its type.
        match (applied(child, joining).next(), here(child, joining).next()) {
            (None, _) => members.push(member(child)),
            (_, Some(join)) => members.push(joined(member(child), join)?),
            _ => {}
        }
    }
    let is_left_out = members.is_empty() && USUAL_ROOTS.iter().any(|it| node.name() == Some(it.1));
    let definition = Definition {
        name: node.name_or_empty().into(),
        sort,
        keys: joins
            .clone()
            .filter(|it| argument(*it, "key").is_some())
            .map(key)
            .collect::<Read<_>>()?,
        related: related
            .into_iter()
            .map(|it| it.map(str::to_owned).ok_or(MALFORMED))
            .collect::<Read<_>>()?,
        members,
        is_extension: sort == Sort::Object && joins.clone().any(|it| is_set(it, "extension")),
        is_inaccessible: applied(node, "inaccessible").next().is_some(),
    };
    Ok((!is_left_out).then_some(definition))
}

fn joined(member: Member, join: Node<'_>) -> Read<Member> {
    let own_type = argument(join, "type")
        .map(|it| type_of(it).ok_or(MALFORMED))
        .transpose()?;
    // Under a label, both subgraphs go on resolving the field.
    let overrides =
        argument(join, "override").filter(|_| argument(join, "overrideLabel").is_none());
    Ok(Member {
        requires: field_set(join, "requires")?,
        provides: field_set(join, "provides")?,
        overrides: overrides.map(str::to_owned),
        is_external: is_set(join, "external"),
        ty: own_type.or(member.ty.clone()),
        ..member
    })
}
