// The viewers' vote. Python tells each second and each count, so nothing here runs on a timer.
import type { JSX } from "preact";
import { chanceText, clock, isKnown, percent, percentFigure, t } from "../base/text";
import type { VoteOption, VotePrice, VoteView } from "../base/view";
import { Name } from "../graphics/Name";

export const VOTE_REACH = 640;
const INSIDE = 430;

export const question = ({ what }: VoteView): string =>
  t(isKnown(`air.vote-${what}`) ? `air.vote-${what}` : "air.vote");
export const total = ({ options }: VoteView): number => options.reduce((sum, each) => sum + each.count, 0);
export const timeLeft = ({ left }: VoteView): string => (left ? clock(left) : t("air.last-votes"));
export const labelOf = ({ options }: VoteView, key: string | null): string =>
  options.find((each) => each.key === key)?.label ?? "";

/** Such as the risks: many, and each written in a few characters. */
export const isScale = ({ options }: VoteView): boolean =>
  options.length > 5 && options.length <= 11 && options.every(({ word, label }) => word === label && word.length <= 2);

function Bars({ vote }: { vote: VoteView }): JSX.Element {
  const [all, scale] = [total(vote), isScale(vote)];
  const most = Math.max(1, ...vote.options.map((each) => each.count));
  const leads = ({ key, count }: VoteOption): boolean => (vote.winner ? key === vote.winner : count === most);
  return (
    <ul class="rc-vote-bars" data-scale={scale}>
      {vote.options.map((option) => (
        <li class="rc-inline" key={option.key} data-key={option.key} data-leads={leads(option)}>
          <i style={{ "--rc-share": option.count / most }} />
          <bdi class="rc-vote-word">{option.word}</bdi>
          {!scale && (
            <>
              <bdi class="rc-cut rc-dim rc-name">
                {option.label.toLowerCase() === option.word.toLowerCase() ? "" : option.label}
              </bdi>
              {option.odds && <span class="rc-vote-odds">{`${t("air.escape")} ${chanceText(option.odds)}`}</span>}
              <b>{all ? percent(option.count / all) : ""}</b>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Under a scale of risks: the final chance of each, and the chances that this turn ends the chase. */
function Stakes({ options }: { options: VoteOption[] }): JSX.Element {
  const rows = ["final", "escaped", "caught"].map((what, row) => (
    <div key={what} class="rc-wrap rc-side-colour" data-side={[undefined, "quarry", "hunters"][row]}>
      <p class="rc-dim">{t(`air.stake-${what}`)}</p>
      {options.map(({ key, odds, endings }) => (
        <b key={key}>{percentFigure((row ? endings?.[row - 1] : odds?.chance) ?? 0)}</b>
      ))}
    </div>
  ));
  return <div class="rc-vote-stakes">{rows}</div>;
}

function Price({ vote, price }: { vote: VoteView; price: VotePrice }): JSX.Element {
  const best = price.bestKey === vote.winner;
  return (
    <div class="rc-vote-price">
      <p class="rc-apart">
        <span class="rc-dim">{t(["risk", "way", "exit"].includes(vote.what) ? "air.escape" : "air.win-chance")}</span>
        <b>{chanceText(price.winner)}</b>
      </p>
      <p class="rc-apart" data-best={best}>
        <bdi class="rc-cut rc-dim rc-name">
          {best ? t("air.best-pick") : t("air.against-best", { option: labelOf(vote, price.bestKey) })}
        </bdi>
        {!best && <b>{chanceText(price.best)}</b>}
      </p>
    </div>
  );
}

export function outcome({ leaders, winner }: VoteView): string {
  if (leaders.length > 1) return t(winner === null ? "air.drawn-vote" : "air.gm-pick");
  return t(leaders.length ? "air.viewers-pick" : "air.no-votes");
}

/** `bare` leaves out how to vote, for a page that has buttons of its own or belongs to a player. */
export function VoteGraphic({ vote, bare }: { vote: VoteView; bare?: boolean }): JSX.Element {
  const winner = labelOf(vote, vote.winner);
  return (
    <section class="rc-graphic rc-corner rc-vote" aria-label={t("air.vote")}>
      <div class="rc-slab">
        <div class="rc-strip">
          <b class="rc-tab">{vote.open ? question(vote) : outcome(vote)}</b>
          {vote.open ? (
            <b class="rc-vote-clock" role="timer" data-last={!vote.left}>
              {timeLeft(vote)}
            </b>
          ) : (
            winner && <span class="rc-vote-clock">{t("air.votes", { count: total(vote) })}</span>
          )}
        </div>
        {vote.open && <i class="rc-vote-fuse" style={{ width: `${(100 * vote.left) / vote.seconds}%` }} />}
        {winner ? (
          <strong class="rc-inline rc-vote-winner">
            <Name text={winner} size={72} width={INSIDE} />
          </strong>
        ) : (
          (vote.open || vote.leaders.length > 0) && <Bars vote={vote} />
        )}
        {vote.open && vote.options[0]?.endings && <Stakes options={vote.options} />}
        {vote.price && <Price vote={vote} price={vote.price} />}
        {vote.open && (
          <div class="rc-inline rc-vote-foot" data-code={Boolean(vote.code && !bare)}>
            {vote.code && !bare && <img src={vote.code} alt="" />}
            <p>
              {!bare && <b>{t(vote.chat ? "air.type-in-chat" : "air.vote-by-phone")}</b>}
              {vote.chat && vote.code && !bare && <b>{t("air.scan-to-vote")}</b>}
              <span class="rc-dim">{t("air.votes", { count: total(vote) })}</span>
            </p>
          </div>
        )}
      </div>
    </section>
  );
}
