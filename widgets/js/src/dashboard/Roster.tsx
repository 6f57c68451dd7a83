import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useDesk } from "../controls/desk";
import { UploadButton } from "../controls/files";
import { Sheet } from "../controls/forms";
import { Badge, Button, Card } from "../controls/kit";
import type { CharacterFields, Vocabulary } from "../controls/view";
import { capitalised, say, signed, t } from "../text";

// Jupyter's WebSocket drops the connection on a message of 10 MiB.
const MOST_MEGABYTES = 9;

export interface ReadRoster {
  name: string;
  characters: CharacterFields[];
  notes: string[];
}

export function valuesOf(character: CharacterFields, { skills }: Vocabulary): string {
  const plain = (["hp", "move", "pace", "fatigue"] as const).filter((key) => character[key] !== undefined);
  const bonuses = Object.entries({ ...character.skills, ...character.attributes });
  return [
    ...plain.map((key) => t(`ui.short-${key}`, { value: character[key] ?? 0 })),
    ...Object.entries(character.percent ?? {}).map(([key, value]) =>
      t("ui.value", { name: ["con", "drive", "pilot"].includes(key) ? t(`short.${key}`) : capitalised(key), value }),
    ),
    ...bonuses.map(([key, value]) =>
      t("ui.value", { name: say(skills[key] ?? capitalised(key)), value: signed(value) }),
    ),
  ]
    .map((value) => value.replace(/ (?=\S+$)/, "\u00a0"))
    .join(" · ");
}

/** Has Python read a party file. Nothing is applied until the GM has seen the result. */
export function RosterUpload({ onRead }: { onRead(roster: ReadRoster): void }): JSX.Element {
  const { send, setError } = useDesk();
  async function read(file: File): Promise<void> {
    if (file.size > MOST_MEGABYTES * 1e6)
      return setError(t("ui.upload-size", { name: file.name, most: MOST_MEGABYTES }));
    const { answer } = await send(
      { do: "read_roster", args: { name: file.name } },
      { buffers: [await file.arrayBuffer()] },
    );
    if (answer) onRead({ ...(answer as ReadRoster), name: file.name });
  }
  return <UploadButton label={t("ui.import")} accept=".csv,.tsv,.txt,.xlsx,.json,.db" onFile={read} />;
}

export function RosterReview({
  roster,
  vocabulary,
  onClose,
}: {
  roster: ReadRoster;
  vocabulary: Vocabulary;
  onClose(): void;
}): JSX.Element {
  const { characters } = roster;
  const known = new Set(vocabulary.cast.map(({ name }) => name.toLowerCase()));
  return (
    <Sheet
      title={t("ui.was-read", { name: roster.name })}
      submit={t("ui.import-count", { count: characters.length })}
      save={{ do: "import_roster", args: { characters } }}
      onClose={onClose}
    >
      <ul class="rc-people rc-wide">
        {characters.map((character) => (
          <li key={character.name}>
            <div>
              <bdi>{character.name}</bdi>
              {character.player && <Badge>{t("ui.player")}</Badge>}
              <Badge>{t(known.has(character.name.toLowerCase()) ? "ui.updated" : "ui.new")}</Badge>
            </div>
            <span class="rc-muted">{valuesOf(character, vocabulary)}</span>
          </li>
        ))}
      </ul>
      {roster.notes.map((note) => (
        <p key={note} class="rc-warning rc-wide">
          {note}
        </p>
      ))}
    </Sheet>
  );
}

interface RosterProps {
  vocabulary: Vocabulary;
  inScene: string[];
  onEdit(character?: CharacterFields): void;
  onRead(roster: ReadRoster): void;
}

export function Roster({ vocabulary, inScene, onEdit, onRead }: RosterProps): JSX.Element {
  const [all, setAll] = useState(false);
  const { cast } = vocabulary;
  const shown = useMemo(
    () => (all || !inScene.length ? cast : cast.filter(({ name }) => inScene.includes(name))),
    [cast, all, inScene.join("\n")],
  );
  const tools = (
    <>
      <RosterUpload onRead={onRead} />
      <Button icon="plus" compact onPress={() => onEdit()}>
        {t("ui.character")}
      </Button>
    </>
  );
  return (
    <Card title={t("ui.roster")} tools={tools}>
      <ul class="rc-people" aria-label={t("ui.roster")}>
        {shown.map((character) => (
          <li key={character.name}>
            <div>
              <bdi>{character.name}</bdi>
              {character.player && <Badge>{t("ui.player")}</Badge>}
              <span class="rc-spacer" />
              <Button
                icon="edit"
                tone="quiet"
                compact
                title={t("ui.edit-one", { name: character.name })}
                onPress={() => onEdit(character)}
              />
            </div>
            <span class="rc-muted">{valuesOf(character, vocabulary)}</span>
          </li>
        ))}
      </ul>
      {!cast.length && <p class="rc-muted">{t("ui.no-cast")}</p>}
      {inScene.length > 0 && cast.length > inScene.length && (
        <Button tone="quiet" compact onPress={() => setAll(!all)}>
          {all ? t("ui.scene-cast") : t("ui.whole-cast", { count: cast.length })}
        </Button>
      )}
    </Card>
  );
}
