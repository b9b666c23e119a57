import type { ReactNode } from "react";
import { compareCases } from "../data/comparison";
import { files } from "../data/files";
import type { CaseEntry } from "../data/generated/types";
import { useFile } from "../data/store";
import { plain } from "../text/invisible";
import { count } from "../text/wording";
import { Paged } from "../ui/controls";
import { Link } from "../ui/Link";
import { Empty, Pending } from "../ui/Notice";
import { Section, Table } from "../ui/Page";
import { Text } from "../ui/Text";
import type { HeadedSide } from "./Comparison";

const TITLE = "Rules on which they differ";

/** The corpus cases that one side of a comparison fails and the other passes. */
export function CaseChanges({ from, to }: { from: HeadedSide; to: HeadedSide }): ReactNode {
  // Without a score the corpus did not run to its end, and a case with no finding may be untried.
  const corpusOf = ({ parser, summary }: HeadedSide) =>
    summary.corpus && parser.score != null ? files.corpus(summary.corpus) : null;
  const [before, after] = [useFile(corpusOf(from)), useFile(corpusOf(to))];
  if (!corpusOf(from) || !corpusOf(to)) {
    return (
      <Section title={TITLE}>
        <Empty>Not compared: the two were not both judged on the whole corpus.</Empty>
      </Section>
    );
  }
  if (!before?.data || !after?.data)
    return <Pending problems={[before?.problem ?? after?.problem]} />;

  const { shared, rules } = compareCases(
    { ...from, corpus: before.data },
    { ...to, corpus: after.data },
  );
  const cell = ({ parser, summary }: HeadedSide, rule: string, cases: CaseEntry[]): ReactNode => (
    <td>
      {cases.length === 0 ? (
        <span className="muted">none</span>
      ) : (
        <Link
          className="tag bad"
          to={{ view: "rule", subject: rule, parser: parser.name, run: summary.id }}
        >
          ✗ {count(cases.length, "case")}
        </Link>
      )}
    </td>
  );
  return (
    <Section
      title={TITLE}
      note={`Cases that only one fails, of the ${count(shared, "case")} that both were judged on.`}
    >
      {rules.length === 0 ? (
        <Empty>
          {shared > 0 ? "They pass and fail the same cases." : "They have no case in common."}
        </Empty>
      ) : (
        <Paged name="rules" items={rules} step={10}>
          {(shown) => (
            <Table
              className="rule-changes"
              columns={["Rule", plain(from.heading), plain(to.heading)]}
            >
              {shown.map(({ rule, onlyFrom, onlyTo }) => (
                <tr key={rule}>
                  <th scope="row">
                    <Text>{rule}</Text>
                  </th>
                  {cell(from, rule, onlyFrom)}
                  {cell(to, rule, onlyTo)}
                </tr>
              ))}
            </Table>
          )}
        </Paged>
      )}
    </Section>
  );
}
