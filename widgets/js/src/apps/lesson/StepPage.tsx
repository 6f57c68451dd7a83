import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { percent, t } from "../../base/text";
import { Bars } from "../../ui/charts";
import { useCommands } from "../../ui/commands";
import { Box, Button } from "../../ui/kit";
import { Reasons } from "../../ui/Why";
import { paragraphs, Table, Verdict } from "./exhibits";
import { Prediction } from "./Prediction";
import { SampleBox, SampleButtons } from "./SampleBox";
import type { LessonView } from "./view";

// A presenter's clicker sends the page keys.
const [BACK_KEYS, FORWARD_KEYS] = ["ArrowLeft PageUp", "ArrowRight PageDown"];

/** `read` is the view as far as it may be read while dice tumble. */
export function StepPage({ view, read }: { view: LessonView; read: LessonView }): JSX.Element {
  const { send } = useCommands();
  const { page } = view;
  const { room, sample, page: landed } = read;
  const { question, number } = landed;
  const [picked, setPicked] = useState<string | null>(null);
  useLayoutEffect(() => setPicked(null), [page.revealed]);
  const tooSoon = view.room?.tooSoon ?? false;
  const [warned, setWarned] = useState(false);
  useLayoutEffect(() => setWarned(false), [tooSoon]);
  const answer = useRef<HTMLDivElement>(null);
  // A step may be taller than a small projector, and a clicker can't scroll.
  useLayoutEffect(() => {
    const projected = answer.current?.closest("[data-projector]");
    projected?.scrollTo(0, 0);
    if (projected && answer.current?.hasChildNodes()) answer.current.scrollIntoView({ block: "nearest" });
  }, [landed.revealed]);
  const guess = page.revealed ? view.guess : picked;
  const spread = room?.spread ?? null;
  const polling = question && room?.here && room.learners > 0 && !landed.revealed;
  const last = number === page.steps;
  const go = (step: number): void => void send({ do: "go", args: { step } });
  const reveal = (): void => void send({ do: "answer", args: { step: number, guess } });
  // Pressing on never gets past the warning, however often a clicker bounces.
  const forward = (): void => (page.revealed ? go(number + 1) : tooSoon ? setWarned(true) : reveal());
  const unasked = page.rolls ? "lesson.roll" : "lesson.show";
  const unrevealed = question ? (guess === null ? "lesson.skip" : "lesson.check") : unasked;
  return (
    <div class="rc-beside">
      <section class="rc-box rc-lesson-step" tabIndex={-1}>
        <header>
          <span class="rc-badge">{t("lesson.step-of", { n: number, total: page.steps })}</span>
          {landed.title && <h2 dir="auto">{landed.title}</h2>}
        </header>
        {paragraphs(landed.text)}
        {question && <Prediction {...{ question, guess, spread }} revealed={page.revealed} onGuess={setPicked} />}
        <div ref={answer} class="rc-column rc-lesson-answer" role="status">
          {question?.truth && (
            <Verdict question={question} guess={guess}>
              {spread?.median != null && <small>{t("room.median", { chance: percent(spread.median) })}</small>}
            </Verdict>
          )}
          {paragraphs(landed.answer)}
        </div>
        {sample && <SampleButtons {...sample} />}
        <footer class="rc-row">
          {warned && (
            <div class="rc-warning" role="alert">
              <span>{t("room.too-soon")}</span>
              <Button compact onPress={reveal}>
                {t("room.show-anyway")}
              </Button>
            </div>
          )}
          <Button shortcut={BACK_KEYS} disabled={number === 1} onPress={() => go(number - 1)}>
            {t("lesson.back")}
          </Button>
          <b class="rc-spacer rc-poll-count" role="status">
            {polling && t("room.answered", { count: room.answered, total: room.learners })}
            {room?.spread && t("room.were-right", { count: room.spread.right, total: room.answered })}
          </b>
          {question?.truth && (
            <Button sends={{ do: "ask_again", args: { step: number } }}>{t("lesson.ask-again")}</Button>
          )}
          {page.canTry && (
            <Button icon="die" sends={{ do: "try", args: { on: true } }}>
              {t("lesson.try")}
            </Button>
          )}
          <Button
            tone={question && !page.revealed && guess === null && !polling ? undefined : "primary"}
            shortcut={FORWARD_KEYS}
            disabled={page.revealed && last}
            onPress={forward}
          >
            {t(page.revealed ? (last ? "lesson.end" : "lesson.next") : unrevealed)}
          </Button>
        </footer>
      </section>
      <div class="rc-stack rc-lesson-aside">
        {landed.chart && (
          <Box kind="rc-lesson-chart" title={landed.chart.title}>
            {landed.chart.bars ? <Bars bars={landed.chart.bars} /> : <Table {...landed.chart} />}
          </Box>
        )}
        {sample && <SampleBox {...sample} />}
        {read.why.length > 0 && (
          <Box title={t("ui.why")}>
            <Reasons reasons={read.why} />
          </Box>
        )}
      </div>
    </div>
  );
}
