import type { JSX } from "preact";
import { say, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { emWidth, Name } from "../../graphics/Name";
import { Attempts, rowsFor } from "./Attempts";
import type { Turn } from "./view";

const MOST_ROWS = 4;
const WIDTH = 380;
const NAME_WIDTH = 155;
/** For long names or many, the box grows to the corner's width. */
const WIDER = 88;

type Props = { turn: Turn; runners: string[]; tumbling: boolean; gone: boolean };

/** The obstacle with its ways, and then how each runner did on the way that was picked. */
export function ObstacleBox({ turn, runners, tumbling, gone }: Props): JSX.Element {
  const wide = rowsFor(runners.length) === "paired" || runners.some((name) => emWidth(name) * 26 > NAME_WIDTH);
  // A level, such as "Extreme", takes more space than a number.
  const worded = turn.ways.some(({ difficulty }) => /\p{L}/u.test(difficulty ?? ""));
  const [extra, spare] = [wide || worded ? WIDER : 0, worded ? 0 : wide ? WIDER : 0];
  const way = turn.ways.find((each) => each.key === turn.way);
  const eyebrow = way
    ? say(turn.obstacle)
    : turn.face === null
      ? t("air.obstacle")
      : t("air.obstacle-total", { total: turn.face + turn.risk + turn.hazard });
  return (
    <div
      class="rc-obstacle-box"
      style={{ width: WIDTH + extra }}
      data-gone={gone}
      data-clear={!turn.ways.length}
      data-worded={worded}
    >
      <header class="rc-apart">
        <div>
          <Name text={eyebrow} size={28} width={260 + spare} />
          <Name text={say(way?.name ?? turn.obstacle)} size={52} width={way ? 250 + spare : 276 + extra} />
        </div>
        {way && way.difficulty !== null ? (
          <b>
            {!worded && <small>{t("air.versus")}</small>}
            {way.difficulty}
          </b>
        ) : (
          <Icon name={way?.key ?? (turn.ways.length ? "warning" : "run")} size={54} />
        )}
      </header>
      {!way && turn.ways.length < 3 && say(turn.description) && (
        <p class="rc-dim rc-two-lines" dir="auto">
          {say(turn.description)}
        </p>
      )}
      {way ? (
        <Attempts attempts={turn.attempts} tumbling={tumbling} width={WIDTH + extra} />
      ) : (
        <ul data-many={turn.ways.length > MOST_ROWS}>
          {turn.ways.map((each) => (
            <li key={each.key} data-closed={!each.open}>
              <Icon name={each.open ? each.key : "lock"} size={32} />
              <Name
                text={say(each.name)}
                size={32}
                width={(each.decisive ? 220 : 250) + spare - (worded ? 16 : 0)}
                least={24}
              />
              {each.decisive && <Icon name="stunt" size={24} />}
              <b>{each.difficulty}</b>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
