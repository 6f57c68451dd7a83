import type { JSX } from "preact";
import { dotted, named, notation, number, percent, t } from "../base/text";
import { targetText } from "./target";
import type { Reading } from "./view";

function lit({ target, direction }: Reading, low: number, high: number): string | undefined {
  if (target === null) return undefined;
  const [least, most] = [direction === "<=" ? -Infinity : target, direction === ">=" ? Infinity : target];
  return low >= least && high <= most ? "all" : high >= least && low <= most ? "part" : "none";
}

/** The exact distribution of what is typed, with the part that reaches the target lit. */
export function Spread({ reading }: { reading: Reading }): JSX.Element {
  const { bars, chance, mean } = reading;
  const tallest = Math.max(...(bars ?? []).map((bar) => bar.share));
  const range = (low: number, high: number): string => (low === high ? number(low) : t("ui.range", { low, high }));
  const facts = dotted(range(reading.min, reading.max), mean !== null && t("ui.average", { value: mean }));
  return (
    <div class="rc-dim rc-spread" role="status">
      <p class="rc-wrap">
        <b>{notation(reading.notation)}</b> <span class="rc-spacer">{facts}</span>
        {chance !== null && (
          <strong>{t("ui.reaches", { value: percent(chance, 1), target: targetText(reading) })}</strong>
        )}
      </p>
      {bars ? (
        <>
          <div class="rc-spread-bars" aria-hidden="true">
            {bars.map(({ low, high, share }) => (
              <i
                key={low}
                title={named(range(low, high), percent(share, 1))}
                data-lit={lit(reading, low, high)}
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
