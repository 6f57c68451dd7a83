import type { JSX } from "preact";
import type { DrawnDie } from "../base/view";
import { Die } from "../graphics/Die";

interface DiceProps {
  dice: DrawnDie[];
  tumbling: boolean;
  /** The most for one die, and for all of them side by side. */
  size: number;
  space: number;
  /** Draw a question mark on each die that has no face. */
  secret?: boolean;
}

export const keptDice = (dice: DrawnDie[]): DrawnDie[] => dice.filter((die) => !die.dropped);

/** A try's dice in any system. Where they would be under half their size, they take two rows. */
export function TryDice({ dice, tumbling, size, space, secret }: DiceProps): JSX.Element {
  const gap = Math.round(size / (dice.every((die) => die.sides === 6) && dice.length < 4 ? 11 : 22));
  const rows = space / dice.length - gap < size / 2 - gap ? 2 : 1;
  const columns = Math.ceil(dice.length / rows);
  const each = Math.floor(Math.min((size + gap) / rows, (space + gap) / columns) - gap);
  return (
    <div class="rc-try-dice" key={dice.length} style={{ gap, gridTemplateColumns: `repeat(${columns}, auto)` }}>
      {dice.map(({ sides, face, dropped }, index) => (
        <Die
          key={index}
          sides={sides}
          dropped={dropped && face !== null}
          face={face ?? (secret ? "?" : null)}
          size={each}
          tumble={tumbling && index}
        />
      ))}
    </div>
  );
}
