import type { ReactNode } from "react";
import type { Term } from "../data/vocabulary";

export function Tag({ term }: { term: Term }): ReactNode {
  return (
    <span className={`tag ${term.tone}`} title={term.meaning}>
      {term.glyph && <span aria-hidden>{term.glyph} </span>}
      {term.label}
    </span>
  );
}

/** A bar that repeats a figure beside it. `share` is from 0 to 1. */
export function Meter({ share }: { share: number }): ReactNode {
  return (
    <span className="meter" aria-hidden>
      <span style={{ width: `${Math.max(0, Math.min(share, 1)) * 100}%` }} />
    </span>
  );
}
