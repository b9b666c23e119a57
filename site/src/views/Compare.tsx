import type { ReactNode } from "react";
import { files } from "../data/files";
import { isComplete, parserNamed, rankedParsers, type Parser, type Shown } from "../data/runs";
import { useFile } from "../data/store";
import { adjust, useRoute } from "../route/navigation";
import { moment, runLabel } from "../text/wording";
import { Select, type Option } from "../ui/controls";
import { Link } from "../ui/Link";
import { Empty, Notice, Pending } from "../ui/Notice";
import { Heading } from "../ui/Page";
import { Comparison } from "./Comparison";

export function Compare(shown: Shown): ReactNode {
  const ofRuns = useRoute().subject === "runs";
  return (
    <>
      <Heading title="Compare">
        What changes if you {ofRuns ? "upgrade" : "move from one parser to another"}?
      </Heading>
      <nav className="switch" aria-label="What to compare">
        <Link to={{ view: "compare" }} aria-current={!ofRuns}>
          Two parsers
        </Link>
        <Link to={{ view: "compare", subject: "runs" }} aria-current={ofRuns}>
          Two runs
        </Link>
      </nav>
      {ofRuns ? <TwoRuns {...shown} /> : <TwoParsers {...shown} />}
    </>
  );
}

function named(parsers: Parser[]): Option[] {
  return parsers.map(({ name }) => [name, name]);
}

function TwoParsers({ summary }: Shown): ReactNode {
  const route = useRoute();
  const parsers = rankedParsers(summary);
  const fromName = route.from ?? parsers[1]?.name;
  const toName = route.to ?? parsers.find(({ name }) => name !== fromName)?.name;
  const [from, to] = [parserNamed(summary, fromName), parserNamed(summary, toName)];
  const side = (parser: Parser) => ({ parser, run: summary.id, heading: parser.name });
  const choose = (from = fromName, to = toName): void => adjust({ from, to });
  return (
    <>
      <div className="filters">
        <Select label="From" value={fromName} options={named(parsers)} onChange={choose} />
        <Select
          label="To"
          value={toName}
          options={named(parsers)}
          onChange={(name) => choose(fromName, name)}
        />
        <button type="button" onClick={() => choose(toName, fromName)}>
          Swap
        </button>
      </div>
      {from && to && fromName !== toName ? (
        <Comparison from={side(from)} to={side(to)} />
      ) : (
        <Empty>Pick two different parsers of this run.</Empty>
      )}
    </>
  );
}

/** From any run to the one on show. */
function TwoRuns({ summary, runs }: Shown): ReactNode {
  const route = useRoute();
  const older = runs.slice(runs.findIndex(({ id }) => id === summary.id) + 1);
  const fallback = older.find(isComplete) ?? runs.find(({ id }) => id !== summary.id);
  const fromRun = route.from ? runs.find(({ id }) => id === route.from) : fallback;
  const loaded = useFile(fromRun ? files.summary(fromRun.id) : null);
  if (runs.length < 2) {
    return (
      <Empty>There is only one run. After an upgrade, make another to see what changed.</Empty>
    );
  }

  const earlier = loaded?.data;
  const parsers = rankedParsers(summary);
  const upgraded = parsers.find(({ name, version }) => {
    const before = earlier && parserNamed(earlier, name);
    return before && before.version !== version;
  });
  const name = route.parser ?? (upgraded ?? parsers[0])?.name;
  const [from, to] = [earlier && parserNamed(earlier, name), parserNamed(summary, name)];
  const options = runs.map((run): Option => [run.id, runLabel(run)]);
  const alike =
    earlier?.corpus === summary.corpus && isComplete(earlier ?? summary) && isComplete(summary);
  return (
    <>
      <div className="filters wide">
        <Select
          label="Parser"
          value={name}
          options={named(parsers)}
          onChange={(parser) => adjust({ parser })}
        />
        <Select
          label="From"
          value={fromRun?.id ?? route.from}
          options={options}
          onChange={(id) => adjust({ from: id })}
        />
        <Select
          label="To"
          value={summary.id}
          options={options}
          onChange={(run) => adjust({ run, from: fromRun?.id })}
        />
      </div>
      {fromRun && !earlier ? (
        <Pending problems={[loaded?.problem]} />
      ) : earlier && from && to && earlier.id !== summary.id ? (
        <>
          {from.version === to.version && (
            <Notice title="The same version.">
              A finding that only one run has is likely down to the inputs that it drew.
            </Notice>
          )}
          {!alike && (
            <Notice title="Not like for like.">
              These runs did not take the same cases, so a change may not be the parser's.
            </Notice>
          )}
          <Comparison
            from={{ parser: from, run: earlier.id, heading: moment(earlier.started) }}
            to={{ parser: to, run: summary.id, heading: moment(summary.started) }}
          />
        </>
      ) : (
        <Empty>Pick two different runs that both have this parser.</Empty>
      )}
    </>
  );
}
