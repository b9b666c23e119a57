import type { ReactNode } from "react";
import type { DepthLimit, Limits, NumberLimit } from "../data/generated/types";
import { STATUSES } from "../data/vocabulary";
import { number } from "../text/wording";
import { Empty } from "./Notice";
import { Table } from "./Page";
import { Tag } from "./Tag";
import { Prose, Text } from "./Text";

export interface LimitsColumn {
  heading: string;
  limits: Limits;
}

/** The measured limits of one parser, or of two side by side. */
export function LimitsTable({ columns }: { columns: LimitsColumn[] }): ReactNode {
  const measured = columns.map(
    ({ limits }) =>
      new Map([
        ...limits.depth.map((limit) => [`Depth of ${limit.construct}`, depth(limit)] as const),
        ...limits.numbers.map((limit) => [limit.name, range(limit)] as const),
      ]),
  );
  const names = [...new Set(measured.flatMap((column) => [...column.keys()]))];
  if (names.length === 0) return <Empty>This run measured no limits.</Empty>;
  const headings = columns.map(({ heading }, index) => <Text key={index}>{heading}</Text>);
  return (
    <Table className="limits" columns={["Limit", ...headings]}>
      {names.map((name) => (
        <tr key={name}>
          <th scope="row">
            <Prose>{name}</Prose>
          </th>
          {measured.map((column, index) => (
            <td key={index}>{column.get(name) ?? <span className="muted">not measured</span>}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function depth({ deepest, beyond }: DepthLimit): ReactNode {
  if (!beyond) return `${number(deepest)} or more`;
  if (beyond === "accepted" || beyond === "skipped") return number(deepest);
  const tone = beyond === "rejected" ? "plain" : "severe";
  return (
    <>
      {number(deepest)} <Tag term={{ label: `then ${STATUSES[beyond]}`, tone }} />
    </>
  );
}

function range({ last_exact: lastExact, beyond }: NumberLimit): ReactNode {
  if (lastExact == null) return "no limit found";
  return (
    <>
      <code>
        <Text limit={48}>{lastExact}</Text>
      </code>{" "}
      {beyond && (
        <span className={`tag ${beyond === "rejected" ? "plain" : "bad"}`}>
          then <Text limit={48}>{beyond}</Text>
        </span>
      )}
    </>
  );
}

export function Losses({ losses }: { losses: string[] }): ReactNode {
  if (losses.length === 0) return <span className="muted">None</span>;
  return (
    <ul className="bullets">
      {losses.map((loss) => (
        <li key={loss}>
          <Prose>{loss}</Prose>
        </li>
      ))}
    </ul>
  );
}
