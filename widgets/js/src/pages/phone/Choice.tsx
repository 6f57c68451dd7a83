import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { chanceText, isKnown, named, percent, t } from "../../base/text";
import { submitWith } from "../../ui/commands";
import type { PageProps } from "./page";
import { Options } from "./pieces";
import type { SeatChoice, SeatOption } from "./view";

type Props = Omit<PageProps<never>, "view"> & { choice: SeatChoice };

/** Boxes for real dice. One left empty is rolled by the table. */
export function OwnDice({
  option,
  busy,
  onRoll,
  onBack,
}: {
  option: SeatOption;
  busy: boolean;
  onRoll(faces?: string[]): void;
  onBack(): void;
}): JSX.Element {
  const [faces, setFaces] = useState(option.dice.map(() => ""));
  const typed = faces.some((face) => face.trim());
  return (
    <form class="rc-column rc-phone-dice" onSubmit={submitWith(() => typed && onRoll(faces))}>
      <h3>{option.label}</h3>
      <div class="rc-wrap">
        {option.dice.map((die, index) => (
          <label key={index}>
            {die.name}
            <input
              inputMode="numeric"
              autocomplete="off"
              maxLength={4}
              value={faces[index]}
              onInput={({ currentTarget }) =>
                setFaces((all) => all.map((face, at) => (at === index ? currentTarget.value : face)))
              }
            />
          </label>
        ))}
      </div>
      <div class="rc-phone-options" data-columns={2}>
        <button type="button" data-quiet disabled={busy} onClick={() => onRoll()}>
          {t("phone.roll-for-me")}
        </button>
        <button type="submit" disabled={busy || !typed}>
          {t("phone.use-my-dice")}
        </button>
      </div>
      <button type="button" class="rc-phone-link" onClick={onBack}>
        {t("phone.back")}
      </button>
    </form>
  );
}

/** The chances that this very turn ends a chase, either way. */
function Endings({ endings }: { endings: [number, number] | null }): JSX.Element | null {
  if (!endings) return null;
  const [escaped, caught] = [percent(endings[0]), percent(endings[1])];
  return (
    <small class="rc-phone-endings" role="img" aria-label={t("air.endings", { escaped, caught })}>
      {`▲${escaped} ▼${caught}`}
    </small>
  );
}

export function Choice({ choice, send, busy }: Props): JSX.Element | null {
  const [picked, setPicked] = useState<string | null>(null);
  const [declined, setDeclined] = useState(false);
  const { token, what, about, chanceOf, options } = choice;
  if (declined) return null;
  const answer = (key: string, faces?: string[]): void => void send({ token, key, faces });
  const typing = options.find((option) => option.key === picked && option.dice.length);
  const columns = options.length > 6 && options.every(({ label }) => label.length < 6) ? 4 : options.length > 3 ? 2 : 1;
  return (
    <section class="rc-phone-choice" aria-label={about}>
      <h2 role="status">
        {t(isKnown(`phone.choose-${what}`) ? `phone.choose-${what}` : "phone.choose")}{" "}
        <small class="rc-cut">{about}</small>
      </h2>
      {!typing && columns > 2 && options.some(({ odds }) => odds) && (
        <p class="rc-phone-legend">
          {t("phone.chances", { what: chanceOf })}
          {options[0]?.endings && (
            <>
              <br />
              {t("phone.endings")}
            </>
          )}
        </p>
      )}
      {typing ? (
        <OwnDice
          option={typing}
          busy={busy}
          onRoll={(faces) => answer(typing.key, faces)}
          onBack={() => setPicked(null)}
        />
      ) : (
        <Options
          {...{ options, columns, busy }}
          onPick={({ key, dice }) => (dice.length ? setPicked(key) : answer(key))}
          more={({ odds, endings }) => [
            odds && <small>{columns > 2 ? chanceText(odds) : named(chanceOf, chanceText(odds))}</small>,
            <Endings key="endings" endings={endings} />,
          ]}
        />
      )}
      {what === "second" && !typing && (
        <button type="button" class="rc-phone-link" onClick={() => setDeclined(true)}>
          {t("phone.let-it-stand")}
        </button>
      )}
    </section>
  );
}
