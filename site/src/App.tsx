import { Component, type ReactNode } from "react";
import { folderOnDisk, reindexCommand, runCommand } from "./data/commands";
import { files, messageOf } from "./data/files";
import type { RunEntry } from "./data/generated/types";
import { defaultRun, type Shown } from "./data/runs";
import { useFile } from "./data/store";
import { shownSuite, suiteOf, SUITES } from "./data/suites";
import { useRoute } from "./route/navigation";
import type { View } from "./route/route";
import { Command } from "./ui/controls";
import { Link } from "./ui/Link";
import { Loading, ProblemNotice } from "./ui/Notice";
import { Heading } from "./ui/Page";
import { Text } from "./ui/Text";
import { Compare } from "./views/Compare";
import { Findings } from "./views/Findings";
import { KnownIssues } from "./views/KnownIssues";
import { Matrix } from "./views/Matrix";
import { OneFile } from "./views/OneFile";
import { OneFinding } from "./views/OneFinding";
import { OneIssue } from "./views/OneIssue";
import { OneParser } from "./views/OneParser";
import { OneRule } from "./views/OneRule";
import { OneSection } from "./views/OneSection";
import { Overview } from "./views/Overview";
import { RunBar, RunNotices, SuiteSwitch } from "./views/RunBar";
import { SuiteMatrix } from "./views/SuiteMatrix";
import { TryInput } from "./views/TryInput";
import { YourFiles } from "./views/YourFiles";

/** Each tab opens the first of its views. */
const TABS: [label: string, views: [View, ...View[]]][] = [
  ["Overview", ["overview", "parser"]],
  ["Spec matrix", ["matrix", "rule"]],
  ["Findings", ["findings", "finding"]],
  ["Your files", ["files", "file"]],
  ["Known issues", ["issues", "issue"]],
  ["Compare", ["compare"]],
  ["Try an input", ["try"]],
];

const VIEWS_OF_A_RUN: Record<Exclude<View, "try">, (shown: Shown) => ReactNode> = {
  overview: Overview,
  parser: OneParser,
  matrix: (shown) =>
    suiteOf(shown.summary) === "parse" ? <Matrix {...shown} /> : <SuiteMatrix {...shown} />,
  rule: (shown) =>
    suiteOf(shown.summary) === "parse" ? <OneRule {...shown} /> : <OneSection {...shown} />,
  findings: Findings,
  finding: OneFinding,
  files: YourFiles,
  file: OneFile,
  issues: KnownIssues,
  issue: OneIssue,
  compare: Compare,
  unknown: () => <Heading title="No such page">The tabs above lead to all there are.</Heading>,
};

export function App(): ReactNode {
  const { view, subject } = useRoute();
  return (
    <>
      <header>
        <button className="skip" onClick={() => document.querySelector("main")?.focus()}>
          Skip to the content
        </button>
        <Link className="brand" to={{ view: "overview", suite: "", run: "" }}>
          <svg viewBox="0 0 24 24" aria-hidden>
            <path d="M12 1l10 5.5v11L12 23 2 17.5v-11z" />
            <path d="M7 12l3.5 3.5L17 9" />
          </svg>
          gqlconform
        </Link>
        <nav aria-label="Views">
          {TABS.map(([label, views]) => (
            <Link key={label} to={{ view: views[0] }} aria-current={views.includes(view)}>
              {label}
            </Link>
          ))}
        </nav>
      </header>
      <main tabIndex={-1}>
        <Boundary key={`${view}/${subject ?? ""}`}>
          {view === "try" ? <TryInput /> : <Runs view={VIEWS_OF_A_RUN[view]} />}
        </Boundary>
      </main>
    </>
  );
}

interface RunsProps {
  view: (shown: Shown) => ReactNode;
}

function Runs({ view }: RunsProps): ReactNode {
  const index = useFile(files.runs());
  if (!index) return <Loading />;
  if (index.problem && index.problem.cause !== "missing") {
    return (
      <>
        <Heading title="The results can't be shown" />
        <ProblemNotice problem={index.problem} />
      </>
    );
  }
  if (index.data?.runs.length) return <ChosenSuite view={view} runs={index.data.runs} />;
  return (
    <div className="welcome">
      <Heading title="No runs yet">
        This page found none in <code>data/runs.json</code>. Make the first, then reload.
      </Heading>
      <Command>{runCommand("parse", folderOnDisk())}</Command>
      <p className="note">
        If the results folder has runs in <code>data/runs/</code>, this lists them again
        {folderOnDisk() === undefined && ", from inside that folder"}:
      </p>
      <Command>{reindexCommand(folderOnDisk())}</Command>
    </div>
  );
}

function ChosenSuite({ view, runs }: RunsProps & { runs: RunEntry[] }): ReactNode {
  const suite = shownSuite(useRoute(), runs);
  const own = runs.filter((run) => suiteOf(run) === suite);
  if (own.length > 0) return <ChosenRun view={view} runs={own} />;
  return (
    <>
      <div className="run-bar">
        <SuiteSwitch shown={suite} />
      </div>
      <div className="welcome">
        <Heading title={SUITES[suite].question}>
          These results have no run of the {suite} suite. Make one, then reload.
        </Heading>
        <Command>{runCommand(suite, folderOnDisk())}</Command>
      </div>
    </>
  );
}

function ChosenRun({ view: View, runs }: RunsProps & { runs: RunEntry[] }): ReactNode {
  const route = useRoute();
  const run = route.run ? runs.find(({ id }) => id === route.run) : defaultRun(runs);
  const summary = useFile(run ? files.summary(run.id) : null);
  return (
    <>
      <RunBar runs={runs} run={run} />
      {!run && (
        <Heading title="No such run">
          These results have no run <Text>{route.run ?? ""}</Text>.{" "}
          <Link to={{ ...route, run: "" }}>Show the latest</Link>.
        </Heading>
      )}
      {run && !summary && <Loading />}
      {summary?.problem && (
        <>
          <Heading title="This run can't be shown" />
          <ProblemNotice problem={summary.problem} />
        </>
      )}
      {summary?.data && (
        <>
          <RunNotices summary={summary.data} runs={runs} />
          <View summary={summary.data} runs={runs} />
        </>
      )}
    </>
  );
}

/** Keeps a fault in one view from blanking the page. */
class Boundary extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state: { fault: string | null } = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    return (
      <Heading title="This view failed">
        The fault is the dashboard's own: <Text>{this.state.fault}</Text>
      </Heading>
    );
  }
}
