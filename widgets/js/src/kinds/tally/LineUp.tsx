import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { Portrait } from "../../graphics/Portrait";
import { useVerbs } from "../../ui/commands";
import { Group } from "../../ui/fields";
import type { SceneOf } from "../../ui/kind";
import { Box, Button, Toggle } from "../../ui/kit";
import { Sheet } from "../../ui/Sheet";
import type { TallyControls, TallyGraphic, TallyRunner } from "./view";

export type TallyScene = SceneOf<TallyGraphic, TallyControls>;

const toggled = (list: string[], name: string): string[] =>
  list.includes(name) ? list.filter((each) => each !== name) : [...list, name];

function RunnerLine({ scene, name, side, about, mayStay }: TallyRunner & { scene: TallyScene }): JSX.Element {
  const act = useVerbs(scene);
  const stillIn = scene.graphic[side].members.includes(name);
  return (
    <div data-out={!stillIn}>
      <Portrait name={name} side={side} size={26} />
      <bdi>{name}</bdi>
      <span class="rc-muted rc-spacer">{about}</span>
      {mayStay && !scene.started && (
        <Toggle
          label={t("ui.stays", { who: name })}
          checked={stillIn}
          onSet={() => act("change_scene", { stays: toggled((scene.document.stays ?? []) as string[], name) })}
        />
      )}
    </div>
  );
}

function Split({ scene, onClose }: { scene: TallyScene; onClose(): void }): JSX.Element {
  const hunters = scene.document.hunters as string[];
  const quarry = scene.graphic.quarry.members;
  const [follow, setFollow] = useState(
    Object.fromEntries(hunters.map((name, index) => [name, [quarry[index % quarry.length] ?? ""]])),
  );
  return (
    <Sheet
      title={t("ui.split")}
      submit={t("ui.split")}
      save={{ do: "split", scene: scene.id, args: { follow } }}
      onClose={onClose}
    >
      {hunters.map((hunter) => (
        <Group key={hunter} label={t("ui.follows", { who: hunter })}>
          {quarry.map((name) => (
            <Toggle
              key={name}
              label={<bdi>{name}</bdi>}
              checked={follow[hunter]?.includes(name) ?? false}
              onSet={() => setFollow({ ...follow, [hunter]: toggled(follow[hunter] ?? [], name) })}
            />
          ))}
        </Group>
      ))}
    </Sheet>
  );
}

/** Who stays in, who rolls, and why. */
export function LineUp({ scene }: { scene: TallyScene }): JSX.Element {
  const [splitting, setSplitting] = useState(false);
  const { graphic } = scene;
  const canSplit = !scene.started && graphic.quarry.members.length > 1;
  if (splitting && canSplit) return <Split scene={scene} onClose={() => setSplitting(false)} />;
  const split = (
    <Button icon="split" compact onPress={() => setSplitting(true)}>
      {t("ui.split")}
    </Button>
  );
  return (
    <Box title={t("ui.line-up")} tools={canSplit && split}>
      <div class="rc-lines">
        {scene.controls.lineUp.map((runner) => (
          <RunnerLine key={runner.name} scene={scene} {...runner} />
        ))}
      </div>
      <p class="rc-muted">
        {t("ui.movement-dice", {
          hunters: graphic.hunters.move ?? 0,
          quarry: graphic.quarry.move ?? 0,
          side: t(`side.${graphic.players}`),
          dice: graphic[graphic.players].extraText || t("ui.no-extra-dice"),
        })}
      </p>
    </Box>
  );
}
