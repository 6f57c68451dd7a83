import type { JSX } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { Table } from "../../apps/lesson/exhibits";
import { t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { useLanded } from "../../graphics/landed";
import { PlaybackContext } from "../../graphics/reveal";
import { Choice } from "./Choice";
import { Guess, inWords } from "./Guess";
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
  return stepOf(before) === stepOf(now) && !before.board.reveal && Boolean(now.board.reveal?.rolls);
}

function Judgement({ board: { question, reveal }, guess, wasRight }: LearnerView): JSX.Element | null {
  if (!question || !reveal) return null;
  return (
    <div class="rc-learner-verdict" data-right={wasRight} role="status">
      {wasRight !== null && (
        <b class="rc-inline">
          <Icon name={wasRight ? "pass" : "fail"} size={22} />
          {t(wasRight ? "lesson.right" : "lesson.wrong")}
        </b>
      )}
      <p>{reveal.truth}</p>
      <small>{guess === null ? t("learner.no-guess") : t("lesson.said", { guess: inWords(question, guess) })}</small>
    </div>
  );
}

export function Learner({ view, send, busy }: PageProps<LearnerView>): JSX.Element {
  const [held, rolling] = useLanded(view, rolledSince);
  const read = stepOf(held) === stepOf(view) ? held : view;
  const { board, trying, token } = read;
  const { connection } = useContext(PlaybackContext);
  const page = `${stepOf(view)}/${view.trying !== null}`;
  useLayoutEffect(() => scrollTo(0, 0), [page, board.reveal !== null]);
  const tryIt = (on: boolean, label: string): JSX.Element => (
    <button type="button" data-quiet disabled={busy || rolling} onClick={() => send({ try: on })}>
      {t(label)}
    </button>
  );
  return (
    <>
      <Who figures={[{ name: t("learner.score"), value: `${read.right}/${read.answered}` }]}>
        <span class="rc-learner-name">{view.name}</span>
      </Who>
      <div class="rc-learner-step">
        {view.listedAs !== view.name && <small>{t("learner.listed-as", { name: view.listedAs })}</small>}
        <small>
          <bdi>{board.lesson}</bdi> · {t("lesson.step-of", { n: board.number, total: board.steps })}
        </small>
        {(trying || board.title) && <h2 dir="auto">{trying ? t("lesson.trying") : board.title}</h2>}
        {!trying && <Judgement {...read} />}
        {!trying && board.sides && <Table {...board.sides} />}
        {(trying ? [] : board.reveal?.answer.length ? board.reveal.answer : board.text).map((line, index) => (
          <p key={index} dir="auto">
            {line}
          </p>
        ))}
      </div>
      <PlaybackContext.Provider value={{ connection, fadeMs: 0 }}>
        <Corners key={page} shown={(view.trying ?? view.board).graphics} kinds={view.kinds} />
      </PlaybackContext.Provider>
      <div class="rc-phone-foot">
        {trying?.choice && <Choice choice={trying.choice} send={send} busy={busy || rolling} />}
        {board.question && !board.reveal && (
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
