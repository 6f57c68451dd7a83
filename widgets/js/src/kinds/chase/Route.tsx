// The route on air: the way they came, how far this leg goes, and what a fork offers.
import type { JSX } from "preact";
import { chanceText, say, signed, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { Name } from "../../graphics/Name";
import type { RouteView } from "./view";

const MOST_BEHIND = 3;
const MOST_PIPS = 10;

export function Pips({ left, most, label }: { left: number; most: number; label: string }): JSX.Element {
  if (most > MOST_PIPS) return <b>{`${left}/${most}`}</b>;
  return (
    <span class="rc-pips" role="img" aria-label={label} data-many={most > 5}>
      {Array.from({ length: most }, (_, index) => (
        <i key={index} data-left={index < left} />
      ))}
    </span>
  );
}

/** `width` is that of this leg's name. */
export function Leg({ route, width }: { route: RouteView; width: number }): JSX.Element {
  const { path, turns, run } = route;
  return (
    <div class="rc-apart rc-leg">
      <Name text={path.at(-1) ?? ""} size={30} width={width} least={22} />
      {turns && <Pips left={Math.min(run, turns)} most={turns} label={t("air.leg-run", { run, turns })} />}
    </div>
  );
}

export function Trail({ route }: { route: RouteView }): JSX.Element {
  const { path, hazard, end, exits } = route;
  const behind = path.slice(0, -1);
  const shown = behind.length > MOST_BEHIND ? ["…", ...behind.slice(1 - MOST_BEHIND)] : behind;
  return (
    <div class="rc-dim rc-trail">
      {shown.map((name, index) => (
        <div key={index} class="rc-inline">
          <Name text={name} size={28} width={Math.min(300, (hazard ? 300 : 440) / shown.length + 20)} least={22} />
        </div>
      ))}
      <Leg key={path.at(-1)} route={route} width={300} />
      {hazard !== 0 && <div class="rc-inline">{`${t("air.hazard")} ${signed(hazard)}`}</div>}
      {(end || exits.length > 0) && (
        <div class="rc-inline" data-end={end ?? "fork"}>
          <Icon name={end === "escaped" ? "house" : end ? "warning" : "split"} size={28} />
          {t(end ? `air.end-${end}` : "air.fork")}
        </div>
      )}
    </div>
  );
}

export function Exits({ route }: { route: RouteView }): JSX.Element {
  return (
    <ul class="rc-exits" data-many={route.exits.length > 3}>
      {route.exits.map(({ name, terrain, odds }) => (
        <li key={name}>
          <Icon name="way" size={30} />
          <div>
            <Name text={name} size={32} width={odds ? 290 : 380} least={22} />
            {route.exits.length <= 3 && <Name text={say(terrain)} size={24} width={290} least={22} />}
          </div>
          <b>{odds && chanceText(odds)}</b>
        </li>
      ))}
    </ul>
  );
}

export function ForkBox({ route }: { route: RouteView }): JSX.Element {
  return (
    <div class="rc-obstacle-box rc-fork-box">
      <header class="rc-apart">
        <div>
          <Name text={t(route.exits[0]?.odds ? "air.fork-odds" : "air.fork")} size={28} width={350} />
          <Name text={t("air.vote-exit")} size={52} width={350} />
        </div>
        <Icon name="split" size={54} />
      </header>
      <Exits route={route} />
    </div>
  );
}
