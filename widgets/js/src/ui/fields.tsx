// Form fields. They pass on what was typed; Python reads it, and says what is wrong.
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { capitalised, number, t } from "../base/text";
import { CrossButton, TextBox, Toggle } from "./kit";
import type { Fields } from "./view";

export interface FieldProps {
  name: string;
  draft: Fields;
  set(changes: Fields): void;
  label?: string;
}

export type Choice = [value: string, label: string];

export function Field({
  label,
  wide,
  children,
}: {
  label: string;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="rc-field" data-wide={wide}>
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Group({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <fieldset class="rc-row rc-group">
      <legend>{label}</legend>
      {children}
    </fieldset>
  );
}

export function TextField({
  name,
  draft,
  set,
  label,
  fallback,
  hint,
  invalid,
}: FieldProps & { fallback?: string | number; hint?: string; invalid?: boolean }): JSX.Element {
  return (
    <Field label={label ?? t(`field.${name}`)}>
      <TextBox
        dir="auto"
        name={name}
        aria-invalid={invalid}
        value={String(draft[name] ?? "")}
        placeholder={fallback === undefined ? hint : t("ui.default", { value: fallback })}
        onType={(text) => set({ [name]: text || null })}
      />
    </Field>
  );
}

export function ProseField({ name, draft, set, label, rows = 2 }: FieldProps & { rows?: number }): JSX.Element {
  return (
    <Field label={label ?? t(`field.${name}`)} wide>
      <textarea
        class="rc-input"
        rows={rows}
        dir="auto"
        value={String(draft[name] ?? "")}
        onInput={(event) => set({ [name]: event.currentTarget.value || null })}
      />
    </Field>
  );
}

/** A colour, typed or picked from a palette. Without one, `usual` is drawn. */
export function ColourField({
  name,
  draft,
  set,
  label,
  usual,
  invalid,
}: FieldProps & { label: string; usual: string; invalid?: boolean }): JSX.Element {
  return (
    <div class="rc-colour">
      <input
        type="color"
        aria-label={t("brand.pick", { what: label })}
        value={colourOf(draft[name]) ?? usual}
        onInput={(event) => set({ [name]: event.currentTarget.value })}
      />
      <TextField {...{ name, draft, set, label, invalid }} hint={usual} />
      {Boolean(draft[name]) && (
        <CrossButton title={t("ui.remove-one", { name: label })} onPress={() => set({ [name]: null })} />
      )}
    </div>
  );
}

/** Returns what was typed as six hexadecimal digits, if it is a colour. */
export function colourOf(typed: unknown): string | null {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(String(typed).trim())?.[1];
  return digits ? `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}` : null;
}

export function Select(props: {
  value: string;
  choices: Choice[];
  onPick(value: string): void;
  label?: string;
  disabled?: boolean;
}): JSX.Element {
  return (
    <select
      class="rc-input"
      disabled={props.disabled}
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onPick(event.currentTarget.value)}
    >
      {props.choices.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** The choice with the empty value, if there is one, leaves the field out. */
export function ChoiceField({ name, draft, set, label, choices }: FieldProps & { choices: Choice[] }): JSX.Element {
  const value = String(draft[name] ?? "");
  const all: Choice[] = choices.some(([key]) => key === value) ? choices : [[value, value], ...choices];
  return (
    <Field label={label ?? t(`field.${name}`)}>
      <Select value={value} choices={all} onPick={(picked) => set({ [name]: picked || null })} />
    </Field>
  );
}

export function FlagField({
  name,
  draft,
  set,
  label,
  fallback = false,
}: FieldProps & { fallback?: boolean }): JSX.Element {
  return (
    <Toggle
      label={label ?? t(`field.${name}`)}
      checked={Boolean(draft[name] ?? fallback)}
      onSet={(checked) => set({ [name]: checked })}
    />
  );
}

function Adder({
  label,
  choices,
  onAdd,
}: {
  label: string;
  choices: Choice[];
  onAdd(key: string): void;
}): JSX.Element | null {
  if (!choices.length) return null;
  // A new key for each list makes the box go back to its prompt.
  return <Select key={choices.length} label={label} value="" choices={[["", label], ...choices]} onPick={onAdd} />;
}

export function NamesField({
  name,
  draft,
  set,
  choices,
  adding,
  ifNone,
}: FieldProps & { choices: string[]; adding?: string; ifNone?: string }): JSX.Element {
  const chosen = (draft[name] ?? []) as string[];
  const label = t(`field.${name}`);
  return (
    <Group label={label}>
      {chosen.map((each) => (
        <span key={each} class="rc-chip">
          <bdi class="rc-cut">{each}</bdi>
          <CrossButton
            title={t("ui.remove-one", { name: each })}
            onPress={() => set({ [name]: chosen.filter((other) => other !== each) })}
          />
        </span>
      ))}
      <Adder
        label={adding ?? t("ui.add-to", { list: label })}
        choices={choices.filter((each) => !chosen.includes(each)).map((each) => [each, each])}
        onAdd={(added) => set({ [name]: [...chosen, added] })}
      />
      {ifNone && !choices.length && <span class="rc-muted">{ifNone}</span>}
    </Group>
  );
}

interface NumbersProps extends FieldProps {
  choices: Choice[];
  initial: number;
  unit?: string;
  /** Names that are not among the choices may be typed in. */
  open?: boolean;
  /** The entries that can't be removed. */
  kept?: string[];
  /** More for each entry, after its number. */
  after?(key: string, shown: string): ComponentChildren;
}

/** A table of names and numbers: skills and their bonuses, pursuers and their gaps. */
export function NumbersField({
  name,
  draft,
  set,
  choices,
  initial,
  unit,
  open,
  kept,
  after,
}: NumbersProps): JSX.Element {
  const table = (draft[name] ?? {}) as Record<string, string | number>;
  const [own, setOwn] = useState("");
  const label = t(`field.${name}`);
  const put = (key: string, value: string | number): void => set({ [name]: { ...table, [key]: value } });
  // What is typed next is the new entry's number.
  const added = useRef<string | null>(null);
  const add = (key: string): void => {
    added.current = key;
    put(key, initial);
  };
  const takeFocus = (key: string, box: HTMLInputElement | null): void => {
    if (!box || added.current !== key) return;
    added.current = null;
    queueMicrotask(() => {
      box.focus();
      box.select();
    });
  };
  const addOwn = (): void => {
    if (own.trim() && !Object.hasOwn(table, own.trim())) add(own.trim());
    setOwn("");
  };
  return (
    <Group label={label}>
      {Object.entries(table).map(([key, value]) => {
        const shown = choices.find(([each]) => each === key)?.[1] ?? (open ? capitalised(key) : key);
        const others = Object.fromEntries(Object.entries(table).filter(([each]) => each !== key));
        return (
          <span key={key} class="rc-chip">
            <bdi class="rc-cut">{shown}</bdi>
            <input
              ref={(box) => takeFocus(key, box)}
              class="rc-input"
              aria-label={shown}
              value={typeof value === "number" ? number(value) : value}
              onInput={(event) => put(key, event.currentTarget.value)}
            />
            {unit}
            {after?.(key, shown)}
            {!kept?.includes(key) && (
              <CrossButton title={t("ui.remove-one", { name: shown })} onPress={() => set({ [name]: others })} />
            )}
          </span>
        );
      })}
      <Adder
        label={t("ui.add-to", { list: label })}
        choices={choices.filter(([key]) => !Object.hasOwn(table, key))}
        onAdd={add}
      />
      {open && (
        <TextBox
          aria-label={t("ui.own-in", { list: label })}
          placeholder={t("ui.own")}
          value={own}
          onType={setOwn}
          onBlur={addOwn}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            addOwn();
          }}
        />
      )}
    </Group>
  );
}
