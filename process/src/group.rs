//! The life of a child and of all that it starts: they end with their owner, however that ends.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{LazyLock, Mutex};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// Keeps the list of our living groups from lines such as `+ 123` and `- 123`, and kills them when
/// its input closes. No code of ours runs after SIGKILL, and Linux's signal on a parent's death
/// reaches no grandchild, so this has to be a process of its own.
const WATCHDOG_SCRIPT: &str = r#"
trap '' HUP INT TERM
groups=' '
while read -r change group; do
  case $change in
    +) groups="$groups-$group " ;;
    -) groups="${groups%% -$group *} ${groups#* -$group }" ;;
  esac
done
kill -s KILL -- $groups
"#;

/// A machine with no shell gets no watchdog, and its children still end on drop.
static WATCHDOG: LazyLock<Option<ChildStdin>> = LazyLock::new(|| {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", WATCHDOG_SCRIPT, "gqlconform-watchdog"]);
    shell.env_clear().current_dir("/").stdin(Stdio::piped());
    let shell = shell.stdout(Stdio::null()).stderr(Stdio::null());
    spawn(shell).ok()?.stdin
});

/// Runs `open` while no child is being started.
///
/// macOS opens a pipe or a socket and marks it close-on-exec in two steps. A child that another
/// thread started between them would hold it open, and its reader would never see it close.
pub fn while_none_starts<T>(open: impl FnOnce() -> T) -> T {
    static STARTING: Mutex<()> = Mutex::new(());
    let _held = (!cfg!(target_os = "linux")).then(|| STARTING.lock());
    open()
}

/// The pipes of `Stdio::piped` are opened in `spawn`.
fn spawn(command: &mut Command) -> io::Result<Child> {
    while_none_starts(|| command.process_group(0).spawn())
}

/// A child, and the process group that it leads.
#[derive(Debug)]
pub(crate) struct Group {
    pub leader: Child,
    is_ended: bool,
}

impl Group {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        LazyLock::force(&WATCHDOG);
        let group = Self {
            leader: spawn(command)?,
            is_ended: false,
        };
        group.tell_watchdog('+');
        Ok(group)
    }

    fn tell_watchdog(&self, change: char) {
        if let Some(mut watchdog) = WATCHDOG.as_ref() {
            // In one write, which a pipe keeps apart from other threads'.
            let _ = watchdog.write_all(format!("{change} {}\n", self.leader.id()).as_bytes());
        }
    }

    /// It does not reap the leader, whose number could then become another group's.
    pub fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let leader = WaitId::Pid(Pid::from_child(&self.leader));
        self.is_ended || !matches!(waitid(leader, options), Ok(None))
    }

    /// Kills what is left of the group.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if !std::mem::replace(&mut self.is_ended, true) {
            let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
            // It may have left its group.
            let _ = self.leader.kill();
            self.tell_watchdog('-');
        }
        self.leader.wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
