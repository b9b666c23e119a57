import type { ReactNode } from "react";
import type { Input, Mark, Setting } from "../data/generated/types";
import { Source } from "./Source";

interface Props {
  input: Input;
  setting?: Setting;
  mark?: Mark | null;
}

/** An input, and past the parse suite the rest of its case. */
export function CaseSource({ input, setting, mark }: Props): ReactNode {
  const source = <Source input={input} mark={mark} />;
  if (setting?.schema == null) return source;
  const labelled = (label: string, part: ReactNode): ReactNode => (
    <figure className="part">
      <figcaption>{label}</figcaption>
      {part}
    </figure>
  );
  const part = (label: string, text: string | null | undefined): ReactNode =>
    text != null && labelled(label, <Source input={{ input: text }} />);
  return (
    <>
      {part("Schema", setting.schema)}
      {labelled("Operation", source)}
      {part("Variables", setting.variables)}
      {part("Operation name", setting.operation_name)}
    </>
  );
}
