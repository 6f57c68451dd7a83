import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { say, t } from "../base/text";
import { Icon } from "../graphics/Icon";
import { AttacksField } from "./AttacksField";
import { type Choice, FlagField, NumbersField, ProseField, TextField } from "./fields";
import type { FormProps } from "./kind";
import { CONTROLS } from "./kind";
import { Segmented } from "./kit";
import { PoolsField } from "./PoolsField";
import { valueLabel } from "./pools";
import { PortraitInputs } from "./portraits";
import { Sheet } from "./Sheet";
import type { CharacterFields, Fields, SceneView, Vocabulary } from "./view";

const TABLES = ["attributes", "skills", "percent", "pools", "max_pools"] as const;
const CHARACTERISTICS = ["str", "con", "siz", "dex", "app", "int", "pow", "edu"];

export function CharacterInputs({ saved, ...form }: FormProps & { saved?: CharacterFields }): JSX.Element {
  const { skills, attributes, defaults } = form.vocabulary;
  const ofCast = form.vocabulary.cast.flatMap(({ percent }) => Object.keys(percent ?? {}));
  const onPercent = defaults.system === "d100";
  const usual = onPercent ? [...CHARACTERISTICS, "dodge", ...Object.keys(defaults.percent).sort()] : [];
  const percents = new Set([...usual, ...form.vocabulary.percents, ...ofCast.sort()]);
  // A table that names its system is asked only for that system's values, unless the sheet has others.
  const asked = (name: "skills" | "attributes" | "percent"): boolean =>
    !defaults.system ||
    onPercent === (name === "percent") ||
    Object.keys({ ...saved?.[name], ...(form.draft[name] as Fields) }).length > 0;
  const known = Object.entries(skills).map(([key, label]): Choice => [key, say(label)]);
  const tables = [
    { name: "skills", initial: defaults.skill, choices: known.filter(([key]) => !attributes.includes(key)) },
    { name: "attributes", initial: 0, choices: known.filter(([key]) => attributes.includes(key)) },
    { name: "percent", initial: 50, choices: [...percents].map((key): Choice => [key, valueLabel(key)]) },
  ] as const;
  return (
    <>
      <TextField {...form} name="name" />
      <FlagField {...form} name="player" />
      <PortraitInputs {...form} saved={saved} />
      <div class="rc-fields">
        <TextField {...form} name="hp" />
        <TextField {...form} name="max_hp" hint={String(form.draft.hp ?? "")} />
        <TextField {...form} name="move" />
        <TextField {...form} name="pace" fallback={onPercent ? undefined : defaults.pace} />
        <TextField {...form} name="fatigue" fallback={defaults.fatigue} />
      </div>
      <PoolsField {...form} />
      {tables.map((table) => asked(table.name) && <NumbersField key={table.name} {...form} {...table} open />)}
      <AttacksField {...form} />
      <TextField {...form} name="armour" />
      {(defaults.system === "d20" || saved?.defence !== undefined) && <TextField {...form} name="defence" />}
    </>
  );
}

export function SceneInputs(form: FormProps): JSX.Element {
  const Own = CONTROLS[String(form.draft.kind)]?.Form;
  return (
    <>
      <TextField {...form} name="name" label={t("field.title")} />
      {Own && <Own {...form} />}
      <FlagField {...form} name="secret" />
      <ProseField {...form} name="notes" />
    </>
  );
}

function KindPicker({ kind, onPick }: { kind: unknown; onPick(kind: string): void }): JSX.Element {
  const options = Object.keys(CONTROLS).map((value) => ({
    value,
    label: (
      <>
        <Icon name={value} /> {t(`kind.${value}`)}
      </>
    ),
  }));
  return <Segmented label={t("field.kind")} value={String(kind)} options={options} onPick={onPick} />;
}

/** Only what the GM touched is sent, so a hit point spent while the form was open stays spent. */
function useEdits(): [Fields, (changes: Fields) => void, (all: Fields) => void] {
  const [edits, setEdits] = useState<Fields>({});
  return [edits, (changes) => setEdits((before) => ({ ...before, ...changes })), setEdits];
}

export function CharacterForm({
  character,
  vocabulary,
  hidden,
  onClose,
}: {
  character?: CharacterFields;
  hidden?: boolean;
  vocabulary: Vocabulary;
  onClose(): void;
}): JSX.Element {
  // A table such as `skills` holds only the keys that were touched, with null for one that was removed.
  const [edits, change] = useEdits();
  const draft: Fields = { ...character, ...edits };
  for (const name of TABLES) {
    const values = Object.entries({ ...character?.[name], ...(edits[name] as Fields) });
    draft[name] = Object.fromEntries(values.filter(([, value]) => value !== null));
  }
  function set(changes: Fields): void {
    const tables = TABLES.filter((name) => name in changes).map((name) => {
      const [before, after] = [draft[name] as Fields, changes[name] as Fields];
      const touched = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
      return [
        name,
        { ...(edits[name] as Fields), ...Object.fromEntries(touched.map((key) => [key, after[key] ?? null])) },
      ];
    });
    change({ ...changes, ...Object.fromEntries(tables) });
  }
  return (
    <Sheet
      title={t(character ? "ui.edit-character" : "ui.new-character")}
      submit={t(character ? "ui.save" : "ui.add-character")}
      save={
        character
          ? { do: "change_character", args: { ...edits, who: character.name, by_key: true } }
          : { do: "add_character", args: draft }
      }
      remove={character && { do: "remove_character", args: { who: character.name } }}
      hidden={hidden}
      onClose={onClose}
    >
      <CharacterInputs saved={character} draft={draft} set={set} vocabulary={vocabulary} />
    </Sheet>
  );
}

export function SceneForm(props: {
  scene?: SceneView;
  removable?: boolean;
  hidden?: boolean;
  vocabulary: Vocabulary;
  onClose(): void;
}): JSX.Element {
  const { scene, vocabulary } = props;
  const [edits, set, replace] = useEdits();
  const kind = String(edits.kind ?? "check");
  const otherKinds = useRef<Record<string, Fields>>({}).current;
  const pickKind = (picked: string): void => {
    otherKinds[kind] = edits;
    replace({ ...otherKinds[picked], kind: picked, name: edits.name, secret: edits.secret, notes: edits.notes });
  };
  const draft = { ...(scene ? scene.document : { kind, ...vocabulary.presets[kind] }), ...edits };
  return (
    <Sheet
      title={t(scene ? "ui.edit-scene" : "ui.new-scene")}
      tools={!scene && <KindPicker kind={kind} onPick={pickKind} />}
      submit={t(scene ? "ui.save" : "ui.add-scene")}
      save={scene ? { do: "change_scene", scene: scene.id, args: edits } : { do: "add_scene", args: draft }}
      remove={scene && props.removable ? { do: "remove_scene", scene: scene.id } : undefined}
      hidden={props.hidden}
      onClose={props.onClose}
    >
      <SceneInputs draft={draft} set={set} vocabulary={vocabulary} />
    </Sheet>
  );
}
