//! Running the programs on the inputs, grouping the failures and reducing one of each group.

use std::time::Instant;

use anyhow::Result;
use gqlconform_process::Stop;

use super::cause::Cause;
use super::keep::Folder;
use super::program::{HangLimit, Program, Run};
use super::report::{Failure, Reduction};
use super::{Observer, Settings};
use crate::{Generator, Grammar, Input};

/// Beyond this many causes, an input joins one that ends as it does, whatever its message.
const MOST_CAUSES: usize = 50;
const MOST_KEPT_OF_A_CAUSE: usize = 100;
/// How many inputs a job gets at a time.
const BATCH: usize = 16;

/// An input on which a program fails, or on which they disagree.
#[derive(Clone)]
pub struct Sample {
    pub text: String,
    pub runs: Vec<Run>,
    pub cause: Cause,
}

impl Sample {
    fn is_cut_short(&self) -> bool {
        self.runs.iter().any(|run| run.is_cut_short)
    }
}

struct Group {
    /// The shortest that had the whole time limit.
    input: Input,
    sample: Sample,
    count: u64,
    cut_short: u64,
    samples: Vec<String>,
}

pub struct Search<'a> {
    settings: &'a Settings,
    folder: &'a Folder,
    deadline: Option<Instant>,
    stop: &'a Stop,
    groups: Vec<Group>,
    pub inputs_run: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        settings: &'a Settings,
        folder: &'a Folder,
        deadline: Option<Instant>,
        stop: &'a Stop,
    ) -> Self {
        Self {
            settings,
            folder,
            deadline,
            stop,
            groups: Vec::new(),
            inputs_run: 0,
        }
    }

    /// One run for each program, or `None` if the stop comes first.
    fn run_all(&self, text: &str, hang_limit: HangLimit, stop: &Stop) -> Result<Option<Vec<Run>>> {
        let run = |program: &Program| program.run(text, self.settings.timeout, hang_limit, stop);
        self.settings.programs.iter().map(run).collect()
    }

    /// Once there is something to reduce, the last quarter of the time is kept for that.
    fn may_start_an_input(&self) -> bool {
        let time = self.settings.time.filter(|_| !self.groups.is_empty());
        let kept = time.unwrap_or_default() / 4;
        !self.stop.is_due() && (self.deadline).is_none_or(|end| Instant::now() + kept < end)
    }

    fn judge(&self, text: &str, runs: Vec<Run>) -> Option<Sample> {
        Some(Sample {
            cause: Cause::of(text, &runs, self.settings.compare)?,
            text: text.to_owned(),
            runs,
        })
    }

    fn try_on(&self, text: &str, hang_limit: HangLimit, stop: &Stop) -> Result<Option<Sample>> {
        let runs = self.run_all(text, hang_limit, stop)?;
        Ok(runs.and_then(|runs| self.judge(text, runs)))
    }

    pub fn search(&mut self, generator: &mut Generator, observer: &mut dyn Observer) -> Result<()> {
        let (iterations, jobs) = (
            self.settings.iterations,
            usize::from(self.settings.jobs.get()),
        );
        // Under a time, progress is in milliseconds.
        let (started, time) = (Instant::now(), self.settings.time);
        observer.begin(
            "Running",
            time.map_or(iterations, |it| it.as_millis() as u64),
        );
        while self.inputs_run < iterations && self.may_start_an_input() {
            let batch = if jobs == 1 { 1 } else { jobs * BATCH };
            let inputs = (self.inputs_run..iterations).take(batch);
            let inputs = inputs.map(|_| Ok(generator.generate()?));
            let inputs = inputs.collect::<Result<Vec<_>>>()?;
            let outcomes = self.run_batch(&inputs, jobs);
            for (input, runs) in inputs.into_iter().zip(outcomes) {
                let Some(runs) = runs? else {
                    continue;
                };
                if let Some(sample) = self.judge(input.text(), runs) {
                    self.record(input, sample)?;
                }
                self.inputs_run += 1;
            }
            let done = time.map_or(self.inputs_run, |_| started.elapsed().as_millis() as u64);
            observer.advance(done, self.groups.len());
        }
        Ok(())
    }

    fn run_batch(&self, inputs: &[Input], jobs: usize) -> Vec<Result<Option<Vec<Run>>>> {
        let run_each = |share: &[Input]| -> Vec<_> {
            let run = |input: &Input| {
                if !self.may_start_an_input() {
                    return Ok(None);
                }
                self.run_all(input.text(), HangLimit::Short, self.stop)
            };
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
            groups.position(|group| test(&group.sample.cause, cause))
        };
        find(Cause::is_same_as)
            .or_else(|| find(Cause::ends_like).filter(|_| self.groups.len() >= MOST_CAUSES))
    }

    fn record(&mut self, input: Input, mut sample: Sample) -> Result<()> {
        if sample.is_cut_short() && self.group_of(&sample.cause).is_none() {
            match self.try_on(input.text(), HangLimit::Full, self.stop)? {
                Some(confirmed) => sample = confirmed,
                None => return Ok(()),
            }
        }
        let index = self.group_of(&sample.cause).unwrap_or_else(|| {
            self.groups.push(Group {
                input: input.clone(),
                sample: sample.clone(),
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
            self.folder.keep(&name, &sample, &self.settings.programs)?;
            group.samples.push(name);
        }
        if sample.is_cut_short() {
            group.cut_short += 1;
        } else if sample.text.len() < group.sample.text.len()
            && sample.cause.is_same_as(&group.sample.cause)
        {
            (group.input, group.sample) = (input, sample);
        }
        Ok(())
    }

    /// One failure for each cause, the commonest first.
    pub fn reduce(
        mut self,
        grammar: &Grammar,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Failure>> {
        let mut groups = std::mem::take(&mut self.groups);
        groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        observer.begin("Reducing", groups.len() as u64);
        let mut failures: Vec<Failure> = Vec::new();
        for (done, group) in (1..).zip(groups) {
            let (sample, reduction) = self.reduced(&group, grammar);
            let is_twin = |known: &Failure| known.input == sample.text;
            let index = match failures.iter().position(is_twin) {
                Some(twin) => twin,
                None => {
                    let name = format!("cause-{}", failures.len() + 1);
                    self.folder.keep(&name, &sample, &self.settings.programs)?;
                    failures.push(Failure::new(
                        name,
                        &sample,
                        reduction,
                        &self.settings.programs,
                    ));
                    failures.len() - 1
                }
            };
            failures[index].count += group.count;
            failures[index].cut_short += group.cut_short;
            failures[index].samples.extend(group.samples);
            observer.advance(done, failures.len());
        }
        Ok(failures)
    }

    /// If a program can no longer be run, the input stays as far as it has come.
    fn reduced(&self, group: &Group, grammar: &Grammar) -> (Sample, Reduction) {
        let stop = (self.deadline).map_or(self.stop.clone(), |end| self.stop.until(end));
        let shows_cause = |text: &str, hang_limit| {
            let sample = (!stop.is_due()).then(|| self.try_on(text, hang_limit, &stop))?;
            let is_same = |seen: &Sample| seen.cause.is_same_as(&group.sample.cause);
            Some(sample.ok().filter(|_| !stop.is_due())?.filter(is_same))
        };
        let mut best = group.sample.clone();
        match shows_cause(&best.text, HangLimit::Short) {
            Some(Some(_)) => {}
            Some(None) => return (best, Reduction::NotRepeated),
            None => return (best, Reduction::Unfinished),
        }
        let deadline = Instant::now() + self.settings.reduce_time;
        let mut reduction = Reduction::Finished;
        let mut hang_limit = HangLimit::Short;
        loop {
            grammar.reduce(&group.input, |text| {
                let is_in_time = Instant::now() < deadline;
                let Some(seen) = is_in_time.then(|| shows_cause(text, hang_limit)).flatten() else {
                    reduction = Reduction::Unfinished;
                    return None;
                };
                Some(seen.map(|seen| best = seen).is_some())
            });
            if !best.is_cut_short() {
                return (best, reduction);
            }
            // An input that is only slow passes for a hang until it is given the whole limit.
            match shows_cause(&best.text, HangLimit::Full) {
                Some(Some(confirmed)) => return (confirmed, reduction),
                _ => (best, hang_limit) = (group.sample.clone(), HangLimit::Full),
            }
        }
    }
}
