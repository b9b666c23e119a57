//! Running the programs on the inputs, grouping the failures and reducing one of each group.

use std::time::Instant;

use anyhow::Result;
use gqlconform_grammar::{Generator, Grammar, Input};
use gqlconform_process::Stop;

use super::Args;
use super::cause::Cause;
use super::child::Run;
use super::keep::Folder;
use super::program::{Patience, Program};
use super::report::{Failure, Reduction};
use crate::campaign::Progress;
use crate::terminal::counted;

/// Beyond this many causes, an input joins one that ends as it does, whatever its message.
const MOST_CAUSES: usize = 50;
const MOST_KEPT_OF_A_CAUSE: usize = 100;
/// How many inputs a job gets at a time.
const BATCH: usize = 16;

/// An input on which a program fails, or on which they disagree.
#[derive(Clone)]
pub struct Sighting {
    pub text: String,
    pub runs: Vec<Run>,
    pub cause: Cause,
}

impl Sighting {
    fn is_cut_short(&self) -> bool {
        self.runs.iter().any(|run| run.is_cut_short)
    }
}

struct Group {
    /// The shortest that had the whole time limit.
    input: Input,
    sighting: Sighting,
    count: u64,
    cut_short: u64,
    samples: Vec<String>,
}

pub struct Hunt<'a> {
    args: &'a Args,
    programs: &'a [Program],
    folder: &'a Folder,
    interrupt: &'a Stop,
    progress: Progress,
    groups: Vec<Group>,
    pub inputs_run: u64,
}

impl<'a> Hunt<'a> {
    pub fn new(
        args: &'a Args,
        programs: &'a [Program],
        folder: &'a Folder,
        interrupt: &'a Stop,
    ) -> Self {
        Self {
            args,
            programs,
            folder,
            interrupt,
            progress: Progress::new(),
            groups: Vec::new(),
            inputs_run: 0,
        }
    }

    /// One run for each program, or `None` if the user interrupts.
    fn run_all(&self, text: &str, patience: Patience) -> Result<Option<Vec<Run>>> {
        let run =
            |program: &Program| program.run(text, self.args.timeout, patience, self.interrupt);
        self.programs.iter().map(run).collect()
    }

    fn judge(&self, text: &str, runs: Vec<Run>) -> Option<Sighting> {
        Some(Sighting {
            cause: Cause::of(text, &runs, self.args.compare)?,
            text: text.to_owned(),
            runs,
        })
    }

    fn try_on(&self, text: &str, patience: Patience) -> Result<Option<Sighting>> {
        let runs = self.run_all(text, patience)?;
        Ok(runs.and_then(|runs| self.judge(text, runs)))
    }

    pub fn search(&mut self, generator: &mut Generator) -> Result<()> {
        let (iterations, jobs) = (self.args.iterations, usize::from(self.args.jobs.get()));
        self.progress.begin("Running", iterations as usize);
        while self.inputs_run < iterations && !self.interrupt.is_signalled() {
            let batch = if jobs == 1 { 1 } else { jobs * BATCH };
            let inputs = (self.inputs_run..iterations).take(batch);
            let inputs = inputs.map(|_| Ok(generator.generate()?));
            let inputs = inputs.collect::<Result<Vec<_>>>()?;
            let outcomes = self.run_batch(&inputs, jobs);
            for (input, runs) in inputs.into_iter().zip(outcomes) {
                let Some(runs) = runs? else {
                    return Ok(());
                };
                if let Some(sighting) = self.judge(input.text(), runs) {
                    self.record(input, sighting)?;
                }
                self.inputs_run += 1;
            }
            let causes = counted(self.groups.len(), "cause");
            self.progress.show(self.inputs_run, causes);
        }
        Ok(())
    }

    fn run_batch(&self, inputs: &[Input], jobs: usize) -> Vec<Result<Option<Vec<Run>>>> {
        let run_each = |share: &[Input]| -> Vec<_> {
            let run = |input: &Input| self.run_all(input.text(), Patience::Learned);
            share.iter().map(run).collect()
        };
        if jobs == 1 {
            return run_each(inputs);
        }
        std::thread::scope(|scope| {
            let shares = inputs.chunks(inputs.len().div_ceil(jobs));
            let threads: Vec<_> = shares.map(|s| scope.spawn(move || run_each(s))).collect();
            let joined = threads.into_iter().map(|thread| thread.join());
            joined
                .flat_map(|runs| runs.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }

    fn group_of(&self, cause: &Cause) -> Option<usize> {
        let find = |test: fn(&Cause, &Cause) -> bool| {
            let mut groups = self.groups.iter();
            groups.position(|group| test(&group.sighting.cause, cause))
        };
        find(Cause::is_same_as)
            .or_else(|| find(Cause::ends_like).filter(|_| self.groups.len() >= MOST_CAUSES))
    }

    fn record(&mut self, input: Input, mut sighting: Sighting) -> Result<()> {
        if sighting.is_cut_short() && self.group_of(&sighting.cause).is_none() {
            match self.try_on(input.text(), Patience::Whole)? {
                Some(confirmed) => sighting = confirmed,
                None => return Ok(()),
            }
        }
        let index = self.group_of(&sighting.cause).unwrap_or_else(|| {
            self.groups.push(Group {
                input: input.clone(),
                sighting: sighting.clone(),
                count: 0,
                cut_short: 0,
                samples: Vec::new(),
            });
            self.groups.len() - 1
        });
        let group = &mut self.groups[index];
        group.count += 1;
        if group.samples.len() < MOST_KEPT_OF_A_CAUSE {
            let name = format!("inputs/{:06}", self.inputs_run);
            self.folder.keep(&name, &sighting, &self.args.exec)?;
            group.samples.push(name);
        }
        if sighting.is_cut_short() {
            group.cut_short += 1;
        } else if sighting.text.len() < group.sighting.text.len()
            && sighting.cause.is_same_as(&group.sighting.cause)
        {
            (group.input, group.sighting) = (input, sighting);
        }
        Ok(())
    }

    /// One failure for each cause, the commonest first.
    pub fn reduce(mut self, grammar: &Grammar) -> Result<Vec<Failure>> {
        let mut groups = std::mem::take(&mut self.groups);
        groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        self.progress.begin("Reducing", groups.len());
        let mut failures: Vec<Failure> = Vec::new();
        for group in groups {
            let (sighting, reduction) = self.reduced(&group, grammar);
            let is_twin = |known: &Failure| known.input == sighting.text;
            let index = match failures.iter().position(is_twin) {
                Some(twin) => twin,
                None => {
                    let name = format!("cause-{}", failures.len() + 1);
                    self.folder.keep(&name, &sighting, &self.args.exec)?;
                    failures.push(Failure::new(name, &sighting, reduction, &self.args.exec));
                    failures.len() - 1
                }
            };
            failures[index].count += group.count;
            failures[index].cut_short += group.cut_short;
            failures[index].samples.extend(group.samples);
            self.progress.step();
        }
        Ok(failures)
    }

    /// If a program can no longer be run, the input stays as far as it has come.
    fn reduced(&self, group: &Group, grammar: &Grammar) -> (Sighting, Reduction) {
        let shows_cause = |text: &str, patience| {
            let sighting = self.try_on(text, patience).ok()?;
            let is_same = |seen: &Sighting| seen.cause.is_same_as(&group.sighting.cause);
            (!self.interrupt.is_signalled()).then(|| sighting.filter(is_same))
        };
        let mut best = group.sighting.clone();
        match shows_cause(&best.text, Patience::Learned) {
            Some(Some(_)) => {}
            Some(None) => return (best, Reduction::NotRepeated),
            None => return (best, Reduction::Unfinished),
        }
        let deadline = Instant::now() + self.args.reduce_time;
        let mut reduction = Reduction::Finished;
        let mut patience = Patience::Learned;
        loop {
            grammar.reduce(&group.input, |text| {
                let is_in_time = Instant::now() < deadline;
                let Some(seen) = is_in_time.then(|| shows_cause(text, patience)).flatten() else {
                    reduction = Reduction::Unfinished;
                    return None;
                };
                Some(seen.map(|seen| best = seen).is_some())
            });
            if !best.is_cut_short() {
                return (best, reduction);
            }
            // An input that is only slow passes for a hang until it is given the whole limit.
            match shows_cause(&best.text, Patience::Whole) {
                Some(Some(confirmed)) => return (confirmed, reduction),
                _ => (best, patience) = (group.sighting.clone(), Patience::Whole),
            }
        }
    }
}
