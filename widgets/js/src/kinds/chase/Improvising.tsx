// What the GM can make up in the middle of a chase: the obstacle, and a way through it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { useCommands } from "../../ui/commands";
import { ChoiceField, FlagField, Select, TextField } from "../../ui/fields";
import type { SceneOf } from "../../ui/kind";
import { Button } from "../../ui/kit";
import { Sheet } from "../../ui/Sheet";
import type { Fields } from "../../ui/view";
import type { ChaseControls, ChaseGraphic } from "./view";

export type ChaseScene = SceneOf<ChaseGraphic, ChaseControls>;

export function NameObstacle({ scene }: { scene: ChaseScene }): JSX.Element {
  const { send, hold } = useCommands();
  return (
    <Select
      label={t("ui.name-obstacle")}
      value=""
      choices={[["", t("ui.name-obstacle")], ...scene.controls.obstacles]}
      onPick={(low) => send({ do: "name_obstacle", scene: scene.id, args: { obstacle: Number(low) }, hold })}
    />
  );
}

export function MadeUpWay({ scene }: { scene: ChaseScene }): JSX.Element {
  const { skills, rungs } = scene.controls;
  const [draft, setDraft] = useState<Fields | null>(null);
  const form = { draft: draft ?? {}, set: (changes: Fields) => setDraft({ ...draft, ...changes }) };
  const save = { do: "add_way", scene: scene.id, args: form.draft };
  const start = { skill: skills[0]?.[0], difficulty: rungs[(rungs.length - 1) >> 1]?.[0] };
  return draft ? (
    <Sheet title={t("ui.made-up-way")} submit={t("prep.add-way")} save={save} onClose={() => setDraft(null)}>
      <TextField {...form} name="name" label={t("prep.way")} />
      <ChoiceField {...form} name="skill" choices={skills} />
      <ChoiceField {...form} name="difficulty" choices={rungs} />
      <FlagField
        {...form}
        name="decisive"
        label={t("prep.decisive")}
        fallback={scene.graphic.last?.ways.every(({ decisive }) => decisive)}
      />
    </Sheet>
  ) : (
    <Button icon="plus" compact onPress={() => setDraft(start)}>
      {t("ui.made-up-way")}
    </Button>
  );
}
