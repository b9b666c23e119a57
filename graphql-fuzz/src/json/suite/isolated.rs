//! Judging in a child process, so that a target's overflow, abort or hang does not end the caller.

use std::io::{self, ErrorKind};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Manner;
use crate::isolation::{Child, PATIENCE, Parent, Silence};
use crate::json::judge::{Case, Fault, Judgement, Part, Subject};

#[derive(Serialize, Deserialize)]
enum Reply {
    Entered(Part),
    Judged(Judgement),
}

/// One child answers until it dies.
pub(super) struct Isolated<'s> {
    subject: &'s dyn Subject,
    time_limit: Duration,
    child: Option<Child>,
    /// False on a platform that cannot fork, where the target runs in this process.
    pub can_fork: bool,
    /// How long to wait for each part. Shortened while reducing a hang.
    pub patience: Duration,
}

impl<'s> Isolated<'s> {
    pub fn start(subject: &'s dyn Subject, time_limit: Duration) -> io::Result<Self> {
        let patience = PATIENCE.max(time_limit.saturating_mul(4));
        let mut isolated = Self {
            subject,
            time_limit,
            child: None,
            can_fork: true,
            patience,
        };
        match isolated.fork() {
            Err(error) if error.kind() == ErrorKind::Unsupported => isolated.can_fork = false,
            child => isolated.child = Some(child?),
        }
        Ok(isolated)
    }

    fn fork(&self) -> io::Result<Child> {
        let (subject, time_limit) = (self.subject, self.time_limit);
        Child::start(move |parent: &Parent| {
            while let Some(case) = parent.receive() {
                parent.limit_next_call(time_limit);
                let judgement = subject.judge(&case, &|part| parent.send(&Reply::Entered(part)));
                parent.send(&Reply::Judged(judgement));
            }
        })
    }

    pub fn judge(&mut self, case: &Case) -> io::Result<Judgement> {
        if !self.can_fork {
            return Ok(self.subject.judge(case, &|_| ()));
        }
        let mut child = self.child.take().map_or_else(|| self.fork(), Ok)?;
        child.send(case);
        let mut part = Part::Parse;
        let manner = loop {
            match child.receive(self.patience) {
                Ok(Reply::Entered(next)) => part = next,
                Ok(Reply::Judged(judgement)) => {
                    self.child = Some(child);
                    return Ok(judgement);
                }
                Err(Silence::Died(manner)) => break manner,
                Err(Silence::Stalled) => break Manner::Timeout,
            }
        };
        Ok(Judgement {
            faults: vec![Fault::of_death(case, part, manner)],
            ..Judgement::default()
        })
    }

    /// The same fault, if `case` shows it on its own input.
    pub fn shows(&mut self, case: &Case, like: &Fault) -> io::Result<Option<Fault>> {
        let mut faults = self.judge(case)?.faults.into_iter();
        Ok(faults.find(|fault| fault.symptom == like.symptom && fault.case.input == case.input))
    }
}
