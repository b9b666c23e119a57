import { useEffect, useId, useState, type ReactNode } from "react";
import { useRemembered } from "../route/navigation";
import { plain } from "../text/invisible";
import { number } from "../text/wording";
import { Text } from "./Text";

export type Option = readonly [value: string, label: string];

interface SelectProps {
  label: string;
  value: string | undefined;
  options: Option[];
  onChange: (value: string) => void;
}

export function Select({ label, value = "", options, onChange }: SelectProps): ReactNode {
  const id = useId();
  // A URL may hold a value that is not on offer. The control must not claim another.
  const offered = options.some(([option]) => option === value);
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value)}>
        {(offered ? options : [[value, value], ...options]).map(([option, text]) => (
          <option key={option} value={option}>
            {plain(text)}
          </option>
        ))}
      </select>
    </div>
  );
}

interface CopyProps {
  label: string;
  text: string;
  className?: string;
}

export function CopyButton({ label, text, className }: CopyProps): ReactNode {
  const [outcome, setOutcome] = useState<"none" | "copied" | "refused">("none");
  useEffect(() => {
    if (outcome !== "copied") return undefined;
    const timer = setTimeout(() => setOutcome("none"), 2500);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copied");
    } catch {
      // A page on plain HTTP has no clipboard.
      setOutcome("refused");
    }
  };
  return (
    <>
      <span className="copy">
        <button type="button" className={className} onClick={() => void copy()}>
          {label}
        </button>
        <span role="status">{outcome === "copied" && "✓ Copied"}</span>
      </span>
      {outcome === "refused" && (
        <label className="field by-hand">
          The browser keeps this page from the clipboard. Copy it from here:
          <textarea readOnly autoFocus value={text} onFocus={(event) => event.target.select()} />
        </label>
      )}
    </>
  );
}

export function Command({ children }: { children: string }): ReactNode {
  return (
    <div className="command">
      <code>
        <Text limit={2000}>{children}</Text>
      </code>
      <CopyButton label="Copy" text={children} />
    </div>
  );
}

interface PagedProps<T> {
  /** Tells it from the view's other lists, so that Back opens it as far as it was. */
  name: string;
  items: T[];
  step: number;
  children: (shown: T[]) => ReactNode;
}

/** Draws the start of a long list, and more on request. */
export function Paged<T>({ name, items, step, children }: PagedProps<T>): ReactNode {
  const [opened, setOpened] = useRemembered(`list ${name}`, { limit: step, of: items.length });
  // Another list starts short again, so that filtering stays quick.
  const limit = opened.of === items.length ? opened.limit : step;
  return (
    <>
      {children(items.slice(0, limit))}
      {items.length > limit && (
        <button
          type="button"
          className="more"
          onClick={() => setOpened({ limit: limit * 4, of: items.length })}
        >
          Show more ({number(items.length - limit)} left)
        </button>
      )}
    </>
  );
}

interface DisclosureProps {
  /** As for `Paged`. */
  name: string;
  summary: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

export function Disclosure({
  name,
  summary,
  startsOpen = false,
  children,
}: DisclosureProps): ReactNode {
  const [isOpen, setOpen] = useRemembered(`disclosure ${name}`, startsOpen);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
