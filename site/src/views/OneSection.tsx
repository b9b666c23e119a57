import type { ReactNode } from "react";
import { worstFirst } from "../data/findings";
import { sectionResult, type SectionResult } from "../data/rules";
import type { Shown } from "../data/runs";
import { suiteOf, SUITES } from "../data/suites";
import { useRoute } from "../route/navigation";
import { plain } from "../text/invisible";
import { count, number } from "../text/wording";
import { Filter, namesAsOptions } from "../ui/Filters";
import { FindingList } from "../ui/FindingList";
import { Link } from "../ui/Link";
import { Heading, Section } from "../ui/Page";
import { WithEngines } from "./SuiteMatrix";

/** What is behind a row or a cell of a suite's matrix. */
export function OneSection({ summary }: Shown): ReactNode {
  const { subject: section = "", parser: chosen } = useRoute();
  return (
    <>
      <Heading
        title={section || "Section"}
        above={<Link to={{ view: "matrix" }}>Spec matrix</Link>}
      />
      <div className="filters">
        <Filter
          label={SUITES[suiteOf(summary)].subject}
          name="parser"
          options={namesAsOptions(Object.keys(summary.impls))}
        />
      </div>
      <WithEngines summary={summary}>
        {(columns) =>
          columns
            .filter(({ parser }) => !chosen || parser.name === chosen)
            .map(({ parser, results }) => {
              const result = sectionResult(parser, results, section);
              return (
                <Section key={parser.name} title={plain(parser.name)} note={accountOf(result)}>
                  {result.findings.length > 0 && (
                    <FindingList
                      name={parser.name}
                      findings={worstFirst(result.findings)}
                      step={chosen ? 25 : 5}
                    />
                  )}
                </Section>
              );
            })
        }
      </WithEngines>
    </>
  );
}

function accountOf({ standing, findings, tally: { passed, total } }: SectionResult): string {
  const cases = `It got ${number(passed)} of ${count(total, "case")} about this section right.`;
  if (standing === "untested")
    return "It has neither a finding nor a case filed under this section.";
  if (standing === "passes") return cases;
  if (standing !== "bug-elsewhere") {
    return `${total > 0 ? `${cases} ` : ""}${count(findings.length, "finding cites", "findings cite")} the section.`;
  }
  return findings.length > 0
    ? `${cases} No finding cites the section, as each is listed under its cause. The run does not record which cause failed these cases, so here are all its findings.`
    : `${cases} The run reduced none of the others to a finding.`;
}
