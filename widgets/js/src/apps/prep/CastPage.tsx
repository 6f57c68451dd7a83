import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { Portrait } from "../../graphics/Portrait";
import { useCommands } from "../../ui/commands";
import { CharacterForm, CharacterInputs } from "../../ui/forms";
import { Badge, Box, Button } from "../../ui/kit";
import { usePortraitDrop } from "../../ui/portraits";
import { valuesOf } from "../../ui/roster";
import { BenchImport } from "./BenchImport";
import { LiveForm } from "./LiveForm";
import { EntryTools, ExportButton } from "./pieces";
import type { PageProps } from "./typing";

const SHEETS = ["new", "roster"] as const;

function Entry({ id, name, children }: { id: string; name: string; children: ComponentChildren }): JSX.Element {
  const { send } = useCommands();
  const drop = usePortraitDrop(name, (portrait) => send({ do: "change_character", scene: id, args: { portrait } }));
  return <li {...drop}>{children}</li>;
}

export function CastPage({ view, typing }: PageProps): JSX.Element {
  const { send } = useCommands();
  const { vocabulary, castIds } = view;
  const [picked, pick] = useState("");
  // A newcomer's form and an import stay as they are during a look at someone else.
  const [begun, setBegun] = useState({ new: false, roster: false });
  const [sheet, setSheet] = useState<keyof typeof begun | null>(null);
  const before = useRef(castIds);
  useLayoutEffect(() => {
    if (castIds.length === before.current.length + 1)
      pick(castIds.find((each) => !before.current.includes(each)) ?? "");
    else if (!castIds.includes(picked)) pick(castIds[0] ?? ""); // so that the form stays with one who is moved
    before.current = castIds;
  }, [castIds]);
  const index = Math.max(0, castIds.indexOf(picked));
  const [id, character] = [castIds[index], vocabulary.cast[index]];
  const close = (): void => {
    setBegun((now) => ({ ...now, [sheet ?? "roster"]: false }));
    setSheet(null);
  };
  const begin = (which: keyof typeof begun): void => {
    setBegun((now) => ({ ...now, [which]: true }));
    setSheet(which);
  };
  async function remove(who: string): Promise<void> {
    const { error } = await send({ do: "remove_character", scene: who });
    if (error === undefined) typing.drop(["change_character", who]);
  }
  const tools = (
    <>
      <Button icon="upload" compact onPress={() => begin("roster")}>
        {t("ui.import")}
      </Button>
      {castIds.length > 0 && <ExportButton what="cast" />}
      <Button icon="plus" compact onPress={() => begin("new")}>
        {t("ui.character")}
      </Button>
    </>
  );
  return (
    <>
      <Box title={t("prep.page.cast")} tools={tools}>
        <ul class="rc-grid rc-cast" aria-label={t("prep.page.cast")}>
          {vocabulary.cast.map((each, at) => {
            const own = castIds[at] ?? "";
            return (
              <Entry key={own} id={own} name={each.name}>
                <Button
                  tone="tile"
                  title={valuesOf(each, vocabulary)}
                  pressed={!sheet && own === id}
                  onPress={() => {
                    pick(own);
                    setSheet(null);
                  }}
                >
                  <Portrait name={each.name} size={30} />
                  <bdi>{each.name}</bdi>
                  {each.player && <Badge>{t("ui.player")}</Badge>}
                  {typing.problem(["change_character", own]) && <Badge tone="fail">{t("prep.to-fix")}</Badge>}
                  <span class="rc-muted">{valuesOf(each, vocabulary)}</span>
                </Button>
              </Entry>
            );
          })}
          {SHEETS.filter((which) => begun[which]).map((which) => (
            <li key={which}>
              <Button tone="tile" pressed={sheet === which} onPress={() => begin(which)}>
                {t(which === "new" ? "ui.new-character" : "prep.import")}
                <span class="rc-muted">{t("prep.not-added")}</span>
              </Button>
            </li>
          ))}
        </ul>
        {!castIds.length && <p class="rc-muted">{t("ui.no-cast")}</p>}
      </Box>
      {begun.new && <CharacterForm vocabulary={vocabulary} hidden={sheet !== "new"} onClose={close} />}
      {begun.roster && (
        <div hidden={sheet !== "roster"}>
          <BenchImport view={view} onClose={close} />
        </div>
      )}
      {!sheet && id && character && (
        <LiveForm
          key={id}
          form={["change_character", id]}
          typing={typing}
          title={t("ui.edit-character")}
          tools={<EntryTools of="character" id={id} ids={castIds} onRemove={() => remove(id)} />}
          document={character}
        >
          {(draft, set) => (
            <div class="rc-fields">
              <CharacterInputs saved={character} draft={draft} set={set} vocabulary={vocabulary} />
            </div>
          )}
        </LiveForm>
      )}
    </>
  );
}
