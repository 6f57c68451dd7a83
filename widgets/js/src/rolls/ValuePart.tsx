// The roll panel's part for a value: who rolls, on what, and against what. Python describes each dice system.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { named, notation, t } from "../base/text";
import { type Choice, ChoiceField, NamesField, Select } from "../ui/fields";
import { Badge, Button, Segmented } from "../ui/kit";
import type { Fields } from "../ui/view";
import { type Draft, newDraft, type PartProps } from "./draft";
import type { Ladder, Pickable, RollOption, RollPreview } from "./view";

const MOST_SEGMENTS = 5;

const plain = (words: string): string => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Every value of a sheet, however long. Typing narrows them down, and Enter takes the first. */
function Values({ values, onPick }: { values: Pickable[]; onPick(value: Pickable): void }): JSX.Element {
  const [typed, setTyped] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const place = (each: Pickable): number => plain(`${each.label} ${each.key}`).indexOf(plain(typed.trim()));
  const found = values
    .filter((each) => place(each) >= 0)
    .sort((one, other) => Number(place(one) > 0) - Number(place(other) > 0));
  return (
    <div class="rc-row rc-values rc-all-values">
      <input
        ref={input}
        class="rc-input"
        aria-label={t("ui.find-value")}
        placeholder={t("ui.find-value")}
        aria-invalid={typed !== "" && !found.length}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && found[0] && onPick(found[0])}
      />
      {found.map((each) => (
        <button key={each.key} type="button" class="rc-inline" onClick={() => onPick(each)}>
          <bdi class="rc-cut">{each.label}</bdi> <b>{each.figure}</b>
        </button>
      ))}
      {typed && !found.length && <span class="rc-muted">{t("ui.no-value-found")}</span>}
    </div>
  );
}

/** Who rolls against the one roller, and on what. */
function Opponent({ draft, set, preview, cast }: PartProps): JSX.Element {
  const { versus } = draft;
  const who = String(versus?.who ?? "");
  const names = new Set([...cast.map(({ name }) => name), who].filter((name) => name && name !== draft.who[0]));
  const extra = preview.options?.find(({ key }) => key === "bonus");
  const values = (preview.versusValues ?? []).map(({ key, label, figure }): Choice => [key, `${label} ${figure}`]);
  const form = {
    draft: { ...versus, who, bonus: versus?.bonus || "" },
    set: (changes: Fields) => set({ versus: { ...versus, ...changes } }),
  };
  return (
    <>
      <ChoiceField
        name="who"
        label={t("ui.opponent")}
        draft={{ who }}
        choices={[["", "–"], ...[...names].map((name): Choice => [name, name])]}
        set={({ who }) => set({ versus: who ? { who: [who], value: "" } : undefined, retry: null })}
      />
      {versus && <ChoiceField {...form} name="value" label={t("ui.opponent-value")} choices={values} />}
      {versus && extra && (
        <ChoiceField {...form} name="bonus" label={named(who, extra.label)} choices={extra.choices} />
      )}
    </>
  );
}

/** Another system has other options. */
const withDifficulty = (preview: RollPreview, { system }: Ladder, difficulty: string): Partial<Draft> =>
  system === preview.system ? { difficulty } : { difficulty, options: {} };

function Rungs({ ladder, draft, set, preview }: PartProps & { ladder: Ladder }): JSX.Element {
  const name = notation(ladder.system);
  return (
    <div class="rc-inline rc-rungs">
      {preview.ladders?.[1] && <span class="rc-muted">{name}</span>}
      <Segmented
        label={name}
        value={ladder.system === preview.system ? draft.difficulty || preview.rung : null}
        options={ladder.rungs.map(({ key, label, figure }) => ({
          value: key,
          label: [`${label} `, <b key={key}>{figure}</b>],
        }))}
        onPick={(key) => set(withDifficulty(preview, ladder, key === draft.difficulty ? "" : (key ?? "")))}
      />
    </div>
  );
}

function Option({ option, draft, set, box }: PartProps & { option: RollOption }): JSX.Element {
  const { key, label, choices } = option;
  const value = draft.options[key] ?? "";
  const change = (picked: string): Partial<Draft> => ({ options: { ...draft.options, [key]: picked } });
  if (!choices.length) return box(key, label, value, change, "0");
  const picker = { label, value, onPick: (picked: string) => set(change(picked)) };
  return (
    <div class="rc-field">
      <span>{label}</span>
      {choices.length > MOST_SEGMENTS ? (
        <Select {...picker} choices={choices} />
      ) : (
        <Segmented {...picker} options={choices.map(([value, label]) => ({ value, label }))} />
      )}
    </div>
  );
}

function Terms({ onRule, ...part }: PartProps & { onRule(outcome: string): void }): JSX.Element {
  const { draft, preview, box } = part;
  const { ladders = [], options = [] } = preview;
  const numbered = ladders.find((each) => each.numbered);
  const own = ladders.some(({ rungs }) => rungs.some(({ key }) => key === draft.difficulty)) ? "" : draft.difficulty;
  const told = (name: string): JSX.Element => {
    const label = draft.who.length > 1 ? t("ui.told-by", { name }) : t("ui.told-total");
    return box("total", label, draft.total[name] ?? "", (typed) => ({ total: { ...draft.total, [name]: typed } }));
  };
  return (
    <>
      {ladders.map((ladder) => (
        <Rungs key={ladder.system} ladder={ladder} {...part} />
      ))}
      {draft.versus && <b>{preview.chance}</b>}
      <div class="rc-wrap rc-roll-options">
        {numbered &&
          box(
            "difficulty",
            numbered.numbered,
            own,
            (typed) => withDifficulty(preview, numbered, typed),
            notation("9+1d6"),
          )}
        {numbered && own && <b>{preview.chance}</b>}
        {options.map((option) => (
          <Option key={option.key} option={option} {...part} />
        ))}
        {box("loss", t("field.loss"), draft.loss, (loss) => ({ loss }), notation("1/1d6"))}
        {box("label", t("ui.tray-label"), draft.label, (label) => ({ label }))}
        <details>
          <summary>{t("ui.without-dice")}</summary>
          <div class="rc-wrap">
            {preview.told !== false && draft.who.map(told)}
            {["pass", "fail"].map((outcome) => (
              <Button key={outcome} icon={outcome} onPress={() => onRule(outcome)}>
                {t(`ui.rule-${outcome}`)}
              </Button>
            ))}
          </div>
        </details>
      </div>
    </>
  );
}

export function ValuePart(props: PartProps & { onRule(outcome: string): void }): JSX.Element {
  const { draft, set, preview, box, cast } = props;
  const { values = [], tries = 1 } = preview;
  const [onSheet, chosen] = [draft.on === "sheet", values.find((each) => each.key === draft.value)];
  return (
    <>
      <div class="rc-row rc-rollers">
        {onSheet ? (
          <NamesField
            name="who"
            draft={{ ...draft }}
            set={set}
            choices={cast.map(({ name }) => name)}
            adding={t("ui.add-roller")}
          />
        ) : (
          <>
            {box("who", t("field.title"), draft.who.join(", "), (name) => ({ who: [name], retry: null }))}
            {box("value", t("ui.stranger-number"), draft.value, (value) => ({ value, retry: null }))}
          </>
        )}
        {onSheet && draft.value && (
          <Button icon="list" title={t("ui.other-value")} onPress={() => set({ value: "", retry: null })}>
            {chosen ? `${chosen.label} ${chosen.figure}` : "…"}
          </Button>
        )}
        {draft.value && (draft.who.length === 1 || draft.versus) && <Opponent {...props} />}
        {tries > 1 && <Badge>{t("air.try", { n: tries })}</Badge>}
      </div>
      {onSheet && !draft.value ? (
        <Values values={values} onPick={({ key }) => set(newDraft("sheet", draft.who, key))} />
      ) : (
        <Terms {...props} />
      )}
    </>
  );
}
