import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { rolledSince, useLanded } from "../../graphics/landed";
import { Portrait } from "../../graphics/Portrait";
import { Choice, OwnDice } from "./Choice";
import { OnAir } from "./OnAir";
import type { PageProps } from "./page";
import { Who } from "./pieces";
import type { SeatOption, SeatView } from "./view";

export function Seat({ view, send, busy }: PageProps<SeatView>): JSX.Element {
  const [{ sheet, choices }, rolling] = useLanded(view, (before, now) => rolledSince(before.audience, now.audience));
  const [picked, setPicked] = useState<string | null>(null);
  const own = choices.find((choice) => choice.what === "sheet");
  const optionOf = (key: string | null): SeatOption | undefined => own?.options.find((each) => each.key === key);
  const rollable = [...sheet.values, ...sheet.pools.filter(({ key }) => optionOf(key))];
  const [typing, waits] = [optionOf(picked), busy || rolling];
  async function roll(key: string, faces?: string[]): Promise<void> {
    if (await send({ token: own?.token, key, faces })) {
      setPicked(null);
      scrollTo(0, 0); // to the dice
    }
  }
  return (
    <>
      <Who figures={sheet.pools}>
        <Portrait name={sheet.name} portrait={sheet.portrait} size={52} />
        <bdi>{sheet.name}</bdi>
      </Who>
      <OnAir audience={view.audience} />
      {sheet.values.length > 0 && (
        <details class="rc-phone-sheet">
          <summary>{t(own ? "phone.sheet-rolls" : "phone.sheet")}</summary>
          <ul>
            {rollable.map(({ key, name, value }, index) => (
              <li key={index}>
                <button
                  type="button"
                  class="rc-apart"
                  data-rolls={Boolean(optionOf(key))}
                  disabled={!optionOf(key) || waits}
                  onClick={() => (optionOf(key)?.dice.length ? setPicked(key) : roll(key))}
                >
                  {name} <b>{value}</b>
                </button>
              </li>
            ))}
          </ul>
        </details>
      )}
      <div class="rc-phone-foot">
        {typing && (
          <section key={picked} class="rc-phone-choice">
            <OwnDice
              option={typing}
              busy={waits}
              onRoll={(faces) => roll(typing.key, faces)}
              onBack={() => setPicked(null)}
            />
          </section>
        )}
        {choices.map((each) => each !== own && <Choice key={each.token} choice={each} send={send} busy={waits} />)}
      </div>
    </>
  );
}
