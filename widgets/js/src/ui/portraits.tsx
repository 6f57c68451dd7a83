// Giving a character a picture: by dropping one on them, or with a button.
import type { JSX } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import type { PortraitView } from "../base/view";
import { Portrait } from "../graphics/Portrait";
import { PortraitsContext, portraitOf } from "../graphics/portraits";
import { useCommands } from "./commands";
import { ColourField, colourOf, TextField } from "./fields";
import { sendFile, UploadButton } from "./files";
import type { FormProps } from "./kind";
import { Button, Problem } from "./kit";

type DropTarget = { "data-drop": boolean } & Record<
  `onDrag${"Enter" | "Over" | "Leave"}` | "onDrop",
  (event: DragEvent) => void
>;

/**
 * Has Python keep a copy of a file beside the encounter: of a picture, a small one. `onKept` gets the copy's name.
 * Returns the function that sends a file, whether one is on its way, and why the last was refused.
 */
export function useKeeping(
  args: (file: File) => { what: string; who?: string },
  onKept: (name: string, file: File) => unknown,
): [(file?: File) => Promise<string>, boolean, string] {
  const { ask } = useCommands();
  const [[busy, problem], setState] = useState<[boolean, string]>([false, ""]);
  // The GM may go on typing while a file is on its way.
  const latest = useRef(onKept);
  latest.current = onKept;
  async function keep(file?: File): Promise<string> {
    setState([true, ""]);
    const reply = file && (await sendFile(ask, { do: "keep_file", args: args(file) }, file));
    if (file && reply?.answer) latest.current(String(reply.answer), file);
    const refusal = reply?.answer ? "" : reply?.error || t(file ? "ui.not-read" : "ui.drop-no-file");
    setState([false, refusal]);
    return refusal;
  }
  return [keep, busy, problem];
}

/** The attributes of an element that takes a dropped file. */
export function useDrop(onFiles: (...files: File[]) => void): DropTarget {
  const [over, setOver] = useState(false);
  // Otherwise the browser would leave the notebook to show the picture. Plain text may still be dropped into a box.
  const takes = (event: DragEvent): boolean => {
    if (!event.dataTransfer?.types.some((type) => type === "Files" || type === "text/uri-list")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };
  return {
    "data-drop": over,
    onDragEnter: (event) => setOver(takes(event)),
    onDragOver: (event) => setOver(takes(event)),
    onDragLeave: () => setOver(false),
    onDrop: (event) => {
      setOver(false);
      if (takes(event)) onFiles(...(event.dataTransfer?.files ?? []));
    },
  };
}

/** For a character's entry in a list. `give` makes the kept file their portrait. */
export function usePortraitDrop(who: string, give: (portrait: string) => unknown): DropTarget {
  const { setError } = useCommands();
  const [keep] = useKeeping(() => ({ what: "portrait", who }), give);
  return useDrop((file) => keep(file).then(setError));
}

/** A form's portrait, short name and colour. `saved` is the character as Python has them. */
export function PortraitInputs({
  saved,
  ...form
}: FormProps & { saved?: { name: string; portrait?: string } }): JSX.Element {
  const { draft, set } = form;
  const known = portraitOf(useContext(PortraitsContext), saved?.name ?? "");
  const name = String(draft.name ?? "");
  const [picked, setPicked] = useState<{ name: string; address: string }>();
  const [pick, busy, problem] = useKeeping(
    () => ({ what: "portrait", who: name }),
    (portrait, file) => {
      setPicked({ name: portrait, address: URL.createObjectURL(file) });
      set({ portrait });
    },
  );
  const unchanged = (draft.portrait ?? undefined) === saved?.portrait;
  const colour = colourOf(draft.colour);
  const portrait: PortraitView = { picture: (unchanged && known?.picture) || null, short: null, colour };
  const unsaved = !portrait.picture && picked?.name === draft.portrait ? picked?.address : undefined;
  return (
    <div class="rc-portrait-inputs rc-wide" {...useDrop(pick)}>
      <Portrait name={name} size={84} portrait={portrait} address={unsaved} />
      <div class="rc-fields">
        <TextField {...form} name="short" />
        <ColourField {...form} name="colour" label={t("field.colour")} usual="#808080" />
        <TextField {...form} name="portrait" label={t("ui.portrait-file")} />
        <div class="rc-row rc-wide">
          <UploadButton label={t("ui.choose-picture")} accept="image/*" onFile={pick} />
          {Boolean(draft.portrait) && (
            <Button tone="quiet" compact onPress={() => set({ portrait: null })}>
              {t("ui.no-picture")}
            </Button>
          )}
          <span class="rc-muted">{t(busy ? "ui.reading" : "ui.drop-picture")}</span>
        </div>
      </div>
      <Problem message={problem || (unchanged && known?.problem) || ""} />
    </div>
  );
}
