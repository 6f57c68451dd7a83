import type { JSX } from "preact";
import { useDesk } from "../controls/desk";
import { Badge, Button, Card } from "../controls/kit";
import { UndoRedo } from "../controls/ScenePanel";
import { t } from "../text";
import type { DashboardView, LogEntry } from "./view";

function Line({ entry, heading }: { entry: LogEntry; heading: boolean }): JSX.Element {
  const { mark } = entry;
  return (
    <li data-number={entry.number} data-undone={entry.undone}>
      {heading && <h4 dir="auto">{entry.scene}</h4>}
      <span class="rc-muted">{entry.tag}</span>
      <div>
        <b>{entry.title}</b>
        {entry.details.map((detail, index) => (
          <span key={index} class="rc-muted">
            {detail}
          </span>
        ))}
        {entry.typed && <Badge icon="keyboard">{t("ui.real-dice")}</Badge>}
      </div>
      {entry.undone ? (
        <Badge>{t("ui.undone")}</Badge>
      ) : (
        mark && (
          <Badge tone={mark} icon={mark === "pass" || mark === "fail" ? mark : undefined}>
            {t(`ui.mark-${mark}`)}
          </Badge>
        )
      )}
    </li>
  );
}

export function Log({ log, history }: Pick<DashboardView, "log" | "history">): JSX.Element {
  const { send } = useDesk();
  const turn = (by: number): void => void send({ do: "turn_log", args: { page: log.page + by } });
  return (
    <Card kind="rc-log" title={t("ui.log")} tools={<UndoRedo history={history} />}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <ol aria-label={t("ui.log")} tabIndex={0}>
        {log.entries.map((entry, index) => (
          <Line
            key={entry.number}
            entry={entry}
            heading={Boolean(entry.scene) && entry.scene !== log.entries[index - 1]?.scene}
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
    </Card>
  );
}
