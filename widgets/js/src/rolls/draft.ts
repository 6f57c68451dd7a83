// A roll while the GM sets it up. Python reads it, and says what is wrong.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { canonical, language } from "../base/text";
import { useCommands } from "../ui/commands";
import type { CharacterFields, Fields } from "../ui/view";
import type { RollPreview, TrayControls } from "./view";

export interface Draft {
  /** A value on characters' sheets, a stranger's number, or dice notation. */
  on: "sheet" | "number" | "dice";
  who: string[];
  value: string;
  difficulty: string;
  label: string;
  loss: string;
  /** Those that the dice system has, such as a modifier. */
  options: Record<string, string>;
  total: Record<string, string>;
  /** The number of the roll that this one tries again. */
  retry: number | null;
  /** The other side of an opposed roll. */
  versus?: Fields;
  /** It came with its words, which go when other dice take its place. */
  picked?: boolean;
  /** It is on its way to Python. */
  sent?: boolean;
  /** It is from the typed line: one roll, as secret as the line said, whatever the switches say. */
  once?: Secrecy;
}

export interface Secrecy {
  visibility: string;
  secret: boolean;
}

type Change = (typed: string) => Partial<Draft>;

/** What the roll panel gives each of its parts. */
export interface PartProps {
  draft: Draft;
  set(changes: Partial<Draft>): void;
  preview: RollPreview;
  cast: CharacterFields[];
  /** Draws a box for one of the order's fields. Enter in it rolls. */
  box(name: string, label: string, value: string, change: Change, hint?: string): JSX.Element;
}

export function newDraft(on: Draft["on"], who: string[] = [], value = ""): Draft {
  return { on, who, value, difficulty: "", label: "", loss: "", options: {}, total: {}, retry: null };
}

export function fromOrder(order: Fields): Draft {
  const { dice, target, who, value, difficulty, label, loss, versus, secret: _, visibility: __, ...options } = order;
  const on = dice !== undefined ? "dice" : /^[-+−]?\d+$/.test(String(value)) ? "number" : "sheet";
  return {
    ...newDraft(on, [who || []].flat().map(String), String(dice ?? value)),
    difficulty: String(target ?? difficulty ?? ""),
    label: String(label ?? ""),
    loss: String(loss ?? ""),
    versus: versus as Fields | undefined,
    options: Object.fromEntries(Object.entries(options).map(([key, each]) => [key, String(each || "")])),
  };
}

export function orderOf(
  { on, value, difficulty, label, loss, options, retry, ...draft }: Draft,
  secrecy: Secrecy,
): Fields {
  const who = draft.who.filter((name) => name.trim());
  if (on === "dice")
    return { dice: value, who: who[0] ?? "", target: difficulty || null, label, visibility: secrecy.visibility };
  const total = Object.fromEntries(who.filter((name) => draft.total[name]).map((name) => [name, draft.total[name]]));
  const against = draft.versus ? { versus: draft.versus } : { difficulty: canonical(difficulty) };
  return { ...options, ...secrecy, ...against, who, value, label, loss, total, retry };
}

const withoutWords = (draft: Draft): Draft => ({
  ...draft,
  label: "",
  who: draft.on === "sheet" ? draft.who : [],
  difficulty: draft.on === "dice" ? "" : draft.difficulty,
  picked: false,
});

const withoutBonus = (dice: string): string => dice.replaceAll(" ", "").replace(/([+-]\d*)+$/, "");

/** With another bonus it is still the same roll. */
export function withDice(draft: Draft, value: string): Draft {
  return {
    ...(draft.picked && withoutBonus(value) !== withoutBonus(draft.value) ? withoutWords(draft) : draft),
    value,
  };
}

export type SetDraft = (change: Draft | ((before: Draft) => Draft)) => void;

/** The words of a roll that viewers did not see leave with it, or the next public roll would air them. */
export function useDraft({ recent: [latest] }: TrayControls): [Draft, SetDraft] {
  const [draft, setDraft] = useState(newDraft("dice"));
  useLayoutEffect(() => {
    const unseen = latest && !latest.revealed && latest.seen !== "dice";
    setDraft((before) => (before.sent ? { ...(unseen ? withoutWords(before) : before), sent: false } : before));
  }, [latest?.number]);
  return [draft, setDraft];
}

/** Python's latest answer to a request that changes nothing, and whether it is to the present question. */
export function useAnswer<T>(verb: string, args: Fields | null): [T | null, boolean] {
  const { ask, revision } = useCommands();
  const [heard, setHeard] = useState<{ question: string; answer: T } | null>(null);
  const question = JSON.stringify(args);
  useLayoutEffect(() => {
    let current = true;
    if (!args) setHeard(null);
    else
      void ask({ do: verb, args }, { latest: true }).then(({ answer }) => {
        if (current && answer) setHeard({ question, answer: answer as T });
      });
    return () => {
      current = false;
    };
  }, [question, language(), revision]);
  return [heard?.answer ?? null, heard?.question === question];
}
