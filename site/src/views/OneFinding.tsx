import type { ReactNode } from "react";
import { files } from "../data/files";
import { findingFor, ownerOf, parserOf } from "../data/findings";
import type { Finding, Summary } from "../data/generated/types";
import { lookUp, parserNamed, rankedParsers, type Shown } from "../data/runs";
import { useFile } from "../data/store";
import { suiteOf, SUITES } from "../data/suites";
import { isLive } from "../data/transport";
import { crateOf } from "../data/versions";
import { CLASSES, GOALS, KINDS, STATES } from "../data/vocabulary";
import { useRoute } from "../route/navigation";
import { bytesOf } from "../text/excerpt";
import { count, shellWord } from "../text/wording";
import { CaseSource } from "../ui/CaseSource";
import { CopyButton, Paged } from "../ui/controls";
import { Diff } from "../ui/Diff";
import { FindingTags } from "../ui/FindingList";
import { Link, ParserLink, WebLink } from "../ui/Link";
import { Loading, Notice, Pending } from "../ui/Notice";
import { Facts, Heading, Section } from "../ui/Page";
import { Source } from "../ui/Source";
import { Tag } from "../ui/Tag";
import { Prose, Text } from "../ui/Text";
import { Verdicts, type VerdictRow } from "../ui/Verdicts";
import { FindingHistory, WithHistory } from "./History";
import { MAX_INPUT_IN_URL } from "./TryInput";

export function OneFinding({ summary, runs }: Shown): ReactNode {
  const { subject: id = "", parser: version } = useRoute();
  const { subject } = SUITES[suiteOf(summary)];
  const first = Object.keys(summary.impls).find((name) => crateOf(name) === parserOf(id));
  const parser = parserNamed(summary, version ?? first);
  const results = useFile(parser ? files.results(summary.id, parser.name) : null);
  const findings = results?.data?.findings;
  const isUnknown = findings && !findingFor(id, findings);
  const registry = useFile(isUnknown ? files.issues() : null);
  if (parser && !findings) return <Pending problems={[results?.problem]} />;
  if (isUnknown && !registry) return <Loading />;

  const finding = findingFor(id, findings ?? [], registry?.data?.issues);
  const history = parser && (
    <Section title="History">
      <WithHistory parser={parser.name} runs={runs}>
        {(points) => <FindingHistory id={finding?.id ?? id} points={points} />}
      </WithHistory>
    </Section>
  );
  const above = (
    <>
      <Link to={{ view: "findings" }}>Findings</Link> / <Text>{id}</Text>
    </>
  );
  if (!parser || !finding) {
    const fixed = parser?.since_previous?.fixed.some((label) => label.id === id);
    return (
      <>
        <Heading title={fixed ? "Fixed in this run" : "Not in this run"} above={above}>
          {fixed
            ? "Its input was replayed, and no longer shows the fault."
            : "This run has no finding with that id."}
        </Heading>
        {history}
      </>
    );
  }

  return (
    <>
      <Heading title={finding.title} above={above} />
      <p className="tags">
        <FindingTags finding={finding} />
        <span>
          in <ParserLink name={parser.name} /> <Text>{parser.version}</Text>
        </span>
      </p>
      {finding.id !== id && (
        <Notice title="Under another id.">
          This run lists <Text>{id}</Text> as part of <Text>{finding.id}</Text>.
        </Notice>
      )}
      <Actions finding={finding} summary={summary} />
      {finding.confirmed_by.length === 0 && summary.witnesses.length > 0 && (
        <Notice title="No second opinion.">This finding rests on the reference alone.</Notice>
      )}
      <div className="with-aside">
        <div>
          <Evidence finding={finding} />
          <Section title={`Every ${subject.toLowerCase()} on this input`}>
            <Verdicts heading={subject} rows={verdictRows(finding, summary)} />
          </Section>
          <Forms finding={finding} />
        </div>
        <div>
          <About finding={finding} summary={summary} />
          {history}
        </div>
      </div>
    </>
  );
}

function Actions({ finding, summary }: { finding: Finding; summary: Summary }): ReactNode {
  const { id, goal, report } = finding;
  const save = (): void => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytesOf(finding) ?? ""]));
    link.download = `${id}.graphql`;
    link.click();
    URL.revokeObjectURL(link.href);
  };
  const input = "input" in finding && finding.input.length <= MAX_INPUT_IN_URL && finding.input;
  return (
    <div className="actions">
      {report && <CopyButton className="primary" label="Copy bug report" text={report} />}
      <CopyButton label="Copy repro command" text={reproCommand(finding, summary)} />
      <button type="button" onClick={save}>
        Save input
      </button>
      {isLive() && suiteOf(finding) === "parse" && input && (
        <Link className="button" to={{ view: "try", input, goal, edition: summary.edition }}>
          Edit and try
        </Link>
      )}
    </div>
  );
}

/** A checkout or a manifest is on the reader's machine, so its path is theirs to fill in. */
function reproCommand(finding: Finding, summary: Summary): string {
  const [command, name] = [`gqlconform repro ${shellWord(finding.id)}`, ownerOf(finding)];
  if (lookUp(summary.impls, name)?.has_manifest) return `${command} --adapter MANIFEST.toml`;
  const adapter = name.replace(/@path.*/s, "@path=DIR").replace(/@git.*/s, "@git=URL");
  return name === crateOf(name) ? command : `${command} --adapter ${shellWord(adapter)}`;
}

function Evidence({ finding }: { finding: Finding }): ReactNode {
  const { recipe, mark, diff, printed } = finding;
  return (
    <>
      <Section title="Input" note={recipe && <Prose>{recipe}</Prose>}>
        <CaseSource input={finding} setting={finding} mark={mark} />
        <Facts
          facts={{
            Expected: <Prose>{finding.expected}</Prose>,
            Seen: <Prose>{finding.seen}</Prose>,
          }}
        />
      </Section>
      {printed != null && (
        <Section title="What it printed">
          <Source input={{ input: printed }} />
        </Section>
      )}
      {diff && suiteOf(finding) !== "parse" && (
        <Section title="Response diff" note="From the expected response (−) to the engine's (+).">
          <Diff diff={diff} />
        </Section>
      )}
      {diff && suiteOf(finding) === "parse" && (
        <Section
          title={printed == null ? "Tree diff" : "Print diff"}
          note={`From the expected tree (−) to ${printed == null ? "the parser's" : "that of the printed text"} (+).`}
        >
          <Diff diff={diff} />
        </Section>
      )}
    </>
  );
}

function Forms({ finding: { forms = [] } }: { finding: Finding }): ReactNode {
  if (forms.length === 0) return null;
  return (
    <Section title="Other forms" note="It is wrong on these inputs for the same reason.">
      <Paged items={forms} step={5}>
        {(shown) =>
          shown.map((form) => (
            <div key={form.id}>
              <h3>
                <Prose limit={240}>{form.title}</Prose>
              </h3>
              <CaseSource input={form} setting={form} />
            </div>
          ))
        }
      </Paged>
    </Section>
  );
}

function About({ finding, summary }: { finding: Finding; summary: Summary }): ReactNode {
  const { known_issue: issue, occurrences, confirmed_by: confirmedBy } = finding;
  return (
    <Section title="About">
      <Facts
        facts={{
          "Spec rule": (
            <WebLink url={finding.spec_url}>
              <Text>{finding.rule}</Text>
            </WebLink>
          ),
          Class: CLASSES[finding.class].meaning,
          "Confirmed by": <Text>{confirmedBy.join(", ") || "nothing but the reference"}</Text>,
          "Known issue": issue ? (
            <Link to={{ view: "issue", subject: issue }}>
              <Text>{issue}</Text>
            </Link>
          ) : (
            STATES.new.meaning
          ),
          Found: (
            <>
              By the <Text>{finding.gate}</Text> gate, on {finding.count > 1 && "about "}
              {count(finding.count, "input")}
              {suiteOf(finding) === "parse" && `, with the entry point for ${GOALS[finding.goal]}`}.
            </>
          ),
          "In your files": occurrences.length > 0 && <Places finding={finding} />,
          Replay: (
            <code>
              <Text>{reproCommand(finding, summary)}</Text>
            </code>
          ),
        }}
      />
    </Section>
  );
}

function Places({ finding }: { finding: Finding }): ReactNode {
  const { occurrences, unlisted_occurrences: unlisted = 0 } = finding;
  return (
    <>
      <Paged items={occurrences} step={5}>
        {(shown) =>
          shown.map(({ path, line }, index) => (
            <p key={index} className="place">
              <Link to={{ view: "file", subject: path, line: String(line) }}>
                <Text>{path}</Text>:{line}
              </Link>
            </p>
          ))
        }
      </Paged>
      {unlisted > 0 && (
        <p className="muted">The run did not keep {count(unlisted, "more place")}.</p>
      )}
    </>
  );
}

/** The reference, the accused, the witnesses, then the rest. */
function verdictRows(finding: Finding, summary: Summary): VerdictRow[] {
  const subject = ownerOf(finding);
  const others = rankedParsers(summary).map(({ name }) => name);
  const names = ["reference", subject, ...summary.witnesses, ...others];
  return [...new Set([...names, ...Object.keys(finding.verdicts)])].flatMap((name) => {
    const verdict = lookUp(finding.verdicts, name);
    if (!verdict) return [];
    const parser = lookUp(summary.impls, name);
    const role = summary.witnesses.includes(name) && "witness";
    const differences = verdict.divergences.map((kind) => (
      <Tag key={kind} term={{ ...KINDS[kind], tone: "bad", glyph: "✗" }} />
    ));
    return {
      ...verdict,
      name,
      aside:
        name === "reference" ? "the judge" : [parser?.version, role].filter(Boolean).join(" · "),
      differences: name === "reference" ? null : differences,
      emphasis: name === subject ? "subject" : undefined,
    };
  });
}
