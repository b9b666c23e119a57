//! Triggers of spelling: the odd tokens and gaps that a minimal input could not do without.
//! The words for where they stand enter keys, and so never change.

use std::ops::Range;

use gqlconform_reference::{Kind, LexemeKind, Node, Rule, Tree};

use super::key;
use super::refine::Variants;
use super::spelling::{self, Oddity};
use super::trigger::{Trigger, listed};
use crate::judge::{Fault, PrintFlaw};
use crate::shrink::outline::{self, Gap};
use crate::shrink::quirks::leading_keyword;

impl Trigger {
    /// `None` if all is plain. With no tree, only gaps are looked at.
    pub(super) fn of_spelling(tree: Option<&Tree>, variants: &Variants<'_>) -> Option<Self> {
        let (text, fault) = (&*variants.minimal.text, variants.same.fault());
        let gaps = outline::gaps(text);
        // Whatever the two tokens are, they are odd only so that they can touch.
        if let Some(gap) = gaps
            .iter()
            .find(|gap| gap.range.is_empty() && !gap.plain().is_empty())
        {
            let oddity = Oddity::keyed(
                format!("{} that touches the next token", token_noun(gap.before)),
                Rule::Token,
            );
            return Self::of_oddities(vec![(oddity, gap.range.clone())]);
        }
        // Lines are counted alike anywhere. Where it stands is only what puts a node after it.
        let is_anywhere = matches!(fault, Fault::BadPosition { .. });
        let is_of_values = matches!(fault, Fault::BadPrint { flaw, .. } if !matches!(flaw, PrintFlaw::NotTheInput));

        let leaves = tree
            .iter()
            .flat_map(|tree| tree.nodes())
            .flat_map(|parent| parent.children().map(move |child| (parent, child)));
        let odd_leaves = leaves.filter_map(|(parent, leaf)| {
            let span = leaf.span()?;
            let written = &text[span.clone()];
            let is_string = matches!(leaf.kind(), Kind::StringValue | Kind::Description);
            let oddity = match leaf.kind() {
                Kind::Name | Kind::Alias | Kind::EnumValue => of_name(leaf, tree?, variants)?,
                _ if is_of_values && is_string && !written.starts_with("\"\"\"") => {
                    spelling::of_value(leaf.text())?
                }
                kind => spelling::of_leaf(kind, written)?,
            };
            Some((
                if is_anywhere {
                    oddity
                } else {
                    in_its_role(oddity, parent, leaf)
                },
                span,
            ))
        });
        let odd_gaps = gaps
            .iter()
            .filter(|gap| text[gap.range.clone()] != *gap.plain())
            .map(|gap| {
                let oddity = spelling::of_gap(&text[gap.range.clone()]);
                (
                    oddity.placed(
                        &tree
                            .filter(|_| !is_anywhere)
                            .map(|tree| place_of(gap, text, tree))
                            .unwrap_or_default(),
                    ),
                    gap.range.clone(),
                )
            });
        let leading = tree.and_then(|_| leading_separator(text));
        let trigger = Self::of_oddities(odd_leaves.chain(odd_gaps).chain(leading).collect())?;
        let trigger = match short_layout(text).filter(|_| matches!(fault, Fault::WrongTree(_))) {
            Some(layout) => trigger.narrowed(layout.into()),
            None => trigger,
        };
        Some(match tree.and_then(|tree| named_directive(text, tree)) {
            Some(phrase) => Self {
                phrase: phrase.clone(),
                ..trigger
            }
            .narrowed(phrase),
            None => trigger,
        })
    }

    fn of_oddities(mut oddities: Vec<(Oddity, Range<usize>)>) -> Option<Self> {
        oddities.sort_by_key(|(_, span)| span.start);
        let (last, mark) = oddities.last()?;
        let mut keys: Vec<_> = oddities
            .iter()
            .map(|(oddity, _)| oddity.key.as_str())
            .collect();
        keys.sort_unstable();
        keys.dedup();
        let phrase = listed(oddities.iter().map(|(oddity, _)| oddity.phrase.clone()));
        let is_a_limit = oddities.iter().any(|(oddity, _)| oddity.is_a_limit);
        Some(Self {
            is_spelling: true,
            is_a_limit,
            ..Self::new(keys.join(" + "), phrase, last.rule, Some(mark.clone()))
        })
    }
}

/// A name with one odd character stands for all names with it, or with any of its class.
fn of_name(leaf: Node<'_>, tree: &Tree, variants: &Variants<'_>) -> Option<Oddity> {
    let (span, name) = (leaf.span()?, leaf.text());
    if name.len() == 1 && !variants.needs_letter(tree, span.clone()) {
        return None;
    }
    let exact = spelling::of_leaf(leaf.kind(), name)?;
    let (odd, words) = match name.as_bytes() {
        [odd] => (*odd, "that starts with"),
        [b'a', odd] if *odd != b'a' => (*odd, "with"),
        _ if name.bytes().all(|it| it == b'a') && !exact.is_a_limit => {
            return Some(exact.worded(format!("a name of {} characters", name.len())));
        }
        _ => return Some(exact),
    };
    let noun = if leaf.kind() == Kind::EnumValue {
        "an enum value"
    } else {
        "a name"
    };
    let class = match odd {
        b'0'..=b'9' => Some("a digit"),
        b'A'..=b'Z' => Some("a capital letter"),
        _ => None,
    };
    Some(
        match class.filter(|_| variants.takes_its_whole_class(span.end - 1)) {
            Some(class) => Oddity::keyed(format!("{noun} {words} {class}"), exact.rule),
            None if variants.shows_with(span.end..span.end, "a") => {
                exact.worded(format!("{noun} {words} `{}`", char::from(odd)))
            }
            None => exact,
        },
    )
}

/// Faults in removing a block string's indentation and blank lines differ only in the order of the
/// same few characters. A longer text is one of several that the reducer might have left.
fn short_layout(text: &str) -> Option<&str> {
    let content = text.split("\"\"\"").nth(1)?;
    let is_layout = content.contains('\n') && content.chars().all(|it| "a \n".contains(it));
    (is_layout && content.len() <= 4).then_some(content)
}

/// A tree does not show the `|` or `&` that may come before the first item.
fn leading_separator(text: &str) -> Option<(Oddity, Range<usize>)> {
    outline::tokens(text).windows(2).find_map(|pair| {
        let [before, separator] = [0, 1].map(|at| &text[pair[at].range.clone()]);
        let rule = match (before, separator) {
            ("=", "|") => Rule::UnionMemberTypes,
            ("on", "|") => Rule::DirectiveLocations,
            ("implements", "&") => Rule::ImplementsInterfaces,
            _ => return None,
        };
        let key = format!("a leading `{separator}` in {}", key::of_rule(rule));
        Some((Oddity::keyed(key, rule), pair[1].range.clone()))
    })
}

/// Says where an odd leaf stands, unless the reducer could move it to the usual place.
fn in_its_role(oddity: Oddity, parent: Node<'_>, leaf: Node<'_>) -> Oddity {
    let role = match (parent.kind(), leaf.kind()) {
        (Kind::Field, Kind::Name) => String::new(),
        (Kind::Argument, kind) if kind.is_value() => {
            let is_executable = parent
                .ancestors()
                .iter()
                .any(|holder| holder.kind().is_executable_definition());
            if is_executable {
                String::new()
            } else {
                " in a schema".to_owned()
            }
        }
        (_, Kind::Alias) => " as an alias".to_owned(),
        (parent, Kind::Name) => format!(" on {}", key::of_kind(parent)),
        (Kind::ScalarTypeDefinition, Kind::Description) => " as a description".to_owned(),
        (parent, Kind::Description) => format!(" as the description of {}", key::of_kind(parent)),
        (parent, _) => format!(" in {}", key::of_kind(parent)),
    };
    oddity.placed(&role)
}

fn token_noun(kind: Option<LexemeKind>) -> &'static str {
    match kind {
        Some(LexemeKind::Number) => "a number",
        Some(LexemeKind::Name) => "a name",
        _ => "a string",
    }
}

/// By the token that a parser has just read, which is the same in all the definitions that it starts.
fn place_of(gap: &Gap, text: &str, tree: &Tree) -> String {
    let holds_gap = |node: &Node<'_>| {
        node.span()
            .is_some_and(|span| span.start < gap.range.start && gap.range.end < span.end)
    };
    let ends_at_gap = |node: &Node<'_>| node.span().is_some_and(|span| span.end == gap.range.start);
    let tokens = outline::tokens(text);
    let previous = tokens
        .iter()
        .rfind(|token| token.range.end <= gap.range.start)
        .map(|token| &text[token.range.clone()]);
    let next = tokens
        .iter()
        .find(|token| token.range.start >= gap.range.end)
        .map(|token| &text[token.range.clone()]);
    match (previous, next, gap.before) {
        (None, ..) => String::new(),
        (_, None, _) => " at the end of the document".into(),
        _ if tree
            .nodes()
            .rfind(holds_gap)
            .is_some_and(|node| node.kind().is_type()) =>
        {
            " within a type".into()
        }
        _ if tree
            .nodes()
            .rfind(ends_at_gap)
            .is_some_and(|node| node.kind() == Kind::Description) =>
        {
            " after a description".into()
        }
        (Some(word), _, Some(LexemeKind::Name)) if leading_keyword(word) == Some(word) => {
            format!(" after `{word}`")
        }
        (Some(punctuator), _, Some(LexemeKind::Punctuator(_))) => format!(" after `{punctuator}`"),
        (_, Some(punctuator), Some(LexemeKind::Name))
            if matches!(gap.after, Some(LexemeKind::Punctuator(_))) =>
        {
            format!(" between a name and `{punctuator}`")
        }
        (.., before) => format!(" after {}", token_noun(before)),
    }
}

/// A directive that needs its very name, such as `@cost(weight:-1)`, is best described by itself.
fn named_directive(text: &str, tree: &Tree) -> Option<String> {
    let is_named = |node: &Node<'_>| {
        node.kind() == Kind::Directive && node.name().is_some_and(|name| name.len() > 1)
    };
    let span = tree
        .nodes()
        .rfind(is_named)?
        .span()
        .filter(|span| span.len() <= 64)?;
    Some(format!("`{}`", super::evidence::visible(&text[span])))
}
