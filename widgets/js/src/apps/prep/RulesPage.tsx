import type { JSX } from "preact";
import { say, t } from "../../base/text";
import { type Choice, ChoiceField, FlagField, NumbersField, TextField } from "../../ui/fields";
import { DownloadButton } from "../../ui/files";
import type { FormProps } from "../../ui/kind";
import { valueLabel } from "../../ui/pools";
import type { Fields } from "../../ui/view";
import { LiveForm } from "./LiveForm";
import type { PageProps } from "./typing";
import type { SystemChoices } from "./view";

type RuleProps = FormProps & SystemChoices;

function System({ systems, ...form }: RuleProps): JSX.Element {
  return (
    <div class="rc-stack">
      <ChoiceField {...form} name="system" choices={systems} />
      <p class="rc-muted">{t("prep.system-hint")}</p>
    </div>
  );
}

function Ladder({ draft, set, rungs, levels }: RuleProps): JSX.Element {
  const ladder = draft.ladder as Fields;
  const Rung = levels.length ? ChoiceField : TextField;
  return (
    <div class={levels.length ? "rc-fields" : "rc-fields rc-short-fields"}>
      {Object.entries(rungs).map(([rung, label]) => (
        <Rung
          key={rung}
          name={rung}
          label={label}
          choices={levels}
          draft={ladder}
          set={(change) => set({ ladder: { ...ladder, [rung]: change[rung] ?? "" } })}
        />
      ))}
    </div>
  );
}

function BaseValues(form: FormProps): JSX.Element {
  const choices = Object.keys(form.vocabulary.defaults.percent).map((key): Choice => [key, valueLabel(key)]);
  return <NumbersField {...form} name="percent" open initial={1} choices={choices} />;
}

function Terrains({ draft, set, vocabulary, builtInTerrains }: RuleProps): JSX.Element {
  const terrains = draft.terrains as Record<string, Fields>;
  const all = Object.entries(terrains);
  const withSights = (sights: Fields): Fields =>
    Object.fromEntries(
      Object.entries(sights).map(([key, sight]) => [key, { ...(terrains[key] ?? { name: key }), sight }]),
    );
  return (
    <NumbersField
      name="terrains"
      draft={{ terrains: Object.fromEntries(all.map(([key, { sight }]) => [key, sight])) }}
      set={(change) => set({ terrains: withSights(change.terrains as Fields) })}
      choices={all.map(([key, { name }]) => [key, String(name ?? say(vocabulary.terrains[key]?.name ?? key))])}
      initial={40}
      unit={t("unit.m")}
      kept={builtInTerrains}
      open
    />
  );
}

function House({ draft, set }: FormProps): JSX.Element {
  // An empty box is a slip, not a wish for the usual value.
  const typed = (change: Fields): void =>
    set(Object.fromEntries(Object.entries(change).map(([key, value]) => [key, value ?? ""])));
  const form = { draft, set: typed };
  return (
    <div class="rc-fields">
      <TextField {...form} name="pace" />
      <TextField {...form} name="fatigue" />
      <TextField {...form} name="dice_per_point" label={t("prep.rule.dice_per_point")} />
      <TextField {...form} name="dice_cap" label={t("prep.rule.dice_cap")} />
      <ChoiceField
        {...form}
        name="tiebreak"
        choices={["level", "value"].map((key) => [key, t(`ui.tiebreak-${key}`)])}
      />
      <TextField {...form} name="hp_cost" />
      <TextField {...form} name="stunt" />
      <FlagField {...form} name="spending" />
      <FlagField {...form} name="pushing" />
      <FlagField {...form} name="luck" />
    </div>
  );
}

export const RULE_FORMS = { system: System, ladder: Ladder, terrains: Terrains, house: House, percent: BaseValues };

export function RulesPage({ view, typing }: PageProps): JSX.Element {
  const { vocabulary, systemChoices } = view;
  return (
    <>
      <div class="rc-row">
        <DownloadButton asks={{ do: "rule_card" }}>{t("card.download")}</DownloadButton>
        <span class="rc-muted">{t("card.download-hint")}</span>
      </div>
      {Object.entries(RULE_FORMS).map(
        ([part, Inputs]) =>
          (part !== "percent" || systemChoices.levels.length > 0) && (
            <LiveForm
              key={part}
              form={["change_rules", part]}
              typing={typing}
              title={t(`prep.${part}`)}
              document={view.rules}
            >
              {(draft, set) => <Inputs {...{ draft, set, vocabulary }} {...systemChoices} />}
            </LiveForm>
          ),
      )}
    </>
  );
}
