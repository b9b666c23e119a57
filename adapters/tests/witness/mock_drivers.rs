use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use gqlconform_adapters::driver::Driver;
use graphql_fuzz::reference::parse;
use graphql_fuzz::{
    Capabilities, Death, Edition, Goal, Loss, Manner, Place, Stage, Status, Subject,
};

use crate::observe;

const HELLO: &str = r#"echo '{"protocol":1,"name":"mock","version":"1","goals":["executable"],"capabilities":{"tree":true,"lossless":true},"losses":["object-field-order"]}'"#;

fn shell(script: &str) -> Driver {
    let mut command = Command::new("sh");
    command.args(["-c", script]);
    Driver::new(command)
}

/// A driver that rejects everything, except that it runs `misdeed` on the input `bad`.
fn mock(misdeed: &str) -> Driver {
    shell(&format!(
        r#"{HELLO}
        while read -r line; do
          id=${{line#*:}}; id=${{id%%,*}}
          case $line in
            *'"bad"'*) {misdeed} ;;
            *) echo '{{"id":'$id',"status":"rejected","message":"'$$'","position":{{"line":1,"column":2}}}}' ;;
          esac
        done"#
    ))
}

/// How the driver dies on `bad`. It must answer before that, and again after it.
fn death_of(driver: &Driver) -> Death {
    assert_eq!(
        observe(driver, "good", Goal::Executable).status(),
        Status::Rejected
    );
    let death = observe(driver, "bad", Goal::Executable).death.unwrap();
    assert_eq!(
        observe(driver, "good", Goal::Executable).status(),
        Status::Rejected
    );
    death
}

fn assert_harness_fault(death: &Death, cause: &str) {
    let named = matches!(&death.manner, Manner::HarnessFault(why) if why.contains(cause));
    assert!(named, "expected {cause:?} in {death:?}");
}

#[test]
fn the_hello_gives_goals_capabilities_and_losses() {
    let driver = mock(":");
    assert_eq!(driver.goals(), [Goal::Executable]);
    assert_eq!(driver.offers(), Capabilities::TREE);
    assert_eq!(driver.losses(), [Loss::ObjectFieldOrder]);
    let rejection = observe(&driver, "good", Goal::Executable)
        .verdict
        .unwrap()
        .unwrap_err();
    assert_eq!(rejection.place, Some(Place::line(1, 2)));
}

#[test]
fn rubbish_is_a_fault_of_the_driver() {
    let respond = |fields: &str| format!(r#"echo '{{"id":'$id',{fields}}}'"#);
    for (misdeed, cause) in [
        ("echo debugging".into(), r#""debugging""#),
        (r"printf '\033[2J\377\n'".into(), r"\u{1b}[2J"),
        (r#"echo '"resting"'"#.into(), "resting"),
        (
            r#"echo '{"id":99,"status":"accepted"}'"#.into(),
            "another request",
        ),
        (respond(r#""status":"maybe""#), "maybe"),
        (respond(r#""status":"accepted""#), "lacks `tree`"),
        (
            respond(r#""status":"accepted","tree":{"kind":"Field"}"#),
            "not a canonical tree",
        ),
        (respond(r#""status":"rejected""#), "lacks `message`"),
        (
            respond(r#""status":"rejected","message":"","position":{}"#),
            "`position`",
        ),
        (
            respond(r#""status":"failed","message":"no mapping""#),
            "no mapping",
        ),
        ("exec cat /dev/zero".into(), "far longer"),
    ] {
        assert_harness_fault(&death_of(&mock(&misdeed)), cause);
    }
}

#[test]
fn a_death_is_named() {
    let crash = |how: &str| Manner::Crash(how.into());
    for (misdeed, stage, manner) in [
        (
            "echo 'TypeError: oops\n  at main' >&2; exit 3",
            Stage::Parse,
            crash(r#"exit status: 3, after "TypeError: oops""#),
        ),
        (
            r#"echo '"print"'; kill -KILL $$"#,
            Stage::Print,
            crash("signal: 9 (SIGKILL)"),
        ),
        (
            r#"printf '{"id":'; exit 0"#,
            Stage::Parse,
            crash("exit status: 0"),
        ),
        (
            "echo 'heap out of memory' >&2; exit 1",
            Stage::Parse,
            Manner::OutOfMemory,
        ),
        (
            "exec sleep 60 >&-",
            Stage::Parse,
            crash("it closed its standard input or output"),
        ),
    ] {
        assert_eq!(death_of(&mock(misdeed)), Death { stage, manner });
    }
    let panics = mock(r#"echo '{"id":'$id',"status":"panicked","message":"oops"}'"#);
    assert_eq!(
        death_of(&panics).to_string(),
        "panicked while parsing: oops"
    );
}

#[test]
fn a_stall_runs_out_of_time() {
    for misdeed in ["exec sleep 60", r#"exec yes '"parse"'"#] {
        let driver = mock(misdeed).with_time_limit(Duration::from_millis(200));
        let death = observe(&driver, "bad", Goal::Executable).death.unwrap();
        assert_eq!(death.manner, Manner::Timeout);
        let patient = driver.with_time_limit(Duration::from_secs(10));
        assert_eq!(
            observe(&patient, "good", Goal::Executable).status(),
            Status::Rejected
        );
    }
}

#[test]
fn a_driver_that_never_reads_runs_out_of_time() {
    let driver =
        shell(&format!("{HELLO}; exec sleep 60")).with_time_limit(Duration::from_millis(200));
    let observation = observe(&driver, &"a".repeat(500_000), Goal::Executable);
    assert_eq!(observation.status(), Status::TimedOut);
}

#[test]
fn a_flood_of_standard_error_blocks_nothing() {
    let driver = mock(
        r#"head -c 1000000 /dev/zero >&2; echo '{"id":'$id',"status":"rejected","message":""}'"#,
    );
    assert_eq!(
        observe(&driver, "bad", Goal::Executable).status(),
        Status::Rejected
    );
}

#[test]
fn a_failed_start_is_named() {
    for (driver, cause) in [
        (
            Driver::new(Command::new("gqlconform-no-such-driver")),
            "`gqlconform-no-such-driver` did not start",
        ),
        (shell("echo Welcome"), "no hello"),
        (shell(r#"echo '{"protocol":2}'"#), "speaks protocol 2"),
        (
            shell(r#"echo '{"protocol":1,"name":"","version":"","goals":[]}'"#),
            "no goal",
        ),
        (shell("echo 'no such module' >&2; exit 1"), "no such module"),
        (
            shell("exec sleep 60").with_start_limit(Duration::from_millis(100)),
            "no line in time",
        ),
    ] {
        assert_eq!(driver.goals(), Goal::ALL);
        assert_harness_fault(
            &observe(&driver, "{a}", Goal::Executable).death.unwrap(),
            cause,
        );
    }
}

#[test]
fn the_process_starts_on_first_use_and_ends_on_drop() {
    let folder = tempfile::tempdir().unwrap();
    let pid_file = folder.path().join("pid");
    let driver = shell(&format!("echo $$ > {pid_file:?}; {HELLO}; exec sleep 60"));
    let is_alive = || {
        let probe = format!("kill -0 $(cat {pid_file:?})");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &probe])
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success()
    };
    assert!(!is_alive());
    driver.hello().unwrap();
    assert!(is_alive());
    drop(driver);
    assert!(!is_alive());
}

#[test]
fn deep_responses_fit_a_small_stack() {
    let input = format!("{{a(x:{}{})}}", "[".repeat(50_000), "]".repeat(50_000));
    let tree = parse(&input, Goal::Executable, Edition::default()).unwrap();
    let json = tree.to_json();
    let answer_to = |fields: String| {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(
            &file,
            format!("{{\"id\":1,\"status\":\"accepted\",{fields}}}\n"),
        )
        .unwrap();
        let driver = shell(&format!(
            "{HELLO}; head -n 1 >/dev/null; exec cat {:?}",
            file.path()
        ));
        std::thread::scope(|scope| {
            let small_stack = std::thread::Builder::new().stack_size(2 << 20);
            let call =
                small_stack.spawn_scoped(scope, || observe(&driver, &input, Goal::Executable));
            call.unwrap().join().unwrap()
        })
    };
    assert!(answer_to(format!(r#""unknown":{json},"tree":{json}"#)).tree == Some(tree));
    for rubbish in [
        format!(r#""tree":[{json},?]"#),
        format!(r#""tree":{{"a":{json},"a":1}}"#),
        format!(r#""position":{json}"#),
    ] {
        assert_eq!(answer_to(rubbish).status(), Status::Skipped);
    }
}
