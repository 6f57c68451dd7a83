import type { ComponentChildren, JSX } from "preact";
import { chanceText, t } from "../../base/text";
import type { BrandView } from "../../base/view";
import { useLook } from "../../graphics/look";
import { Scaled } from "../../graphics/Scaled";
import { useCommands } from "../../ui/commands";
import { DownloadButton } from "../../ui/files";
import { Button } from "../../ui/kit";
import type { Typing } from "./typing";
import type { Figure } from "./view";

export function ExportButton({ what, title }: { what: string; title?: string }): JSX.Element {
  return (
    <DownloadButton compact title={title} asks={{ do: "export", args: { what } }}>
      {title ? undefined : t("prep.export")}
    </DownloadButton>
  );
}

/** Removes, moves or duplicates the open scene or character, whose list has these `ids`. */
export function EntryTools(props: { of: string; id: string; ids: string[]; typing: Typing }): JSX.Element {
  const { of, id, ids, typing } = props;
  const { send } = useCommands();
  const remove = (): unknown =>
    send({ do: `remove_${of}`, scene: id }).then(({ error }) => error ?? typing.drop([`change_${of}`, id]));
  const mover = (by: number, icon: string): JSX.Element => (
    <Button
      icon={icon}
      title={t(`prep.${icon}`)}
      compact
      disabled={!ids[ids.indexOf(id) + by]}
      repeatable
      onPress={() => send({ do: `move_${of}`, scene: id, args: { by } }, { repeatable: true })}
    />
  );
  return (
    <>
      <Button tone="quiet" compact onPress={remove}>
        {t(`prep.remove-${of}`)}
      </Button>
      {mover(-1, "earlier")}
      {mover(1, "later")}
      <Button icon="copy" compact sends={{ do: `duplicate_${of}`, scene: id }}>
        {t("prep.duplicate")}
      </Button>
    </>
  );
}

/** Large figures side by side, of which one is in force. */
export function Figures({ figures }: { figures: Figure[] }): JSX.Element {
  return (
    <dl class="rc-wrap">
      {figures.map(([label, odds, current, note]) => (
        <div key={label} data-current={current}>
          <dt>{label}</dt>
          <dd>{chanceText(odds, 1)}</dd>
          {note && <dd class="rc-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** A picture of the overlay in the draft's brand. */
export function InBrand(props: {
  look: BrandView;
  size: { width: number; height: number };
  children: ComponentChildren;
}): JSX.Element {
  const { theme, variables } = useLook("brand", props.look);
  const { width, height } = props.size;
  return (
    <Scaled width={width} height={height}>
      <div class="rc-theme rc-picture" data-rc-theme={theme} style={{ ...variables, width, height }} aria-hidden="true">
        {props.children}
      </div>
    </Scaled>
  );
}
