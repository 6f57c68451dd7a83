import type { JSX } from "preact";
import { t } from "../../base/text";
import { across, Column, chanceRules, Line, Plot, up } from "../../ui/charts";
import { ChanceSlider, inWords, Thrown } from "./exhibits";
import type { Question, Spread } from "./view";

const BAND = 5; // points

/** The room's guesses at a chance, against the exact one. */
function ChanceSpread({ spread, correct }: { spread: Spread; correct: string[] }): JSX.Element {
  const exact = spread.exact ?? 0;
  // Each bar is centred on a round number, which is what most people guess.
  const bars = new Map<number, { all: number; right: number }>();
  for (const [guess, count] of Object.entries(spread.counts)) {
    const at = Math.round(Number(guess) / BAND) * BAND;
    const { all, right } = bars.get(at) ?? { all: 0, right: 0 };
    bars.set(at, { all: all + count, right: right + (correct.includes(guess) ? count : 0) });
  }
  const tallest = Math.max(...[...bars.values()].map((bar) => bar.all));
  const [least, most] = [Number(correct[0]), Number(correct.at(-1))];
  return (
    <Plot aria-label={t("room.spread")} height={66} ticks={chanceRules(4)}>
      <g opacity={0.2}>
        <Column top={[(least + most) / 200, 1]} width={(most - least + 1) / 100} look="pass" />
      </g>
      {[...bars].map(([at, { all, right }]) => (
        <g key={at}>
          <Column top={[at / 100, (0.72 * all) / tallest]} width={0.04} look="faint" />
          <Column top={[at / 100, (0.72 * right) / tallest]} width={0.04} look="pass" />
        </g>
      ))}
      <Line points={[0, 1].map((y) => [exact, y])} look="strong" />
      {[...bars].map(([at, { all }]) => (
        <text key={at} class="rc-guesses" x={across(at / 100)} y={up((0.72 * all) / tallest)} dy={-3}>
          {all}
        </text>
      ))}
    </Plot>
  );
}

interface PredictionProps {
  question: Question;
  guess: string | null;
  onGuess(guess: string): void;
  revealed: boolean;
  spread: Spread | null;
}

export function Prediction({ question, guess, onGuess, revealed, spread }: PredictionProps): JSX.Element {
  const { prompt, options, correct, truth } = question;
  const most = Math.max(1, ...Object.values(spread?.counts ?? {}));
  return (
    <fieldset class="rc-column rc-lesson-question" aria-label={t("lesson.predict")} disabled={revealed}>
      <b dir="auto">{prompt}</b>
      <Thrown {...question} />
      {options.length > 0 ? (
        <div class="rc-wrap rc-lesson-options" data-many={options.length > 6} data-polled={spread !== null}>
          {options.map(({ key, label }) => (
            <button
              key={key}
              type="button"
              class="rc-button"
              aria-pressed={key === guess}
              data-correct={correct.includes(key)}
              onClick={() => onGuess(key)}
            >
              {spread && (
                <span class="rc-column rc-poll-bar" title={t("room.picked-by", { count: spread.counts[key] ?? 0 })}>
                  {spread.counts[key] ?? 0}
                  <i style={{ "--share": (spread.counts[key] ?? 0) / most }} />
                </span>
              )}
              {label}
            </button>
          ))}
        </div>
      ) : spread ? (
        <ChanceSpread spread={spread} correct={correct} />
      ) : (
        <div class="rc-row rc-lesson-slider">
          <ChanceSlider question={question} value={Number(guess ?? 50)} onSlide={(to) => onGuess(String(to))} />
          <b aria-hidden="true">{guess === null ? "?" : inWords(question, guess)}</b>
        </div>
      )}
      {!(options.length || truth) && <small>{t("lesson.within", { count: question.within })}</small>}
    </fieldset>
  );
}
