// The GM's panel: a row for each fighter, with the odds of hitting them.
import type { Kit, Script } from "../script";
import type { FightControls, FighterRow, FightGraphic } from "./view";

type Controls = Required<Pick<Script<FightGraphic, FightControls>, "Panel" | "WhileHeld">>;

export function controlsWith(kit: Kit): Controls {
  const { Portrait, percent, t, useState } = kit;
  const Damage: Controls["WhileHeld"] = ({ controls: { damage }, act, ui }) =>
    damage !== null && (
      <div class="rc-row">
        {t("fight.damage-label")}
        <ui.Stepper
          label={t("fight.damage-label")}
          value={damage}
          least={0}
          onSet={(amount) => act("set_damage", { amount })}
        />
      </div>
    );

  const Panel: Controls["Panel"] = ({ view, controls, choice, cast, fields, act, change, ui }) => {
    const { Button, Entry, Roll, Segmented, Select, Step, Stepper } = ui;
    const [aim, setAim] = useState({ by: "", attack: "", target: "", step: 0 });
    if (!choice) return <p>{view.told}</p>;
    // An attack stays picked for the turn, and a target for one blow.
    const attack = aim.by === choice.who ? aim.attack : "";
    const target = aim.by === choice.who && aim.step === view.step ? aim.target : "";
    const pick = (changes: object) => setAim({ by: choice.who, attack, target, step: view.step, ...changes });
    const weapon = controls.attacks.find(([key]) => key === attack)?.[0] ?? controls.attacks[0]?.[0] ?? "";
    const blowAt = (name: string) => choice.options.find(({ args }) => args.attack === weapon && args.target === name);
    const [blow, ordering] = [blowAt(target), choice.what === "order"];
    const outsiders = cast.filter((name) => !view.fighters.some((each) => each.name === name));

    function row({ name: who, hp, down, skipped, score, guard, reply, replies }: FighterRow, place: number) {
      const chance = blowAt(who)?.chance;
      const tag = view.fighters.find(({ name }) => name === who)?.tag ?? "";
      const arrow = (icon: string, by: number) => (
        <Button
          icon={icon}
          tone="quiet"
          compact
          title={t(`fight.${icon}`, { who })}
          disabled={!controls.rows[place + by]}
          onPress={() => act("move", { who, place: place + by + 1 })}
        />
      );
      return (
        <div key={who} class="fight-row" data-turn={who === choice?.who} data-skipped={skipped} data-down={down}>
          <Button
            icon="open"
            tone="quiet"
            compact
            title={t("fight.give-turn", { who })}
            disabled={ordering}
            onPress={() => act("next_turn", { who })}
          />
          <span class="rc-muted">{score}</span>
          <Button
            compact
            title={t("fight.aim", { who })}
            pressed={blow !== undefined && who === target}
            disabled={chance === undefined}
            onPress={() => pick({ target: who })}
          >
            <Portrait name={who} size={22} />
            <bdi class="rc-cut">{who}</bdi>
            {typeof chance === "number" && percent(chance)}
          </Button>
          <span class="rc-cut" title={guard}>
            <b>{hp && t("fight.hp", { value: hp })}</b> <span class="rc-muted">{guard}</span>
          </span>
          {replies.length > 1 && (
            <Select
              label={t("fight.reply-of", { who })}
              value={reply}
              choices={replies}
              onPick={(picked) => act("set_reply", { who, reply: picked })}
            />
          )}
          <Entry
            label={t("fight.tag-of", { who })}
            hint={t("fight.tag")}
            value={tag}
            size={9}
            onCommit={(words) => act("tag", { who, words })}
          />
          {arrow("earlier", -1)}
          {arrow("later", 1)}
          <Button
            compact
            tone={down && !skipped ? "danger" : "quiet"}
            pressed={skipped}
            onPress={() => act("skip", { who, skipped: !skipped })}
          >
            {t("fight.skip")}
          </Button>
        </div>
      );
    }

    const action = ordering ? (
      <Roll option={choice.options[0]} />
    ) : (
      <Roll
        option={blow}
        label={blow ? t("fight.strike", { chance: percent(blow.chance ?? 0) }) : t("fight.pick-target")}
      >
        <Button icon="way" onPress={() => act("next_turn")}>
          {t("fight.next")}
        </Button>
      </Roll>
    );
    return (
      <Step action={action}>
        <div class="rc-row fight-terms" hidden={ordering}>
          <Segmented
            label={t("fight.attack-label")}
            value={weapon}
            options={controls.attacks.map(([value, label]) => ({ value, label }))}
            onPick={(picked) => pick({ attack: picked })}
          />
          {t("fight.bonus")}
          <Stepper label={t("fight.bonus")} value={controls.bonus} onSet={(count) => act("set_bonus", { count })} />
          <span class="rc-spacer" />
          {controls.verdict}
          <Damage controls={controls} act={act} ui={ui} />
        </div>
        <div>{controls.rows.map(row)}</div>
        <div class="rc-row fight-terms">
          {view.fighters
            .filter(({ state }) => state === "late")
            .map(({ name: who }) => (
              <Button key={who} icon="plus" compact onPress={() => act("join", { who })}>
                {t("fight.join", { who })}
              </Button>
            ))}
          {outsiders.length > 0 && (
            <Select
              key={outsiders.length}
              label={t("fight.add")}
              value=""
              choices={[["", t("fight.add")], ...outsiders.map((name): [string, string] => [name, name])]}
              onPick={(name) => change({ fighters: [...(fields.fighters as string[]), name] })}
            />
          )}
          <span class="rc-spacer" />
          <Button compact onPress={() => act("end")}>
            {t("fight.end")}
          </Button>
        </div>
      </Step>
    );
  };
  return { Panel, WhileHeld: Damage };
}
