import type { JSX } from "preact";
import { capitalised, number, say, signed, t } from "../base/text";
import { poolsOf, shortLabel } from "../ui/pools";
import type { CharacterFields, Vocabulary } from "../ui/view";
import { type Draft, newDraft } from "./draft";

const [MOST, STEADY] = [12, 2];

interface ChipsProps {
  character: CharacterFields;
  vocabulary: Vocabulary;
  /** How often each value has been rolled. */
  used?: Record<string, number>;
  /** They come after skills, however high. */
  characteristics: string[];
  onPick(draft: Draft): void;
}

/** A character's best and most used values, each a click from a roll. The lines that there is no space for are cut off. */
export function ValueChips({ character, vocabulary, used, characteristics, onPick }: ChipsProps): JSX.Element {
  const { name, percent, skills, attributes } = character;
  const values = [
    ...Object.entries(percent ?? {}).map(([key, value]) => ({
      key,
      label: shortLabel(key),
      figure: number(value),
      rank: characteristics.includes(key) ? value - 1000 : value,
    })),
    ...Object.entries({ ...skills, ...attributes }).map(([key, value]) => ({
      key,
      label: say(vocabulary.skills[key] ?? capitalised(key)),
      figure: vocabulary.signed ? signed(value) : number(value),
      rank: 10 * value,
    })),
  ].sort((one, other) => other.rank - one.rank);
  // What they roll most comes next after their very best.
  const uses = new Map(Object.entries(used ?? {}));
  const byUse = [...values].sort((one, other) => (uses.get(other.key) ?? 0) - (uses.get(one.key) ?? 0));
  const shown = new Set([...values.slice(0, STEADY), ...byUse]);
  const all = t("ui.all-values", { name });
  return (
    <div class="rc-row rc-values rc-own-values" style={{ "--rc-rows": Math.ceil((1 + poolsOf(character).length) / 2) }}>
      <div class="rc-row rc-values">
        {[...shown].slice(0, MOST).map(({ key, label, figure }) => (
          <button
            key={`${key}${figure}`}
            type="button"
            class="rc-inline"
            onClick={() => onPick(newDraft("sheet", [name], key))}
          >
            <bdi class="rc-cut">{label}</bdi> <b>{figure}</b>
          </button>
        ))}
        {(["move", "pace", "fatigue"] as const).map(
          (key) =>
            character[key] !== undefined && (
              <span key={key} class="rc-muted">
                {t(`ui.short-${key}`, { value: character[key] })}
              </span>
            ),
        )}
      </div>
      <button type="button" title={all} aria-label={all} onClick={() => onPick(newDraft("sheet", [name]))}>
        …
      </button>
    </div>
  );
}
