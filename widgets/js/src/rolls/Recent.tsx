import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { dotted, number, t } from "../base/text";
import { Icon } from "../graphics/Icon";
import { useCommands } from "../ui/commands";
import { Button } from "../ui/kit";
import { poolsOf } from "../ui/pools";
import type { CharacterFields } from "../ui/view";
import { usePickSecrecy } from "../ui/visibility";
import { Damage } from "./Damage";
import { type Draft, fromOrder, useAnswer } from "./draft";
import { Offers } from "./Offers";
import { markOf } from "./SheetRoll";
import type { RecentRoll, RecentTry, RollsPage } from "./view";

interface RecentProps {
  page: RollsPage;
  cast: CharacterFields[];
  onPick(draft: Draft): void;
}

/** One roller's total and verdict. The pencil overrules it. */
function Outcome({ roll, attempt }: { roll: RecentRoll; attempt: RecentTry }): JSX.Element {
  const { hold, typing } = useCommands();
  const { who, total, outcome, waiting, loss } = attempt;
  const [args, other] = [{ number: roll.number, who }, outcome === "pass" || outcome === "won" ? "fail" : "pass"];
  return (
    <>
      {waiting && !typing && <Offers offers={attempt.offers} args={args} />}
      {loss && <small>{loss}</small>}
      <strong>{total !== null && number(total)}</strong>
      {outcome && (
        <span
          role="img"
          data-outcome={markOf(outcome)}
          aria-label={t(`outcome.${outcome}`)}
          title={t(`outcome.${outcome}`)}
        >
          <Icon name={markOf(outcome)} />
        </span>
      )}
      {"value" in roll.order && (
        <Button
          icon="edit"
          tone="quiet"
          compact
          title={t(`ui.overrule-${other}`, { name: who })}
          sends={{ do: "rule_check", args: { ...args, outcome: other }, hold }}
        />
      )}
    </>
  );
}

function Row({ roll, cast, onPick }: { roll: RecentRoll } & Omit<RecentProps, "page">): JSX.Element {
  const { typing } = useCommands();
  const pickSecrecy = usePickSecrecy();
  const [harming, setHarming] = useState(false);
  const { order, tries, damage, retriers } = roll;
  const [waiting, args] = [tries.some((each) => each.waiting), { number: roll.number }];
  const lone = tries.length === 1 && !waiting ? tries[0] : undefined;
  const targets = cast.filter((each) => poolsOf(each).length > 0);
  const title = dotted(lone?.who, roll.title);
  const terms = [roll.against, lone?.remark].filter((each) => each && each !== roll.title).join(" · ");
  function pick(changes: Partial<Draft>): void {
    pickSecrecy(order);
    onPick({ ...fromOrder(order), ...changes });
  }
  return (
    <li>
      <div class="rc-inline">
        <p title={[title, roll.heavy, terms].filter(Boolean).join("\n")}>
          <b class="rc-cut" dir="auto">
            {title}
          </b>
          <span class="rc-cut rc-muted">
            {!roll.revealed && roll.seen !== "all" && <em>{t(`ui.seen-${roll.seen}`)}</em>}
            {roll.heavy && <em data-heavy>{roll.heavy}</em>}
            {terms}
          </span>
        </p>
        {lone && <Outcome roll={roll} attempt={lone} />}
        {"dice" in order && (
          <Button
            icon="again"
            tone="quiet"
            compact
            title={t("ui.use-again", { dice: roll.title })}
            onPress={() => pick({ picked: true })}
          />
        )}
        {retriers.length > 0 && (
          <Button
            icon="again"
            compact
            title={t("ui.retry")}
            onPress={() => pick({ who: retriers, retry: roll.number })}
          />
        )}
        {damage > 0 && targets.length > 0 && (
          <Button
            icon="spend"
            compact
            title={t("ui.as-damage", { total: damage })}
            pressed={harming}
            onPress={() => setHarming(!harming)}
          />
        )}
        {waiting && (
          <Button compact sends={{ do: "withdraw_check", args }}>
            {t("ui.withdraw")}
          </Button>
        )}
        {!roll.revealed && (
          <Button compact sends={{ do: "reveal_roll", args }}>
            {t("ui.reveal-roll")}
          </Button>
        )}
      </div>
      {harming && <Damage roll={roll.number} total={damage} cast={targets} onClose={() => setHarming(false)} />}
      {tries.map((attempt) => (
        <Fragment key={attempt.who}>
          {!lone && (
            <div class="rc-inline">
              <p>
                <span class="rc-cut">
                  <bdi>{attempt.who}</bdi> <span class="rc-muted">{attempt.remark}</span>
                </span>
              </p>
              <Outcome roll={roll} attempt={attempt} />
            </div>
          )}
          {attempt.offers.length > 0 && (typing || !attempt.waiting) && (
            <div class="rc-inline">
              <Offers offers={attempt.offers} args={{ ...args, who: attempt.who }} />
            </div>
          )}
        </Fragment>
      ))}
    </li>
  );
}

/** The latest rolls and all that still wait, newest first, with what can be done about each. */
export function Recent({ page, ...props }: RecentProps): JSX.Element | null {
  const [starts, setStarts] = useState<number[]>([]);
  const latest = page.recent[0]?.number;
  useLayoutEffect(() => setStarts([]), [latest]);
  const question = starts.length ? { before: starts.at(-1) } : null;
  const [earlier] = useAnswer<RollsPage>("earlier_rolls", question);
  const { recent, more } = earlier ?? page;
  if (!latest) return null;
  return (
    // A new key scrolls it back to the top.
    <ol key={recent[0]?.number} class="rc-recent" aria-label={t("ui.recent")}>
      {recent.map((roll) => (
        <Row key={roll.number} roll={roll} {...props} />
      ))}
      {(earlier || more) && (
        <li class="rc-row">
          <Button compact disabled={!earlier} onPress={() => setStarts(starts.slice(0, -1))}>
            {t("ui.later")}
          </Button>
          <Button compact disabled={!more} onPress={() => setStarts([...starts, recent.at(-1)?.number ?? 1])}>
            {t("ui.earlier")}
          </Button>
        </li>
      )}
    </ol>
  );
}
