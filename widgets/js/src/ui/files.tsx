import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../base/text";
import type { Download } from "../base/view";
import { type Commands, useCommands } from "./commands";
import { Button, type ButtonProps } from "./kit";
import type { Command, Reply } from "./link";

export function download({ name, content, type }: Download): void {
  // Excel reads a CSV as UTF-8 only if it starts with a byte-order mark.
  const mark = type.startsWith("text/csv") && !content.startsWith("\ufeff") ? "\ufeff" : "";
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([mark, content], { type }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** Sends a command whose answer is a file, and saves that. */
export function DownloadButton({ asks, ...button }: ButtonProps & { asks: Command }): JSX.Element {
  const { send } = useCommands();
  const save = ({ answer }: Reply): void => void (answer && download(answer as Download));
  return <Button icon="download" {...button} onPress={() => send(asks).then(save)} />;
}

// Jupyter's WebSocket drops the connection on a message of 10 MiB. A click waits behind one part at most.
const PART_BYTES = 1_000_000;

/** Sends a command with a file, in parts. It stops at the first part that is refused. */
export async function sendFile(
  ask: Commands["ask"],
  command: Command,
  file: File,
  signal?: AbortSignal,
): Promise<Reply> {
  const { name, size } = file;
  const upload = crypto.getRandomValues(new Uint32Array(2)).join("-");
  for (let start = 0; ; start += PART_BYTES) {
    const more = start + PART_BYTES < size;
    // This fails if the file was changed or moved after it was chosen.
    const part = await file
      .slice(start, start + PART_BYTES)
      .arrayBuffer()
      .catch(() => null);
    if (!part || signal?.aborted) return { error: t("ui.not-read") };
    const reply = await ask({ ...command, args: { ...command.args, name, upload, start, more } }, { buffers: [part] });
    if (!more || reply.error !== undefined) return reply;
  }
}

export function UploadButton({
  label,
  accept,
  onFile,
}: {
  label: string;
  accept: string;
  onFile(file: File): void;
}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="upload" compact onPress={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          currentTarget.value = ""; // so that the same file, once mended, can be picked again
        }}
      />
    </>
  );
}
