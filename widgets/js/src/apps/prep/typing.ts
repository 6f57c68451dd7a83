// Forms with no Save button: each keystroke goes to Python, and what it refuses stays in the form.
import { useMemo } from "preact/hooks";
import { useRedraw } from "../../base/redraw";
import { t } from "../../base/text";
import { type Commands, useCommands } from "../../ui/commands";
import { focusedElement } from "../../ui/shadow";
import type { Fields } from "../../ui/view";
import type { BenchView } from "./view";

/** Which form: the verb that it sends, and the id of its scene, its character or its part of the rules. */
export type FormId = [verb: string, id: string];

/** What each page of the bench is given. */
export type PageProps = { view: BenchView; typing: Typing };

interface Typed {
  edits: Fields;
  problem: string;
  waiting: number;
}

const keyOf = (form: FormId): string => form.join(" ");

// What was typed in a form, carried over to values that have changed beneath it.
const isTable = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Obstacles and cards have an id, and ways a key. */
const isRows = (value: unknown): value is Fields[] => Array.isArray(value) && value.every(isTable);
const byId = (rows: Fields[]): Fields => Object.fromEntries(rows.map((row) => [`#${row.id ?? row.key}`, row]));

/** A box holds text where Python holds a number, and an empty one is left out. */
function alike(one: unknown, other: unknown): boolean {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other)
    return String(one ?? "") === String(other ?? "");
  return Object.keys({ ...one, ...other }).every((key) => alike((one as Fields)[key], (other as Fields)[key]));
}

/** Whatever changed from `before` to `now` stands. The rest is as typed. */
function rebased(typed: unknown, before: unknown, now: unknown): unknown {
  if (alike(before, now)) return typed;
  if (isRows(typed) && isRows(before) && isRows(now))
    return Object.values(rebased(byId(typed), byId(before), byId(now)) as Fields);
  if (!(isTable(typed) && isTable(before) && isTable(now))) return now;
  const values = Object.keys({ ...now, ...typed }).map((key) => [key, rebased(typed[key], before[key], now[key])]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

export class Typing {
  private readonly forms = new Map<string, Typed>();
  /** The form whose typing made the values that Python last sent, if one did. */
  typedIn: FormId | null = null;
  private readonly shown = new Map<string, Fields>();
  private box: Element | null = null;
  private run = 0;

  constructor(
    private readonly ask: Commands["ask"],
    private readonly redraw: () => void,
  ) {}

  /** Something was typed that Python may not have answered yet. */
  get pending(): boolean {
    return [...this.forms.values()].some(({ waiting }) => waiting > 0);
  }

  /** Python's values under what was typed. An undo, a suggestion or another form's change is never typed over. */
  draft(form: FormId, document: Fields): Fields {
    const key = keyOf(form);
    const [typed, before] = [this.forms.get(key), this.shown.get(key)];
    this.shown.set(key, document);
    if (typed && before && key !== (this.typedIn && keyOf(this.typedIn)) && !alike(before, document)) {
      const edits = Object.entries(typed.edits).map(([name, value]): [string, unknown] => [
        name,
        rebased(value, before[name], document[name]) ?? null,
      ]);
      typed.edits = Object.fromEntries(edits.filter(([name, value]) => !alike(value, document[name])));
      if (!Object.keys(typed.edits).length) this.drop(form);
    }
    return { ...document, ...this.forms.get(key)?.edits };
  }

  problem(form: FormId): string {
    return this.forms.get(keyOf(form))?.problem ?? "";
  }

  async set(form: FormId, changes: Fields): Promise<void> {
    const typed = this.forms.get(keyOf(form)) ?? { edits: {}, problem: "", waiting: 0 };
    this.tidy();
    this.forms.set(keyOf(form), typed);
    typed.edits = { ...typed.edits, ...changes };
    typed.waiting++;
    this.redraw();
    const command = { do: form[0], scene: form[1], args: typed.edits, typing: this.runOfKeys() };
    const { error } = await this.ask(command, { repeatable: true });
    if (--typed.waiting) return;
    typed.problem = error === undefined ? "" : error || t("ui.disconnected");
    this.redraw();
  }

  drop(form: FormId): void {
    this.forms.delete(keyOf(form));
    this.redraw();
  }

  /** Lets Python's values show again in every form that it has accepted. Until then "7," must not turn into "7". */
  tidy(): void {
    for (const [key, typed] of this.forms) if (!typed.problem && !typed.waiting) this.forms.delete(key);
  }

  /** What is typed next is another step, even in the same box. */
  endRun(): void {
    this.box = null;
  }

  leave(): void {
    this.tidy();
    this.redraw();
  }

  /** Keystrokes in one box share a number, and are undone as one. */
  private runOfKeys(): number {
    const box = focusedElement();
    if (box !== this.box || !box?.matches("textarea, input:not([type=checkbox])")) this.run = Math.random() + 1;
    this.box = box;
    return this.run;
  }
}

export function useTyping({ epoch, typedIn }: BenchView): Typing {
  const { ask } = useCommands();
  const redraw = useRedraw();
  const typing = useMemo(() => new Typing(ask, redraw), []);
  typing.typedIn = typedIn as FormId | null;
  useMemo(() => typing.tidy(), [epoch]);
  return typing;
}
