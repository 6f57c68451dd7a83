import type { JSX } from "preact";
import { isKnown, say, t } from "../../base/text";
import { type Choice, ChoiceField, FlagField, TextField } from "../../ui/fields";
import type { FormProps } from "../../ui/kind";
import { Button, CrossButton } from "../../ui/kit";
import type { Fields } from "../../ui/view";
import { WordedField, type Wording } from "../../ui/worded";
import { LiveForm } from "./LiveForm";
import type { PageProps } from "./typing";

const changed = (list: Fields[], index: number, changes: Fields): Fields[] =>
  list.map((each, at) => (at === index ? { ...each, ...changes } : each));

const without = (list: Fields[], index: number): Fields[] => list.filter((_, at) => at !== index);

const isWhole = (value: unknown): boolean => /^-?\d+$/.test(String(value));

/** Moving one end of a row moves its neighbour's too, so the table keeps covering every total. */
function withRow(rows: Fields[], index: number, changes: Fields): Fields[] {
  const after = changed(rows, index, changes);
  if (isWhole(changes.to)) return changed(after, index + 1, { from: Number(changes.to) + 1 });
  return isWhole(changes.from) ? changed(after, index - 1, { to: Number(changes.from) - 1 }) : after;
}

function withoutRow(rows: Fields[], index: number): Fields[] {
  const { from, to } = rows[index] ?? {};
  return without(index ? changed(rows, index - 1, { to }) : changed(rows, 1, { from }), index);
}

/** The new row takes the last total of the widest one. */
function withNewRow(rows: Fields[]): Fields[] {
  const widths = rows.map(({ from, to }) => Number(to) - Number(from) || 0);
  const index = widths.indexOf(Math.max(...widths));
  const total = Number(rows[index]?.to);
  const after = changed(rows, index, { to: total - 1 });
  after.splice(index + 1, 0, { id: String(Math.random()), from: total, to: total, name: t("prep.new-obstacle") });
  return after;
}

const wayName = (way: Fields): string => (isKnown(`way.${way.key}`) ? t(`way.${way.key}`) : String(way.key));

/** A built-in obstacle is stored under its English name. Once the GM edits that, it is their own. */
const OBSTACLE_NAME: Wording = {
  shown(name) {
    const key = `obstacle.${name.toLowerCase().replace(/[ _]/g, "-")}`;
    return isKnown(key) ? t(key) : name;
  },
  stored: (typed) => typed,
};

function Ways({ draft, set, vocabulary }: FormProps): JSX.Element {
  const ways = (draft.ways ?? []) as Fields[];
  const skills = Object.entries(vocabulary.skills).map(([key, label]): Choice => [key, say(label)]);
  function add(): void {
    let number = ways.length + 1;
    while (ways.some(({ key }) => key === `way-${number}`)) number++;
    set({ ways: [...ways, { key: `way-${number}`, name: t("prep.new-way"), skill: "running", difficulty: 12 }] });
  }
  return (
    <div class="rc-way-rows">
      {ways.map((way, index) => {
        const form = { draft: way, set: (changes: Fields) => set({ ways: changed(ways, index, changes) }) };
        return (
          <fieldset key={index} aria-label={t("prep.way-number", { n: index + 1 })}>
            <TextField {...form} name="name" label={t("prep.way")} hint={wayName(way)} />
            <ChoiceField {...form} name="skill" choices={skills} />
            <TextField {...form} name="difficulty" />
            <TextField {...form} name="modifier" hint="0" />
            <FlagField {...form} name="decisive" label={t("prep.decisive")} />
            <CrossButton
              title={t("ui.remove-one", { name: String(way.name ?? wayName(way)) })}
              onPress={() => set({ ways: without(ways, index) })}
            />
          </fieldset>
        );
      })}
      <div class="rc-row">
        <Button icon="plus" tone="quiet" compact onPress={add}>
          {t("prep.add-way")}
        </Button>
        {!ways.length && <span class="rc-muted">{t("prep.no-ways")}</span>}
      </div>
    </div>
  );
}

export function ObstaclePage({ view, typing }: PageProps): JSX.Element {
  return (
    <LiveForm
      form={["change_rules", "obstacles"]}
      typing={typing}
      title={t("prep.page.obstacles")}
      document={view.rules}
    >
      {(draft, set) => {
        const rows = draft.obstacle as Fields[];
        return (
          <>
            <div class="rc-row">
              <p class="rc-muted rc-spacer">{t("prep.obstacles-hint")}</p>
              <Button icon="plus" compact onPress={() => set({ obstacle: withNewRow(rows) })}>
                {t("prep.add-obstacle")}
              </Button>
            </div>
            <div>
              {rows.map((row, index) => {
                const form = { draft: row, set: (changes: Fields) => set({ obstacle: withRow(rows, index, changes) }) };
                return (
                  <fieldset key={index} class="rc-obstacle" aria-label={t("prep.obstacle", { n: index + 1 })}>
                    <div class="rc-obstacle-head">
                      <TextField {...form} name="from" label={t("prep.from")} />
                      <TextField {...form} name="to" label={t("prep.to")} />
                      <WordedField {...form} name="name" label={t("field.title")} wording={OBSTACLE_NAME} />
                      <TextField {...form} name="setback" label={t("prep.setback")} hint="0" />
                      <CrossButton
                        disabled={rows.length < 2}
                        title={t("ui.remove-one", { name: OBSTACLE_NAME.shown(String(row.name ?? "")) })}
                        onPress={() => set({ obstacle: withoutRow(rows, index) })}
                      />
                    </div>
                    <Ways {...form} vocabulary={view.vocabulary} />
                  </fieldset>
                );
              })}
            </div>
          </>
        );
      }}
    </LiveForm>
  );
}
