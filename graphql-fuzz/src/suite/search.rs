//! A suite's run: judge each input, and reduce a few divergences of each sort.

use std::collections::HashMap;
use std::time::Duration;

use gqlconform_reference::{Goal, Rule};

use super::{Report, Settings, Sources, inputs};
use crate::isolation::Isolated;
use crate::{
    Buckets, Cause, Class, Construct, Divergence, Feature, FindingKind, Gate, Gates, Judge, Meters,
    Status, Subject, gen_case, goals_for,
};

const SAMPLES_OF_A_BUCKET: usize = 2;
/// Indented text grows with the square of the depth, so printers get the lesser one. The greater
/// one is only to be survived.
const DEPTHS: [(usize, &[Gate]); 2] = [
    (1000, &[Gate::Verdict, Gate::Print, Gate::Lossless]),
    (Construct::DEEPEST, &[]),
];
/// Once a parser is seen to hang, each further hang costs only this long.
const PATIENCE_AFTER_A_HANG: Duration = Duration::from_millis(100);

pub(super) struct Search<'s> {
    subject: &'s dyn Subject,
    isolated: Option<&'s Isolated<'s>>,
    settings: &'s Settings,
    judge: Judge<'s>,
    samples: HashMap<u64, usize>,
    causes: Vec<Cause>,
    answered: u64,
}

impl<'s> Search<'s> {
    pub fn new(
        in_process: &'s dyn Subject,
        isolated: Option<&'s Isolated<'s>>,
        settings: &'s Settings,
    ) -> Self {
        Self {
            subject: isolated.map_or(in_process, |isolated| isolated),
            isolated,
            settings,
            judge: Judge::new(settings.options.edition).with_gates(settings.gates),
            samples: HashMap::new(),
            causes: Vec::new(),
            answered: 0,
        }
    }

    pub fn run(mut self) -> Report {
        let &Settings {
            seed,
            cases,
            gates,
            sources,
            ..
        } = self.settings;
        let mut options = self.settings.options.clone();
        if self.isolated.is_none() || !gates.has(Gate::DeepNesting) {
            options = options.without(Feature::DeepNesting);
        }
        let mut corpus = Vec::new();
        if sources == Sources::All {
            corpus = inputs::corpus();
            for (input, goal) in &corpus {
                self.examine(&String::from_utf8_lossy(input), *goal, gates);
            }
            for (input, goal) in inputs::named(seed, cases) {
                self.examine(&input, goal, gates);
            }
        }
        corpus.retain(|(_, goal)| !goals_for(self.subject.goals(), *goal).is_empty());
        for index in 0..cases {
            let case = gen_case(seed, index, &options, &corpus);
            self.examine(
                &String::from_utf8_lossy(&case.input),
                case.goal,
                gates.for_case(index),
            );
        }
        if options.allows(Feature::DeepNesting) {
            self.nest_deeply();
        }
        if let Some(isolated) = self.isolated {
            self.measure_growth(isolated);
        }
        Report::new(self.settings, self.answered, self.causes)
    }

    fn nest_deeply(&mut self) {
        for (depth, wanted) in DEPTHS {
            let gates = wanted
                .iter()
                .copied()
                .filter(|&gate| self.settings.gates.has(gate))
                .collect();
            for construct in Construct::ALL {
                if let Some((input, goal)) = construct.nested(depth, self.subject.goals()) {
                    // A death has no place in the input, so every construct's would share a bucket.
                    self.samples.clear();
                    self.examine(&input, goal, gates);
                }
            }
        }
    }

    fn measure_growth(&mut self, isolated: &Isolated<'_>) {
        let (cpu_time, allocated) = (|| isolated.cpu_time.get(), || isolated.allocated.get());
        let meters = Meters::default()
            .with_cpu_time(&cpu_time)
            .with_allocated(Some(&allocated));
        isolated.fatal_inputs.replace(Some(Vec::new()));
        self.causes.extend(self.judge.budget_with(isolated, meters));
        for (input, goal) in isolated.fatal_inputs.take().unwrap_or_default() {
            self.examine(&input, goal, self.settings.gates);
        }
    }

    fn examine(&mut self, input: &str, goal: Goal, gates: Gates) {
        let subject = self.subject;
        for &goal in goals_for(subject.goals(), goal) {
            let Some(judged) = self.judge.with_gates(gates).examine(subject, input, goal) else {
                continue;
            };
            self.answered += u64::from(judged.seen.status() != Status::Skipped);
            for divergence in &judged.divergences {
                let input = divergence.derived_input.as_deref().unwrap_or(input);
                if self.is_worth_reducing(input, divergence) {
                    let cause = self.reduce(input, goal, divergence, judged.seen.status());
                    self.record(cause);
                }
            }
        }
    }

    fn is_worth_reducing(&mut self, input: &str, divergence: &Divergence) -> bool {
        // After the first hang, the wait is too short to tell a hang from a busy machine.
        let is_hang = |kind| kind == FindingKind::Timeout;
        if is_hang(divergence.fault.kind()) && self.causes.iter().any(|cause| is_hang(cause.kind()))
        {
            return false;
        }
        let buckets = Buckets::of(&divergence.fault, input);
        let mut is_wanted = false;
        for bucket in buckets.by_quirk.into_iter().chain([buckets.main]) {
            let samples = self.samples.entry(bucket).or_default();
            is_wanted |= *samples < SAMPLES_OF_A_BUCKET;
            *samples += 1;
        }
        is_wanted
    }

    fn reduce(
        &self,
        input: &str,
        goal: Goal,
        divergence: &Divergence,
        status: Status,
    ) -> Option<Cause> {
        let triage = || self.judge.triage(self.subject, input, goal, divergence);
        let as_it_is = |how| unreduced(input, goal, divergence, status, how);
        match (divergence.fault.kind(), self.isolated) {
            (FindingKind::Timeout, Some(isolated)) => {
                let full_patience = isolated.patience.replace(PATIENCE_AFTER_A_HANG);
                let hasty = triage();
                isolated.patience.set(full_patience);
                let hangs = |input: &str, goal| {
                    self.judge
                        .examine(isolated, input, goal)
                        .is_some_and(|judged| judged.seen.status() == Status::TimedOut)
                };
                let cause = hasty
                    .filter(|cause| hangs(&cause.input, cause.goal))
                    .or_else(|| hangs(input, goal).then(|| as_it_is("could not be reduced")))?;
                isolated.patience.set(PATIENCE_AFTER_A_HANG);
                Some(cause)
            }
            // These are faults even if they depend on what was parsed before.
            (FindingKind::Panic | FindingKind::Crash | FindingKind::Nondeterministic, _) => {
                triage().or_else(|| Some(as_it_is("does not happen every time")))
            }
            _ => triage(),
        }
    }

    fn record(&mut self, cause: Option<Cause>) {
        let Some(cause) = cause else { return };
        let site = cause.panic_site();
        let is_same = |known: &&mut Cause| {
            known.key == cause.key || (site.is_some() && known.panic_site() == site)
        };
        match self.causes.iter_mut().find(is_same) {
            Some(known) => known.absorb(cause),
            None => self.causes.push(cause),
        }
    }
}

fn unreduced(input: &str, goal: Goal, divergence: &Divergence, status: Status, how: &str) -> Cause {
    let kind = divergence.fault.kind();
    Cause {
        key: format!("{kind} unreduced"),
        title: format!("Has a fault of kind `{kind}` that {how}"),
        class: Class::Bug,
        rule: Rule::Document,
        gate: divergence.gate,
        input: input.to_owned(),
        goal,
        mark: None,
        origin: None,
        status,
        fault: divergence.fault.clone(),
        forms: Vec::new(),
        first_id: None,
    }
}
