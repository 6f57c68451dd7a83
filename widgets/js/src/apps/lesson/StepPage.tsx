import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { Bars } from "../../ui/charts";
import { useCommands } from "../../ui/commands";
import { Box, Button } from "../../ui/kit";
import { Reasons } from "../../ui/Why";
import { Table } from "./exhibits";
import { Prediction, VerdictLine } from "./Prediction";
import { SampleBox, SampleButtons } from "./SampleBox";
import type { TeacherView } from "./view";

// A presenter's clicker sends the page keys.
const [BACK_KEYS, FORWARD_KEYS] = ["ArrowLeft PageUp", "ArrowRight PageDown"];

const Paragraphs = ({ lines }: { lines: string[] }): JSX.Element => (
  <>
    {lines.map((line, index) => (
      <p key={index} dir="auto">
        {line}
      </p>
    ))}
  </>
);

/** `read` is the view as far as it may be read while dice tumble. */
export function StepPage({ view, read }: { view: TeacherView; read: TeacherView }): JSX.Element {
  const { send } = useCommands();
  const { index, page } = view;
  const { steps, sample, page: landed } = read;
  const { question } = page;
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
  const guess = page.revealed ? (question?.guess ?? null) : picked;
  const verdict = landed.question?.verdict ?? null;
  const { poll } = read;
  const learners = view.room?.learners ?? 0;
  const polling = poll !== null && learners > 0 && !landed.revealed;
  const last = index + 1 === steps.length;
  const go = (step: number): void => void send({ do: "go", args: { step } });
  const reveal = (): void => void send({ do: "answer", args: { step: index + 1, guess } });
  // Pressing on never gets past the warning, however often a clicker bounces.
  const forward = (): void => (page.revealed ? go(index + 2) : tooSoon ? setWarned(true) : reveal());
  const unasked = page.rolls ? "lesson.roll" : "lesson.show";
  const unrevealed = question ? (guess === null ? "lesson.skip" : "lesson.check") : unasked;
  return (
    <div class="rc-beside">
      <section class="rc-box rc-lesson-step" tabIndex={-1}>
        <header>
          <span class="rc-badge">{t("lesson.step-of", { n: index + 1, total: steps.length })}</span>
          {steps[index]?.title && <h2 dir="auto">{steps[index].title}</h2>}
        </header>
        <Paragraphs lines={landed.text} />
        {question && (
          <Prediction
            question={question}
            guess={guess}
            onGuess={setPicked}
            verdict={verdict}
            spread={poll?.spread ?? null}
          />
        )}
        <div ref={answer} class="rc-column rc-lesson-answer" role="status">
          {verdict && <VerdictLine {...verdict} median={poll?.spread?.median ?? null} />}
          <Paragraphs lines={landed.answer} />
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
          <Button shortcut={BACK_KEYS} disabled={index === 0} onPress={() => go(index)}>
            {t("lesson.back")}
          </Button>
          <span class="rc-spacer" />
          {(polling || poll?.spread) && (
            <>
              <b class="rc-poll-count" role="status">
                {poll.spread
                  ? t("room.were-right", { count: poll.spread.right, total: poll.answered })
                  : t("room.answered", { count: poll.answered, total: learners })}
              </b>
              <span class="rc-spacer" />
            </>
          )}
          {verdict && <Button sends={{ do: "ask_again", args: { step: index + 1 } }}>{t("lesson.ask-again")}</Button>}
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
            {landed.chart.kind === "bars" ? <Bars bars={landed.chart.bars} /> : <Table {...landed.chart} />}
          </Box>
        )}
        {sample && <SampleBox {...sample} />}
        {landed.why.length > 0 && (
          <Box title={t("ui.why")}>
            <Reasons reasons={landed.why} />
          </Box>
        )}
      </div>
    </div>
  );
}
