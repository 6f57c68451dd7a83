import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { clock, t } from "../base/text";
import { ChoiceField, Field, type FieldProps, ProseField, TextField } from "./fields";
import { UploadButton } from "./files";
import { Problem, TextBox } from "./kit";
import { useDrop, useKeeping } from "./portraits";

type Form = Pick<FieldProps, "draft" | "set">;

/** A bare number in the box is minutes, where a file and Python count seconds. */
function CountdownField({ draft: { countdown }, set }: Form): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <Field label={t("ui.card-countdown")}>
      <TextBox
        value={typed ?? (typeof countdown === "number" ? clock(countdown) : String(countdown ?? ""))}
        onBlur={() => setTyped(null)}
        onType={(value) => {
          setTyped(value);
          const minutes = /^\s*\d+([.,]\d*)?\s*$/.test(value) ? Number(value.replace(",", ".")) : null;
          set({ countdown: minutes === null ? value.trim() || null : Math.round(60 * minutes) });
        }}
      />
    </Field>
  );
}

interface InputsProps extends Form {
  children?: ComponentChildren;
  /** Beside the boxes. It takes a dropped picture too. */
  preview?: ComponentChildren;
}

export function CardInputs({ children, preview, ...form }: InputsProps): JSX.Element {
  const [pick, busy, problem] = useKeeping(
    () => ({ what: "handout" }),
    (image) => form.set({ image }),
  );
  return (
    <div class="rc-card-inputs" {...useDrop(pick)}>
      <div class="rc-fields">
        <TextField {...form} name="title" label={t("ui.card-title")} />
        <CountdownField {...form} />
        <ProseField {...form} name="text" label={t("ui.card-text")} />
        <TextField {...form} name="image" label={t("ui.card-image")} />
        <UploadButton label={t(busy ? "ui.reading" : "ui.choose-picture")} accept="image/*" onFile={pick} />
        <ChoiceField
          {...form}
          name="place"
          label={t("ui.card-place")}
          choices={[
            ["", t("ui.card-full")],
            ["corner", t("ui.card-corner")],
          ]}
        />
        {children}
        <Problem message={problem} />
      </div>
      {preview}
    </div>
  );
}
