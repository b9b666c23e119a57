import { useState, type ReactNode } from "react";
import type { HistoryPoint } from "../data/generated/types";
import { plain } from "../text/invisible";
import { day, moment, number, percent } from "../text/wording";
import { Disclosure, Paged } from "../ui/controls";
import { Link } from "../ui/Link";
import { Table } from "../ui/Page";
import { Text } from "../ui/Text";

/** `points` are newest first. */
export function Trend({ parser, points }: { parser: string; points: HistoryPoint[] }): ReactNode {
  const series = (value: (point: HistoryPoint) => number | null | undefined): Sample[] =>
    points.toReversed().flatMap((point) => {
      const y = value(point);
      return y == null ? [] : { point, y };
    });
  const scores = series((point) => point.score);
  const bugs = series((point) => point.bugs);
  const lowest = scores.reduce((least, { y }) => Math.min(least, y), 0.99);
  const most = bugs.reduce((greatest, { y }) => Math.max(greatest, y), 1);
  return (
    <>
      <div className="halves">
        <Chart title="Bugs" samples={bugs} range={[0, Math.ceil(most / 4) * 4]} label={number} />
        <Chart
          title="Score"
          samples={scores}
          range={[Math.floor(lowest * 20) / 20, 1]}
          label={percent}
        />
      </div>
      <Disclosure name="trend" summary="The same as a table">
        <Paged name="trend" items={points} step={20}>
          {(shown) => (
            <Table columns={["Run (UTC)", "Version", "Score", "Bugs", "Deaths and hangs"]}>
              {shown.map((point) => (
                <tr key={point.run}>
                  <th scope="row">
                    <Link to={{ view: "parser", subject: parser, run: point.run }}>
                      {moment(point.started)}
                    </Link>
                  </th>
                  <td>
                    <Text>{point.version}</Text>
                  </td>
                  <td>{percent(point.score)}</td>
                  <td>{number(point.bugs)}</td>
                  <td>{number(point.crashes)}</td>
                </tr>
              ))}
            </Table>
          )}
        </Paged>
      </Disclosure>
    </>
  );
}

interface Sample {
  point: HistoryPoint;
  y: number;
}

interface ChartProps {
  title: string;
  samples: Sample[];
  range: [low: number, high: number];
  label: (y: number) => string;
}

const PLOT = { left: 50, right: 428, top: 12, bottom: 140 };

function Chart({ title, samples, range: [low, high], label }: ChartProps): ReactNode {
  const [pointedAt, setPointedAt] = useState<Sample>();
  const [first, last] = [samples[0], samples.at(-1)];
  if (!first || !last) return null;
  const step = (PLOT.right - PLOT.left) / Math.max(1, samples.length - 1);
  const x = (index: number): number => PLOT.right - step * (samples.length - 1 - index);
  const y = (value: number): number =>
    PLOT.bottom - ((value - low) / (high - low)) * (PLOT.bottom - PLOT.top);
  const read = pointedAt ?? last;
  return (
    <figure className="chart card">
      <figcaption>
        <b>
          {title}: {label(read.y)}
        </b>
        <span className="muted">
          {plain(read.point.version)} · {day(read.point.started)}
        </span>
      </figcaption>
      <svg
        viewBox="0 0 440 166"
        role="img"
        aria-label={`${title}, from ${label(first.y)} to ${label(last.y)}`}
        onPointerLeave={() => setPointedAt(undefined)}
      >
        {[low, (low + high) / 2, high].map((tick) => (
          <g key={tick}>
            <path className="rule" d={`M${PLOT.left} ${y(tick)}H${PLOT.right}`} />
            <text x={PLOT.left - 8} y={y(tick) + 4} textAnchor="end">
              {label(tick)}
            </text>
          </g>
        ))}
        <polyline points={samples.map((sample, index) => `${x(index)},${y(sample.y)}`).join(" ")} />
        {samples.map((sample, index) => (
          <g key={sample.point.run} onPointerEnter={() => setPointedAt(sample)}>
            {index > 0 && sample.point.version !== samples[index - 1]?.point.version && (
              <path className="release" d={`M${x(index)} ${PLOT.top}V${PLOT.bottom}`} />
            )}
            {(samples.length <= 30 || sample.point === read.point) && (
              <circle cx={x(index)} cy={y(sample.y)} r={sample.point === read.point ? 4.5 : 3} />
            )}
            <rect x={x(index) - step / 2} width={step} height={PLOT.bottom} />
          </g>
        ))}
        <text x={PLOT.left} y={160}>
          {first === last ? "One full run so far" : day(first.point.started)}
        </text>
        <text x={PLOT.right} y={160} textAnchor="end">
          {day(last.point.started)}
        </text>
      </svg>
    </figure>
  );
}
