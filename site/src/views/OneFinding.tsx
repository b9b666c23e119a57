import type { ReactNode } from "react";
import { folderOnDisk, reproCommand } from "../data/commands";
import { files } from "../data/files";
import { findingFor, ownerOf, parserOf, severityOf } from "../data/findings";
import type { Finding, Summary } from "../data/generated/types";
import { judgementOfWitness, judgementOn } from "../data/judgement";
import { rankedParsers } from "../data/ranking";
import { counterpart, lookUp, parserNamed, type Shown } from "../data/runs";
import { useFile } from "../data/store";
import { suiteOf, SUITES } from "../data/suites";
import { classTerm, GOALS, SEVERITIES, STATES } from "../data/vocabulary";
import { useRoute } from "../route/navigation";
import { count } from "../text/wording";
import { Effect, OnRecord } from "../ui/Background";
import { CaseSource, EvidenceList } from "../ui/CaseSource";
import { Paged } from "../ui/controls";
import { Diff } from "../ui/Diff";
import { FaultTags, FindingTags } from "../ui/FindingList";
import { Link, ParserLink, WebLink } from "../ui/Link";
import { Loading, Notice, Pending } from "../ui/Notice";
import { Facts, Heading, Section } from "../ui/Page";
import { Source } from "../ui/Source";
import { Prose, Text } from "../ui/Text";
import { JudgementTags, Verdicts, type VerdictRow } from "../ui/Verdicts";
import { FindingActions } from "./FindingActions";
import { FindingHistory, WithHistory } from "./History";
import { MissingFinding } from "./MissingFinding";

export function OneFinding({ summary, runs }: Shown): ReactNode {
  const { subject: id = "", parser: version } = useRoute();
  const { subject } = SUITES[suiteOf(summary)];
  const parser = version ? parserNamed(summary, version) : counterpart(summary, parserOf(id));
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
    return (
      <MissingFinding id={id} parser={parser} above={above}>
        {history}
      </MissingFinding>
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
      <Effect effect={finding.background?.effect} />
      <FindingActions finding={finding} summary={summary} />
      {finding.confirmed_by.length === 0 && summary.witnesses.length > 0 && (
        <Notice title="No second opinion.">This finding rests on the reference alone.</Notice>
      )}
      <div className="with-aside">
        <div>
          <Case finding={finding} />
          {finding.background && <OnRecord background={finding.background} />}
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

function Case({ finding }: { finding: Finding }): ReactNode {
  const { recipe, mark, diff, printed, evidence = [] } = finding;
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
      {evidence.length > 0 && (
        <Section title="Evidence">
          <EvidenceList evidence={evidence} />
        </Section>
      )}
    </>
  );
}

function Forms({ finding: { forms = [] } }: { finding: Finding }): ReactNode {
  if (forms.length === 0) return null;
  return (
    <Section title="Other forms" note="It is wrong on these inputs for the same reason.">
      <Paged name="forms" items={forms} step={5}>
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
          Severity: SEVERITIES[severityOf(finding)].meaning,
          Class: classTerm(finding.class, finding.suite).meaning,
          "Shows in": finding.shows_in?.map((goal) => GOALS[goal]).join(" and "),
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
              <Text>{reproCommand(finding.id, ownerOf(finding), summary, folderOnDisk())}</Text>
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
      <Paged name="places" items={occurrences} step={5}>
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
  return [...new Set([...names, ...Object.keys(finding.verdicts)])].flatMap(
    (name): VerdictRow | [] => {
      const verdict = lookUp(finding.verdicts, name);
      if (!verdict) return [];
      const parser = parserNamed(summary, name);
      const role = summary.witnesses.includes(name) && "witness";
      const row = { ...verdict, name, aside: [parser?.version, role].filter(Boolean).join(" · ") };
      if (name === "reference") return { ...row, aside: "the judge" };
      if (name !== subject) {
        const judged = parser ? judgementOn(finding, parser) : judgementOfWitness(finding, name);
        return { ...row, judgement: <JudgementTags judgement={judged} /> };
      }
      const judgement = (
        <p className="tags">
          <FaultTags fault={finding} />
        </p>
      );
      return { ...row, judgement, emphasis: "subject" };
    },
  );
}
