import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { Portrait } from "../../graphics/Portrait";
import { useCommands } from "../../ui/commands";
import { CharacterForm, CharacterInputs } from "../../ui/forms";
import { Badge, Box, Button } from "../../ui/kit";
import { usePortraitDrop } from "../../ui/portraits";
import { BenchImport } from "./BenchImport";
import { LiveForm } from "./LiveForm";
import { EntryTools, ExportButton } from "./pieces";
import type { PageProps } from "./typing";

function Entry({ id, name, children }: { id: string; name: string; children: ComponentChildren }): JSX.Element {
  const { send } = useCommands();
  const drop = usePortraitDrop(name, (portrait) => send({ do: "change_character", scene: id, args: { portrait } }));
  return <li {...drop}>{children}</li>;
}

export function CastPage({ view, typing }: PageProps): JSX.Element {
  const { vocabulary, castIds } = view;
  const [picked, pick] = useState("");
  // A newcomer's form and an import stay as they are during a look at someone else.
  const [begun, setBegun] = useState<string[]>([]);
  const [sheet, setSheet] = useState("");
  const before = useRef(castIds);
  useLayoutEffect(() => {
    if (castIds.length === before.current.length + 1)
      pick(castIds.find((each) => !before.current.includes(each)) ?? "");
    else if (!castIds.includes(picked)) pick(castIds[0] ?? ""); // so that the form stays with one who is moved
    before.current = castIds;
  }, [castIds]);
  const index = Math.max(0, castIds.indexOf(picked));
  const [id, character] = [castIds[index], vocabulary.cast[index]];
  /** Opens a sheet, which has then begun, or closes the open one for good. */
  function open(which = ""): void {
    setBegun((now) => (which ? [...new Set([...now, which])] : now.filter((each) => each !== sheet)));
    setSheet(which);
  }
  const tools = (
    <>
      <Button icon="upload" compact onPress={() => open("roster")}>
        {t("ui.import")}
      </Button>
      {castIds.length > 0 && <ExportButton what="cast" />}
      <Button icon="plus" compact onPress={() => open("new")}>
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
                  title={view.castValues[at]}
                  pressed={!sheet && own === id}
                  onPress={() => {
                    pick(own);
                    setSheet("");
                  }}
                >
                  <Portrait name={each.name} size={30} />
                  <bdi>{each.name}</bdi>
                  {each.player && <Badge>{t("ui.player")}</Badge>}
                  {typing.problem(["change_character", own]) && <Badge tone="fail">{t("prep.to-fix")}</Badge>}
                  <span class="rc-muted">{view.castValues[at]?.replace(/ (?=[+−\d])/g, "\u00a0")}</span>
                </Button>
              </Entry>
            );
          })}
          {begun.map((which) => (
            <li key={which}>
              <Button tone="tile" pressed={sheet === which} onPress={() => open(which)}>
                {t(which === "new" ? "ui.new-character" : "prep.import")}
                <span class="rc-muted">{t("prep.not-added")}</span>
              </Button>
            </li>
          ))}
        </ul>
        {!castIds.length && <p class="rc-muted">{t("ui.no-cast")}</p>}
      </Box>
      {begun.includes("new") && (
        <CharacterForm vocabulary={vocabulary} hidden={sheet !== "new"} onClose={() => open()} />
      )}
      {begun.includes("roster") && (
        <div hidden={sheet !== "roster"}>
          <BenchImport view={view} onClose={() => open()} />
        </div>
      )}
      {!sheet && id && character && (
        <LiveForm
          key={id}
          form={["change_character", id]}
          typing={typing}
          title={t("ui.edit-character")}
          tools={<EntryTools of="character" id={id} ids={castIds} typing={typing} />}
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
