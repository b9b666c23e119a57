import type { ReactNode } from "react";
import type { Status } from "../data/generated/types";
import { STATUSES } from "../data/vocabulary";
import { Table } from "./Page";
import { Prose, Text } from "./Text";

export interface VerdictRow {
  name: string;
  /** Its version, or the part that it plays. */
  aside?: string;
  status: Status;
  message?: string | null;
  /** How it differs from the judge. Null for the judge itself. */
  differences: ReactNode[] | null;
  emphasis?: "subject";
}

/** Every parser's answer to one input. */
export function Verdicts({
  rows,
  heading = "Parser",
}: {
  rows: VerdictRow[];
  heading?: string;
}): ReactNode {
  return (
    <Table className="verdicts stacks" columns={[heading, "Answer", "Judgement"]}>
      {rows.map(({ name, aside, status, message, differences, emphasis }) => (
        <tr key={name} className={emphasis}>
          <th scope="row">
            <Text>{name}</Text>
            <small>
              <Text>{aside ?? ""}</Text>
            </small>
          </th>
          <td>
            {STATUSES[status]}
            {message && (
              <small className="message">
                <Prose limit={300}>{message.trim()}</Prose>
              </small>
            )}
          </td>
          <td>
            {differences?.length === 0 && status !== "skipped" && (
              <span className="agrees">✓ agrees</span>
            )}
            {differences?.map((difference, index) => (
              <p key={index} className="tags">
                {difference}
              </p>
            ))}
          </td>
        </tr>
      ))}
    </Table>
  );
}
