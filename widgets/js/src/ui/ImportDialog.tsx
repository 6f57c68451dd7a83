import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { Portrait } from "../graphics/Portrait";
import { useCommands, useReply } from "./commands";
import { Field, Select } from "./fields";
import { sendFile, UploadButton } from "./files";
import { Badge, Problem } from "./kit";
import { Sheet } from "./Sheet";
import type { CharacterFields, Upload, Vocabulary } from "./view";

interface Source {
  file: File;
  pasted?: string;
  encoding?: string;
  /** The choice stays on offer when the file can't be read in the code page that was picked. */
  readings?: Upload["readings"];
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
  const { ask } = useCommands();
  const [source, setSource] = useState<Source>();
  const [latest] = useReply(source, Boolean(source?.pasted), ({ file, encoding }, signal) =>
    sendFile(ask, { do: "read_roster", args: { encoding } }, file, signal),
  );
  const reply = latest?.to === source ? latest : undefined;
  const roster = reply?.answer as Upload | undefined;
  const characters = roster?.characters;
  const known = new Set(vocabulary.cast.map(({ name }) => name.toLowerCase()));
  const readings = source?.readings ?? roster?.readings ?? [];
  const encoding = source?.encoding ?? readings[0]?.[0];
  function paste(pasted: string): void {
    setSource(pasted ? { file: new File([pasted], t("ui.pasted")), pasted } : undefined);
  }
  const pick = (encoding: string): void => setSource(source && { ...source, encoding, readings });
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
      {encoding && (
        <div class="rc-warning rc-wide">
          <span>{t("ui.code-page", { encoding })}</span>
          <Select label={t("ui.encoding")} value={encoding} choices={readings} onPick={pick} />
        </div>
      )}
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
          {(characters as CharacterFields[]).map((character, index) => (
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
                {roster?.values[index]?.map((value) => (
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
