// What a question is about, drawn alike on the projector and on a phone.
import type { JSX } from "preact";
import { t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import type { ChartTable, Question } from "./view";

export function Thrown({ dice }: Pick<Question, "dice">): JSX.Element {
  return (
    <ul class="rc-wrap rc-thrown">
      {dice.map((own, place) => (
        <li key={place} class="rc-wrap">
          <bdi>{own.owner}</bdi>
          {own.dice.map(({ name, face }, index) => (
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

export function Table({ kind, title, parts }: ChartTable): JSX.Element {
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
