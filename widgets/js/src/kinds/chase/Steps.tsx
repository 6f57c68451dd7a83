// The steps of a turn: a risk and the d20, a way through the obstacle and, at a fork, an exit.
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { percent, points, say, signedOrZero, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { marginText, oddsText } from "../../graphics/OddsBar";
import { AskedNumber } from "../../ui/AskedNumber";
import { commandFor } from "../../ui/choice";
import { useVerbs } from "../../ui/commands";
import { Box, Button, Private, Segmented } from "../../ui/kit";
import { Roller } from "../../ui/Roller";
import { Step } from "../../ui/Step";
import { type ChaseScene, MadeUpWay, NameObstacle } from "./Improvising";
import type { Attempt, Turn } from "./view";

/** One margin that holds for every price on show, and how they were found. */
function estimateNote({ outlook }: ChaseScene): string {
  const estimates = Object.values(outlook?.choices ?? {}).filter((odds) => odds.margin !== null);
  return estimates.length ? `${marginText(...estimates)}. ${estimates[0]?.policy}` : "";
}

/** Then phones are shown the price of each option too. */
const oddsAreAired = ({ showOdds, secret }: ChaseScene): boolean => showOdds && !secret;

function OddsNote({ scene, children }: { scene: ChaseScene; children: ComponentChildren }): JSX.Element {
  return oddsAreAired(scene) ? <span class="rc-odds-note">{children}</span> : <Private>{children}</Private>;
}

/** At the head of a runner's row. */
export function Who({ name, about }: { name: string; about: string }): JSX.Element {
  return (
    <span class="rc-runner-head">
      <b class="rc-cut" dir="auto">
        {name}
      </b>
      <span class="rc-cut rc-muted" title={about}>
        {about}
      </span>
    </span>
  );
}

interface StepProps {
  scene: ChaseScene;
  more: ComponentChildren;
}

export function RiskStep({ scene, more }: StepProps): JSX.Element {
  const { graphic, controls, outlook } = scene;
  const options = scene.choice?.options ?? [];
  const [risk, setRisk] = useState(String(graphic.last?.risk ?? 0));
  const shift = (by: number): void => setRisk(options[options.findIndex(({ key }) => key === risk) + by]?.key ?? risk);
  const roller = (
    <Roller label={t("ui.roll-d20")} command={commandFor(scene, risk)} handfuls={{ faces: controls.d20 }} />
  );
  return (
    <Step
      title={t("ui.picks-risk", { n: controls.turn, who: graphic.fugitive })}
      action={roller}
      more={
        <>
          <NameObstacle scene={scene} />
          {more}
        </>
      }
    >
      <fieldset class="rc-risk-picker" aria-label={t("air.risk")} data-public={oddsAreAired(scene)}>
        {options.map(({ key: each, label }) => {
          const odds = outlook?.choices[each];
          const best = outlook?.best === each;
          const [escaped, caught] = outlook?.endings[each]?.map((chance) => percent(chance)) ?? [];
          return (
            <label key={each} data-best={best}>
              <span class="rc-column rc-risk-odds" aria-hidden="true">
                <small>{best && t("ui.best")}</small>
                {oddsText(odds)}
                <i style={{ "--rc-chance": odds?.chance ?? 0 }} />
              </span>
              <button
                type="button"
                aria-pressed={each === risk}
                aria-label={t("ui.risk", { risk: label })}
                aria-description={`${oddsText(odds)} ${best ? t("ui.best") : ""} ${escaped && caught ? t("air.endings", { escaped, caught }) : ""}`}
                onClick={() => setRisk(each)}
              >
                {label}
              </button>
              <span class="rc-risk-endings" aria-hidden="true">
                <span data-end="escaped">{escaped ?? "…"}</span>
                <span data-end="caught">{caught ?? "…"}</span>
              </span>
            </label>
          );
        })}
      </fieldset>
      <div class="rc-apart rc-risk-ends">
        <Button tone="quiet" compact repeatable shortcut="ArrowLeft" onPress={() => shift(-1)}>
          {t("ui.safer")}
        </Button>
        <OddsNote scene={scene}>
          {outlook ? t("ui.risk-odds") : t("ui.working-out")}
          {estimateNote(scene) && ` ${estimateNote(scene)}`}
        </OddsNote>
        <Button tone="quiet" compact repeatable shortcut="ArrowRight" onPress={() => shift(1)}>
          {t("ui.riskier")}
        </Button>
      </div>
      {graphic.last && <LastTurn turn={graphic.last} />}
    </Step>
  );
}

function Price({ scene, option }: { scene: ChaseScene; option: string }): JSX.Element {
  const { outlook } = scene;
  const odds = outlook?.choices[option];
  return (
    <OddsNote scene={scene}>
      {t("ui.escape", { value: oddsText(odds) })}
      {odds?.margin ? ` · ${t("air.estimate", { points: points(odds) })}` : ""}
      {outlook?.best === option && Object.keys(outlook.choices).length > 1 && ` · ${t("ui.best")}`}
    </OddsNote>
  );
}

export function ExitStep({ scene, more }: StepProps): JSX.Element {
  return (
    <Step title={t("air.picks-exit", { who: scene.graphic.fugitive })} more={more}>
      <div class="rc-ways">
        {scene.choice?.options.map(({ key, label }, index) => (
          <Button key={key} icon="way" tone="tile" shortcut={String(index + 1)} sends={commandFor(scene, key)}>
            <b>{label}</b>
            <span class="rc-muted rc-spacer">{scene.controls.exits[index]}</span>
            <Price scene={scene} option={key} />
          </Button>
        ))}
      </div>
      {scene.graphic.last && <LastTurn turn={scene.graphic.last} />}
    </Step>
  );
}

export function WayStep({ scene, turn, more }: StepProps & { turn: Turn }): JSX.Element {
  const { controls, outlook } = scene;
  const open = scene.choice?.options.map(({ key }) => key) ?? [];
  // The best way is offered until the GM picks one, types a die or makes a ruling.
  const offered = useRef(open[0]);
  offered.current = open.find((key) => key === outlook?.best) ?? offered.current;
  const [settled, setPicked] = useState<string>();
  const picked = settled ?? offered.current;
  const act = useVerbs(scene);
  const { runners = [], dice = [] } = controls.ways[picked ?? ""] ?? {};
  const options = ["", "pass", "fail"].map((value) => ({ value, label: t(`ui.ruling-${value || "dice"}`) }));
  const attempts = (
    <Box title={t("ui.attempts")}>
      <div class="rc-lines rc-runners">
        {runners.map(({ name, about, modifier, ruling }) => (
          <div key={name}>
            <Who name={name} about={about} />
            {modifier !== null && (
              <AskedNumber
                label={t("ui.modifier-of", { who: name })}
                caption={t("field.modifier")}
                value={modifier}
                scene={scene}
                verb="set_modifiers"
                args={(value) => ({ modifiers: { [name]: value || 0 } })}
              />
            )}
            <Segmented
              label={t("ui.ruling", { who: name })}
              value={ruling}
              options={options}
              onPick={(ruled) => {
                setPicked(picked);
                void act("set_rulings", { rulings: { [name]: ruled } });
              }}
            />
          </div>
        ))}
      </div>
    </Box>
  );
  const roller = (
    <Roller
      label={t("ui.roll-way")}
      command={commandFor(scene, picked)}
      handfuls={{ faces: dice }}
      onType={() => setPicked(picked)}
    />
  );
  return (
    <Step
      title={t("ui.picks-way", { obstacle: say(turn.obstacle), who: scene.graphic.fugitive })}
      action={roller}
      more={
        <>
          <MadeUpWay scene={scene} />
          {attempts}
          {more}
        </>
      }
    >
      <div class="rc-ways">
        {turn.ways.map(({ key, name, open }, index) => (
          <Button
            key={key}
            icon={open ? key : "lock"}
            tone="tile"
            pressed={key === picked}
            disabled={!open}
            shortcut={String(index + 1)}
            onPress={() => setPicked(key)}
          >
            <b>{say(name)}</b>
            <span class="rc-muted rc-spacer">{controls.ways[key]?.about}</span>
            {open && <Price scene={scene} option={key} />}
          </Button>
        ))}
      </div>
      <p class="rc-muted">
        {say(turn.description)} {controls.setback > 0 && t("ui.setback", { value: controls.setback })}
      </p>
    </Step>
  );
}

const facesOf = (dice: Attempt["dice"]): string => dice.map(({ face }) => face).join(", ");

export function LastTurn({ turn }: { turn: Turn }): JSX.Element {
  return (
    <p class="rc-row rc-last-turn" role="status">
      <b>{say(turn.obstacle)}</b>
      {!turn.named && (
        <span class="rc-muted">{t("ui.d20-line", { face: turn.face ?? "", risk: signedOrZero(turn.risk) })}</span>
      )}
      {turn.attempts.map(({ name, passed, dice, total }) => (
        <span key={name} data-outcome={passed ? "pass" : "fail"}>
          <Icon name={passed ? "pass" : "fail"} size={14} /> {t(passed ? "ui.passes" : "ui.fails", { who: name })}
          {total !== null && <span class="rc-muted"> {t("ui.pair-line", { faces: facesOf(dice), total })}</span>}
        </span>
      ))}
    </p>
  );
}
