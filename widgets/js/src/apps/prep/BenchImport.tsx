import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { useCommands } from "../../ui/commands";
import { Group } from "../../ui/fields";
import { sendFile } from "../../ui/files";
import { ImportDialog } from "../../ui/ImportDialog";
import { Badge, Toggle } from "../../ui/kit";
import { Sheet } from "../../ui/Sheet";
import type { BenchView, OfferedEntry } from "./view";

const HEADINGS = {
  rules: "prep.page.rules",
  character: "prep.page.cast",
  scene: "ui.scenes",
  roll: "ui.saved-rolls",
  card: "prep.page.cards",
};

/** The import dialog, which on the bench also reads another encounter, with a tick box for each entry. */
export function BenchImport({ view, onClose }: { view: BenchView; onClose(): void }): JSX.Element {
  const { ask, setError } = useCommands();
  const [read, setRead] = useState<{ name: string; entries: OfferedEntry[] }>();
  const [ticked, setTicked] = useState<OfferedEntry[]>([]);
  const end = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => end.current?.closest("form")?.scrollIntoView({ block: "nearest" }), [read]);
  async function open(file: File): Promise<void> {
    const reply = await sendFile(ask, { do: "read_encounter" }, file);
    setError(reply.error ?? "");
    const entries = reply.answer as OfferedEntry[] | undefined;
    setRead(entries && { name: file.name, entries });
    setTicked(entries?.filter(({ known }) => !known) ?? []);
  }
  if (!read) return <ImportDialog vocabulary={view.vocabulary} onEncounter={open} onClose={onClose} />;

  const needed = ({ table, name }: OfferedEntry): boolean =>
    table === "character" && ticked.some(({ needs }) => needs.includes(name));
  const taken = read.entries.filter((entry) => ticked.includes(entry) || needed(entry));
  const of = (table: string, entries = read.entries): OfferedEntry[] => entries.filter((each) => each.table === table);
  const args = Object.fromEntries(Object.keys(HEADINGS).map((key) => [key, of(key, taken).map((one) => one.document)]));
  return (
    <Sheet
      title={t("ui.was-read", { name: read.name })}
      tools={
        <Toggle
          label={t("prep.tick-all")}
          checked={taken.length === read.entries.length}
          onSet={(on) => setTicked(on ? read.entries : [])}
        />
      }
      submit={t("prep.import-ticked")}
      save={taken.length ? { do: "import_entries", args } : undefined}
      onClose={onClose}
    >
      {Object.entries(HEADINGS).map(
        ([table, heading]) =>
          of(table).length > 0 && (
            <Group key={table} label={t(heading)}>
              {of(table).map((entry, index) => (
                <label class="rc-chip" key={index} title={needed(entry) ? t("prep.needed") : undefined}>
                  <input
                    type="checkbox"
                    checked={taken.includes(entry)}
                    disabled={needed(entry)}
                    onChange={({ currentTarget: { checked } }) =>
                      setTicked(checked ? [...ticked, entry] : ticked.filter((each) => each !== entry))
                    }
                  />
                  <bdi>{entry.name}</bdi>
                  {entry.known && <Badge>{t(["scene", "card"].includes(table) ? "prep.second" : "ui.updated")}</Badge>}
                </label>
              ))}
            </Group>
          ),
      )}
      <div ref={end} hidden />
    </Sheet>
  );
}
