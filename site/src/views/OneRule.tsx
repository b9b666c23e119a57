import type { ReactNode } from "react";
import { ownerOf, worstFirst } from "../data/findings";
import type { CaseEntry, Finding, RuleEntry } from "../data/generated/types";
import { failsACase, tallyOf } from "../data/rules";
import { lookUp, type Shown } from "../data/runs";
import { versionWith } from "../data/versions";
import { CLASSES, KINDS } from "../data/vocabulary";
import { useRoute } from "../route/navigation";
import { number } from "../text/wording";
import { Filter, namesAsOptions } from "../ui/Filters";
import { FindingList } from "../ui/FindingList";
import { Link, WebLink } from "../ui/Link";
import { Empty } from "../ui/Notice";
import { Heading, Section, Table } from "../ui/Page";
import { Source } from "../ui/Source";
import { Text } from "../ui/Text";
import { WithRules, type Column } from "./Matrix";

export function OneRule({ summary }: Shown): ReactNode {
  const { subject = "" } = useRoute();
  return (
    <>
      <Heading title={subject || "Rule"} above={<Link to={{ view: "matrix" }}>Spec matrix</Link>} />
      <WithRules summary={summary}>
        {(rules, columns) => {
          const entry = rules.find(({ rule }) => rule === subject);
          if (!entry) return <Empty>This run's corpus has no such rule.</Empty>;
          return <Rule entry={entry} columns={columns} />;
        }}
      </WithRules>
    </>
  );
}

function shownBy({ results }: Column, { id }: CaseEntry): Finding[] {
  const ids = lookUp(results.divergent_cases, id);
  return ids ? results.findings.filter((finding) => ids.includes(finding.id)) : [];
}

function Rule({ entry, columns }: { entry: RuleEntry; columns: Column[] }): ReactNode {
  const { parser } = useRoute();
  const chosen = columns.filter((column) => !parser || column.parser.name === parser);
  // A case filed under this rule may show a finding that cites another.
  const findings = new Set(
    chosen.flatMap((column) => [
      ...column.results.findings.filter(({ rule }) => rule === entry.rule),
      ...entry.cases.flatMap((testCase) => shownBy(column, testCase)),
    ]),
  );
  const weight = (testCase: CaseEntry): number =>
    chosen
      .flatMap((column) => shownBy(column, testCase))
      .reduce((sum, finding) => sum + (failsACase(finding) ? 100 : 1), 0);
  const isTested = chosen.some(({ results }) => tallyOf(results, entry.rule).total > 0);
  const cases = entry.cases.toSorted((a, b) => weight(b) - weight(a));
  return (
    <>
      <div className="filters">
        <Filter
          label="Parser"
          name="parser"
          options={namesAsOptions(columns.map((it) => it.parser.name))}
        />
        <p>
          <WebLink url={entry.url}>Read the rule in the spec</WebLink>
        </p>
      </div>
      <Section title={`Findings (${number(findings.size)})`}>
        {findings.size > 0 ? (
          <FindingList findings={worstFirst([...findings])} step={10} />
        ) : (
          <Empty>
            {isTested
              ? "Nothing was found under this rule."
              : "Not judged: no case of this rule was asked."}
          </Empty>
        )}
      </Section>
      <Section
        title={`Cases (${number(cases.length)})`}
        note="A case fails if it shows a bug in parsing. Printers and positions are not scored, as not every parser has them."
      >
        <Table className="cases stacks" columns={["Case", "Input", "Result"]}>
          {cases.map((testCase) => (
            <tr key={testCase.id}>
              <th scope="row">
                <Text>{testCase.id.slice(testCase.id.indexOf("/") + 1)}</Text>
                <small>must be {testCase.expected}</small>
              </th>
              <td>
                <Source input={testCase} size="snippet" />
              </td>
              <td>
                <CaseResult entry={entry} testCase={testCase} columns={chosen} />
              </td>
            </tr>
          ))}
        </Table>
      </Section>
    </>
  );
}

/** A run that was cut short lists no case as untried, so there only a whole tally tells. */
function wasAsked(column: Column, { rule, cases }: RuleEntry, testCase: CaseEntry): boolean {
  const due = cases.filter(({ id }) => !column.results.skipped_cases.includes(id));
  const isWhole = tallyOf(column.results, rule).total === due.length;
  return due.includes(testCase) && (isWhole || shownBy(column, testCase).length > 0);
}

interface CaseResultProps {
  entry: RuleEntry;
  testCase: CaseEntry;
  columns: Column[];
}

function CaseResult({ entry, testCase, columns }: CaseResultProps): ReactNode {
  const asked = columns.filter((column) => wasAsked(column, entry, testCase));
  if (asked.length === 0) return <span className="unjudged">not judged</span>;
  const shown = asked.flatMap((column) => shownBy(column, testCase));
  return (
    <p className="tags">
      {!shown.some(failsACase) && (
        <span className="agrees">✓ {asked.length > 1 ? `all ${asked.length} pass` : "passes"}</span>
      )}
      {shown.map((finding) => (
        <Link
          key={ownerOf(finding) + finding.id}
          className={`tag ${failsACase(finding) ? "bad" : "plain"}`}
          to={{ view: "finding", subject: finding.id, parser: versionWith(finding) }}
        >
          {failsACase(finding) && "✗ "}
          {columns.length > 1 && <Text>{`${ownerOf(finding)}: `}</Text>}
          {finding.class === "bug" ? KINDS[finding.kind].label : CLASSES[finding.class].label}
        </Link>
      ))}
    </p>
  );
}
