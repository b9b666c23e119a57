import type { ReactNode } from "react";
import { files } from "../data/files";
import { splitById, splitByVerdict, worstFirst, type Split } from "../data/findings";
import type { Finding, ResultsFile } from "../data/generated/types";
import { tallyOf } from "../data/rules";
import type { Parser } from "../data/runs";
import { useFile } from "../data/store";
import { plain } from "../text/invisible";
import { count, number, percent, speed } from "../text/wording";
import { Paged } from "../ui/controls";
import { FindingList } from "../ui/FindingList";
import { LimitsTable, Losses } from "../ui/Limits";
import { Link } from "../ui/Link";
import { Empty, Pending } from "../ui/Notice";
import { Section, Table } from "../ui/Page";
import { Text } from "../ui/Text";

/** One parser in one run. */
export interface Side {
  parser: Parser;
  run: string;
  heading: string;
}

type LoadedSide = Side & { results: ResultsFile };

const FIGURES: [string, (parser: Parser) => ReactNode][] = [
  ["Version", (parser) => plain(parser.version)],
  ["Score", (parser) => percent(parser.score)],
  ["Bugs", (parser) => number(parser.bugs)],
  ["Crashes among them", (parser) => number(parser.crashes)],
  ["Declared losses", (parser) => <Losses losses={parser.losses} />],
];

export function Comparison({ from, to }: { from: Side; to: Side }): ReactNode {
  const before = useFile(files.results(from.run, from.parser.name));
  const after = useFile(files.results(to.run, to.parser.name));
  if (!before?.data || !after?.data)
    return <Pending problems={[before?.problem, after?.problem]} />;

  const sides = [
    { ...from, results: before.data },
    { ...to, results: after.data },
  ] as const;
  const isOfParsers = !from.parser.tally;
  // Speeds from two runs may be from two machines.
  const figures: typeof FIGURES = !isOfParsers
    ? FIGURES.filter(([label]) => !["Score", "Declared losses"].includes(label))
    : from.run === to.run
      ? [...FIGURES, ["Parse speed", (parser) => speed(parser.megabytes_per_second)]]
      : FIGURES;
  return (
    <>
      <Table className="sides" columns={["In short", plain(from.heading), plain(to.heading)]}>
        {figures.map(([label, figure]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{figure(from.parser)}</td>
            <td>{figure(to.parser)}</td>
          </tr>
        ))}
      </Table>
      <FindingChanges from={sides[0]} to={sides[1]} />
      {isOfParsers && (
        <div className="halves">
          <Section title="Rules on which they differ" note="Cases passed.">
            <RuleChanges sides={sides} />
          </Section>
          <Section title="Measured limits" note="The most that each takes.">
            <LimitsTable
              columns={sides.map(({ heading, results }) => ({ heading, limits: results.limits }))}
            />
          </Section>
        </div>
      )}
    </>
  );
}

function FindingChanges({ from, to }: { from: LoadedSide; to: LoadedSide }): ReactNode {
  const upgrade = from.parser.name === to.parser.name;
  const split = (side: LoadedSide, other: LoadedSide): Split => {
    const findings = worstFirst(side.results.findings);
    return upgrade
      ? splitById(findings, other.results.findings)
      : splitByVerdict(findings, other.parser);
  };
  const [left, taken] = [split(from, to), split(to, from)];
  const [fromName, toName] = [plain(from.parser.name), plain(to.parser.name)];
  const group = (title: string, note: string, findings: Finding[], run: string): ReactNode => {
    const bugs = findings.filter((finding) => finding.class === "bug").length;
    const others = findings.length - bugs;
    const rest = others > 0 ? ` and ${count(others, "other difference")}` : "";
    return (
      <Section title={`${title}: ${count(bugs, "bug")}${rest}`} note={note}>
        {findings.length > 0 && <FindingList findings={findings} run={run} step={5} />}
      </Section>
    );
  };
  const unasked = [...left.unasked, ...taken.unasked];
  return (
    <>
      {group(
        upgrade ? "No longer seen" : "You leave behind",
        upgrade
          ? "Only the first run has these. Each was fixed, or the second run did not hit it."
          : `${fromName} has these, and ${toName} does not go wrong that way on the same input.`,
        left.own,
        from.run,
      )}
      {group(
        upgrade ? "Newly seen" : "You take on",
        upgrade
          ? "Only the second run has these. Each is new, or the first run did not hit it."
          : `${toName} has these, and ${fromName} does not go wrong that way on the same input.`,
        taken.own,
        to.run,
      )}
      {group(
        upgrade ? "Still there" : "You keep",
        upgrade ? "Both runs have these." : "Both go wrong in the same way on these inputs.",
        taken.shared,
        to.run,
      )}
      {unasked.length > 0 &&
        group(
          "Not compared",
          "Only one of the two has what these test, such as a printer.",
          unasked,
          to.run,
        )}
    </>
  );
}

function RuleChanges({ sides }: { sides: readonly LoadedSide[] }): ReactNode {
  const rules = new Set(sides.flatMap(({ results }) => Object.keys(results.rules)));
  const failures = ({ results }: LoadedSide, rule: string): number => {
    const { passed, total } = tallyOf(results, rule);
    return total - passed;
  };
  const differing = [...rules].filter(
    (rule) => new Set(sides.map((side) => failures(side, rule))).size > 1,
  );
  if (differing.length === 0) return <Empty>They fail as many cases under each rule.</Empty>;
  return (
    <Paged items={differing} step={10}>
      {(shown) => (
        <Table columns={["Rule", ...sides.map(({ heading }) => plain(heading))]}>
          {shown.map((rule) => (
            <tr key={rule}>
              <th scope="row">
                <Text>{rule}</Text>
              </th>
              {sides.map(({ results, parser, run }, index) => {
                const { passed, total } = tallyOf(results, rule);
                return (
                  <td key={index}>
                    <Link
                      className={`tag ${passed < total ? "bad" : total > 0 ? "good" : "plain"}`}
                      to={{ view: "rule", subject: rule, parser: parser.name, run }}
                    >
                      {total === 0 ? "no case" : `${passed < total ? "✗" : "✓"} ${passed}/${total}`}
                    </Link>
                  </td>
                );
              })}
            </tr>
          ))}
        </Table>
      )}
    </Paged>
  );
}
