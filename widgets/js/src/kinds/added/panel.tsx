// An added kind in a notebook: its code comes with the view, and its panel is made from its open choice.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { percent, t } from "../../base/text";
import type { Graphic } from "../../base/view";
import { useVerbs } from "../../ui/commands";
import { FlagField, NamesField, Select, TextField } from "../../ui/fields";
import type { FormProps, KindControls, PanelProps } from "../../ui/kind";
import { CONTROLS } from "../../ui/kind";
import { Button, Entry, Problem, Segmented, Stepper } from "../../ui/kit";
import { OwnGraphic } from "../../ui/OwnGraphic";
import { Roller } from "../../ui/Roller";
import { Step } from "../../ui/Step";
import type { ChoiceView } from "../../ui/view";
import type { Controlled, Script } from "../script";
import { Guarded, loadKind } from "./drawing";
import { Prepared } from "./Prepared";
import type { KindCode } from "./view";

type Props = PanelProps<Graphic, unknown>;
type Loaded = Script & { problem?: string };

const UI = { Step, Button, Entry, Segmented, Select, Stepper };
const loading = new Map<string, Promise<typeof CONTROLS>>();

/** Loads the kinds that a view names, and redraws once each is there. */
export function useAddedKinds(codes: string[] | undefined, redraw: () => void): void {
  useLayoutEffect(() => {
    let wanted = true;
    for (const code of codes ?? []) {
      const loaded = loading.get(code) ?? load(code);
      loading.set(code, loaded);
      void loaded.then((controls) => {
        if (!wanted) return;
        Object.assign(CONTROLS, controls);
        redraw();
      });
    }
    return () => {
      wanted = false;
    };
  }, [codes?.join()]);
}

/** Returns the kind's controls, under its name. */
async function load(code: string): Promise<typeof CONTROLS> {
  const [kind, script] = await loadKind(code);
  const controls: KindControls<Graphic, unknown> = {
    guarded: true,
    Panel: (props) => <Panel {...props} kind={kind} script={script} />,
    WhileHeld: ({ scene }) => {
      const act = useVerbs(scene);
      return (
        <Guarded cue={JSON.stringify(scene)} instead={(why) => <Problem message={why} />}>
          {script.WhileHeld && (
            <script.WhileHeld controls={scene.controls} ui={UI} act={(verb, args) => act(`own.${verb}`, args)} />
          )}
        </Guarded>
      );
    },
    Form: (form) => <Form {...form} kind={kind} />,
  };
  return { [kind.name]: controls };
}

function Form({ kind, ...form }: FormProps & { kind: KindCode }): JSX.Element {
  const { cast, prepared } = form.vocabulary;
  return (
    <>
      {Object.entries(kind.lists).map(([name, of]) => (
        <NamesField
          key={name}
          {...form}
          name={name}
          choices={prepared?.[of] ?? cast.map((each) => each.name)}
          ifNone={prepared?.[of] && t(of === "roll" ? "ui.no-roll-yet" : "ui.no-card-yet")}
        />
      ))}
      {Object.entries(kind.fields).map(([name, usual]) =>
        typeof usual === "boolean" ? (
          <FlagField key={name} {...form} draft={{ [name]: usual, ...form.draft }} name={name} />
        ) : (
          <TextField key={name} {...form} name={name} fallback={usual ?? undefined} />
        ),
      )}
    </>
  );
}

function Panel({
  scene,
  vocabulary,
  previewed,
  kind,
  script,
}: Props & { kind: KindCode; script: Loaded }): JSX.Element {
  const act = useVerbs(scene);
  const buttons = scene.choice && <Buttons scene={scene} choice={scene.choice} />;
  const ui = useMemo(() => ({ ...UI, Roll: rollIn(scene.id) }), [scene.id]);
  const failed = (why?: string): JSX.Element => (
    <Problem message={why ? t("ui.script-failed", { problem: why }) : ""} />
  );
  return (
    <>
      {(!previewed || scene.secret || scene.held) && <OwnGraphic scene={scene} />}
      {failed(script.problem)}
      {script.Panel ? (
        <Guarded
          cue={JSON.stringify(scene)}
          instead={(why) => (
            <>
              {failed(why)}
              {buttons}
            </>
          )}
        >
          <style>{kind.styles}</style>
          <script.Panel
            view={scene.graphic}
            controls={scene.controls}
            choice={scene.choice}
            cast={vocabulary.cast.map(({ name }) => name)}
            fields={scene.document}
            ui={ui}
            change={(fields) => act("change_scene", fields)}
            act={(verb, args) => act(`own.${verb}`, args)}
          >
            {buttons}
          </script.Panel>
        </Guarded>
      ) : (
        buttons
      )}
      {scene.prepared && <Prepared scene={scene} prepared={scene.prepared} />}
    </>
  );
}

const rollIn =
  (scene: string): Controlled<unknown, unknown>["ui"]["Roll"] =>
  ({ option, label, children }) => (
    <Roller
      label={label ?? option?.label ?? ""}
      command={{ do: option?.verb ?? "", scene, args: option?.args }}
      handfuls={option?.handfuls ?? {}}
      disabled={!option}
    >
      {children}
    </Roller>
  );

function Buttons({ scene, choice }: { scene: Props["scene"]; choice: ChoiceView }): JSX.Element {
  const act = useVerbs(scene);
  const [picked, pick] = useState("");
  const rolls = choice.options.filter(({ handfuls }) => Object.keys(handfuls).length > 0);
  const roll = rolls.find(({ key }) => key === picked) ?? rolls[0];
  const odds = scene.outlook?.odds;
  const Roll = useMemo(() => rollIn(scene.id), [scene.id]);
  return (
    <Step action={roll && <Roll option={roll} />} title={choice.who ? <bdi>{choice.who}</bdi> : undefined}>
      <div class="rc-row">
        {choice.options
          .filter((option) => !rolls.includes(option))
          .map(({ key, label, verb, args }) => (
            <Button key={key} onPress={() => act(verb, args)}>
              {label}
            </Button>
          ))}
        {roll && rolls.length > 1 && (
          <Segmented
            label={t("ui.what-to-roll")}
            value={roll.key}
            options={rolls.map(({ key, label, chance }) => ({
              value: key,
              label: chance === null ? label : `${label} · ${percent(chance)}`,
            }))}
            onPick={pick}
          />
        )}
        <span class="rc-spacer" />
        {odds && (
          <span>
            <b>{percent(odds.chance)}</b> {t(`prep.${scene.kind}.goal`)}
          </span>
        )}
      </div>
    </Step>
  );
}
