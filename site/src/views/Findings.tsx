import type { ReactNode } from "react";
import { allFindings, ANY_CRASH, filterFindings, worstFirst, type Filters } from "../data/findings";
import { lookUp, rankedParsers, type Shown } from "../data/runs";
import { useResults } from "../data/store";
import { suiteOf, SUITES } from "../data/suites";
import { CLASSES, KINDS, STATES, STATUSES, type Term } from "../data/vocabulary";
import { adjust, useRoute } from "../route/navigation";
import { count, number } from "../text/wording";
import { Select, type Option } from "../ui/controls";
import { FindingList } from "../ui/FindingList";
import { Link } from "../ui/Link";
import { Empty, Loading, Problems } from "../ui/Notice";
import { Heading } from "../ui/Page";

function labels(terms: Record<string, Term>): Option[] {
  return Object.entries(terms).map(([value, { label }]) => [value, label]);
}

/** Against the known issues, or by what the parser does with the input. */
const STATUS_OPTIONS: Option[] = [
  ["new", "not a known issue"],
  ["known", "known issue"],
  ["regressed", STATES.regressed.label],
  ...Object.entries(STATUSES).filter(([status]) => status !== "skipped"),
];

export function Findings({ summary }: Shown): ReactNode {
  const route = useRoute();
  const parsers = rankedParsers(summary).map(({ name }) => name);
  const results = useResults(summary.id, parsers);
  const all = allFindings(results?.byParser.values() ?? []);
  const matching = worstFirst(filterFindings(all, route));
  const filtered = [route.q, route.parser, route.rule, route.kind, route.class, route.status].some(
    Boolean,
  );
  const filter = (label: string, name: keyof Filters, options: Option[]): ReactNode => (
    <Select
      label={label}
      value={route[name]}
      options={[["", "All"], ...options]}
      onChange={(value) => adjust({ [name]: value })}
    />
  );
  return (
    <>
      <Heading title="Findings">
        Each is one cause, with the smallest input that shows it. Only bugs count against a parser.
      </Heading>
      <div className="filters" role="search">
        <label className="field search">
          Search
          <input
            type="search"
            placeholder="Title, rule, input or id"
            value={route.q ?? ""}
            onChange={(event) => adjust({ q: event.target.value })}
          />
        </label>
        {filter(
          SUITES[suiteOf(summary)].subject,
          "parser",
          parsers.map((name) => [name, name]),
        )}
        {route.rule && filter("Section", "rule", [])}
        {filter("Kind", "kind", [[ANY_CRASH, "any crash or panic"], ...labels(KINDS)])}
        {filter("Class", "class", labels(CLASSES))}
        {filter("Status", "status", STATUS_OPTIONS)}
      </div>
      {results ? (
        <>
          <Problems problems={results.problems} />
          <p className="note tally">
            <strong role="status">
              {filtered && `${number(matching.length)} of `}
              {count(all.length, "finding")}
            </strong>
            {lookUp<Term>(KINDS, route.kind ?? "")?.meaning}{" "}
            {lookUp<Term>(CLASSES, route.class ?? "")?.meaning}
            {filtered && <Link to={{ view: "findings" }}>Clear the filters</Link>}
          </p>
          {matching.length > 0 ? (
            <FindingList findings={matching} />
          ) : (
            <Empty>{filtered ? "No finding matches." : "There are no findings to show."}</Empty>
          )}
        </>
      ) : (
        <Loading />
      )}
    </>
  );
}
