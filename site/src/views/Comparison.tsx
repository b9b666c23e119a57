import type { ReactNode } from "react";
import {
  compareParsers,
  compareRuns,
  type Fault,
  type Faults,
  type Side,
} from "../data/comparison";
import { files } from "../data/files";
import { ownerOf } from "../data/findings";
import type { Finding } from "../data/generated/types";
import { reads } from "../data/ranking";
import { useFile } from "../data/store";
import { versionWith } from "../data/versions";
import { GOALS } from "../data/vocabulary";
import { plain } from "../text/invisible";
import { count, scoreInWords, speed } from "../text/wording";
import { BugCounts } from "../ui/BugCounts";
import { Paged } from "../ui/controls";
import { FindingRow } from "../ui/FindingList";
import { LimitsTable, Losses } from "../ui/Limits";
import { Link } from "../ui/Link";
import { Pending } from "../ui/Notice";
import { Section, Table } from "../ui/Page";
import { Text } from "../ui/Text";
import { CaseChanges } from "./CaseChanges";

export type HeadedSide = Side & { heading: string };

type Chosen = Omit<HeadedSide, "results">;

type Figure = [label: string, value: (side: Chosen) => ReactNode];

const FIGURES: Figure[] = [
  ["Version", ({ parser }) => plain(parser.version)],
  ["Bugs", ({ parser, summary }) => <BugCounts parser={parser} summary={summary} />],
];

const OF_PARSERS: Figure[] = [
  [
    "Reads",
    ({ parser }) =>
      (["executable", "schema"] as const)
        .flatMap((goal) => (reads(parser, goal) ? GOALS[goal] : []))
        .join(" and "),
  ],
  ["Score", ({ parser }) => scoreInWords(parser)],
  ["Declared losses", ({ parser }) => <Losses losses={parser.losses} />],
];

const SPEED: Figure = ["Parse speed", ({ parser }) => speed(parser.megabytes_per_second)];

export function Comparison({ from, to }: { from: Chosen; to: Chosen }): ReactNode {
  const before = useFile(files.results(from.summary.id, from.parser.name));
  const after = useFile(files.results(to.summary.id, to.parser.name));
  if (!before?.data || !after?.data)
    return <Pending problems={[before?.problem, after?.problem]} />;

  const sides = [
    { ...from, results: before.data },
    { ...to, results: after.data },
  ] as const;
  const isOfParsers = !from.parser.tally;
  // Speeds from two runs may be from two machines.
  const details = from.summary.id === to.summary.id ? [...OF_PARSERS, SPEED] : OF_PARSERS;
  return (
    <>
      <Table className="sides" columns={["In short", plain(from.heading), plain(to.heading)]}>
        {[...FIGURES, ...(isOfParsers ? details : [])].map(([label, figure]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{figure(from)}</td>
            <td>{figure(to)}</td>
          </tr>
        ))}
      </Table>
      <FaultChanges from={sides[0]} to={sides[1]} />
      {isOfParsers && (
        <div className="halves">
          <CaseChanges from={sides[0]} to={sides[1]} />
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

type Group = [group: keyof Faults, title: string, note: string];

const ACROSS_RUNS: Group[] = [
  [
    "onlyFrom",
    "No longer seen",
    "Only the older run has these. Each was fixed, or the newer run did not hit it.",
  ],
  [
    "onlyTo",
    "Newly seen",
    "Only the newer run has these. Each is new, or the older run did not hit it.",
  ],
  ["both", "Still there", "Both runs have these."],
  ["unjudged", "Not compared", "One run has these, and the other could not have shown them."],
];

function groupsBetween(from: string, to: string): Group[] {
  return [
    [
      "onlyFrom",
      "You leave behind",
      `${from} has these, and ${to} was judged on the same input and does not go wrong that way.`,
    ],
    [
      "onlyTo",
      "You take on",
      `${to} has these, and ${from} was judged on the same input and does not go wrong that way.`,
    ],
    [
      "both",
      "You keep",
      "Both have the same cause, or go wrong in the same way on the same input.",
    ],
    [
      "otherwise",
      "Wrong in another way",
      "One has these, and the other gets the same input wrong too.",
    ],
    ["unjudged", "Not compared", "One has these, and the other could not have shown them."],
  ];
}

function FaultChanges({ from, to }: { from: Side; to: Side }): ReactNode {
  const isOfOneRun = from.summary.id === to.summary.id;
  const faults = isOfOneRun ? compareParsers(from, to) : compareRuns(from, to);
  const groups = isOfOneRun
    ? groupsBetween(plain(from.parser.name), plain(to.parser.name))
    : ACROSS_RUNS;
  const runOf = (finding: Finding): string =>
    (to.results.findings.includes(finding) ? to : from).summary.id;
  return groups.map(([group, title, note]) => {
    const listed = faults[group];
    if (listed.length === 0 && (group === "otherwise" || group === "unjudged")) return null;
    const bugs = listed.filter(({ finding }) => finding.class === "bug").length;
    const rest =
      listed.length > bugs ? ` and ${count(listed.length - bugs, "other difference")}` : "";
    return (
      <Section key={group} title={`${title}: ${count(bugs, "bug")}${rest}`} note={note}>
        {listed.length > 0 && (
          <Paged name={group} items={listed} step={5}>
            {(shown) => (
              <ul className="rows findings card">
                {shown.map((fault, index) => (
                  <FindingRow key={index} finding={fault.finding} run={runOf(fault.finding)}>
                    <Remarks fault={fault} runOf={runOf} />
                  </FindingRow>
                ))}
              </ul>
            )}
          </Paged>
        )}
      </Section>
    );
  });
}

function Remarks({
  fault,
  runOf,
}: {
  fault: Fault;
  runOf: (finding: Finding) => string;
}): ReactNode {
  const { finding, twins, remark } = fault;
  const others = twins.filter(
    (twin) => twin.id !== finding.id || ownerOf(twin) !== ownerOf(finding),
  );
  return (
    <>
      {remark && (
        <small>
          <Text>{remark}</Text>
        </small>
      )}
      {others.map((twin, index) => (
        <small key={index}>
          Also{" "}
          <Link
            to={{ view: "finding", subject: twin.id, parser: versionWith(twin), run: runOf(twin) }}
          >
            <Text>{twin.id}</Text>
          </Link>
          {versionWith(twin) && <Text>{` in ${ownerOf(twin)}`}</Text>}
        </small>
      ))}
    </>
  );
}
