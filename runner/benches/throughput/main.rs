//! What gqlconform costs, beside its last release. Name sections to run only those.

mod bare;
mod edit;
mod engines;
mod files;
mod measure;

use measure::{BOTH, Build, PARSERS};

const CASES: u64 = 200_000;
const SUITE_CASES: u64 = 50_000;

fn main() {
    let sections: [(&str, fn()); 12] = [
        ("fixed", fixed),
        ("causes", causes),
        ("throughput", throughput),
        ("suites", suites),
        ("engines", engines::shares),
        ("jobs", jobs),
        ("memory", memory),
        ("hour", hour),
        ("files", files::large),
        ("depth", files::deep),
        ("logs", files::logs),
        ("edit", edit::to_answer),
    ];
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let is_any_named = sections.iter().any(|(name, _)| is_named(name));
    for (name, section) in sections {
        if is_named(name) || !is_any_named && name != "hour" {
            println!("{name}");
            section();
        }
    }
}

fn compare(measure: &str, [released, current]: [f64; 2]) {
    let ratio = current / released;
    println!("  {measure}: released {released:.2}, now {current:.2}, {ratio:.2} times");
}

fn fixed() {
    let subjects = format!("{PARSERS},graphql-js-16,graphql-js-17,hive-router-query-planner");
    let runs = BOTH.map(|it| it.run(&format!("--jobs 1 --cases 0 --adapters {subjects}")));
    compare("CPU seconds", runs.each_ref().map(|it| it.cost.cpu_seconds));
    compare("bugs", runs.each_ref().map(|it| it.bug_count() as f64));
    let lost = runs[0].bugs_not_in(&runs[1]);
    println!("  listed by the release alone: {lost:?}");
}

/// How soon this build has the bugs that the release finds in a minute.
fn causes() {
    let released = Build::Released.run_parsers("--jobs 1 --time 60s");
    let (wanted, seconds) = (released.bug_count(), released.cost.cpu_seconds);
    println!("  the release finds {wanted} bugs in {seconds:.1} CPU seconds");
    for cases in [5_000, 15_000, 45_000, 135_000] {
        let run = Build::Current.run_parsers(&format!("--jobs 1 --cases {cases}"));
        let lacking = released.bugs_not_in(&run);
        let (found, seconds) = (run.bug_count(), run.cost.cpu_seconds);
        println!("  {cases} cases find {found} in {seconds:.1}, and lack {lacking:?}");
        if lacking.is_empty() {
            break;
        }
    }
}

/// Beside the bare limit: the parsers parsing the same inputs, and nothing else.
fn throughput() {
    for (name, gates) in [
        ("verdict and tree", "--gates verdict,tree"),
        ("all gates", ""),
    ] {
        let feed = tempfile::NamedTempFile::new().expect("a temporary file");
        let path = feed.path();
        let flags = format!("{gates} --jobs 1 --cases {CASES} --save-feed {path:?}");
        let run = Build::Current.run_parsers(&flags);
        let seconds = [run.cost.cpu_seconds, bare::seconds_for(path)];
        let [ours, bare] = seconds.map(|it| run.cases as f64 / it);
        let share = 100.0 * ours / bare;
        println!("  {name}: {ours:.0} cases a CPU second, {share:.0}% of the bare {bare:.0}");
    }
}

fn suites() {
    for suite in ["validate", "execute"] {
        let flags = format!("--suite {suite} --no-corpus --timeout 1s --jobs 1");
        let runs = BOTH.map(|it| it.run(&format!("{flags} --cases {SUITE_CASES}")));
        let rates = runs
            .each_ref()
            .map(|it| it.cases as f64 / it.cost.cpu_seconds);
        compare(&format!("{suite}, cases a CPU second"), rates);
        let lost = runs[0].bugs_not_in(&runs[1]);
        println!("  listed by the release alone: {lost:?}");
    }
}

/// By the clock on the wall, so it needs an idle machine.
fn jobs() {
    let run = |jobs| Build::Current.run_parsers(&format!("--jobs {jobs} --cases {CASES}"));
    let [one, two] = [1, 2].map(|jobs| run(jobs).cost.wall_seconds);
    let ratio = one / two;
    println!("  one job takes {one:.1} s and two take {two:.1} s: {ratio:.2} times as fast");
}

fn memory() {
    let run = |time| {
        Build::Current
            .run_parsers(&format!("--jobs 1 --time {time}"))
            .cost
    };
    let (short, long) = (run("1m"), run("10m"));
    for (process, short, long) in [
        (
            "the supervisor",
            short.supervisor_megabytes,
            long.supervisor_megabytes,
        ),
        ("a worker", short.worker_megabytes, long.worker_megabytes),
    ] {
        let ratio = long as f64 / short as f64;
        println!("  {process}: {short} MB in 1 minute, {long} MB in 10, {ratio:.2} times");
    }
}

/// It runs only when it is named.
fn hour() {
    let run = Build::Current.run_parsers("--jobs 1 --time 1h");
    let (supervisor, worker) = (run.cost.supervisor_megabytes, run.cost.worker_megabytes);
    let (cases, bugs) = (run.cases, run.bug_count());
    println!(
        "  {cases} cases, {bugs} bugs: {supervisor} MB in the supervisor, {worker} in a worker"
    );
}
