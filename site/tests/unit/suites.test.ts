import { expect, test } from "vitest";
import type { RunEntry, RunsFile, Suite } from "../../src/data/generated/types";
import { shownSuite } from "../../src/data/suites";
import { synthetic } from "../synthetic";

/** Newest first, each with its place as its id. */
function runsOf(...suites: (Suite | undefined)[]): RunEntry[] {
  const file = synthetic({ runs: suites.length, findings: 1 }).get("runs.json") as RunsFile;
  return file.runs.map((run, age) => ({ ...run, id: String(age), suite: suites[age] }));
}

test("a newer run of another suite does not take the parse run's place", () => {
  expect(shownSuite({}, runsOf("plan", undefined))).toBe("parse");
});

test("with no parse run, a suite that has one is shown", () => {
  expect(shownSuite({ suite: "nonsense" }, runsOf("plan"))).toBe("plan");
});

test("a run in the address outranks a suite in it", () => {
  const runs = runsOf("plan", "parse");
  expect(shownSuite({ suite: "execute" }, runs)).toBe("execute");
  expect(shownSuite({ suite: "execute", run: "0" }, runs)).toBe("plan");
});
