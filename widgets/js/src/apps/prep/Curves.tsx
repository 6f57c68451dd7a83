import type { JSX } from "preact";
import { number } from "../../base/text";
import { across, chanceRules, Key, Line, Plot, type Point, up } from "../../ui/charts";

export type Curve = { label: string; points: Point[]; selected: boolean };

interface CurvesProps {
  title: string;
  axis: string;
  curves: Curve[];
  /** The chosen cell's value and chance. */
  dot: Point | null;
}

const DASHES = ["10 3 2 3", "7 4", "2 4", "14 4", "4 2"];

/** A map's chances against the values of its columns. */
export function Curves({ title, axis, curves, dot }: CurvesProps): JSX.Element {
  const all = curves.flatMap(({ points }) => points);
  const [least, most] = [Math.min(0, ...all.map(([value]) => value)), Math.max(1, ...all.map(([value]) => value))];
  const step = most > 40 ? 5 * Math.ceil((most - least) / 20) : Math.ceil((most - least) / 4);
  // Curves that all run high would lie on top of one another on a full scale.
  const floor = [0.8, 0.6, 0.4].find((each) => all.length && all.every(([, chance]) => chance >= each)) ?? 0;
  const placed = ([value, chance]: Point): Point => [(value - least) / (4 * step), (chance - floor) / (1 - floor)];
  const lines = curves.map(({ label, points, selected }, index) => ({
    label,
    points: points.map(placed),
    look: selected ? "strong" : undefined,
    dashes: selected ? undefined : DASHES[index % DASHES.length],
  }));
  const ticks = [0, 1, 2, 3, 4].map((mark): [number, string] => [mark / 4, number(least + mark * step)]);
  const [x, y] = placed(dot ?? [0, 0]);
  return (
    <div class="rc-curves rc-muted">
      <div class="rc-row">
        {lines.map(({ label, look, dashes }, index) => (
          <Key key={index} label={label}>
            <path d="M-13 0H13" data-look={look} stroke-dasharray={dashes} />
          </Key>
        ))}
      </div>
      <Plot aria-label={title} height={190} rules={chanceRules(4, floor)} ticks={ticks}>
        {[...lines.filter(({ look }) => !look), ...lines.filter(({ look }) => look)].map((line, index) => (
          <Line key={index} {...line} />
        ))}
        {dot && <circle cx={across(x)} cy={up(y)} r={6} />}
      </Plot>
      {axis}
    </div>
  );
}
