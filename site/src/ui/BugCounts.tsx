import type { ReactNode } from "react";
import type { Summary } from "../data/generated/types";
import { bugCounts, doubtAbout } from "../data/ranking";
import type { Parser } from "../data/runs";
import { SEVERITIES } from "../data/vocabulary";
import { count } from "../text/wording";
import { Link } from "./Link";
import { NotJudged } from "./Verdicts";

/** A parser's bugs by severity. Each count leads to its findings. */
export function BugCounts({ parser, summary }: { parser: Parser; summary: Summary }): ReactNode {
  const counts = bugCounts(parser, summary);
  const found = counts.filter(({ bugs }) => bugs > 0);
  const judged = counts.filter(({ isJudged }) => isJudged);
  const doubt = doubtAbout(parser, summary);
  return (
    <div>
      <p className="tags">
        {found.map(({ severity, bugs, filters }) => {
          const { tone, meaning, counted } = SEVERITIES[severity];
          const to = { view: "findings", run: summary.id, ...filters } as const;
          return (
            <Link key={severity} className={`tag ${tone}`} title={meaning} to={to}>
              {count(bugs, ...counted)}
            </Link>
          );
        })}
        {found.length === 0 && !doubt && <span className="muted">none found</span>}
      </p>
      {doubt && <NotJudged why={doubt} />}
      {judged.length === 1 && judged[0]?.severity === "crash" && !doubt && (
        <small>judged on crashes alone</small>
      )}
    </div>
  );
}
