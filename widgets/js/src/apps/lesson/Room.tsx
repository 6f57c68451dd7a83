import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { CopyButton } from "../../ui/Address";
import { Bars } from "../../ui/charts";
import { useCommands } from "../../ui/commands";
import { DownloadButton } from "../../ui/files";
import { Box, Button, Confirm, MessageLine, Problem, Segmented, Toggle } from "../../ui/kit";
import { OpenToPhones, Reach } from "../../ui/PhoneAccess";
import type { LearnerRow, LessonView, Results, RoomView } from "./view";

const PAGES = ["join", "results", "settings"] as const;
const LATEST_NAMES = 6;

function Join({ room, results }: { room: RoomView; results: Results | null }): JSX.Element {
  const { server, address, code, locked, learners, full } = room;
  const shut = locked ? "room.locked" : full && "room.full";
  return (
    <div class="rc-row rc-join">
      <img src={room.picture} alt={t("room.scan")} />
      <div>
        <h2>{t(shut || "room.scan")}</h2>
        <p>{t("room.or-type")}</p>
        <b class="rc-join-address" style={{ "--letters": Math.min(address.length, 30) }}>
          {address}
        </b>
        <p>{t("room.with-code")}</p>
        <b class="rc-join-code">{code}</b>
        <h3 role="status">{t("room.joined", { count: learners })}</h3>
        <ul class="rc-wrap">
          {results?.learners
            .slice(-LATEST_NAMES)
            .reverse()
            .map(({ number, name }) => (
              <li key={number}>{name}</li>
            ))}
        </ul>
        {!["internet", "network"].includes(server.reach) && <small>{t("room.only-here")}</small>}
      </div>
    </div>
  );
}

function Learner({ row, removable }: { row: LearnerRow; removable: boolean }): JSX.Element {
  const { number, name, connected, score } = row;
  return (
    <li class="rc-row">
      <Icon name={connected ? "phone" : "minus"} size={14} />
      <span class="rc-spoken">{t(connected ? "ui.seat-connected" : "ui.seat-away")}</span>
      <span>{name}</span>
      <b>{score.join("/")}</b>
      {removable && (
        <Confirm
          icon="fail"
          tone="quiet"
          compact
          title={t("room.remove", { name })}
          question={t("room.remove-question", { name })}
          sends={{ do: "remove_learner", args: { number } }}
        />
      )}
    </li>
  );
}

function ResultBoxes({ results, open }: { results: Results; open: boolean }): JSX.Element {
  return (
    <div class="rc-beside rc-results">
      <Box
        title={t("room.hardest")}
        tools={
          <DownloadButton compact asks={{ do: "room_results" }}>
            {t("room.download")}
          </DownloadButton>
        }
      >
        <Bars bars={results.questions} />
        {results.questions.length === 0 && <p class="rc-muted">{t("room.no-results")}</p>}
        {results.otherClasses.length > 0 && (
          <details>
            <summary>{t("room.other-classes")}</summary>
            <div class="rc-row">
              {results.otherClasses.map((when, index) => (
                <DownloadButton key={index} compact asks={{ do: "room_results", args: { other: index + 1 } }}>
                  {when}
                </DownloadButton>
              ))}
            </div>
          </details>
        )}
      </Box>
      <Box title={t("room.learners")}>
        <ul class="rc-grid rc-results-learners">
          {results.learners.map((row) => (
            <Learner key={row.number} row={row} removable={open} />
          ))}
        </ul>
        {results.learners.length === 0 && <p class="rc-muted">{t("room.nobody")}</p>}
      </Box>
    </div>
  );
}

function Closed({ leftAt }: { leftAt: string | null }): JSX.Element {
  const { inBrowser } = useCommands();
  if (inBrowser) return <Box title={t("room.room")}>{t("browser.no-phones")}</Box>;
  const end = leftAt && (
    <Confirm compact question={t("room.close-question")} sends={{ do: "close_room" }}>
      {t("room.new-class")}
    </Confirm>
  );
  return (
    <Box title={t("room.room")} tools={end}>
      <p>{leftAt ? t("room.left-open", { when: leftAt }) : t("room.about")}</p>
      <OpenToPhones open="open_room" label={t(leftAt ? "room.reopen" : "room.open")} />
    </Box>
  );
}

/** It takes the step's place, so that the QR code can be as large as the screen. */
export function RoomPanel({ view: { room, results }, onBack }: { view: LessonView; onBack(): void }): JSX.Element {
  const { send } = useCommands();
  const [picked, setPage] = useState<(typeof PAGES)[number]>("join");
  const pages = PAGES.map((value) => ({ value, label: t(`room.page-${value}`) }));
  return (
    <>
      <div class="rc-row">
        {room && (
          <>
            <Segmented label={t("room.pages")} value={picked} options={pages} onPick={setPage} />
            <Toggle
              label={t("room.lock")}
              checked={room.locked}
              onSet={(on) => send({ do: "lock_room", args: { on } })}
            />
          </>
        )}
        <span class="rc-spacer" />
        <Button tone={room ? "primary" : undefined} onPress={onBack}>
          {t("lesson.stop-trying")}
        </Button>
      </div>
      {room?.notices.map((notice) => (
        <Problem key={notice} message={notice} />
      ))}
      {!room && <Closed leftAt={results?.leftAt ?? null} />}
      {room && picked === "join" && <Join room={room} results={results} />}
      {results && (room ? picked === "results" : results.learners.length + results.otherClasses.length > 0) && (
        <ResultBoxes results={results} open={room !== null} />
      )}
      {room && picked === "settings" && (
        <>
          <Reach server={room.server} open="open_room" />
          <div class="rc-row">
            <CopyButton text={room.url} label={t("ui.seat-copy")} />
            <Confirm
              question={t("room.close-question")}
              onPress={() => send({ do: "close_room" }).then(() => setPage("join"))}
            >
              {t("room.close")}
            </Confirm>
          </div>
        </>
      )}
      <MessageLine />
    </>
  );
}
