//! The checks of a parser's driver. Where one judges an answer, the input is so plain that a wrong answer
//! is far likelier the driver's than the parser's.

use std::time::Duration;

use gqlconform_adapters::driver::{Driver, Manifest};
use gqlconform_corpus::CASES;
use graphql_fuzz::{Edition, Gate, Goal, Judge, Manner, Status, Subject, goals_for};

use super::check::{Check, Finding, ends_with_its_input};
use crate::terminal::{counted, message_excerpt};

const EXECUTABLE: &str = r#"query Q($v: [Int!]! = [1]) @d {
  alias: f(a: 1, b: 1.5, c: "t\n", d: true, e: null, f: E, g: [$v], h: {k: 2}) @d(a: 1) {
    ...F @d
    ... on T { g }
  }
}
mutation M { f }
fragment F on T { f }
"#;

const SCHEMA: &str = r#"schema { query: T }
"about" scalar S @d
type T implements I @d { "about" f(a: [Int!] = [1] @d): T! @d }
interface I { f: T }
union U = T | V
enum E { A @d B }
input N { a: Int = 1 }
directive @d(a: Int) on FIELD | OBJECT
extend type T { g: Int }
"#;

/// Text that a careless reader of lines or of JSON splits, drops or recodes.
const AWKWARD: [&str; 5] = [
    "é中",
    "😀",
    "\u{2028}\u{2029}\u{85}",
    "\u{FEFF}",
    "\0\r\u{1C}",
];

/// A parser that dies this often would take too long over the whole corpus.
const MOST_DEATHS: usize = 3;

struct Bench {
    driver: Driver,
}

pub(super) fn run(manifest: &Manifest, timeout: Duration) -> Vec<Check> {
    let driver = Driver::of_manifest(manifest).with_time_limit(timeout);
    let bench = Bench {
        driver: driver.with_start_limit(3 * timeout),
    };
    let all: [(&str, &dyn Fn() -> Finding); 9] = [
        ("hello", &|| bench.hello()),
        ("verdicts", &|| bench.verdicts()),
        ("tree", &|| bench.plain_documents(Gate::Tree)),
        ("print", &|| bench.plain_documents(Gate::Print)),
        ("text", &|| bench.text()),
        ("positions", &|| bench.positions()),
        ("long lines", &|| bench.long_lines()),
        ("corpus", &|| bench.corpus()),
        ("exit", &|| ends_with_its_input(manifest, timeout)),
    ];
    Check::all(&all)
}

/// A document for this goal, with `literal` as a string's content and `tail` after it.
fn holding(goal: Goal, literal: &str, tail: &str) -> String {
    match goal {
        Goal::Schema => format!("scalar S @d(a: \"{literal}\"{tail})"),
        _ => format!("{{ f(a: \"{literal}\"{tail}) }}"),
    }
}

impl Bench {
    fn goals(&self) -> impl Iterator<Item = Goal> {
        self.driver.goals().iter().copied()
    }

    fn must_pass(&self, gates: &[Gate], input: &str, goal: Goal) -> Result<(), String> {
        let judge = Judge::new(Edition::default()).with_gates(gates.iter().copied().collect());
        let Some(judgement) = judge.examine(&self.driver, input, goal) else {
            return Err("the reference cannot judge the input".into());
        };
        let wrong = match (&judgement.seen.death, judgement.divergences.first()) {
            (Some(death), _) => death.to_string(),
            (_, Some(found)) => format!("{}: {}", found.fault.kind(), found.fault.seen()),
            (None, None) => return Ok(()),
        };
        Err(format!(
            "on `{}` as {goal}: {wrong}",
            message_excerpt(input)
        ))
    }

    /// Any verdict will do, and so will an exception that the driver catches.
    fn must_answer(&self, input: &str, goal: Goal) -> Result<(), (Status, String)> {
        let seen = (self.driver).observe(input, goal, self.driver.offers(), &|_| {});
        match seen.death {
            Some(death) if !matches!(death.manner, Manner::Panic(_)) => {
                let shown = message_excerpt(input);
                Err((death.status(), format!("on `{shown}` as {goal}: {death}")))
            }
            _ => Ok(()),
        }
    }

    fn hello(&self) -> Finding {
        let hello = self.driver.hello().map_err(ToString::to_string)?;
        let goals: Vec<_> = hello.goals.iter().map(Goal::to_string).collect();
        let (name, version) = (&hello.name, &hello.version);
        Ok(Some(format!("{name} {version}: {}", goals.join(", "))))
    }

    fn verdicts(&self) -> Finding {
        for goal in self.goals() {
            for tail in ["", " ?", ""] {
                self.must_pass(&[Gate::Verdict], &holding(goal, "a", tail), goal)?;
            }
            match goal {
                Goal::Executable => self.must_pass(&[Gate::Verdict], SCHEMA, goal)?,
                Goal::Schema => self.must_pass(&[Gate::Verdict], EXECUTABLE, goal)?,
                Goal::Document => {}
            }
        }
        Ok(Some("each goal accepts and rejects".into()))
    }

    fn plain_documents(&self, gate: Gate) -> Finding {
        if !gate.is_unlocked_by(self.driver.offers()) {
            return Ok(None);
        }
        for (input, kind) in [(EXECUTABLE, Goal::Executable), (SCHEMA, Goal::Schema)] {
            let takes_it = |goal: &Goal| [kind, Goal::Document].contains(goal);
            for goal in self.goals().filter(takes_it) {
                self.must_pass(&[Gate::Verdict, gate], input, goal)?;
            }
        }
        Ok(Some("right on plain documents".into()))
    }

    fn text(&self) -> Finding {
        for goal in self.goals() {
            let gates = [Gate::Verdict, Gate::Tree, Gate::StringOracle];
            self.must_pass(&gates, &holding(goal, AWKWARD[0], ""), goal)?;
            for text in AWKWARD {
                for input in [holding(goal, text, ""), text.into()] {
                    self.must_answer(&input, goal).map_err(|(_, why)| why)?;
                }
            }
        }
        Ok(Some("non-ASCII, line separators, BOM and NUL".into()))
    }

    /// The same error after ASCII and after wider characters shows the unit of `start`.
    fn positions(&self) -> Finding {
        let start_after = |literal: &str, goal| {
            let input = holding(goal, literal, " ?");
            let seen = (self.driver).observe(&input, goal, Default::default(), &|_| {});
            seen.verdict?.err()?.place
        };
        let mut finding = None;
        for goal in self.goals() {
            let Some(narrow) = start_after("abcde", goal) else {
                continue;
            };
            self.must_pass(&[Gate::Offsets], &holding(goal, "abcde", " ?"), goal)?;
            let is_in_bytes = matches!(narrow, graphql_fuzz::Place::Span { .. });
            if is_in_bytes && start_after(AWKWARD[0], goal) != Some(narrow) {
                return Err("`start` and `end` must count bytes of UTF-8".into());
            }
            finding = Some("in the protocol's units".to_owned());
        }
        Ok(finding)
    }

    fn long_lines(&self) -> Finding {
        let literal = "word ".repeat(40_000);
        for goal in self.goals() {
            let input = holding(goal, &literal, "");
            self.must_answer(&input, goal).map_err(|(_, why)| why)?;
        }
        Ok(Some("200 kB each way".into()))
    }

    fn corpus(&self) -> Finding {
        let (mut answers, mut deaths) = (0_u64, 0);
        for case in CASES {
            let input = String::from_utf8_lossy(case.input);
            let wanted = case.goal.parse().unwrap_or(Goal::Document);
            for &goal in goals_for(self.driver.goals(), wanted) {
                match self.must_answer(&input, goal) {
                    Ok(()) => answers += 1,
                    Err((Status::Skipped, why)) => return Err(why),
                    Err(_) => deaths += 1,
                }
            }
            if deaths >= MOST_DEATHS {
                break;
            }
        }
        let mut seen = counted(answers, "well-formed answer");
        if deaths > 0 {
            let deaths = counted(deaths, "input");
            seen += &format!("; it died or stalled on {deaths}, which a run reports as findings");
        }
        if deaths >= MOST_DEATHS {
            seen += "; the rest of the corpus was not tried";
        }
        Ok(Some(seen))
    }
}
