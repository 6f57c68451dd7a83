// Visible text comes from the catalogue that Python uses too. Each bundle loads the parts that it needs.
type Entry = string | Record<string, string>;
type Params = Record<string, string | number>;

/** A catalogue key, or a user's own text. */
export type Label = string | { key: string };

const LANGUAGE = "en";
const catalogue: Record<string, Entry> = {};
const plurals = new Intl.PluralRules(LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE, { maximumFractionDigits: 2, useGrouping: false });

export function loadCatalogue(...parts: Record<string, Entry>[]): void {
  Object.assign(catalogue, ...parts);
}

export function t(key: string, params: Params = {}): string {
  const entry = catalogue[key] ?? key;
  const template = typeof entry === "string" ? entry : (entry[plurals.select(Number(params.count))] ?? entry.other);
  return (template ?? key).replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = params[name] ?? "";
    return typeof value === "number" ? number(value) : isolated(value);
  });
}

export const say = (label: Label): string => (typeof label === "string" ? label : t(label.key));

export const number = (value: number): string => numbers.format(value).replace("-", "−");

export const signed = (value: number): string => (value < 0 ? number(value) : `+${number(value)}`);

export const names = (list: string[]): string => list.map(isolated).join(", ");

/** Keeps a right-to-left name from reordering the words and numbers around it. */
function isolated(text: string): string {
  return /[\u0590-\u08ff\u202a-\u202e\ufb1d-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text;
}

/** A chance in percent, without the sign. Only a certainty is ever 0 or 100. */
export function percentFigure(chance: number, digits = 0): string {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? "0" : "100";
  const least = 10 ** -digits;
  const shown = (chance * 100).toFixed(digits);
  if (Number(shown) >= 100) return `>${(100 - least).toFixed(digits)}`;
  return Number(shown) <= 0 ? `<${least.toFixed(digits)}` : shown;
}

export const percent = (chance: number, digits = 0): string =>
  t("unit.percent", { value: percentFigure(chance, digits) });

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
