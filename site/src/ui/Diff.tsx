import type { ReactNode } from "react";
import { count } from "../text/wording";
import { Text } from "./Text";

const MAX_LINES = 300;
const STYLES = new Map([
  ["+", "seen"],
  ["-", "expected"],
  ["@", "hunk"],
]);

/** A unified diff. Each line keeps its sign, so the colours are not needed to read it. */
export function Diff({ diff }: { diff: string }): ReactNode {
  const lines = diff
    .replace(/^--- .*\n\+\+\+ .*\n/, "")
    .trimEnd()
    .split("\n");
  // A hunk from deep in a tree is mostly indentation.
  const indent = lines.reduce(
    (least, line) =>
      line.startsWith("@") ? least : Math.min(least, line.slice(1).search(/[^ ]|$/)),
    Infinity,
  );
  const outdent = (line: string): string =>
    line.startsWith("@") ? line : `${line.charAt(0)} ${line.slice(1 + indent)}`;
  return (
    <pre className="source diff">
      {lines.slice(0, MAX_LINES).map((line, index) => (
        <span key={index} className={STYLES.get(line.charAt(0))}>
          <Text>{`${outdent(line)}\n`}</Text>
        </span>
      ))}
      {lines.length > MAX_LINES && (
        <span className="hunk">… {count(lines.length - MAX_LINES, "more line")} …</span>
      )}
    </pre>
  );
}
