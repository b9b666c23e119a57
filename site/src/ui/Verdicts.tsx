import type { ReactNode } from "react";
import { severityOf } from "../data/findings";
import type { Status } from "../data/generated/types";
import type { Judgement } from "../data/judgement";
import { CLASSES, KINDS, STATUSES } from "../data/vocabulary";
import { Table } from "./Page";
import { Tag } from "./Tag";
import { Prose, Text } from "./Text";

export interface VerdictRow {
  name: string;
  /** Its version, or the part that it plays. */
  aside?: string;
  status: Status;
  /** The reference's verdict at this parser's own entry point. */
  expected?: Status | null;
  message?: string | null;
  /** What else it gave, such as a response. */
  output?: ReactNode;
  /** None for the judge itself. */
  judgement?: ReactNode;
  emphasis?: "subject";
}

/** Every parser's answer to one input. */
export function Verdicts({ rows, heading }: { rows: VerdictRow[]; heading: string }): ReactNode {
  const showsExpected = rows.some(({ expected }) => expected);
  const columns = [heading, ...(showsExpected ? ["Expected"] : []), "Answer", "Judgement"];
  return (
    <Table className={`verdicts stacks ${showsExpected ? "expecting" : ""}`} columns={columns}>
      {rows.map(({ name, aside, status, expected, message, output, judgement, emphasis }) => (
        <tr key={name} className={emphasis}>
          <th scope="row">
            <Text>{name}</Text>
            <small>
              <Text>{aside ?? ""}</Text>
            </small>
          </th>
          {showsExpected && (
            <td data-label={expected ? "Expected" : undefined}>{expected && STATUSES[expected]}</td>
          )}
          <td className="answer" data-label={showsExpected ? "Answer" : undefined}>
            <div>
              {STATUSES[status]}
              {message && (
                <small className="message">
                  <Prose limit={300}>{message.trim()}</Prose>
                </small>
              )}
              {output}
            </div>
          </td>
          <td>{judgement}</td>
        </tr>
      ))}
    </Table>
  );
}

/** Only a crash is sure to be a bug: any other difference may be a limit, or another edition's. */
export function JudgementTags({ judgement }: { judgement: Judgement }): ReactNode {
  switch (judgement.is) {
    case "right":
      return (
        <>
          <span className="agrees">{judgement.remark ? "✓ as expected" : "✓ agrees"}</span>
          {judgement.remark && <small>{judgement.remark}</small>}
        </>
      );
    case "limit":
      return <Tag term={CLASSES.limit} />;
    case "unjudged":
      return <NotJudged why={judgement.why} />;
    case "wrong":
      return (
        <p className="tags">
          {judgement.kinds.map((kind) => {
            const isCrash = severityOf({ kind }) === "crash";
            const look = isCrash ? ({ tone: "bad", glyph: "✗" } as const) : { glyph: "≠" };
            return <Tag key={kind} term={{ ...KINDS[kind], ...look }} />;
          })}
        </p>
      );
  }
}

export function NotJudged({ why }: { why: string }): ReactNode {
  return (
    <div className="unjudged">
      not judged
      <small>
        <Prose>{why}</Prose>
      </small>
    </div>
  );
}
