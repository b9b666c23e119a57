import type { ReactNode } from "react";
import { useCheck } from "../data/check";
import { questionOf, useDraft, type Draft } from "../data/draft";
import type { CheckedInput, Suite } from "../data/generated/types";
import { shownSuite, SUITES, takesASchema } from "../data/suites";
import { isLive } from "../data/transport";
import { EDITIONS, GOALS } from "../data/vocabulary";
import { useRoute } from "../route/navigation";
import { lineAt } from "../text/lines";
import { Command, Select } from "../ui/controls";
import { Editor } from "../ui/Editor";
import { Heading, Section } from "../ui/Page";
import { Source } from "../ui/Source";
import { Prose } from "../ui/Text";
import { Answers } from "./Answers";
import { SuiteSwitch } from "./RunBar";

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
  const suite = shownSuite(useRoute(), []);
  const [draft, edit] = useDraft(suite);
  const [answer, askAgain] = useCheck(questionOf(suite, draft));
  const { checked, failure } = answer ?? {};
  const how = checked && suite === "parse" ? ` as ${GOALS[checked.goal]}` : "";
  return (
    <>
      <div className="run-bar">
        <SuiteSwitch shown={suite} />
      </div>
      <Heading title="Try an input">
        Every {SUITES[suite].subject.toLowerCase()} answers as you type.
      </Heading>
      <div className="playground">
        <div>
          <Fields key={suite} suite={suite} draft={draft} edit={edit} />
          {checked && <AsRead input={draft.input} checked={checked} />}
        </div>
        <div aria-busy={!answer}>
          <p className="progress" role="status">
            {checked && `Checked${how}`}
            {!answer &&
              `Checking…${suite === "parse" ? "" : " The first check may have engines to build."}`}
          </p>
          {failure !== undefined && (
            <div className="notice problem" role="alert">
              <strong>Nothing was judged:</strong> <Prose>{failure}</Prose>{" "}
              <button type="button" onClick={askAgain}>
                Ask again
              </button>
            </div>
          )}
          {checked && <Answers suite={suite} checked={checked} />}
        </div>
      </div>
    </>
  );
}

interface FieldsProps {
  suite: Suite;
  draft: Draft;
  edit: (change: Partial<Draft>) => void;
}

function Fields({ suite, draft, edit }: FieldsProps): ReactNode {
  const editor = (label: string, name: keyof Draft, rows: number): ReactNode => (
    <Editor
      label={label}
      value={draft[name]}
      rows={rows}
      offersCr={name === "input"}
      onChange={(value) => edit({ [name]: value })}
    />
  );
  if (takesASchema(suite)) {
    return (
      <>
        {editor(suite === "plan" ? "Supergraph" : "Schema", "schema", 9)}
        {editor("Operation", "input", 7)}
        {editor("Variables, as JSON", "variables", 2)}
        <label className="field">
          Operation name, if there are several
          <input
            type="text"
            value={draft.operation}
            onChange={(event) => edit({ operation: event.target.value })}
          />
        </label>
      </>
    );
  }
  if (suite === "schema") return editor("Schema", "input", 14);
  return (
    <>
      {editor("GraphQL", "input", 10)}
      <div className="filters wide">
        <Select
          label="Entry point"
          value={draft.goal}
          options={[["", "automatic"], ...Object.entries(GOALS)]}
          onChange={(goal) => edit({ goal })}
        />
        <Select
          label="Edition"
          value={draft.edition || "September2025"}
          options={Object.entries(EDITIONS)}
          onChange={(edition) => edit({ edition })}
        />
      </div>
    </>
  );
}

function AsRead({ input, checked }: { input: string; checked: CheckedInput }): ReactNode {
  const { offset } = checked.reference;
  return (
    <Section
      title="As it was sent"
      note={
        offset != null && `The mark on line ${lineAt(input, offset)} is where the reference stops.`
      }
    >
      <Source input={{ input }} mark={offset == null ? null : { start: offset, end: offset }} />
    </Section>
  );
}
