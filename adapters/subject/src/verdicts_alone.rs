//! A parser whose tree the adapter cannot read: it gives verdicts and panics, and nothing more.

use std::fmt::Display;

use crate::{
    Capabilities, Death, Goal, Loss, Manner, Observation, Rejection, Stage, Subject, catch_panic,
};

/// Calls the entry point for the goal, and hands its result to [`Attempt::conclude`].
type Parse = fn(&str, Goal, &mut Attempt<'_>);

/// A subject that calls `parse` at each of `goals`.
pub fn verdicts_alone(goals: &'static [Goal], parse: Parse) -> Box<dyn Subject> {
    Box::new(VerdictsAlone { goals, parse })
}

struct VerdictsAlone {
    goals: &'static [Goal],
    parse: Parse,
}

/// One call, as far as it has come.
pub struct Attempt<'a> {
    verdict: Option<Result<(), Rejection>>,
    stage: Stage,
    enter: &'a dyn Fn(Stage),
}

impl Attempt<'_> {
    /// `decode` runs the parser's lazy decoders, for the sake of their panics.
    pub fn conclude<D>(&mut self, result: Result<D, impl Display>, decode: impl FnOnce(&D)) {
        match result {
            Err(error) => self.verdict = Some(Err(Rejection::new(gist(&error.to_string())))),
            Ok(document) => {
                self.verdict = Some(Ok(()));
                self.begin(Stage::Read);
                decode(&document);
                self.begin(Stage::Drop);
            }
        }
    }

    fn begin(&mut self, stage: Stage) {
        self.stage = stage;
        (self.enter)(stage);
    }
}

/// An error on one line. A source snippet would make each input's message a fault of its own, so
/// of one that ends in "= " and the message, only that is kept.
fn gist(text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().map(str::trim).collect();
    match lines.last().and_then(|last| last.strip_prefix("= ")) {
        Some(message) => message.to_owned(),
        None => lines.join("; "),
    }
}

impl Subject for VerdictsAlone {
    fn goals(&self) -> &[Goal] {
        self.goals
    }

    fn offers(&self) -> Capabilities {
        Capabilities::NONE
    }

    fn losses(&self) -> &[Loss] {
        &[]
    }

    fn observe(
        &self,
        input: &str,
        goal: Goal,
        _: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        let mut attempt = Attempt {
            verdict: None,
            stage: Stage::Parse,
            enter,
        };
        attempt.begin(Stage::Parse);
        let panic = catch_panic(|| (self.parse)(input, goal, &mut attempt)).err();
        Observation {
            verdict: attempt.verdict,
            death: panic.map(|panic| Death {
                stage: attempt.stage,
                manner: Manner::Panic(panic),
            }),
            ..Observation::default()
        }
    }
}
