import type { JSX } from "preact";
import { chanceText, percent, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { Meter } from "../../ui/charts";
import { TextField } from "../../ui/fields";
import { Badge, Box, Button, Problem } from "../../ui/kit";
import { ExportButton } from "./pieces";
import type { FormId, Typing } from "./typing";
import type { ListedScene } from "./view";

const TITLE: FormId = ["change_title", "title"];

interface SceneListProps {
  title: string;
  scenes: ListedScene[];
  open?: string;
  /** The form for a new scene, if there is one. */
  adding: "open" | "aside" | null;
  typing: Typing;
  onPick(id: string): void;
  onAdd(): void;
}

/** Every scene with its odds. It stays in sight on each page, since any edit can move them. */
export function SceneList({ title, scenes, open, adding, typing, onPick, onAdd }: SceneListProps): JSX.Element {
  const tools = (
    <>
      {scenes.length > 0 && <ExportButton what="scenes" title={t("prep.export-scenes")} />}
      <Button icon="plus" compact onPress={onAdd}>
        {t("ui.scene")}
      </Button>
    </>
  );
  return (
    <Box title={t("ui.scenes")} tools={tools} kind="rc-rail">
      <TextField
        name="title"
        label={t("prep.encounter-title")}
        draft={typing.draft(TITLE, { title })}
        set={(changes) => void typing.set(TITLE, changes)}
      />
      <Problem message={typing.problem(TITLE)} />
      <ul class="rc-grid rc-pick-list" aria-label={t("ui.scenes")}>
        {scenes.map(({ id, name, kind, secret, hasOdds, odds, was, problem }) => (
          <li key={id}>
            <button type="button" aria-pressed={id === open} title={problem ?? name} onClick={() => onPick(id)}>
              <Icon name={kind} />
              <span class="rc-inline">
                <bdi class="rc-cut">{name}</bdi>
                {secret && <Icon name="secret" size={13} />}
                {typing.problem(["change_scene", id]) && <Badge tone="fail">{t("prep.to-fix")}</Badge>}
              </span>
              <strong>{odds ? chanceText(odds) : problem ? "?" : hasOdds && "…"}</strong>
              {hasOdds && <Meter share={odds?.chance ?? 0} />}
              {hasOdds && <small>{was !== null && t("prep.was", { value: percent(was) })}</small>}
            </button>
          </li>
        ))}
        {adding && (
          <li>
            <button type="button" aria-pressed={adding === "open"} onClick={onAdd}>
              <Icon name="edit" />
              <span class="rc-cut">{t("ui.new-scene")}</span>
              <span class="rc-muted">{t("prep.not-added")}</span>
            </button>
          </li>
        )}
      </ul>
    </Box>
  );
}
