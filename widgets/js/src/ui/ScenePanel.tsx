import type { ComponentChildren, JSX } from "preact";
import { names, t } from "../base/text";
import { Icon } from "../graphics/Icon";
import { useVerbs } from "./commands";
import { CONTROLS } from "./kind";
import { Badge, Button, GmOnlyBadge, Private, Problem, Toggle } from "./kit";
import type { History, SceneView, Vocabulary } from "./view";

export function UndoRedo({ history }: { history: History }): JSX.Element {
  return (
    <>
      {(["undo", "redo"] as const).map((verb) => (
        <Button
          key={verb}
          icon={verb}
          compact
          shortcut={verb === "undo" ? "u" : "y"}
          title={history[verb] ?? undefined}
          disabled={history[verb] === null}
          sends={{ do: verb }}
        >
          {t(`ui.${verb}`)}
        </Button>
      ))}
    </>
  );
}

export const AirBadge = ({ on }: { on: boolean }): JSX.Element => (
  <Badge tone={on ? "on-air" : undefined}>{t(on ? "ui.on-air" : "ui.off-air")}</Badge>
);

function AirButtons({ scene, othersOnAir }: { scene: SceneView; othersOnAir: boolean }): JSX.Element {
  const act = useVerbs(scene);
  const onAir = scene.onAir || scene.parts.some((part) => part.onAir);
  return (
    <>
      {!onAir && othersOnAir && (
        <Button title={t("ui.beside-hint")} onPress={() => act("put_on_air", { beside: true })}>
          {t("ui.beside")}
        </Button>
      )}
      <Button
        tone={onAir ? undefined : "primary"}
        shortcut="a"
        onPress={() => act(onAir ? "take_off_air" : "put_on_air")}
      >
        {t(onAir ? "ui.take-off-air" : "ui.put-on-air")}
      </Button>
    </>
  );
}

interface ScenePanelProps {
  scene: SceneView;
  vocabulary: Vocabulary;
  /** There is no audience: the component stands alone, or this is a rehearsal. */
  alone?: boolean;
  othersOnAir?: boolean;
  previewed?: boolean;
  tools?: ComponentChildren;
  /** What ends the heading, and stays there however narrow it is. */
  mainTools?: ComponentChildren;
  onEdit?(): void;
  /** Opens the next scene. It is the main button once nothing is left to play here. */
  onNext?(): void;
}

/** One scene's heading, the switches that every kind has, and the kind's own panel. */
export function ScenePanel({
  scene,
  vocabulary,
  alone,
  othersOnAir = true,
  previewed = false,
  tools,
  mainTools,
  onEdit,
  onNext,
}: ScenePanelProps): JSX.Element {
  const act = useVerbs(scene);
  const controls = CONTROLS[scene.kind];
  const { Panel, WhileHeld } = (!scene.problem || controls?.guarded ? controls : undefined) ?? {};
  return (
    <section class="rc-scene" aria-label={scene.name} data-kind={scene.kind}>
      <div class="rc-box rc-scene-head">
        <header>
          <Icon name={scene.kind} size={22} />
          <h2 class="rc-cut" dir="auto" title={scene.name}>
            {scene.name}
          </h2>
          {!alone && <AirBadge on={scene.onAir} />}
          <span class="rc-spacer" />
          <div class="rc-row rc-scene-switches">
            <Toggle
              label={t("field.secret")}
              checked={scene.secret}
              disabled={scene.held}
              onSet={(secret) => act("change_scene", { secret })}
            />
            {!alone && (
              <Toggle
                label={t("field.show_odds")}
                checked={scene.showOdds && !scene.secret}
                disabled={scene.secret || scene.held}
                onSet={(on) => act("change_scene", { show_odds: on })}
              />
            )}
            {onEdit && <Button icon="edit" compact title={t("ui.edit-scene")} disabled={scene.held} onPress={onEdit} />}
            <Button
              icon="again"
              compact
              title={t("ui.play-again")}
              disabled={!scene.started}
              onPress={() => act("play_again")}
            />
            {tools}
          </div>
          {mainTools}
          {!alone && <AirButtons scene={scene} othersOnAir={othersOnAir} />}
        </header>
        {scene.notes && <Private>{scene.notes}</Private>}
        <Problem message={scene.problem ?? (scene.down.length ? t("ui.down", { who: names(scene.down) }) : "")} />
      </div>
      {scene.held && (
        <div class="rc-held" role="status">
          <GmOnlyBadge />
          <span>{t(scene.verdictHeld ? "ui.verdict-held" : "ui.held")}</span>
          {WhileHeld && <WhileHeld scene={scene} />}
          <Button icon="eye" tone="primary" shortcut="v" onPress={() => act("reveal")}>
            {t("ui.reveal")}
          </Button>
        </div>
      )}
      <fieldset key={scene.id} class="rc-panel" disabled={scene.held}>
        {Panel && <Panel scene={scene} vocabulary={vocabulary} previewed={previewed} />}
      </fieldset>
      {onNext && scene.over && !scene.held && (
        <div class="rc-row rc-scene-over">
          <Button icon="way" tone={scene.sequels.length ? undefined : "primary"} onPress={onNext}>
            {t("ui.next-scene")}
          </Button>
          {scene.sequels.map((kind) => (
            <Button key={kind} icon={kind} tone="primary" onPress={() => act("after_catch", { kind })}>
              {t(`kind.${kind}`)}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
