import type { ComponentChildren, JSX } from "preact";
import { type Dispatch, type StateUpdater, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDesk } from "../controls/desk";
import { Field } from "../controls/fields";
import { Badge, Button, Card, MessageLine, Segmented } from "../controls/kit";
import { Roller } from "../controls/Roller";
import { UndoRedo } from "../controls/ScenePanel";
import { ComponentBar } from "../controls/ViewTools";
import type { History } from "../controls/view";
import { SceneGraphic } from "../graphics/Stage";
import { canonical, language, notation, number, t } from "../text";
import { useWorded } from "../worded";
import { AnyDie } from "./AnyDie";
import { Spread } from "./Spread";
import type { Misreading, Order, Reading, TrayControls } from "./view";

const VISIBILITIES = ["public", "hidden", "silent"];
const TAPS = [4, 6, 8, 10, 12, 20, 100, 0];
export const NO_ORDER: Order = { dice: "", label: "", who: "", target: null, visibility: "public" };

/** One more of a die, or of a bonus: the last term grows if it is of that kind. This only edits the text. */
function withMore(typed: string, die: string, by = 1): string {
  const last = new RegExp(`(^|[+-])(\\d${die ? "*" : "+"})${die}$`, "i").exec(typed.replaceAll(" ", ""));
  const before = typed.replaceAll(" ", "").slice(0, last?.index);
  const count = (last ? Number(last[2] || 1) * (last[1] === "-" ? -1 : 1) : 0) + by;
  return count ? `${before}${count < 0 ? "-" : before && "+"}${Math.abs(count)}${die}` : before;
}

/** Enter in a box rolls or, with real dice, moves on to the first of them. */
function rollOnEnter(event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void {
  const next = event.currentTarget.closest(".rc-box")?.querySelector<HTMLElement>(".rc-faces input, [type=submit]");
  if (event.key !== "Enter" || event.repeat || !next) return;
  event.preventDefault();
  if (next instanceof HTMLInputElement) next.focus();
  else next.click();
}

function Mistake({
  typed,
  misreading,
  onFix,
}: {
  typed: string;
  misreading: Misreading;
  onFix(dice: string): void;
}): JSX.Element {
  const letters = [...typed];
  return (
    <div class="rc-mistake" role="alert">
      <code>
        {letters.slice(0, misreading.start).slice(-40)}
        <mark>{letters.slice(misreading.start, misreading.end).slice(0, 40).join("") || "\u00a0"}</mark>
        {letters.slice(misreading.end, misreading.end + 40)}
      </code>
      <p>{misreading.problem}</p>
      {misreading.fixes.map((fix) => (
        <Button key={fix.notation} tone="tile" onPress={() => onFix(fix.notation)}>
          <b>{notation(fix.notation)}</b> <span class="rc-muted">{fix.meaning}</span>
        </Button>
      ))}
    </div>
  );
}

function Recent({ tray, onPick }: { tray: TrayControls; onPick(order: Order): void }): JSX.Element {
  const { send } = useDesk();
  return (
    <Card title={t("ui.recent")}>
      <div class="rc-lines rc-recent">
        {tray.recent.map(({ number: own, total, revealed, ...order }) => (
          <div key={own}>
            <Button
              icon="again"
              tone="quiet"
              compact
              title={t("ui.use-again", { dice: notation(order.dice) })}
              onPress={() => onPick(order)}
            />
            <bdi>{notation(order.dice)}</bdi>
            <span class="rc-muted rc-spacer">{[order.who, order.label].filter(Boolean).join(" · ")}</span>
            {!revealed && (
              <>
                <Badge tone="secret" icon="secret">
                  {t(`ui.visibility-${order.visibility}`)}
                </Badge>
                <Button icon="eye" compact onPress={() => send({ do: "reveal_roll", args: { number: own } })}>
                  {t("ui.reveal-roll")}
                </Button>
              </>
            )}
            <strong>{number(total)}</strong>
          </div>
        ))}
      </div>
    </Card>
  );
}

interface TrayPanelProps {
  tray: TrayControls;
  /** There is no audience to hide a roll from. */
  alone?: boolean;
  canSave: boolean;
  /** What Python has put in the boxes, and how many times it has. */
  draft?: { dice: string; target: number | null; version: number };
  tools?: ComponentChildren;
  /** What is in the boxes. The parent holds it, so that it outlasts a look at a scene. */
  kept: [Order, Dispatch<StateUpdater<Order>>];
}

export function TrayPanel({ tray, alone, canSave, draft, tools, kept }: TrayPanelProps): JSX.Element {
  const { ask, send } = useDesk();
  const [order, setOrder] = kept;
  const [read, setRead] = useState<{ typed: string; answer: Reading | Misreading } | null>(null);
  const set = (changes: Partial<Order>): void => setOrder((before) => ({ ...before, ...changes }));
  const [written, type] = useWorded(order.dice, { shown: notation, stored: canonical });

  const panel = useRef<HTMLElement>(null);
  // Opened from the dashboard, it takes the keys at once: they would be shortcuts otherwise.
  useLayoutEffect(() => {
    if (!draft) panel.current?.querySelector("input")?.focus();
  }, []);
  useLayoutEffect(() => draft && set({ dice: draft.dice, target: draft.target }), [draft?.version]);
  useLayoutEffect(() => {
    const { dice, target } = order;
    let current = true;
    if (!dice.trim()) setRead(null);
    else {
      void ask({ do: "preview_dice", args: { dice, target } }, { latest: true }).then(({ answer, error }) => {
        const refused = { problem: error ?? "", start: dice.length, end: dice.length, fixes: [] };
        if (current) setRead({ typed: written, answer: (answer as Reading | undefined) ?? refused });
      });
    }
    return () => {
      current = false;
    };
  }, [order.dice, order.target, language()]);

  const reading = read && "notation" in read.answer ? read.answer : null;
  const box = (key: "dice" | "label" | "who" | "target"): JSX.Element => (
    <Field label={t(`ui.tray-${key}`)}>
      <input
        class="rc-input"
        dir={key === "dice" ? "ltr" : "auto"}
        autocomplete="off"
        spellcheck={false}
        placeholder={key === "dice" ? t("ui.dice-hint") : undefined}
        value={key === "dice" ? written : (order[key] ?? "")}
        onInput={({ currentTarget: { value } }) => set({ [key]: key === "dice" ? type(value) : value })}
        onKeyDown={rollOnEnter}
      />
    </Field>
  );
  // Picking a roll never makes it more visible than the GM has chosen.
  const pick = (picked: Order): void => {
    const [, visibility] = [picked.visibility, order.visibility].sort(
      (a, b) => VISIBILITIES.indexOf(a) - VISIBILITIES.indexOf(b),
    );
    set({ ...picked, visibility });
  };
  const visibilities = VISIBILITIES.map((value) => ({ value, label: t(`ui.visibility-${value}`) }));

  return (
    <section ref={panel} class="rc-scene" aria-label={t("kind.tray")} data-kind="tray">
      <Card title={t("kind.tray")} tools={tools} active>
        <div class="rc-tray-boxes">
          {box("dice")}
          {box("target")}
          {box("who")}
          {box("label")}
        </div>
        <div class="rc-row rc-taps">
          {TAPS.map((sides) => (
            <Button key={sides} repeatable onPress={() => set({ dice: withMore(order.dice, `d${sides || "F"}`) })}>
              <span aria-hidden="true">
                <AnyDie sides={sides} face={sides || 1} size={24} />
              </span>
              {sides ? t("air.d", { sides }) : t("ui.fate")}
            </Button>
          ))}
          {[1, -1].map((by) => (
            <Button key={by} repeatable onPress={() => set({ dice: withMore(order.dice, "", by) })}>
              {by > 0 ? "+1" : "−1"}
            </Button>
          ))}
          <Button tone="quiet" onPress={() => setOrder({ ...NO_ORDER, visibility: order.visibility })}>
            {t("ui.clear")}
          </Button>
        </div>
        {tray.saved.length > 0 && (
          <fieldset class="rc-row rc-saved" aria-label={t("ui.saved-rolls")}>
            {tray.saved.map((saved) => (
              <Button
                key={saved.label}
                compact
                icon={saved.visibility === "public" ? "die" : "secret"}
                onPress={() => pick(saved)}
              >
                <bdi>{saved.label}</bdi> <span class="rc-muted">{notation(saved.dice)}</span>
              </Button>
            ))}
          </fieldset>
        )}
        <div class="rc-tray-middle">
          {reading ? (
            <Spread reading={reading} />
          ) : read ? (
            <Mistake typed={read.typed} misreading={read.answer as Misreading} onFix={(dice) => set({ dice })} />
          ) : (
            <p class="rc-spread">{t("ui.tray-empty")}</p>
          )}
          <div class="rc-tray-result">
            <SceneGraphic graphic={tray.graphic} corner lasting />
          </div>
        </div>
        <div class="rc-row">
          {!alone && (
            <Segmented
              label={t("ui.visibility")}
              value={order.visibility}
              options={visibilities}
              onPick={(visibility) => set({ visibility })}
            />
          )}
          <span class="rc-muted rc-spacer">{!alone && t(`ui.sees-${order.visibility}`)}</span>
          {canSave && (
            <Button compact disabled={!reading} onPress={() => send({ do: "save_roll", args: order })}>
              {t("ui.save-roll")}
            </Button>
          )}
        </div>
        <Roller
          key={reading?.notation}
          label={t("ui.roll")}
          command={{ do: "roll_dice", args: order }}
          handfuls={{ faces: reading?.dice ?? [] }}
          canHold={false}
          untypable={reading?.dice === null ? t("ui.too-many-to-type") : undefined}
          disabled={!order.dice.trim()}
        />
      </Card>
      {tray.recent.length > 0 && <Recent tray={tray} onPick={pick} />}
    </section>
  );
}

export function TrayComponent({ view }: { view: Omit<TrayPanelProps, "kept"> & { history: History } }): JSX.Element {
  const kept = useState(NO_ORDER);
  return (
    <div class="rc-stack">
      <ComponentBar alone={Boolean(view.alone)} />
      <TrayPanel {...view} kept={kept} tools={<UndoRedo history={view.history} />} />
      <MessageLine />
    </div>
  );
}
