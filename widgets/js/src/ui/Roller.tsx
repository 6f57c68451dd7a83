import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import { submitWith, useCommands } from "./commands";
import { Button, Problem, TextBox, Toggle } from "./kit";
import type { Command } from "./link";
import { focusedElement } from "./shadow";
import type { DieView } from "./view";

interface RollerProps {
  label: string;
  command: Command;
  /** The dice that real ones would stand in for, by handful. */
  handfuls?: Record<string, DieView[]>;
  canHold?: boolean;
  /** It stands beside the main roller, which keeps the switches and the keys. */
  bare?: boolean;
  /** Why real dice can't be typed for this roll, if they can't. */
  untypable?: string;
  disabled?: boolean;
  onType?(): void;
  /** The roll is on its way to Python. */
  onRoll?(): void;
  onRolled?(): void;
  /** Other buttons, before the main one. */
  children?: ComponentChildren;
}

/** A d10 shows its 10 as 0, and percentile dice show 100 as 00. */
const zeroOf = ({ faces }: DieView): string[] => (faces.at(-1) === 10 ? ["0"] : faces.at(-1) === 100 ? ["00"] : []);

/** True when no further digit could make this another face, so that typing can move on. */
function isComplete(typed: string, die: DieView): boolean {
  const written = die.faces.map((face) => (face === 0 && die.faces[1] === 10 ? "00" : String(face)));
  written.push(...zeroOf(die));
  return written.includes(typed) && !written.some((face) => face !== typed && face.startsWith(typed));
}

const isFace = (typed: string | undefined, die: DieView): boolean =>
  Boolean(typed) && (die.faces.includes(Number(typed)) || (Number(typed) === 0 && zeroOf(die).length > 0));

/** The roll button, or boxes for real dice. Python alone judges what is typed. */
export function Roller(props: RollerProps): JSX.Element {
  const { label, command, handfuls = {}, canHold = true, bare, untypable, disabled } = props;
  const { ask, setError, hold, typing, setSwitches } = useCommands();
  const form = useRef<HTMLFormElement>(null);
  const [more, setMore] = useState<DieView[]>([]);
  const first = Object.entries(handfuls).flatMap(([handful, own]) => own.map((die) => ({ handful, die })));
  const dice = [...first, ...more.map((die) => ({ handful: "faces", die }))];
  const [typed, setTyped] = useState<string[]>([]);
  const [rolls, setRolls] = useState(0);
  const [problem, setProblem] = useState("");
  const byHand = typing && dice.length > 0;

  // Once one die is typed, the empty ones are rolled.
  const anyTyped = typed.some(Boolean);
  const isWrong = (die: DieView, index: number): boolean => (typed[index] ? !isFace(typed[index], die) : !anyTyped);

  const focusBox = (index: number): void =>
    form.current?.querySelectorAll("input[inputmode]")[index]?.closest("label")?.focus();
  useLayoutEffect(() => {
    setTyped([]);
    setMore([]);
    setProblem("");
    const app = form.current?.closest(".rc-app");
    const active = focusedElement();
    // Focus is taken only from this widget's own buttons, or from a control that has just gone.
    const free = app?.contains(active) && (bare || !active?.matches("input:not([inputmode]), select"));
    if (byHand && (free || active === document.body)) focusBox(0);
  }, [byHand, rolls, first.map(({ die }) => die.owner).join("/"), first.length, command.do]);
  useLayoutEffect(() => {
    if (more.length) focusBox(typed.length);
  }, [more]);

  async function roll(): Promise<void> {
    const faces: Record<string, string[]> = {};
    dice.forEach(({ handful }, index) => {
      faces[handful] = [...(faces[handful] ?? []), typed[index] ?? ""];
    });
    // With real dice the computer never rolls, even if the boxes are not there yet: Python then asks for the faces.
    const given = byHand ? faces : typing ? { faces: [] } : undefined;
    props.onRoll?.();
    const reply = await ask({ ...command, faces: given, hold: canHold && hold });
    const refusal = reply.more ? "" : (reply.error ?? "");
    const wrong = byHand && refusal ? dice.findIndex(({ die }, index) => isWrong(die, index)) : -1;
    setProblem(wrong < 0 ? "" : refusal);
    setError(wrong < 0 ? refusal : "");
    if (wrong >= 0) focusBox(wrong);
    if (reply.more) setMore([...more, ...reply.more]);
    if (reply.error !== undefined) return;
    setRolls((count) => count + 1);
    props.onRolled?.();
  }

  return (
    <form ref={form} class={bare ? "rc-wrap rc-bare-roller" : "rc-roller"} onSubmit={submitWith(roll)}>
      {byHand && (
        <fieldset class="rc-wrap rc-faces" aria-label={t("ui.real-dice")} disabled={disabled}>
          {dice.map(({ die }, index) => (
            <label key={index}>
              <bdi class="rc-cut">{die.owner}</bdi>
              <TextBox
                class="rc-cut rc-input"
                inputMode="numeric"
                maxLength={4}
                value={typed[index] ?? ""}
                aria-invalid={problem !== "" && isWrong(die, index)}
                placeholder={anyTyped ? t("ui.empty-is-rolled") : undefined}
                onFocus={(event) => event.currentTarget.select()}
                onType={(value) => {
                  props.onType?.();
                  setTyped((before) => Object.assign([...before], { [index]: value.trim() }));
                  if (isComplete(value.trim(), die) || value.endsWith(" ")) focusBox(index + 1);
                }}
                onKeyDown={(event) => {
                  if (event.key === "Enter" && event.repeat) event.preventDefault();
                  if (event.key !== "Backspace" || event.currentTarget.value) return;
                  event.preventDefault();
                  focusBox(index - 1);
                }}
              />
              <span class="rc-cut">{die.name}</span>
            </label>
          ))}
        </fieldset>
      )}
      {byHand && dice.some(({ die }, index) => isWrong(die, index)) && <Problem message={problem} />}
      {typing && (untypable || more.length > 0) && (
        <p class="rc-muted" role="status">
          {untypable ?? t("ui.more-dice")}
        </p>
      )}
      <div class="rc-row">
        {!bare && (
          <Button
            icon="keyboard"
            pressed={typing}
            shortcut={typing ? "Escape" : "e"}
            onPress={() => setSwitches({ real_dice: !typing })}
          >
            {t("ui.real-dice")}
          </Button>
        )}
        {canHold && !bare && (
          <Toggle label={t("ui.hold")} checked={hold} onSet={(hold) => setSwitches({ hold })} shortcut="h" />
        )}
        {props.children}
        <Button
          icon="die"
          tone="primary"
          submit
          shortcut={bare ? undefined : "r"}
          disabled={disabled || (typing && untypable !== undefined)}
        >
          {label}
        </Button>
      </div>
    </form>
  );
}
