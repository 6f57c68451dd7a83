// The card that answers "were my dice cursed?" for each character.
import type { JSX } from "preact";
import type { ScreenCardView, StatsView } from "../base/view";
import { Icon } from "../graphics/Icon";
import { Portrait } from "../graphics/Portrait";
import { briefNames, PortraitsContext, shortened } from "../graphics/portraits";

const MOST_LARGE = 6;
const MOST_WITH_MOMENTS = 9;
const LONGEST_NAME = 20;

function Tile({ stats, name }: { stats: StatsView; name: string }): JSX.Element {
  const { passed, rolls, expected } = stats;
  return (
    <li data-verdict={stats.verdict}>
      <Portrait name={stats.name} size="var(--rc-face)" />
      <header class="rc-apart">
        <bdi class="rc-cut">{name}</bdi>
        {stats.stamp && <em>{stats.stamp}</em>}
      </header>
      <p class="rc-closing-score">
        {rolls > 0 && (
          <>
            <b>{`${passed}/${rolls}`}</b> {stats.comparison}
          </>
        )}
      </p>
      {expected !== null && <figure style={{ "--rc-passed": passed / rolls, "--rc-expected": expected / rolls }} />}
      <p>{stats.rarity}</p>
      {stats.moments.map((each) => (
        <p key={each.heading} class="rc-inline rc-closing-moment" data-passed={each.passed}>
          <Icon name={each.passed ? "pass" : "fail"} />
          <i>{each.heading}</i>
          <bdi class="rc-cut">{each.what}</bdi>
          <span>{each.odds}</span>
        </p>
      ))}
      <p class="rc-closing-losses">{stats.losses}</p>
    </li>
  );
}

export function ClosingCard({ title, closing: characters = [], portraits = {} }: ScreenCardView): JSX.Element {
  const count = characters.length;
  const company = characters.map((each) => each.name);
  function fitting(name: string): string {
    const forms = [name, shortened(portraits, name), ...briefNames(name, company)];
    return forms.find((each) => each.length <= LONGEST_NAME) ?? name;
  }
  return (
    <PortraitsContext.Provider value={portraits}>
      <div class="rc-column rc-closing" data-count={count} data-brief={count > MOST_LARGE}>
        <h2>{title}</h2>
        <ul class="rc-wrap">
          {characters.map((each, place) => (
            <Tile
              key={place}
              stats={count > MOST_WITH_MOMENTS ? { ...each, moments: [] } : each}
              name={fitting(each.name)}
            />
          ))}
        </ul>
      </div>
    </PortraitsContext.Provider>
  );
}
