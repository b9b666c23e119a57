//! The layer's promises, on shell scripts.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use gqlconform_process::{Ending, Process, Silence, Stop, Stopped, Wait, output};

const HOUR: Duration = Duration::from_secs(3600);

fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]);
    command
}

fn start(script: &str) -> Process {
    Process::start(&mut shell(script)).unwrap()
}

fn receive(process: &mut Process, stop: &Stop) -> Result<Vec<u8>, Silence> {
    process.receive(1 << 30, &mut Wait::new(HOUR, stop))
}

fn ending_of(script: &str) -> Ending {
    match receive(&mut start(script), &Stop::default()) {
        Err(Silence::Ended(ending)) => ending,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_stop_is_due_by_its_signal_or_its_deadline() {
    let (stop, now) = (Stop::default(), Instant::now());
    let graceful = stop.after_signal(HOUR);
    assert!(!stop.until(now + HOUR).is_due());
    assert!(graceful.until(now).until(now + HOUR).is_due());
    assert!(!stop.until(now).is_signalled() && !stop.is_due());
    graceful.raise();
    assert!(stop.is_due() && stop.until(now + HOUR).is_due());
    assert!(graceful.is_signalled() && !graceful.is_due());
    assert!(graceful.after_signal(Duration::ZERO).is_due());
}

#[test]
fn a_stop_ends_every_wait_and_is_no_death() {
    let soon = || Stop::default().until(Instant::now() + Duration::from_millis(100));
    for script in ["sleep 900", "yes >&2", "exec sleep 900 <&- >&- 2>&-"] {
        let silence = receive(&mut start(script), &soon());
        assert!(matches!(silence, Err(Silence::Stopped)), "{script}");
        let finished = start(script).finish(&[0; 1 << 20], Wait::new(HOUR, &soon()));
        assert_eq!(finished.err(), Some(Stopped), "{script}");
    }
}

#[test]
fn a_line_that_a_time_limit_cuts_in_two_comes_whole() {
    let (mut process, stop) = (start("printf a; read -r go; echo b"), Stop::default());
    let early = process.receive(9, &mut Wait::new(Duration::from_millis(100), &stop));
    assert!(matches!(early, Err(Silence::TimedOut)));
    process.send(b"\n");
    assert_eq!(receive(&mut process, &stop).unwrap(), b"ab\n");
}

#[test]
fn both_pipes_may_be_full_at_once() {
    let (mut process, line) = (start("cat"), "a".repeat(3 << 20) + "\n");
    process.send(line.repeat(2).as_bytes());
    for _ in 0..2 {
        assert!(receive(&mut process, &Stop::default()).unwrap() == line.as_bytes());
    }
}

#[test]
fn the_texts_of_a_death_stay_as_ids_need_them() {
    let ending = ending_of("printf 'Error: a\\nb\\nnote: c\\n' >&2; kill -s KILL $$");
    assert_eq!(
        ending.to_string(),
        r#"signal: 9 (SIGKILL), after "Error: a""#
    );
    assert_eq!(ending.of_rust_program(), r#"SIGKILL, after "b""#);
    assert_eq!(ending_of("exit 3").of_rust_program(), "exit status: 3");
}

#[test]
fn a_death_is_seen_though_a_grandchild_holds_the_pipes() {
    assert_eq!(
        ending_of("sleep 900 & exit 4").to_string(),
        "exit status: 4"
    );
}

#[test]
fn children_that_start_side_by_side_hold_none_of_each_others_pipes() {
    let descriptors = || output(&mut shell("ls /dev/fd")).unwrap().stdout;
    let alone = descriptors();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..25).for_each(|_| assert_eq!(descriptors(), alone)));
        }
    });
}

#[test]
fn a_tools_output_is_kept_whole() {
    let output = output(&mut shell("yes | head -c 300000; cat; exit 2")).unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(2), 300_000)
    );
}
