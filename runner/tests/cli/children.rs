//! Programs that hang for ever: every signal ends the command, and all that the command started.

use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::thread;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::interruption::wait_until;
use crate::sandbox::{Outcome, QUICK, Sandbox, calls};

/// A shell that ignores signals waits for a child of its own. Both hold the named pipe `alive`
/// open, which the test can therefore open once they run, and read to its end once they are gone.
/// First it writes more than a pipe holds, so the runner has read from it and told its watchdog.
const HANG: &str =
    "printf %200000s . >&2; trap '' HUP INT TERM; exec 9>alive; /bin/sleep 900 & wait";
const PARSER: &str = r#"echo '{"protocol":1,"name":"m","version":"1","goals":["executable"]}'"#;
const ENGINE: &str = r#"echo '{"protocol":1,"name":"m","version":"1","suites":["plan"]}'"#;

/// A parser's driver that answers the trial request with which it is taken on, and hangs on `null`.
fn hangs_on_null() -> String {
    let answer = r#"echo '{"id":'$id',"status":"accepted"}'"#;
    format!(
        "{PARSER}; id=0; while read -r request; do
          id=$((id + 1)); case $request in *': null'*) {HANG};; *) {answer};; esac
        done"
    )
}

/// With `m.sh` and its manifest, `m.toml`.
fn with_program(script: &str, manifest_lines: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("m.sh", script);
    let manifest = "format = 1\nname = \"m\"\ncommand = [\"/bin/sh\", \"m.sh\"]";
    sandbox.write("m.toml", format!("{manifest}\n{manifest_lines}"));
    sandbox.write("A.g4", "grammar A; s: 'a';");
    let made = Command::new("mkfifo").arg(sandbox.path("alive")).status();
    assert!(made.unwrap().success());
    sandbox
}

/// A command in a process group of its own, as a shell starts it. It ends with the test.
struct Job(Option<Child>);

impl Job {
    fn start(command: &mut Command) -> Self {
        Self(command.process_group(0).spawn().ok())
    }

    fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    fn end(mut self) -> Outcome {
        wait_until("it ends", || self.child().try_wait().unwrap().is_some());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

fn once_done<T: Send + 'static>(what: &str, work: impl FnOnce() -> T + Send + 'static) -> T {
    let thread = thread::spawn(work);
    wait_until(what, || thread.is_finished());
    thread.join().unwrap()
}

/// Does `act` once the program hangs, and returns once the program and its child are gone.
fn while_it_hangs(sandbox: &Sandbox, act: impl FnOnce()) {
    let path = sandbox.path("alive");
    let mut alive = once_done("it hangs", || File::open(path).unwrap());
    act();
    once_done("it is gone", move || alive.read(&mut [0]).unwrap());
}

fn end_with(signal: Signal, sandbox: &Sandbox, command: &mut Command) -> Outcome {
    let mut job = Job::start(command.args(["--timeout", "1h"]));
    let group = Pid::from_child(job.child());
    while_it_hangs(sandbox, || kill_process_group(group, signal).unwrap());
    job.end()
}

/// The exit code that Ctrl-C, SIGTERM and SIGHUP all give. SIGKILL must leave nothing either.
fn code_after_signals(script: &str, manifest_lines: &str, arguments: &str) -> Option<i32> {
    let [int, term, hup, _] = [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL].map(|it| {
        let sandbox = with_program(script, manifest_lines);
        end_with(it, &sandbox, &mut sandbox.command(arguments)).code
    });
    assert_eq!([term, hup], [int, int], "{arguments}");
    int
}

#[test]
fn a_hung_driver_ends_with_its_command() {
    let run = "run null.graphql --adapters m.toml --no-corpus --jobs 1";
    assert_eq!(code_after_signals(&hangs_on_null(), "", run), Some(130));
    let check = "check null.graphql --adapters m.toml";
    assert_eq!(code_after_signals(&hangs_on_null(), "", check), None);
    let script = format!("{PARSER}; read -r request || exit; {HANG}");
    assert_eq!(code_after_signals(&script, "", "driver-test m.toml"), None);
}

#[test]
fn a_hung_engine_ends_with_its_run() {
    let script = format!("{ENGINE}; read -r request || exit; {HANG}");
    let run = "run --suite plan --adapters m.toml --jobs 1";
    let code = code_after_signals(&script, "suites = [\"plan\"]", run);
    assert_eq!(code, Some(130));
}

#[test]
fn a_program_that_never_gets_ready_ends_with_its_run() {
    code_after_signals(HANG, "", "run --adapters m.toml");
    let first_start = format!(
        "test -e started || {{ : >started; {}; exit; }}",
        hangs_on_null()
    );
    let code = code_after_signals(
        &format!("{first_start}; {HANG}"),
        "",
        "run --adapters m.toml",
    );
    assert_eq!(code, Some(130));
    for transport in ["stdio", "http"] {
        let manifest = format!("suites = [\"plan\"]\ntransport = \"{transport}\"");
        code_after_signals(HANG, &manifest, "run --suite plan --adapters m.toml");
    }
}

#[test]
fn a_hung_program_of_a_grammar_ends_with_its_run() {
    for (signal, code) in [
        (Signal::INT, Some(130)),
        (Signal::TERM, Some(130)),
        (Signal::HUP, Some(130)),
        (Signal::KILL, None),
    ] {
        let sandbox = with_program(&format!("read -r input; {HANG}"), "");
        let mut command = sandbox.command("grammar A.g4 --entry-rule s --exec");
        command.arg("/bin/sh -c '/bin/sh m.sh; :'");
        assert_eq!(end_with(signal, &sandbox, &mut command).code, code);
    }
}

#[test]
fn under_nohup_a_hangup_stops_nothing() {
    // The program waits until the test closes the pipe.
    let sandbox = with_program("read -r never <alive; :", "");
    let mut nohup = Command::new("nohup");
    nohup.arg(sandbox.command("").get_program());
    nohup.args("grammar A.g4 --entry-rule s --iterations 1 --timeout 1h --exec".split(' '));
    nohup.arg("/bin/sh m.sh").current_dir(sandbox.path(""));
    let mut job = Job::start(nohup.stdout(std::process::Stdio::piped()));
    let path = sandbox.path("alive");
    let pipe = once_done("it runs", || File::create(path).unwrap());
    kill_process(Pid::from_child(job.child()), Signal::HUP).unwrap();
    drop(pipe);
    job.end().exits(0).says("Ran 1 input");
}

#[test]
fn a_batch_that_is_cut_short_keeps_its_cases_and_blames_no_driver() {
    // It takes whatever it is given, until the fifth request of its life.
    let script = format!(
        r#"{PARSER}
        for id in 1 2 3 4; do read -r request || exit; echo '{{"id":'$id',"status":"accepted"}}'; done
        read -r request || exit
        test -e hung && exit; : >hung; {HANG}"#
    );
    let sandbox = with_program(&script, "");
    sandbox.write("feed", r#"{"input": "{a}"}"#.to_owned() + "\n");
    sandbox.write("feed", sandbox.read("feed").repeat(20));
    let run = format!("run --adapters m.toml --no-corpus --feed feed --jobs 1 --time 1h {QUICK}");
    end_with(Signal::TERM, &sandbox, &mut sandbox.command(&run)).exits(130);
    let summary = sandbox.summary();
    assert_eq!((calls(&summary, "m"), &summary["cases"]), (4, &4.into()));
    assert_eq!(summary["harness_faults"], serde_json::json!([]));
    assert!(sandbox.findings("m").is_empty());
}

#[test]
fn serve_gives_up_a_check_whose_client_has_left() {
    let sandbox = with_program(&hangs_on_null(), "");
    let mut job = Job::start(&mut sandbox.command("serve --port 0 --adapters m.toml --timeout 1h"));
    let mut line = [0; 64];
    let stdout = job.child().stdout.as_mut().unwrap();
    let length = stdout.read(&mut line).unwrap();
    let url = std::str::from_utf8(&line[..length]).unwrap();
    let address = url.split('/').nth(2).unwrap();
    // The second check shows that the workers can be used again.
    for _ in 0..2 {
        let mut client = TcpStream::connect(address).unwrap();
        let head = "POST /api/check HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
        let body = r#"{"input": "{a(b: null)}"}"#;
        write!(
            client,
            "{head}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        while_it_hangs(&sandbox, || drop(client));
    }
    assert!(job.child().try_wait().unwrap().is_none());
}
