//! The reference parser, made wrong in one way each. Most go wrong on a `null` value.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use graphql_fuzz::reference::{Node, parse, print};
use graphql_fuzz::{
    Edition, Goal, Kind, Place, Print, Reference, Rejection, Rule, Target, ToTree, Tree,
    TreeBuilder,
};

use crate::signs;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Faulty {
    Correct,
    Panics,
    Overflows,
    Aborts,
    Exits,
    Loops,
    /// Rejects `null`, and takes a good part of a second over any input.
    Dawdles,
    EatsMemory,
    /// Aborts on any input but an empty one.
    AlwaysAborts,
    /// Takes stack for each level of lists: twice as much if `FAULTY_LARGE_FRAMES` is set.
    Recurses,
    /// Takes stack in the same way, but while it prints. If `FAULTY_PARSER_RECURSES` is set, its
    /// parser overflows too, further down.
    RecursesInPrint,
    /// Prints `null` after a comma, which it rejects.
    RejectsItsPrint,
    /// Is right, but prints rubbish to both streams.
    Chatters,
    /// Accepts `{a()}`.
    AcceptsInvalid,
    RejectsValid,
    /// Takes `null` for an enum value.
    BuildsWrongTree,
    Misprints,
    MisplacesSpan,
    /// Words its error for a `?` differently each time.
    Wavers,
    /// Rejects `null` and aliases, with one message for both.
    TwoFaults,
    /// Rejects `null` unless `FAULTY_MENDED` is set. `FAULTY_ALSO` plants a second fault: it
    /// `rejects-arguments`, `panics` on `null`, or `misreads` it.
    Mendable,
    /// Panics on `null`: only on every seventh if `FAULTY_RARELY` is set.
    Flickers,
    /// Rejects `null` with terminal escapes in the message.
    Shouts,
    /// Is right, but its adapter overflows the stack.
    BadAdapter,
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some()
}

fn also(fault: &str) -> bool {
    std::env::var("FAULTY_ALSO").is_ok_and(|planted| planted == fault)
}

impl Faulty {
    pub fn version(self) -> &'static str {
        if self == Self::Mendable && is_set("FAULTY_MENDED") {
            "1.0.1"
        } else {
            "1.0.0"
        }
    }

    fn meet_null(self, null: Node<'_>) -> Result<(), Rejection> {
        static NULLS: AtomicU64 = AtomicU64::new(0);
        match self {
            Self::Mendable if also("panics") => panic!("a second fault"),
            Self::Flickers if NULLS.fetch_add(1, Relaxed) % 7 == 6 || !is_set("FAULTY_RARELY") => {
                panic!("now and then")
            }
            Self::Panics => panic!("null is not handled"),
            Self::Overflows => recurse(usize::MAX),
            Self::Aborts => std::process::abort(),
            Self::Exits => std::process::exit(0),
            Self::Loops => hang(),
            Self::EatsMemory => eat_memory(),
            Self::Mendable if is_set("FAULTY_MENDED") => {}
            Self::RejectsValid | Self::TwoFaults | Self::Mendable | Self::Dawdles => {
                return Err(unexpected(null));
            }
            Self::Shouts => return Err(Rejection::new("\x1b[2J\x1b]0;title\x07\u{9b}31m no")),
            _ => {}
        }
        Ok(())
    }
}

impl Target for Faulty {
    type Ast<'a> = Tree;

    fn goals(&self) -> &[Goal] {
        Goal::ALL
    }

    fn parse(&self, input: &str, goal: Goal) -> Result<Tree, Rejection> {
        static CALLS: AtomicU64 = AtomicU64::new(0);
        let parse = |input: &str| Reference::default().parse(input, goal);
        let tree = match self {
            Self::AlwaysAborts if !input.is_empty() => std::process::abort(),
            Self::AcceptsInvalid => parse(&without_empty_arguments(input, goal))?,
            Self::Wavers if stops_at_a_question_mark(input, goal) => {
                let count = CALLS.fetch_add(1, Relaxed);
                return Err(Rejection::new(format!("error {count}")));
            }
            Self::RejectsItsPrint if input.contains(',') => return Err(Rejection::new("a comma")),
            Self::Dawdles => {
                signs::show_looping();
                std::thread::sleep(Duration::from_millis(300));
                parse(input)?
            }
            Self::Chatters => {
                println!("{{\"output\": null}}\0\x1b[2J");
                eprintln!("\x1b[2J rubbish");
                parse(input)?
            }
            _ => parse(input)?,
        };
        for node in tree.nodes() {
            match node.kind() {
                Kind::NullValue => self.meet_null(node)?,
                Kind::Argument if *self == Self::Mendable && also("rejects-arguments") => {
                    return Err(unexpected(node));
                }
                Kind::Alias if *self == Self::TwoFaults => return Err(unexpected(node)),
                _ => {}
            }
        }
        match self {
            Self::Recurses => recurse(frames_for(&tree)),
            Self::RecursesInPrint if is_set("FAULTY_PARSER_RECURSES") => {
                recurse(frames_for(&tree) / 8);
            }
            _ => {}
        }
        Ok(tree)
    }
}

impl ToTree for Faulty {
    fn build_tree(&self, ast: &Tree, tree: &mut TreeBuilder) {
        match self {
            Self::Mendable if also("misreads") => Self::BuildsWrongTree.build_tree(ast, tree),
            Self::BuildsWrongTree => copy_but_nulls(ast.root(), tree, &|_, tree| {
                tree.leaf(Kind::EnumValue, "null");
            }),
            Self::MisplacesSpan => copy_but_nulls(ast.root(), tree, &|null, tree| {
                let start = null.span().unwrap_or_default().start;
                tree.null().at(Place::span(start..start + 1));
            }),
            Self::BadAdapter if has(ast, Kind::NullValue) => recurse(usize::MAX),
            _ => tree.copy(ast.root()),
        }
    }
}

impl Print for Faulty {
    fn print(&self, ast: &Tree) -> String {
        match self {
            Self::Misprints => {
                let mut changed = TreeBuilder::default();
                copy_but_nulls(ast.root(), &mut changed, &|_, tree| {
                    tree.leaf(Kind::EnumValue, "nil");
                });
                return print(&changed.finish());
            }
            Self::RejectsItsPrint => return print(ast).replace("null", ",null"),
            Self::RecursesInPrint => recurse(frames_for(ast)),
            _ => {}
        }
        print(ast)
    }
}

fn frames_for(tree: &Tree) -> usize {
    let levels = usize::from(has(tree, Kind::ListValue)) * tree.depth();
    levels << u8::from(is_set("FAULTY_LARGE_FRAMES"))
}

fn has(tree: &Tree, kind: Kind) -> bool {
    tree.nodes().any(|node| node.kind() == kind)
}

fn unexpected(node: Node<'_>) -> Rejection {
    Rejection::new("unexpected token").at(Place::span(node.span().unwrap_or_default()))
}

fn stops_at_a_question_mark(input: &str, goal: Goal) -> bool {
    parse(input, goal, Edition::default())
        .is_err_and(|violation| input[violation.offset..].starts_with('?'))
}

fn copy_but_nulls(
    node: Node<'_>,
    tree: &mut TreeBuilder,
    add_null: &dyn Fn(Node<'_>, &mut TreeBuilder),
) {
    match node.kind() {
        Kind::NullValue => add_null(node, tree),
        kind if kind.is_leaf() => tree.copy(node),
        kind => {
            tree.node(kind, |tree| {
                node.children()
                    .for_each(|child| copy_but_nulls(child, tree, add_null));
            });
        }
    }
}

fn without_empty_arguments(input: &str, goal: Goal) -> String {
    let mut text = input.to_owned();
    while let Err(violation) = parse(&text, goal, Edition::default())
        && violation.rule == Rule::Arguments
        && let Some(parentheses) = violation.offset.checked_sub(1).map(|at| at..at + 2)
        && text.get(parentheses.clone()) == Some("()")
    {
        text.replace_range(parentheses, "  ");
    }
    text
}

#[inline(never)]
fn recurse(levels: usize) {
    let frame = black_box([0_u8; 1024]);
    if levels > 0 {
        recurse(levels - 1);
    }
    black_box(&frame);
}

/// It sleeps as it loops, to leave the processor to other tests.
fn hang() -> ! {
    signs::show_looping();
    loop {
        std::thread::sleep(Duration::from_secs(1));
    }
}

fn eat_memory() -> ! {
    loop {
        std::mem::forget(black_box(Vec::<u8>::with_capacity(16 << 20)));
    }
}
