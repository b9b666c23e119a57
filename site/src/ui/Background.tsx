import type { ReactNode } from "react";
import type { Background, Source } from "../data/generated/types";
import { WebLink } from "./Link";
import { Facts, Section } from "./Page";
import { Prose, Text } from "./Text";

const LONGEST_NOTE = 4000;

/** What goes wrong for a user of the crate. */
export function Effect({ effect }: { effect: string | null | undefined }): ReactNode {
  return (
    effect && (
      <p className="effect">
        <Prose limit={LONGEST_NOTE}>{effect}</Prose>
      </p>
    )
  );
}

/** What the registry holds on a fault beyond its cases. */
export function OnRecord({ background }: { background: Background }): ReactNode {
  const { source, notes, upstream, versions, composable } = background;
  return (
    <Section title="On record">
      <Facts
        facts={{
          Where: source && <Place source={source} version={versions.at(-1)} />,
          Notes: notes && <Prose limit={LONGEST_NOTE}>{notes}</Prose>,
          Composable:
            composable != null &&
            `${composable ? "A composer writes supergraphs that show" : "No composer writes a supergraph that shows"} it.`,
          "Seen in": versions.length > 0 && (
            <>
              <Text>{versions.join(", ")}</Text>
              <small>Other releases may have it too.</small>
            </>
          ),
          Upstream: upstream ? (
            <WebLink url={upstream}>
              <Text>{upstream}</Text>
            </WebLink>
          ) : (
            <span className="muted">No thread is on record.</span>
          ),
        }}
      />
    </Section>
  );
}

/** The line is of the last version on record, which may not be the one that the run judged. */
function Place({ source, version }: { source: Source; version: string | undefined }): ReactNode {
  const code = (text: string): ReactNode => (
    <code>
      <Text>{text}</Text>
    </code>
  );
  return (
    <>
      {code(source.function)} in {code(source.file)}
      {source.crate && <> of {code(source.crate)}</>}
      {source.line != null && version && <Text>{`, at line ${source.line} with ${version}`}</Text>}
    </>
  );
}
