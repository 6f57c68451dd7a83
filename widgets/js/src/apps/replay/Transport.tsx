import type { JSX } from "preact";
import { t } from "../../base/text";
import { Badge, Button } from "../../ui/kit";
import type { Seeking } from "./seeking";
import type { ReplayView } from "./view";

const MOST_TICKS = 120; // more would be thinner than a pixel or two

export function Transport({ view, seeking }: { view: ReplayView; seeking: Seeking }): JSX.Element {
  const { last, chapters } = view;
  const { position, seek } = seeking;
  const [back, on] = [position > 0, position < last];
  const moves: [name: string, shortcut: string, icon: string, to: number | undefined][] = [
    [t("replay.first"), "Home", "end", back ? 0 : undefined],
    [t("replay.previous-scene"), "PageUp", "skip", chapters.filter((each) => each < position).at(-1)],
    [t("replay.previous"), "ArrowLeft", "open", back ? position - 1 : undefined],
    [t("replay.next"), "ArrowRight", "open", on ? position + 1 : undefined],
    [t("replay.next-scene"), "PageDown", "skip", chapters.find((each) => each > position)],
    [t("replay.last"), "End", "end", on ? last : undefined],
  ];
  const where = t("replay.step-of", { n: position, last });
  return (
    <fieldset class="rc-row rc-transport" aria-label={t("replay.transport")}>
      <div class="rc-inline rc-moves">
        {moves.map(([title, shortcut, icon, to]) => (
          <Button
            key={shortcut}
            {...{ title, shortcut, icon }}
            repeatable
            disabled={to === undefined}
            onPress={() => seek(to ?? position, { roll: shortcut === "ArrowRight" })}
          />
        ))}
      </div>
      <div class="rc-scrubber">
        {(chapters.length > MOST_TICKS ? [] : chapters).map((step) => (
          <i key={step} style={{ "--share": step / last }} />
        ))}
        <input
          type="range"
          min={0}
          max={last}
          value={position}
          aria-label={t("replay.slider")}
          aria-valuetext={where}
          onInput={({ currentTarget: slider }) =>
            seek(slider.valueAsNumber, { roll: slider.valueAsNumber === position + 1 && !slider.matches(":active") })
          }
        />
      </div>
      <b class="rc-where" style={{ minWidth: `${t("replay.step-of", { n: last, last }).length}ch` }}>
        {where}
      </b>
      <Button icon="split" tone="primary" shortcut="w" title={t("replay.what-if-hint")} sends={{ do: "branch" }}>
        {t("replay.what-if")}
      </Button>
    </fieldset>
  );
}

/** Takes the transport's place during a what-if, so that no stray key can scrub it away. */
export function BranchBar({ view }: { view: ReplayView }): JSX.Element {
  return (
    <div class="rc-row rc-transport" data-branch>
      <Badge tone="branch" icon="split">
        {t("replay.branch")}
      </Badge>
      <b class="rc-branch-note" role="status">
        {t("replay.branched", { n: view.step.number })}
      </b>
      <Button icon="again" disabled={!view.branch?.length} sends={{ do: "branch" }}>
        {t("replay.start-over")}
      </Button>
      <Button tone="primary" shortcut="b" sends={{ do: "back" }}>
        {t("replay.back")}
      </Button>
    </div>
  );
}
