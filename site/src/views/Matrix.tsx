import { Fragment, type KeyboardEvent, type ReactNode } from "react";
import { files } from "../data/files";
import type { ResultsFile, RuleEntry, Summary } from "../data/generated/types";
import { rankedParsers } from "../data/ranking";
import { standingOf, tallyOf, type Standing } from "../data/rules";
import type { Parser, Shown } from "../data/runs";
import { useFile, useResults, type Results } from "../data/store";
import { adjust, useRoute } from "../route/navigation";
import { plain } from "../text/invisible";
import { Link, ParserLink } from "../ui/Link";
import { Empty, Pending, Problems } from "../ui/Notice";
import { Heading } from "../ui/Page";
import { Text } from "../ui/Text";

const LEGEND: Record<Standing, { glyph: string; meaning: string }> = {
  passes: { glyph: "✓", meaning: "all pass" },
  differs: { glyph: "≈", meaning: "differs, but no bug" },
  "bug-elsewhere": { glyph: "!", meaning: "a bug outside the score" },
  fails: { glyph: "✗", meaning: "some fail" },
  "fails-most": { glyph: "✗✗", meaning: "most fail" },
  untested: { glyph: "–", meaning: "no case" },
};

export function Matrix({ summary }: Shown): ReactNode {
  return (
    <>
      <Heading title="Spec matrix">
        How many of each grammar rule's test cases a parser passes. A cell opens its cases and
        findings.
      </Heading>
      <WithRules summary={summary}>
        {(rules, columns) => <Grid rules={rules} columns={columns} />}
      </WithRules>
    </>
  );
}

export interface Column {
  parser: Parser;
  results: ResultsFile;
}

/** A parser whose file could not be read has no column. */
export function columnsOf(parsers: Parser[], { byParser }: Results): Column[] {
  return parsers.flatMap((parser) => {
    const results = byParser.get(parser.name);
    return results ? { parser, results } : [];
  });
}

interface WithRulesProps {
  summary: Summary;
  children: (rules: RuleEntry[], columns: Column[]) => ReactNode;
}

/** Loads the corpus, and the results of each parser that was shown it. */
export function WithRules({ summary, children }: WithRulesProps): ReactNode {
  const parsers = rankedParsers(summary).filter(({ role }) => role !== "planner");
  const corpus = useFile(summary.corpus ? files.corpus(summary.corpus) : null);
  const loaded = useResults(
    summary.id,
    parsers.map(({ name }) => name),
  );
  if (!summary.corpus) return <Empty>This run left out the corpus. Pick a full run above.</Empty>;
  if (!corpus?.data || !loaded) return <Pending problems={[corpus?.problem]} />;
  return (
    <>
      <Problems problems={loaded.problems} />
      {children(corpus.data.rules, columnsOf(parsers, loaded))}
    </>
  );
}

function Grid({ rules, columns }: { rules: RuleEntry[]; columns: Column[] }): ReactNode {
  const { show } = useRoute();
  const hasBug = ({ rule }: RuleEntry): boolean =>
    columns.some(({ results }) =>
      ["bug-elsewhere", "fails", "fails-most"].includes(standingOf(results, rule, [])),
    );
  const shown = show === "bugs" ? rules.filter(hasBug) : rules;
  const sections = [...new Set(shown.map(({ section }) => section))];
  return (
    <>
      <div className="matrix-tools">
        <label>
          <input
            type="checkbox"
            checked={show === "bugs"}
            onChange={(event) => adjust({ show: event.target.checked ? "bugs" : "" })}
          />
          Only rules with a bug
        </label>
        <ul className="tags" aria-label="Legend">
          {Object.entries(LEGEND).map(([standing, { glyph, meaning }]) => (
            <li key={standing}>
              <span className={`cell ${standing}`}>{glyph}</span> {meaning}
            </li>
          ))}
        </ul>
      </div>
      <MatrixTable columns={columns.length}>
        <thead>
          <tr>
            <th scope="col">Rule</th>
            {columns.map(({ parser }) => (
              <th key={parser.name} scope="col">
                <ParserLink name={parser.name} />
              </th>
            ))}
          </tr>
        </thead>
        {sections.map((section) => (
          <tbody key={section}>
            <tr className="section">
              <th scope="rowgroup" colSpan={columns.length + 1}>
                <span>
                  <Text>{section}</Text>
                </span>
              </th>
            </tr>
            {shown
              .filter((entry) => entry.section === section)
              .map((entry) => (
                <tr key={entry.rule}>
                  <th scope="row">
                    <Link to={{ view: "rule", subject: entry.rule }}>
                      <RuleName rule={entry.rule} />
                    </Link>
                  </th>
                  {columns.map((column) => (
                    <td key={column.parser.name}>
                      <Cell entry={entry} column={column} />
                    </td>
                  ))}
                </tr>
              ))}
          </tbody>
        ))}
      </MatrixTable>
      {shown.length === 0 && <Empty>No parser has a bug under any rule.</Empty>}
    </>
  );
}

/** With more than this beside the names, even a desktop's page is too narrow. */
const MOST_COLUMNS_THAT_FIT = 11;

export function MatrixTable({
  columns,
  children,
}: {
  columns: number;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={`matrix card ${columns > MOST_COLUMNS_THAT_FIT ? "crowded" : ""}`}>
      <table onKeyDown={moveByArrow}>{children}</table>
    </div>
  );
}

/** In a narrow column, it breaks between its words. */
export function RuleName({ rule }: { rule: string }): ReactNode {
  return plain(rule)
    .split(/(?<=[a-z])(?=[A-Z])/)
    .map((word, index) => (
      <Fragment key={index}>
        {word}
        <wbr />
      </Fragment>
    ));
}

function Cell({ entry, column }: { entry: RuleEntry; column: Column }): ReactNode {
  const { passed, total } = tallyOf(column.results, entry.rule);
  const caseIds = entry.cases.map(({ id }) => id);
  const standing = standingOf(column.results, entry.rule, caseIds);
  const { glyph, meaning } = LEGEND[standing];
  const figure = total > 0 ? `${passed}/${total}` : "";
  return (
    <Link
      className={`cell ${standing}`}
      aria-label={`${figure} ${meaning}: ${plain(column.parser.name)}, ${plain(entry.rule)}`}
      to={{ view: "rule", subject: entry.rule, parser: column.parser.name }}
    >
      {glyph} {figure}
    </Link>
  );
}

/** Hundreds of cells are too many to reach by Tab alone. */
function moveByArrow(event: KeyboardEvent<HTMLTableElement>): void {
  const down = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
  const right = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
  const cell = (event.target as Element).closest<HTMLTableCellElement>("td, th");
  if (!cell || (down === 0 && right === 0) || event.altKey || event.metaKey) return;
  const rows = [...event.currentTarget.rows].filter((row) => row.className !== "section");
  const row = rows[rows.findIndex((candidate) => candidate.contains(cell)) + down];
  row?.cells[cell.cellIndex + right]?.querySelector("a")?.focus();
  event.preventDefault();
}
