// What the phones' pages are made of.
import type { ComponentChildren, JSX } from "preact";

/** Whose page this is, with their figures. */
export function Who({
  figures = [],
  children,
}: {
  figures?: { name: string; value: string | number }[];
  children: ComponentChildren;
}): JSX.Element {
  return (
    <header class="rc-apart rc-wrap rc-phone-who">
      <h1 class="rc-inline">{children}</h1>
      <dl class="rc-apart rc-wrap">
        {figures.map(({ name, value }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}

interface OptionsProps<O> {
  options: O[];
  columns: number;
  busy: boolean;
  /** The key of the one that was sent, where that can still be changed. */
  picked?: string | null;
  onPick(option: O): void;
  /** What an option says under its label. */
  more?(option: O): ComponentChildren;
}

export function Options<O extends { key: string; label: string; note?: string | null }>(
  props: OptionsProps<O>,
): JSX.Element {
  return (
    <div class="rc-phone-options" data-columns={props.columns}>
      {props.options.map((option) => (
        <button
          key={option.key}
          type="button"
          data-key={option.key}
          aria-pressed={props.picked === undefined ? undefined : option.key === props.picked}
          disabled={props.busy}
          onClick={() => props.onPick(option)}
        >
          {option.label}
          {props.more?.(option)}
          {option.note && <small class="rc-phone-note">{option.note}</small>}
        </button>
      ))}
    </div>
  );
}
