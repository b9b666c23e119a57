//! Probing how deep, how large, how costly and how fast each parser can go.

use anyhow::Result;
use gqlconform_process::Stop;
use graphql_fuzz::{Construct, Gate};

use super::Parsers;
use super::depth::probe_depth;
use crate::campaign::{FixedTask, Gathered, Phase, Settings, SubjectInfo};
use crate::pool::Supervisor;
use crate::results::format::{Role, Scope};
use crate::worker::limits::{ProbeBudget, ProbeDepth, ProbeNumbers};
use crate::worker::speed::MeasureSpeed;

impl Parsers {
    pub(super) fn task<'s>(
        &'s self,
        work: impl FnOnce(&mut Supervisor, &mut Gathered) -> Result<()> + Send + 's,
    ) -> FixedTask<'s> {
        Box::new(move |stop: &Stop| {
            let mut gathered = Gathered::default();
            self.with_worker(stop, |supervisor| work(supervisor, &mut gathered))?;
            Ok(gathered)
        })
    }

    pub(super) fn probe_phases<'s>(
        &'s self,
        settings: &Settings,
        parsers: &[&'s SubjectInfo],
    ) -> [Phase<'s>; 3] {
        let constructs =
            (0..Construct::ALL.len()).filter(|_| settings.gates.has(Gate::DeepNesting));
        let depth = (parsers.iter())
            .flat_map(|parser| constructs.clone().map(|it| self.depth_task(parser, it)));
        let size = parsers.iter().map(|parser| self.size_task(parser));
        // Only a full run measures speed, so that all figures are on the same documents.
        let speed = (settings.scope == Scope::Full).then(|| self.speed_task());
        [
            ("the probes of depth", depth.collect()),
            ("the probes of size", size.collect()),
            ("measuring speed", speed.into_iter().collect()),
        ]
        .map(|(name, tasks)| Phase { name, tasks })
    }

    fn depth_task<'s>(&'s self, subject: &'s SubjectInfo, construct: usize) -> FixedTask<'s> {
        self.task(move |supervisor, gathered| {
            let parser = subject.name.clone();
            let (probe, ledger) = (
                ProbeDepth { parser, construct },
                gathered.ledger(&subject.name),
            );
            if let Some((limit, found)) = probe_depth(supervisor, &probe, subject.role)? {
                ledger.limits.depth.push(limit);
                ledger.record_each(found);
            }
            Ok(())
        })
    }

    fn size_task<'s>(&'s self, subject: &'s SubjectInfo) -> FixedTask<'s> {
        self.task(move |supervisor, gathered| {
            let (parser, ledger) = (|| subject.name.clone(), gathered.ledger(&subject.name));
            ledger.limits.numbers = supervisor.complete(&ProbeNumbers { parser: parser() })?;
            ledger.record_each(supervisor.complete(&ProbeBudget { parser: parser() })?);
            Ok(())
        })
    }

    fn speed_task(&self) -> FixedTask<'_> {
        self.task(|supervisor, gathered| {
            let parsers = (self.participants.subjects.iter()).filter(|it| it.role == Role::Parser);
            let parsers = parsers.map(|parser| parser.name.clone()).collect();
            for (parser, speed) in supervisor.complete(&MeasureSpeed { parsers })? {
                gathered.ledger(&parser).megabytes_per_second = Some(speed);
            }
            Ok(())
        })
    }
}
