import type { ReactNode } from "react";
import { files } from "../data/files";
import { NEW_OR_REGRESSED, worstFirst } from "../data/findings";
import { bugCounts, doubtAbout, rankedParsers } from "../data/ranking";
import { parserNamed, type Parser, type Shown } from "../data/runs";
import { useFile } from "../data/store";
import { crateOf } from "../data/versions";
import { GOALS, SEVERITIES } from "../data/vocabulary";
import { useRoute } from "../route/navigation";
import { capitalized, number, scoreInWords, speed } from "../text/wording";
import { FindingList } from "../ui/FindingList";
import { LimitsTable, Losses } from "../ui/Limits";
import { Link, WebLink } from "../ui/Link";
import { Empty, Notice, Pending } from "../ui/Notice";
import { Facts, Heading, Section } from "../ui/Page";
import { Meter } from "../ui/Tag";
import { Text } from "../ui/Text";
import { WithHistory } from "./History";
import { Trend } from "./Trend";

export function OneParser({ summary, runs }: Shown): ReactNode {
  const { subject } = useRoute();
  const parser = parserNamed(summary, subject);
  const results = useFile(parser ? files.results(summary.id, parser.name) : null);
  const above = <Link to={{ view: "overview" }}>Overview</Link>;
  if (!parser) return <Heading title="This run has no such parser" above={above} />;

  const { name } = parser;
  const findings = worstFirst(results?.data?.findings ?? []);
  const doubt = doubtAbout(parser, summary);
  const figures = bugCounts(parser, summary).map(({ severity, bugs, isJudged, filters }) => ({
    label: capitalized(SEVERITIES[severity].counted[1]),
    bugs: isJudged ? bugs : undefined,
    filters,
  }));
  figures.push({
    label: "New or regressed",
    bugs: doubt && parser.new_bugs === 0 ? undefined : parser.new_bugs,
    filters: { parser: name, class: "bug", status: NEW_OR_REGRESSED },
  });
  return (
    <>
      <Heading title={`${name} ${parser.version}`} above={above}>
        {parser.repository && (
          <>
            <WebLink url={parser.repository}>Repository</WebLink> ·{" "}
          </>
        )}
        <Link to={{ view: "compare", from: name }}>Compare with another</Link> ·{" "}
        <Link to={{ view: "issues", parser: crateOf(name) }}>Known issues</Link>
      </Heading>
      {parser.reused_from && (
        <Notice title="Reused results.">
          Nothing had changed, so this run kept those of{" "}
          <Link to={{ view: "parser", subject: name, run: parser.reused_from }}>
            an earlier one
          </Link>
          .
        </Notice>
      )}
      <div className="figures">
        {figures.map(({ label, bugs, filters }) =>
          bugs === undefined ? (
            <p key={label} className="card">
              <b className="unjudged">not judged</b> {label}
            </p>
          ) : (
            <Link key={label} className="card" to={{ view: "findings", ...filters }}>
              <b>{number(bugs)}</b> {label}
            </Link>
          ),
        )}
      </div>
      <Section title="Trend" note="One point for each full run. A dashed line marks a new version.">
        <WithHistory parser={name} runs={runs}>
          {(points) => <Trend parser={name} points={points} />}
        </WithHistory>
      </Section>
      <Section title="Findings, worst first">
        {!results?.data && <Pending problems={[results?.problem]} />}
        {results?.data && findings.length === 0 && (
          <Empty>{doubt ? `Not judged: ${doubt}.` : "This run found nothing."}</Empty>
        )}
        {findings.length > 0 && <FindingList findings={findings} step={6} />}
      </Section>
      {!parser.tally && (
        <div className="halves">
          <Section
            title="Measured limits"
            note="The most that it takes, and what it does with more."
          >
            {results?.data && (
              <LimitsTable columns={[{ heading: "Takes up to", limits: results.data.limits }]} />
            )}
          </Section>
          <div>
            <Section title="Parse speed" note="On ordinary documents. Compare only within a run.">
              <Speeds subject={parser} parsers={rankedParsers(summary)} />
            </Section>
            <Section
              title="What is tested"
              note="A loss is what its tree has no room for. It is not a bug."
            >
              <Facts
                facts={{
                  Score: <Link to={{ view: "matrix" }}>{scoreInWords(parser)}</Link>,
                  "Declared losses": <Losses losses={parser.losses} />,
                  "Entry points": parser.goals.map((goal) => GOALS[goal]).join(", "),
                  Gates: <Text>{parser.gates.join(", ")}</Text>,
                }}
              />
            </Section>
          </div>
        </div>
      )}
    </>
  );
}

function Speeds({ subject, parsers }: { subject: Parser; parsers: Parser[] }): ReactNode {
  if (subject.megabytes_per_second == null) return <Empty>This run did not measure it.</Empty>;
  const timed = parsers
    .flatMap(({ name, megabytes_per_second: rate }) => (rate == null ? [] : { name, rate }))
    .sort((a, b) => b.rate - a.rate);
  return (
    <ul className="speeds card">
      {timed.map(({ name, rate }) => (
        <li key={name} aria-current={name === subject.name}>
          <span>
            <Text>{name}</Text>
          </span>
          <Meter share={rate / (timed[0]?.rate || 1)} />
          <span>{speed(rate)}</span>
        </li>
      ))}
    </ul>
  );
}
