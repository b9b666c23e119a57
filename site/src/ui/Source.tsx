import { Fragment, useMemo, type ReactNode } from "react";
import type { Input, Mark } from "../data/generated/types";
import { bytesOf, excerpt } from "../text/excerpt";
import { highlight, type Token } from "../text/highlight";
import { count } from "../text/wording";
import { Text } from "./Text";

const MOST_BYTES = { snippet: 110, full: 2000, long: 20_000 };

interface Props {
  input: Input;
  mark?: Mark | null;
  /** A snippet is short and runs on in one line. A long text, such as a plan, is in small type. */
  size?: keyof typeof MOST_BYTES;
}

/** GraphQL, highlighted, with every character in sight and the offending place marked. */
export function Source({ input, mark = null, size = "full" }: Props): ReactNode {
  const shown = useMemo(() => {
    const bytes = bytesOf(input);
    return bytes && excerpt(bytes, mark, MOST_BYTES[size]);
  }, [input, mark, size]);
  if (!shown) return <p className="muted">The input is damaged: it is not Base64.</p>;

  const { text, bytesBefore, bytesAfter } = shown;
  const tokens = highlight(text);
  const { start, end } = shown.mark ?? { start: text.length, end: text.length };
  const gap = (bytes: number): ReactNode =>
    bytes > 0 && <span className="gap">… {count(bytes, "more byte")} …</span>;
  return (
    <pre className={`source ${size}`}>
      {gap(bytesBefore)}
      {paint(text, tokens, 0, start)}
      {shown.mark && (
        <mark className={start === end ? "point" : undefined}>
          {paint(text, tokens, start, end)}
        </mark>
      )}
      {paint(text, tokens, end, text.length)}
      {gap(bytesAfter)}
      {text === "" && <span className="gap">empty input</span>}
    </pre>
  );
}

function paint(text: string, tokens: Token[], from: number, to: number): ReactNode {
  return tokens.map(({ style, start, end }) => {
    const part = text.slice(Math.max(start, from), Math.min(end, to));
    // Spaces are drawn where they carry meaning, or could not otherwise be seen.
    const trailing = end === text.length ? /(\n| +(?![^\r\n]))/ : /(\n| +(?=[\r\n]))/;
    const drawn = style === "string" ? /(\n| +)/ : trailing;
    return (
      part && (
        <span key={start} className={style}>
          {part.split(drawn).map((piece, index) => (
            <Fragment key={index}>
              {index % 2 === 0 ? (
                <Text limit={Infinity}>{piece}</Text>
              ) : (
                <span className={piece === "\n" ? "newline" : "spaces"}>{piece}</span>
              )}
            </Fragment>
          ))}
        </span>
      )
    );
  });
}
