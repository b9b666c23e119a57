import { useEffect, useRef, type ReactNode } from "react";
import { ownerOf } from "../data/findings";
import type { Line } from "../data/places";
import type { Shown } from "../data/runs";
import { isReturning, useRoute } from "../route/navigation";
import { Paged } from "../ui/controls";
import { FindingLink, FindingTags } from "../ui/FindingList";
import { Link } from "../ui/Link";
import { Empty } from "../ui/Notice";
import { Heading } from "../ui/Page";
import { Prose, Text } from "../ui/Text";
import { Caps, NoFiles, WithFiles } from "./YourFiles";

const LINES_AT_FIRST = 50;

export function OneFile({ summary, runs }: Shown): ReactNode {
  const route = useRoute();
  const { subject: path = "", parser, line } = route;
  if (!summary.files) return <NoFiles summary={summary} runs={runs} />;
  return (
    <>
      <Heading title={path} above={<Link to={{ view: "files", parser }}>Your files</Link>}>
        {parser && (
          <>
            With the findings of <Text>{parser}</Text> alone.{" "}
            <Link to={{ ...route, parser: "" }}>Show all</Link>.
          </>
        )}
      </Heading>
      <Caps account={summary.files} />
      <WithFiles summary={summary} account={summary.files}>
        {(files) => {
          const lines = files.find((file) => file.path === path)?.lines;
          if (!lines) return <Empty>This run has nothing to say about that file.</Empty>;
          const chosen = lines.findIndex(({ number }) => String(number) === line);
          return (
            <Paged name="lines" items={lines} step={Math.max(LINES_AT_FIRST, chosen + 1)}>
              {(shown) => (
                <ul className="rows file-lines card">
                  {shown.map((line, index) => (
                    <OneLine key={line.number} line={line} isChosen={index === chosen} />
                  ))}
                </ul>
              )}
            </Paged>
          );
        }}
      </WithFiles>
    </>
  );
}

function OneLine({ line, isChosen }: { line: Line; isChosen: boolean }): ReactNode {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!isChosen || isReturning()) return undefined;
    // Following a link scrolls to the top, which must come first.
    const frame = requestAnimationFrame(() => item.current?.scrollIntoView({ block: "center" }));
    return () => cancelAnimationFrame(frame);
  }, [isChosen]);
  return (
    <li ref={item} aria-current={isChosen ? "location" : undefined}>
      <b>{line.number === null ? "The file" : `Line ${line.number}`}</b>
      <div>
        {line.errors.map((message, index) => (
          <p key={index}>
            <span className="tag info">not valid</span> <Prose>{message}</Prose>
          </p>
        ))}
        {line.gaps.map((message, index) => (
          <p key={index}>
            <span className="tag warn">not read</span> It <Prose>{message}</Prose>
          </p>
        ))}
        {line.findings.map((finding) => (
          <div key={ownerOf(finding) + finding.id}>
            <FindingLink finding={finding} />
            <p className="tags">
              <FindingTags finding={finding} />
              <span className="muted">
                <Text>{ownerOf(finding)}</Text>
              </span>
            </p>
          </div>
        ))}
      </div>
    </li>
  );
}
