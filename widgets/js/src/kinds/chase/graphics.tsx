import type { JSX } from "preact";
import { clock, names, number, say, signed, signedOrZero, t } from "../../base/text";
import { Die } from "../../graphics/Die";
import { Icon, Logo, Token } from "../../graphics/Icon";
import type { GraphicProps, KindGraphics } from "../../graphics/kind";
import { Name } from "../../graphics/Name";
import { marginText, OddsBar, oddsText, swingText, useSwing } from "../../graphics/OddsBar";
import { Portrait } from "../../graphics/Portrait";
import { useElapsed } from "../../graphics/reveal";
import { Attempts } from "./Attempts";
import { ObstacleBox } from "./ObstacleBox";
import { Exits, ForkBox, Leg, Pips, Trail } from "./Route";
import { Gap, pack, Track } from "./Track";
import type { ChaseGraphic, RouteView, Turn } from "./view";

type Props = GraphicProps<ChaseGraphic>;
/** How long a leg's last dice stay before its fork takes their place. */
const FORK_MS = 2500;
const OUT_WIDTH = 150;
const CORNER_WIDTH = 466;

/** What is in the air: a new turn's d20, or the pairs for a way. */
function inTheAir({ view, rolling }: Pick<Props, "view" | "rolling">): { d20: Turn | null; pairs: Turn | null } {
  const turn = rolling?.last ?? null;
  const sameTurn = view.waiting && rolling?.turn === view.turn;
  return { d20: sameTurn ? null : turn, pairs: sameTurn ? turn : null };
}

export const causeText = (view: ChaseGraphic): string =>
  t(`air.${view.outcome}-${view.cause}`, { who: pack(view)[0]?.name ?? "" });

const Fatigue = ({ left, most }: { left: number; most: number }): JSX.Element => (
  <Pips left={left} most={most} label={t("spoken.fatigue", { left, most })} />
);

/** The route, once its fork is to be drawn. */
function useFork({ view, rolling }: Props): RouteView | null {
  const forking = Boolean(view.route?.exits.length) && !rolling;
  return useElapsed(String(view.step), forking ? FORK_MS : 0) && forking ? view.route : null;
}

function D20Sum({ tumbling, size, ...given }: { turn: Turn | null; tumbling: boolean; size: number }): JSX.Element {
  const turn = given.turn?.named ? null : given.turn;
  return (
    <div class="rc-inline rc-d20-sum">
      <Die sides={20} face={turn ? (turn.face ?? "?") : null} size={size} tumble={turn !== null && tumbling && 0} />
      {turn && <span class="rc-dim">{signed(turn.risk + turn.hazard)} =</span>}
      <strong>{turn && !tumbling && (turn.face === null ? "?" : number(turn.face + turn.risk + turn.hazard))}</strong>
    </div>
  );
}

function Ending({ view, size }: { view: ChaseGraphic; size: number }): JSX.Element {
  const side = view.outcome === "caught" ? "hunters" : "quarry";
  return (
    <div class="rc-centred rc-side-filled rc-ending" data-side={side}>
      <div class="rc-inline rc-stamp">
        <Token side={side} size={size} />
        <strong>{t(`outcome.${view.outcome}`)}</strong>
        <Name text={causeText(view)} size={size * 0.5} width={size > 60 ? 460 : 220} least={24} />
      </div>
    </div>
  );
}

function LiveOdds({ view }: { view: ChaseGraphic }): JSX.Element {
  const { odds } = view;
  const was = useSwing(odds?.chance ?? null, view.step);
  // A move within an estimate's margin may be no move at all.
  const from = odds && was !== null && Math.abs(odds.chance - was) <= (odds.margin ?? 0) ? null : was;
  return (
    <div class="rc-inline rc-chase-odds">
      <div data-side="hunters">
        <span class="rc-side-colour">{t("outcome.caught")}</span>
        <strong>{oddsText(odds, true)}</strong>
      </div>
      <div class="rc-wrap rc-dim rc-chase-bar">
        <span>{odds?.margin ? marginText(odds) : t("air.live-odds")}</span>
        <em>{odds && from !== null && swingText(from, odds.chance)}</em>
        <OddsBar hunters={odds && 1 - odds.chance} from={from === null ? null : 1 - from} />
      </div>
      <div data-side="quarry">
        <span class="rc-side-colour">{t("air.escape")}</span>
        <strong>{oddsText(odds)}</strong>
      </div>
    </div>
  );
}

const groupLabel = ({ fugitive, companions }: ChaseGraphic): string =>
  companions.length ? `${fugitive} +${companions.length}` : fugitive;

const prompt = (view: ChaseGraphic): string =>
  t(view.waiting ? "air.picks-way" : view.route?.exits.length ? "air.picks-exit" : "air.picks-risk", {
    who: view.fugitive,
  });

function LowerThird(props: Props): JSX.Element {
  const { view, faded } = props;
  const { d20, pairs } = inTheAir(props);
  const resting = faded && !view.waiting && !view.over;
  const turn = d20 ?? (resting ? null : view.last);
  const boxed = pairs ?? view.last;
  const fork = useFork(props);
  const out = view.pursuers.filter((pursuer) => pursuer.out).map((pursuer) => pursuer.name);
  return (
    <div class="rc-chase">
      {boxed && (
        <ObstacleBox
          key={view.turn}
          turn={boxed}
          runners={[view.fugitive, ...view.pursuers.map(({ name }) => name)]}
          tumbling={pairs !== null}
          gone={d20 !== null || resting || fork !== null || view.cause === "ruled"}
        />
      )}
      {fork && <ForkBox route={fork} />}
      {view.route && <Trail route={view.route} />}
      <header class="rc-strip" data-full={out.length > 0}>
        <div class="rc-tab">
          <Logo size={34} />
          {t("kind.chase")}
        </div>
        <div class="rc-inline rc-chase-terrain">
          <Name text={say(view.terrain.name)} size={32} width={260} />
        </div>
        <div class="rc-inline rc-inset">
          <span>{t("air.turn")}</span>
          <b>{view.turn}</b>
          <i />
          <b>{clock(view.seconds)}</b>
        </div>
        {view.fatigue && (
          <div class="rc-inline">
            <span>{t("air.fatigue")}</span>
            <Fatigue {...view.fatigue} />
          </div>
        )}
        {out.length > 0 && (
          <div class="rc-inline rc-inset rc-chase-out">
            <span>{t("air.out")}</span>
            <Name text={names(out)} orElse={[number(out.length)]} size={28} width={OUT_WIDTH} least={24} />
          </div>
        )}
      </header>
      <div class="rc-slab">
        <Track view={view} marks={!resting && !props.rolling} />
        <footer class="rc-inline">
          <div class="rc-inline rc-dim rc-risks">
            <span>{t("air.risk")}</span>
            {view.risks.map((risk) => (
              <b key={risk} data-chosen={risk === turn?.risk && !turn.named}>
                {signedOrZero(risk)}
              </b>
            ))}
          </div>
          <D20Sum key={(props.rolling ?? view).turn} turn={turn} tumbling={d20 !== null} size={90} />
          {view.outcome ? (
            <Ending view={view} size={72} />
          ) : view.showOdds ? (
            <LiveOdds view={view} />
          ) : (
            <div class="rc-inline rc-dim rc-chase-odds">
              <Name text={props.rolling ? t("air.rolling") : prompt(view)} size={40} width={820} />
            </div>
          )}
        </footer>
      </div>
    </div>
  );
}

function Corner(props: Props): JSX.Element {
  const { view } = props;
  const { d20, pairs } = inTheAir(props);
  const gap = pack(view)[0]?.gap ?? 0;
  // A ruled ending is not the last dice's doing.
  const resting = view.over ? view.cause === "ruled" : props.faded && !view.waiting;
  const turn = d20 ?? pairs ?? (resting ? null : view.last);
  const way = turn?.ways.find((each) => each.key === turn.way);
  const fork = useFork(props);
  return (
    <div class="rc-slab rc-chase-corner">
      <header class="rc-strip">
        <div class="rc-tab">
          <Name text={groupLabel(view)} size={36} width={200} least={20} />
        </div>
        <span>{t("air.turn")}</span>
        <b>{view.turn}</b>
        <b>{clock(view.seconds)}</b>
      </header>
      <div class="rc-apart rc-chase-figures">
        <div class="rc-gap">
          <Gap metres={gap} />
        </div>
        <div>
          {view.showOdds && <span>{`${t("air.escape")} ${oddsText(view.odds)}`}</span>}
          {view.fatigue && <Fatigue {...view.fatigue} />}
        </div>
      </div>
      <div class="rc-inline rc-dim rc-mini-track">
        <Portrait name={pack(view)[0]?.name ?? ""} side="hunters" size={52} />
        <div class="rc-inline">
          <i style={{ width: `${Math.min(1, gap / view.terrain.sight) * 100}%` }}>
            <Portrait name={view.fugitive} side="quarry" size={52} />
          </i>
        </div>
        <span>{t("unit.metres", { value: view.terrain.sight })}</span>
      </div>
      {view.route && <Leg route={view.route} width={260} />}
      {fork ? (
        <Exits route={fork} />
      ) : turn && way && !d20 ? (
        <>
          <div class="rc-corner-way">
            <Name
              text={`${say(turn.obstacle)} · ${say(way.name)}`}
              size={28}
              width={380 - 15 * (way.difficulty?.length ?? 0)}
              least={22}
            />
            {way.difficulty !== null && <b>{`${t("air.versus")} ${way.difficulty}`}</b>}
          </div>
          <Attempts attempts={turn.attempts} tumbling={pairs !== null} width={CORNER_WIDTH} />
        </>
      ) : (
        (turn || !view.over) && (
          <div class="rc-corner-turn">
            {turn && <D20Sum key={(props.rolling ?? view).turn} turn={turn} tumbling={d20 !== null} size={54} />}
            {!turn && <Icon name="chase" size={28} />}
            {!d20 && (
              <Name text={say(turn?.obstacle ?? view.terrain.name)} size={32} width={turn ? 240 : 380} least={22} />
            )}
          </div>
        )
      )}
      {view.outcome && <Ending view={view} size={48} />}
    </div>
  );
}

export const chaseGraphics: KindGraphics<ChaseGraphic> = {
  icon: "m6 6 6 6-6 6M13 6l6 6-6 6",
  LowerThird,
  Corner,
  height: 348,
  taller: (view) => (view.route ? 46 : 0),
  reach: 680,
  above: (view) =>
    view.waiting && view.last ? say(view.last.obstacle) : view.route?.exits.length ? t("air.fork") : "",
  cue: (view) => `${view.step}/${view.outcome}`,
};
