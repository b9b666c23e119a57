import type { ReactNode } from "react";
import { folderOnDisk, reproCommand } from "../data/commands";
import { files } from "../data/files";
import type { KnownIssueEntry, RunEntry } from "../data/generated/types";
import {
  casesOf,
  standingTerm,
  statesByRun,
  statesIn,
  type IssueCase,
  type StateInRun,
} from "../data/issues";
import type { Shown } from "../data/runs";
import { useFile } from "../data/store";
import { suiteOf } from "../data/suites";
import { NOT_REPLAYED, SEVERITIES, STATES, STATUSES } from "../data/vocabulary";
import { useRoute } from "../route/navigation";
import { count, moment, number } from "../text/wording";
import { Effect, OnRecord } from "../ui/Background";
import { CaseSource } from "../ui/CaseSource";
import { Command, Paged } from "../ui/controls";
import { Link, ParserLink, Redirect } from "../ui/Link";
import { Empty, Pending } from "../ui/Notice";
import { Facts, Heading, Section } from "../ui/Page";
import { Tag } from "../ui/Tag";
import { Prose, Text } from "../ui/Text";

export function OneIssue({ summary, runs }: Shown): ReactNode {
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
  if (suiteOf(issue) !== suiteOf(summary))
    return <Redirect to={{ suite: suiteOf(issue), run: "" }} />;

  const states = statesIn(summary, issue);
  const controls = casesOf(issue, summary, "controls");
  const judged = states.some(({ impl }) => !impl) ? undefined : states[0]?.impl;
  return (
    <>
      <Heading title={issue.title} above={above} />
      <p className="tags">
        {issue.severity && <Tag term={SEVERITIES[issue.severity]} />}
        <span>
          in <ParserLink name={judged ?? issue.parser} />, listed as {issue.status}
        </span>
      </p>
      <Effect effect={issue.effect} />
      <Command>{reproCommand(issue.id, judged ?? issue.parser, summary, folderOnDisk())}</Command>
      <div className="with-aside">
        <div>
          <OnRecord background={issue} />
          <Section title={`Reproducers (${number(issue.reproducers.length)})`}>
            <Facts
              facts={{
                Expected: <Prose>{issue.expected}</Prose>,
                Seen: <Prose>{issue.seen}</Prose>,
              }}
            />
            <Cases cases={casesOf(issue, summary, "reproducers")} />
          </Section>
          {controls.length > 0 && (
            <Section
              title={`Controls (${number(controls.length)})`}
              note="Inputs like the reproducers, on which it is not meant to fail."
            >
              <Cases cases={controls} />
            </Section>
          )}
        </div>
        <div>
          <Section title="In this run">
            <ul className="rows card">
              {states.length === 0 && (
                <li>
                  <Tag term={NOT_REPLAYED} /> {NOT_REPLAYED.meaning}
                </li>
              )}
              {states.map(({ state, impl, reason }, index) => (
                <li key={index}>
                  <Tag term={STATES[state]} /> {impl && <Text>{`In ${impl}: `}</Text>}
                  {STATES[state].meaning}
                  {reason && (
                    <small>
                      <Prose>{reason}</Prose>
                    </small>
                  )}
                </li>
              ))}
            </ul>
          </Section>
          <Section title="State in each full run">
            <Stretches issue={issue} runs={runs} />
          </Section>
          {issue.findings.length > 0 && (
            <Section title="Findings">
              <ul className="rows card">
                {issue.findings.map((id) => (
                  <li key={id}>
                    <Link to={{ view: "finding", subject: id }}>
                      <Text>{id}</Text>
                    </Link>
                  </li>
                ))}
              </ul>
            </Section>
          )}
        </div>
      </div>
    </>
  );
}

function Cases({ cases }: { cases: IssueCase[] }): ReactNode {
  return (
    <ol className="rows replays card">
      {cases.map(({ input, setting, replays }, index) => (
        <li key={index}>
          <CaseSource input={input} setting={setting} />
          {replays.length === 0 && <p className="unjudged">This run holds no answer to it.</p>}
          {replays.map(({ fails, status, message, version }, index) => (
            <p key={index}>
              <span className={`tag ${fails ? "bad" : "plain"}`}>
                {fails ? "✗ shows the fault" : "does not show it"}
              </span>{" "}
              {version && <Text>{`${version}: `}</Text>}
              {STATUSES[status]}
              {message && (
                <small className="message">
                  <Prose>{message}</Prose>
                </small>
              )}
            </p>
          ))}
        </li>
      ))}
    </ol>
  );
}

/** Runs in a row with the same state are one line, newest first. */
function Stretches({ issue, runs }: { issue: KnownIssueEntry; runs: RunEntry[] }): ReactNode {
  const stretches: (StateInRun & { last: RunEntry; length: number })[] = [];
  for (const { run, standing } of statesByRun(issue, runs)) {
    const open = stretches[0];
    if (open?.standing === standing) stretches[0] = { ...open, last: run, length: open.length + 1 };
    else stretches.unshift({ run, standing, last: run, length: 1 });
  }
  if (stretches.length === 0) return <Empty>There has been no full run yet.</Empty>;
  const link = (run: RunEntry): ReactNode => (
    <Link to={{ view: "issue", subject: issue.id, run: run.id }}>{moment(run.started)}</Link>
  );
  return (
    <Paged name="stretches" items={stretches} step={10}>
      {(shown) => (
        <ol className="rows card">
          {shown.map(({ run, standing, last, length }) => (
            <li key={run.id}>
              <Tag term={standingTerm(standing)} /> in {count(length, "run")}: {link(run)}
              {length > 1 && <> to {link(last)}</>}
            </li>
          ))}
        </ol>
      )}
    </Paged>
  );
}
