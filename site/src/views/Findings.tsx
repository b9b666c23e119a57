import type { ReactNode } from "react";
import {
  allFindings,
  ANY_CRASH,
  filterFindings,
  FILTERS,
  NEW_OR_REGRESSED,
  worstFirst,
} from "../data/findings";
import { rankedParsers } from "../data/ranking";
import { lookUp, type Shown } from "../data/runs";
import { useResults } from "../data/store";
import { suiteOf, SUITES } from "../data/suites";
import {
  CLASS_NAMES,
  CLASSES,
  classTerm,
  GOALS,
  KINDS,
  SEVERITIES,
  STATES,
  STATUSES,
  type Term,
} from "../data/vocabulary";
import { useRoute } from "../route/navigation";
import { count, number } from "../text/wording";
import type { Option } from "../ui/controls";
import { Filter, namesAsOptions, optionsOf, Search } from "../ui/Filters";
import { FindingList } from "../ui/FindingList";
import { Link } from "../ui/Link";
import { Empty, Loading, Problems } from "../ui/Notice";
import { Heading } from "../ui/Page";

/** Against the known issues, or by what the parser does with the input. */
const STATUS_OPTIONS: Option[] = [
  ["new", "not a known issue"],
  ["known", "known issue"],
  ["regressed", STATES.regressed.label],
  [NEW_OR_REGRESSED, "new or regressed"],
  ...Object.entries(STATUSES).filter(([status]) => status !== "skipped"),
];

const GOAL_OPTIONS = Object.entries(GOALS).filter(([goal]) => goal !== "document");

export function Findings({ summary }: Shown): ReactNode {
  const route = useRoute();
  const parsers = rankedParsers(summary).map(({ name }) => name);
  const results = useResults(summary.id, parsers);
  const all = allFindings(results?.byParser.values() ?? []);
  const matching = worstFirst(filterFindings(all, route));
  const filtered = FILTERS.some((name) => route[name]);
  const chosenClass = CLASS_NAMES.find((name) => name === route.class);
  return (
    <>
      <Heading title="Findings">
        Each is one cause, with the smallest input that shows it. Bugs come first, the worst on top.
      </Heading>
      <div className="filters" role="search">
        <Search placeholder="Title, rule, input or id" />
        <Filter
          label={SUITES[suiteOf(summary)].subject}
          name="parser"
          options={namesAsOptions(parsers)}
        />
        <Filter label="Severity" name="severity" options={optionsOf(SEVERITIES)} />
        <Filter
          label="Kind"
          name="kind"
          options={[[ANY_CRASH, "any crash or panic"], ...optionsOf(KINDS)]}
        />
        <Filter label="Class" name="class" options={optionsOf(CLASSES)} />
        <Filter label="Status" name="status" options={STATUS_OPTIONS} />
        {(route.goal ?? all.some((finding) => finding.shows_in)) && (
          <Filter label="Shows in" name="goal" options={GOAL_OPTIONS} />
        )}
        {route.rule && <Filter label="Section" name="rule" options={[]} />}
      </div>
      {results ? (
        <>
          <Problems problems={results.problems} />
          <p className="note tally">
            <strong role="status">
              {filtered && `${number(matching.length)} of `}
              {count(all.length, "finding")}
            </strong>
            {lookUp<Term>(SEVERITIES, route.severity ?? "")?.meaning}{" "}
            {lookUp<Term>(KINDS, route.kind ?? "")?.meaning}{" "}
            {chosenClass && classTerm(chosenClass, summary.suite).meaning}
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
