import type { JSX } from "preact";
import { number, t } from "../../base/text";
import { Badge, Box, Button } from "../../ui/kit";
import { LogWords } from "../../ui/LogWords";
import type { LogLine } from "../../ui/view";
import { Reasons } from "../../ui/Why";
import type { ReplayView } from "./view";

function Told({ step, why }: { step: LogLine; why: boolean }): JSX.Element {
  return (
    <>
      <div class="rc-inline rc-wrap rc-log-line" role={why ? "status" : undefined} data-undone={step.undone}>
        <LogWords entry={step} />
      </div>
      {why && step.why.length > 0 && <Reasons reasons={step.why} />}
    </>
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
        <Told step={step} why />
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
    <Box kind="rc-step" title={t("replay.branch")} active>
      {!steps.length && <p class="rc-muted">{t("replay.branch-empty")}</p>}
      {steps.map((step) => (
        <Told key={step.number} step={step} why={step === latest} />
      ))}
    </Box>
  );
}
