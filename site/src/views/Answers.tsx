// What "Try an input" shows for the text as it stands.

import { Fragment, type ReactNode } from "react";
import { rankOf } from "../data/findings";
import type { CheckedFinding, CheckedInput, Suite } from "../data/generated/types";
import { judgementOfCheck } from "../data/judgement";
import { sortedBy } from "../data/sorting";
import { SUITES } from "../data/suites";
import { EvidenceList } from "../ui/CaseSource";
import { FaultTags } from "../ui/FindingList";
import { WebLink } from "../ui/Link";
import { Section } from "../ui/Page";
import { Source } from "../ui/Source";
import { Prose, Text } from "../ui/Text";
import { JudgementTags, Verdicts, type VerdictRow } from "../ui/Verdicts";

export function Answers({ suite, checked }: { suite: Suite; checked: CheckedInput }): ReactNode {
  const parsers = Object.entries(checked.parsers);
  const rows = parsers.map(([name, parser]): VerdictRow => ({
    ...parser,
    name,
    aside: parser.version,
    output: parser.response != null && (
      <details>
        <summary>{suite === "plan" ? "Its plan" : "Its response"}</summary>
        <Source input={{ input: parser.response }} size="long" />
      </details>
    ),
    judgement:
      parser.findings.length === 0 ? (
        <JudgementTags judgement={judgementOfCheck(parser, checked)} />
      ) : (
        sortedBy(parser.findings, rankOf).map((finding, index) => (
          <Found key={index} finding={finding} suite={suite} />
        ))
      ),
  }));
  const reference = { ...checked.reference, name: "reference", aside: "the judge" };
  return (
    <>
      <Verdicts heading={SUITES[suite].subject} rows={[reference, ...rows]} />
      {parsers.map(([name, { findings }]) => (
        <Fragment key={name}>
          {findings.map(
            ({ evidence = [], title }, index) =>
              evidence.length > 0 && (
                <Section key={index} title="Evidence" note={<Prose>{`${name}: ${title}`}</Prose>}>
                  <EvidenceList evidence={evidence} />
                </Section>
              ),
          )}
        </Fragment>
      ))}
    </>
  );
}

function Found({ finding, suite }: { finding: CheckedFinding; suite: Suite }): ReactNode {
  return (
    <p className="tags">
      <FaultTags fault={{ ...finding, suite }} />
      <small>
        <Prose>{finding.title}</Prose> (line {finding.line},{" "}
        <WebLink url={finding.spec_url}>
          <Text>{finding.rule}</Text>
        </WebLink>
        ).{finding.known_issue && <Text>{` On record as ${finding.known_issue}.`}</Text>}
      </small>
    </p>
  );
}
