//! What a running target does with a finding.

use std::path::PathBuf;
use std::{env, fs};

use crate::Harness;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OnFinding {
    /// Panic, which libFuzzer and ClusterFuzzLite take for a crash.
    Stop,
    /// Write it to this folder as `<id>.graphql`, and go on.
    SaveIn(PathBuf),
    /// Look for none, as when a corpus is pruned.
    Ignore,
}

impl OnFinding {
    /// From `GQLCONFORM_FUZZ_FINDINGS`, which names a folder or says `ignore`.
    pub fn from_environment() -> Self {
        match env::var_os("GQLCONFORM_FUZZ_FINDINGS").filter(|value| !value.is_empty()) {
            None => Self::Stop,
            Some(value) if value == "ignore" => Self::Ignore,
            Some(folder) => Self::SaveIn(folder.into()),
        }
    }
}

pub struct Session {
    harness: Harness,
    on_finding: OnFinding,
}

impl Session {
    pub fn new(harness: Harness, on_finding: OnFinding) -> Self {
        Self {
            harness: match on_finding {
                OnFinding::Ignore => harness.without_reducing(),
                _ => harness,
            },
            on_finding,
        }
    }

    /// Says whether the input was judged, and so may be kept in the corpus.
    pub fn take(&mut self, bytes: &[u8]) -> bool {
        let Some(findings) = self.harness.examine(bytes) else {
            return false;
        };
        for finding in findings {
            let OnFinding::SaveIn(folder) = &self.on_finding else {
                panic!("{finding}");
            };
            eprintln!("{finding}");
            let path = folder.join(format!("{}.graphql", finding.id));
            if let Err(error) =
                fs::create_dir_all(folder).and_then(|()| fs::write(&path, &finding.reproducer))
            {
                panic!("cannot write {}: {error}", path.display());
            }
        }
        true
    }
}
