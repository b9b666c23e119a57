import { useMemo, useState, type ReactNode } from "react";
import { useCheck } from "../data/check";
import type { CheckedInput } from "../data/generated/types";
import { isLive } from "../data/transport";
import { CLASSES, EDITIONS, GOALS, KINDS } from "../data/vocabulary";
import { adjust, useRoute } from "../route/navigation";
import { Command, Select } from "../ui/controls";
import { WebLink } from "../ui/Link";
import { Loading } from "../ui/Notice";
import { Heading, Section } from "../ui/Page";
import { Source } from "../ui/Source";
import { Tag } from "../ui/Tag";
import { Prose, Text } from "../ui/Text";
import { Verdicts, type VerdictRow } from "../ui/Verdicts";

export const MAX_INPUT_IN_URL = 4000;
const EXAMPLE = "query ($id: ID) {\n  user(id: $id) {\n    name()\n  }\n}";

export function TryInput(): ReactNode {
  if (isLive()) return <Playground />;
  return (
    <div className="welcome">
      <Heading title="Try an input">
        This copy of the dashboard is static, so it has no parsers to ask. Your terminal has.
      </Heading>
      <Section title="Check a file" note="It prints every parser's answer beside the reference's.">
        <Command>gqlconform check query.graphql</Command>
      </Section>
      <Section
        title="Or type here"
        note="Open the address that this prints, and come back to this tab."
      >
        <Command>gqlconform serve</Command>
      </Section>
    </div>
  );
}

function Playground(): ReactNode {
  const { input: linked, goal, edition } = useRoute();
  // Holds what the URL can't: an empty input, or a long one.
  const [typed, setTyped] = useState(EXAMPLE);
  const input = linked ?? typed;
  const answer = useCheck({ input, goal, edition });
  const { question, checked, failure } = answer ?? {};
  const current =
    question?.input === input && question.goal === goal && question.edition === edition;
  const type = (text: string): void => {
    setTyped(text);
    adjust({ input: text.length <= MAX_INPUT_IN_URL ? text : "" });
  };
  return (
    <>
      <Heading title="Try an input">Every parser answers as you type.</Heading>
      <div className="playground">
        <div>
          <label className="field">
            GraphQL
            <textarea
              rows={10}
              spellCheck={false}
              autoCapitalize="off"
              autoCorrect="off"
              value={input}
              onChange={(event) => type(event.target.value)}
            />
          </label>
          <div className="filters wide">
            <Select
              label="Entry point"
              value={goal}
              options={[["", "automatic"], ...Object.entries(GOALS)]}
              onChange={(value) => adjust({ goal: value })}
            />
            <Select
              label="Edition"
              value={edition ?? "September2025"}
              options={Object.entries(EDITIONS)}
              onChange={(value) => adjust({ edition: value })}
            />
          </div>
          {question && checked && <AsRead input={question.input} checked={checked} />}
        </div>
        <div aria-busy={!current}>
          <p className="progress" role="status">
            {current && checked ? `Checked with the entry point for ${GOALS[checked.goal]}` : ""}
            {!current && "Checking…"}
          </p>
          {!answer && <Loading />}
          {failure !== undefined && (
            <div className="notice problem" role="alert">
              <strong>The check failed:</strong> <Prose>{failure}</Prose>
            </div>
          )}
          {checked && <Verdicts rows={verdictRows(checked)} />}
        </div>
      </div>
    </>
  );
}

function AsRead({ input, checked }: { input: string; checked: CheckedInput }): ReactNode {
  const { offset } = checked.reference;
  const source = useMemo(
    () => (
      <Source input={{ input }} mark={offset == null ? null : { start: offset, end: offset }} />
    ),
    [input, offset],
  );
  return (
    <Section
      title="As the parsers got it"
      note={offset != null && "The mark is where the reference stops."}
    >
      {source}
    </Section>
  );
}

function verdictRows({ reference, parsers }: CheckedInput): VerdictRow[] {
  const rows = Object.entries(parsers).map(([name, parser]) => ({
    ...parser,
    name,
    aside: parser.version,
    differences: parser.findings.map((finding) => (
      <>
        <Tag term={CLASSES[finding.class]} /> <Tag term={KINDS[finding.kind]} />
        <small>
          <Prose>{finding.title}</Prose> (
          <WebLink url={finding.spec_url}>
            <Text>{finding.rule}</Text>
          </WebLink>
          )
        </small>
      </>
    )),
  }));
  return [{ ...reference, name: "reference", aside: "the judge", differences: null }, ...rows];
}
