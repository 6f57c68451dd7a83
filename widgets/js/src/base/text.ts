// Visible text comes from the catalogue that Python uses too. The build puts in the parts that each bundle needs.
import type { Label, Odds } from "./view";

type Entry = string | Record<string, string>;
type Params = Record<string, string | number>;

declare const CATALOGUES: Record<string, Record<string, Entry>>;

const SPEAKERS = Object.fromEntries(
  Object.entries(CATALOGUES).map(([code, catalogue]) => [
    code,
    { code, catalogue, plurals: new Intl.PluralRules(code) },
  ]),
);
const ENGLISH = SPEAKERS.en as (typeof SPEAKERS)[string];
let speaker = ENGLISH;

export const LANGUAGES = Object.keys(SPEAKERS);

export const language = (): string => speaker.code;

export function speak(code: string): void {
  speaker = Object.hasOwn(SPEAKERS, code) ? (SPEAKERS[code] ?? ENGLISH) : ENGLISH;
}

/** An added kind's text. Python has filled in each language, and left out our own keys. */
export function addText(text: Record<string, Record<string, Entry>>): void {
  for (const { code, catalogue } of Object.values(SPEAKERS)) Object.assign(catalogue, text[code]);
}

/** What a language calls itself. */
export const languageName = (code: string): string => String(SPEAKERS[code]?.catalogue["language.name"] ?? code);

export function t(key: string, params: Params = {}): string {
  const entry = speaker.catalogue[key] ?? ENGLISH.catalogue[key] ?? key;
  const template =
    typeof entry === "string" ? entry : (entry[speaker.plurals.select(Number(params.count))] ?? entry.other);
  return (template ?? key).replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = params[name] ?? "";
    return typeof value === "number" ? number(value) : isolated(value);
  });
}

export const say = (label: Label): string => (typeof label === "string" ? label : t(label.key));

const typeset = (figure: string): string => figure.replace("-", "−").replace(".", speaker === ENGLISH ? "." : ",");

export const number = (value: number): string => typeset(String(Number(value.toFixed(2))));

export const fixed = (value: number, digits: number): string => typeset(value.toFixed(digits));

export const signed = (value: number): string => (value < 0 ? number(value) : `+${number(value)}`);

/** For a setting such as a risk. A bonus of 0 would be "+0". */
export const signedOrZero = (value: number): string => (value ? signed(value) : "0");

/** Dice as each reader writes them: 2d6 is 2k6 in Czech. */
export const notation = (dice: string): string =>
  dice.replace(/(^|[^a-z])d(?=[\d%F(])/g, (_, before: string) => before + t("unit.die"));

/** Typed dice as they are stored. Only a term's first letter is the die's: the second k of 4k6k3 keeps. */
export const canonical = (typed: string): string => typed.replace(/((?:^|[-+*(−×])[\s\d]*)k(?=\s*[\d%f(])/gi, "$1d");

/** Whether the catalogue has a key. */
export const isKnown = (key: string): boolean => Object.hasOwn(ENGLISH.catalogue, key);

/** Returns what follows `prefix` in each key of the catalogue that starts with it. */
export const keysUnder = (prefix: string): string[] =>
  Object.keys(ENGLISH.catalogue).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));

/** A skill that the GM made up, written like the catalogue's. */
export const capitalised = (key: string): string => key.replace(/^./u, (letter) => letter.toUpperCase());

const LONGEST_WHOLE_SUM = 24;

/** Keeps a sum such as 6 + 6 + 4 = 16 on one line, unless no line could hold it. */
export const wholeSums = (text: string): string =>
  text.replace(/\d+(?: [-+−×=] −?\d+)+/g, (sum) =>
    sum.length > LONGEST_WHOLE_SUM ? sum : sum.replace(/ /g, "\u00a0"),
  );

export const named = (what: string, value: string): string => t("unit.named", { what, value });

export const names = (list: string[]): string => list.map(isolated).join(", ");

/** Keeps a right-to-left name from reordering the words and numbers around it. */
function isolated(text: string): string {
  return /[\u0590-\u08ff\u202a-\u202e\ufb1d-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text;
}

/** A chance in percent, without the sign. Only a certainty is ever 0 or 100. */
export function percentFigure(chance: number, digits = 0): string {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? "0" : "100";
  const least = 10 ** -digits;
  const shown = Math.floor(100 * chance * 10 ** digits + 0.5 + 1e-9) / 10 ** digits; // as Python rounds it
  if (shown >= 100) return `>${fixed(100 - least, digits)}`;
  return shown <= 0 ? `<${fixed(least, digits)}` : fixed(shown, digits);
}

export const percent = (chance: number, digits = 0): string =>
  t("unit.percent", { value: percentFigure(chance, digits) });

/** An estimate is marked as one, and has no decimals to suggest otherwise. */
export const chanceText = ({ chance, margin }: Odds, digits = 0): string =>
  margin === null ? percent(chance, digits) : t("air.about", { value: percent(chance) });

/** The widest margin of some estimates, in points around their whole percentages. It is never understated. */
export function points(...estimates: ({ chance: number; margin: number | null } | null | undefined)[]): number {
  const widths = estimates.map((odds) => {
    if (!odds?.margin) return 0;
    const shown = Math.max(1, Math.min(99, Math.round(odds.chance * 100)));
    return odds.margin * 100 + Math.abs(shown - odds.chance * 100);
  });
  return Math.ceil(Math.max(0, ...widths) * 10 - 1e-6) / 10;
}

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Details on one line, without those that are empty. */
export const dotted = (...details: unknown[]): string => details.filter(Boolean).join(" · ");
