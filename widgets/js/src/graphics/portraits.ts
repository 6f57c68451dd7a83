// The pictures, short names and colours of the characters in a graphic.
import { createContext } from "preact";
import type { PortraitView } from "../base/view";

/** By name. Those who have only initials are not in it. */
export type Portraits = Record<string, PortraitView>;

export const PortraitsContext = createContext<Portraits>({});

export const portraitOf = (portraits: Portraits, name: string): PortraitView | undefined =>
  Object.hasOwn(portraits, name) ? portraits[name] : undefined;

// Made once: a pattern with these classes takes milliseconds to compile.
const IN_A_WORD = /[\p{L}\p{N}]/u;

/** The text, with short names in place of whole ones. */
export function shortened(portraits: Portraits, text: string): string {
  const named = Object.keys(portraits).filter((name) => text.includes(name));
  if (!named.length) return text;
  const escaped = named.sort((a, b) => b.length - a.length).map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.replace(new RegExp(escaped.join("|"), "g"), (name, at: number) =>
    IN_A_WORD.test(text.charAt(at - 1) + text.charAt(at + name.length)) ? name : (portraits[name]?.short ?? name),
  );
}

// What comes before a name without being one: any abbreviation, and the usual articles and titles.
// A recap has the same list, in views/portraits.py.
const TITLES = new RegExp(
  "^(?:(?:\\S{2,5}\\.|the|le|la|dr|mr|mrs|ms|miss|sir|lady|lord|dame|doctor|prof|professor|father|sister|reverend|captain|" +
    "capt|major|colonel|sergeant|sgt|lt|inspector|detective|agent|m\\.|mme|mlle|monsieur|madame|docteur|professeur|père|" +
    "sœur|abbé|capitaine|inspecteur|pan|paní|slečna|doktor|doktorka|profesor|otec|kapitán|inspektor)\\s+)+",
  "i",
);

const nameWords = (name: string): string[] => name.replace(TITLES, "").split(/\s+/);

/** Returns ever briefer forms of a name, none of which could be taken for anyone else in the company. */
export function briefNames(name: string, company: string[]): string[] {
  const words = nameWords(name);
  const [first = "", last = ""] = [words[0], words.at(-1)];
  const others = company.filter((each) => each !== name).map((each) => ` ${nameWords(each).join(" ").toLowerCase()} `);
  const isOwn = (form: string): boolean => !others.some((each) => each.includes(` ${form.toLowerCase()} `));
  const single = [first, last].filter((word) => isOwn(word) && !/\.$|^\d+$/.test(word));
  return [...[words.join(" ")].filter(isOwn), ...single.filter((word, at) => !at || word.length < first.length)];
}

/** Of the first name and the last. A number stays whole, so that "Guard 1" and "Guard 12" differ. */
export function initials(name: string): string {
  const plain = nameWords(name).length > 1 ? name.replace(TITLES, "") : name;
  const words = plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu) ?? [name];
  const initial = (word = ""): string => word.match(/^\d{1,2}|^.\p{M}*/u)?.[0] ?? "";
  return (initial(words[0]) + (words.length > 1 ? initial(words.at(-1)) : "")).toUpperCase();
}

/** Black or white, whichever reads better on a "#rgb" or "#rrggbb". */
export function inkOn(colour: string): string {
  const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
  const channel = (at: number): number => (Number.parseInt(digits.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5) > 0.18 ? "#000" : "#fff";
}
