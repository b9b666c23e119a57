import type { ReactNode } from "react";
import { folderOnDisk, runCommand } from "../data/commands";
import { allFindings, filterFindings, worstFirst } from "../data/findings";
import type { FilesAccount, Outcomes, Remarks, Summary } from "../data/generated/types";
import { filesOf, type UserFile } from "../data/places";
import { rankedParsers } from "../data/ranking";
import type { Shown } from "../data/runs";
import { useResults } from "../data/store";
import { suiteOf, SUITES, takesASchema } from "../data/suites";
import { useRoute } from "../route/navigation";
import { count, number, runLabel } from "../text/wording";
import { Command, Disclosure, Paged } from "../ui/controls";
import { Filter, namesAsOptions } from "../ui/Filters";
import { Link, ParserLink } from "../ui/Link";
import { Empty, Loading, Notice, ProblemNotice } from "../ui/Notice";
import { Heading, Section, Table } from "../ui/Page";
import { Prose, Text } from "../ui/Text";

const FAULTS = [
  ["wrongly_rejected", "Wrongly rejected"],
  ["wrongly_accepted", "Wrongly accepted"],
  ["misread", "Misread"],
  ["died", "Died"],
] as const;

export function YourFiles({ summary, runs }: Shown): ReactNode {
  const account = summary.files;
  if (!account) return <NoFiles summary={summary} runs={runs} />;
  const { subject } = SUITES[suiteOf(summary)];
  const { documents, distinct, files, invalid, with_made_up_variables: madeUp } = account;
  const parsers = rankedParsers(summary);
  const unnamed = parsers.flatMap(({ name, files }) =>
    files?.without_a_finding.count ? [[name, files.without_a_finding] as const] : [],
  );
  return (
    <>
      <Heading title="Your files">
        {count(documents, "document")} in {count(files, "file")}
        {distinct < documents && `, ${number(distinct)} of them distinct`}.{" "}
        {invalid.count > 0
          ? `${count(invalid.count, "is", "are")} not valid, and ought to be rejected.`
          : "The reference finds no error in them."}
        {madeUp > 0 && ` Variables were made up for ${number(madeUp)}.`}
      </Heading>
      <Table
        className="outcomes stacks"
        columns={[subject, "Agreed", ...FAULTS.map(([, label]) => label), "Not judged"]}
      >
        {parsers.map(({ name, files }) => files && <Row key={name} name={name} counts={files} />)}
      </Table>
      <Caps account={account} />
      <Section title="Files to look at">
        <div className="filters">
          <Filter
            label={`Findings of which ${subject.toLowerCase()}`}
            name="parser"
            options={namesAsOptions(parsers.map(({ name }) => name))}
          />
        </div>
        <WithFiles summary={summary} account={account}>
          {(files) => <FileList files={files} />}
        </WithFiles>
      </Section>
      {unnamed.length > 0 && (
        <Section
          title="Wrong for a cause that an earlier suite names"
          note="Run the parse suite, and then the validate suite, on these files to get the findings."
        >
          {unnamed.map(([name, remarks]) => (
            <Group key={name} heading={name} isOpen group={remarks} />
          ))}
        </Section>
      )}
      {account.passed_over.length > 0 && (
        <Section title="Passed over" note="Nothing here was judged.">
          {account.passed_over.map((group) => (
            <Group
              key={group.reason}
              heading={group.reason}
              isOpen={group.may_be_graphql}
              group={group}
            />
          ))}
        </Section>
      )}
    </>
  );
}

export function NoFiles({ summary, runs }: Shown): ReactNode {
  const suite = suiteOf(summary);
  const other = runs.find((run) => run.has_files);
  const paths = takesASchema(suite) ? "src/ --schema schema.graphql" : "src/";
  return (
    <div className="welcome">
      <Heading title="This run was given no files">
        {other ? (
          <>
            The latest that was is of{" "}
            <Link to={{ view: "files", run: other.id }}>{runLabel(other)}</Link>.
          </>
        ) : (
          "Name your own files or folders, and this page shows how each of their documents fared."
        )}
      </Heading>
      <Command>{`${runCommand(suite, folderOnDisk())} ${paths}`}</Command>
    </div>
  );
}

export function Caps({ account }: { account: FilesAccount }): ReactNode {
  return (
    account.caps.length > 0 && (
      <Notice title="Not every place is listed.">
        <Prose limit={2000}>{account.caps.join(" ")}</Prose>
      </Notice>
    )
  );
}

interface WithFilesProps {
  summary: Summary;
  account: FilesAccount;
  children: (files: UserFile[]) => ReactNode;
}

/** Loads the findings, and keeps those of the route's parser, if it names one. */
export function WithFiles({ summary, account, children }: WithFilesProps): ReactNode {
  const { parser } = useRoute();
  const results = useResults(summary.id, Object.keys(summary.impls));
  if (!results) return <Loading />;
  const findings = filterFindings(allFindings(results.byParser.values()), { parser });
  return (
    <>
      {results.problems.map((problem) => (
        <ProblemNotice key={problem.path} problem={problem} />
      ))}
      {children(filesOf(account, worstFirst(findings)))}
    </>
  );
}

function Row({ name, counts }: { name: string; counts: Outcomes }): ReactNode {
  const reasons = Object.entries(counts.not_judged);
  return (
    <tr>
      <th scope="row">
        <ParserLink name={name} />
      </th>
      <td data-label="Agreed">{number(counts.agreed)}</td>
      {FAULTS.map(([key, label]) => (
        <td key={key} data-label={label} className={counts[key] > 0 ? undefined : "none"}>
          {counts[key] > 0 ? <span className="tag bad">{number(counts[key])}</span> : 0}
        </td>
      ))}
      <td data-label="Not judged" className={reasons.length > 0 ? undefined : "none"}>
        <div>
          {reasons.length === 0 && 0}
          {reasons.map(([reason, documents]) => (
            <p key={reason}>
              <span className="tag warn">{number(documents)}</span>{" "}
              <span className="muted">
                <Text>{reason}</Text>
              </span>
            </p>
          ))}
        </div>
      </td>
    </tr>
  );
}

function FileList({ files }: { files: UserFile[] }): ReactNode {
  const { parser } = useRoute();
  if (files.length === 0) return <Empty>No file shows a finding or has an error.</Empty>;
  return (
    <Paged name="files" items={files} step={25}>
      {(shown) => (
        <ul className="rows files card">
          {shown.map(({ path, lines }) => {
            const findings = new Set(lines.flatMap((line) => line.findings)).size;
            const errors = lines.flatMap((line) => line.errors).length;
            const gaps = lines.flatMap((line) => line.gaps).length;
            return (
              <li key={path}>
                <Link className="title" to={{ view: "file", subject: path, parser }}>
                  <Text>{path}</Text>
                </Link>
                <p className="tags">
                  {findings > 0 && <span className="tag bad">{count(findings, "finding")}</span>}
                  {errors > 0 && <span className="tag info">{number(errors)} not valid</span>}
                  {gaps > 0 && <span className="tag warn">{number(gaps)} not read</span>}
                </p>
              </li>
            );
          })}
        </ul>
      )}
    </Paged>
  );
}

interface GroupProps {
  heading: string;
  isOpen: boolean;
  group: Remarks;
}

function Group({ heading, isOpen, group }: GroupProps): ReactNode {
  const unlisted = group.count - group.listed.length;
  return (
    <Disclosure
      name={heading}
      startsOpen={isOpen}
      summary={<Text>{`${heading} (${number(group.count)})`}</Text>}
    >
      <Paged name={heading} items={group.listed} step={10}>
        {(shown) => (
          <ul className="rows card">
            {shown.map(({ path, line, message }, index) => (
              <li key={index}>
                <code>
                  <Text>{line == null ? path : `${path}:${line}`}</Text>
                </code>{" "}
                <Prose>{message}</Prose>
              </li>
            ))}
          </ul>
        )}
      </Paged>
      {unlisted > 0 && <p className="note">The run did not keep the other {number(unlisted)}.</p>}
    </Disclosure>
  );
}
