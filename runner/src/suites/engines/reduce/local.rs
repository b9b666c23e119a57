//! Passes that change one node.

use gqlconform_reference::{Kind, quote};

use super::draft::Draft;
use crate::suites::engines::syntax::Part;

const PLAIN_VALUES: [&str; 5] = ["0", "1", "\"\"", "true", "null"];
/// What stands for a value that cannot be a plain one, so that no user's own is left.
const USUAL_VALUES: [&str; 12] = [
    "false",
    "-1",
    "1.0",
    "1.5",
    "2147483647",
    "-2147483648",
    "2147483648",
    "-2147483649",
    "1e999",
    "\"a\"",
    "\"1\"",
    "\"é\"",
];
/// Longer text loses halves, and not single characters.
const SHORT_TEXT: usize = 40;

pub fn delete(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    if site == 0 {
        let mut unnamed = draft.clone();
        return Some(Vec::from_iter(
            unnamed.operation_name.take().map(|_| unnamed),
        ));
    }
    let (index, part) = draft.site(site - 1)?;
    let is_an_operations_name = || {
        let mut definitions = draft.operation().children.iter();
        definitions.any(|it| it.is(Kind::OperationDefinition, &part.text))
    };
    let may_go = match part.kind {
        Kind::Name => is_an_operations_name(),
        kind => kind != Kind::Operation,
    };
    // Where the node was needed, the result does not parse, and no engine is asked.
    Some(Vec::from_iter(
        may_go.then(|| draft.spliced(index, Vec::new())),
    ))
}

/// Puts in a node's place what it holds, or what it stands for.
pub fn hoist(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    let (index, part) = draft.site(site)?;
    let selections = |holder: &Part| {
        holder
            .child(Kind::SelectionSet)
            .map(|it| it.children.clone())
    };
    let alone = |part: &Part| vec![part.clone()];
    let replacements: Vec<Vec<Part>> = match part.kind {
        Kind::Field | Kind::InlineFragment => Vec::from_iter(selections(part)),
        Kind::FragmentSpread => {
            let mut definitions = draft.operation().children.iter();
            let target = definitions.find(|it| it.is(Kind::FragmentDefinition, part.name()));
            let inline = target.map(|target| {
                let children = target.children.iter().filter(|it| it.kind != Kind::Name);
                vec![Part::branch(
                    Kind::InlineFragment,
                    children.cloned().collect(),
                )]
            });
            target
                .and_then(selections)
                .into_iter()
                .chain(inline)
                .collect()
        }
        Kind::ListType | Kind::NonNullType => part.children.iter().map(alone).collect(),
        Kind::ListValue | Kind::ObjectValue => {
            let values = part.descendants().skip(1).filter(|it| it.kind.is_value());
            values.take(16).map(alone).collect()
        }
        Kind::Variable => {
            let entries = draft.variables().into_iter().flat_map(|it| &it.children);
            let definitions = draft.operation().descendants();
            let definitions = definitions.filter(|it| it.kind == Kind::VariableDefinition);
            (entries
                .chain(definitions)
                .filter(|it| it.name() == part.name()))
            .filter_map(|it| it.children.iter().skip(1).find(|it| it.kind.is_value()))
            .map(alone)
            .collect()
        }
        _ => Vec::new(),
    };
    let drafts = replacements
        .into_iter()
        .map(|with| draft.spliced(index, with));
    Some(drafts.collect())
}

/// Puts in a node's place a plainer one of its sort.
pub fn simplify(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    let (index, part) = draft.site(site)?;
    let mut plainer = Vec::new();
    match part.kind {
        Kind::NamedType => plainer.push(Part::named(Kind::NamedType, "Int")),
        Kind::Operation => plainer.push(Part::leaf(Kind::Operation, "query")),
        Kind::Field | Kind::InlineFragment | Kind::FragmentSpread => {
            let fields = draft.schema().descendants();
            let fields = fields
                .filter(|it| it.kind == Kind::FieldDefinition)
                .map(Part::name);
            let names = fields.take(4).chain(["__typename"]);
            plainer.extend(names.map(|name| Part::named(Kind::Field, name)));
        }
        kind if kind.is_value() => plainer.extend(PLAIN_VALUES.map(Part::token)),
        _ => {}
    }
    if part.kind == Kind::StringValue || part.text.starts_with(['"', '{', '[']) {
        plainer.extend(shortened(&part.text).map(|text| Part::leaf(part.kind, &text)));
    }
    let drafts = plainer.into_iter().map(|it| draft.spliced(index, vec![it]));
    Some(drafts.collect())
}

pub fn usual_values(draft: &Draft, site: usize) -> Option<Vec<Draft>> {
    let (index, part) = draft.site(site)?;
    let text = match part.kind {
        Kind::StringValue => quote(&part.text),
        _ => part.text.clone(),
    };
    let mut usual = PLAIN_VALUES.iter().chain(&USUAL_VALUES);
    let is_a_name = draft.names().iter().any(|it| it == text.trim_matches('"'));
    if !part.kind.is_value() || !part.kind.is_leaf() || is_a_name || usual.any(|it| *it == text) {
        return Some(Vec::new());
    }
    let values = USUAL_VALUES.map(Part::token).into_iter();
    Some(values.map(|it| draft.spliced(index, vec![it])).collect())
}

/// The text without each of its halves, then quarters, and so on.
fn shortened(text: &str) -> impl Iterator<Item = String> {
    let characters: Vec<char> = text.chars().collect();
    let length = characters.len();
    let least = length.div_ceil(SHORT_TEXT).max(1);
    let widths = std::iter::successors(Some(length.div_ceil(2)), |width| Some(width / 2));
    let cuts = (widths.take_while(move |&width| width >= least))
        .flat_map(move |width| (0..length).step_by(width).map(move |at| at..at + width));
    cuts.map(move |cut| {
        let kept = characters
            .iter()
            .enumerate()
            .filter(|(at, _)| !cut.contains(at));
        kept.map(|(_, character)| character).collect()
    })
}
