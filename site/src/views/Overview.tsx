import type { ReactNode } from "react";
import type { Summary } from "../data/generated/types";
import { answersOf, rankedParsers, rankings } from "../data/ranking";
import type { Parser, Shown } from "../data/runs";
import { suiteOf, SUITES } from "../data/suites";
import { count, number, percent } from "../text/wording";
import { BugCounts } from "../ui/BugCounts";
import { ParserLink } from "../ui/Link";
import { Heading, Section, Table } from "../ui/Page";
import { Text } from "../ui/Text";
import { Changes, Movement } from "./Changes";
import { Rankings } from "./Rankings";

const SCORE_NOTE =
  "A score is the share of each spec rule's test cases that show no parsing bug, averaged over the rules that the parser was asked. It does not weigh bugs, and scores over different rules don't compare.";

export function Overview({ summary, runs }: Shown): ReactNode {
  const suite = suiteOf(summary);
  const { question, method, subject } = SUITES[suite];
  const board = (heading: string, holds: (parser: Parser) => boolean): ReactNode => {
    const parsers = rankedParsers(summary).filter(holds);
    return (
      parsers.length > 0 && <Scoreboard heading={heading} parsers={parsers} summary={summary} />
    );
  };
  const isGuest = ({ role }: Parser): boolean => role === "planner" && suite !== "plan";
  const subjects = board(subject, (parser) => parser.role !== "witness" && !isGuest(parser));
  const witnesses = board("Witness", ({ role }) => role === "witness");
  const planners = board("Planner", isGuest);
  return (
    <>
      <Heading title={question}>{method}</Heading>
      <Rankings rankings={rankings(summary)} />
      {subjects && (
        <Section title="All bugs, by severity" note={suite === "parse" && SCORE_NOTE}>
          {subjects}
        </Section>
      )}
      {summary.excluded > 0 && (
        <p className="note">
          The judge could not take {count(summary.excluded, "case")}, which no{" "}
          {subject.toLowerCase()} was shown.
        </p>
      )}
      {witnesses && (
        <Section
          title="Witnesses"
          note="graphql-js gives a second opinion on each finding, and is held to the same spec on a sample of the inputs."
        >
          {witnesses}
        </Section>
      )}
      {planners && (
        <Section
          title="Query planners"
          note="They are given federated schemas, and have no rank or score."
        >
          {planners}
        </Section>
      )}
      <Changes summary={summary} runs={runs} />
    </>
  );
}

interface ScoreboardProps {
  heading: string;
  parsers: Parser[];
  summary: Summary;
}

function Scoreboard({ heading, parsers, summary }: ScoreboardProps): ReactNode {
  const detail = parsers[0]?.tally ? "Cases" : "Score";
  return (
    <Table className="scoreboard stacks" columns={[heading, "Bugs", detail, "Since last run"]}>
      {parsers.map((parser) => (
        <tr key={parser.name}>
          <th scope="row">
            <ParserLink name={parser.name} />
            <small>
              <Text>{parser.version}</Text>
              {parser.reused_from && " · reused"}
            </small>
          </th>
          <td>
            <BugCounts parser={parser} summary={summary} />
          </td>
          <td data-label={detail}>
            <div>{parser.tally ? <Cases engine={parser} /> : <Score parser={parser} />}</div>
          </td>
          <td data-label="Since last run">
            <Movement parser={parser} summary={summary} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Score({ parser: { score, scored_rules: rules } }: { parser: Parser }): ReactNode {
  return (
    <>
      <span className={score == null ? "muted" : undefined}>{percent(score)}</span>
      {score != null && rules != null && <small>of {count(rules, "rule")}</small>}
    </>
  );
}

/** Only a corpus gives a score, so an engine has in its place how much it answered. */
function Cases({ engine }: { engine: Parser }): ReactNode {
  const excluded = engine.tally?.excluded ?? 0;
  return (
    <>
      {count(answersOf(engine), "case")}
      {excluded > 0 && <small>{number(excluded)} not judged here</small>}
    </>
  );
}
