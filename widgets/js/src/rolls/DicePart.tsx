// The roll panel's part for dice notation: its boxes, dice to tap, saved rolls and the odds.
import type { JSX } from "preact";
import { canonical, notation, t } from "../base/text";
import { Die } from "../graphics/Die";
import { Button, CrossButton } from "../ui/kit";
import type { Fields, NamedOrder } from "../ui/view";
import { iconOf, usePickSecrecy } from "../ui/visibility";
import { useWorded } from "../ui/worded";
import { fromOrder, newDraft, type PartProps, withDice } from "./draft";
import { Spread } from "./Spread";

const TAPS = [4, 6, 8, 10, 12, 20, 100, 0];

/** One more of a die, or of a bonus: the last term grows if it is of that kind. This only edits the text. */
function withMore(typed: string, die: string, by = 1): string {
  const last = new RegExp(`(^|[+-])(\\d${die ? "*" : "+"})${die}$`, "i").exec(typed.replaceAll(" ", ""));
  const before = typed.replaceAll(" ", "").slice(0, last?.index);
  const count = (last ? Number(last[2] || 1) * (last[1] === "-" ? -1 : 1) : 0) + by;
  return count ? `${before}${count < 0 ? "-" : before && "+"}${Math.abs(count)}${die}` : before;
}

function Mistake({ typed, set, preview }: PartProps & { typed: string }): JSX.Element {
  const letters = [...typed];
  const [start, end] = preview.fault ?? [letters.length, letters.length];
  return (
    <div class="rc-problem rc-mistake" role="alert">
      <code>
        {letters.slice(0, start).slice(-40)}
        <mark>{letters.slice(start, end).slice(0, 40).join("") || "\u00a0"}</mark>
        {letters.slice(end, end + 40)}
      </code>
      <p>{preview.problem}</p>
      {preview.fixes?.map(({ name, terms, order }) => (
        <Button key={name} tone="tile" onPress={() => set(fromOrder(order))}>
          <b>{name}</b> <span class="rc-muted">{terms}</span>
        </Button>
      ))}
    </div>
  );
}

/** `savable` is the order, where it can be saved. */
export function DicePart({
  saved,
  savable,
  ...part
}: PartProps & { saved: NamedOrder[]; savable?: Fields }): JSX.Element {
  const { draft, set, preview, box } = part;
  const pickSecrecy = usePickSecrecy();
  const [written, type] = useWorded(draft.value, { shown: notation, stored: canonical });
  const setDice = (dice: string): void => set(withDice(draft, dice));
  function pick(order: Fields): void {
    pickSecrecy(order);
    set({ ...fromOrder(order), picked: "dice" in order });
  }
  return (
    <>
      <div class="rc-dice-boxes">
        {box("dice", t("ui.tray-dice"), written, (typed) => withDice(draft, type(typed)), t("ui.dice-hint"))}
        {box("target", t("ui.tray-target"), draft.difficulty, (difficulty) => ({ difficulty }))}
        {box("who", t("ui.tray-who"), draft.who[0] ?? "", (who) => ({ who: [who] }))}
        {box("label", t("ui.tray-label"), draft.label, (label) => ({ label }))}
      </div>
      <div class="rc-row rc-taps">
        {TAPS.map((sides) => (
          <Button key={sides} compact repeatable onPress={() => setDice(withMore(draft.value, `d${sides || "F"}`))}>
            <span aria-hidden="true">
              <Die sides={sides} face={sides || 1} size={20} />
            </span>
            {sides ? t("air.d", { sides }) : t("ui.fate")}
          </Button>
        ))}
        {[1, -1].map((by) => (
          <Button key={by} compact repeatable onPress={() => setDice(withMore(draft.value, "", by))}>
            {by > 0 ? "+1" : "−1"}
          </Button>
        ))}
        <CrossButton title={t("ui.clear")} onPress={() => set(newDraft("dice"))} />
      </div>
      {!preview.notation && preview.problem && <Mistake typed={written} {...part} />}
      <fieldset class="rc-row rc-saved" aria-label={t("ui.saved-rolls")}>
        {saved.map(({ name, terms, order }) => (
          <Button key={name} compact icon={iconOf(order)} onPress={() => pick(order)}>
            <bdi class="rc-cut">{name}</bdi> <span class="rc-cut rc-muted">{terms}</span>
          </Button>
        ))}
        {savable && (
          <Button compact disabled={!preview.notation} sends={{ do: "save_roll", args: savable }}>
            {t("ui.save-roll")}
          </Button>
        )}
      </fieldset>
      {preview.notation && <Spread {...preview} />}
      {!preview.notation && !preview.problem && <p class="rc-dim rc-spread">{t("ui.tray-empty")}</p>}
    </>
  );
}
