//! All heats, by contestant and budget.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::heat::{Contestant, Heat, Programs};

/// The first heat has this many cases, and gives the pace for the next.
const TRIAL_CASES: u64 = 1000;
const TRIAL: u64 = 0;
/// Our probes of depth and growth cost about this much however short the run, so a short one has none.
const SECONDS_OF_PROBES: f64 = 12.0;
const LEAST_BUDGET_FOR_PROBES: u64 = 30;

/// For each budget in seconds, a heat for each seed.
#[derive(Default)]
pub struct Standings(pub BTreeMap<Contestant, BTreeMap<u64, Vec<Heat>>>);

/// Of seconds, and of causes.
pub fn means(heats: &[Heat]) -> (f64, f64) {
    let mean = |of: fn(&Heat) -> f64| heats.iter().map(of).sum::<f64>() / heats.len() as f64;
    (
        mean(|heat| heat.seconds),
        mean(|heat| heat.causes.len() as f64),
    )
}

impl Standings {
    /// A clock on the wall would charge a contestant for a busy machine. So a heat is a number of
    /// cases, steered to the budget by the CPU time of the heats before it.
    pub fn run(
        &mut self,
        programs: &Programs,
        contestant: Contestant,
        seed: u64,
        budget: u64,
    ) -> Result<()> {
        let rungs = self.0.entry(contestant).or_default();
        if rungs.is_empty() {
            rungs.insert(
                TRIAL,
                vec![programs.run(contestant, seed, TRIAL_CASES, false)?],
            );
        }
        let mut newest = rungs
            .range(..=budget)
            .rev()
            .filter_map(|(_, heats)| heats.last());
        let nearest = newest.next().expect("the trial has run");
        let (cases, seconds) = newest
            .next()
            .map_or((0, 0.0), |lower| (lower.cases, lower.seconds));
        let pace = (nearest.cases as f64 - cases as f64) / (nearest.seconds - seconds);
        let pace = pace
            .max(nearest.cases as f64 / nearest.seconds)
            .min(20.0 * nearest.cases as f64 / nearest.seconds);
        let probes_limits = contestant == Contestant::Ours && budget >= LEAST_BUDGET_FOR_PROBES;
        let unforeseen = if probes_limits && !rungs.contains_key(&budget) {
            SECONDS_OF_PROBES
        } else {
            0.0
        };
        let cases = nearest.cases as f64 + (budget as f64 - unforeseen - nearest.seconds) * pace;
        let heat = programs.run(
            contestant,
            seed,
            (cases as u64).max(TRIAL_CASES),
            probes_limits,
        )?;
        eprintln!(
            "{contestant}, seed {seed}: {} cases, {:.1} s, {} causes",
            heat.cases,
            heat.seconds,
            heat.causes.len()
        );
        rungs.entry(budget).or_default().push(heat);
        Ok(())
    }

    pub fn print(&self, budget: u64) {
        println!(
            "| Inputs from | Budget | CPU seconds | Cases | Causes | Least to most |\n|---|--:|--:|--:|--:|--:|"
        );
        for (contestant, rungs) in &self.0 {
            for (budget, heats) in rungs.range(TRIAL + 1..) {
                let (seconds, causes) = means(heats);
                let cases = heats.iter().map(|heat| heat.cases).sum::<u64>() / heats.len() as u64;
                let counts = || heats.iter().map(|heat| heat.causes.len());
                let (least, most) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
                println!(
                    "| {contestant} | {budget} s | {seconds:.1} | {cases} | {causes:.1} | {least} to {most} |"
                );
            }
        }
        let Some(ours) = self
            .0
            .get(&Contestant::Ours)
            .and_then(|rungs| rungs.get(&budget))
        else {
            return;
        };
        let rivals = self
            .0
            .iter()
            .filter(|(contestant, _)| **contestant != Contestant::Ours);
        let heats = rivals.flat_map(|(_, rungs)| rungs.values().flatten());
        let theirs: BTreeSet<_> = heats.flat_map(|heat| &heat.causes).collect();
        println!(
            "\nAll rivals together found {} causes. Those that a {budget} s run of ours lacks:",
            theirs.len()
        );
        for cause in theirs {
            let lacking = ours
                .iter()
                .filter(|heat| !heat.causes.contains(cause))
                .count();
            if lacking > 0 {
                println!("  {cause}, on {lacking} of {} seeds", ours.len());
            }
        }
    }
}
