//! Fixed cases for what makes a validator loop or recurse.

use crate::suites::Case;

const SCHEMA: &str = "type Query{a:Query n:Int i(x:I):Int} type Subscription{a:Int} input I{i:I l:[I] n:Int r:Int!=1}";

/// Rings that merging, and the collection of variables and of a subscription's fields, must get out of.
const RINGS: [&str; 7] = [
    "{...F ...G} fragment F on Query{a{...G}} fragment G on Query{a{...F}}",
    "{a{...F}a{...F}} fragment F on Query{a{...F}a{...F}}",
    "{n} fragment F on Query{...F}",
    "{...F} fragment F on Query{a{a{...F}}}",
    "{...F} fragment F on Query{a{...F}a{a{...F}}}",
    "subscription{...F} fragment F on Subscription{a ...F}",
    "query($v:I){...F} fragment F on Query{i(x:$v) ...F}",
];

/// Twelve fragments on `Query`, each of which spreads the next six times, and the last holds
/// `field`. Few shorter texts stand for so many selections.
pub fn multiplying_fragments(field: &str) -> String {
    let links = ('A'..='K').zip('B'..).map(|(name, next)| {
        let spreads = format!("...{next}").repeat(6);
        format!("fragment {name} on Query{{{spreads}}}")
    });
    let links: String = links.collect();
    format!("{{...A}}{links}fragment L on Query{{{field}}}")
}

/// `length` fragments, each of which spreads the next inside `around`. The last leads to `end`.
fn chain(length: usize, around: (&str, &str), end: &str) -> String {
    let link = |at: usize| {
        let next = if at + 1 == length {
            end.into()
        } else {
            format!("...F{}", at + 1)
        };
        format!(" fragment F{at} on Query{{{}{next}{}}}", around.0, around.1)
    };
    format!("{{...F0}}{}", (0..length).map(link).collect::<String>())
}

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

pub fn all() -> Vec<Case> {
    let mut operations = Vec::from(RINGS.map(str::to_owned));
    for around in [("", ""), ("a{", "}"), ("...{", "}"), ("a{n}a{", "}")] {
        operations.extend([1, 2, 3, 40].map(|length| chain(length, around, "...F0")));
        operations.push(chain(20, around, "n"));
    }
    // A built-in scalar that the schema does not use.
    operations.push("query($v:ID=0){n}".into());
    for core in ["n", "missing", "n:a{n}"] {
        operations.push(format!("{{n {}}}", nested("...{", core, "}", 30)));
    }
    for core in ["{n:1}", "{n:\"\"}", "{missing:1}", "{r:null}"] {
        operations.push(format!("{{i(x:{})}}", nested("{i:", core, "}", 30)));
        operations.push(format!("{{i(x:{})}}", nested("{l:[", core, "]}", 15)));
    }
    let mut cases: Vec<_> = operations
        .into_iter()
        .map(|it| Case::new(SCHEMA, it))
        .collect();

    let inputs: String = (0..30)
        .map(|at| format!(" input I{at}{{i:I{}!}}", at + 1))
        .collect();
    let lists = nested("[", "Int", "]", 30);
    let deep = format!("type Query{{a(x:I0 l:{lists}):Int}}{inputs} input I30{{n:Int}}");
    let on_deep_types = [
        format!("{{a(x:{})}}", nested("{i:", "{}", "}", 30)),
        format!("{{a(x:{})}}", nested("{i:", "{}", "}", 29)),
        format!("{{a(l:{})}}", nested("[", "1", "]", 30)),
        format!("query($l:{lists}=1){{a(l:$l)}}"),
        format!("query($l:[{lists}]){{a(l:$l)}}"),
    ];
    cases.extend(on_deep_types.map(|operation| Case::new(&deep, operation)));
    cases.push(Case::new("type Query{a:Int}", multiplying_fragments("a")));
    cases
}
