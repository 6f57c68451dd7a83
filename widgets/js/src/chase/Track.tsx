import type { JSX } from "preact";
import { Icon, Token } from "../graphics/Icon";
import { emWidth, Name } from "../graphics/Name";
import { number, t } from "../text";
import { Scenery } from "./Scenery";
import type { ChaseGraphic, Pursuer } from "./view";

// Zero is the closest pursuer, and the sight line stays put whatever the terrain.
const ZERO = 462;
const SIGHT = 1547;
const LEFTMOST = 62;
const APART = 100;
const SIGN = 250;
const MOST_SHOWN = 5;

/** The pursuers who matter, closest first. When all are out, the last to be shaken off still marks zero. */
export function pack(view: ChaseGraphic): Pursuer[] {
  const byGap = [...view.pursuers].sort((a, b) => a.gap - b.gap);
  const running = byGap.filter((pursuer) => !pursuer.out);
  const lastTurn = byGap.filter(({ name }) => view.last?.attempts.some((attempt) => attempt.name === name));
  return running.length ? running : [...lastTurn, ...byGap].slice(0, 1);
}

/** True to scale where there is room; otherwise squeezed, but in order and never overlapping. */
function places(behind: number[], perMetre: number): number[] {
  const scale = Math.min(perMetre, (ZERO - LEFTMOST) / (behind.at(-1) || 1));
  let right = ZERO + APART;
  return behind.map((metres, index) => {
    right = Math.max(Math.min(ZERO - metres * scale, right - APART), LEFTMOST + (behind.length - 1 - index) * APART);
    return right;
  });
}

interface RunnerProps {
  name: string;
  side: string;
  x: number;
  /** The stretch that the name may use without meeting a neighbour's. */
  room: [number, number];
  leads: boolean;
  passed: boolean | undefined;
  gone: boolean;
}

function Runner({ name, side, x, room, leads, passed, gone }: RunnerProps): JSX.Element {
  const size = leads ? 34 : 28;
  const width = Math.min(emWidth(name) * size + 10, room[1] - room[0] - 8, 420);
  const left = Math.max(room[0] + 4, Math.min(x - width / 2, room[1] - 4 - width));
  return (
    <div class="rc-runner" data-side={side} data-gone={gone} style={{ transform: `translateX(${x}px)` }}>
      <div class="rc-runner-name" style={{ left: left - x, width }}>
        <Name text={name} size={size} width={width} least={24} />
      </div>
      <Token side={side} size={leads ? 86 : 66} />
      {passed !== undefined && (
        <span class="rc-mark" data-passed={passed}>
          <Icon name={passed ? "pass" : "fail"} size={22} />
        </span>
      )}
    </div>
  );
}

function Ruler({ sight, perMetre }: { sight: number; perMetre: number }): JSX.Element {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find((metres) => metres * perMetre > 150) ?? 5000;
  const marks = Array.from({ length: Math.floor(sight / step) }, (_, index) => (index + 1) * step);
  return (
    <>
      <i
        class="rc-ticks"
        style={{ left: ZERO, width: SIGHT - ZERO, backgroundSize: `${(step * perMetre) / (step > 2 ? 5 : 1)}px 100%` }}
      />
      <span class="rc-catch-label" style={{ left: ZERO + Math.max(perMetre, 14) + 10 }}>
        {t("air.catch-zone")}
      </span>
      {marks
        .filter((metres) => metres * perMetre > 220 + perMetre && ZERO + metres * perMetre < SIGHT - 90)
        .map((metres) => (
          <span key={metres} class="rc-ruler-mark" style={{ left: ZERO + metres * perMetre }}>
            {metres}
          </span>
        ))}
      <b class="rc-ruler-mark" style={{ left: SIGHT }}>
        {t("unit.metres", { value: sight })}
      </b>
    </>
  );
}

export function Gap({ metres }: { metres: number }): JSX.Element {
  const figure = number(metres);
  return (
    <>
      <span>{t("air.gap")}</span>
      <strong data-long={figure.length > (t("air.gap").length > 5 ? 2 : 3)}>{figure}</strong>
      <small>{t("unit.m")}</small>
    </>
  );
}

export function Track({ view, marks }: { view: ChaseGraphic; marks: boolean }): JSX.Element {
  const { sight, scenery } = view.terrain;
  const perMetre = (SIGHT - ZERO) / sight;
  const all = pack(view);
  const shown = all.length > MOST_SHOWN ? all.slice(0, MOST_SHOWN - 1) : all;
  const crowd = all.slice(shown.length);
  const gap = all[0]?.gap ?? 0;
  const behind = [...shown, ...crowd.slice(0, 1)].map((pursuer) => pursuer.gap - gap);
  const xs = places(behind, perMetre);
  const escaped = view.outcome === "escaped";
  const fugitive = escaped ? 1690 : Math.max(ZERO + 84, Math.min(ZERO + gap * perMetre, 1690));
  const sign = fugitive - ZERO > SIGN + 150 ? (ZERO + fugitive - SIGN) / 2 : fugitive + 70;
  const roomOf = (index: number): [number, number] => {
    const [x, left, right] = [xs[index] ?? 0, xs[index + 1], xs[index - 1] ?? fugitive];
    return [left === undefined ? 0 : (left + x) / 2, (x + right) / 2];
  };
  const passed = (name: string): boolean | undefined =>
    marks ? view.last?.attempts.find((attempt) => attempt.name === name)?.passed : undefined;

  return (
    <div class="rc-track" data-close={fugitive < ZERO + 150}>
      <Scenery scenery={scenery} />
      <div class="rc-fog">
        {fugitive < SIGHT + 20 && (
          <>
            <Icon name="chase" size={48} />
            {t("air.sight-lost")}
          </>
        )}
      </div>
      <i class="rc-sight-line" style={{ left: SIGHT }} />
      <div class="rc-ruler">
        <Ruler sight={sight} perMetre={perMetre} />
        {behind.slice(1).map((metres, index) => (
          <span key={index} class="rc-ruler-mark" style={{ left: xs[index + 1] }}>
            {number(-Math.round(metres * 10) / 10 || 0)}
          </span>
        ))}
      </div>
      <i class="rc-lead" style={{ left: ZERO, width: Math.min(gap * perMetre, 1690 - ZERO) }} />
      <i class="rc-catch-zone" style={{ left: ZERO, width: Math.max(perMetre, 14) }} />
      <div class="rc-gap" style={{ transform: `translateX(${sign}px)`, width: SIGN }}>
        <Gap metres={gap} />
      </div>
      {view.pursuers.map((pursuer) => {
        const index = shown.indexOf(pursuer);
        const place =
          index < 0 ? { x: -60, room: [-260, 140] as [number, number] } : { x: xs[index] ?? 0, room: roomOf(index) };
        return (
          <Runner
            key={pursuer.name}
            name={pursuer.name}
            side="hunters"
            {...place}
            leads={index === 0}
            passed={passed(pursuer.name)}
            gone={index < 0}
          />
        );
      })}
      {crowd.length > 0 && (
        <Runner
          name={t("air.more", { count: crowd.length })}
          side="hunters"
          x={xs.at(-1) ?? 0}
          room={roomOf(shown.length)}
          leads={false}
          passed={undefined}
          gone={false}
        />
      )}
      <Runner
        name={view.fugitive}
        side="quarry"
        x={fugitive}
        room={[(ZERO + fugitive) / 2, 1788]}
        leads
        passed={passed(view.fugitive)}
        gone={escaped}
      />
    </div>
  );
}
