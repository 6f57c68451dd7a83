import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { useCommands } from "../../ui/commands";
import { Box, Button, GmOnlyBadge } from "../../ui/kit";
import { LogWords } from "../../ui/LogWords";
import { UndoRedo } from "../../ui/ScenePanel";
import { Reasons, WhyButton } from "../../ui/Why";
import type { DashboardView, LogEntry } from "./view";

interface EntryProps {
  entry: LogEntry;
  /** Which of its reasons the GM has put on the overlay. */
  captioned: number | null;
}

function Why({ entry, captioned }: EntryProps): JSX.Element {
  function tools(reason: number): JSX.Element | null {
    const offer = entry.captions?.offers[reason];
    if (!offer) return entry.captions?.bar ? null : <GmOnlyBadge />;
    const on = reason === captioned;
    return (
      <>
        <Button
          icon="caption"
          compact
          pressed={on}
          title={t(on ? "ui.caption-down" : "ui.caption-hint")}
          sends={{ do: "caption", args: on ? {} : { entry: entry.number, reason } }}
        >
          {t("ui.caption")}
        </Button>
        {offer !== true && <span class="rc-muted rc-public">{t("ui.caption-reads", { text: offer })}</span>}
      </>
    );
  }
  return (
    <section class="rc-column rc-log-why">
      <Reasons reasons={entry.why} tools={tools} />
      {entry.captions?.bar && <p class="rc-muted">{entry.captions.bar}</p>}
    </section>
  );
}

function Line({ entry, heading, captioned }: EntryProps & { heading: boolean }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <li class="rc-inline rc-wrap rc-log-line" data-number={entry.number} data-undone={entry.undone}>
      <LogWords entry={entry} heading={heading} />
      {entry.why.length > 0 && <WhyButton open={open} onToggle={setOpen} />}
      {open && entry.why.length > 0 && <Why entry={entry} captioned={captioned} />}
    </li>
  );
}

export function Log({ log, history, captioned }: Pick<DashboardView, "log" | "history" | "captioned">): JSX.Element {
  const { send } = useCommands();
  const turn = (by: number): void => void send({ do: "turn_log", args: { page: log.page + by } });
  return (
    <Box kind="rc-log" title={t("ui.log")} tools={<UndoRedo history={history} />}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <div class="rc-log-lines" tabIndex={0} key={log.page}>
        <ol aria-label={t("ui.log")}>
          {log.entries.map((entry, index) => (
            <Line
              key={entry.number}
              entry={entry}
              captioned={captioned?.entry === entry.number ? captioned.reason : null}
              heading={entry.scene !== log.entries[index - 1]?.scene}
            />
          ))}
        </ol>
        {!log.entries.length && <p class="rc-muted">{t("ui.empty-log")}</p>}
        {(log.page > 0 || log.more) && (
          <div class="rc-row">
            <Button compact disabled={log.page === 0} onPress={() => turn(-1)}>
              {t("ui.later")}
            </Button>
            <Button compact disabled={!log.more} onPress={() => turn(1)}>
              {t("ui.earlier")}
            </Button>
          </div>
        )}
      </div>
    </Box>
  );
}
