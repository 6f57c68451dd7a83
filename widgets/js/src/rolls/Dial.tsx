import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { number, percentFigure, say, t } from "../base/text";
import { emWidth } from "../graphics/Name";
import { Steady } from "../graphics/Steady";
import {
  arc,
  clamp,
  END_ANGLE,
  FLOOR,
  IMPOSSIBLE_ANGLE,
  LAST_ANGLE,
  point,
  RADIUS,
  type Scale,
  scaleOf,
  spread,
  wedge,
} from "./dialGeometry";
import type { DialView, SystemView } from "./view";

const RING = 224;
const HUB = 88;
const LABELS = 258;
const TALLEST = 94;
const FOOT = Math.sqrt(RADIUS ** 2 - FLOOR ** 2).toFixed(1);

const rungOf = (dial: DialView): string | undefined =>
  dial.needle === null
    ? "impossible"
    : Object.keys(dial.stops).find((key) => dial.stops[key] === dial.needle && !dial.unrolled);

const nameOf = (rung: string, system: SystemView): string => say(system.rungs[rung] ?? { key: `rung.${rung}` });

/** The name of the rung that the needle is on, if it is on one. */
export function rungName(dial: DialView, system: SystemView): string {
  const rung = rungOf(dial);
  return rung ? nameOf(rung, system) : "";
}

interface DialProps {
  system: SystemView;
  dial: DialView | null;
  /** The place of the roll. */
  rolled?: number | null;
}

/** The dial. Without `dial` it is the secret one: no needle, bars or chance. */
export function Dial(props: DialProps): JSX.Element {
  return (
    <Steady from={[props.dial, props.rolled, props.system.name]}>
      <Drawing {...props} />
    </Steady>
  );
}

function Drawing({ system, dial, rolled }: DialProps): JSX.Element {
  // Two notebooks on one page may each have a bundle, so a counter could repeat.
  const [id] = useState(() => `rc-${crypto.getRandomValues(new Uint32Array(1))[0]}`);
  return (
    <svg
      class="rc-dial"
      viewBox={`${-RADIUS - 1} ${-RADIUS - 1} ${2 * RADIUS + 2} ${RADIUS + FLOOR + 2}`}
      aria-hidden="true"
    >
      <defs>
        <pattern id={id} width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="7" height="7" fill="var(--rc-line)" />
          <rect width="3" height="7" fill="var(--rc-muted)" opacity="0.7" />
        </pattern>
      </defs>
      <path class="rc-dial-case" d={`M-${FOOT} ${FLOOR}A${RADIUS} ${RADIUS} 0 1 1 ${FOOT} ${FLOOR}Z`} />
      <path d={wedge(-END_ANGLE, END_ANGLE, 1, RING - 14)} fill="var(--rc-ink)" />
      {[128, 168].map((radius) => (
        <path key={radius} d={arc(-END_ANGLE, END_ANGLE, radius)} stroke="var(--rc-raised)" stroke-width="1.5" />
      ))}
      <path d={arc(-END_ANGLE, END_ANGLE, RING)} stroke="var(--rc-line)" stroke-width="7" />
      {dial ? <Face system={system} dial={dial} id={id} rolled={rolled} /> : <SecretFace system={system} id={id} />}
      <circle class="rc-dial-case" r={HUB} />
      <circle r={HUB - 6} stroke="var(--rc-line)" stroke-width="8" stroke-dasharray="3 5" />
      <Reading dial={dial} />
    </svg>
  );
}

function Reading({ dial }: { dial: DialView | null }): JSX.Element {
  const chance = dial?.chance ?? null;
  const figure =
    chance !== null ? percentFigure(chance, 1) : dial ? (dial.target === null ? "–" : number(dial.target)) : "?";
  const sign = chance === null ? "" : t("unit.percent");
  const size = figure.length > 4 ? 50 : figure.length + sign.length > 5 ? 54 : 62;
  return (
    <>
      <text y="12" font-size={size} font-weight="700" fill={chance ? "var(--rc-pass)" : "var(--rc-text)"}>
        {figure}
        {sign && <tspan font-size="34">{sign}</tspan>}
      </text>
      <text y="46" fill="var(--rc-muted)">
        {t(chance !== null ? "air.chance" : dial ? "air.target" : "air.secret")}
      </text>
    </>
  );
}

/** `id` is that of the hatching. */
type FaceProps = { system: SystemView; id: string };

// Where a secret dial's rungs stand. It is told no ladder, so these are the same in every game.
const SECRET_STOPS = [-96, -72, -48, -24, 0, 72];

function SecretFace({ system, id }: FaceProps): JSX.Element {
  const rungs = Object.keys(system.rungs);
  const even = rungs.map((_, index) => scaleOf([0, rungs.length + 1]).angle(index + 1));
  const stops = [...(rungs.length === SECRET_STOPS.length ? SECRET_STOPS : even), IMPOSSIBLE_ANGLE];
  const dots = stops.map((angle) => point(angle, RING));
  return (
    <>
      <path d={wedge(-END_ANGLE, END_ANGLE, HUB + 4, RING - 14)} fill={`url(#${id})`} opacity="0.16" />
      <RungNames system={system} stops={stops} id={id} />
      {dots.map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r="10" fill="var(--rc-muted)" opacity="0.7" />
      ))}
    </>
  );
}

const tick = (angle: number): string => `M${point(angle, RING - 14)}L${point(angle, RING)}`;

function Face({ system, dial, id, rolled }: DialProps & FaceProps & { dial: DialView }): JSX.Element {
  const scale = scaleOf(dial.ends);
  const needle = dial.needle === null ? IMPOSSIBLE_ANGLE : clamp(scale.angle(dial.needle), -104, LAST_ANGLE);
  const stops = [...Object.values(dial.stops).map(scale.angle), IMPOSSIBLE_ANGLE];
  const marks = Object.values(dial.rungs).map(number);
  const first = scale.value(-104);
  const count = scale.value(LAST_ANGLE) - first + 1;
  const ticks = count > 60 ? [] : Array.from({ length: count }, (_, index) => scale.angle(first + index));
  const badge = dial.target === null ? "×" : `${number(dial.target)}${dial.unrolled ? "+" : ""}`;
  return (
    <>
      <path d={ticks.map(tick).join("")} stroke="var(--rc-muted)" stroke-opacity="0.55" />
      <path d={wedge(LAST_ANGLE + 4, END_ANGLE, RING - 8, RING + 8)} fill={`url(#${id})`} />
      <path
        class="rc-dial-sweep"
        d={arc(-END_ANGLE, END_ANGLE, RING)}
        pathLength={2 * END_ANGLE}
        style={{ strokeDasharray: `${needle + END_ANGLE} 999` }}
      />
      <RungNames system={system} chosen={rungOf(dial)} stops={stops} id={id} />
      <Bars dial={dial} scale={scale} hatch={`url(#${id})`} />
      {stops.map((angle, index) => (
        <g
          key={index}
          class="rc-dial-stop"
          transform={`translate(${point(angle, RING)})`}
          opacity={Math.abs(angle - needle) < 11 ? 0 : 1}
        >
          <circle r="22" fill="var(--rc-ink)" stroke="var(--rc-muted)" stroke-opacity="0.6" />
          {index in marks ? <text y="10">{marks[index]}</text> : <path d="M-7-7 7 7M7-7-7 7" />}
        </g>
      ))}
      <g class="rc-dial-needle" style={{ transform: `rotate(${needle}deg)` }}>
        <path d={`M-6 ${-HUB + 4}-2.500 ${-RING + 20}h5L6 ${-HUB + 4}Z`} />
        <g style={{ transform: `translateY(${-RING}px) rotate(${-needle}deg)` }}>
          <circle r="26" />
          <text class="rc-dial-chosen" y="12" font-size={Math.min(34, 80 / badge.length)}>
            {badge}
          </text>
        </g>
      </g>
      {typeof rolled === "number" && (
        <path
          class="rc-dial-rolled"
          d="M-10-197h20L0-180Z"
          transform={`rotate(${clamp(scale.angle(rolled + 0.5), -108, 108)})`}
        />
      )}
    </>
  );
}

function RungNames({ system, id, stops, chosen }: FaceProps & { stops: number[]; chosen?: string }): JSX.Element {
  const keys = [...Object.keys(system.rungs), "impossible"];
  const spans = keys.map((key) => ((emWidth(nameOf(key, system)) * 27 + 14) / LABELS) * (180 / Math.PI));
  const centres = spread(stops, spans);
  return (
    <>
      <path id={`${id}-names`} d={arc(-135, 135, LABELS)} />
      {keys.map((key, index) => {
        const [centre, half] = [centres[index] ?? 0, (spans[index] ?? 0) / 2];
        return (
          <g key={key} fill="var(--rc-paper)">
            {key === chosen && <path d={wedge(centre - half, centre + half, LABELS - 9, LABELS + 31)} />}
            <text class={key === chosen ? "rc-dial-chosen" : undefined} fill="var(--rc-muted)">
              <textPath href={`#${id}-names`} startOffset={`${(centre + 135) / 2.7}%`}>
                {nameOf(key, system)}
              </textPath>
            </text>
          </g>
        );
      })}
    </>
  );
}

function Bars({ dial, scale, hatch }: { dial: DialView; scale: Scale; hatch: string }): JSX.Element {
  const tallest = Math.max(...dial.bars.map((bar) => bar.share));
  return (
    <>
      {dial.bars.map(({ place, share, passing }, index) => {
        const [start, end] = [scale.angle(place), scale.angle(place + 1)];
        if (start < -END_ANGLE || end > END_ANGLE) return null;
        const height = Math.max(3, (TALLEST * share) / tallest);
        const inset = (end - start) / 12;
        const bar = (top: number): string => wedge(start + inset, end - inset, HUB + 4, HUB + 4 + top);
        return (
          <g key={index}>
            {passing < 1 && <path d={bar(height)} fill={hatch} />}
            {passing > 0 && <path class="rc-dial-lit" d={bar(height * passing)} fill="var(--rc-pass)" />}
          </g>
        );
      })}
    </>
  );
}
