import type { JSX } from "preact";
import { D6 } from "../graphics/Dice";
import { Icon } from "../graphics/Icon";
import { emWidth, Name } from "../graphics/Name";
import { number, say, t } from "../text";
import type { Attempt, Turn } from "./view";

const MOST_ROWS = 4;
const WIDTH = 380;
const NAME = { size: 30, width: 155, least: 20 };
/** For long names, the card grows to the corner's width. */
const WIDER = 88;

export function AttemptRow({
  attempt,
  place,
  size,
  extra = WIDER,
}: {
  attempt: Attempt;
  place: number | false;
  size: number;
  extra?: number;
}): JSX.Element {
  return (
    <li class="rc-attempt">
      <Name text={attempt.name} {...NAME} width={NAME.width + extra} />
      {attempt.dice?.map((face, index) => (
        <D6 key={index} face={face} size={size} tumble={place !== false && 2 * place + index} />
      ))}
      <b>{place === false && attempt.total !== null && number(attempt.total)}</b>
      <span class="rc-mark" data-passed={place === false ? attempt.passed : undefined}>
        {place === false && <Icon name={attempt.passed ? "pass" : "fail"} size={size * 0.55} />}
      </span>
    </li>
  );
}

/** The obstacle with its ways, and then how each runner did on the way that was picked. */
export function ObstacleCard({
  turn,
  runners,
  tumbling,
  gone,
}: {
  turn: Turn;
  runners: string[];
  tumbling: boolean;
  gone: boolean;
}): JSX.Element {
  const extra = runners.some((name) => emWidth(name) * 26 > NAME.width) ? WIDER : 0;
  const way = turn.ways.find((each) => each.key === turn.way);
  const rows = turn.attempts.length > MOST_ROWS ? turn.attempts.slice(0, MOST_ROWS - 1) : turn.attempts;
  const eyebrow = way
    ? say(turn.obstacle)
    : turn.face === null
      ? t("air.obstacle")
      : t("air.obstacle-total", { total: turn.face + turn.risk });
  return (
    <div class="rc-card" style={{ width: WIDTH + extra }} data-gone={gone} data-clear={!turn.ways.length}>
      <header>
        <div>
          <Name text={eyebrow} size={28} width={260 + extra} />
          <Name text={say(way?.name ?? turn.obstacle)} size={52} width={(way ? 250 : 276) + extra} />
        </div>
        {way && way.difficulty !== null ? (
          <b>
            <small>{t("air.versus")}</small>
            {number(way.difficulty)}
          </b>
        ) : (
          <Icon name={way?.key ?? (turn.ways.length ? "warning" : "run")} size={54} />
        )}
      </header>
      {!way && turn.ways.length < 3 && say(turn.description) && <p dir="auto">{say(turn.description)}</p>}
      <ul data-many={turn.ways.length > MOST_ROWS && !way}>
        {way
          ? rows.map((attempt, index) => (
              <AttemptRow key={attempt.name} attempt={attempt} place={tumbling && index} size={42} extra={extra} />
            ))
          : turn.ways.map((each) => (
              <li key={each.key} data-closed={!each.open}>
                <Icon name={each.open ? each.key : "lock"} size={32} />
                <Name text={say(each.name)} size={32} width={(each.decisive ? 220 : 250) + extra} least={26} />
                {each.decisive && <Icon name="stunt" size={24} />}
                <b>{each.difficulty !== null && number(each.difficulty)}</b>
              </li>
            ))}
        {rows.length < turn.attempts.length && <li>{t("air.more", { count: turn.attempts.length - rows.length })}</li>}
      </ul>
    </div>
  );
}
