// Every runner's dice on the way that was picked. The rows close up as the pack grows, so that nobody is left out.
import type { JSX } from "preact";
import { number, signed } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { Name } from "../../graphics/Name";
import { TryDice } from "../../rolls/TryDice";
import type { Attempt } from "./view";

/** `taken` is the part of a row's width that is not the name's. */
const ROWS = {
  spacious: { die: 42, mark: 23, name: 30, taken: 225, columns: 1 },
  close: { die: 34, mark: 20, name: 28, taken: 205, columns: 1 },
  paired: { die: 27, mark: 18, name: 24, taken: 112, columns: 2 },
};

export const rowsFor = (runners: number): keyof typeof ROWS =>
  runners <= 4 ? "spacious" : runners <= 6 ? "close" : "paired";

type Props = { attempts: Attempt[]; tumbling: boolean; width: number };

export function Attempts({ attempts, tumbling, width }: Props): JSX.Element {
  const rows = rowsFor(attempts.length);
  const { die, mark, name: size, taken, columns } = ROWS[rows];
  return (
    <ul class="rc-attempts" data-rows={rows}>
      {attempts.map(({ name, dice, modifier, total, passed }) => {
        const figure = !tumbling && total !== null && number(total);
        const verdict = !tumbling && <Icon name={passed ? "pass" : "fail"} size={mark} />;
        return (
          <li key={name} class="rc-attempt">
            <Name text={name} size={size} least={20} width={width / columns - taken - (modifier ? size * 1.4 : 0)} />
            {modifier !== 0 && (
              <em class="rc-dim" style={{ fontSize: size - 4 }}>
                {signed(modifier)}
              </em>
            )}
            {dice.length > 0 && <TryDice dice={dice} tumbling={tumbling} size={die} space={2.15 * die} />}
            {columns === 1 && <b>{figure}</b>}
            <span class="rc-mark" data-passed={tumbling ? undefined : passed}>
              {(columns > 1 && figure) || verdict}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
