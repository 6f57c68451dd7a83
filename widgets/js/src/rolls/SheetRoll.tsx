// A roll from sheets on the overlay: one roller on the dial, or a row for each of several.
import type { JSX } from "preact";
import { dotted, number, percent, say, signed, t } from "../base/text";
import { Icon } from "../graphics/Icon";
import { emWidth, Name } from "../graphics/Name";
import { NameTab, Portrait } from "../graphics/Portrait";
import { Dial } from "./Dial";
import { DroppedThrows, hasDropped, KeptDice, marginText, showingOf } from "./pairs";
import { keptDice, TryDice } from "./TryDice";
import { Verdict } from "./Verdict";
import type { DialFace, LossView, RollerView, SheetRollView } from "./view";

const SPACIOUS_ROWS = 6;
const MOST_SEQUELS = 3;

interface RollerProps {
  roll: SheetRollView;
  roller: RollerView;
  tumbling: boolean;
}

const valueText = (roll: SheetRollView, { value }: RollerView): string =>
  value === null ? "+?" : roll.added ? signed(value) : number(value);

/** The sign for an outcome, which in an opposed roll is "won", "lost" or "tie". */
export const markOf = (outcome: string): string => ({ won: "pass", lost: "fail", tie: "minus" })[outcome] ?? outcome;

const lossText = ({ pool, by }: LossView): string => `${pool} ${by ? signed(by) : number(by)}`;

/** A band for what followed a roll. */
export function Sequel({ text, loss }: { text: string; loss?: LossView }): JSX.Element {
  return (
    <div class="rc-centred rc-sequel rc-stamp" data-harm={loss && loss.by < 0}>
      <Name text={text} size={loss ? 36 : 30} width={376} least={20} />
    </div>
  );
}

/** A lone roller's name and what they roll, or else only the title. */
export function Header({ who, title }: { who?: string; title: string }): JSX.Element {
  return (
    <header class="rc-strip">
      {who ? (
        <NameTab name={who} width={Math.max(160, 296 - 24 * emWidth(title))} />
      ) : (
        <div class="rc-tab">
          <Name text={title} size={36} width={330} least={22} />
        </div>
      )}
      {who && title && <Name text={title} size={30} width={200} least={18} />}
    </header>
  );
}

function Terms({ left, right }: { left: string; right: string }): JSX.Element | null {
  if (!left && !right) return null;
  return (
    <div class="rc-apart rc-dim rc-roll-terms">
      <Name text={left} size={28} width={right ? 200 : 376} least={20} />
      <Name text={right} size={28} width={170} least={20} />
    </div>
  );
}

const againstText = (roll: SheetRollView): string =>
  roll.against === "" ? "" : `${t("air.versus")} ${roll.against ?? t("air.secret")}`;

function LoneCheck({ check, ...props }: RollerProps & { check: DialFace }): JSX.Element {
  const { roll, roller, tumbling } = props;
  const thrown = check.roll;
  const landed = tumbling ? null : thrown;
  const showing = { ...showingOf(check, thrown, thrown, tumbling), roll: landed, tries: thrown?.tries ?? 1 };
  const { dial, adds, system, tries } = showing;
  const note = landed ? marginText(landed) : "";
  const verdict = tumbling ? null : roller.verdict;
  const state = tumbling ? "rolling" : ["done", "held"].includes(roller.state) ? "waiting" : "yet-to-roll";
  const judged = roll.against !== "";
  const value = !roll.added && roller.value !== null && valueText(roll, roller);
  const against = adds?.standIn
    ? `${say(adds.standIn)} ${t("air.versus")} ${dial?.target ?? "?"}`
    : `${value ? `${value} ` : ""}${againstText(roll)}`;
  return (
    <>
      {judged && <Dial system={system} dial={dial} rolled={landed?.place} />}
      <div class="rc-apart rc-roll-sum">
        {roller.told || roller.state === "held" ? (
          <Name text={t(roller.told ? "air.told" : "air.has-rolled")} size={30} width={190} />
        ) : (
          <KeptDice showing={showing} size={roll.added > 1 ? 68 : 80} space={roll.added ? 170 : 230} />
        )}
        {!roller.told && roll.added > 0 && <span class="rc-dim">{valueText(roll, roller)}</span>}
        <strong>{landed && landed.basis !== "ruling" && totalText(roller)}</strong>
      </div>
      {thrown && hasDropped(showing) && (
        <div class="rc-apart rc-check-retry">
          <b>{tries > 1 && t("air.try", { n: tries })}</b>
          <DroppedThrows showing={showing} size={30} most={2} />
        </div>
      )}
      <Terms left={judged ? against : (landed?.accent ?? "")} right={roll.extra} />
      {(judged || roller.verdict || roller.state !== "done") && (
        <Verdict verdict={verdict} pending={t(`air.${state}`)}>
          {verdict && note && <Name text={note} size={28} width={124} least={18} />}
        </Verdict>
      )}
      {roller.secondChance && <Sequel text={roller.secondChance} />}
      {roller.loss && !tumbling && <Sequel text={roller.loss.worded} loss={roller.loss} />}
    </>
  );
}

const totalText = ({ total }: RollerView): string => (total === null ? "?" : number(total));

function Row({ roll, roller, tumbling, dense }: RollerProps & { dense: boolean }): JSX.Element {
  const [size, verdict] = [dense ? 34 : 44, tumbling || !roller.verdict ? null : markOf(roller.verdict)];
  const dice = keptDice(roller.dice).filter((die) => die.face !== null);
  const thrown = roller.state === "done" && !roller.told && dice.length > 0;
  const value = roller.value === null ? "" : valueText(roll, roller);
  const loss = tumbling ? null : roller.loss;
  const said = loss ? lossText(loss) : dotted(value, tumbling ? "" : roller.remark);
  return (
    <li data-verdict={verdict ?? "none"} data-state={roller.state} data-harm={loss ? loss.by < 0 : undefined}>
      <Portrait name={roller.who} size={dense ? 32 : 48} />
      <div>
        <Name
          text={dense && loss ? `${signed(loss.by)} ${roller.who}` : roller.who}
          size={dense ? 28 : 32}
          width={190}
          least={18}
        />
        {!dense && <Name text={said} size={loss ? 24 : 22} width={190} least={16} />}
      </div>
      {thrown ? (
        <TryDice dice={dice} tumbling={tumbling} size={size} space={2 * size} />
      ) : (
        <div>{dense && !roller.told && <Name text={roller.remark} size={22} width={130} least={16} />}</div>
      )}
      <strong>{!tumbling && (thrown || roller.told) && totalText(roller)}</strong>
      <span class={verdict ? "rc-mark rc-stamp" : "rc-mark"} data-passed={verdict ? verdict === "pass" : undefined}>
        {verdict && <Icon name={verdict} size={24} />}
      </span>
    </li>
  );
}

const diceOf = (roller?: RollerView): string =>
  JSON.stringify([roller?.who, roller?.dice, roller?.told && roller.total]);

/** Dice that lie there already stay still, when a verdict or another's roll is added to it. */
function isNew(roll: SheetRollView, before: SheetRollView | null, place: number): boolean {
  const [now, then] = [roll.rollers[place], before?.rollers[place]];
  const amended = before?.rollers.some(
    (each, at) =>
      !each.verdict || each.ruled !== roll.rollers[at]?.ruled || each.secondChance !== roll.rollers[at]?.secondChance,
  );
  return now?.state === "done" && !(amended && before?.title === roll.title && diceOf(now) === diceOf(then));
}

/** Each side's chance to win, unless that is secret. */
function Odds({ rollers }: { rollers: RollerView[] }): JSX.Element | null {
  const [left, right] = rollers.map(({ who, chance }) => chance !== null && `${percent(chance)} ${who}`);
  return left && right ? <Terms left={left} right={right} /> : null;
}

interface SheetRollProps {
  roll: SheetRollView;
  /** While dice tumble, what was on screen before. */
  before: SheetRollView | null;
  rolling: boolean;
}

export function SheetRoll({ roll, before, rolling }: SheetRollProps): JSX.Element {
  const [first] = roll.rollers;
  const tumbling = (place: number): boolean => rolling && isNew(roll, before, place);
  if (first && roll.check) {
    return (
      <div class="rc-slab rc-roll">
        <Header who={first.who} title={roll.title} />
        <LoneCheck roll={roll} roller={first} tumbling={tumbling(0)} check={roll.check} />
      </div>
    );
  }
  const dense = roll.rollers.length > SPACIOUS_ROWS;
  return (
    <div class="rc-slab rc-roll" data-dense={dense}>
      <Header title={roll.title} />
      <ul class="rc-roll-rows" data-dense={dense}>
        {roll.rollers.map((roller, place) => (
          <Row key={place} roll={roll} roller={roller} tumbling={tumbling(place)} dense={dense} />
        ))}
      </ul>
      {roll.opposed ? <Odds rollers={roll.rollers} /> : <Terms left={againstText(roll)} right={roll.extra} />}
      {roll.winner && !rolling && (
        <div class="rc-centred rc-sequel rc-stamp" data-won={roll.rollers.some((each) => each.verdict === "won")}>
          <Name text={roll.winner} size={44} width={376} least={22} />
        </div>
      )}
      {roll.rollers
        .filter((each) => each.secondChance)
        .slice(-MOST_SEQUELS)
        .map(({ who, secondChance }) => (
          <Sequel key={who} text={`${who} · ${secondChance}`} />
        ))}
    </div>
  );
}
