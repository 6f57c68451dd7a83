// The dice beside a dial: those that count, and the throws that were set aside.
import type { JSX } from "preact";
import { t } from "../base/text";
import { keptDice, TryDice } from "./TryDice";
import type { Adds, DialFace, DialView, Handful, Roll, SystemView } from "./view";

export interface Showing {
  /** The roll whose total may be shown. */
  roll: Roll | null;
  /** The roll whose faces may be shown, tumbling or not. */
  thrown: Roll | null;
  tumbling: boolean;
  dial: DialView | null;
  adds: Adds | null;
  tries: number;
  system: SystemView;
  handful: Handful;
}

export function showingOf(
  face: DialFace,
  roll: Roll | null,
  thrown: Roll | null,
  tumbling: boolean,
): Omit<Showing, "tries"> {
  return {
    roll,
    thrown,
    tumbling,
    dial: roll ? roll.dial : face.dial,
    adds: roll && roll.basis !== "ruling" ? roll.adds : face.adds,
    system: face.system,
    handful: thrown ?? face,
  };
}

/** Whole throws are set aside in rows of their own. A single die is dimmed where it lies. */
export const hasDropped = ({ system, handful }: Showing): boolean =>
  system.added > 1 && handful.dice.some((die) => die.dropped);

export function marginText(roll: Roll): string {
  if (roll.ruled) return t("air.ruled");
  // "Failure, Regular" would read as if a Regular roll had been failed.
  const unsaid = [`outcome.${roll.verdict}`, "level.failure"];
  if (roll.verdict === "fail") unsaid.push("level.regular", "level.hard");
  if (roll.accent) return unsaid.some((key) => t(key) === roll.accent) ? "" : roll.accent;
  const target = roll.dial?.target ?? null;
  if (target === null || roll.total === null) return "";
  return roll.total === target ? t("air.exactly") : t("air.by", { margin: Math.abs(roll.total - target) });
}

export function KeptDice({ showing, size, space }: { showing: Showing; size: number; space: number }): JSX.Element {
  const { thrown, tumbling, handful } = showing;
  if (thrown?.basis === "told" && !handful.dice.length) {
    return (
      <div class="rc-centred rc-told" style={{ fontSize: size }}>
        <span>{tumbling ? "…" : (thrown.keptSum ?? "?")}</span>
      </div>
    );
  }
  const dice = hasDropped(showing) ? keptDice(handful.dice) : handful.dice;
  return <TryDice dice={dice} size={size} space={space} tumbling={tumbling && thrown?.basis !== "told"} />;
}

export function DroppedThrows({ showing, size, most }: { showing: Showing; size: number; most: number }): JSX.Element {
  const { handful, tumbling, system } = showing;
  const dice = handful.dice.filter((die) => die.dropped);
  const throws = dice.flatMap((_, at) => (at % system.added ? [] : [dice.slice(at, at + system.added)]));
  const shown = throws.length > most ? throws.slice(0, most - 1) : throws;
  return (
    <div class="rc-dim rc-dropped" key={dice.length}>
      {shown.map((own, row) => (
        <div class="rc-inline" key={row}>
          <TryDice dice={own} size={size} space={999} tumbling={tumbling} />
          <span>{(!tumbling && own.reduce((total, die) => total + (die.face ?? 0), 0)) || ""}</span>
        </div>
      ))}
      {shown.length < throws.length && (
        <div class="rc-inline">{t("air.more", { count: throws.length - shown.length })}</div>
      )}
    </div>
  );
}
