import type { ReactNode } from "react";
import { files } from "../data/files";
import type { HistoryPoint, RunEntry } from "../data/generated/types";
import { isComplete } from "../data/runs";
import { useFile } from "../data/store";
import { suiteOf } from "../data/suites";
import { moment } from "../text/wording";
import { Paged } from "../ui/controls";
import { Link } from "../ui/Link";
import { Empty, Pending } from "../ui/Notice";
import { Text } from "../ui/Text";

interface WithHistoryProps {
  parser: string;
  runs: RunEntry[];
  /** Gets at least one point, newest first. */
  children: (points: HistoryPoint[]) => ReactNode;
}

export function WithHistory({ parser, runs, children }: WithHistoryProps): ReactNode {
  const exists = runs.some(isComplete);
  const history = useFile(exists ? files.history(parser, suiteOf(runs[0] ?? {})) : null);
  if (!exists || history?.problem?.cause === "missing" || history?.data?.runs.length === 0) {
    return <Empty>No history was found. It starts with this parser's first full run.</Empty>;
  }
  return history?.data ? children(history.data.runs) : <Pending problems={[history?.problem]} />;
}

/** The full runs in which a finding came and went. */
export function FindingHistory({ id, points }: { id: string; points: HistoryPoint[] }): ReactNode {
  const events = points.filter(
    (point) => point.appeared.includes(id) || point.disappeared.includes(id),
  );
  if (events.length === 0) return <Empty>No full run has recorded it.</Empty>;
  const describe = (point: HistoryPoint): string => {
    if (!point.appeared.includes(id)) return "Not seen (fixed, or not hit)";
    return point === events.at(-1) ? "First seen" : "Seen again";
  };
  return (
    <Paged name="history" items={events} step={5}>
      {(shown) => (
        <ol className="rows card">
          {shown.map((point) => (
            <li key={point.run}>
              {describe(point)} in <Text>{point.version}</Text>
              <small>
                <Link to={{ view: "finding", subject: id, run: point.run }}>
                  {moment(point.started)} UTC
                </Link>
                {point === events[0] && point !== points[0] && ", and in each full run since"}
              </small>
            </li>
          ))}
        </ol>
      )}
    </Paged>
  );
}
