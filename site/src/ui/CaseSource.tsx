import type { ReactNode } from "react";
import type { Evidence, Input, Mark, Setting } from "../data/generated/types";
import { Source } from "./Source";
import { Text } from "./Text";

interface Props {
  input: Input;
  setting?: Setting;
  mark?: Mark | null;
}

/** An input, and past the parse suite the rest of its case. */
export function CaseSource({ input, setting, mark }: Props): ReactNode {
  const source = <Source input={input} mark={mark} />;
  if (setting?.schema == null) return source;
  const part = (label: string, text: string | null | undefined): ReactNode =>
    text != null && (
      <Labelled label={label}>
        <Source input={{ input: text }} />
      </Labelled>
    );
  return (
    <>
      {part("Schema", setting.schema)}
      <Labelled label="Operation">{source}</Labelled>
      {part("Variables", setting.variables)}
      {part("Operation name", setting.operation_name)}
    </>
  );
}

export function EvidenceList({ evidence }: { evidence: Evidence[] }): ReactNode {
  return evidence.map(({ label, text }, index) => (
    <Labelled key={index} label={label}>
      <Source input={{ input: text }} size="long" />
    </Labelled>
  ));
}

function Labelled({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <figure className="part">
      <figcaption>
        <Text>{label}</Text>
      </figcaption>
      {children}
    </figure>
  );
}
