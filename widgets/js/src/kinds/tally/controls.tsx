import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { named, names, t } from "../../base/text";
import { oddsText } from "../../graphics/OddsBar";
import { AskedNumber } from "../../ui/AskedNumber";
import { commandFor, optionOf } from "../../ui/choice";
import { useCommands, useVerbs } from "../../ui/commands";
import { type Choice, ChoiceField, FlagField, NamesField, TextField } from "../../ui/fields";
import type { FormProps, KindControls, PanelProps } from "../../ui/kind";
import { Button, Entry, Segmented, Toggle } from "../../ui/kit";
import { OwnGraphic } from "../../ui/OwnGraphic";
import { valueLabel } from "../../ui/pools";
import { Roller } from "../../ui/Roller";
import { Step } from "../../ui/Step";
import type { Fields } from "../../ui/view";
import { DriverFields, withDrivers } from "./Drivers";
import { LineUp, type TallyScene } from "./LineUp";
import { endingText, winnerOf } from "./pieces";
import { SIDES } from "./sides";
import type { TallyControls, TallyGraphic, TallyOffers } from "./view";

function Tie({ scene }: { scene: TallyScene }): JSX.Element {
  const { controls, graphic, outlook } = scene;
  const { picker, payers, cost, whyNotSpend } = controls;
  const { members } = graphic[graphic.players];
  const act = useVerbs(scene);
  const payer = payers.find(({ name }) => name === controls.payer);
  const { hold, send } = useCommands();
  const [stunting, setStunting] = useState(false);
  const captions: Record<string, string> = {
    stunt: t("ui.stunt-caption", { value: controls.stuntText }),
    spend:
      whyNotSpend ??
      (hold ? t("ui.hold-no-spend") : null) ??
      t("ui.spend-caption", { who: payer?.name ?? "", before: payer?.hp ?? 0, after: (payer?.hp ?? 0) - cost }),
    concede: t("ui.concede-caption"),
  };
  const roller = (
    <Roller
      label={t("ui.roll-stunt")}
      command={commandFor(scene, "stunt")}
      handfuls={{ faces: stunting ? controls.stuntDice : [] }}
      disabled={!stunting}
    />
  );
  return (
    <Step title={t("ui.tie", { n: graphic.round, who: picker })} action={roller} more={<LineUp scene={scene} />}>
      <div class="rc-picks">
        {controls.picks.map(({ key: pick, rolls, holdable }, index) => (
          <Button
            key={pick}
            icon={pick}
            tone="tile"
            shortcut={String(index + 1)}
            pressed={rolls ? stunting : undefined}
            disabled={!optionOf(scene, pick) || (hold && !holdable)}
            onPress={() => (rolls ? setStunting(true) : send(commandFor(scene, pick)))}
          >
            <b>{optionOf(scene, pick)?.label ?? t(`air.${pick}`, { count: cost })}</b>
            <span class="rc-muted">{captions[pick]}</span>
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
      {payers.length > 1 && (
        <div class="rc-row">
          <span class="rc-muted">{t("ui.who-pays")}</span>
          <Segmented
            label={t("ui.who-pays")}
            value={payer?.name ?? ""}
            options={payers.map(({ name, hp }) => ({
              value: name,
              label: <bdi>{t("ui.payer", { who: name, hp })}</bdi>,
            }))}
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
        <span class="rc-muted">{t("ui.stunt-words")}</span>
        <Entry
          label={t("ui.stunt-words")}
          value={controls.stuntWords}
          size={20}
          onCommit={(words) => act("set_tie", { words })}
        />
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
  if (controls.split) {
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
  const round = t("ui.round", { n: controls.nextRound, count: graphic.slots.length });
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

/** The file lets `mode` and `move` be one value or one a side; the form always shows both sides. */
function bySide(form: FormProps, key: string): FormProps {
  const value = form.draft[key];
  const sides = (typeof value === "object" ? value : { hunters: value, quarry: value }) as Fields;
  const given = (changes: Fields): Fields =>
    Object.fromEntries(Object.entries({ ...sides, ...changes }).filter(([, each]) => each ?? false));
  return { ...form, draft: sides ?? {}, set: (changes) => form.set({ [key]: given(changes) }) };
}

function Form(given: FormProps): JSX.Element {
  const form = withDrivers(given);
  const { cast, defaults } = form.vocabulary;
  const offers = form.vocabulary.offers.tally as TallyOffers;
  const [hunters, quarry] = SIDES.map((side) => (form.draft[side] ?? []) as string[]) as [string[], string[]];
  const free = cast.map(({ name }) => name).filter((name) => !hunters.includes(name) && !quarry.includes(name));
  const choices = (group: string, keys: string[]): Choice[] => keys.map((key) => [key, t(`ui.${group}-${key}`)]);
  const mode = bySide(form, "mode");
  const modes = Object.fromEntries(SIDES.map((side) => [side, mode.draft[side] ?? offers.modes[0]]));
  const stays = (form.draft.stays ?? []) as string[];
  return (
    <>
      <NamesField {...form} name="hunters" choices={free} />
      <NamesField
        {...form}
        name="quarry"
        choices={free}
        set={(changes) =>
          form.set({ ...changes, stays: stays.filter((name) => (changes.quarry as string[]).includes(name)) })
        }
      />
      <NamesField {...form} name="stays" choices={quarry} />
      {SIDES.map((side) => (
        <ChoiceField
          key={side}
          {...mode}
          draft={modes}
          name={side}
          label={t(`ui.${side}-travel`)}
          choices={choices("mode", offers.modes)}
        />
      ))}
      {SIDES.map((side) => (
        <TextField
          key={side}
          {...bySide(form, "move")}
          name={side}
          label={t(`ui.${side}-vehicle`)}
          hint={t("ui.their-own")}
        />
      ))}
      <DriverFields {...form} />
      <ChoiceField
        {...form}
        name="players"
        choices={[["", t("ui.from-cast")], ...SIDES.map((side): Choice => [side, t(`side.${side}`)])]}
      />
      <ChoiceField
        {...form}
        name="tiebreak"
        choices={[
          ["", t("ui.default", { value: t(`ui.tiebreak-${defaults.tiebreak}`) })],
          ...choices("tiebreak", offers.tiebreaks),
        ]}
      />
      <TextField {...form} name="hp_cost" fallback={defaults.hp_cost} />
      <TextField {...form} name="stunt" fallback={defaults.stunt} />
      <ChoiceField {...form} name="ties" choices={[["", t("ui.best-play")], ...choices("ties", offers.ties)]} />
      <ChoiceField {...form} name="paying" choices={[["", t("ui.paying-roller")], ...choices("paying", ["anyone"])]} />
      <TextField {...form} name="hp_budget" hint={t("ui.no-limit")} />
      <FlagField {...form} name="spending" fallback={defaults.spending} />
    </>
  );
}

export const tallyControls: KindControls<TallyGraphic, TallyControls> = { Panel, Form };
