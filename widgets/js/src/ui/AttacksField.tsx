import type { JSX } from "preact";
import { t } from "../base/text";
import { Group } from "./fields";
import type { FormProps } from "./kind";
import { Button, CrossButton, TextBox } from "./kit";
import type { Fields } from "./view";

const PARTS = { name: "field.name", value: "attack.value", damage: "field.damage" };

export function AttacksField({ draft, set, vocabulary }: FormProps): JSX.Element {
  const attacks = (draft.attacks ?? []) as Fields[];
  const put = (at: number, ...attack: Fields[]): void =>
    set({ attacks: [...attacks.slice(0, at), ...attack, ...attacks.slice(at + 1)] });
  const name = `${t("attack.unnamed")} ${attacks.length + 1}`;
  const value = vocabulary.defaults.system === "d100" ? "brawl" : vocabulary.defaults.skill;
  return (
    <Group label={t("field.attacks")}>
      {attacks.map((attack, at) => (
        <span key={at} class="rc-chip rc-attack">
          {Object.entries(PARTS).map(([part, label]) => (
            <TextBox
              key={part}
              aria-label={`${t(label)} (${t("attack.place", { number: at + 1 })})`}
              title={t(label)}
              placeholder={t(label)}
              value={String(attack[part])}
              onType={(typed) => put(at, { ...attack, [part]: typed })}
            />
          ))}
          <CrossButton title={t("ui.remove-one", { name: String(attack.name) })} onPress={() => put(at)} />
        </span>
      ))}
      <Button icon="plus" onPress={() => put(attacks.length, { name, value, damage: "1d4" })}>
        {t("attack.unnamed")}
      </Button>
    </Group>
  );
}
