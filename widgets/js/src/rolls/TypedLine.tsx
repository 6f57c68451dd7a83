import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import { useCommands } from "../ui/commands";
import { TextBox } from "../ui/kit";
import { Roller } from "../ui/Roller";
import type { Fields } from "../ui/view";
import { useAnswer } from "./draft";
import type { LineReading } from "./view";

interface LineProps {
  /** A blank or a card would hold the roll. */
  covered: boolean;
  /** With real dice, a roll goes to its panel, where their faces are typed. */
  onRealDice(order: Fields): void;
}

/** One line for the keyboard. Tab completes it, and Enter does what it says. */
export function TypedLine({ covered, onRealDice }: LineProps): JSX.Element {
  const { ask, hold, typing, visibility, secret } = useCommands();
  const [line, setLine] = useState("");
  const [open, setOpen] = useState(false);
  const [picked, setPicked] = useState(-1);
  const [refusal, setRefusal] = useState("");
  const [byHand, setByHand] = useState<LineReading | null>(null);
  const [latest, running, id] = [useRef(line), useRef<string | null>(null), useId()];
  const box = useRef<HTMLDivElement>(null);
  const question = { line, secret, visibility, hold: hold || covered };
  const [reading, fresh] = useAnswer<LineReading>("preview_line", open ? question : null);
  const offers = reading?.completions ?? [];
  const problem = refusal || (line.trim() && !offers.length ? reading?.problem : "");

  function type(text: string): void {
    latest.current = text;
    setLine(text);
    setPicked(-1);
    setRefusal("");
    setByHand(null);
    setOpen(true);
  }
  /** A key may come before Python has read the letters before it. Unlike a preview, this is never dropped for a later one. */
  async function read(): Promise<LineReading | undefined> {
    const args = { ...question, line: latest.current };
    return (await ask({ do: "read_line", args }, { repeatable: true })).answer as LineReading | undefined;
  }
  async function complete(): Promise<void> {
    const typed = latest.current;
    const offer = (fresh && typed === line ? reading : await read())?.completions[Math.max(0, picked)];
    if (offer) type(offer.key + latest.current.slice(typed.length).trimStart());
  }
  async function run(): Promise<void> {
    const typed = latest.current;
    const order = await read();
    if (!order?.verb) return setRefusal(latest.current === typed ? (order?.problem ?? "") : "");
    const { verb, args, dice } = order;
    if (typing && (verb === "check" || verb === "roll_dice")) onRealDice(args);
    else if (typing && dice.length) return setByHand(order);
    else {
      const { error } = await ask({ do: verb, args, hold: hold && verb !== "adjust" });
      if (error !== undefined) return setRefusal(error);
    }
    const since = latest.current.startsWith(typed) ? latest.current.slice(typed.length) : latest.current;
    type(since);
    setOpen(since !== "");
  }
  function leave(): void {
    type("");
    setOpen(false);
    box.current?.focus();
  }
  function press(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && offers.length) setPicked((Math.max(picked, step > 0 ? -1 : 0) + step + offers.length) % offers.length);
    else if (event.key === "Tab" && !event.shiftKey && (picked >= 0 || (line && (offers.length || !fresh))))
      void complete();
    else if (event.key === "Enter" && picked >= 0) void complete();
    else if (event.key === "Enter" && line.trim() && !event.repeat && running.current !== line) {
      running.current = line;
      void run().finally(() => {
        if (running.current === line) running.current = null;
      });
    } else if (event.key === "Escape") leave();
    else return;
    event.preventDefault();
  }

  return (
    <div ref={box} class="rc-line" tabIndex={-1}>
      <TextBox
        role="combobox"
        dir="auto"
        spellcheck={false}
        aria-label={t("ui.line")}
        aria-keyshortcuts="l"
        aria-autocomplete="list"
        aria-expanded={open && offers.length > 0}
        aria-controls={id}
        aria-activedescendant={picked < 0 ? undefined : `${id}-${picked}`}
        aria-invalid={Boolean(problem)}
        placeholder={t("ui.line-hint")}
        value={line}
        onClick={(event) => event.currentTarget.focus()}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onType={type}
        onKeyDown={press}
      />
      {byHand && typing && (
        <div class="rc-line-help">
          <Roller
            label={t("ui.roll")}
            command={{ do: byHand.verb, args: byHand.args }}
            handfuls={{ faces: byHand.dice }}
            onRolled={leave}
            bare
          />
        </div>
      )}
      {open && reading && !byHand && (
        <div class="rc-line-help">
          {problem ? (
            <p role="alert">{problem}</p>
          ) : (
            <p role="status" class={reading.meaning ? undefined : "rc-muted"}>
              {reading.meaning ? <b>↵ {reading.meaning}</b> : line.trim() ? reading.problem : t("ui.line-examples")}
            </p>
          )}
          <div id={id} role="listbox" aria-label={t("ui.line")}>
            {offers.map((offer, place) => (
              <div
                key={offer.key}
                id={`${id}-${place}`}
                class="rc-apart"
                role="option"
                tabIndex={-1}
                aria-selected={place === picked}
                onMouseDown={(event) => {
                  event.preventDefault();
                  type(offer.key);
                }}
              >
                <bdi>{offer.label}</bdi> <span class="rc-muted">{offer.figure}</span>
              </div>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
