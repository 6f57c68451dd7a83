import type { JSX } from "preact";
import { canonical, capitalised, dotted, isKnown, names, notation, number, say, t } from "../../base/text";
import type { Label } from "../../base/view";
import { useReveal } from "../../graphics/reveal";
import { Offers } from "../../rolls/Offers";
import { DroppedThrows, hasDropped, KeptDice, marginText, type Showing } from "../../rolls/pairs";
import type { CheckGraphic } from "../../rolls/view";
import { commandFor } from "../../ui/choice";
import { useCommands, useVerbs } from "../../ui/commands";
import { type Choice, ChoiceField, FlagField, TextField } from "../../ui/fields";
import type { FormProps, KindControls, PanelProps } from "../../ui/kind";
import { Button, Entry, GmOnlyBadge, Private, Stepper } from "../../ui/kit";
import { Roller } from "../../ui/Roller";
import { Step } from "../../ui/Step";
import type { Fields } from "../../ui/view";
import { WordedField, type Wording } from "../../ui/worded";
import { totalText, useShowing, valueText } from "./graphics";
import { TurnableDial } from "./TurnableDial";
import { Rulings, ToldTotal } from "./Verdict";
import type { CheckControls, SheetValue } from "./view";

type Props = PanelProps<CheckGraphic, CheckControls>;

const plain = (name: string): string =>
  name
    .normalize("NFD")
    .replace(/[^a-z]/gi, "")
    .toLowerCase();

/** A rung may be typed by its name in the GM's language, with or without its accents. */
const difficultyWording = (own: Record<string, Label>): Wording => {
  const rungs: Record<string, Label> = { ...own, impossible: { key: "rung.impossible" } };
  const name = (key: string): string =>
    Object.hasOwn(rungs, key) ? say(rungs[key] ?? key) : isKnown(`rung.${key}`) ? t(`rung.${key}`) : notation(key);
  return {
    shown: name,
    stored: (typed) =>
      Object.keys(rungs).find((key) => !/\d/.test(typed) && plain(name(key)) === plain(typed)) ?? canonical(typed),
  };
};

const standIns = ({ attributes, skills }: Props["vocabulary"]): Choice[] => [
  ["", t("ui.as-usual")],
  ...attributes.map((key): Choice => [key, say(skills[key] ?? capitalised(key))]),
];

function Settings({ scene, vocabulary }: Props): JSX.Element {
  const { send } = useCommands();
  const act = useVerbs(scene);
  const { controls, graphic, document: setUp } = scene;
  const form = { draft: setUp, set: (changes: Fields) => act("change_scene", changes) };
  const wording = difficultyWording(graphic.system.rungs);
  const difficulty = wording.shown(String(setUp.difficulty));
  const setValue = ({ table, key }: SheetValue, typed: number | string): Promise<unknown> =>
    send({
      do: "change_character",
      args: { who: graphic.who, [table]: { [key]: typed === "" ? null : typed }, by_key: true },
    });
  return (
    <div class="rc-wrap rc-settings">
      <div class="rc-field">
        <span>{t("field.difficulty")}</span>
        <Entry
          label={t("ui.difficulty-typed")}
          value={difficulty}
          size={Math.max(9, difficulty.length)}
          onCommit={(typed) => act("change_scene", { difficulty: wording.stored(typed) })}
        />
      </div>
      {["modifier", "bonus"].map((term) => (
        <div key={term} class="rc-field">
          <span>{t(`field.${term}`)}</span>
          <Stepper
            label={t(`field.${term}`)}
            value={Number(setUp[term] ?? 0)}
            onSet={(value) => act("change_scene", { [term]: value || 0 })}
          />
        </div>
      ))}
      {controls.values.map((own) => (
        <div key={own.key} class="rc-field" title={t("ui.bonus-hint", { who: graphic.who })}>
          <span class="rc-cut" dir="auto">
            {own.label}
          </span>
          <Stepper label={own.label} value={own.value} onSet={(typed) => setValue(own, typed)} />
        </div>
      ))}
      {controls.values.length > 1 && <FlagField name="trained_only" {...form} />}
      {controls.options.includes("stand_in") && (
        <ChoiceField name="stand_in" label={t("ui.stand-in")} choices={standIns(vocabulary)} {...form} />
      )}
    </div>
  );
}

/** The check as it is drawn just now: a roll's result waits until its dice have landed. */
function useDrawn(scene: Props["scene"]): { scene: Props["scene"]; view: CheckGraphic; showing: Showing } {
  const { view, rolling } = useReveal(scene.graphic);
  return { scene, view, showing: useShowing({ view, rolling, faded: false }) };
}

type Drawn = ReturnType<typeof useDrawn>;

function OwnDial({ scene, view, showing: { roll } }: Drawn): JSX.Element {
  // While there is a try to come, the dial shows that one, so that what is turned is what will be rolled.
  const dial =
    (view.over || scene.held) && roll?.dial && roll.dial.needle === view.dial?.needle ? roll.dial : view.dial;
  return (
    <div class="rc-dial-frame" data-secret={scene.secret}>
      {dial && <TurnableDial scene={scene} dial={dial} system={view.system} rolled={roll?.place ?? null} />}
    </div>
  );
}

function Board({ showing }: Drawn): JSX.Element {
  const { roll, adds, system } = showing;
  return (
    <div class="rc-row rc-board">
      {hasDropped(showing) && <DroppedThrows showing={showing} size={26} most={3} />}
      <KeptDice showing={showing} size={hasDropped(showing) ? 42 : 54} space={150} />
      <span class="rc-dim">{adds && roll?.basis !== "ruling" && `${system.added ? valueText(showing) : ""} =`}</span>
      <strong>{totalText(showing)}</strong>
    </div>
  );
}

function Bare({ scene }: Pick<Props, "scene">): JSX.Element {
  const drawn = useDrawn(scene);
  return (
    <div class="rc-bare-check" data-started={scene.started}>
      {(scene.secret || scene.held) && <GmOnlyBadge />}
      <OwnDial {...drawn} />
      <Board {...drawn} />
    </div>
  );
}

function Panel(props: Props): JSX.Element {
  const { scene } = props;
  const { controls, graphic } = scene;
  const act = useVerbs(scene);
  const { typing } = useCommands();
  const drawn = useDrawn(scene);
  const { roll, tries, tumbling, system } = drawn.showing;
  const verdict = roll?.verdict && (
    <>
      <b>{t(`outcome.${roll.verdict}`)}</b>{" "}
      {roll.ruled
        ? t("air.ruled")
        : t("ui.against", { margin: marginText(roll).toLowerCase(), target: roll.dial?.target ?? 0 })}
    </>
  );
  const Told = scene.held ? Private : "span";
  const roller = !scene.over && (
    <Roller
      label={t(controls.failures ? "ui.retry" : "ui.roll")}
      command={commandFor(scene)}
      handfuls={controls.handfuls}
      disabled={!scene.choice}
    />
  );
  return (
    <Step action={roller}>
      <div class="rc-wrap rc-check-panel">
        <OwnDial {...drawn} />
        <div class="rc-stack">
          <div class="rc-row rc-check-who">
            <p class="rc-spacer">
              <b>
                <bdi>{graphic.who}</bdi>
              </b>{" "}
              <span class="rc-muted">
                {dotted(
                  say(graphic.skill),
                  graphic.adds?.standIn && t("ui.stands-in", { attribute: say(graphic.adds.standIn) }),
                  controls.isDefault && !system.added && t("ui.default", { value: graphic.adds?.bonus ?? 0 }),
                  graphic.extra,
                  t("air.try", { n: tries }),
                )}
              </span>
            </p>
            {scene.secret && (
              <div class="rc-row rc-dial-note">
                <GmOnlyBadge />
                {t("ui.secret-dial")}
              </div>
            )}
          </div>
          <Board {...drawn} />
          <div class="rc-column rc-outcome" role="status" data-verdict={scene.held ? undefined : roll?.verdict}>
            {verdict ? <Told>{verdict}</Told> : graphic.blocked && t(`ui.${graphic.blocked}`, { who: graphic.who })}
          </div>
          <Settings {...props} />
          <div class="rc-row rc-own-verdict">
            {!scene.held && !tumbling && <Offers offers={scene.secondChances} scene={scene.id} />}
            {!scene.over && !graphic.blocked && controls.options.includes("total") && <ToldTotal scene={scene} />}
            {!scene.held && <Rulings scene={scene} />}
          </div>
          {controls.difficultyFaces.length > 0 && (
            <p class="rc-muted">
              {t("ui.difficulty-rolled", {
                faces: names(controls.difficultyFaces.map(number)),
                target: graphic.dial?.target ?? 0,
              })}
            </p>
          )}
          {!scene.over && controls.failures > 0 && controls.options.includes("failures") && (
            <div class="rc-row">
              <span class="rc-muted rc-spacer">{t("ui.retry-hint", { count: controls.failures + 1 })}</span>
              <Button icon="again" compact title={t("ui.fresh-roll-hint")} onPress={() => act("fresh_roll")}>
                {t("ui.fresh-roll")}
              </Button>
            </div>
          )}
          {!scene.over && graphic.dial?.unrolled && !typing && (
            <div class="rc-row">
              <Button icon="die" compact onPress={() => act("roll_difficulty")}>
                {t("ui.roll-difficulty")}
              </Button>
            </div>
          )}
        </div>
      </div>
    </Step>
  );
}

const rungText = (key: string): string => (isKnown(`rung.${key}`) ? t(`rung.${key}`) : capitalised(key));

function Form(form: FormProps): JSX.Element {
  const { cast, checkKeys, percentKeys, levels, rungs, failuresCount } = form.vocabulary;
  const isPercent = (key: unknown): boolean =>
    Object.hasOwn(percentKeys, String(key)) && !Object.hasOwn(checkKeys, String(key));
  const percent = isPercent(form.draft.skill) || Object.hasOwn(levels, String(form.draft.difficulty));
  const ladder = percent
    ? Object.entries({ ...levels, impossible: { key: "rung.impossible" } }).map(
        ([key, name]): Choice => [key, say(name)],
      )
    : Object.entries(rungs).map(([key, value]): Choice => [key, `${rungText(key)} ${value ?? ""}`]);
  const onLadder = ladder.some(([key]) => key === form.draft.difficulty);
  const usual = (skill: unknown): string | undefined =>
    Object.keys(isPercent(skill) ? levels : rungs)[isPercent(skill) ? 0 : 2];
  return (
    <>
      <ChoiceField {...form} name="who" choices={cast.map(({ name }) => [name, name])} />
      <ChoiceField
        {...form}
        name="skill"
        choices={Object.entries({ ...checkKeys, ...percentKeys }).map(([key, label]) => [key, say(label)])}
        set={({ skill }) =>
          form.set(isPercent(skill) === percent ? { skill } : { skill, difficulty: usual(skill), stand_in: null })
        }
      />
      <ChoiceField
        {...form}
        name="difficulty"
        draft={onLadder ? form.draft : {}}
        choices={[...ladder, ["", t("ui.number-or-dice")]]}
      />
      {!onLadder && (
        <WordedField
          {...form}
          name="difficulty"
          label={t("ui.number-or-dice")}
          hint={notation("18+2d6")}
          wording={difficultyWording(Object.fromEntries(Object.keys(rungs).map((key) => [key, rungText(key)])))}
        />
      )}
      <TextField {...form} name="modifier" fallback={0} />
      <TextField {...form} name="bonus" fallback={0} />
      {!percent && failuresCount && <TextField {...form} name="failures" fallback={0} />}
      {!percent && <ChoiceField {...form} name="stand_in" choices={standIns(form.vocabulary)} />}
      <FlagField {...form} name="trained_only" />
    </>
  );
}

export const checkControls: KindControls<CheckGraphic, CheckControls> = {
  Panel,
  Bare,
  WhileHeld: Rulings,
  Form,
};
