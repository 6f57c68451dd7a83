import { capitalised, say, signed, t } from "../base/text";
import { outOf, poolsOf, valueLabel } from "./pools";
import type { CharacterFields, Vocabulary } from "./view";

const BEST_SHOWN = 5;

/** Lists a character's values with their names. Given `best`, only that many of the other percent values are named. */
export function listValues(character: CharacterFields, vocabulary: Vocabulary, best?: number): string[] {
  const { skills, percents: ofTheRules } = vocabulary;
  const plain = (["move", "pace", "fatigue"] as const).filter((key) => character[key] !== undefined);
  const bonuses = Object.entries({ ...character.skills, ...character.attributes });
  const percents = Object.entries(character.percent ?? {});
  const others = percents.filter(([key]) => !ofTheRules.includes(key));
  if (best) others.sort(([, a], [, b]) => b - a);
  return [
    ...poolsOf(character).map((pool) =>
      t("ui.value", { name: pool.label, value: pool.key === "hp" && pool.now === pool.most ? pool.now : outOf(pool) }),
    ),
    ...plain.map((key) => t(`ui.short-${key}`, { value: character[key] ?? 0 })),
    ...(["armour", "defence"] as const)
      .filter((key) => character[key] !== undefined)
      .map((key) => t("ui.value", { name: t(`field.${key}`), value: character[key] ?? 0 })),
    ...(best ? [] : (character.attacks ?? [])).map((attack) => t("attack.summary", attack)),
    ...percents
      .filter(([key]) => ofTheRules.includes(key))
      .map(([key, value]) => t("ui.value", { name: t(`short.${key}`), value })),
    ...others.slice(0, best).map(([key, value]) => t("ui.value", { name: valueLabel(key), value })),
    ...(best && others.length > best ? [t("ui.more-values", { count: others.length - best })] : []),
    ...bonuses.map(([key, value]) =>
      t("ui.value", { name: say(skills[key] ?? capitalised(key)), value: signed(value) }),
    ),
  ].map((value) => value.replace(/ (?=\S+$)/, "\u00a0"));
}

/** Sums a character up in a line or two. */
export function valuesOf(character: CharacterFields, vocabulary: Vocabulary): string {
  return listValues(character, vocabulary, BEST_SHOWN).join(" · ");
}
