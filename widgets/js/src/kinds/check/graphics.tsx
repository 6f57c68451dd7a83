import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { notation, number, percent, say, signed, t } from "../../base/text";
import type { GraphicProps, KindGraphics } from "../../graphics/kind";
import { Name } from "../../graphics/Name";
import { NameTab, Portrait } from "../../graphics/Portrait";
import { Dial, rungName } from "../../rolls/Dial";
import { DroppedThrows, hasDropped, KeptDice, marginText, type Showing, showingOf } from "../../rolls/pairs";
import { Verdict } from "../../rolls/Verdict";
import type { CheckGraphic, DialView } from "../../rolls/view";

const cueOf = (view: CheckGraphic): string => `${view.step}/${view.roll?.verdict}`;

/** A failure gives way to the next try when it fades, or when the GM turns the dial. */
export function useShowing({ view, rolling, faded }: GraphicProps<CheckGraphic>): Showing {
  const next = JSON.stringify([view.dial, view.adds, view.extra]);
  const atRoll = useRef({ cue: cueOf(view), next });
  if (atRoll.current.cue !== cueOf(view)) atRoll.current = { cue: cueOf(view), next };
  const dismissed = view.roll?.verdict === "fail" && (faded || atRoll.current.next !== next);
  const roll = rolling || dismissed ? null : view.roll;
  const thrown = rolling?.roll ?? roll;
  return { ...showingOf(view, roll, thrown, rolling !== null), tries: thrown?.tries ?? view.nextTry ?? 1 };
}

export const totalText = ({ roll }: Showing): string =>
  roll && roll.basis !== "ruling" ? (roll.total === null ? "?" : number(roll.total)) : "–";

const targetText = (dial: DialView | null): string =>
  dial ? notation(dial.unrolled ?? (dial.target === null ? "×" : number(dial.target))) : "?";

const targetCaption = ({ dial, system }: Showing): string =>
  dial ? rungName(dial, system) || t("air.target") : t("air.secret");

/** The value with its modifier, signed where it is added to the dice. */
export const valueText = ({ adds, system }: Showing): string =>
  adds ? (system.added ? signed : number)(adds.bonus + adds.modifier) : "";

function Cell(props: {
  caption: string;
  part: string;
  width?: number;
  size?: number;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`rc-column rc-dim rc-cell rc-cell-${props.part}`}>
      <div class="rc-inline rc-cell-figure">{props.children}</div>
      <Name text={props.caption} size={props.size ?? 28} width={props.width ?? 230} least={20} />
    </div>
  );
}

function Outcome({ view, showing, size }: { view: CheckGraphic; showing: Showing; size: number }): JSX.Element {
  const { roll, tumbling } = showing;
  const state = tumbling ? "rolling" : roll ? "waiting" : view.blocked ? "no-roll" : "ready";
  return (
    <Verdict verdict={roll?.verdict} pending={t(`air.${state}`)} iconSize={size}>
      {roll?.verdict && <Name text={marginText(roll)} size={30} width={200} least={20} />}
      {state === "no-roll" && <span>{t(`air.${view.blocked}`)}</span>}
    </Verdict>
  );
}

function keptCaption(showing: Showing): string {
  const { roll, thrown, system, handful } = showing;
  if (thrown?.basis === "told") return t("air.told");
  if (roll?.basis === "ruling") return t("air.no-roll");
  if (!roll?.keptSum) return system.added === 2 ? t("air.two-dice") : notation(system.name);
  return t(hasDropped(showing) && !handful.extra ? "air.worst-pair" : "air.rolled", { total: roll.keptSum });
}

function LowerThird(props: GraphicProps<CheckGraphic>): JSX.Element {
  const { view } = props;
  const showing = useShowing(props);
  const { roll, dial, adds, tries, system, handful } = showing;
  const [dropped, wide] = [hasDropped(showing), tries > 1 || handful.extra !== ""];
  const long = targetText(dial).length > 2 || totalText(showing).length > 2;
  const crowded = [dropped || handful.dice.length > 2, adds?.modifier, adds?.standIn, long].filter(Boolean).length > 1;
  const small = crowded ? 24 : 28;
  const terms = (
    <>
      <Cell
        part={system.added ? "bonus" : "bonus rc-cell-dropped"}
        size={small}
        width={crowded ? 126 : 150}
        caption={say(adds?.standIn ?? { key: system.added ? "air.bonus" : "air.value" })}
      >
        {adds ? (system.added ? signed : number)(adds.bonus) : view.blocked ? "–" : system.added ? "+?" : "?"}
      </Cell>
      {adds?.modifier ? (
        <Cell part="bonus" size={small} width={110} caption={t("air.modifier")}>
          {signed(adds.modifier)}
        </Cell>
      ) : null}
    </>
  );
  return (
    <div class="rc-check" data-crowded={crowded}>
      <div class="rc-slab">
        <header class="rc-strip">
          <Portrait name={view.who} size={112} />
          <div class="rc-tab">
            <Name text={view.who} size={50} width={wide ? 330 : 440} least={24} />
          </div>
          <Name text={say(view.skill)} size={38} width={wide ? 270 : 600} />
          {wide && (
            <div class="rc-dim rc-check-try">
              <b>{tries > 1 && t("air.try", { n: tries })}</b>{" "}
              {handful.extra || (dropped && t("air.worst-of", { count: tries }))}
            </div>
          )}
        </header>
        <div class="rc-check-body">
          <div class="rc-check-sum">
            {!system.added && terms}
            {dropped && (
              <Cell part="dropped" size={small} caption={t("air.dropped")}>
                <DroppedThrows showing={showing} size={handful.dice.length > 6 ? 36 : 52} most={3} />
              </Cell>
            )}
            <Cell part="dice" size={small} caption={keptCaption(showing)}>
              <KeptDice
                showing={showing}
                size={crowded ? 84 : handful.dice[0]?.sides === 6 ? 110 : 124}
                space={crowded ? 230 : 300}
              />
            </Cell>
            {system.added > 0 && terms}
            <span class="rc-dim rc-sign">=</span>
            <Cell part="total" size={small} caption={t(view.system.added ? "air.total" : "air.result")}>
              {totalText(showing)}
            </Cell>
            <span class="rc-dim rc-versus">{t("air.versus")}</span>
            <Cell
              part="target"
              size={small}
              width={crowded ? 130 : 190}
              caption={crowded && dial && system.added ? t("air.target") : targetCaption(showing)}
            >
              <Name text={targetText(dial)} size={crowded ? 60 : 80} width={crowded ? 130 : 190} />
            </Cell>
          </div>
          <Outcome view={view} showing={showing} size={64} />
        </div>
      </div>
      <Dial system={system} dial={dial} rolled={roll?.place} />
    </div>
  );
}

function Corner(props: GraphicProps<CheckGraphic>): JSX.Element {
  const { view } = props;
  const showing = useShowing(props);
  const { dial, adds, tries, handful } = showing;
  return (
    <div class="rc-slab rc-check-corner">
      <header class="rc-strip">
        <NameTab name={view.who} width={170} />
        <Name text={say(adds?.standIn ?? view.skill)} size={30} width={200} least={18} />
        {adds && <b>{valueText(showing)}</b>}
      </header>
      <div class="rc-check-sum">
        <Cell part="dice" width={160} caption={keptCaption(showing)}>
          <KeptDice showing={showing} size={showing.system.added > 1 ? 62 : 72} space={160} />
        </Cell>
        <Cell part="total" caption={t(view.system.added ? "air.total" : "air.result")}>
          {totalText(showing)}
        </Cell>
        <span class="rc-dim rc-versus">{t("air.versus")}</span>
        <Cell
          part="target"
          width={130}
          caption={dial && dial.chance !== null ? percent(dial.chance, 1) : targetCaption(showing)}
        >
          {dial ? <Name text={targetText(dial)} size={60} width={130} /> : <span class="rc-secret-target">?</span>}
        </Cell>
      </div>
      {(tries > 1 || handful.extra) && (
        <div class="rc-apart rc-check-retry">
          <b>{tries > 1 ? t("air.try", { n: tries }) : handful.extra}</b>
          {hasDropped(showing) ? <DroppedThrows showing={showing} size={34} most={2} /> : tries > 1 && handful.extra}
        </div>
      )}
      <Outcome view={view} showing={showing} size={36} />
    </div>
  );
}

export const checkGraphics: KindGraphics<CheckGraphic> = {
  icon: "M4.5 18.5a9 9 0 1 1 15 0M12 14l4-5",
  LowerThird,
  Corner,
  height: 402,
  reach: 402,
  cue: cueOf,
};
