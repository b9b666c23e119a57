//! Telling whether two inputs fail for one reason.
//!
//! Messages quote their input, so they are compared by their words, without numbers, without what
//! is in quotes, and without the words that each could have taken from its input.

use std::collections::BTreeSet;

use super::program::{Ending, Run};

/// Each marks the line of a message that says what went wrong.
const ALARMS: [&str; 7] = [
    "error",
    "exception",
    "panic",
    "fatal",
    "assert",
    "fail",
    "abort",
];

/// What several programs must agree on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compare {
    /// On whether they succeed and, if they do, on their standard output
    Output,
    /// Only on whether they succeed
    Status,
}

/// What became of an input in each program.
#[derive(Clone)]
pub struct Cause(Vec<Symptom>);

#[derive(Clone)]
enum Symptom {
    /// With the first of the programs that printed the same.
    Passed(usize),
    Failed(Ending, Message),
}

#[derive(Clone, Default)]
struct Message {
    line: String,
    /// The place in the program's source, if the message has one.
    site: String,
    words: BTreeSet<String>,
    /// Those of `words` that are in the input.
    echoes: BTreeSet<String>,
}

impl Cause {
    /// `None` if all programs pass and agree.
    pub fn of(input: &str, runs: &[Run], compare: Compare) -> Option<Self> {
        let symptom = |run: &Run| {
            let agrees = |other: &Run| {
                other.has_passed()
                    && (compare == Compare::Status || other.stdout.is_same_as(&run.stdout))
            };
            match run.ending {
                Ending::Exited(0) => Symptom::Passed(runs.iter().position(agrees).unwrap_or(0)),
                // What it had printed by then is a matter of chance.
                Ending::TimedOut => Symptom::Failed(run.ending, Message::default()),
                ending => Symptom::Failed(
                    ending,
                    Message::of(input, &run.stderr.text(), &run.stdout.text()),
                ),
            }
        };
        let symptoms: Vec<_> = runs.iter().map(symptom).collect();
        let is_fine = symptoms.iter().all(|s| matches!(s, Symptom::Passed(0)));
        (!is_fine).then_some(Self(symptoms))
    }

    pub fn is_disagreement(&self) -> bool {
        self.0.iter().any(|s| matches!(s, Symptom::Passed(_)))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.matches(other, Message::is_same_as)
    }

    pub fn ends_like(&self, other: &Self) -> bool {
        self.matches(other, |_, _| true)
    }

    fn matches(&self, other: &Self, agree: fn(&Message, &Message) -> bool) -> bool {
        self.0.iter().zip(&other.0).all(|pair| match pair {
            (Symptom::Passed(one), Symptom::Passed(other)) => one == other,
            (Symptom::Failed(ending, one), Symptom::Failed(other_ending, other)) => {
                ending == other_ending && agree(one, other)
            }
            _ => false,
        })
    }

    /// For each program, the line that says what went wrong. It may be empty.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|symptom| match symptom {
            Symptom::Passed(_) => "",
            Symptom::Failed(_, message) => &message.line,
        })
    }
}

impl Message {
    fn of(input: &str, stderr: &str, stdout: &str) -> Self {
        let (line, site) = headline(stderr, input)
            .or_else(|| Some((stdout.lines().find(|line| is_alarm(line, input))?, "")))
            .unwrap_or_default();
        let words = words_of(line);
        let echoes = words.iter().filter(|word| input.contains(word.as_str()));
        Self {
            line: line.to_owned(),
            site: site.to_owned(),
            echoes: echoes.cloned().collect(),
            words,
        }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let adds_only_echoes = |one: &Self, other: &Self| {
            let mut added = one.words.difference(&other.words);
            added.all(|word| one.echoes.contains(word))
        };
        self.site == other.site && adds_only_echoes(self, other) && adds_only_echoes(other, self)
    }
}

/// A line of the input that the program shows again is none, whatever it says.
fn is_alarm(line: &str, input: &str) -> bool {
    let lowered = line.to_lowercase();
    ALARMS.iter().any(|alarm| lowered.contains(alarm)) && !input.contains(line.trim())
}

/// The line that says what went wrong, and where in the program's source.
fn headline<'a>(stderr: &'a str, input: &str) -> Option<(&'a str, &'a str)> {
    let lines: Vec<_> = stderr.lines().filter(|l| !l.trim().is_empty()).collect();
    let rust_panic = |(index, line): (usize, &&'a str)| {
        let (_, site) = line.strip_prefix("thread '")?.split_once(" panicked at ")?;
        Some((*lines.get(index + 1).unwrap_or(line), site))
    };
    let python_traceback = || {
        let frame = lines.iter().rposition(|l| l.starts_with("  File \""))?;
        let line = lines[frame..].iter().find(|l| !l.starts_with(' '))?;
        // Where a stack runs out is a matter of chance.
        let has_site = !line.starts_with("RecursionError");
        Some((*line, if has_site { lines[frame] } else { "" }))
    };
    let any_other = || {
        let is_indented = |line: &str| line.starts_with(char::is_whitespace);
        let mut alarms = (0..lines.len()).filter(|&index| is_alarm(lines[index], input));
        // Node shows the indented line of source that threw before it shows the error.
        let flush = alarms.clone().find(|&index| !is_indented(lines[index]));
        let index = flush.or_else(|| alarms.next()).unwrap_or(0);
        Some((lines.get(index)?.trim(), ""))
    };
    let panic = lines.iter().enumerate().find_map(rust_panic);
    panic.or_else(python_traceback).or_else(any_other)
}

fn words_of(line: &str) -> BTreeSet<String> {
    let is_wordy = |c: char| c.is_alphanumeric() || c == '_';
    let is_quote = |c: char| matches!(c, '\'' | '"' | '`');
    // Quoted input can hold quotes itself, so all from the first quote to the last is dropped. An
    // apostrophe within a word opens nothing.
    let mut quotes = line.match_indices(is_quote).map(|(at, _)| at);
    let first = quotes.find(|&at| !line[..at].ends_with(is_wordy));
    let (before, after) = match (first, quotes.next_back()) {
        (Some(first), Some(last)) => (&line[..first], &line[last..]),
        (Some(first), None) => (&line[..first], ""),
        (None, _) => (line, ""),
    };
    [before, after]
        .into_iter()
        .flat_map(|part| part.split(|c| !is_wordy(c)))
        .filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(input: &str, stderr: &str) -> Message {
        Message::of(input, stderr, "")
    }

    #[test]
    fn what_a_message_takes_from_its_input_is_no_part_of_its_cause() {
        let pairs = [
            [
                ("abc+1", "unknown name abc at 1:0"),
                ("7*x", "unknown name x at 1:2"),
            ],
            [
                ("\u{1}", "can't read '\\x01' here"),
                ("it's", "can't read 'it's' here"),
            ],
            [
                ("a b c", "error: cannot parse a b c"),
                ("", "error: cannot parse "),
            ],
            [
                ("1", "reading\nfatal: bad pointer 0x7ffe12"),
                ("2", "thinking\nfatal: bad pointer 0x55aa"),
            ],
        ];
        for [(input, stderr), (other_input, other)] in pairs {
            assert!(
                message(input, stderr).is_same_as(&message(other_input, other)),
                "{stderr}"
            );
        }
    }

    #[test]
    fn other_words_or_another_site_make_another_cause() {
        let panic = |site| format!("\nthread 'main' (7) panicked at {site}:\noverflow\nnote: run");
        let traceback = |line| {
            format!(
                "Traceback (most recent call last):\n  File \"a.py\", line {line}\n    f()\nKeyError: 1"
            )
        };
        let pairs = [
            ("error: too deep".to_owned(), "error: too long".to_owned()),
            (panic("a.rs:1:5"), panic("a.rs:2:5")),
            (traceback(3), traceback(4)),
        ];
        for (one, other) in pairs {
            assert!(message("1", &one).is_same_as(&message("2", &one)));
            assert!(
                !message("1", &one).is_same_as(&message("1", &other)),
                "{one}"
            );
        }
        assert_eq!(message("1", &panic("a.rs:1:5")).line, "overflow");
        assert_eq!(message("1", &traceback(3)).line, "KeyError: 1");
    }
}
