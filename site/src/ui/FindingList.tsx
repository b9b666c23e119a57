import { memo, type ReactNode } from "react";
import { ownerOf } from "../data/findings";
import type { Finding, FindingLabel } from "../data/generated/types";
import { versionWith } from "../data/versions";
import { CLASSES, KINDS, STATES } from "../data/vocabulary";
import { Paged } from "./controls";
import { Link } from "./Link";
import { Source } from "./Source";
import { Tag } from "./Tag";
import { Prose, Text } from "./Text";

interface Props {
  findings: Finding[];
  /** The run that they are from, if it is not the one on show. */
  run?: string;
  step?: number;
}

export function FindingList({ findings, run, step = 25 }: Props): ReactNode {
  return (
    <Paged items={findings} step={step}>
      {(shown) => (
        <ul className="rows findings card">
          {shown.map((finding) => (
            <Row key={ownerOf(finding) + finding.id} finding={finding} run={run} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

const Row = memo(function Row({ finding, run }: { finding: Finding; run?: string }): ReactNode {
  return (
    <li>
      <div>
        <FindingLink finding={finding} run={run} />
        <p className="tags">
          <FindingTags finding={finding} />
          <span className="muted">
            <Text>{`${ownerOf(finding)} · ${finding.rule}`}</Text>
          </span>
        </p>
      </div>
      {finding.recipe ? (
        <p className="recipe">
          <Prose limit={200}>{finding.recipe}</Prose>
        </p>
      ) : finding.schema != null ? (
        <div>
          <Source input={{ input: finding.schema }} size="snippet" />
          <Source input={finding} size="snippet" />
          {finding.variables != null && (
            <Source input={{ input: finding.variables }} size="snippet" />
          )}
        </div>
      ) : (
        <Source input={finding} mark={finding.mark} size="snippet" />
      )}
    </li>
  );
});

export function FindingLink({ finding, run }: { finding: FindingLabel; run?: string }): ReactNode {
  return (
    <Link
      className="title"
      to={{ view: "finding", subject: finding.id, parser: versionWith(finding), run }}
    >
      <Prose limit={240}>{finding.title}</Prose>
    </Link>
  );
}

export function FindingTags({ finding }: { finding: Finding }): ReactNode {
  return (
    <>
      <Tag term={CLASSES[finding.class]} />
      <Tag term={KINDS[finding.kind]} />
      {finding.state !== "new" && <Tag term={STATES[finding.state]} />}
    </>
  );
}
