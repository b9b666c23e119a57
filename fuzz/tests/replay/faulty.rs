//! The harness, on parsers that are faulty on purpose.

use std::fs;

use gqlconform_fuzz::{Finding, Harness, KnownIssues, OnFinding, Session};
use graphql_fuzz::{
    Candidate, FindingKind, Gates, Goal, Reference, Rejection, Subject, Target, ToTree, Tree,
    TreeBuilder, catch_panic,
};

type Tamper = fn(&str) -> String;

/// The reference, on an input that is tampered with first.
struct Tampering(Tamper);

impl Target for Tampering {
    type Ast<'a> = Tree;

    fn parse(&self, input: &str, goal: Goal) -> Result<Tree, Rejection> {
        (Reference::default().parse(&self.0(input), goal)).map_err(|_| Rejection::new("no"))
    }
}

impl ToTree for Tampering {
    fn build_tree(&self, ast: &Tree, tree: &mut TreeBuilder) {
        tree.copy(ast.root());
    }
}

fn harness(tamper: Tamper, known: KnownIssues) -> Harness {
    let subject: Box<dyn Subject> = Box::new(Candidate::new(Tampering(tamper)).with_tree());
    // Tampering moves the spans.
    let gates = Gates::ALL.without(graphql_fuzz::Gate::Offsets);
    Harness::new([("faulty", subject)], gates, known)
}

fn findings(mut harness: Harness) -> Vec<Finding> {
    let inputs = crate::inputs();
    let found = inputs.iter().filter_map(|input| harness.examine(input));
    found.flatten().collect()
}

fn empty_arguments(input: &str) -> String {
    input.replace("a()", "a")
}

fn registry(status: &str, id: &str) -> KnownIssues {
    let record = format!(
        "parser = 'faulty'\nstatus = '{status}'\nkind = 'accepts-invalid'\nfindings = ['{id}']\nreproducer = []"
    );
    KnownIssues::read(&[("KI/issue.toml", record.as_bytes())]).unwrap()
}

#[test]
fn a_sound_parser_has_no_findings() {
    assert!(findings(harness(str::to_owned, KnownIssues::default())).is_empty());
}

#[test]
fn each_kind_of_fault_is_caught() {
    let panicking = |input: &str| {
        assert!(!input.contains("..."));
        input.to_owned()
    };
    let faults: [(Tamper, _); 4] = [
        (empty_arguments, FindingKind::AcceptsInvalid),
        (|input| input.replace('@', "?"), FindingKind::RejectsValid),
        (
            |input| input.replace("true", "false"),
            FindingKind::WrongTree,
        ),
        (panicking, FindingKind::Panic),
    ];
    for (tamper, kind) in faults {
        let found = findings(harness(tamper, KnownIssues::default()));
        assert!(
            found.iter().any(|found| found.cause.kind() == kind),
            "{kind}: {found:?}"
        );
    }
}

#[test]
fn an_open_issue_is_stepped_over_and_a_fixed_one_is_not() {
    let ids = |known| -> Vec<_> {
        let found = harness(empty_arguments, known).examine(b"{b a()}").unwrap();
        found.into_iter().map(|finding| finding.id).collect()
    };
    let [id] = ids(KnownIssues::default()).try_into().unwrap();
    assert_eq!(ids(registry("open", &id)), [""; 0]);
    assert_eq!(ids(registry("wontfix", &id)), [""; 0]);
    assert_eq!(ids(registry("fixed", &id)), [id]);
}

#[test]
fn a_common_fault_is_seldom_reduced_and_hides_no_other() {
    let two_faults = |input: &str| empty_arguments(input).replace("true", "false");
    let mut harness = harness(two_faults, KnownIssues::default());
    let found: usize = (0..1000)
        .map(|index| {
            harness
                .examine(format!("{{b{index} a()}}").as_bytes())
                .unwrap()
                .len()
        })
        .sum();
    let tally = harness.tally();
    assert_eq!((found, tally.divergences, tally.reductions), (1, 1000, 10));
    assert_eq!(harness.examine(b"{a(x:true)}").unwrap().len(), 1);
}

#[test]
fn a_session_stops_saves_or_ignores() {
    let take = |on_finding| {
        let harness = harness(empty_arguments, KnownIssues::default());
        catch_panic(|| Session::new(harness, on_finding).take(b"query Q { b, a() }"))
    };
    let stopped = take(OnFinding::Stop).unwrap_err().message;
    assert!(
        stopped.starts_with("new bug faulty-") && stopped.ends_with("{a()}"),
        "{stopped}"
    );
    assert_eq!(take(OnFinding::Ignore), Ok(true));

    let folder = tempfile::tempdir().unwrap();
    let findings = folder.path().join("findings");
    assert_eq!(take(OnFinding::SaveIn(findings.clone())), Ok(true));
    let saved = fs::read_dir(findings)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(saved.extension().unwrap(), "graphql");
    assert_eq!(fs::read_to_string(&saved).unwrap(), "{a()}");

    let refused = take(OnFinding::SaveIn(saved)).unwrap_err().message;
    assert!(refused.starts_with("cannot write"), "{refused}");
}

#[test]
fn a_damaged_registry_is_named() {
    let error = KnownIssues::read(&[("KI/issue.toml", b"parser =")])
        .err()
        .unwrap();
    assert!(error.starts_with("KI/issue.toml is damaged"), "{error}");
}
