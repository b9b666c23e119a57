//! The parts of a document that can stand in more than one place, and a least document for each
//! such place.

use std::ops::Range;
use std::sync::LazyLock;

use gqlconform_reference::{Count, Goal, Kind, Node, Slot, Syntax, Tree, parse};

use crate::judge::goal_of;

/// A production, or a list of one, that a parser is likely to read with one piece of code.
pub(super) struct Sort {
    holds: fn(&Slot, Kind) -> bool,
    /// One plain item, with `%` for one of `words`.
    item: &'static str,
    words: [&'static str; 3],
    /// What stands between two items. `None` if this is no list.
    pub separator: Option<&'static str>,
    /// Lists of one style tend to share a helper.
    pub style: Option<Style>,
    /// Each has a `□`. The first in which a fault shows stands for the others. Their names are
    /// lower case, so that a fault in reading capitals leaves them usable.
    documents: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// One item or more in brackets, which may be left out.
    Bracketed,
    Separated,
}

/// How to fill a place with plain items.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filling {
    Equal(usize),
    Rising(usize),
    Falling(usize),
    LeadingSeparator,
    TrailingSeparator,
}

impl Filling {
    pub const ONE: Self = Self::Equal(1);

    /// Plainest first: a fault that loses an item needs no difference between them.
    pub fn of_length(count: usize) -> Vec<Self> {
        match count {
            0 | 1 => vec![Self::Equal(count)],
            _ => vec![
                Self::Equal(count),
                Self::Rising(count),
                Self::Falling(count),
            ],
        }
    }
}

impl Sort {
    pub fn text(&self, filling: Filling) -> String {
        let separator = self.separator.unwrap_or_default();
        let item = |at: usize| self.item.replace('%', self.words[at % self.words.len()]);
        let items: Vec<_> = match filling {
            Filling::Equal(count) => vec![item(0); count],
            Filling::Rising(count) => (0..count).map(item).collect(),
            Filling::Falling(count) => (0..count).rev().map(item).collect(),
            Filling::LeadingSeparator => vec![String::new(), item(0)],
            Filling::TrailingSeparator => vec![item(0), String::new()],
        };
        items.join(separator)
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn places(&self) -> impl Iterator<Item = &'static Place> {
        PLACES.iter().filter(|place| place.sort.is(self))
    }

    const fn one(
        holds: fn(&Slot, Kind) -> bool,
        item: &'static str,
        documents: &'static [&'static str],
    ) -> Self {
        Self {
            holds,
            item,
            words: ["a", "b", "c"],
            separator: None,
            style: None,
            documents,
        }
    }

    const fn list(self, separator: &'static str, style: Option<Style>) -> Self {
        Self {
            separator: Some(separator),
            style,
            ..self
        }
    }

    const fn with(self, words: [&'static str; 3]) -> Self {
        Self { words, ..self }
    }
}

const BRACKETED: Option<Style> = Some(Style::Bracketed);
const SEPARATED: Option<Style> = Some(Style::Separated);

#[rustfmt::skip]
pub(super) static NAME: Sort = Sort::one(|_, kind| matches!(kind, Kind::Name | Kind::Alias | Kind::EnumValue), "a", &[
    "{□}", "{a(□:1)}", "{a(a:$□)}", "{a(a:{□:1})}", "{a@□}", "{...□}", "{...on □{a}}", "query □{a}",
    "fragment □ on a{a}", "{a(a:□)}", "scalar □", "type □{a:a}", "interface □{a:a}", "union □=a", "enum □{a}",
    "input □{a:a}", "directive@□ on FIELD", "type a{□:a}", "type a{a:□}", "input a{□:a}", "enum a{□}",
    "scalar a@□", "scalar a@a(□:1)", "scalar a@a(a:{□:1})", "scalar a@a(a:□)", "extend scalar □@a",
    "extend type □@a", "extend interface □@a", "extend union □@a", "extend enum □@a", "extend input □@a",
]);

#[rustfmt::skip]
pub(super) static VALUE: Sort = Sort::one(|slot, kind| kind.is_value() && slot.name != "variable", "1", &[
    "{a(a:□)}", "scalar a@a(a:□)", "query($a:a=□){a}", "input a{a:a=□}", "{a(a:[□])}", "{a(a:{a:□})}",
    "scalar a@a(a:[□])", "scalar a@a(a:{a:□})",
]);

#[rustfmt::skip]
static OTHERS: [Sort; 19] = [
    Sort::one(|slot, _| slot.name == "type" && slot.kinds.len() > 1, "a", &[
        "query($a:□){a}", "type a{a:□}", "input a{a:□}", "query($a:[□]){a}", "type a{a:[□]}",
    ]),
    Sort::one(|_, kind| kind == Kind::Operation, "query", &["□{a}", "schema{query:a □:a}"]),
    Sort::one(|_, kind| kind == Kind::Description, "\"a\"", &[
        "□ scalar a", "□ type a{a:a}", "□ interface a{a:a}", "□ union a=a", "□ enum a{a}", "□ input a{a:a}",
        "□ directive@a on FIELD", "□ schema{query:a}", "type a{□ a:a}", "input a{□ a:a}", "enum a{□ a}",
        "□ query{a}", "□ fragment a on a{a}", "query(□$a:a){a}",
    ]),
    Sort::one(|_, kind| kind == Kind::Directive, "@%", &[
        "{a□}", "{...a□}", "{...□{a}}", "query□{a}", "fragment a on a□{a}", "scalar a□", "type a□{a:a}",
        "interface a□{a:a}", "union a□=a", "enum a□{a}", "input a□{a:a}", "schema□{query:a}", "type a{a:a□}",
        "input a{a:a□}", "enum a{a□}", "extend scalar a□", "extend type a□", "extend interface a□",
        "extend union a□", "extend enum a□", "extend input a□", "extend schema□", "query($a:a□){a}",
        "extend type a□{a:a}", "extend interface a□{a:a}", "extend union a□=a", "extend enum a□{a}",
        "extend input a□{a:a}", "extend schema□{query:a}",
    ]).list("", None),
    Sort::one(|_, kind| kind == Kind::Argument, "%:1", &["{a(□)}", "{a@a(□)}", "scalar a@a(□)"]).list(" ", BRACKETED),
    Sort::one(|_, kind| kind == Kind::VariableDefinition, "$%:a", &["query(□){a}"]).list(" ", BRACKETED),
    Sort::one(|slot, kind| slot.name == "arguments" && kind == Kind::InputValueDefinition, "%:a", &[
        "type a{a(□):a}", "directive@a(□)on FIELD",
    ]).list(" ", BRACKETED),
    Sort::one(|slot, kind| slot.name == "fields" && kind == Kind::InputValueDefinition, "%:a", &[
        "input a{□}", "extend input a@a{□}",
    ]).list(" ", BRACKETED),
    Sort::one(|_, kind| kind == Kind::FieldDefinition, "%:a", &[
        "type a{□}", "interface a{□}", "extend type a@a{□}", "extend interface a@a{□}",
    ]).list(" ", BRACKETED),
    Sort::one(|_, kind| kind == Kind::EnumValueDefinition, "%", &["enum a{□}", "extend enum a@a{□}"]).list(" ", BRACKETED),
    Sort::one(|_, kind| kind == Kind::OperationTypeDefinition, "%:a", &["schema{□}", "extend schema@a{□}"])
        .list(" ", BRACKETED).with(["query", "mutation", "subscription"]),
    Sort::one(|slot, _| slot.name == "types", "%", &["union a=□", "extend union a@a=□"]).list("|", SEPARATED),
    Sort::one(|slot, _| slot.name == "interfaces", "%", &[
        "type a implements □{a:a}", "interface a implements □{a:a}", "extend type a implements □{a:a}",
        "extend interface a implements □{a:a}",
    ]).list("&", SEPARATED),
    Sort::one(|_, kind| kind == Kind::Location, "%", &["directive@a on □"])
        .list("|", SEPARATED).with(["FIELD", "OBJECT", "QUERY"]),
    Sort::one(|slot, _| slot.name == "selections", "%", &["{□}"]).list(" ", None),
    Sort::one(|slot, kind| slot.name == "values" && kind.is_value(), "%", &["{a(a:[□])}", "scalar a@a(a:[□])"])
        .list(" ", None).with(["1", "2", "3"]),
    Sort::one(|_, kind| kind == Kind::ObjectField, "%:1", &["{a(a:{□})}", "scalar a@a(a:{□})"]).list(" ", None),
    Sort::one(|slot, _| slot.name == "definitions", "query %{a}", &["□"]).list(" ", None),
    Sort::one(|slot, kind| slot.name == "definitions" && !kind.is_executable_definition(), "scalar %", &["□"]).list(" ", None),
];

fn sorts() -> impl Iterator<Item = &'static Sort> {
    [&NAME, &VALUE].into_iter().chain(&OTHERS)
}

/// A stretch of a document that is of one sort.
#[derive(Clone)]
pub(super) struct Part {
    pub sort: &'static Sort,
    pub kind: Kind,
    pub span: Range<usize>,
    pub count: usize,
    pub setting: Setting,
}

/// What tells one place of a sort from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Setting {
    pub parent: Kind,
    pub is_executable: bool,
}

/// Every whole list and every single item, the shortest and innermost first.
pub(super) fn parts(text: &str, tree: &Tree) -> Vec<Part> {
    let mut parts = Vec::new();
    for parent in tree.nodes().rev() {
        for (slot, children) in parent.slots() {
            let is_list = slot.count == Count::Many;
            let items = children
                .chunks(1)
                .filter(|_| !is_list || children.len() > 1);
            let whole = (is_list && !children.is_empty()).then_some(&children[..]);
            for run in items.chain(whole) {
                let fits = |sort: &&Sort| {
                    (sort.holds)(slot, run[0].kind())
                        && (run.len() == 1 || sort.separator.is_some())
                };
                let of_sort = |sort| part(text, sort, parent, run, run.len() == children.len());
                parts.extend(sorts().filter(fits).filter_map(of_sort));
            }
        }
    }
    parts.sort_by_key(|part| part.span.len());
    parts
}

fn part(
    text: &str,
    sort: &'static Sort,
    parent: Node<'_>,
    run: &[Node<'_>],
    is_whole: bool,
) -> Option<Part> {
    let (first, mut span) = (run[0], run[0].span()?);
    span.end = run.last()?.span()?.end;
    if let Some(separator) = sort
        .separator
        .filter(|_| is_whole && sort.style == SEPARATED)
    {
        span.start = (text[..span.start].strip_suffix(separator)).map_or(span.start, str::len);
    }
    let definition = first.ancestors().get(1).copied().unwrap_or(first);
    let is_own_parent = sort.is(&NAME) && first.kind() == Kind::EnumValue;
    Some(Part {
        sort,
        kind: first.kind(),
        span,
        count: run.len(),
        setting: Setting {
            parent: if is_own_parent { first } else { parent }.kind(),
            is_executable: definition.kind().is_executable_definition(),
        },
    })
}

/// A least document with a hole.
pub(super) struct Place {
    pub sort: &'static Sort,
    pub setting: Setting,
    before: &'static str,
    after: &'static str,
}

impl Place {
    pub fn with(&self, part: &str) -> String {
        [self.before, part, self.after].concat()
    }

    pub fn goal(&self) -> Goal {
        match self.setting.is_executable {
            true => Goal::Executable,
            false => Goal::Schema,
        }
    }
}

pub(super) static PLACES: LazyLock<Vec<Place>> = LazyLock::new(|| {
    let place = |sort: &'static Sort, document: &'static str| {
        let (before, after) = document.split_once('□')?;
        let text = [before, &sort.text(Filling::ONE), after].concat();
        let tree = parse(&text, goal_of(&text), Syntax::ANY_EDITION).ok()?;
        let is_the_hole = |part: &Part| part.sort.is(sort) && part.span.start == before.len();
        Some(Place {
            sort,
            setting: parts(&text, &tree).into_iter().find(is_the_hole)?.setting,
            before,
            after,
        })
    };
    sorts()
        .flat_map(|sort| sort.documents.iter().map(move |document| (sort, document)))
        .map(|(sort, document)| place(sort, document).expect("each hole takes its sort"))
        .collect()
});
