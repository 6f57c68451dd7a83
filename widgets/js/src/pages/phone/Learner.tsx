import type { JSX } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { paragraphs, Table, Verdict } from "../../apps/lesson/exhibits";
import { t } from "../../base/text";
import { useLanded } from "../../graphics/landed";
import { PlaybackContext } from "../../graphics/reveal";
import { Choice } from "./Choice";
import { Guess } from "./Guess";
import { Corners } from "./OnAir";
import type { PageProps } from "./page";
import { Who } from "./pieces";
import type { LearnerView } from "./view";

const stepOf = ({ board }: LearnerView): string => `${board.lesson}/${board.number}`;

function rolledSince(before: LearnerView, now: LearnerView): boolean {
  if (before.trying && now.trying) {
    const old = before.trying.graphics;
    return now.trying.graphics.some(({ graphic }, at) => graphic.step > (old[at]?.graphic.step ?? Infinity));
  }
  return stepOf(before) === stepOf(now) && !before.board.revealed && now.board.revealed && now.board.rolls;
}

export function Learner({ view, send, busy }: PageProps<LearnerView>): JSX.Element {
  const [held, rolling] = useLanded(view, rolledSince);
  const read = stepOf(held) === stepOf(view) ? held : view;
  const { board, trying, token } = read;
  const { connection } = useContext(PlaybackContext);
  const page = `${stepOf(view)}/${view.trying !== null}`;
  useLayoutEffect(() => scrollTo(0, 0), [page, board.revealed]);
  const tryIt = (on: boolean, label: string): JSX.Element => (
    <button type="button" data-quiet disabled={busy || rolling} onClick={() => send({ try: on })}>
      {t(label)}
    </button>
  );
  return (
    <>
      <Who figures={[{ name: t("learner.score"), value: read.score.join("/") }]}>
        <span class="rc-learner-name">{view.name}</span>
      </Who>
      <div class="rc-learner-step">
        {view.listedAs !== view.name && <small>{t("learner.listed-as", { name: view.listedAs })}</small>}
        <small>
          <bdi>{board.lesson}</bdi> · {t("lesson.step-of", { n: board.number, total: board.steps })}
        </small>
        {(trying || board.title) && <h2 dir="auto">{trying ? t("lesson.trying") : board.title}</h2>}
        {!trying && board.question?.truth && (
          <div role="status">
            <Verdict question={board.question} guess={read.guess}>
              {read.guess === null && <small>{t("learner.no-guess")}</small>}
            </Verdict>
          </div>
        )}
        {!trying && board.chart && <Table {...board.chart} />}
        {!trying && paragraphs([...board.text, ...board.answer])}
      </div>
      <PlaybackContext.Provider value={{ connection, fadeMs: 0 }}>
        <Corners key={page} shown={(view.trying ?? view.board).graphics} />
      </PlaybackContext.Provider>
      <div class="rc-phone-foot">
        {trying?.choice && <Choice choice={trying.choice} send={send} busy={busy || rolling} />}
        {board.question && !board.revealed && (
          <Guess
            key={token}
            question={board.question}
            guess={read.guess}
            busy={busy || rolling}
            onGuess={(guess) => send({ token, guess })}
          />
        )}
        {board.canTry && (
          <div class="rc-phone-options rc-learner-tools" data-columns={trying ? 2 : 1}>
            {trying && tryIt(false, "lesson.stop-trying")}
            {tryIt(true, trying ? "learner.again" : "lesson.try")}
          </div>
        )}
      </div>
    </>
  );
}
