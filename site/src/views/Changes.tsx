// What the overview says of a run beside the one before it.

import type { ReactNode } from "react";
import type { FindingLabel, Summary } from "../data/generated/types";
import { rankedParsers } from "../data/ranking";
import { baselineOf, type Parser, type Shown } from "../data/runs";
import { classTerm } from "../data/vocabulary";
import { number, runLabel } from "../text/wording";
import { Paged } from "../ui/controls";
import { Link } from "../ui/Link";
import { Empty } from "../ui/Notice";
import { Section } from "../ui/Page";
import { Tag } from "../ui/Tag";
import { Prose, Text } from "../ui/Text";

export function Changes({ summary, runs }: Shown): ReactNode {
  const baseline = baselineOf({ summary, runs });
  if (baseline.is === "none") {
    const { why, nearest } = baseline;
    return (
      <Section title="Since the run before">
        <Empty>
          {why}{" "}
          {nearest && (
            <Link to={{ view: "compare", subject: "runs", run: summary.id, from: nearest.id }}>
              Compare it with the full run of {runLabel(nearest)}
            </Link>
          )}
        </Empty>
      </Section>
    );
  }
  const against = baseline.run
    ? `the full run of ${runLabel(baseline.run)}`
    : "a run that is no longer kept";
  return (
    <Section title="Since the run before" note={`Against ${against}.`}>
      <div className="halves">
        <Changed
          title="Newly seen"
          none="No finding is newly seen."
          summary={summary}
          part="appeared"
        />
        <Changed
          title="Fixed"
          none="No earlier finding has been fixed."
          summary={summary}
          part="fixed"
          run={baseline.run?.id}
        />
      </div>
    </Section>
  );
}

export function Movement({ parser, summary }: { parser: Parser; summary: Summary }): ReactNode {
  if (!parser.since_previous) {
    const isNewcomer = summary.previous && !summary.partial;
    return <span className="muted">{isNewcomer ? "not in that run" : "not compared"}</span>;
  }
  const { appeared, fixed } = parser.since_previous;
  if (appeared.length + fixed.length === 0) return <span className="muted">no change</span>;
  return (
    <p className="tags">
      {appeared.length > 0 && <span className="tag warn">+{number(appeared.length)} seen</span>}
      {fixed.length > 0 && <span className="tag good">✓ {number(fixed.length)} fixed</span>}
    </p>
  );
}

interface ChangedProps {
  title: string;
  none: string;
  summary: Summary;
  part: "appeared" | "fixed";
  /** The run that has these findings, if it is not the one on show. */
  run?: string;
}

function Changed({ title, none, summary, part, run }: ChangedProps): ReactNode {
  const all = rankedParsers(summary).flatMap(({ name, since_previous: since }) =>
    (since?.[part] ?? []).map((finding) => ({ ...finding, parser: name })),
  );
  const isNoBug = (finding: FindingLabel): number => Number(finding.class !== "bug");
  return (
    <div>
      <h3>
        {title} ({number(all.length)})
      </h3>
      {all.length === 0 ? (
        <Empty>{none}</Empty>
      ) : (
        <Paged name={part} items={all.toSorted((a, b) => isNoBug(a) - isNoBug(b))} step={6}>
          {(shown) => (
            <ul className="rows card">
              {shown.map(({ id, parser, ...finding }) => (
                <li key={parser + id}>
                  <Link className="title" to={{ view: "finding", subject: id, parser, run }}>
                    <Prose limit={240}>{finding.title}</Prose>
                  </Link>
                  <p className="tags muted">
                    <Tag term={classTerm(finding.class, summary.suite)} /> <Text>{parser}</Text>
                  </p>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      )}
    </div>
  );
}
