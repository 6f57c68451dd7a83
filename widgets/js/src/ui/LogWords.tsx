import type { JSX } from "preact";
import { t, wholeSums } from "../base/text";
import { Badge, MarkBadge } from "./kit";
import type { LogLine } from "./view";

/** What a step of play says, for an element of class `rc-log-line` to wrap. */
export function LogWords({ entry, heading = true }: { entry: LogLine; heading?: boolean }): JSX.Element {
  return (
    <>
      {heading && entry.scene && <h4 dir="auto">{entry.scene}</h4>}
      {entry.tag && <span class="rc-muted">{entry.tag}</span>}
      <b>{entry.title}</b>
      {entry.undone ? <Badge>{t("ui.undone")}</Badge> : entry.mark && <MarkBadge mark={entry.mark} />}
      {entry.details.map((detail, index) => (
        <span key={index} class="rc-muted">
          {wholeSums(detail)}
        </span>
      ))}
      {entry.typed && <Badge icon="keyboard">{t("ui.real-dice")}</Badge>}
    </>
  );
}
