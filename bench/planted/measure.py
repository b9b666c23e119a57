#!/usr/bin/env python3
"""Plants one fault at a time, and measures whether a baseline of known issues can be trusted with it.

Each fault gets three runs: one under seed 1, whose findings become the baseline; one under seed 2
against that baseline, which should pass; and one with the next fault planted too, which should fail.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from subjects import ROOT, Checkout, Fault, GraphqlJs, Subject, read_faults

GROUPS = ["parse", "parse-rust", "validate", "execute"]
CHECKOUTS = {
    "parse-rust": ("graphql-parser", ["--gates", "verdict,tree"]),
    "plan": ("hive-router-query-planner", ["--suite", "plan", "--no-corpus", "--timeout", "2s"]),
}


@dataclass(frozen=True)
class Run:
    passed: bool
    # Each bug's title and input, by its id.
    bugs: dict[str, str]


@dataclass(frozen=True)
class Result:
    fault: Fault
    # The ids that the fault adds to the subject's own, under each seed.
    ids: frozenset[str]
    ids_again: frozenset[str]
    passes_alone: bool
    fails_with_second: bool


def is_a_fault(finding: dict[str, str]) -> bool:
    """No router can confirm a planner's checkout, so there a fault is what the pinned release lacks."""
    if finding.get("suite") == "plan":
        return ", unlike " in finding["title"]
    return finding["class"] == "bug"


@dataclass(frozen=True)
class Bench:
    binary: Path
    cases: int
    subject: Subject

    def run(self, faults: list[Fault], seed: int, baseline: Path, accept: bool = False) -> Run:
        planted = self.subject.with_faults(faults)
        with tempfile.TemporaryDirectory() as out:
            common = ["--out", out, "--known-issues", str(baseline)]
            flags = [*planted.flags, "--seed", str(seed), "--cases", str(self.cases), "--fail-on", "new"]
            ended = subprocess.run(
                [self.binary, "run", *flags, *common], env=os.environ | planted.variables, capture_output=True, text=True
            )
            if ended.returncode not in (0, 1):
                raise SystemExit(ended.stderr)
            (results,) = Path(out).glob("data/runs/*/results/*.json")
            findings = json.loads(results.read_text())["findings"]
            bugs = {it["id"]: f"{it['title']}  {it['input']!a:.70}" for it in findings if is_a_fault(it)}
            if accept and ended.returncode == 1:
                subprocess.run([self.binary, "triage", "--accept", "all", *common], check=True, capture_output=True)
        return Run(ended.returncode == 0, bugs)

    def own_bugs(self) -> set[str]:
        with tempfile.TemporaryDirectory() as empty:
            return {id for seed in (1, 2) for id in self.run([], seed, Path(empty)).bugs}

    def measure(self, fault: Fault, second: Fault, own: set[str]) -> Result:
        with tempfile.TemporaryDirectory() as folder:
            first = self.run([fault], 1, Path(folder), accept=True)
            again = self.run([fault], 2, Path(folder))
            both = self.run([fault, second], 2, Path(folder))
        ids, ids_again = (frozenset(run.bugs.keys() - own) for run in (first, again))
        notes = ["" if again.passed else " fails alone", f" hides {second.name}" if both.passed else ""]
        print(f"{fault.name:36}{len(ids):3}{len(ids_again):3}{''.join(notes)}")
        for id in sorted(ids | ids_again):
            print(f"    {id[-8:]}  {(first.bugs | again.bugs)[id]}", flush=True)
        return Result(fault, ids, ids_again, again.passed, not both.passed)


def figures(results: list[Result], owners: Counter[str]) -> dict[str, str]:
    found = [it for it in results if it.ids]
    counts = [len(it.ids) for it in found]
    return {
        "Faults": str(len(results)),
        "Found": str(len(found)),
        "Bugs a fault": f"{sum(counts) / max(1, len(found)):.2f}",
        "Worst": str(max(counts, default=0)),
        "Share an id": str(sum(any(owners[id] > 1 for id in it.ids) for it in found)),
        "Same ids under two seeds": str(sum(it.ids == it.ids_again for it in results)),
        "Baseline passes": str(sum(it.passes_alone for it in results)),
        "Second fault fails it": str(sum(it.fails_with_second for it in results)),
    }


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("--binary", type=Path, default=ROOT / "target/release/gqlconform")
    flags.add_argument("--suite", choices=[*GROUPS, "plan"], action="append", help="the default is all but plan")
    flags.add_argument("--half", type=int, choices=[1, 2])
    flags.add_argument("--only", type=lambda names: names.split(","), help="names of faults")
    flags.add_argument("--cases", type=int, default=10_000)
    given = flags.parse_args()

    rows: dict[str, dict[str, str]] = {}
    for group in given.suite or GROUPS:
        faults = read_faults(group)
        chosen = [it for it in faults if given.half in (None, it.half) and it.name in (given.only or [it.name])]
        if not chosen:
            continue
        with tempfile.TemporaryDirectory() as folder:
            subject: Subject = Checkout(*CHECKOUTS[group], faults) if group in CHECKOUTS else GraphqlJs(group, Path(folder))
            bench = Bench(given.binary.resolve(), given.cases, subject)
            own, results = bench.own_bugs(), []
            for fault in chosen:
                half = [it for it in faults if it.half == fault.half]
                results.append(bench.measure(fault, half[(half.index(fault) + 1) % len(half)], own))
        owners = Counter(id for result in results for id in result.ids)
        for number in sorted({it.half for it in chosen}):
            rows[f"{group}, half {number}"] = figures([it for it in results if it.fault.half == number], owners)
    if not rows:
        sys.exit("No fault has that name.")
    columns = list(next(iter(rows.values())))
    print("\n| | " + " | ".join(columns) + " |\n|---|" + "--:|" * len(columns))
    for name, row in rows.items():
        print(f"| {name} | " + " | ".join(row.values()) + " |")


if __name__ == "__main__":
    main()
