import type { ReactNode } from "react";
import { clip, splitInvisible } from "../text/invisible";

interface Props {
  children: string;
  limit?: number;
}

/** Any text from the results: cut to a length, with its invisible characters named. */
export function Text({ children, limit = 600 }: Props): ReactNode {
  return splitInvisible(clip(children, limit)).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="invisible">
        {part}
      </span>
    ),
  );
}

/** Text in which backticks set off code, as in Markdown. */
export function Prose({ children, limit = 600 }: Props): ReactNode {
  // Each match leaves its fence and its code between two pieces of text.
  const parts = clip(children, limit).split(/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/s);
  return parts.map((part, index) => {
    if (index % 3 === 1) return null;
    return index % 3 === 0 ? (
      <Text key={index} limit={Infinity}>
        {part}
      </Text>
    ) : (
      <code key={index}>
        <Text limit={Infinity}>{part.replace(/^ (.+) $/s, "$1")}</Text>
      </code>
    );
  });
}
