import type { JSX } from "preact";
import { keysUnder, t } from "../../base/text";
import { type Choice, ChoiceField, FlagField, NamesField, TextField } from "../../ui/fields";
import type { FormProps } from "../../ui/kind";
import type { Fields } from "../../ui/view";
import { SIDES } from "./pieces";

const namesIn = (value: unknown): string[] => [value ?? []].flat() as string[];

/** The file lets `mode` and `move` be one value or one a side. The form always shows both sides. */
const bySide = (value: unknown): Fields =>
  (value && typeof value === "object" ? value : { hunters: value, quarry: value }) as Fields;

const riders = (draft: Fields, side: string): string[] =>
  (bySide(draft.mode)[side] ?? "foot") === "foot" ? [] : namesIn(draft[side]);

const choicesOf = (field: string): Choice[] => keysUnder(`ui.${field}-`).map((key) => [key, t(`ui.${field}-${key}`)]);

function Travel({ draft, set, side }: FormProps & { side: string }): JSX.Element {
  const own = (name: string, usual?: string): Omit<FormProps, "vocabulary"> & { name: string } => ({
    name: side,
    draft: { [side]: bySide(draft[name])[side] ?? usual },
    set(changes) {
      const given = Object.entries({ ...bySide(draft[name]), ...changes }).filter(([, each]) => each != null);
      set({ [name]: Object.fromEntries(given) });
    },
  });
  const members = riders(draft, side);
  const others = namesIn(draft.driver).filter((name) => !members.includes(name));
  return (
    <>
      <ChoiceField {...own("mode", "foot")} label={t(`ui.${side}-travel`)} choices={choicesOf("mode")} />
      <TextField {...own("move")} label={t(`ui.${side}-vehicle`)} hint={t("ui.their-own")} />
      {members.length > 0 && (
        <ChoiceField
          name="driver"
          label={t(`ui.${side}-driver`)}
          draft={{ driver: namesIn(draft.driver).find((name) => members.includes(name)) }}
          set={({ driver }) => set({ driver: driver ? [...others, driver] : others })}
          choices={[["", t("ui.no-driver")], ...members.map((name): Choice => [name, name])]}
        />
      )}
    </>
  );
}

export function Form(given: FormProps): JSX.Element {
  const { draft, vocabulary } = given;
  /** A driver steps down on leaving the side or the vehicle, and only the quarry can stay. */
  function set(changes: Fields): void {
    const next = { ...draft, ...changes };
    const allowed = { driver: SIDES.flatMap((side) => riders(next, side)), stays: namesIn(next.quarry) };
    const shortened = Object.entries(allowed).flatMap(([name, among]) => {
      const kept = namesIn(next[name]).filter((each) => among.includes(each));
      return kept.length < namesIn(next[name]).length ? [[name, kept]] : [];
    });
    given.set({ ...changes, ...Object.fromEntries(shortened) });
  }
  const [form, { cast, defaults }] = [{ draft, vocabulary, set }, vocabulary];
  const free = cast
    .map(({ name }) => name)
    .filter((name) => !SIDES.some((side) => namesIn(draft[side]).includes(name)));
  const sides = SIDES.map((side): Choice => [side, t(`side.${side}`)]);
  const tiebreak = t("ui.default", { value: t(`ui.tiebreak-${defaults.tiebreak}`) });
  return (
    <>
      <NamesField {...form} name="hunters" choices={free} />
      <NamesField {...form} name="quarry" choices={free} />
      <NamesField {...form} name="stays" choices={namesIn(draft.quarry)} />
      <Travel {...form} side="hunters" />
      <Travel {...form} side="quarry" />
      <ChoiceField {...form} name="players" choices={[["", t("ui.from-cast")], ...sides]} />
      <ChoiceField {...form} name="tiebreak" choices={[["", tiebreak], ...choicesOf("tiebreak")]} />
      <TextField {...form} name="hp_cost" fallback={defaults.hp_cost} />
      <TextField {...form} name="stunt" fallback={defaults.stunt} />
      <ChoiceField {...form} name="ties" choices={[["", t("ui.best-play")], ...choicesOf("ties")]} />
      <ChoiceField {...form} draft={{ paying: draft.paying ?? "roller" }} name="paying" choices={choicesOf("paying")} />
      <TextField {...form} name="hp_budget" hint={t("ui.no-limit")} />
      <FlagField {...form} name="spending" fallback={defaults.spending} />
    </>
  );
}
