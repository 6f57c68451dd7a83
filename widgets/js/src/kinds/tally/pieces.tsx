import type { JSX } from "preact";
import { names, t } from "../../base/text";
import { Token } from "../../graphics/Icon";
import type { GraphicProps } from "../../graphics/kind";
import { Name } from "../../graphics/Name";
import { Portrait } from "../../graphics/Portrait";
import { TryDice } from "../../rolls/TryDice";
import type { Round, Side, TallyGraphic } from "./view";

export const SIDES: Side[] = ["hunters", "quarry"];

export type Props = GraphicProps<TallyGraphic>;

export interface Thrown {
  /** The round whose faces may be shown. */
  round: Round | null;
  tumbling: "round" | "stunt" | null;
}

export function thrown({ view, rolling, faded }: Props): Thrown {
  if (rolling) return { round: rolling.last, tumbling: view.tie && rolling.round === view.round ? "stunt" : "round" };
  return { round: faded && !view.tie && !view.outcome ? null : view.last, tumbling: null };
}

export const winnerOf = (view: TallyGraphic): Side => (view.outcome === "caught" ? "hunters" : "quarry");

export const rollerOf = (view: TallyGraphic, side: Side): string => view[side].roller ?? t(`side.${side}`);

export const pickerText = (view: TallyGraphic): string =>
  view[view.players].roller ? t("air.picks", { who: rollerOf(view, view.players) }) : t("air.players-pick");

export function endingText(view: TallyGraphic): string {
  if (view.outcome === "escaped") return t("air.hunters-give-up");
  return view.late.length
    ? t("air.arrive-late", { who: names(view.late), count: view.late.length })
    : t("air.must-face");
}

type SideRollProps = Props & { side: Side; size: number; space: number; idle?: string };

export function SideRoll({ side, size, space, idle, ...props }: SideRollProps): JSX.Element {
  const { round, tumbling } = thrown(props);
  const roll = round?.[side] ?? null;
  const landed = round !== null && tumbling !== "round";
  return (
    <div class="rc-inline rc-side-roll" data-side={side}>
      <TryDice
        key={(props.rolling ?? props.view).round}
        dice={roll?.dice ?? props.view[side].dice}
        secret={round !== null}
        tumbling={tumbling === "round"}
        size={size}
        space={space}
      />
      <div class="rc-side-result">
        <strong>{landed && (roll?.result ?? "?")}</strong>
        <Name
          text={landed ? (roll ? roll.accent || t("air.total") : t("air.secret")) : (idle ?? "")}
          size={28}
          width={idle ? 170 : 120}
          least={22}
        />
      </div>
    </div>
  );
}

export function StuntDice(props: Props): JSX.Element {
  const { round, tumbling } = thrown(props);
  const dice = round?.stunt?.dice ?? props.view.stuntDice;
  return <TryDice dice={dice} secret tumbling={tumbling === "stunt"} size={54} space={200} />;
}

export function Slots({ view, size }: { view: TallyGraphic; size: number }): JSX.Element {
  const marks: Record<string, string> = { unneeded: "–", tie: "=" };
  const token = (side: Side): JSX.Element => <Token side={side} size={size} rollsOn={view[side].rollsOn} />;
  return (
    <ol class="rc-inline rc-slots">
      {view.slots.map((slot, index) => (
        <li
          class="rc-centred"
          key={`${index}${slot}`}
          data-slot={slot}
          aria-label={t(`spoken.slot-${slot}`, { n: index + 1 })}
        >
          {marks[slot] ?? (slot === "pending" ? index + 1 : token(slot as Side))}
        </li>
      ))}
    </ol>
  );
}

type Fit = { size: number; width: number; least: number };

/** A side's names or, where they don't fit, the first and how many more. */
export function Members({ members, ...fit }: { members: string[] } & Fit): JSX.Element {
  const brief = members.length > 1 ? [`${names(members.slice(0, 1))} +${members.length - 1}`] : [];
  return <Name text={names(members)} orElse={brief} {...fit} />;
}

export function TeamPortraits({ view, side }: { view: TallyGraphic; side: Side }): JSX.Element {
  return (
    <div class="rc-wrap rc-team" data-side={side}>
      {view[side].pictured.map((name) => (
        <Portrait key={name} name={name} side={side} size={76} />
      ))}
    </div>
  );
}
