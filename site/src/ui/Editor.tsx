import { useId, useRef, type ClipboardEvent, type ReactNode } from "react";
import { lineNumbers } from "../text/lines";

/** A text box turns each CR into a line feed, so there this symbol stands for one. */
const CR_SYMBOL = "␍";

interface Props {
  label: string;
  value: string;
  rows: number;
  /** Whether it has a button for the CR, which no key types. */
  offersCr?: boolean;
  onChange: (value: string) => void;
}

/** A text box with line numbers, which keeps the CRs that are pasted or linked into it. */
export function Editor({ label, value, rows, offersCr, onChange }: Props): ReactNode {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const gutter = useRef<HTMLPreElement>(null);
  const insert = (text: string): void => {
    const area = box.current;
    if (!area) return;
    area.focus();
    area.setRangeText(
      text.replaceAll("\r", CR_SYMBOL),
      area.selectionStart,
      area.selectionEnd,
      "end",
    );
    area.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData.getData("text/plain");
    if (!text.includes("\r")) return;
    event.preventDefault();
    insert(text);
  };
  return (
    <div className="field editor">
      <label htmlFor={id}>{label}</label>
      {offersCr && (
        <button type="button" onClick={() => insert("\r")}>
          Insert a CR
        </button>
      )}
      <div className="numbered">
        <pre ref={gutter} aria-hidden>
          {lineNumbers(value).join("\n")}
        </pre>
        <textarea
          id={id}
          ref={box}
          rows={rows}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          value={value.replaceAll("\r", CR_SYMBOL)}
          onChange={(event) => onChange(event.target.value.replaceAll(CR_SYMBOL, "\r"))}
          onPaste={paste}
          onScroll={(event) => gutter.current?.scrollTo(0, event.currentTarget.scrollTop)}
        />
      </div>
    </div>
  );
}
