// The charts of the bench, the lessons and the replay. A place across or up a plot is a share of it, from 0 to 1.
import type { ComponentChildren, JSX } from "preact";
import { percent } from "../base/text";

export type Point = [across: number, up: number];

export const across = (share: number): string => `${100 * share}%`;
export const up = (share: number): string => across(1 - share);

/** The levels to rule, for chances from `floor` up. */
export const chanceRules = (steps: number, floor = 0): [number, string][] =>
  Array.from({ length: steps + 1 }, (_, step) => [step / steps, percent(floor + ((1 - floor) * step) / steps)]);

interface PlotProps extends JSX.HTMLAttributes<HTMLDivElement> {
  height: number;
  /** Each a place and its label. */
  rules?: [number, string][];
  ticks?: [number, string][];
}

/** A frame that takes any width, while its text and its dots keep their size. */
export function Plot({ height, rules = [[0, ""]], ticks = [], children, ...frame }: PlotProps): JSX.Element {
  return (
    <div class="rc-plot" role="img" data-ruled={rules.length > 1} data-ticks={ticks.length > 0} {...frame}>
      <svg width="100%" height={height} aria-hidden="true">
        {rules.map(([level, label]) => (
          <g key={level} class="rc-plot-rule">
            <line x2="100%" y1={up(level)} y2={up(level)} />
            <text x={-10} y={up(level)} dy={4}>
              {label}
            </text>
          </g>
        ))}
        {ticks.map(([place, label]) => (
          <text key={place} x={across(place)} y="100%" dy={16}>
            {label}
          </text>
        ))}
        {children}
      </svg>
    </div>
  );
}

export function Line({ points, look, dashes }: { points: Point[]; look?: string; dashes?: string }): JSX.Element {
  return (
    <svg viewBox="0 -1 1 1" preserveAspectRatio="none" aria-hidden="true">
      <polyline data-look={look} stroke-dasharray={dashes} points={points.map(([x, y]) => `${x},${-y}`).join(" ")} />
    </svg>
  );
}

/** A histogram's bar, centred on its place. A `<title>` inside it is its tooltip. */
export function Column(props: { top: Point; width: number; look?: string; children?: ComponentChildren }): JSX.Element {
  const [[x, y], { width }] = [props.top, props];
  return (
    <rect data-look={props.look} x={across(x - width / 2)} y={up(y)} width={across(width)} height={across(y)} rx={2}>
      {props.children}
    </rect>
  );
}

/** One entry of a plot's key: a sample of a line or a mark, and what it stands for. */
export function Key({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <span class="rc-inline rc-plot-key">
      <svg viewBox="-13 -7 26 14" width={26} height={14} aria-hidden="true">
        {children}
      </svg>
      {label}
    </span>
  );
}

export const Meter = ({ share }: { share: number }): JSX.Element => <i class="rc-meter" style={{ "--share": share }} />;

interface Bar {
  name: ComponentChildren;
  share: number;
  figure: string;
  marked?: boolean;
}

/** Named shares, one under the other. */
export function Bars({ bars }: { bars: Bar[] }): JSX.Element {
  return (
    <ul class="rc-bars">
      {bars.map(({ name, share, figure, marked }, index) => (
        <li key={index} data-marked={marked}>
          <bdi>{name}</bdi>
          <Meter share={share} />
          <b>{figure}</b>
        </li>
      ))}
    </ul>
  );
}
