import type { ReactNode } from "react";
import { files } from "../data/files";
import type { KnownIssueEntry, RunEntry, State, Summary } from "../data/generated/types";
import { statesByRun, type Shown, type StateInRun } from "../data/runs";
import { useFile } from "../data/store";
import { suiteOf, SUITES } from "../data/suites";
import { NOT_REPLAYED, STATES, type Term } from "../data/vocabulary";
import { adjust, useRoute } from "../route/navigation";
import { count, moment, runLabel } from "../text/wording";
import { CaseSource } from "../ui/CaseSource";
import { Paged, Select } from "../ui/controls";
import { Link, ParserLink, WebLink } from "../ui/Link";
import { Empty, Pending } from "../ui/Notice";
import { Facts, Heading, Section, Table } from "../ui/Page";
import { Tag } from "../ui/Tag";
import { Prose, Text } from "../ui/Text";

const RECENT_RUNS = 10;

function termFor(state: State | null | undefined): Term {
  return state ? STATES[state] : NOT_REPLAYED;
}

function stateIn(summary: Summary, issue: KnownIssueEntry): Term {
  return termFor(summary.known_issues.find(({ id }) => id === issue.id)?.state);
}

export function KnownIssues({ summary, runs }: Shown): ReactNode {
  const registry = useFile(files.issues());
  const { parser } = useRoute();
  const ofSuite = registry?.data?.issues.filter((issue) => suiteOf(issue) === suiteOf(summary));
  const parsers = new Set(ofSuite?.map((issue) => issue.parser));
  const { regressed, fixed, changed, hidden, known } = STATES;
  // What has changed comes before what is as it was.
  const order = [regressed, fixed, changed, hidden, known, NOT_REPLAYED];
  const rank = (issue: KnownIssueEntry): number => order.indexOf(stateIn(summary, issue));
  const issues = ofSuite
    ?.filter((issue) => !parser || issue.parser === parser)
    .sort((a, b) => rank(a) - rank(b));
  return (
    <>
      <Heading title="Known issues">
        Faults that are on record. Each run replays their inputs, so a fix or a regression shows at
        once.
      </Heading>
      {parsers.size > 0 && (
        <div className="filters">
          <Select
            label={SUITES[suiteOf(summary)].subject}
            value={parser}
            options={[["", "All"], ...[...parsers].map((name) => [name, name] as const)]}
            onChange={(name) => adjust({ parser: name })}
          />
        </div>
      )}
      {!issues && <Pending problems={[registry?.problem]} />}
      {issues?.length === 0 && (
        <Empty>
          No issue is on record. <code>gqlconform triage</code> puts a run's bugs there.
        </Empty>
      )}
      {issues && issues.length > 0 && (
        <>
          <ul className="tags legend" aria-label="States in this run">
            {order.map((term) => (
              <li key={term.label}>
                <Tag term={term} />{" "}
                {issues.filter((issue) => stateIn(summary, issue) === term).length}
              </li>
            ))}
          </ul>
          <Table
            className="issues stacks"
            columns={["Issue", "This run", "Full runs, oldest first"]}
          >
            {issues.map((issue) => (
              <tr key={issue.id}>
                <th scope="row">
                  <Link className="title" to={{ view: "issue", subject: issue.id }}>
                    <Prose limit={240}>{issue.title}</Prose>
                  </Link>
                  <small>
                    <Text>{`${issue.parser} · ${issue.id} · listed as ${issue.status}`}</Text>
                  </small>
                </th>
                <td data-label="This run">
                  <Tag term={stateIn(summary, issue)} />
                </td>
                <td data-label="Full runs">
                  <Strip states={statesByRun(issue, runs).slice(-RECENT_RUNS)} />
                </td>
              </tr>
            ))}
          </Table>
        </>
      )}
    </>
  );
}

function Strip({ states }: { states: StateInRun[] }): ReactNode {
  if (states.length === 0) return <span className="muted">none yet</span>;
  const label = states.map(({ state }) => termFor(state).label).join(", ");
  return (
    <span className="strip" role="img" aria-label={label}>
      {states.map(({ run, state }) => {
        const { tone, glyph, label } = termFor(state);
        return (
          <span key={run.id} className={`tag ${tone}`} title={`${runLabel(run)}: ${label}`}>
            {glyph}
          </span>
        );
      })}
    </span>
  );
}

export function KnownIssue({ summary, runs }: Shown): ReactNode {
  const { subject = "" } = useRoute();
  const registry = useFile(files.issues());
  if (!registry?.data) return <Pending problems={[registry?.problem]} />;
  const issue = registry.data.issues.find(({ id }) => id === subject);
  const above = (
    <>
      <Link to={{ view: "issues" }}>Known issues</Link> / <Text>{subject}</Text>
    </>
  );
  if (!issue) return <Heading title="No such known issue" above={above} />;
  if (suiteOf(issue) !== suiteOf(summary)) {
    const to = { view: "issue", subject, suite: suiteOf(issue), run: "" } as const;
    return (
      <Heading title={issue.title} above={above}>
        It belongs to <Link to={to}>the {to.suite} suite</Link>.
      </Heading>
    );
  }
  const state = stateIn(summary, issue);
  const reason = summary.known_issues.find(({ id }) => id === issue.id)?.reason;
  return (
    <>
      <Heading title={issue.title} above={above} />
      <p className="tags">
        <Tag term={state} /> {state.meaning}
      </p>
      <div className="with-aside">
        <div>
          <Section title="Reproducers">
            {issue.reproducers.map((input, index) => (
              <CaseSource key={index} input={input} setting={issue.settings?.[index]} />
            ))}
            <Facts
              facts={{
                Expected: <Prose>{issue.expected}</Prose>,
                Seen: <Prose>{issue.seen}</Prose>,
              }}
            />
          </Section>
          <Section title="State in each full run">
            <Stretches issue={issue} runs={runs} />
          </Section>
        </div>
        <Section title="About">
          <Facts
            facts={{
              [SUITES[suiteOf(issue)].subject]: <ParserLink name={issue.parser} />,
              "Seen in": <Text>{issue.versions.join(", ")}</Text>,
              "Listed as": issue.status,
              "In this run": reason && <Prose>{reason}</Prose>,
              Upstream: issue.upstream && (
                <WebLink url={issue.upstream}>
                  <Text>{issue.upstream}</Text>
                </WebLink>
              ),
              Findings:
                issue.findings.length > 0 &&
                issue.findings.map((id) => (
                  <p key={id}>
                    <Link to={{ view: "finding", subject: id }}>
                      <Text>{id}</Text>
                    </Link>
                  </p>
                )),
            }}
          />
        </Section>
      </div>
    </>
  );
}

/** Runs in a row with the same state are one line, newest first. */
function Stretches({ issue, runs }: { issue: KnownIssueEntry; runs: RunEntry[] }): ReactNode {
  const stretches: (StateInRun & { last: RunEntry; length: number })[] = [];
  for (const { run, state } of statesByRun(issue, runs)) {
    const open = stretches[0];
    if (open?.state === state) stretches[0] = { ...open, last: run, length: open.length + 1 };
    else stretches.unshift({ run, state, last: run, length: 1 });
  }
  if (stretches.length === 0) return <Empty>There has been no full run yet.</Empty>;
  const link = (run: RunEntry): ReactNode => (
    <Link to={{ view: "issue", subject: issue.id, run: run.id }}>{moment(run.started)}</Link>
  );
  return (
    <Paged items={stretches} step={10}>
      {(shown) => (
        <ol className="rows card">
          {shown.map(({ run, state, last, length }) => (
            <li key={run.id}>
              <Tag term={termFor(state)} /> in {count(length, "run")}: {link(run)}
              {length > 1 && <> to {link(last)}</>}
            </li>
          ))}
        </ol>
      )}
    </Paged>
  );
}
