//! Finding where a fault ends, in a row of releases of which some cannot be judged.

use anyhow::Result;

/// Between two releases that cannot be judged, this many are still tried one by one.
const FEW: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Showing {
    Fails,
    Passes,
    Unknown,
}

/// Positions in the row. No release between the two could be judged.
#[derive(Debug, PartialEq, Eq)]
pub struct Edge {
    pub last_failing: usize,
    /// `None` if no later release is known to pass.
    pub first_passing: Option<usize>,
}

/// The release at position 0 fails. As in any bisection, the fault is taken to end only once.
pub fn find_edge(length: usize, mut judge: impl FnMut(usize) -> Result<Showing>) -> Result<Edge> {
    let mut shown = vec![None; length];
    shown[0] = Some(Showing::Fails);
    loop {
        let first_passing = shown.iter().position(|&it| it == Some(Showing::Passes));
        let end = first_passing.unwrap_or(length);
        let is_failing = |it: &Option<Showing>| *it == Some(Showing::Fails);
        let last_failing = shown[..end].iter().rposition(is_failing).unwrap_or(0);
        let between = &shown[last_failing + 1..end];
        let next = match between.last() {
            // Most faults are in the first release or the last, which one build then settles.
            Some(None) if first_passing.is_none() => Some(between.len() - 1),
            _ => next_to_try(between),
        };
        let Some(next) = next.map(|offset| last_failing + 1 + offset) else {
            return Ok(Edge {
                last_failing,
                first_passing,
            });
        };
        shown[next] = Some(judge(next)?);
    }
}

/// Releases that cannot be judged come in runs, so a run's two ends are bisected in turn.
fn next_to_try(between: &[Option<Showing>]) -> Option<usize> {
    let is_untried = |it: &&Option<Showing>| it.is_none();
    let leading = between.iter().take_while(is_untried).count();
    let trailing = between.iter().rev().take_while(is_untried).count();
    if leading > 0 {
        Some(leading / 2)
    } else if trailing > 0 {
        Some(between.len() - trailing + trailing / 2)
    } else if between.iter().filter(is_untried).count() <= FEW {
        between.iter().position(Option::is_none)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `F` fails, `p` passes and `?` cannot be judged. Gives the edge, and how many were tried.
    fn search(row: &str) -> (usize, Option<usize>, usize) {
        let mut tried = 0;
        let edge = find_edge(row.len(), |position| {
            tried += 1;
            Ok(match row.as_bytes()[position] {
                b'F' => Showing::Fails,
                b'p' => Showing::Passes,
                _ => Showing::Unknown,
            })
        })
        .unwrap();
        (edge.last_failing, edge.first_passing, tried)
    }

    #[test]
    fn any_short_row_gives_its_true_edge() {
        const LENGTH: usize = 9;
        for failing in 1..=LENGTH {
            for unknown in (0..1 << LENGTH).step_by(2) {
                let letter = |at: usize| match (unknown >> at & 1 == 1, at < failing) {
                    (true, _) => '?',
                    (_, true) => 'F',
                    (_, false) => 'p',
                };
                let row: String = (0..LENGTH).map(letter).collect();
                let (last, first, _) = search(&row);
                assert_eq!(
                    (Some(last), first),
                    (row.rfind('F'), row.find('p')),
                    "{row}"
                );
            }
        }
    }

    #[test]
    fn a_long_run_of_unknowns_is_not_built_one_by_one() {
        let row = ["F".repeat(40), "?".repeat(120), "p".repeat(40)].concat();
        let (last, first, tried) = search(&row);
        assert_eq!((last, first), (39, Some(160)));
        assert!(tried <= 16, "{tried}");
    }

    #[test]
    fn a_fault_in_the_last_release_takes_one_build() {
        assert_eq!(search(&"F".repeat(200)), (199, None, 1));
    }
}
