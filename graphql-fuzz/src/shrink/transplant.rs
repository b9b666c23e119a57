//! Moving the part at fault into fixed, plain surroundings, so that one cause has one minimal
//! input wherever it was first seen.

use std::ops::Range;

use gqlconform_reference::{Goal, Kind, Lexeme, LexemeKind, Node, Tree};

use super::{Edit, Shrinker, Step, outline};

/// Documents with a hole, in order of preference, and a harmless filling for it.
struct Surroundings {
    filler: &'static str,
    documents: &'static [&'static str],
}

const HOLE: char = '□';
const GAP: Surroundings = Surroundings {
    filler: "",
    documents: &["□{a}", "{a}□", "□scalar T", "scalar T□"],
};

const VALUE: Surroundings = Surroundings {
    filler: "1",
    documents: &[
        "{a(x:□)}",
        "scalar T@d(x:□)",
        "query($v:T=□){a}",
        "input T{a:T=□}",
    ],
};

fn surroundings(kind: Kind) -> Option<Surroundings> {
    let (filler, documents): (_, &[_]) = match kind {
        _ if kind.is_value() => return Some(VALUE),
        _ if kind.is_type() => ("T", &["query($v:□){a}", "type T{a:□}"]),
        Kind::Description => (
            "\"a\"",
            &["{a(x:□)}", "scalar T@d(x:□)", "□ scalar T", "type T{□ a:T}"],
        ),
        Kind::Name | Kind::Alias => ("a", &["{□}", "{a(x:□)}", "scalar □", "type T{□:T}"]),
        Kind::Directive => ("@d", &["{a□}", "scalar T□"]),
        Kind::Argument => ("x:1", &["{a(□)}", "scalar T@d(□)"]),
        Kind::Field | Kind::FragmentSpread | Kind::InlineFragment => ("a", &["{□}"]),
        Kind::SelectionSet => ("{a}", &["□"]),
        Kind::VariableDefinition => ("$v:T", &["query(□){a}"]),
        Kind::FieldDefinition => ("a:T", &["type T{□}"]),
        Kind::InputValueDefinition => ("a:T", &["input T{□}", "type T{a(□):T}"]),
        Kind::EnumValueDefinition => ("A", &["enum T{□}"]),
        Kind::OperationTypeDefinition => ("query:T", &["schema{□}"]),
        _ => return None,
    };
    Some(Surroundings { filler, documents })
}

/// With more tokens than this, only the nodes round the focus are worth a try each.
const MOST_TOKENS: usize = 200;

impl Shrinker<'_> {
    /// The short way out of a large input: its fault is usually where the evidence points.
    pub(super) fn transplant_focus(&mut self) {
        let (Some(focus), Some(tree)) = (self.property.focus(), self.tree()) else {
            return;
        };
        let holds_focus = |node: &Node<'_>| node.span().is_some_and(|span| span.contains(&focus));
        let _ = tree
            .nodes()
            .rev()
            .filter(holds_focus)
            .take(16)
            .any(|node| self.transplant_node(node, Step::InPlace));
    }

    pub(super) fn transplant(&mut self) {
        let text = &self.draft.text;
        let tokens = outline::tokens(text);
        if tokens.len() > MOST_TOKENS {
            return;
        }
        let odd_gaps: Vec<_> = outline::gaps(text)
            .into_iter()
            .filter(|gap| !matches!(&text[gap.range.clone()], "" | " "))
            .collect();
        if odd_gaps
            .into_iter()
            .any(|gap| self.move_into(gap.range, &GAP, Step::Transplant))
        {
            return;
        }
        if let Some(tree) = self.tree() {
            if self.keep_one_definition(&tree) {
                return;
            }
            let mut nodes: Vec<_> = tree.nodes().collect();
            nodes.sort_by_key(|node| node.descendants().len());
            let _ = nodes
                .into_iter()
                .any(|node| self.transplant_node(node, Step::Transplant));
            return;
        }
        // A literal that kills a parser in broken input usually does so in a valid document too.
        let literals = tokens.into_iter().filter(|token| {
            matches!(
                token.kind,
                LexemeKind::Number | LexemeKind::String | LexemeKind::BlockString
            )
        });
        let _ = literals.into_iter().any(|literal| {
            self.close_if_open(&literal)
                .is_some_and(|closed| self.move_into(closed, &VALUE, Step::Transplant))
        });
    }

    /// What follows a definition may be needed only for the wording of its error.
    fn keep_one_definition(&mut self, tree: &Tree) -> bool {
        let spans: Vec<_> = tree.root().children().filter_map(Node::span).collect();
        spans.len() > 1
            && spans.into_iter().any(|span| {
                let alone = self.draft.transplanted(span, "", "", self.draft.goal);
                self.offer(alone, Step::Transplant)
            })
    }

    /// The literal's range once it has its closing quotes. `None` if the fault needs them missing.
    fn close_if_open(&mut self, literal: &Lexeme) -> Option<Range<usize>> {
        let Range { start, end } = literal.range;
        let quotes = if literal.kind == LexemeKind::BlockString {
            "\"\"\""
        } else {
            "\""
        };
        let is_open = literal.kind != LexemeKind::Number
            && !self.draft.text[start + quotes.len()..end].ends_with(quotes);
        if !is_open {
            return Some(start..end);
        }
        let closed = self.draft.edited([&Edit::exact(end..end, quotes)]);
        let moved = VALUE.documents[0].replace(HOLE, &closed.text[start..]);
        // Closing makes the input longer, which is worth it only on the way to a valid one.
        let is_worth_it = self
            .goals
            .iter()
            .any(|&goal| goal != Goal::Schema && self.property.is_shown_by(&moved, goal));
        (is_worth_it && self.offer(closed, Step::InPlace)).then_some(start..end + quotes.len())
    }

    fn transplant_node(&mut self, node: Node<'_>, step: Step) -> bool {
        node.span()
            .zip(surroundings(node.kind()))
            .is_some_and(|(span, surroundings)| self.move_into(span, &surroundings, step))
    }

    /// Says whether the part is now in one of the surroundings, as it may have been already.
    fn move_into(&mut self, part: Range<usize>, surroundings: &Surroundings, step: Step) -> bool {
        if self.draft.text[part.clone()] == *surroundings.filler {
            return false;
        }
        surroundings.documents.iter().any(|document| {
            let (before, after) = document
                .split_once(HOLE)
                .expect("every document has a hole");
            let plain = [before, surroundings.filler, after].concat();
            let written_for = if plain.starts_with(['{', 'q']) {
                Goal::Executable
            } else {
                Goal::Schema
            };
            let Some(&goal) = [written_for, Goal::Document]
                .iter()
                .find(|goal| self.goals.contains(goal))
            else {
                return false;
            };
            let candidate = self.draft.transplanted(part.clone(), before, after, goal);
            if candidate.text == self.draft.text && goal == self.draft.goal {
                return true;
            }
            self.property.is_shown_by(&candidate.text, goal)
                && !self.property.is_shown_by(&plain, goal)
                && self.offer(candidate, step)
        })
    }
}
