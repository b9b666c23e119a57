import type { ReactNode } from "react";
import { ANY_CRASH, isCrash, parserOf } from "../data/findings";
import type { FindingLabel, Role } from "../data/generated/types";
import { lookUp, rankedParsers, type Parser, type Shown } from "../data/runs";
import { suiteOf, SUITES } from "../data/suites";
import { CLASSES, KINDS } from "../data/vocabulary";
import { count, number, percent, runLabel } from "../text/wording";
import { Paged } from "../ui/controls";
import { FindingLink } from "../ui/FindingList";
import { Link, ParserLink } from "../ui/Link";
import { Empty } from "../ui/Notice";
import { Heading, Section, Table } from "../ui/Page";
import { Meter, Tag } from "../ui/Tag";
import { Text } from "../ui/Text";

export function Overview({ summary, runs }: Shown): ReactNode {
  const parsers = rankedParsers(summary);
  const suite = suiteOf(summary);
  const { question, method, subject } = SUITES[suite];
  const previous = runs.find(({ id }) => id === summary.previous);
  const board = (role: Role, heading: string): ReactNode => {
    const rows = parsers.filter((parser) => parser.role === role);
    return rows.length > 0 && <Scoreboard heading={heading} parsers={rows} />;
  };
  const witnesses = board("witness", "Witness");
  const planners = board("planner", "Planner");
  return (
    <>
      <Heading title={question}>{method}</Heading>
      {board("parser", subject)}
      {board("engine", subject)}
      {suite === "plan" && planners}
      {summary.excluded > 0 && (
        <p className="note">
          The judge could not take {count(summary.excluded, "case")}, which no{" "}
          {subject.toLowerCase()} was shown.
        </p>
      )}
      {witnesses && (
        <Section
          title="Witnesses"
          note="graphql-js gives a second opinion on each finding, and is held to the same spec."
        >
          {witnesses}
        </Section>
      )}
      {suite !== "plan" && planners && (
        <Section title="Query planners" note="They are given federated schemas, and have no score.">
          {planners}
        </Section>
      )}
      <Section title="Since the run before" note={previous && `Against ${runLabel(previous)}.`}>
        {summary.previous ? (
          <div className="halves">
            <Changed
              title="New"
              none="No finding is new."
              findings={parsers.flatMap((parser) => parser.since_previous?.appeared ?? [])}
            />
            <Changed
              title="Fixed"
              none="No earlier finding has been fixed."
              findings={parsers.flatMap((parser) => parser.since_previous?.fixed ?? [])}
              run={summary.previous}
            />
          </div>
        ) : (
          <Empty>There is no earlier run to compare with.</Empty>
        )}
      </Section>
    </>
  );
}

function Scoreboard({ heading, parsers }: { heading: string; parsers: Parser[] }): ReactNode {
  return (
    <Table
      className="scoreboard stacks"
      columns={[
        heading,
        parsers[0]?.tally ? "Cases" : "Score",
        "Crashes",
        "Other bugs",
        "Since last run",
      ]}
    >
      {parsers.map((parser) => (
        <tr key={parser.name}>
          <th scope="row">
            <ParserLink name={parser.name} />
            <small>
              <Text>{parser.version}</Text>
              {parser.reused_from && " · reused"}
            </small>
          </th>
          <td>{parser.tally ? <Cases engine={parser} /> : <Score parser={parser} />}</td>
          <td data-label="Crashes">
            <Crashes parser={parser} />
          </td>
          <td data-label="Other bugs">
            <BugsByKind parser={parser} />
          </td>
          <td data-label="Since last run">
            <Movement parser={parser} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Score({ parser: { score } }: { parser: Parser }): ReactNode {
  return (
    <>
      <span className={score == null ? "muted" : "score"}>{percent(score)}</span>
      {score != null && <Meter share={score} />}
    </>
  );
}

/** Only a corpus gives a score, so an engine has in its place how much it was shown. */
function Cases({ engine: { statuses, tally } }: { engine: Parser }): ReactNode {
  const shown = Object.values(statuses).reduce((sum, cases) => sum + cases, 0);
  const excluded = tally?.excluded ?? 0;
  return (
    <>
      {count(shown, "case")}
      {excluded > 0 && <small>{number(excluded)} not judged here</small>}
    </>
  );
}

function Crashes({ parser }: { parser: Parser }): ReactNode {
  if (parser.crashes === 0) return <span className="muted">none found</span>;
  return (
    <Link
      className="tag severe"
      title="Panics, stack overflows, timeouts and memory exhaustion"
      to={{ view: "findings", parser: parser.name, class: "bug", kind: ANY_CRASH }}
    >
      {count(parser.crashes, "crash", "crashes")}
    </Link>
  );
}

function BugsByKind({ parser }: { parser: Parser }): ReactNode {
  const tags = Object.entries(KINDS).flatMap(([kind, { label, meaning }]) => {
    const bugs = lookUp(parser.bugs_by_kind, kind);
    if (!bugs || isCrash(kind)) return [];
    const to = { view: "findings", parser: parser.name, class: "bug", kind } as const;
    return (
      <Link key={kind} className="tag plain" title={meaning} to={to}>
        <b>{number(bugs)}</b> {label}
      </Link>
    );
  });
  return (
    <p className="tags">{tags.length > 0 ? tags : <span className="muted">none found</span>}</p>
  );
}

function Movement({ parser }: { parser: Parser }): ReactNode {
  if (!parser.since_previous) return <span className="muted">first run</span>;
  const { appeared, fixed } = parser.since_previous;
  if (appeared.length + fixed.length === 0) return <span className="muted">no change</span>;
  return (
    <p className="tags">
      {appeared.length > 0 && <span className="tag warn">+{number(appeared.length)} new</span>}
      {fixed.length > 0 && <span className="tag good">✓ {number(fixed.length)} fixed</span>}
    </p>
  );
}

interface ChangedProps {
  title: string;
  none: string;
  findings: FindingLabel[];
  run?: string;
}

function Changed({ title, none, findings, run }: ChangedProps): ReactNode {
  return (
    <div>
      <h3>
        {title} ({number(findings.length)})
      </h3>
      {findings.length === 0 ? (
        <Empty>{none}</Empty>
      ) : (
        <Paged items={findings} step={6}>
          {(shown) => (
            <ul className="rows card">
              {shown.map((finding) => (
                <li key={finding.id}>
                  <FindingLink finding={finding} run={run} />
                  <p className="tags muted">
                    <Tag term={CLASSES[finding.class]} /> <Text>{parserOf(finding.id)}</Text>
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
