import type { JSX } from "preact";
import { number, t } from "../../base/text";
import { Badge, Box, Button, MarkBadge } from "../../ui/kit";
import type { LogLine } from "../../ui/view";
import { Reasons } from "../../ui/Why";
import type { ReplayView } from "./view";

function Told({ entry, undone }: { entry: LogLine; undone: string }): JSX.Element {
  const { mark } = entry;
  return (
    <div class="rc-step-told" data-undone={entry.undone}>
      {entry.scene && (
        <span class="rc-muted" dir="auto">
          {[entry.scene, entry.tag].filter(Boolean).join(" · ")}
        </span>
      )}
      <b>{entry.title}</b>
      {entry.details.map((detail, index) => (
        <span key={index}>{detail}</span>
      ))}
      <div class="rc-row">
        {mark && <MarkBadge mark={mark} />}
        {entry.typed && <Badge icon="keyboard">{t("ui.real-dice")}</Badge>}
        {entry.undone && <Badge icon="undo">{undone}</Badge>}
      </div>
    </div>
  );
}

export function JournalSteps({ view, onSeek }: { view: ReplayView; onSeek(position: number): void }): JSX.Element {
  const { step } = view;
  return (
    <>
      <Box kind="rc-nearby" title={t("replay.nearby")}>
        <ol class="rc-pick-list">
          {view.nearby.map((each, index) => (
            <li key={index} data-undone={each.undone}>
              <button
                class="rc-inline"
                type="button"
                aria-pressed={each.number === step.number}
                onClick={() => onSeek(each.number)}
              >
                <span class="rc-muted">{number(each.number)}</span>
                <span class="rc-cut" title={each.title}>
                  {each.title}
                </span>
                {each.undone && <Badge>{t("ui.undone")}</Badge>}
              </button>
            </li>
          ))}
        </ol>
      </Box>
      <Box
        kind="rc-step"
        title={t("replay.step", { n: step.number })}
        tools={<time class="rc-muted">{view.time}</time>}
        active
      >
        <div role="status">
          <Told entry={step} undone={t("replay.undone")} />
        </div>
        {step.why.length > 0 && <Reasons reasons={step.why} />}
        {view.replayable && (
          <Button icon="split" sends={{ do: "branch", args: { before: true } }}>
            {t("replay.differently")}
          </Button>
        )}
      </Box>
    </>
  );
}

export function BranchSteps({ steps }: { steps: LogLine[] }): JSX.Element {
  const latest = steps.find((step) => !step.undone);
  return (
    <Box kind="rc-step rc-branch-steps" title={t("replay.branch")} active>
      {!steps.length && <p class="rc-muted">{t("replay.branch-empty")}</p>}
      <ol>
        {steps.map((step) => (
          <li key={step.number}>
            <Told entry={step} undone={t("ui.undone")} />
            {step === latest && step.why.length > 0 && <Reasons reasons={step.why} />}
          </li>
        ))}
      </ol>
    </Box>
  );
}
