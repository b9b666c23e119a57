//! Which runs are worth keeping: the recent ones, and ever fewer of the older.

use std::collections::HashSet;

use anyhow::{Context, Result};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::format::RunEntry;

const WEEKS_KEPT_APART: i64 = 8;
const MONTHS_KEPT_APART: i64 = 12;

/// Periods of the calendar, and not spans back from today: those would move with each day, and
/// thinning every day would leave no run time to grow old.
#[derive(PartialEq, Eq, Hash)]
enum Period {
    Week(i16, i8),
    Month(i16, i8),
    Year(i16),
}

impl Period {
    fn of(day: Date, newest: Date) -> Self {
        if day > newest.saturating_sub(WEEKS_KEPT_APART.weeks()) {
            let week = day.iso_week_date();
            Self::Week(week.year(), week.week())
        } else if day > newest.saturating_sub(MONTHS_KEPT_APART.months()) {
            Self::Month(day.year(), day.month())
        } else {
            Self::Year(day.year())
        }
    }
}

/// Runs can stand for each other only if they differ in nothing but when and how much they ran.
/// So a field that is added to the entry keeps runs apart, until it is listed here.
pub(super) fn series(run: &RunEntry) -> String {
    let mut kind = run.clone();
    (kind.id, kind.started, kind.seed, kind.cases, kind.seconds) = Default::default();
    format!("{kind:?}")
}

/// The ids of the `recent` newest runs, and of each series' newest in each period. `runs` are
/// newest first. Age counts from the first, so a folder that lay idle loses nothing by that.
pub(super) fn worth_keeping(runs: &[RunEntry], recent: usize) -> Result<HashSet<String>> {
    let days: Vec<_> = runs.iter().map(day_of).collect::<Result<_>>()?;
    let mut taken = HashSet::new();
    let mut kept = HashSet::new();
    for (index, (run, &day)) in runs.iter().zip(&days).enumerate() {
        if taken.insert((series(run), Period::of(day, days[0]))) || index < recent {
            kept.insert(run.id.clone());
        }
    }
    Ok(kept)
}

fn day_of(run: &RunEntry) -> Result<Date> {
    let started: Timestamp = (run.started.parse())
        .with_context(|| format!("the run {} started at `{}`", run.id, run.started))?;
    Ok(TimeZone::UTC.to_datetime(started).date())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn run_on(day: Date, edition: &str, scope: &str) -> RunEntry {
        serde_json::from_value(json!({
            "id": day.to_string(), "started": format!("{day}T03:17:00Z"), "seed": 1, "edition": edition,
            "cases": 1, "seconds": 1, "scope": scope, "partial": false,
        }))
        .unwrap()
    }

    fn thin(runs: &mut Vec<RunEntry>, recent: usize) {
        let kept = worth_keeping(runs, recent).unwrap();
        runs.retain(|run| kept.contains(&run.id));
    }

    fn ids(runs: &[RunEntry]) -> String {
        let ids: Vec<_> = runs.iter().map(|run| run.id.as_str()).collect();
        ids.join(" ")
    }

    #[test]
    fn thinning_every_day_for_three_years_leaves_days_weeks_months_and_years() {
        let mut runs = Vec::new();
        for day in Date::constant(2024, 1, 1).series(1.day()).take(1096) {
            runs.insert(0, run_on(day, "September2025", "full"));
            thin(&mut runs, 3);
            assert!(runs.len() <= 28, "{}", ids(&runs));
        }
        assert_eq!(
            ids(&runs),
            "2026-12-31 2026-12-30 2026-12-29 \
             2026-12-27 2026-12-20 2026-12-13 2026-12-06 2026-11-29 2026-11-22 2026-11-15 2026-11-08 \
             2026-11-01 2026-10-25 2026-09-27 2026-08-30 2026-07-26 2026-06-28 2026-05-31 \
             2026-04-26 2026-03-29 2026-02-22 2026-01-25 \
             2025-12-28 2024-12-29"
        );
    }

    #[test]
    fn no_run_takes_the_place_of_one_of_another_series() {
        let day = |day| Date::constant(2026, 12, day);
        let mut runs = vec![
            run_on(day(27), "September2025", "filtered"),
            run_on(day(26), "September2025", "filtered"),
            run_on(day(25), "October2021", "full"),
            run_on(day(24), "October2021", "full"),
            RunEntry {
                partial: true,
                ..run_on(day(23), "September2025", "full")
            },
            run_on(day(22), "September2025", "full"),
            run_on(day(21), "September2025", "full"),
        ];
        thin(&mut runs, 1);
        assert_eq!(ids(&runs), "2026-12-27 2026-12-25 2026-12-23 2026-12-22");
    }
}
