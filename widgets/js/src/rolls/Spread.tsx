import type { JSX } from "preact";
import { named, number, percent, t } from "../base/text";
import type { RollPreview } from "./view";

/** The exact distribution of what is typed, with the part that reaches the target lit. */
export function Spread({ notation, facts, chance, bars }: RollPreview): JSX.Element {
  const tallest = Math.max(...(bars ?? []).map((bar) => bar.share));
  const range = (low: number, high: number): string => (low === high ? number(low) : t("ui.range", { low, high }));
  return (
    <div class="rc-dim rc-spread" role="status">
      <p class="rc-wrap">
        <b>{notation}</b> <span class="rc-spacer">{facts}</span>
        {chance && <strong>{chance}</strong>}
      </p>
      {bars ? (
        <>
          <div class="rc-spread-bars" aria-hidden="true">
            {bars.map(({ low, high, share, lit }) => (
              <i
                key={low}
                title={named(range(low, high), percent(share, 1))}
                data-lit={lit}
                style={{ height: `${(share / tallest) * 100}%` }}
              />
            ))}
          </div>
          <p class="rc-wrap" aria-hidden="true">
            <span class="rc-spacer">{number(bars[0]?.low ?? 0)}</span>
            <span>{number(bars.at(-1)?.high ?? 0)}</span>
          </p>
        </>
      ) : (
        <p>{t("ui.no-odds")}</p>
      )}
    </div>
  );
}
