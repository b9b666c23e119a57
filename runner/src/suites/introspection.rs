//! Operations that introspect, for validators and executors: the whole query that tools send, and
//! small ones, in which one fault seldom hides another.

use std::sync::LazyLock;

use gqlconform_reference::schema::{Field, Schema, TypeRef};
use gqlconform_reference::{Edition, Goal, Kind, Node, parse};
use graphql_fuzz::rand::RngExt;
use graphql_fuzz::rand::rngs::StdRng;
use graphql_fuzz::rand::seq::{IndexedRandom, IteratorRandom};

use super::Case;

/// It has each thing that introspection tells of, and that every engine's API can be told.
const SCHEMA: &str = r#"
"q" type Query implements J&I{"f" a("x" x:Int=1 e:E=A o:O={s:"a\"\\\n" l:[1.5]} n:ID=null):Int b:[U!]!@deprecated(reason:"r") s:S}
type Mutation{a:Int} type Subscription{a:Int}
"i" interface I{s:S} interface J implements I{s:S} "u" union U=Query|T type T{i:J}
"e" enum E{"a" A B@deprecated} "s" scalar S@specifiedBy(url:"https://example.com/s") "o" input O{s:String l:[Float]=[]}"#;
const LATER_SCHEMAS: [&str; 3] = [
    r#"type Query{a(x:Int@deprecated(reason:"r") o:O):Int} input O{x:Int@deprecated y:Int}"#,
    "type Query{a(o:O):Int} input O@oneOf{x:Int}",
    r#"type Query{a:Int} "d" directive@d(x:Int=1)repeatable on FIELD|OBJECT"#,
];

/// How deep the generated selections go. graphql-js refuses three lists of members within each other.
const DEEPEST: usize = 4;
const MOST_LISTS: usize = 2;

/// Any schema has the types of introspection.
static ANY_SCHEMA: LazyLock<Schema> =
    LazyLock::new(|| Schema::read("type Query{a:Int}").expect("it is SDL"));

/// The query from which tools build a client's schema.
fn whole_query(is_of_september_2025: bool) -> String {
    let (all, one_of, deprecation) = match is_of_september_2025 {
        true => (
            "(includeDeprecated:true)",
            "isOneOf",
            "isDeprecated deprecationReason",
        ),
        false => ("", "", ""),
    };
    let wrappers = "ofType{kind name ".repeat(7) + &"}".repeat(7);
    format!(
        "query IntrospectionQuery{{__schema{{description queryType{{name}}mutationType{{name}}subscriptionType{{name}}\
         types{{...FullType}}directives{{name description isRepeatable locations args{all}{{...InputValue}}}}}}}}\
         fragment FullType on __Type{{kind name description specifiedByURL {one_of} \
         fields(includeDeprecated:true){{name description args{all}{{...InputValue}}type{{...TypeRef}}isDeprecated deprecationReason}}\
         inputFields{all}{{...InputValue}}interfaces{{...TypeRef}}possibleTypes{{...TypeRef}}\
         enumValues(includeDeprecated:true){{name description isDeprecated deprecationReason}}}}\
         fragment InputValue on __InputValue{{name description type{{...TypeRef}}defaultValue {deprecation}}}\
         fragment TypeRef on __Type{{kind name {wrappers}}}"
    )
}

fn fields_of(ty: &str) -> &'static [Field] {
    ANY_SCHEMA.named(ty).map_or(&[], |it| it.fields())
}

fn is_a_list(field: &Field) -> bool {
    matches!(field.ty.nullable(), TypeRef::List(_))
}

/// The whole queries, and each field of introspection by itself, wherever a short way leads to it.
pub fn fixed_cases() -> Vec<Case> {
    const ALL: &str = "(includeDeprecated:true)";
    let mut operations = vec![whole_query(false), whole_query(true)];
    for (way, ty) in [
        (String::new(), "__Schema"),
        ("types{name ".into(), "__Type"),
        ("types{name fields{name type{".into(), "__Type"),
        (format!("types{{name fields{ALL}{{name "), "__Field"),
        (format!("types{{name enumValues{ALL}{{name "), "__EnumValue"),
        ("types{name inputFields{name ".into(), "__InputValue"),
        (
            format!("types{{name inputFields{ALL}{{name "),
            "__InputValue",
        ),
        ("types{name fields{name args{name ".into(), "__InputValue"),
        (
            format!("types{{name fields{{name args{ALL}{{name "),
            "__InputValue",
        ),
        ("directives{name ".into(), "__Directive"),
    ] {
        for field in fields_of(ty).iter().filter(|it| it.name != "name") {
            let within = if fields_of(field.ty.name()).is_empty() {
                ""
            } else {
                "{name}"
            };
            let ends = "}".repeat(way.matches('{').count());
            operations.push(format!("{{__schema{{{way}{}{within}{ends}}}}}", field.name));
        }
    }
    let of_type = |name| format!("{{__type(name:\"{name}\"){{name kind}}}}");
    operations.extend(["Query", "Int", "__Type", "Absent"].map(of_type));
    let schemas = [SCHEMA].into_iter().chain(LATER_SCHEMAS);
    (schemas.flat_map(|sdl| operations.iter().map(move |it| Case::new(sdl, it)))).collect()
}

pub fn generated(sdl: &str, rng: &mut StdRng) -> String {
    let definitions = parse(sdl, Goal::Schema, Edition::default()).ok();
    let types = definitions.iter().flat_map(|it| it.root().children());
    let name = types
        .filter(|it| it.kind().type_defined().is_some())
        .choose(rng);
    match rng.random_range(0..16) {
        0 => whole_query(rng.random()),
        1..6 => format!("{{__schema{}}}", selections("__Schema", false, 0, 0, rng)),
        _ => {
            let name = name.map_or("", Node::name_or_empty);
            format!(
                "{{__type(name:\"{name}\"){}}}",
                selections("__Type", false, 0, 0, rng)
            )
        }
    }
}

/// A list's items are always asked for their names, by which they are compared.
fn selections(ty: &str, is_an_item: bool, depth: usize, lists: usize, rng: &mut StdRng) -> String {
    let fits = |it: &&Field| {
        let is_a_leaf = fields_of(it.ty.name()).is_empty();
        (is_a_leaf || depth < DEEPEST && (lists < MOST_LISTS || !is_a_list(it)))
            && !(is_an_item && it.name == "name")
    };
    let fields: Vec<_> = fields_of(ty).iter().filter(fits).collect();
    let count = rng.random_range(1..=3);
    let mut text = String::from(if is_an_item { "{name" } else { "{" });
    for field in fields.sample(rng, count).collect::<Vec<_>>() {
        text += &format!(" {}", field.name);
        if !field.arguments.is_empty() && rng.random() {
            text += &format!("(includeDeprecated:{})", rng.random_ratio(3, 4));
        }
        if !fields_of(field.ty.name()).is_empty() {
            let is_a_list = is_a_list(field);
            text += &selections(
                field.ty.name(),
                is_a_list,
                depth + 1,
                lists + usize::from(is_a_list),
                rng,
            );
        }
    }
    text + "}"
}

/// Whether an operation asks for something that introspection lacked in October 2021.
pub fn is_of_september_2025(operation: &str) -> bool {
    let tree =
        (operation.contains("__")).then(|| parse(operation, Goal::Document, Edition::default()));
    let is_later = |node: Node<'_>| match node.type_condition().or(node.name()) {
        Some("args" | "inputFields" | "__InputValue") => {
            let selected = node
                .child(Kind::SelectionSet)
                .into_iter()
                .flat_map(Node::children);
            node.child(Kind::Argument).is_some()
                || selected
                    .filter_map(Node::name)
                    .any(|it| matches!(it, "isDeprecated" | "deprecationReason"))
        }
        name => name == Some("isOneOf"),
    };
    tree.is_some_and(|tree| tree.is_ok_and(|it| it.nodes().any(is_later)))
}
