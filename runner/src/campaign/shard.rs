//! A run in parts: which cases are whose, and what each part leaves for `merge`.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Result;
use gqlconform_adapters::engine::SuiteName;
use gqlconform_process::Stop;
use graphql_fuzz::{Edition, Gates};
use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use super::{Amount, Plan};
use crate::results::Store;
use crate::results::format::{FORMAT, KnownIssueState, Scope};
use crate::worker::haul::Haul;

/// Where in a results folder a shard leaves its file.
pub const SHARDS_FOLDER: &str = "shards";

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u16,
    pub count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// Whether the block of cases with this number is this shard's.
    pub fn has(self, block: u64) -> bool {
        block % u64::from(self.count) + 1 == u64::from(self.number)
    }

    /// The first takes what is not generated: files, the corpus, known issues and limits.
    pub fn is_first(self) -> bool {
        self.number == 1
    }

    pub(super) fn about_its_share_of(self, cases: u64) -> u64 {
        cases.div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(number, count)| {
                Some(Self {
                    number: number.parse().ok()?,
                    count: count.parse().ok()?,
                })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or_else(|| "expected I/N with I from 1 to N, such as 2/4".to_owned())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// What all shards of one run have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub tool: String,
    #[serde(default)]
    pub suite: SuiteName,
    pub seed: u64,
    pub amount: Amount,
    pub edition: Edition,
    pub reference: Option<String>,
    pub gates: Gates,
    pub uses_corpus: bool,
    /// Each parser's name and version.
    pub parsers: Vec<(String, String)>,
    pub are_parsers_named: bool,
    pub timeout: Duration,
    pub memory: u64,
    /// Of the merged run.
    pub scope: Scope,
}

impl Settings {
    pub fn of(plan: &Plan) -> Self {
        let parsers = plan.parsers.iter();
        Self {
            tool: env!("CARGO_PKG_VERSION").into(),
            suite: SuiteName::Parse,
            seed: plan.seed,
            amount: plan.amount,
            edition: plan.setup.edition,
            reference: plan.setup.authority.clone(),
            gates: plan.setup.gates,
            uses_corpus: plan.uses_corpus,
            parsers: parsers
                .map(|parser| (parser.name.clone(), parser.version.clone()))
                .collect(),
            are_parsers_named: plan.are_parsers_named,
            timeout: plan.time_limit,
            memory: plan.setup.memory_bytes,
            scope: plan.scope_of_whole(),
        }
    }
}

/// All that a run knows before it reduces its samples. Each bucket keeps its least samples, so
/// the shards' parts add up to just what one run would have.
#[derive(Default, Serialize, Deserialize)]
pub struct Gathered {
    pub(super) ledgers: BTreeMap<String, Ledger>,
    pub(super) known_issues: Vec<KnownIssueState>,
    /// With `excluded`, those that are not in the haul.
    pub(super) cases: u64,
    pub(super) excluded: u64,
    pub(super) haul: Haul,
    pub(super) harness_faults: Vec<String>,
    pub(super) seconds: f64,
}

impl Gathered {
    /// Only the first shard has ledgers and known issues, so they need no merging.
    pub fn add(&mut self, other: Self) {
        self.ledgers.extend(other.ledgers);
        self.known_issues.extend(other.known_issues);
        self.cases += other.cases;
        self.excluded += other.excluded;
        self.haul.merge(other.haul);
        self.harness_faults.extend(other.harness_faults);
        self.seconds = self.seconds.max(other.seconds);
    }
}

/// `shards/<number>-of-<count>.json` in a results folder.
#[derive(Serialize, Deserialize)]
pub struct ShardFile<G = Gathered> {
    pub format: u32,
    pub shard: Shard,
    pub settings: Settings,
    /// It was interrupted.
    pub partial: bool,
    pub gathered: G,
}

impl<G: Serialize> ShardFile<G> {
    pub fn write(
        store: &Store,
        shard: Shard,
        settings: Settings,
        interrupt: &Stop,
        gathered: G,
    ) -> Result<()> {
        let file = Self {
            format: FORMAT,
            shard,
            settings,
            partial: interrupt.is_signalled(),
            gathered,
        };
        let name = format!("{}-of-{}.json", shard.number, shard.count);
        let path = store.root().join(SHARDS_FOLDER).join(name);
        crate::stored::write(&path, &serde_json::to_vec(&file)?)
    }
}
