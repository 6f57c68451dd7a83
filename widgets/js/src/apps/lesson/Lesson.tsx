import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { Icon, Logo } from "../../graphics/Icon";
import { PlaybackContext } from "../../graphics/reveal";
import { useCommands } from "../../ui/commands";
import { Badge, Button, MessageLine } from "../../ui/kit";
import { FittedGraphic } from "../../ui/OwnGraphic";
import { SceneComponent } from "../../ui/SceneComponent";
import { focusedElement } from "../../ui/shadow";
import { ResetButton, ViewTools } from "../../ui/ViewTools";
import { useLanding } from "./landing";
import { RoomPanel } from "./Room";
import { StepPage } from "./StepPage";
import type { LessonView } from "./view";

function TopBar({ view, inRoom, onRoom }: { view: LessonView; inRoom: boolean; onRoom(): void }): JSX.Element {
  const { room } = view;
  const guessed = view.steps.filter(([, right]) => right !== null);
  const right = guessed.filter(([, right]) => right).length;
  return (
    <div class="rc-row rc-top rc-lesson-top">
      <Logo size={24} />
      <h2 dir="auto">{view.page.lesson}</h2>
      <span class="rc-spacer" />
      {guessed.length > 0 && !room && <span>{t("lesson.score", { right, total: guessed.length })}</span>}
      {room && !room.locked && !inRoom && (
        <span class="rc-room-address">{`${room.address} · ${t("room.code", { code: room.code })}`}</span>
      )}
      <Button
        icon={room?.locked ? "lock" : "phone"}
        pressed={inRoom}
        status={room && <b>{room.learners}</b>}
        onPress={onRoom}
      >
        {t("room.room")}
      </Button>
      <ViewTools />
      <ResetButton question={t(room || view.results?.leftAt ? "room.reset-lesson" : "lesson.reset-question")} />
    </div>
  );
}

function Steps({ steps, page }: LessonView): JSX.Element {
  const { send } = useCommands();
  return (
    <ol class="rc-wrap rc-lesson-steps" aria-label={t("lesson.steps")}>
      {steps.map(([title, right], at) => (
        <li key={at}>
          <button
            class="rc-inline"
            type="button"
            title={t("lesson.go-to", { n: at + 1, title })}
            aria-current={at + 1 === page.number ? "step" : undefined}
            data-right={right}
            data-look={right === null || at + 1 === page.number ? undefined : right ? "pass" : "fail"}
            onClick={() => send({ do: "go", args: { step: at + 1 } })}
          >
            {at + 1}
            {right !== null && <Icon name={right ? "pass" : "fail"} size={12} />}
            <span class="rc-spoken">{`${title} ${right === null ? "" : t(right ? "lesson.right" : "lesson.wrong")}`}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function Lesson({ view }: { view: LessonView }): JSX.Element {
  const { send, projected } = useCommands();
  const { read, cuts } = useLanding(view);
  const frame = useRef<HTMLDivElement>(null);
  const { room } = view;
  const [inRoom, setInRoom] = useState(false);
  // A room that has just been opened shows its QR code.
  useLayoutEffect(() => {
    if (room?.here && room.learners === 0) setInRoom(true);
  }, [room === null]);
  const away = room !== null && !room.here;
  const lead = (): void => void (away && send({ do: "lead_room" }));
  // What goes on the projector is what is being taught.
  useLayoutEffect(() => void (projected && lead()), [projected]);
  // Whoever turned the page goes on from the new step, not from the top of the widget.
  const focused = frame.current?.closest(".rc-app")?.contains(focusedElement());
  useLayoutEffect(() => {
    if (focused) frame.current?.querySelector<HTMLElement>(".rc-lesson-step")?.focus({ preventScroll: true });
  }, [view.page.number, view.trying === null, inRoom, view.page.revealed]);
  return (
    <>
      <TopBar view={{ ...read, room }} inRoom={inRoom} onRoom={() => setInRoom(!inRoom)} />
      <div ref={frame} class="rc-stack rc-lesson">
        {away && (
          <div class="rc-warning">
            <span>{t("room.elsewhere")}</span>
            <Button compact onPress={lead}>
              {t("room.bring")}
            </Button>
          </div>
        )}
        {!inRoom && <Steps {...read} />}
        {inRoom ? (
          <RoomPanel view={view} onBack={() => setInRoom(false)} />
        ) : view.trying ? (
          <>
            <div class="rc-held">
              <Badge tone="secret">{t("lesson.trying")}</Badge>
              <span>{t("lesson.trying-hint")}</span>
              <Button tone="primary" sends={{ do: "try", args: { on: false } }}>
                {t("lesson.stop-trying")}
              </Button>
            </div>
            <SceneComponent nested view={view.trying} />
          </>
        ) : (
          <>
            <PlaybackContext.Provider value={{ connection: cuts, fadeMs: 0 }}>
              <div class="rc-monitor rc-stack rc-lesson-monitor" hidden={!view.page.graphics.length}>
                {view.page.graphics.map(({ id, graphic }) => (
                  <FittedGraphic key={id} graphic={graphic} />
                ))}
              </div>
            </PlaybackContext.Provider>
            <StepPage key={view.page.number} view={view} read={read} />
            <MessageLine />
          </>
        )}
      </div>
    </>
  );
}
