import type { ReactNode } from "react";
import type { BugCount, Ranking } from "../data/ranking";
import { GOALS, SEVERITIES } from "../data/vocabulary";
import { plain } from "../text/invisible";
import { count, number } from "../text/wording";
import { Link, ParserLink } from "../ui/Link";
import { Section, Table } from "../ui/Page";
import { Text } from "../ui/Text";

/** The overview's headline. */
export function Rankings({ rankings }: { rankings: Ranking[] }): ReactNode {
  if (rankings.length === 0) return null;
  return (
    <>
      <div className="halves rankings">
        {rankings.map(({ goal, ranked, unranked }) => (
          <Section key={goal} title={`For ${GOALS[goal]}`}>
            <Table
              className="ranking"
              columns={["Rank", "Parser", "Crashes", "Wrong answers", "Valid input refused"]}
            >
              {ranked.map(({ parser, rank, counts }) => (
                <tr key={parser.name}>
                  <td>{rank}</td>
                  <th scope="row">
                    <ParserLink name={parser.name} />
                    {parser.role === "witness" && <small> witness</small>}
                  </th>
                  {counts.map((bugs) => (
                    <td key={bugs.severity}>
                      <Count name={parser.name} {...bugs} />
                    </td>
                  ))}
                </tr>
              ))}
              {unranked.map(({ parser, why }) => (
                <tr key={parser.name}>
                  <td>–</td>
                  <th scope="row">
                    <ParserLink name={parser.name} />
                  </th>
                  <td colSpan={3} className="unjudged">
                    not judged: <Text>{why}</Text>
                  </td>
                </tr>
              ))}
            </Table>
          </Section>
        ))}
      </div>
      <p className="note">
        The fewest crashes rank first, then the fewest wrong answers, then the least valid input
        refused. A bug that shows in operations and in schemas counts in both. Wrong answers include
        wrong prints, which only a parser with a printer can have, and what was not judged ranks as
        none. A witness sees only a sample of the generated inputs.
      </p>
    </>
  );
}

function Count({
  name,
  severity,
  bugs,
  isJudged,
  filters,
}: BugCount & { name: string }): ReactNode {
  if (!isJudged) return <span className="unjudged">not judged</span>;
  if (bugs === 0) return <span className="muted">0</span>;
  const { tone, counted } = SEVERITIES[severity];
  return (
    <Link
      className={`tag ${tone}`}
      aria-label={`${count(bugs, ...counted)}: ${plain(name)}`}
      to={{ view: "findings", ...filters }}
    >
      {number(bugs)}
    </Link>
  );
}
