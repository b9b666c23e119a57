import type { ReactNode } from "react";
import type { Summary } from "../data/generated/types";
import { rankedParsers } from "../data/ranking";
import { sectionResult, type SectionResult } from "../data/rules";
import type { Shown } from "../data/runs";
import { useResults } from "../data/store";
import { plain } from "../text/invisible";
import { count, number } from "../text/wording";
import { Link, ParserLink } from "../ui/Link";
import { Empty, Loading, Problems } from "../ui/Notice";
import { Heading } from "../ui/Page";
import { columnsOf, MatrixTable, RuleName, type Column } from "./Matrix";

/** Past the parse suite there is no fixed corpus, so a cell counts findings, and gives no score. */
export function SuiteMatrix({ summary }: Shown): ReactNode {
  return (
    <>
      <Heading title="Spec matrix">
        Each engine's findings under each section of the spec. A tick counts the cases that it got
        right, and “!” those that it got wrong for a cause listed under another section. A dash
        means that it has neither a finding nor a case filed there.
      </Heading>
      <WithEngines summary={summary}>{(columns) => <Grid columns={columns} />}</WithEngines>
    </>
  );
}

interface WithEnginesProps {
  summary: Summary;
  children: (columns: Column[]) => ReactNode;
}

export function WithEngines({ summary, children }: WithEnginesProps): ReactNode {
  const loaded = useResults(summary.id, Object.keys(summary.impls));
  if (!loaded) return <Loading />;
  return (
    <>
      <Problems problems={loaded.problems} />
      {children(columnsOf(rankedParsers(summary), loaded))}
    </>
  );
}

function Grid({ columns }: { columns: Column[] }): ReactNode {
  const named = columns.flatMap(({ parser, results }) => [
    ...Object.keys(parser.tally?.rules ?? {}),
    ...results.findings.map(({ rule }) => rule),
  ]);
  if (named.length === 0)
    return <Empty>This run judged no case about a section of the spec.</Empty>;
  return (
    <MatrixTable columns={columns.length}>
      <thead>
        <tr>
          <th scope="col">Section</th>
          {columns.map(({ parser: { name } }) => (
            <th key={name} scope="col">
              <ParserLink name={name} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...new Set(named)].sort().map((section) => (
          <tr key={section}>
            <th scope="row">
              <Link to={{ view: "rule", subject: section }}>
                <RuleName rule={section} />
              </Link>
            </th>
            {columns.map(({ parser, results }) => {
              const result = sectionResult(parser, results, section);
              return (
                <td key={parser.name}>
                  <Link
                    className={`cell ${result.standing}`}
                    aria-label={`${figureOf(result)}: ${plain(parser.name)}, ${plain(section)}`}
                    to={{ view: "rule", subject: section, parser: parser.name }}
                  >
                    {figureOf(result)}
                  </Link>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </MatrixTable>
  );
}

function figureOf({ standing, findings, tally: { passed, total } }: SectionResult): string {
  switch (standing) {
    case "fails":
      return `✗ ${count(findings.filter((finding) => finding.class === "bug").length, "bug")}`;
    case "differs":
      return `≈ ${count(findings.length, "difference")}`;
    case "bug-elsewhere":
      return `! ${number(total - passed)} of ${number(total)}`;
    case "passes":
      return `✓ ${number(passed)}`;
    case "untested":
      return "–";
  }
}
