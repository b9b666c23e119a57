import { memo, type ReactNode } from "react";
import type { RunEntry, Suite } from "../data/generated/types";
import { doubtAbout, rankedParsers } from "../data/ranking";
import { defaultRun, type Shown } from "../data/runs";
import { SUITE_NAMES, suiteOf, SUITES } from "../data/suites";
import { EDITIONS } from "../data/vocabulary";
import { adjust, useRoute } from "../route/navigation";
import { count, runLabel } from "../text/wording";
import { Select } from "../ui/controls";
import { Link } from "../ui/Link";
import { Notice } from "../ui/Notice";
import { Prose, Text } from "../ui/Text";

const RunPicker = memo(function RunPicker({ runs, id }: { runs: RunEntry[]; id?: string }) {
  return (
    <Select
      label="Run"
      value={id}
      options={runs.map((run) => [run.id, runLabel(run)])}
      onChange={(run) => adjust({ run })}
    />
  );
});

export function SuiteSwitch({ shown }: { shown: Suite }): ReactNode {
  const route = useRoute();
  // A list is there in every suite, but not the finding or the parser that a page is about.
  const view = route.subject ? "overview" : route.view;
  return (
    <nav className="switch" aria-label="Suites">
      {SUITE_NAMES.map((suite) => (
        <Link key={suite} to={{ view, suite, run: "" }} aria-current={suite === shown}>
          {SUITES[suite].label}
        </Link>
      ))}
    </nav>
  );
}

export function RunBar({ runs, run }: { runs: RunEntry[]; run: RunEntry | undefined }): ReactNode {
  const route = useRoute();
  const suite = suiteOf(runs[0] ?? {});
  const latest = { ...route, run: "", suite: suite === "parse" ? route.suite : suite };
  return (
    <div className="run-bar">
      <SuiteSwitch shown={suite} />
      <RunPicker runs={runs} id={run?.id ?? route.run} />
      {run && (
        <p>
          {EDITIONS[run.edition]} spec · {count(run.cases, "case")} in {run.seconds.toFixed(0)} s
          {/* A larger seed has lost digits in JSON.parse, and would replay another run. */}
          {Number.isSafeInteger(run.seed) && ` · seed ${run.seed}`}
        </p>
      )}
      {run !== defaultRun(runs) && <Link to={latest}>Back to the latest</Link>}
    </div>
  );
}

/** Whatever a reader must know before trusting this run's figures. */
export function RunNotices({ summary, runs }: Shown): ReactNode {
  const { view } = useRoute();
  const isOfParsers = suiteOf(summary) === "parse";
  const hasJudge = suiteOf(summary) !== "plan";
  const wantsWitness = isOfParsers || (hasJudge && summary.reference === "reference");
  const reused = rankedParsers(summary).filter((parser) => parser.reused_from);
  const source = runs.find(({ id }) => id === reused[0]?.reused_from);
  const doubts = rankedParsers(summary).flatMap((parser) => {
    const doubt = doubtAbout(parser, summary);
    return doubt ? `${parser.name}: ${doubt}.` : [];
  });
  return (
    <>
      {doubts.length > 0 && (
        <Notice title="Not judged.">
          <Text limit={2000}>{doubts.join(" ")}</Text> A lack of findings there says nothing.
        </Notice>
      )}
      {summary.partial && (
        <Notice title="Partial run.">It was interrupted, and holds what was found by then.</Notice>
      )}
      {summary.no_time_for && summary.no_time_for.length > 0 && (
        <Notice title="Out of time.">
          There was no time for <Text>{summary.no_time_for.join(", ")}</Text>. A longer{" "}
          <code>--time</code> gets to it.
        </Notice>
      )}
      {summary.doubts && summary.doubts.length > 0 && (
        <Notice title="This run shows too little:">
          <Prose>{`${summary.doubts.join("; ")}.`}</Prose>
        </Notice>
      )}
      {summary.scope === "filtered" && !summary.files && (
        <Notice title="Filtered run.">
          It did not take{" "}
          {isOfParsers
            ? "the whole corpus, the default parsers and every gate"
            : "all the cases and the default engines"}
          , so its figures don't compare with a full run's.
        </Notice>
      )}
      {wantsWitness && summary.witnesses.length === 0 && (
        <Notice title="Unconfirmed.">
          graphql-js was not at hand, so findings rest on the reference alone.
        </Notice>
      )}
      {hasJudge && summary.reference !== "reference" && (
        <Notice title="Another judge.">
          <Text>{summary.reference}</Text> stood in for the reference.
        </Notice>
      )}
      {view === "overview" && summary.files && (
        <Notice title="A run on your files.">
          <Link to={{ view: "files" }}>See how each of your documents fared</Link>.
        </Notice>
      )}
      {view === "overview" && reused.length > 0 && (
        <Notice title="Reused results.">
          Nothing had changed for <Text>{reused.map(({ name }) => name).join(", ")}</Text>, so this
          run kept what{" "}
          {source ? <Link to={{ view, run: source.id }}>an earlier one</Link> : "an earlier one"}{" "}
          found.
        </Notice>
      )}
      {view === "overview" && summary.harness_faults.length > 0 && (
        <Notice title="Faults of a driver, or of gqlconform.">
          They count against no parser.
          {rankedParsers(summary).map(
            ({ name, unanswered = 0 }) =>
              unanswered > 0 && (
                <span key={name}>
                  {" "}
                  <Text>{name}</Text> gave no answer on {count(unanswered, "input")}.
                </span>
              ),
          )}
          <ul className="bullets">
            {summary.harness_faults.slice(0, 10).map((fault, index) => (
              <li key={index}>
                <Prose>{fault}</Prose>
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
