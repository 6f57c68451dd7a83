import type { JSX } from "preact";
import { notation, number, t } from "../base/text";
import { Die } from "../graphics/Die";
import { Icon } from "../graphics/Icon";
import type { GraphicProps, KindGraphics } from "../graphics/kind";
import { Name } from "../graphics/Name";
import { Header, Sequel, SheetRoll } from "./SheetRoll";
import { Verdict } from "./Verdict";
import type { TrayDie, TrayGraphic, TrayRoll } from "./view";

export const TRAY_WIDTH = 416;
const SPACE = 380;
// Each mark has a sign of its own, in order of which tells most.
const SIGNS: [mark: string, icon: string, colour: string][] = [
  ["rerolled", "again", "hunter"],
  ["dropped", "fail", "muted"],
  ["exploded", "burst", "quarry"],
  ["success", "pass", "pass"],
  ["failure", "minus", "fail"],
  ["added", "plus", "quarry"],
];

function MarkedDie({ die, size, tumble }: { die: TrayDie; size: number; tumble: number | false }): JSX.Element {
  const signs = tumble === false ? SIGNS.filter(([mark]) => die.marks.includes(mark)).slice(0, 2) : [];
  const lost = die.marks.includes("dropped") || die.marks.includes("rerolled");
  return (
    <li>
      <Die sides={die.sides} face={die.face} size={size} tumble={tumble} dropped={lost} />
      {signs.map(([mark, icon, colour]) => (
        <i
          key={mark}
          role="img"
          aria-label={t(`air.${mark}`)}
          class="rc-centred"
          data-mark={mark}
          style={{ fontSize: Math.max(22, size * 0.3), background: `var(--rc-${colour})` }}
        >
          <Icon name={icon} />
        </i>
      ))}
      {die.count > 1 && <b>{`×${die.count}`}</b>}
    </li>
  );
}

function Pool({ roll, tumbling }: { roll: TrayRoll; tumbling: boolean }): JSX.Element {
  const count = roll.dice.length;
  const columns = count <= 4 ? Math.max(3, count) : count <= 12 ? 4 : count <= 20 ? 5 : 6;
  const size = Math.floor(SPACE / columns) - 10;
  return (
    <ul class="rc-wrap rc-pool">
      {roll.dice.map((die, index) => (
        <MarkedDie key={index} die={die} size={size} tumble={tumbling && index} />
      ))}
      {roll.more > 0 && <li class="rc-dim rc-pool-more">{t("air.more", { count: roll.more })}</li>}
    </ul>
  );
}

function Hidden({ tumbling }: { tumbling: boolean }): JSX.Element {
  return (
    <div class="rc-slab rc-tray rc-inline rc-tray-hidden">
      <Die sides={20} face="?" size={84} tumble={tumbling && 0} />
      <strong>{t("air.gm-rolls")}</strong>
    </div>
  );
}

function Tray({ view, rolling }: GraphicProps<TrayGraphic>): JSX.Element | null {
  const { hidden, roll, card: sheetRoll, step } = rolling ?? view;
  if (hidden) return <Hidden key={step} tumbling={rolling !== null} />;
  if (sheetRoll) return <SheetRoll roll={sheetRoll} before={view.card} rolling={rolling !== null} />;
  if (!roll) return null;
  const landed = rolling === null;
  return (
    <div class="rc-slab rc-tray" key={step}>
      <Header who={roll.who} title={roll.who ? roll.label : roll.label || t("kind.tray")} />
      <Pool roll={roll} tumbling={!landed} />
      <div class="rc-apart rc-tray-sum">
        <div>
          <Name text={notation(roll.notation)} size={36} width={200} least={24} />
          <span class="rc-dim">{landed && roll.luck}</span>
        </div>
        <strong class="rc-tray-total">
          {landed && <Name text={number(roll.total)} size={104} width={180} least={18} />}
        </strong>
      </div>
      {roll.loss && landed && <Sequel text={roll.loss.worded} loss={roll.loss} />}
      {roll.target && (
        <Verdict verdict={landed ? (roll.passed ? "pass" : "fail") : null}>
          <Name text={roll.target} size={30} width={landed ? 160 : 360} least={18} />
        </Verdict>
      )}
    </div>
  );
}

export const trayGraphics: KindGraphics<TrayGraphic> = {
  LowerThird: Tray,
  Corner: Tray,
  height: 0,
  reach: 0,
  passing: true,
  cue: (view) => `${view.step}/${view.roll?.notation}/${view.roll?.total}/${view.card?.title}`,
};
