//! A built driver's `main`. Like a worker, it gets a socket as its standard input and the file of an
//! [`Activity`] as its standard output.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::parent_id;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

use rustix::time::{ClockId, clock_gettime};

use super::messages::{Answer, Greeting, HANG_MESSAGE, Question, Reading};
use super::{Activity, Call, allocated_bytes, cap_memory};
use crate::stdio::send;
use crate::{STACK_BYTES, Stage, Subject};

const QUICK_TICK: Duration = Duration::from_millis(1);
const SLOW_TICK: Duration = Duration::from_millis(50);

/// The CPU time of this process, in nanoseconds, at which the running call counts as hung.
static DEADLINE: AtomicU64 = AtomicU64::new(u64::MAX);
static HAS_HAD_A_DEADLINE: AtomicBool = AtomicBool::new(false);

/// The socket and the shared memory that this process was given as standard input and output.
pub fn take_over_stdio() -> io::Result<(UnixStream, Activity)> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let activity = Activity::map(&File::from(io::stdout().as_fd().try_clone_to_owned()?))?;
    // What a parser reads or prints must not reach either.
    let null = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null)?;
    rustix::stdio::dup2_stdout(&null)?;
    Ok((socket, activity))
}

pub fn serve(subject: fn() -> Box<dyn Subject>) -> io::Result<()> {
    let (socket, activity) = take_over_stdio()?;
    let (worker, watchdog) = (parent_id(), thread::current());
    let parser = thread::Builder::new()
        .name("parser".into())
        .stack_size(STACK_BYTES)
        .spawn(move || answer_all(&*subject(), &socket, &activity, &watchdog))?;
    // A hanging call ends with the worker that made it.
    while !parser.is_finished() && parent_id() == worker {
        let is_hurried = HAS_HAD_A_DEADLINE.swap(false, Relaxed);
        let deadline = DEADLINE.load(Relaxed);
        if nanoseconds(cpu_time(ClockId::ProcessCPUTime)) > deadline
            && DEADLINE.load(Relaxed) == deadline
        {
            eprintln!("{HANG_MESSAGE}");
            process::exit(3);
        }
        if is_hurried || deadline != u64::MAX {
            thread::sleep(QUICK_TICK);
        } else {
            thread::park_timeout(SLOW_TICK);
        }
    }
    Ok(())
}

fn answer_all(
    subject: &dyn Subject,
    socket: &UnixStream,
    activity: &Activity,
    watchdog: &thread::Thread,
) -> io::Result<()> {
    let greeting = Greeting {
        goals: subject.goals().to_vec(),
        offers: subject.offers(),
        losses: subject.losses().to_vec(),
    };
    send(socket, &greeting)?;
    for line in BufReader::new(socket).lines() {
        let question: Question = serde_json::from_str(&line?)?;
        if let Some(limit) = question.cpu_limit {
            let deadline = cpu_time(ClockId::ProcessCPUTime) + limit;
            DEADLINE.store(nanoseconds(deadline), Relaxed);
            HAS_HAD_A_DEADLINE.store(true, Relaxed);
            watchdog.unpark();
        }
        let answer = match question.stack_bytes {
            Some(bytes) => stacker::grow(bytes, || answer(subject, &question, activity)),
            None => answer(subject, &question, activity),
        };
        send(socket, &answer)?;
    }
    Ok(())
}

fn answer(subject: &dyn Subject, question: &Question, activity: &Activity) -> Answer {
    // With room for every stage, so that noting one allocates nothing.
    let stages = RefCell::new(Vec::with_capacity(8));
    cap_memory(question.memory_bytes);
    activity.enter_call(Call {
        number: 0,
        subject: 0,
        stage: Stage::Parse,
        key: 0,
        input_bytes: question.input.len() as u64,
    });
    let seen = subject.observe(&question.input, question.goal, question.wanted, &|stage| {
        activity.enter_stage(stage);
        let reading = Reading {
            cpu_time: cpu_time(ClockId::ThreadCPUTime),
            allocated: allocated_bytes(),
        };
        stages.borrow_mut().push((stage, reading));
    });
    DEADLINE.store(u64::MAX, Relaxed);
    activity.leave_call();
    cap_memory(u64::MAX);
    Answer {
        stages: stages.into_inner(),
        seen: seen.into(),
    }
}

fn cpu_time(clock: ClockId) -> Duration {
    clock_gettime(clock).try_into().unwrap_or_default()
}

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos() as u64
}
