import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { signedOrZero, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { Portrait } from "../../graphics/Portrait";
import { AskedNumber } from "../../ui/AskedNumber";
import { useVerbs } from "../../ui/commands";
import { type Choice, ChoiceField, NamesField, NumbersField, Select } from "../../ui/fields";
import type { FormProps, KindControls, PanelProps } from "../../ui/kind";
import { Box, Button, Segmented } from "../../ui/kit";
import { OwnGraphic } from "../../ui/OwnGraphic";
import { Step } from "../../ui/Step";
import { causeText } from "./graphics";
import type { ChaseScene } from "./Improvising";
import { RouteField, terrainChoices } from "./RouteField";
import { ExitStep, LastTurn, RiskStep, WayStep, Who } from "./Steps";
import type { ChaseControls, ChaseGraphic } from "./view";

function Terrains({ scene }: { scene: ChaseScene }): JSX.Element {
  const act = useVerbs(scene);
  const { terrains, terrain } = scene.controls;
  const { route } = scene.graphic;
  const [askedKey, ask] = useState<string | null>(null);
  const asked = terrains.find(({ key, warning }) => key === askedKey && warning);
  const change = (key: string): void => {
    ask(null);
    void act("change_terrain", { terrain: key });
  };
  const options = terrains.map(({ key, name, sight, warning }) => ({
    value: key,
    label: (
      <>
        {warning && <Icon name="warning" size={14} />}
        {name} <span class="rc-muted">{t("unit.metres", { value: sight })}</span>
      </>
    ),
  }));
  return (
    <Box>
      {route && (
        <fieldset class="rc-row" disabled={scene.graphic.waiting}>
          <h3>{t("field.leg")}</h3>
          <Select
            label={t("field.leg")}
            value={route.path.at(-1) ?? ""}
            choices={(scene.document.route as { name: string }[]).map(({ name }) => [name, name])}
            onPick={(leg) => act("go_to_leg", { leg })}
          />
        </fieldset>
      )}
      <div class="rc-row rc-terrains">
        <h3>{t("field.terrain")}</h3>
        <Segmented
          label={t("field.terrain")}
          value={terrain}
          options={options}
          disabled={scene.graphic.waiting}
          onPick={(key) =>
            key !== terrain && terrains.find((each) => each.key === key)?.warning ? ask(key) : change(key)
          }
        />
      </div>
      {asked && !scene.graphic.waiting && (
        <div class="rc-warning" role="alert">
          <span>{asked.warning}</span>
          <Button tone="primary" compact onPress={() => change(asked.key)}>
            {t("ui.change-terrain")}
          </Button>
          <Button compact onPress={() => ask(null)}>
            {t("ui.cancel")}
          </Button>
        </div>
      )}
    </Box>
  );
}

function Runners({ scene }: { scene: ChaseScene }): JSX.Element {
  const act = useVerbs(scene);
  const tools = (["caught", "escaped"] as const).map((outcome) => (
    <Button key={outcome} compact disabled={scene.over} onPress={() => act("end", { outcome })}>
      {t(`ui.rule-${outcome}`)}
    </Button>
  ));
  return (
    <Box title={t("ui.runners")} tools={tools}>
      <fieldset class="rc-lines rc-runners" disabled={scene.over}>
        {scene.controls.runners.map(({ name, about, fatigue, usualFatigue }) => {
          const pursuer = scene.graphic.pursuers.find((each) => each.name === name);
          return (
            <div key={name}>
              <Portrait name={name} side={pursuer ? "hunters" : "quarry"} size={26} />
              <Who name={name} about={about} />
              <AskedNumber
                label={t("ui.fatigue-of", { who: name })}
                caption={t(usualFatigue ? "ui.fatigue-default" : "field.fatigue")}
                value={fatigue}
                least={0}
                scene={scene}
                verb="set_fatigue"
                args={(left) => ({ fatigue: { [name]: left } })}
              />
              {pursuer && pursuer.out !== "fatigue" && (
                <AskedNumber
                  label={t("ui.gap-of", { who: name })}
                  caption={`${t("air.gap")} (${t("unit.m")})`}
                  value={pursuer.gap}
                  least={0}
                  scene={scene}
                  verb="set_gaps"
                  args={(gap) => ({ gaps: { [name]: gap } })}
                />
              )}
            </div>
          );
        })}
      </fieldset>
    </Box>
  );
}

function Panel({ scene, previewed }: PanelProps<ChaseGraphic, ChaseControls>): JSX.Element {
  const { last, waiting, outcome, route } = scene.graphic;
  const more = (
    <>
      {last && (waiting || outcome) && (
        <Box>
          <LastTurn turn={last} />
        </Box>
      )}
      {!outcome && !route && <Terrains scene={scene} />}
      <Runners scene={scene} />
      {!outcome && route && <Terrains scene={scene} />}
    </>
  );
  return (
    <>
      {!previewed && <OwnGraphic scene={scene} />}
      {outcome ? (
        <Step title={`${t(`outcome.${outcome}`)} · ${causeText(scene.graphic)}`} more={more}>
          <p>{t(`ui.chase-${outcome}`)}</p>
        </Step>
      ) : waiting && last ? (
        <WayStep key={`${scene.graphic.step}/${last.face}/${last.risk}`} scene={scene} turn={last} more={more} />
      ) : scene.choice?.what === "exit" ? (
        <ExitStep scene={scene} more={more} />
      ) : (
        <RiskStep scene={scene} more={more} />
      )}
    </>
  );
}

function Form(form: FormProps): JSX.Element {
  const { cast } = form.vocabulary;
  const group = [form.draft.fugitive, ...((form.draft.companions ?? []) as string[])];
  const risks = form.vocabulary.risks.map((risk): Choice => [String(risk), signedOrZero(risk)]);
  const everyone = cast.map(({ name }): Choice => [name, name]);
  return (
    <>
      <ChoiceField {...form} name="fugitive" choices={everyone} />
      {!form.draft.route && <ChoiceField {...form} name="terrain" choices={terrainChoices(form)} />}
      <ChoiceField {...form} name="risk" choices={[["", t("ui.best-play")], ...risks]} />
      <NumbersField
        {...form}
        name="pursuers"
        initial={10}
        unit={t("unit.m")}
        choices={everyone.filter(([name]) => !group.includes(name))}
      />
      <NamesField
        {...form}
        name="companions"
        choices={cast
          .map(({ name }) => name)
          .filter((name) => name !== group[0] && !Object.hasOwn(form.draft.pursuers ?? {}, name))}
      />
      <RouteField {...form} />
    </>
  );
}

export const chaseControls: KindControls<ChaseGraphic, ChaseControls> = {
  Panel,
  Form,
};
