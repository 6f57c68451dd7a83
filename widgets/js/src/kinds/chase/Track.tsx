import type { JSX } from "preact";
import { number, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { Name } from "../../graphics/Name";
import { Portrait } from "../../graphics/Portrait";
import { Scenery } from "./Scenery";
import type { ChaseGraphic, Pursuer } from "./view";

// Zero is the closest pursuer, and the sight line stays put whatever the terrain.
const ZERO = 462;
const SIGHT = 1547;
const LEFTMOST = 62;
const APART = 100;
const SIGN = 274;
const MOST_SHOWN = 5;
const TUCK = 46;
const COMPANION = 50;
const MARK = 34;
const MOST_TUCKED = 3;
const LEAST_NAME = 22;

/** The pursuers who matter, closest first. When all are out, the last to be shaken off still marks zero. */
export function pack(view: ChaseGraphic): Pursuer[] {
  const byGap = [...view.pursuers].sort((a, b) => a.gap - b.gap);
  const running = byGap.filter((pursuer) => !pursuer.out);
  const lastTurn = byGap.filter(({ name }) => view.last?.attempts.some((attempt) => attempt.name === name));
  return running.length ? running : [...lastTurn, ...byGap].slice(0, 1);
}

/** Pursuers who are level share a place and a label. The last place also takes all who are further back. */
interface Place {
  behind: number;
  members: Pursuer[];
}

function placesOf(pursuers: Pursuer[]): Place[] {
  const places: Place[] = [];
  for (const pursuer of pursuers) {
    const behind = Math.round((pursuer.gap - (pursuers[0]?.gap ?? 0)) * 10) / 10;
    const last = places.at(-1);
    if (last && (last.behind === behind || places.length === MOST_SHOWN)) last.members.push(pursuer);
    else places.push({ behind, members: [pursuer] });
  }
  return places;
}

/** How far apart the tokens of one place are. They close up as the track fills. */
const tuck = (places: Place[]): number => {
  const tucked = places.reduce((sum, { members }) => sum + Math.min(members.length, MOST_TUCKED) - 1, 0);
  return Math.min(TUCK, (ZERO - LEFTMOST - (places.length - 1) * APART) / (tucked || 1));
};

/** True to scale where there is space; otherwise squeezed, but in order and never overlapping. */
function spread(places: Place[], tails: number[], perMetre: number): number[] {
  const scale = Math.min(perMetre, (ZERO - LEFTMOST) / (places.at(-1)?.behind || 1));
  let right = ZERO;
  return places.map(({ behind }, index) => {
    const needed = tails.slice(index).reduce((sum, tail) => sum + tail + APART, LEFTMOST - APART);
    const x = Math.max(Math.min(ZERO - behind * scale, right), needed);
    right = x - (tails[index] ?? 0) - APART;
    return x;
  });
}

/** Every name, in the tokens' order, or else the first and how many more, or else how many. */
function labelsOf([first = "", ...others]: string[], reversed: boolean): string[] {
  if (!others.length) return [first];
  const all =
    others.length < MOST_TUCKED ? [(reversed ? [...others.reverse(), first] : [first, ...others]).join(" · ")] : [];
  return [...all, `${first} +${others.length}`, `×${others.length + 1}`];
}

interface RunnerProps {
  name: string;
  /** All who share its place: pursuers who are level, or the fugitive and their companions. */
  group: string[];
  side: "hunters" | "quarry";
  x: number;
  /** The stretch that the name may use without meeting a neighbour's. */
  space: [number, number];
  leads: boolean;
  passed: boolean | undefined;
  gone: boolean;
}

function Runner({ name, group, side, x, space, leads, passed, gone }: RunnerProps): JSX.Element {
  const [labels, companions] = [labelsOf(group, side === "hunters"), side === "quarry" ? group.slice(1) : []];
  const rank = side === "hunters" && group.length > 1 ? group.indexOf(name) : undefined;
  const size = leads ? 34 : 28;
  const [left, span] = [space[0] + 4 - x, space[1] - space[0] - 8];
  const width = Math.min(span, rank === undefined ? 420 : 600);
  // Both give way alike, so the name is over its runner as far as its space allows. A factor must be over 1.
  const spacer = (basis: number): JSX.Element => (
    <i style={{ flex: `0 ${1e4 / Math.max(1, basis)} ${Math.max(0, basis)}px` }} />
  );
  return (
    <div
      class="rc-runner"
      data-side={side}
      data-gone={gone}
      data-rank={rank}
      style={{ transform: `translateX(${x}px)` }}
    >
      {!rank && (
        <div class="rc-runner-name" style={{ left, width: span }}>
          {spacer(-left)}
          <Name text={labels[0] ?? ""} orElse={labels.slice(1)} size={size} width={width} least={LEAST_NAME} />
          {spacer(span + left)}
        </div>
      )}
      {companions.slice(0, MOST_TUCKED).map((each, index) => (
        <span key={each} class="rc-companion" style={{ left: 20 + index * COMPANION, zIndex: -1 - index }}>
          <Portrait name={each} side={side} size={66} />
        </span>
      ))}
      <Portrait name={name} side={side} size={leads ? 86 : 66} />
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
  const gap = all[0]?.gap ?? 0;
  const places = placesOf(all);
  const apart = tuck(places);
  const tails = places.map(({ members }) => (Math.min(members.length, MOST_TUCKED) - 1) * apart);
  const xs = spread(places, tails, perMetre);
  const escaped = view.outcome === "escaped";
  const tail = Math.min(view.companions.length, MOST_TUCKED) * COMPANION;
  const farthest = Math.min(1690, 1740 - tail);
  const fugitive = escaped ? farthest : Math.max(ZERO + 84, Math.min(ZERO + gap * perMetre, farthest));
  const sign = fugitive - ZERO > SIGN + 150 ? (ZERO + fugitive - SIGN) / 2 : fugitive + 70 + tail;
  const spaceOf = (index: number): [number, number] => {
    const [x, left, ahead] = [xs[index] ?? 0, xs[index + 1], xs[index - 1]];
    const right = ahead === undefined ? fugitive : ahead - (tails[index - 1] ?? 0);
    return [left === undefined ? 0 : (left + x - (tails[index] ?? 0)) / 2, (x + right) / 2];
  };
  const passed = (name: string): boolean | undefined =>
    marks ? view.last?.attempts.find((attempt) => attempt.name === name)?.passed : undefined;

  return (
    <div class="rc-track" data-close={fugitive < ZERO + 150}>
      <Scenery key={view.route?.path.at(-1)} scenery={scenery} />
      <div class="rc-column rc-fog">
        {fugitive + tail < SIGHT + 20 && (
          <>
            <Icon name="chase" size={48} />
            {t("air.sight-lost")}
          </>
        )}
      </div>
      <i class="rc-sight-line" style={{ left: SIGHT }} />
      <div class="rc-dim rc-ruler">
        <Ruler sight={sight} perMetre={perMetre} />
        {places.slice(1).map(({ behind }, index) => (
          <span key={index} class="rc-ruler-mark" style={{ left: xs[index + 1] }}>
            {number(-behind)}
          </span>
        ))}
      </div>
      <i class="rc-lead" style={{ left: ZERO, width: Math.min(gap * perMetre, farthest - ZERO) }} />
      <i class="rc-catch-zone" style={{ left: ZERO, width: Math.max(perMetre, 14) }} />
      <div class="rc-gap" style={{ transform: `translateX(${sign}px)`, width: SIGN }}>
        <Gap metres={gap} />
      </div>
      {view.pursuers.map((pursuer) => {
        const index = places.findIndex(({ members }) => members.includes(pursuer));
        const place = places[index];
        const rank = place?.members.indexOf(pursuer) ?? 0;
        const space: [number, number] = place ? spaceOf(index) : [-260, 140];
        // Marks would pile up, or stand for runners who can't be seen. The box has each one's result.
        const level = place?.members.length ?? 0;
        const huddled = level > MOST_TUCKED || (level > 1 && apart < MARK);
        return (
          <Runner
            key={pursuer.name}
            name={pursuer.name}
            group={place?.members.map(({ name }) => name) ?? [pursuer.name]}
            side="hunters"
            x={place ? (xs[index] ?? 0) - Math.min(rank, MOST_TUCKED - 1) * apart : -60}
            space={space}
            leads={index === 0 && rank === 0}
            passed={huddled ? undefined : passed(pursuer.name)}
            gone={!place || rank >= MOST_TUCKED}
          />
        );
      })}
      <Runner
        name={view.fugitive}
        group={[view.fugitive, ...view.companions]}
        side="quarry"
        x={fugitive}
        space={[(ZERO + fugitive) / 2, 1788]}
        leads
        passed={marks ? view.last?.attempts[0]?.passed : undefined}
        gone={escaped}
      />
    </div>
  );
}
