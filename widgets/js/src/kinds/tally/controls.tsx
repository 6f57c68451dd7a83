import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { named, names, t } from "../../base/text";
import { oddsText } from "../../graphics/OddsBar";
import { AskedNumber } from "../../ui/AskedNumber";
import { commandFor, optionOf } from "../../ui/choice";
import { useCommands, useVerbs } from "../../ui/commands";
import type { KindControls, PanelProps } from "../../ui/kind";
import { Button, Entry, Segmented, Toggle } from "../../ui/kit";
import { OwnGraphic } from "../../ui/OwnGraphic";
import { valueLabel } from "../../ui/pools";
import { Roller } from "../../ui/Roller";
import { Step } from "../../ui/Step";
import { Form } from "./Form";
import { LineUp, type TallyScene } from "./LineUp";
import { endingText, winnerOf } from "./pieces";
import type { TallyControls, TallyGraphic } from "./view";

function Tie({ scene }: { scene: TallyScene }): JSX.Element {
  const { controls, graphic, outlook } = scene;
  const { members } = graphic[graphic.players];
  const act = useVerbs(scene);
  const { hold, send } = useCommands();
  const [stunting, setStunting] = useState(false);
  const roller = (
    <Roller
      label={t("ui.roll-stunt")}
      command={commandFor(scene, "stunt")}
      handfuls={{ faces: stunting ? controls.dice : [] }}
      disabled={!stunting}
    />
  );
  const title = t("ui.tie", { n: graphic.round, who: scene.choice?.who ?? "" });
  const unholdable = hold && optionOf(scene, "spend")?.key;
  return (
    <Step title={title} action={roller} more={<LineUp scene={scene} />}>
      <div class="rc-picks">
        {controls.picks.map(([pick, label, caption], index) => (
          <Button
            key={pick}
            icon={pick}
            tone="tile"
            shortcut={String(index + 1)}
            pressed={pick === "stunt" ? stunting : undefined}
            disabled={!optionOf(scene, pick) || pick === unholdable}
            onPress={() => (pick === "stunt" ? setStunting(true) : send(commandFor(scene, pick)))}
          >
            <b>{label}</b>
            <span class="rc-muted">{pick === unholdable ? t("ui.hold-no-spend") : caption}</span>
            {outlook?.choices[pick] && !graphic.outcome && (
              <strong>
                {pick === "spend" && graphic.tie?.clinches
                  ? t("air.clinches")
                  : t("ui.to-win", { value: oddsText(outlook.choices[pick]) })}
                {outlook.best === pick && <small class="rc-muted">{t("ui.best")}</small>}
              </strong>
            )}
          </Button>
        ))}
      </div>
      {controls.payers.length > 1 && (
        <div class="rc-row">
          <span class="rc-muted">{t("ui.who-pays")}</span>
          <Segmented
            label={t("ui.who-pays")}
            value={controls.payer}
            options={controls.payers.map(([who, hp]) => ({ value: who, label: t("ui.payer", { who, hp }) }))}
            onPick={(picked) => act("set_tie", { payer: picked })}
          />
        </div>
      )}
      <div class="rc-row" data-seldom={!stunting}>
        <AskedNumber
          label={t("field.stunt")}
          caption={t("field.stunt")}
          value={controls.stunt}
          scene={scene}
          verb="set_tie"
          args={(value) => ({ value })}
        />
        <span class="rc-row">
          <span class="rc-muted">{t("ui.stunt-words")}</span>
          <Entry
            label={t("ui.stunt-words")}
            value={controls.stuntWords}
            size={16}
            onCommit={(words) => act("set_tie", { words })}
          />
        </span>
        {stunting && members.length > 1 && (
          <Segmented
            label={t("ui.stunt-doer")}
            value={controls.doer}
            options={members.map((name) => ({ value: name, label: <bdi>{name}</bdi> }))}
            onPick={(who) => act("set_tie", { who })}
          />
        )}
        {stunting &&
          Object.entries(controls.doerValues).map(([key, value]) => (
            <Button
              key={key}
              compact
              pressed={key === controls.stuntKey}
              onPress={() => act("set_tie", { value: key })}
            >
              {t("ui.value", { name: valueLabel(key), value })}
            </Button>
          ))}
      </div>
    </Step>
  );
}

function Ending({ scene }: { scene: TallyScene }): JSX.Element {
  const act = useVerbs(scene);
  const { graphic, controls } = scene;
  return (
    <Step title={`${t(`outcome.${graphic.outcome}`)} · ${endingText(graphic)}`} more={<LineUp scene={scene} />}>
      <p>{t(`ui.tally-${graphic.outcome}`)}</p>
      {graphic.outcome === "caught" &&
        graphic.quarry.out.map((who) => (
          <Toggle
            key={who}
            label={t("ui.turns-back", { who })}
            checked={controls.turnedBack.includes(who)}
            onSet={(back) => act("turn_back", { who, back })}
          />
        ))}
    </Step>
  );
}

function Panel({ scene, previewed }: PanelProps<TallyGraphic, TallyControls>): JSX.Element {
  const act = useVerbs(scene);
  const { graphic, controls } = scene;
  if (scene.over && !graphic.outcome) {
    return (
      <Step title={t("ui.was-split")}>
        <p>{t("ui.parts", { parts: names(scene.parts.map((part) => part.name)) })}</p>
        {controls.unfollowed.length > 0 && <p>{t("ui.unfollowed", { who: names(controls.unfollowed) })}</p>}
      </Step>
    );
  }
  const stop = graphic.outcome && (
    <Button icon="lock" compact shortcut="s" onPress={() => act("stop")}>
      {t("ui.stop")}
    </Button>
  );
  const round = t("ui.round", { n: graphic.last ? graphic.round + 1 : 1, count: graphic.slots.length });
  return (
    <>
      {!previewed && <OwnGraphic scene={scene} />}
      {scene.over ? (
        <Ending scene={scene} />
      ) : graphic.tie ? (
        <Tie key={graphic.round} scene={scene} />
      ) : (
        <Step
          title={graphic.outcome ? `${round} · ${named(t("air.clinched"), t(`air.${winnerOf(graphic)}-win`))}` : round}
          tools={stop}
          action={<Roller label={t("ui.roll-round")} command={commandFor(scene)} handfuls={{ faces: controls.dice }} />}
          more={<LineUp scene={scene} />}
        />
      )}
    </>
  );
}

export const tallyControls: KindControls<TallyGraphic, TallyControls> = { Panel, Form };
