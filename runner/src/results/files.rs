//! A run's account of the user's files, as `summary.json` holds it.

use std::collections::{BTreeMap, HashSet};

use indicatif::HumanCount;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::documents::{Documents, Place};
use crate::terminal::counted;

/// The most places that are kept for one finding, or in one list of the account.
pub const MOST_PLACES: usize = 1000;
/// The most that are kept of what is passed over as a matter of course.
const MOST_EXAMPLES: usize = 20;
const MOST_CHARACTERS: usize = 400;

/// What the user's files held. A document counts once for each place that has it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct FilesAccount {
    /// The files that hold a document.
    pub files: u64,
    /// Past the parse suite, each is one operation with its fragments.
    pub documents: u64,
    /// How many were judged, since equal ones are judged once.
    pub distinct: u64,
    /// Operations that came without the variables that they need, and were given plain values.
    pub with_made_up_variables: u64,
    /// The documents that the reference refuses, each with its message.
    pub invalid: Remarks,
    /// By reason, with those that may hide GraphQL first.
    pub passed_over: Vec<PassedOver>,
    /// A sentence for each limit that kept a finding's place from being listed.
    pub caps: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Remarks {
    pub count: u64,
    /// The first of them.
    pub listed: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Remark {
    pub path: String,
    /// Null for all of a file or folder.
    pub line: Option<usize>,
    pub message: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PassedOver {
    pub reason: String,
    /// Whether a document may have been missed.
    pub may_be_graphql: bool,
    #[serde(flatten)]
    pub remarks: Remarks,
}

/// How one subject fared on the user's documents. Each is in exactly one of the first six counts.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Outcomes {
    pub agreed: u64,
    /// For a cause of any class.
    pub wrongly_rejected: u64,
    pub wrongly_accepted: u64,
    /// It gave a wrong tree or response, or two different ones.
    pub misread: u64,
    pub died: u64,
    /// By reason.
    pub not_judged: BTreeMap<String, u64>,
    /// Documents that show one fault so often that its later places are not looked for.
    pub capped: u64,
    /// Where it is wrong for a cause that an earlier suite is the one to name.
    pub without_a_finding: Remarks,
}

impl FilesAccount {
    /// With no document yet known to be invalid.
    pub(crate) fn of(documents: &Documents) -> Self {
        let mut by_reason: BTreeMap<_, Remarks> = BTreeMap::new();
        for skip in &documents.skips {
            let most = if skip.reason.needs_a_look() {
                MOST_PLACES
            } else {
                MOST_EXAMPLES
            };
            let remarks = by_reason.entry(skip.reason).or_default();
            remarks.add(&skip.path, skip.line, &skip.detail, most);
        }
        let places = || documents.list.iter().flat_map(|it| it.places_at(0));
        let paths: HashSet<_> = places().map(|place| &place.path).collect();
        let passed_over = by_reason.into_iter().map(|(reason, remarks)| PassedOver {
            reason: reason.to_string(),
            may_be_graphql: reason.needs_a_look(),
            remarks,
        });
        Self {
            files: paths.len() as u64,
            documents: places().count() as u64,
            distinct: documents.list.len() as u64,
            with_made_up_variables: documents.with_made_up_variables as u64,
            invalid: Remarks::default(),
            passed_over: passed_over.collect(),
            caps: Vec::new(),
        }
    }

    /// "3 documents (2 distinct) in 1 file"
    pub fn headline(&self) -> String {
        let distinct = (self.distinct < self.documents)
            .then(|| format!(" ({} distinct)", HumanCount(self.distinct)));
        let made_up = (self.with_made_up_variables > 0).then(|| {
            format!(
                ", with variables made up for {}",
                HumanCount(self.with_made_up_variables)
            )
        });
        format!(
            "{}{} in {}{}",
            counted(self.documents, "document"),
            distinct.unwrap_or_default(),
            counted(self.files, "file"),
            made_up.unwrap_or_default()
        )
    }
}

impl Remarks {
    pub(crate) fn add_at(&mut self, place: &Place, message: &str) {
        self.add(&place.path, Some(place.line), message, MOST_PLACES);
    }

    fn add(&mut self, path: &str, line: Option<usize>, message: &str, most: usize) {
        self.count += 1;
        if self.listed.len() < most {
            self.listed.push(Remark {
                path: path.into(),
                line,
                message: message.chars().take(MOST_CHARACTERS).collect(),
            });
        }
    }
}

impl Remark {
    /// "a.ts:6", or the path alone.
    pub fn place(&self) -> String {
        let line = self.line.map(|line| format!(":{line}"));
        self.path.clone() + &line.unwrap_or_default()
    }
}

impl Outcomes {
    pub const WITHOUT_A_FINDING: &str = "Wrong for a cause that an earlier suite names";
    pub const HEADINGS: [&str; 6] = [
        "Agreed",
        "Wrongly rejected",
        "Wrongly accepted",
        "Misread",
        "Died",
        "Not judged",
    ];

    pub fn is_none_judged(&self) -> bool {
        matches!(self.counts(), [0, 0, 0, 0, 0, _])
    }

    /// In the order of the headings.
    pub fn counts(&self) -> [u64; 6] {
        [
            self.agreed,
            self.wrongly_rejected,
            self.wrongly_accepted,
            self.misread,
            self.died,
            self.not_judged.values().sum(),
        ]
    }
}
