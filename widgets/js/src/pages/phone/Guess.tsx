import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ChanceSlider, inWords, Thrown } from "../../apps/lesson/exhibits";
import type { Question } from "../../apps/lesson/view";
import { percent, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { Options } from "./pieces";

interface Props {
  question: Question;
  guess: string | null;
  busy: boolean;
  onGuess(guess: string): void;
}

function Chance({ question, guess, busy, onGuess }: Props): JSX.Element {
  const [value, setValue] = useState(Number(guess ?? 50));
  const nudge = (by: number): void => setValue((old) => Math.max(0, Math.min(100, old + by)));
  return (
    <div class="rc-learner-chance">
      <button type="button" aria-label={t("learner.less")} onClick={() => nudge(-1)}>
        <Icon name="minus" size={22} />
      </button>
      <b aria-hidden="true">{percent(value / 100)}</b>
      <button type="button" aria-label={t("learner.more")} onClick={() => nudge(1)}>
        <Icon name="plus" size={22} />
      </button>
      <ChanceSlider question={question} value={value} onSlide={setValue} />
      <button
        type="button"
        class="rc-phone-main"
        disabled={busy || String(value) === guess}
        onClick={() => onGuess(String(value))}
      >
        {t("learner.send")}
      </button>
    </div>
  );
}

export function Guess(props: Props): JSX.Element {
  const { question, guess, busy, onGuess } = props;
  const { prompt, options, within } = question;
  const columns = options.length > 6 ? 4 : options.length === 3 ? 3 : 2;
  const hint = options.length ? "" : t("lesson.within", { count: within });
  return (
    <section class="rc-phone-choice rc-learner-guess" aria-label={t("lesson.predict")}>
      <p dir="auto">{prompt}</p>
      <Thrown {...question} />
      {options.length ? (
        <Options options={options} columns={columns} picked={guess} busy={busy} onPick={({ key }) => onGuess(key)} />
      ) : (
        <Chance {...props} />
      )}
      <small role="status" data-sent={guess !== null}>
        {guess === null ? hint : t("learner.sent", { guess: inWords(question, guess) })}
      </small>
    </section>
  );
}
