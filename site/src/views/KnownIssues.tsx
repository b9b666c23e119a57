import type { ReactNode } from "react";
import { folderOnDisk, triageCommand } from "../data/commands";
import { files } from "../data/files";
import { allFindings, filterFindings, NEW_OR_REGRESSED, worstFirst } from "../data/findings";
import type { KnownIssueEntry, Summary } from "../data/generated/types";
import {
  ISSUE_FILTERS,
  listIssues,
  STANDINGS,
  standingTerm,
  statesByRun,
  statesIn,
  type StateInRun,
} from "../data/issues";
import type { Shown } from "../data/runs";
import { useFile, useResults } from "../data/store";
import { suiteOf, SUITES } from "../data/suites";
import { NOT_REPLAYED, SEVERITIES, STATES } from "../data/vocabulary";
import { useRoute } from "../route/navigation";
import { count, number, runLabel } from "../text/wording";
import { Command, Paged } from "../ui/controls";
import { Filter, namesAsOptions, optionsOf, Search } from "../ui/Filters";
import { FindingList } from "../ui/FindingList";
import { Link, WebLink } from "../ui/Link";
import { Empty, Loading, Pending, Problems } from "../ui/Notice";
import { Heading, Section, Table } from "../ui/Page";
import { Tag } from "../ui/Tag";
import { Prose, Text } from "../ui/Text";

const RECENT_RUNS = 10;

export function KnownIssues({ summary, runs }: Shown): ReactNode {
  const registry = useFile(files.issues());
  return (
    <>
      <Heading title="Known issues">
        Faults that are on record. Each run replays their inputs, so a fix or a regression shows at
        once.
      </Heading>
      {registry?.data ? (
        <Registry issues={registry.data.issues} summary={summary} runs={runs} />
      ) : (
        <Pending problems={[registry?.problem]} />
      )}
    </>
  );
}

function Registry({ issues, summary, runs }: Shown & { issues: KnownIssueEntry[] }): ReactNode {
  const route = useRoute();
  const all = listIssues(issues, summary, {});
  const matching = listIssues(issues, summary, route);
  const isFiltered = ISSUE_FILTERS.some((name) => route[name]);
  const parsers = new Set(
    [...all.map(({ parser }) => parser), ...Object.keys(summary.impls)].sort(),
  );
  return (
    <>
      <div className="filters" role="search">
        <Search placeholder="Title, id, input, note or file" />
        <Filter
          label={SUITES[suiteOf(summary)].subject}
          name="parser"
          options={namesAsOptions(parsers)}
        />
        {all.every(({ severity }) => severity) && (
          <Filter label="Severity" name="severity" options={optionsOf(SEVERITIES)} />
        )}
        <Filter
          label="In this run"
          name="status"
          options={STANDINGS.map((it) => [it, standingTerm(it).label])}
        />
        <Filter
          label="Listed as"
          name="listed"
          options={namesAsOptions(["open", "fixed", "wontfix"])}
        />
      </div>
      {!route.status && !route.listed && <Unrecorded summary={summary} />}
      <Section title="On record">
        <p className="note tally">
          <strong role="status">
            {isFiltered && `${number(matching.length)} of `}
            {count(all.length, "issue")}
          </strong>
          {STANDINGS.map((status) => {
            const { length } = listIssues(issues, summary, { ...route, status });
            const { tone, label, meaning } = standingTerm(status);
            return (
              length > 0 && (
                <Link
                  key={status}
                  className={`tag ${tone}`}
                  title={meaning}
                  to={{ ...route, status }}
                >
                  {number(length)} {label}
                </Link>
              )
            );
          })}
          {isFiltered && <Link to={{ view: "issues" }}>Clear the filters</Link>}
        </p>
        {matching.length === 0 ? (
          <Empty>
            {all.length > 0 ? "No issue matches." : "No issue of this suite is on record."}
          </Empty>
        ) : (
          <Paged name="issues" items={matching} step={25}>
            {(shown) => (
              <Table
                className="issues stacks"
                columns={["Issue", "This run", "Full runs, oldest first"]}
              >
                {shown.map((issue) => (
                  <Row key={issue.id} issue={issue} summary={summary} runs={runs} />
                ))}
              </Table>
            )}
          </Paged>
        )}
      </Section>
    </>
  );
}

/** The run's bugs that no open issue covered. */
function Unrecorded({ summary }: { summary: Summary }): ReactNode {
  const { q, parser, severity } = useRoute();
  const owners = Object.entries(summary.impls).flatMap(([name, it]) =>
    it.new_bugs > 0 ? name : [],
  );
  const results = useResults(summary.id, owners);
  if (!results) return <Loading />;
  const filters = { q, parser, severity, class: "bug", status: NEW_OR_REGRESSED };
  const bugs = worstFirst(filterFindings(allFindings(results.byParser.values()), filters));
  return (
    <>
      <Problems problems={results.problems} />
      {bugs.length > 0 && (
        <Section
          title={`New or regressed: ${count(bugs.length, "bug")}`}
          note="No open issue covered these when the run was made."
        >
          <FindingList findings={bugs} step={5} />
          <Command>{triageCommand(summary, folderOnDisk())}</Command>
        </Section>
      )}
    </>
  );
}

function Row({ issue, summary, runs }: Shown & { issue: KnownIssueEntry }): ReactNode {
  const states = statesIn(summary, issue);
  return (
    <tr>
      <th scope="row">
        <Link className="title" to={{ view: "issue", subject: issue.id }}>
          <Prose limit={240}>{issue.title}</Prose>
        </Link>
        <small className="tags">
          {issue.severity && <Tag term={SEVERITIES[issue.severity]} />}
          <span>
            <Text>{`${issue.parser} · ${issue.id} · listed as ${issue.status}`}</Text>
          </span>
          {issue.upstream && <WebLink url={issue.upstream}>upstream</WebLink>}
        </small>
      </th>
      <td data-label="This run">
        <div>
          {states.length === 0 && <Tag term={NOT_REPLAYED} />}
          {states.map(({ state, impl }, index) => (
            <p key={index}>
              <Tag term={STATES[state]} />
              {impl && (
                <small>
                  in <Text>{impl}</Text>
                </small>
              )}
            </p>
          ))}
        </div>
      </td>
      <td data-label="Full runs">
        <Strip states={statesByRun(issue, runs).slice(-RECENT_RUNS)} />
      </td>
    </tr>
  );
}

function Strip({ states }: { states: StateInRun[] }): ReactNode {
  if (states.length === 0) return <span className="muted">none yet</span>;
  const label = states.map(({ standing }) => standingTerm(standing).label).join(", ");
  return (
    <span className="strip" role="img" aria-label={label}>
      {states.map(({ run, standing }) => {
        const { tone, glyph, label } = standingTerm(standing);
        return (
          <span key={run.id} className={`tag ${tone}`} title={`${runLabel(run)}: ${label}`}>
            {glyph}
          </span>
        );
      })}
    </span>
  );
}
