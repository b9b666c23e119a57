//! One check's result, and what the checks of parsers and of engines share.

use std::time::Duration;

use gqlconform_adapters::driver::Manifest;
use gqlconform_process::{Finished, Process, Stop, Wait};
use serde::Serialize;

/// What was seen; `None` if the check does not apply; or what is wrong.
pub type Finding = Result<Option<String>, String>;

#[derive(Serialize)]
pub struct Check {
    pub name: &'static str,
    pub outcome: Outcome,
    pub detail: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Passed,
    Failed,
    Skipped,
}

impl Check {
    /// Stops early if the driver gives no verdicts, as every later check would fail for that.
    pub fn all(checks: &[(&'static str, &dyn Fn() -> Finding)]) -> Vec<Self> {
        let mut results = Vec::new();
        for &(name, check) in checks {
            let (outcome, detail) = match check() {
                Ok(Some(seen)) => (Outcome::Passed, seen),
                Ok(None) => (Outcome::Skipped, "the driver does not offer it".into()),
                Err(wrong) => (Outcome::Failed, wrong),
            };
            results.push(Self {
                name,
                outcome,
                detail,
            });
            if outcome == Outcome::Failed && ["hello", "verdicts"].contains(&name) {
                break;
            }
        }
        results
    }
}

pub fn ends_with_its_input(manifest: &Manifest, timeout: Duration) -> Finding {
    let process = Process::start(&mut manifest.to_command()).map_err(|it| it.to_string())?;
    match process.finish(b"", Wait::new(3 * timeout, &Stop::default())) {
        Ok(Finished {
            status: Some(_), ..
        }) => Ok(Some("when its input ends".into())),
        _ => Err("it goes on after its standard input has closed".into()),
    }
}
