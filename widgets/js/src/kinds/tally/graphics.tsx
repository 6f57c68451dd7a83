import type { JSX } from "preact";
import { t } from "../../base/text";
import { Icon, Token } from "../../graphics/Icon";
import type { KindGraphics } from "../../graphics/kind";
import { Name } from "../../graphics/Name";
import { OddsBar, oddsText, swingText, useSwing } from "../../graphics/OddsBar";
import { Portrait } from "../../graphics/Portrait";
import { Banner } from "./Banner";
import {
  endingText,
  Members,
  type Props,
  pickerText,
  rollerOf,
  SIDES,
  SideRoll,
  Slots,
  StuntDice,
  TeamPortraits,
  thrown,
  winnerOf,
} from "./pieces";
import type { Side, TallyGraphic } from "./view";

function Wing(props: Props & { side: Side }): JSX.Element {
  const { view, side } = props;
  const team = view[side];
  const why =
    team.extraText || (team.members.length > 1 && team.roller ? t(team.drives ? "air.driver" : "air.lowest") : "");
  const [value, extra, many] = [team.valueText, team.extra ?? 0, team.dice.length > 2];
  const briefly = t(extra > 0 ? "air.bonus-short" : "air.penalty-short", { count: Math.abs(extra) });
  return (
    <div class="rc-wing" data-side={side}>
      <header class="rc-inline rc-side-filled">
        <Token side={side} size={46} rollsOn={team.rollsOn} />
        <strong>{t(`side.${side}`)}</strong>
        <div class="rc-inline">
          <Members members={team.members} size={30} width={310} least={24} />
          {team.move !== null && <span>{`· ${t("air.move", { value: team.move })}`}</span>}
        </div>
      </header>
      <div class="rc-apart rc-wing-body">
        <div class="rc-dim rc-wing-roller">
          <div>
            <Name text={rollerOf(view, side)} size={50} width={many ? 170 : 230} least={22} />
            {team.roller && <span>{t("air.rolls")}</span>}
          </div>
          <Name
            text={why ? `${value} · ${why}` : value}
            orElse={extra ? [`${value} · ${briefly}`] : []}
            size={28}
            width={many ? 250 : 320}
            least={22}
          />
        </div>
        <SideRoll {...props} size={92} space={282} />
      </div>
    </div>
  );
}

function WinBar({ view }: { view: TallyGraphic }): JSX.Element {
  const odds = view.outlook?.odds ?? null;
  const from = useSwing(odds?.chance ?? null, view.step + view.hunters.wins + view.quarry.wins);
  const forHunters = (chance: number): number => (view.players === "hunters" ? chance : 1 - chance);
  const end = (side: Side): JSX.Element => (
    <div class="rc-inline" data-side={side}>
      <strong>{oddsText(odds, side !== view.players)}</strong>
      <span class="rc-side-colour">
        {side === view.players && odds && from !== null ? swingText(from, odds.chance) : t("air.win-chance")}
      </span>
    </div>
  );
  return (
    <footer class="rc-inline rc-tally-odds">
      {end("hunters")}
      <OddsBar hunters={odds && forHunters(odds.chance)} from={from === null ? null : forHunters(from)} />
      {end("quarry")}
    </footer>
  );
}

function LowerThird(props: Props): JSX.Element {
  const { view } = props;
  return (
    <div class="rc-column rc-tally">
      <div class="rc-tally-top">
        <TeamPortraits view={view} side="hunters" /> <Banner {...props} />
        <TeamPortraits view={view} side="quarry" />
      </div>
      <div class="rc-slab">
        <div class="rc-apart rc-tally-main">
          <Wing {...props} side="hunters" />
          <Wing {...props} side="quarry" />
          <div class="rc-tally-centre">
            <div class="rc-inline rc-score">
              <strong data-side="hunters">{view.hunters.wins}</strong>
              <div class="rc-centred">
                <span class="rc-dim">{t("air.round")}</span>
                <b>{`${(props.rolling ?? view).round} / ${view.slots.length}`}</b>
              </div>
              <strong data-side="quarry">{view.quarry.wins}</strong>
            </div>
            <Slots view={view} size={44} />
          </div>
        </div>
        {view.showOdds && <WinBar view={view} />}
      </div>
    </div>
  );
}

/** A stunt takes the foot's place, unless it settled the tally: then both are drawn. */
function CornerFoot(props: Props): JSX.Element | null {
  const { view } = props;
  const { round, tumbling } = thrown(props);
  if (round?.pick !== "stunt" || tumbling === "round") return <Standing view={view} />;
  return (
    <>
      <footer class="rc-apart rc-tally-foot">
        <strong>
          {round.stuntText ? <Name text={round.stuntText} size={28} width={190} least={20} /> : t("air.the-stunt")}
        </strong>
        <StuntDice {...props} />
        <span>{!tumbling && t(round.winner === view.players ? "outcome.pass" : "outcome.fail")}</span>
      </footer>
      {view.outcome && !tumbling && <Standing view={view} />}
    </>
  );
}

function Standing({ view }: { view: TallyGraphic }): JSX.Element | null {
  if (view.tie) {
    return (
      <footer class="rc-apart rc-side-filled rc-tally-foot">
        <strong>{t("air.tie")}</strong>
        <Name text={pickerText(view)} size={30} width={250} least={24} />
      </footer>
    );
  }
  if (view.outcome) {
    return (
      <footer class="rc-apart rc-side-filled rc-tally-foot" data-side={winnerOf(view)}>
        <strong class="rc-inline rc-stamp">
          {!view.over && <Icon name="lock" size={32} />}
          {t(view.over ? `outcome.${view.outcome}` : "air.clinched")}
        </strong>
        <Name
          text={view.over && view.late.length ? endingText(view) : t(`air.${winnerOf(view)}-win-short`)}
          size={28}
          width={view.over ? 260 : 200}
          least={24}
        />
      </footer>
    );
  }
  return view.showOdds ? <WinBar view={view} /> : null;
}

function Corner(props: Props): JSX.Element {
  const { view } = props;
  return (
    <div class="rc-slab rc-tally-corner">
      <header class="rc-strip">
        <Portrait name={view.hunters.pictured[0] ?? ""} side="hunters" size={48} />
        <Members members={view.hunters.members} size={32} width={160} least={20} />
        <span>{t("air.versus")}</span>
        <Members members={view.quarry.members} size={32} width={160} least={20} />
        <Portrait name={view.quarry.pictured[0] ?? ""} side="quarry" size={48} />
      </header>
      <div class="rc-apart rc-tally-standing">
        <div class="rc-inline rc-score">
          <strong data-side="hunters">{view.hunters.wins}</strong>
          <span class="rc-dim">–</span>
          <strong data-side="quarry">{view.quarry.wins}</strong>
        </div>
        <Slots view={view} size={42} />
      </div>
      <div class="rc-tally-rolls">
        {SIDES.map((side) => (
          <SideRoll key={side} {...props} side={side} size={62} space={200} idle={view[side].valueText} />
        ))}
      </div>
      <CornerFoot {...props} />
    </div>
  );
}

export const tallyGraphics: KindGraphics<TallyGraphic> = {
  icon: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16 21 8",
  LowerThird,
  Corner,
  height: 306,
  reach: 306,
  markReach: 40,
  cue: (view) => `${view.step}/${view.last?.pick}/${view.over}/${view.late}`,
};
