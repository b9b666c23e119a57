//! One call that holds a parser to every gate that it unlocks.

mod inputs;
mod report;
mod search;

use std::env::{self, VarError};
use std::io::ErrorKind;
use std::time::Duration;

pub use report::{Report, SuiteFailure};

use crate::isolation::{Isolated, TIME_LIMIT};
use crate::{Class, Gates, Options, Subject};
use search::Search;

/// The environment variable that overrides a suite's seed.
pub const SEED_VARIABLE: &str = "GRAPHQL_FUZZ_SEED";

/// Runs the seeds, the generators, the mutations and every unlocked gate on a parser, shrinks
/// what they find, and lists each cause once.
///
/// ```
/// use graphql_fuzz::{Candidate, Goal, Rejection, Suite, Target};
///
/// struct Parser;
///
/// impl Target for Parser {
///     type Ast<'a> = graphql_parser::query::Document<'a, &'a str>;
///
///     fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<Self::Ast<'a>, Rejection> {
///         Ok(graphql_parser::parse_query(input)?)
///     }
/// }
///
/// let failure = Suite::new(Candidate::new(Parser)).with_cases(100).run().unwrap_err();
/// assert!(failure.to_string().contains("query($v:T@d){a}"), "{failure}");
/// ```
///
/// On Unix the parser runs in a forked process, on a 2 MiB stack, so an overflow, a hang or an
/// abort is a failure like any other. What it changes in memory is not seen by the caller.
/// Elsewhere it runs in the caller's process, with no deep nesting and no budget gate.
#[must_use = "a suite does nothing until it is run"]
pub struct Suite<S> {
    subject: S,
    settings: Settings,
}

struct Settings {
    options: Options,
    seed: u64,
    cases: u64,
    sources: Sources,
    gates: Gates,
    known_failures: Vec<String>,
    failing_classes: Vec<Class>,
    time_limit: Duration,
    allocated: Option<fn() -> u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sources {
    All,
    OnlyWhatOptionsGovern,
}

impl<S: Subject + Sync> Suite<S> {
    /// Takes a [`Candidate`](crate::Candidate). The defaults are 2,000 cases, seed 0, every gate,
    /// and failing on [`Class::Bug`] alone.
    pub fn new(subject: S) -> Self {
        let settings = Settings {
            options: Options::default(),
            seed: 0,
            cases: 2000,
            sources: Sources::All,
            gates: Gates::ALL,
            known_failures: Vec::new(),
            failing_classes: vec![Class::Bug],
            time_limit: TIME_LIMIT,
            allocated: None,
        };
        Self { subject, settings }
    }

    /// Sets the edition to judge by, and what generated cases may hold. Seeds hold every feature
    /// all the same; see [`Suite::without_seeds`].
    pub fn with_options(mut self, options: Options) -> Self {
        self.settings.options = options;
        self
    }

    /// The environment variable `GRAPHQL_FUZZ_SEED` overrides this.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// The number of generated cases, which come on top of the seeds.
    pub fn with_cases(mut self, cases: u64) -> Self {
        self.settings.cases = cases;
        self
    }

    /// Leaves out the inputs that [`Options`] don't govern: the corpus and the named generators.
    pub fn without_seeds(mut self) -> Self {
        self.settings.sources = Sources::OnlyWhatOptionsGovern;
        self
    }

    /// Runs only these gates.
    pub fn with_gates(mut self, gates: Gates) -> Self {
        self.settings.gates = gates;
        self
    }

    /// Excuses each cause that has one of these as its id, or as a part of its title.
    pub fn with_known_failures(mut self, known: impl IntoIterator<Item: Into<String>>) -> Self {
        self.settings
            .known_failures
            .extend(known.into_iter().map(Into::into));
        self
    }

    /// The classes of cause that fail the suite. The others are only listed.
    pub fn failing_on(mut self, classes: &[Class]) -> Self {
        self.settings.failing_classes = classes.to_vec();
        self
    }

    /// The CPU time after which one call is a hang: 10 s by default, and up to a second more.
    pub fn with_time_limit(mut self, time_limit: Duration) -> Self {
        self.settings.time_limit = time_limit;
        self
    }

    /// Lets the budget gate judge memory too. `allocated` gives the bytes allocated so far, as
    /// your global allocator counts them.
    pub fn with_allocation_counter(mut self, allocated: fn() -> u64) -> Self {
        self.settings.allocated = Some(allocated);
        self
    }

    /// Fails if a cause is found that is neither known nor of a class that passes, or if nothing
    /// was exercised. Either way the result displays every cause, and the seed that replays it.
    pub fn run(mut self) -> Result<Report, SuiteFailure> {
        self.settings.seed = seed_from(env::var(SEED_VARIABLE))?.unwrap_or(self.settings.seed);
        let Self { subject, settings } = &self;
        let isolated = match Isolated::start(subject, settings.time_limit, settings.allocated) {
            Ok(isolated) => Some(isolated),
            Err(error) if error.kind() == ErrorKind::Unsupported => None,
            Err(error) => return Err(SuiteFailure::NoChildProcess(error)),
        };
        let report = Search::new(subject, isolated.as_ref(), settings).run();
        if !report.failures.is_empty() {
            Err(SuiteFailure::Found(Box::new(report)))
        } else if report.answered == 0 {
            Err(SuiteFailure::NothingExercised)
        } else {
            Ok(report)
        }
    }
}

pub(crate) fn seed_from(variable: Result<String, VarError>) -> Result<Option<u64>, SuiteFailure> {
    match variable {
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(text)) => {
            Err(SuiteFailure::BadSeed(text.to_string_lossy().into_owned()))
        }
        Ok(text) if text.is_empty() => Ok(None),
        Ok(text) => text
            .trim()
            .parse()
            .map(Some)
            .map_err(|_| SuiteFailure::BadSeed(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_from_the_environment_is_a_number_or_an_error() {
        assert_eq!(seed_from(Ok("42".into())).unwrap(), Some(42));
        assert_eq!(seed_from(Ok(String::new())).unwrap(), None);
        assert_eq!(seed_from(Err(VarError::NotPresent)).unwrap(), None);
        assert_eq!(
            seed_from(Ok("-1".into())).unwrap_err().to_string(),
            r#"GRAPHQL_FUZZ_SEED must be a whole number from 0 to 2^64 - 1, not "-1""#
        );
    }
}
