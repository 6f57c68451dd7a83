// The parts of a step that are drawn alike on the projector and on a phone.
import type { ComponentChildren, JSX } from "preact";
import { percent, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import type { Chart, Question } from "./view";

export const inWords = ({ options }: Question, guess: string): string =>
  options.find((option) => option.key === guess)?.label ?? percent(Number(guess) / 100);

export const paragraphs = (lines: string[]): JSX.Element[] =>
  lines.map((line, index) => (
    <p key={index} dir="auto">
      {line}
    </p>
  ));

export function Thrown({ dice }: Question): JSX.Element | null {
  if (!dice.length) return null;
  return (
    <ul class="rc-wrap rc-thrown">
      {dice.map(([owner, own], place) => (
        <li key={place} class="rc-wrap">
          <bdi>{owner}</bdi>
          {own.map(([name, face], index) => (
            <span key={index}>
              <b>{face}</b>
              <small>{name}</small>
            </span>
          ))}
        </li>
      ))}
    </ul>
  );
}

export function ChanceSlider(props: { question: Question; value: number; onSlide(value: number): void }): JSX.Element {
  const slide = (event: JSX.TargetedEvent<HTMLInputElement>): void => props.onSlide(Number(event.currentTarget.value));
  const spoken = { "aria-label": props.question.prompt, "aria-valuetext": percent(props.value / 100) };
  return <input type="range" value={props.value} {...spoken} onInput={slide} onClick={slide} />;
}

export function Verdict(props: { question: Question; guess: string | null; children: ComponentChildren }): JSX.Element {
  const { question, guess } = props;
  const right = guess === null ? undefined : question.correct.includes(guess);
  return (
    <div class="rc-row rc-lesson-verdict" data-right={right}>
      {guess !== null && (
        <b class="rc-inline" data-look={right ? "pass" : "fail"}>
          <Icon name={right ? "pass" : "fail"} size={22} />
          {t(right ? "lesson.right" : "lesson.wrong")}
        </b>
      )}
      <p>{question.truth}</p>
      {guess !== null && <small>{t("lesson.said", { guess: inWords(question, guess) })}</small>}
      {props.children}
    </div>
  );
}

export function Table({ kind, title, parts = [] }: Chart): JSX.Element {
  return (
    <table class="rc-lesson-table" data-kind={kind} aria-label={title}>
      {parts.map((rows, part) => (
        <tbody key={part}>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map(({ text, note, shade = 0, passes }, column) => {
                const Cell = text && !(row && column) ? "th" : "td";
                return (
                  <Cell key={column} data-passes={passes} style={{ "--shade": shade }}>
                    <bdi>{text}</bdi> {note && <small>{note}</small>}
                    {passes && <Icon name="pass" size={11} />}
                    {passes && <span class="rc-spoken">{t("outcome.pass")}</span>}
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}
