import type { ReactNode } from "react";
import { FORMAT, type Problem } from "../data/files";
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

export function ProblemNotice({ problem }: { problem: Problem }): ReactNode {
  const detail = <Text>{problem.detail ?? ""}</Text>;
  const remedy = /^data\/(runs|corpus)\//.test(problem.path) ? (
    <>
      make a new run with <code>gqlconform run</code>
    </>
  ) : (
    <>
      rebuild it from the runs with <code>gqlconform reindex</code>
    </>
  );
  const advice: Record<Problem["cause"], ReactNode> = {
    missing: <>is missing. Copy the whole results folder, or {remedy}.</>,
    unreachable: <>could not be loaded: {detail}. Check that the server is up, and reload.</>,
    damaged: (
      <>
        is damaged: {detail}. Restore it, or {remedy}.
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
      {advice[problem.cause]}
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
