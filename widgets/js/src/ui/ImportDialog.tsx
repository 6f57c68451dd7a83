import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../base/text";
import { Portrait } from "../graphics/Portrait";
import { useCommands } from "./commands";
import { type Choice, Field, Select } from "./fields";
import { sendFile, UploadButton } from "./files";
import { Badge, Problem } from "./kit";
import type { Reply } from "./link";
import { listValues } from "./roster";
import { Sheet } from "./Sheet";
import type { CharacterFields, Upload, Vocabulary } from "./view";

const MOST_MEGABYTES = 20;
const TYPING_PAUSE_MS = 250;

interface Source {
  file: File;
  pasted?: string;
  encoding?: string;
}

/** Python's reading of the latest source, or nothing while it is on its way. */
function useReading(source?: Source): Reply | undefined {
  const { ask } = useCommands();
  const [latest, setLatest] = useState<[Source, Reply]>();
  useEffect(() => {
    if (!source) return;
    const stop = new AbortController();
    async function start(wanted: Source): Promise<void> {
      const { name, size } = wanted.file;
      if (size > MOST_MEGABYTES * 1e6)
        return setLatest([wanted, { error: t("ui.upload-size", { name, most: MOST_MEGABYTES }) }]);
      const command = { do: "read_roster", args: { encoding: wanted.encoding } };
      const reply = await sendFile(ask, command, wanted.file, stop.signal).catch(() => ({ error: t("ui.not-read") }));
      if (!stop.signal.aborted) setLatest([wanted, reply]);
    }
    const timer = setTimeout(() => start(source), source.pasted ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [source]);
  return latest?.[0] === source ? latest?.[1] : undefined;
}

function CodePage({ readings, onPick }: Pick<Upload, "readings"> & { onPick(name: string): void }): JSX.Element {
  const encoding = readings[0]?.encoding ?? "";
  const choices = readings.map(
    ({ encoding, words }): Choice => [encoding, `${words.slice(0, 3).join(", ")} · ${encoding}`],
  );
  return (
    <div class="rc-warning rc-wide">
      <span>{t("ui.code-page", { encoding })}</span>
      <Select label={t("ui.encoding")} value={encoding} choices={choices} onPick={onPick} />
    </div>
  );
}

/** Has Python read a file or pasted text. Nothing is applied until the GM has seen the result. */
export function ImportDialog({
  vocabulary,
  onEncounter,
  onClose,
}: {
  vocabulary: Vocabulary;
  onEncounter?(file: File): void;
  onClose(): void;
}): JSX.Element {
  const [source, setSource] = useState<Source>();
  const [readings, setReadings] = useState<Upload["readings"]>([]);
  const reply = useReading(source);
  const roster = reply?.answer as Upload | undefined;
  const characters = roster?.characters;
  const known = new Set(vocabulary.cast.map(({ name }) => name.toLowerCase()));
  // The choice stays on offer when the file can't be read in the one that was picked.
  const offered = source?.encoding ? readings : (roster?.readings ?? []);
  function paste(pasted: string): void {
    setSource(pasted ? { file: new File([pasted], t("ui.pasted")), pasted } : undefined);
  }
  function pick(encoding: string): void {
    setReadings([...offered].sort((a, b) => Number(b.encoding === encoding) - Number(a.encoding === encoding)));
    if (source) setSource({ ...source, encoding });
  }
  return (
    <Sheet
      title={roster && source && !source.pasted ? t("ui.was-read", { name: source.file.name }) : t("ui.import-title")}
      submit={characters ? t("ui.import-count", { count: characters.length }) : t("ui.import-title")}
      save={characters && { do: "import_roster", args: { characters, rolls: roster?.rolls } }}
      onClose={onClose}
    >
      <div class="rc-row rc-wide">
        <UploadButton
          label={t("ui.choose-file")}
          accept={`.csv,.tsv,.txt,.md,.xlsx,.json,.db${onEncounter ? ",.toml" : ""}`}
          onFile={(file) => (onEncounter && /\.toml$/i.test(file.name) ? onEncounter(file) : setSource({ file }))}
        />
        <span class="rc-muted">{t(onEncounter ? "prep.import-formats" : "ui.import-formats")}</span>
      </div>
      <Field label={t("ui.paste-blocks")} wide>
        <textarea
          class="rc-input"
          rows={source ? (source.pasted ? 3 : 1) : 6}
          dir="auto"
          spellcheck={false}
          placeholder={source ? undefined : t("ui.paste-example")}
          value={source?.pasted ?? ""}
          onInput={(event) => paste(event.currentTarget.value)}
        />
      </Field>
      {offered.length > 0 && <CodePage readings={offered} onPick={pick} />}
      {source && !roster && (
        <div class="rc-wide">
          {reply ? (
            <Problem message={reply.error || t("ui.not-read")} />
          ) : (
            <span class="rc-muted">{t("ui.reading")}</span>
          )}
        </div>
      )}
      {characters && (
        <ul class="rc-people rc-wide">
          {(characters as CharacterFields[]).map((character) => (
            <li key={character.name}>
              <div class="rc-row">
                {roster?.pictures[character.name] && (
                  <Portrait name={character.name} size={32} address={roster.pictures[character.name]} />
                )}
                <bdi>{character.name}</bdi>
                {character.player && <Badge>{t("ui.player")}</Badge>}
                <Badge>{t(known.has(character.name.toLowerCase()) ? "ui.updated" : "ui.new")}</Badge>
              </div>
              <p class="rc-read-values">
                {listValues(character, vocabulary).map((value) => (
                  <bdi key={value}>{value}</bdi>
                ))}
              </p>
            </li>
          ))}
        </ul>
      )}
      {roster?.notes.map((note) => (
        <p key={note} class="rc-warning rc-wide">
          {note}
        </p>
      ))}
    </Sheet>
  );
}
