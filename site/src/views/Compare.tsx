import type { ReactNode } from "react";
import { differencesBetween, olderFirst } from "../data/comparison";
import { files } from "../data/files";
import type { RunEntry, Summary } from "../data/generated/types";
import { rankedParsers } from "../data/ranking";
import {
  counterpart,
  isComplete,
  parserNamed,
  runsBefore,
  type Parser,
  type Shown,
} from "../data/runs";
import { useFile } from "../data/store";
import { suiteOf, SUITES } from "../data/suites";
import { adjust, useRoute } from "../route/navigation";
import { moment, runLabel } from "../text/wording";
import { Select, type Option } from "../ui/controls";
import { namesAsOptions } from "../ui/Filters";
import { Link } from "../ui/Link";
import { Empty, Notice, Pending } from "../ui/Notice";
import { Heading } from "../ui/Page";
import { Text } from "../ui/Text";
import { Comparison } from "./Comparison";

export function Compare(shown: Shown): ReactNode {
  const ofRuns = useRoute().subject === "runs";
  const subject = SUITES[suiteOf(shown.summary)].subject.toLowerCase();
  return (
    <>
      <Heading title="Compare">
        {ofRuns
          ? "What changed from an older run to a newer one?"
          : `What changes if you move from one ${subject}, or one version, to another?`}
      </Heading>
      <nav className="switch" aria-label="What to compare">
        <Link to={{ view: "compare" }} aria-current={!ofRuns}>
          {`Two ${subject}s`}
        </Link>
        <Link to={{ view: "compare", subject: "runs" }} aria-current={ofRuns}>
          Two runs
        </Link>
      </nav>
      {ofRuns ? <TwoRuns {...shown} /> : <TwoParsers {...shown} />}
    </>
  );
}

function TwoParsers({ summary }: Shown): ReactNode {
  const route = useRoute();
  const names = rankedParsers(summary).map(({ name }) => name);
  const fromName = route.from ?? names.slice(0, 2).findLast((name) => name !== route.to);
  const toName = route.to ?? names.find((name) => name !== fromName);
  const [from, to] = [parserNamed(summary, fromName), parserNamed(summary, toName)];
  const side = (parser: Parser) => ({ parser, summary, heading: parser.name });
  const choose = (from = fromName, to = toName): void => adjust({ from, to });
  const options = namesAsOptions(names);
  return (
    <>
      <div className="filters">
        <Select label="From" value={fromName} options={options} onChange={choose} />
        <Select
          label="To"
          value={toName}
          options={options}
          onChange={(name) => choose(fromName, name)}
        />
        <button type="button" onClick={() => choose(toName, fromName)}>
          Swap
        </button>
      </div>
      {from && to && fromName !== toName ? (
        <Comparison from={side(from)} to={side(to)} />
      ) : (
        <Empty>Pick two different ones of this run.</Empty>
      )}
    </>
  );
}

/** The run on show and another, always from the older to the newer. */
function TwoRuns({ summary, runs }: Shown): ReactNode {
  const route = useRoute();
  const named = (id: string): RunEntry | undefined => runs.find((run) => run.id === id);
  const before = runsBefore(summary, runs);
  const fallback =
    before.find(isComplete) ?? before[0] ?? runs.findLast(({ id }) => id !== summary.id);
  const [own, other] = [named(summary.id), route.from ? named(route.from) : fallback];
  const [older, newer] = own && other ? olderFirst(own, other, runs) : [other, own];
  const loaded = useFile(other ? files.summary(other.id) : null);
  if (runs.length < 2) {
    return (
      <Empty>There is only one run. After an upgrade, make another to see what changed.</Empty>
    );
  }

  const options = runs.map((run): Option => [run.id, runLabel(run)]);
  const summaryOf = (run: RunEntry | undefined) => (run === own ? summary : loaded?.data);
  const [from, to] = [summaryOf(older), summaryOf(newer)];
  return (
    <>
      <div className="filters wide">
        <Select
          label="Older run"
          value={older?.id ?? route.from}
          options={options}
          onChange={(id) => adjust({ from: id, run: newer?.id })}
        />
        <Select
          label="Newer run"
          value={newer?.id}
          options={options}
          onChange={(id) => adjust({ from: older?.id, run: id })}
        />
      </div>
      {!other || other === own ? (
        <Empty>Pick two different runs.</Empty>
      ) : from && to ? (
        <AcrossRuns older={from} newer={to} />
      ) : (
        <Pending problems={[loaded?.problem]} />
      )}
    </>
  );
}

function AcrossRuns({ older, newer }: { older: Summary; newer: Summary }): ReactNode {
  const route = useRoute();
  const shared = rankedParsers(newer).filter(({ name }) => counterpart(older, name));
  const upgraded = shared.find(
    ({ name, version }) => counterpart(older, name)?.version !== version,
  );
  const name = route.parser ?? (upgraded ?? shared[0])?.name ?? "";
  const [from, to] = [counterpart(older, name), parserNamed(newer, name)];
  const differences = differencesBetween(older, newer);
  return (
    <>
      <div className="filters wide">
        <Select
          label={SUITES[suiteOf(newer)].subject}
          value={name}
          options={namesAsOptions(shared.map((parser) => parser.name))}
          onChange={(parser) => adjust({ parser })}
        />
      </div>
      {differences.length > 0 && (
        <Notice title="Not like for like.">
          A change may be the runs' own.
          <ul className="bullets">
            {differences.map((difference) => (
              <li key={difference}>
                <Text>{difference}</Text>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {from && to ? (
        <>
          {from.version === to.version && (
            <Notice title="The same version.">
              Unless its code changed, a finding that only one run has is down to that run's inputs
              or settings.
            </Notice>
          )}
          <Comparison
            from={{ parser: from, summary: older, heading: moment(older.started) }}
            to={{ parser: to, summary: newer, heading: moment(newer.started) }}
          />
        </>
      ) : (
        <Empty>
          {shared.length > 0
            ? "Pick one that both runs judged."
            : "These runs judged nothing in common."}
        </Empty>
      )}
    </>
  );
}
