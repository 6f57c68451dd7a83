import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { TextField } from "../../ui/fields";
import { GmOnlyBar } from "../../ui/GmOnlyBar";
import { SAVE_KEYS } from "../../ui/keys";
import { Button, CrossButton } from "../../ui/kit";
import { UndoRedo } from "../../ui/ScenePanel";
import { Sheet } from "../../ui/Sheet";
import { LanguagePicker } from "../../ui/ViewTools";
import type { Fields } from "../../ui/view";
import type { BenchView } from "./view";

function statusOf({ file: { name, changed, outside } }: BenchView): string {
  if (name === null) return t("prep.in-memory");
  if (outside && outside !== "changed") return t(`prep.file.${outside}`, { name });
  return changed ? t("prep.unsaved") : t(outside ? "prep.differs" : "prep.saved", { name });
}

export function TopBar({ view, typed, onSaveAs }: { view: BenchView; typed: boolean; onSaveAs(): void }): JSX.Element {
  const { name, changed, outside } = view.file;
  const safe = name !== null && !changed && !outside;
  return (
    <GmOnlyBar tool={t("prep.title")} game={view.title}>
      <span class="rc-inline rc-file-status" role="status" data-safe={safe}>
        <Icon name={safe ? "pass" : "edit"} size={14} />
        <span>{statusOf(view)}</span>
      </span>
      <LanguagePicker />
      <UndoRedo history={view.history} />
      {name === null ? (
        <Button tone="primary" shortcut={SAVE_KEYS} onPress={onSaveAs}>
          {t("prep.save-as")}
        </Button>
      ) : (
        <Button tone="primary" shortcut={SAVE_KEYS} disabled={!(changed || typed)} sends={{ do: "save" }}>
          {t("ui.save")}
        </Button>
      )}
    </GmOnlyBar>
  );
}

export function SaveAs({ file, onClose }: { file: string | null; onClose(): void }): JSX.Element {
  const stem = file === null ? t("prep.new-file") : t("prep.copy-name", { name: file.replace(/\.toml$/i, "") });
  const [draft, set] = useState<Fields>({ name: `${stem}.toml` });
  return (
    <Sheet
      title={t(file === null ? "prep.save-as" : "prep.save-copy")}
      submit={t("ui.save")}
      save={{ do: "save", args: { name: draft.name ?? "" } }}
      onClose={onClose}
    >
      <div class="rc-wide">
        <TextField name="name" label={t("prep.file-name")} draft={draft} set={set} />
      </div>
    </Sheet>
  );
}

export function FileNotices({ view, onSaveAs }: { view: BenchView; onSaveAs(): void }): JSX.Element {
  const { name, outside, problem } = view.file;
  const changed = outside === "changed";
  return (
    <>
      {outside && (
        <div class="rc-warning rc-outside" role="alert">
          <span>{t(`prep.trouble.${outside}`, { name: name ?? "", problem })}</span>
          {outside !== "broken" && (
            <Button tone="primary" compact sends={{ do: changed ? "combine" : "write_again" }}>
              {t(changed ? "prep.combine" : "prep.write-again")}
            </Button>
          )}
          <Button compact onPress={onSaveAs}>
            {t("prep.save-copy")}
          </Button>
          {changed && (
            <Button compact title={t("prep.load-hint")} sends={{ do: "load" }}>
              {t("prep.load")}
            </Button>
          )}
        </div>
      )}
      {view.notice && (
        <div class="rc-warning" role="status">
          <span>{view.notice}</span>
          <CrossButton title={t("ui.dismiss")} sends={{ do: "dismiss_notice" }} />
        </div>
      )}
    </>
  );
}
