//! One fault gives one finding, with one id under any seed, which no other fault has.

use std::collections::BTreeSet;

use graphql_fuzz::reference::{LexemeKind, Node, Problem, Violation, parse, scan};
use graphql_fuzz::{
    Candidate, Cause, Edition, Gate, Goal, Kind, Rejection, Rule, Suite, SuiteFailure, Target,
    ToTree, Tree, TreeBuilder,
};

/// A way to be wrong, on top of the reference.
#[derive(Clone, Copy)]
enum Flaw {
    /// Reads this other text in place of the input.
    Reads(fn(&str) -> String),
    Refuses(fn(Node<'_>, &str) -> bool),
    /// Goes on after an error, with the text that this gives.
    Mends(fn(&str, Violation) -> Option<String>),
    Children(fn(Kind, &mut Vec<Node<'_>>)),
    Leaves(fn(Node<'_>) -> String),
}
use Flaw::*;

struct Planted(Vec<Flaw>);

impl Planted {
    fn copy(&self, node: Node<'_>, out: &mut TreeBuilder) {
        let (mut text, mut children) = (node.text().to_owned(), node.children().collect());
        for flaw in &self.0 {
            match flaw {
                Children(edit) => edit(node.kind(), &mut children),
                Leaves(edit) if edit(node) != node.text() => text = edit(node),
                _ => {}
            }
        }
        if node.kind().is_leaf() {
            out.leaf(node.kind(), &text);
        } else {
            out.node(node.kind(), |out| {
                children.iter().for_each(|it| self.copy(*it, out))
            });
        }
    }
}

impl Target for Planted {
    type Ast<'a> = Tree;

    fn goals(&self) -> &[Goal] {
        &[Goal::Executable, Goal::Schema]
    }

    fn parse(&self, input: &str, goal: Goal) -> Result<Tree, Rejection> {
        let mut text = input.to_owned();
        for flaw in &self.0 {
            if let Reads(other) = flaw {
                text = other(&text);
            }
        }
        let tree = loop {
            let violation = match parse(&text, goal, Edition::default()) {
                Ok(tree) => break tree,
                Err(violation) => violation,
            };
            let mended = self.0.iter().find_map(|flaw| match flaw {
                Mends(mend) => mend(&text, violation),
                _ => None,
            });
            text = mended.ok_or_else(|| Rejection::new(violation.describe()))?;
        };
        let is_refused = |node: Node<'_>| {
            let written = &text[node.span().unwrap_or_default()];
            (self.0.iter()).any(|flaw| matches!(flaw, Refuses(test) if test(node, written)))
        };
        if tree.nodes().any(is_refused) {
            return Err(Rejection::new("syntax error"));
        }
        Ok(tree)
    }
}

impl ToTree for Planted {
    fn build_tree(&self, tree: &Tree, out: &mut TreeBuilder) {
        self.copy(tree.root(), out);
    }
}

fn is_a_name(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::Name | Kind::Alias | Kind::EnumValue)
}

fn ending_names_at_a_digit(input: &str) -> String {
    let split = |(kind, text): (LexemeKind, &str)| match text.find(|it: char| it.is_ascii_digit()) {
        Some(at) if kind == LexemeKind::Name => format!("{} {}", &text[..at], &text[at..]),
        _ => text.to_owned(),
    };
    scan(input.as_bytes())
        .map(|it| split((it.kind, &input[it.range])))
        .collect()
}

fn with_comments_up_to_a_line_feed(input: &str) -> String {
    let Some(comment) = scan(input.as_bytes()).find(|it| it.kind == LexemeKind::Comment) else {
        return input.to_owned();
    };
    let (before, rest) = input.split_at(comment.range.start);
    let after = rest.find('\n').map_or("", |end| &rest[end..]);
    before.to_owned() + &with_comments_up_to_a_line_feed(after)
}

fn with_a_variable_in_an_object_as_a_name(text: &str, violation: Violation) -> Option<String> {
    let before = &text[..violation.offset];
    let mut open = Vec::new();
    for lexeme in scan(before.as_bytes()) {
        match lexeme.kind {
            LexemeKind::Punctuator(byte @ (b'{' | b'[' | b'(')) => open.push(byte),
            LexemeKind::Punctuator(b'}' | b']' | b')') => drop(open.pop()),
            _ => {}
        }
    }
    let is_in_an_object = open.last() == Some(&b'{') && before.trim_end().ends_with(':');
    (violation.problem == Problem::VariableInConstant && is_in_an_object)
        .then(|| format!("{before} {}", &text[violation.offset + 1..]))
}

const LEADING_UNDERSCORE: Flaw = Refuses(|node, text| is_a_name(node) && text.starts_with('_'));
const CAPITAL_Z: Flaw = Refuses(|node, text| is_a_name(node) && text.contains('Z'));
const EMPTY_LIST: Flaw =
    Refuses(|node, _| node.kind() == Kind::ListValue && node.children().next().is_none());

fn losing_directives_of(parent: Kind, own: Kind, children: &mut Vec<Node<'_>>) {
    children.retain(|it| parent != own || it.kind() != Kind::Directive);
}

/// Each with its minimal input and title.
#[rustfmt::skip]
const FLAWS: &[(Flaw, &str, &str)] = &[
    (Leaves(|it| if it.kind() == Kind::Name { it.text().to_lowercase() } else { it.text().into() }),
        "{A}", "Builds the wrong tree for a name that starts with a capital letter"),
    (Children(|_, children| {
        let mut directives = (0..children.len()).rev().filter(|&at| children[at].kind() == Kind::Directive);
        if let (Some(last), Some(_)) = (directives.next(), directives.next()) {
            children.remove(last);
        }
    }), "{a@d@d}", "Drops a directive where there is a directive after another on a field, and in like places"),
    (Reads(ending_names_at_a_digit), "{a1}", "Rejects a name with a digit"),
    (Reads(with_comments_up_to_a_line_feed), "#\r{a}", "Rejects a comment with a lone carriage return"),
    (LEADING_UNDERSCORE, "{_}", "Rejects a name that starts with `_`"),
    (CAPITAL_Z, "{Z}", "Rejects a name that starts with `Z`"),
    (EMPTY_LIST, "{a(x:[])}", "Rejects an empty list"),
    (Refuses(|node, _| node.kind() == Kind::ListValue), "{a(x:[])}", "Rejects a list"),
    (Children(|_, children| children.retain(|it| it.kind() != Kind::Description)),
        "\"a\" scalar T", "Drops a description from a scalar definition, and in like places"),
    (Children(|parent, children| if parent == Kind::ListValue { children.reverse() }),
        "{a(x:[1 2])}", "Gives the wrong value for an integer after another in a list"),
    (Children(|parent, children| if parent == Kind::SelectionSet { children.truncate(2) }),
        "{a a a}", "Drops a field where there is a field 3 times over"),
    (Refuses(|node, _| node.kind() == Kind::ListValue && node.ancestors().iter().filter(|it| it.kind() == Kind::ListValue).count() > 1),
        "{a(x:[[[]]])}", "Rejects a list in a list, 3 levels deep"),
    (Refuses(|node, text| matches!(node.kind(), Kind::StringValue | Kind::Description) && text.contains("\\f")),
        "{a(x:\"\\f\")}", "Rejects the escape `\\f` in a string"),
    (Refuses(|node, _| node.kind() == Kind::Variable && node.ancestors().iter().map(|it| it.kind()).skip(1).take(2).eq([Kind::OperationDefinition, Kind::Directive])),
        "query@d(x:$v){a}", "Rejects a variable, within a directive on an operation"),
    (Refuses(|node, text| node.kind() == Kind::StringValue && !text.starts_with("\"\"\"") && ["\\n", "\\t", "\\b"].iter().flat_map(|it| text.matches(it)).count() > 1),
        "{a(x:\"\\n\\n\")}", "Rejects a string with two escapes"),
    (Reads(|text| text.replace("\\u{}", "a")), "{a(a:\"\\u{}\")}", "Accepts a malformed Unicode escape, if it is like `\\u{}`"),
    (Mends(|text, it| (it.rule == Rule::Argument && it.problem == Problem::Missing("`:`"))
        .then(|| format!("{}:{}", &text[..it.offset], &text[it.offset..]))),
        "{a(a a)}", "Accepts an argument that lacks `:`"),
];

fn bugs(flaws: &[Flaw], seed: u64, known: &[String]) -> Vec<Cause> {
    let suite = Suite::new(Candidate::new(Planted(flaws.to_vec())).with_tree())
        .with_gates([Gate::Verdict, Gate::Tree].into_iter().collect())
        .with_known_failures(known)
        .with_cases(300);
    match suite.with_seed(seed).run() {
        Ok(_) => Vec::new(),
        Err(SuiteFailure::Found(report)) => report.failures,
        Err(other) => panic!("{other}"),
    }
}

fn the_one_bug(flaw: Flaw) -> Cause {
    let mut found = bugs(&[flaw], 1, &[]);
    let listed: Vec<_> = found.iter().map(|it| (&it.key, &it.input)).collect();
    assert_eq!(found.len(), 1, "{listed:#?}");
    found.remove(0)
}

#[test]
fn each_fault_is_one_bug_with_an_id_of_its_own_under_any_seed() {
    let mut ids = BTreeSet::new();
    for &(flaw, input, title) in FLAWS {
        let bug = the_one_bug(flaw);
        assert_eq!(bug.title, title);
        assert_eq!(bug.input.len(), input.len(), "{}", bug.input);
        assert!(ids.insert(bug.id()), "{title}");
        assert!(bugs(&[flaw], 2, &[bug.id()]).is_empty(), "{title}");
    }
}

#[test]
fn a_bug_lists_the_forms_that_it_explains() {
    let bug = the_one_bug(Reads(ending_names_at_a_digit));
    assert!(
        bug.forms.iter().any(|form| form.kind() != bug.kind()),
        "{:#?}",
        bug.forms
    );
}

#[test]
fn a_known_fault_hides_no_second_one() {
    let of_fields = Children(|it, children| losing_directives_of(it, Kind::Field, children));
    let of_values =
        Children(|it, children| losing_directives_of(it, Kind::EnumValueDefinition, children));
    let everywhere = Children(|it, children| losing_directives_of(it, it, children));
    let every_list = Refuses(|node, _| node.kind() == Kind::ListValue);
    let pairs = [
        (LEADING_UNDERSCORE, CAPITAL_Z),
        (of_fields, of_values),
        (of_fields, everywhere),
        (EMPTY_LIST, every_list),
    ];
    for (first, second) in pairs {
        let new = bugs(&[first, second], 2, &[the_one_bug(first).id()]);
        let ids: Vec<_> = new.iter().map(Cause::id).collect();
        assert_eq!(ids, [the_one_bug(second).id()]);
    }
}

#[test]
fn a_variable_in_a_constant_object_is_not_one_in_any_constant() {
    let in_objects = the_one_bug(Mends(with_a_variable_in_an_object_as_a_name));
    assert!(
        in_objects.title.ends_with("within an object field"),
        "{}",
        in_objects.title
    );
    let anywhere = Mends(|text, it| {
        (it.problem == Problem::VariableInConstant)
            .then(|| format!("{} {}", &text[..it.offset], &text[it.offset + 1..]))
    });
    assert_ne!(the_one_bug(anywhere).id(), in_objects.id());
}

#[test]
fn a_panic_keeps_its_id_when_its_message_and_place_change() {
    let unwraps =
        Refuses(|node, text| node.kind() == Kind::NullValue && text.parse::<bool>().unwrap());
    let expects = Refuses(|node, text| {
        node.kind() == Kind::NullValue && text.parse::<bool>().expect("only booleans come here")
    });
    let [before, after] = [unwraps, expects].map(the_one_bug);
    assert_ne!(before.panic_site(), after.panic_site());
    assert_eq!(before.id(), after.id());
}
