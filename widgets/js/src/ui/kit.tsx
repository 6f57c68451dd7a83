// The small controls that every panel is built from.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { number, t } from "../base/text";
import { Icon } from "../graphics/Icon";
import { useCommands } from "./commands";
import type { Command } from "./link";
import { focusedElement } from "./shadow";

export interface ButtonProps {
  onPress?(): void;
  /** What a press sends to Python. A refusal goes to the message line. */
  sends?: Command;
  children?: ComponentChildren;
  /** Shown in it, but no part of its name. */
  status?: ComponentChildren;
  icon?: string;
  /** Names a button that has only an icon, or says more about one that has words. */
  title?: string;
  tone?: "primary" | "quiet" | "danger" | "tile";
  compact?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  submit?: boolean;
  shortcut?: string;
  /** The second click of a double click counts too. */
  repeatable?: boolean;
}

export function Button(props: ButtonProps): JSX.Element {
  const { send } = useCommands();
  return (
    <button
      type={props.submit ? "submit" : "button"}
      class="rc-button"
      data-tone={props.tone}
      data-compact={props.compact}
      title={props.title}
      aria-label={props.children === undefined ? props.title : undefined}
      aria-pressed={props.pressed}
      aria-keyshortcuts={props.shortcut}
      disabled={props.disabled}
      onClick={(event) => {
        if (event.detail > 1 && !props.repeatable) event.preventDefault();
        else if (props.sends) void send(props.sends);
        else props.onPress?.();
      }}
    >
      {props.icon && <Icon name={props.icon} />}
      {props.children}
      {props.status}
    </button>
  );
}

/** The small cross that closes or removes what it stands beside. */
export function CrossButton(props: ButtonProps & { title: string }): JSX.Element {
  return <Button icon="fail" tone="quiet" compact {...props} />;
}

/** Takes one from a number, or adds one to it. */
export function StepButton({ by, what, onStep }: { by: number; what: string; onStep(by: number): void }): JSX.Element {
  const [icon, title] = by < 0 ? ["minus", t("ui.less", { what })] : ["plus", t("ui.more", { what })];
  return <Button icon={icon} tone="quiet" compact repeatable title={title} onPress={() => onStep(by)} />;
}

interface Option<T> {
  value: T;
  label: ComponentChildren;
}

export function Segmented<T>(props: {
  label: string;
  value: T;
  options: Option<T>[];
  onPick(value: T): void;
  disabled?: boolean;
}): JSX.Element {
  return (
    <fieldset class="rc-segmented" aria-label={props.label} disabled={props.disabled}>
      {props.options.map(({ value, label }) => (
        <button
          key={String(value)}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onPick(value)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

type TextBoxProps = JSX.InputHTMLAttributes<HTMLInputElement> & { onType(typed: string): void };

export function TextBox({ onType, ...input }: TextBoxProps): JSX.Element {
  return (
    <input class="rc-input" autocomplete="off" onInput={(event) => onType(event.currentTarget.value)} {...input} />
  );
}

/** A box whose text is sent on Enter or on leaving it. Afterwards it shows Python's value again. */
export function Entry(props: {
  label: string;
  value: string;
  onCommit(typed: string): Promise<unknown>;
  size?: number;
  hint?: string;
}): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  useLayoutEffect(() => setTyped(null), [props.value]);
  const commit = (): void => {
    if (typed !== null && typed !== props.value) void props.onCommit(typed).then(() => setTyped(null));
  };
  return (
    <TextBox
      aria-label={props.label}
      style={{ width: `${(props.size ?? 4) + 2.5}ch` }}
      placeholder={props.hint}
      value={typed ?? props.value}
      onType={setTyped}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && commit()}
    />
  );
}

export function Stepper(props: {
  label: string;
  value: number | null;
  least?: number;
  onSet(value: number | string): Promise<unknown>;
}): JSX.Element {
  const { label, value } = props;
  // A click counts from the one before it, which Python may not have answered yet.
  const latest = useRef<{ value: number | string } | null>(null);
  async function onSet(wanted: number | string): Promise<void> {
    const own = { value: wanted };
    if (wanted === latest.current?.value) return;
    latest.current = own;
    await props.onSet(wanted);
    if (latest.current === own) latest.current = null;
  }
  function step(by: number): void {
    const asked = Number(String(latest.current?.value).replace("−", "-").replace(",", "."));
    void onSet(Math.max(props.least ?? -Infinity, (Number.isNaN(asked) ? (value ?? 0) : asked) + by));
  }
  return (
    <span class="rc-stepper">
      <StepButton by={-1} what={label} onStep={step} />
      <Entry label={label} value={value === null ? "" : number(value)} onCommit={onSet} size={2} />
      <StepButton by={1} what={label} onStep={step} />
    </span>
  );
}

export function Toggle(props: {
  label: ComponentChildren;
  checked: boolean;
  onSet(checked: boolean): void;
  disabled?: boolean;
  shortcut?: string;
}): JSX.Element {
  return (
    <label class="rc-toggle">
      <input
        type="checkbox"
        checked={props.checked}
        disabled={props.disabled}
        aria-keyshortcuts={props.shortcut}
        onChange={() => props.onSet(!props.checked)}
      />
      <span>{props.label}</span>
    </label>
  );
}

/** A switch that Python keeps. It sends `verb`, with its new state as the argument `name`. */
export function Setting(props: { label: string; checked: unknown; verb: string; name: string }): JSX.Element {
  const { send } = useCommands();
  const { label, checked, verb, name } = props;
  return <Toggle label={label} checked={Boolean(checked)} onSet={(on) => send({ do: verb, args: { [name]: on } })} />;
}

export function Badge({
  tone,
  icon,
  children,
}: {
  tone?: string;
  icon?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <span class="rc-badge" data-tone={tone}>
      {icon && <Icon name={icon} size={13} />}
      {children}
    </span>
  );
}

/** How a line of the log came out. */
export function MarkBadge({ mark }: { mark: string }): JSX.Element {
  return (
    <Badge tone={mark} icon={mark === "pass" || mark === "fail" ? mark : undefined}>
      {t(`ui.mark-${mark}`)}
    </Badge>
  );
}

export function GmOnlyBadge(): JSX.Element {
  return (
    <Badge tone="secret" icon="secret">
      {t("ui.gm-only")}
    </Badge>
  );
}

/** Something that stays on the GM's screen. */
export function Private({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <span class="rc-inline rc-private">
      <Icon name="secret" size={14} />
      <span>{children}</span>
    </span>
  );
}

export function Box(props: {
  title?: ComponentChildren;
  tools?: ComponentChildren;
  kind?: string;
  active?: boolean;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <section class={`rc-box ${props.kind ?? ""}`} data-active={props.active}>
      {props.title && (
        <header>
          <h3>{props.title}</h3>
          {props.tools}
        </header>
      )}
      {props.children}
    </section>
  );
}

export function Problem({ message, onDismiss }: { message: string; onDismiss?(): void }): JSX.Element | null {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current?.closest("form, .rc-lines > div")?.contains(focusedElement()))
      box.current.scrollIntoView({ block: "nearest" });
  }, [message]);
  if (!message) return null;
  return (
    <div ref={box} class="rc-problem" role="alert">
      <Icon name="warning" size={18} />
      <span>{message}</span>
      {onDismiss && <CrossButton title={t("ui.dismiss")} onPress={onDismiss} />}
    </div>
  );
}

/** The latest refusal. It sticks to the bottom of the screen, so it is seen wherever the click was. */
export function MessageLine(): JSX.Element {
  const { error, setError } = useCommands();
  return (
    <div class="rc-message-line">
      <Problem message={error} onDismiss={() => setError("")} />
    </div>
  );
}

/** A button for a step that is hard to take back: it asks first. */
export function Confirm({
  question,
  onPress,
  sends,
  ...button
}: ButtonProps & { question: ComponentChildren }): JSX.Element {
  const { send } = useCommands();
  const [asking, setAsking] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  // The button that had the focus is gone, so the question takes it.
  useLayoutEffect(() => box.current?.querySelector("button")?.focus(), [asking]);
  if (!asking) return <Button {...button} onPress={() => setAsking(true)} />;
  return (
    <div ref={box} class="rc-warning" role="alert">
      <span>{question}</span>
      <Button
        tone="primary"
        compact
        onPress={() => {
          setAsking(false);
          if (sends) void send(sends);
          onPress?.();
        }}
      >
        {button.children ?? t("ui.remove")}
      </Button>
      <Button compact onPress={() => setAsking(false)}>
        {t("ui.cancel")}
      </Button>
    </div>
  );
}
