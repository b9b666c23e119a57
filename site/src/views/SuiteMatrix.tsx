import type { ReactNode } from "react";
import { allFindings, parserOf } from "../data/findings";
import type { Finding, Tally } from "../data/generated/types";
import { lookUp, rankedParsers, type Parser, type Shown } from "../data/runs";
import { useResults } from "../data/store";
import { plain } from "../text/invisible";
import { count, number } from "../text/wording";
import { Link, ParserLink } from "../ui/Link";
import { Empty, Loading, Problems } from "../ui/Notice";
import { Heading } from "../ui/Page";
import { Text } from "../ui/Text";

/** Past the parse suite there is no fixed corpus, so a cell counts findings, and gives no score. */
export function SuiteMatrix({ summary }: Shown): ReactNode {
  const engines = rankedParsers(summary);
  const results = useResults(
    summary.id,
    engines.map(({ name }) => name),
  );
  const findings = allFindings(results?.byParser.values() ?? []);
  const tallied = engines.flatMap(({ tally }) => Object.keys(tally?.rules ?? {}));
  const rules = [...new Set([...tallied, ...findings.map(({ rule }) => rule)])].sort();
  return (
    <>
      <Heading title="Spec matrix">
        Each engine's findings under each section of the spec. A tick shows how many cases about
        that section it got right.
      </Heading>
      {results ? <Problems problems={results.problems} /> : <Loading />}
      {results && rules.length === 0 && <Empty>This run judged no case.</Empty>}
      {results && rules.length > 0 && (
        <div className="matrix card">
          <table>
            <thead>
              <tr>
                <th scope="col">Section</th>
                {engines.map(({ name }) => (
                  <th key={name} scope="col">
                    <ParserLink name={name} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rules.map((rule) => (
                <tr key={rule}>
                  <th scope="row">
                    <Link to={{ view: "findings", rule }}>
                      <Text>{rule}</Text>
                    </Link>
                  </th>
                  {engines.map((engine) => (
                    <td key={engine.name}>
                      <Cell engine={engine} rule={rule} findings={findings} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}

function standing(own: Finding[], tally: Tally | undefined): [style: string, text: string] {
  const bugs = own.filter((finding) => finding.class === "bug").length;
  if (bugs > 0) return ["fails", `✗ ${count(bugs, "bug")}`];
  if (own.length > 0) return ["differs", `≈ ${count(own.length, "difference")}`];
  if (!tally) return ["untested", "–"];
  const { passed, total } = tally;
  // The cause of the rest is listed under another section.
  if (passed < total) return ["differs", `${number(passed)}/${number(total)}`];
  return ["passes", `✓ ${number(passed)}`];
}

interface CellProps {
  engine: Parser;
  rule: string;
  findings: Finding[];
}

function Cell({ engine: { name, tally }, rule, findings }: CellProps): ReactNode {
  const own = findings.filter((finding) => finding.rule === rule && parserOf(finding.id) === name);
  const [style, text] = standing(own, lookUp(tally?.rules, rule));
  return (
    <Link
      className={`cell ${style}`}
      aria-label={`${text}: ${plain(name)}, ${plain(rule)}`}
      to={{ view: "findings", parser: name, rule }}
    >
      {text}
    </Link>
  );
}
