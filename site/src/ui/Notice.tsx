import type { ReactNode } from "react";
import { folderOnDisk, reindexCommand, runCommand } from "../data/commands";
import { files, FORMAT, type Problem } from "../data/files";
import { Command } from "./controls";
import { Text } from "./Text";

interface Props {
  title: string;
  children?: ReactNode;
}

export function Notice({ title, children }: Props): ReactNode {
  return (
    <div className="notice">
      <strong>{title}</strong> {children}
    </div>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="empty">{children}</p>;
}

export function Loading(): ReactNode {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}

/** What makes a missing or damaged file whole again, and the command that does it. */
function remedyFor(path: string): [advice: string, command: string] {
  const folder = folderOnDisk();
  const where = folder === undefined ? ", from inside the results folder" : "";
  const reindex = reindexCommand(folder);
  if (path.startsWith("data/corpus/")) {
    return [`make a new run${where}:`, runCommand("parse", folder ?? ".")];
  }
  if (path.startsWith("data/runs/"))
    return [`list only the runs that can be read${where}:`, reindex];
  if (path === files.issues().path) {
    return [`start it anew${where}, for the next run to fill:`, reindex];
  }
  return [`rebuild it from the runs${where}:`, reindex];
}

export function ProblemNotice({ problem }: { problem: Problem }): ReactNode {
  const detail = <Text>{problem.detail ?? ""}</Text>;
  const [advice, command] = remedyFor(problem.path);
  const remedy = (
    <>
      {advice}
      <Command>{command}</Command>
    </>
  );
  const explanations: Record<Problem["cause"], ReactNode> = {
    missing: <>is missing. Copy the whole results folder, or {remedy}</>,
    unreachable: <>could not be loaded: {detail}. Check that the server is up, and reload.</>,
    damaged: (
      <>
        is damaged: {detail}. Restore it, or {remedy}
      </>
    ),
    newer: (
      <>
        is of a newer format ({detail}) than this page reads ({FORMAT}). Update gqlconform, and open
        the folder with <code>gqlconform serve</code>.
      </>
    ),
  };
  return (
    <div className="notice problem" role="alert">
      <code>
        <Text>{problem.path}</Text>
      </code>{" "}
      {explanations[problem.cause]}
    </div>
  );
}

/** Stands in for data that has not come: either not yet, or not at all. */
export function Pending({ problems }: { problems: (Problem | undefined)[] }): ReactNode {
  return problems.some(Boolean) ? <Problems problems={problems} /> : <Loading />;
}

export function Problems({ problems }: { problems: (Problem | undefined)[] }): ReactNode {
  return problems.map(
    (problem, index) => problem && <ProblemNotice key={index} problem={problem} />,
  );
}
