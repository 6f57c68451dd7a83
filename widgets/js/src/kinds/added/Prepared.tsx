// The buttons for a scene's prepared rolls and cards.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { useAnswer } from "../../rolls/draft";
import type { RollPreview } from "../../rolls/view";
import { useCommands } from "../../ui/commands";
import { Button, Problem } from "../../ui/kit";
import { Roller } from "../../ui/Roller";
import { Step } from "../../ui/Step";
import type { PreparedView, RollButtons, SceneView } from "../../ui/view";
import { iconOf } from "../../ui/visibility";

/** `who` is null until the roll is picked. */
function RollRow(props: { roll: RollButtons; who: string[] | null; pick(who: string[] | null): void }): JSX.Element {
  const { roll, who, pick } = props;
  const able = roll.rollers.filter(({ problem }) => !problem).map((each) => each.who);
  const all = roll.rollers.filter(({ problem, down }) => !problem && !down).map((each) => each.who);
  const allPicked = who?.join() === all.join();
  const toggled = (name: string): string[] => able.filter((each) => (each === name) !== Boolean(who?.includes(each)));
  return (
    <div class="rc-row">
      <Icon name={iconOf(roll.order)} />
      <span class="rc-spacer">
        <b dir="auto">{roll.name}</b> <span class="rc-muted">{roll.terms}</span>
      </span>
      {roll.rollers.map(({ who: name, chance, problem }) => (
        <Button
          key={name}
          compact
          title={problem || undefined}
          disabled={problem !== ""}
          pressed={Boolean(who?.includes(name))}
          onPress={() => pick(toggled(name))}
        >
          <bdi class="rc-cut">{name}</bdi> {problem ? "–" : chance}
        </Button>
      ))}
      {(all.length > 1 || "dice" in roll.order) && (
        <Button compact pressed={allPicked} onPress={() => pick(allPicked ? null : all)}>
          {t(able.length ? "ui.all-of-them" : "kind.tray")}
        </Button>
      )}
      <Problem message={roll.problem || (able.length ? "" : (roll.rollers[0]?.problem ?? ""))} />
    </div>
  );
}

export function Prepared({ scene, prepared }: { scene: SceneView; prepared: PreparedView }): JSX.Element {
  const { send, visibility, secret } = useCommands();
  const [picked, pick] = useState<{ name: string; who: string[] } | null>(null);
  const own = prepared.rolls.find(({ name }) => name === picked?.name)?.order;
  const onDice = own !== undefined && "dice" in own;
  // Of the roll's own secrecy and the GM's switch, whichever hides more counts.
  // Dice notation has no secret difficulty, so in a secret scene a roll with a target is hidden instead.
  const asked = [own?.visibility, visibility, scene.secret && own?.target && "hidden"];
  const seen = ["silent", "hidden"].find((each) => asked.includes(each)) ?? "public";
  const hidden = !onDice && (secret || scene.secret);
  const rollers = onDice ? {} : picked?.who.length ? { who: picked.who, secret: hidden } : null;
  const order = own && rollers ? { ...own, ...rollers, visibility: seen } : null;
  const [preview] = useAnswer<RollPreview>("preview_roll", order);
  const action = (
    <Roller
      key={JSON.stringify(picked)}
      label={t(order ? "ui.roll" : "ui.pick-rollers")}
      command={{ do: onDice ? "roll_dice" : "check", args: order ?? {} }}
      handfuls={preview?.handfuls}
      disabled={!order}
      onRolled={() => pick(null)}
    >
      <Button
        icon="phone"
        disabled={!order || onDice || seen !== "public"}
        onPress={() => send({ do: "ask_check", args: order ?? {} }).then(({ error }) => error ?? pick(null))}
      >
        {t("ui.ask-phones")}
      </Button>
    </Roller>
  );
  return (
    // The scene's own roll has the main button, until one of these is picked.
    <Step action={prepared.rolls.length > 0 && (order || !scene.choice) && action}>
      <div class="rc-prepared">
        <div class="rc-row" hidden={!prepared.cards.length}>
          {prepared.cards.map(({ name, up, problem }) => (
            <Button
              key={name}
              icon={problem ? "warning" : "picture"}
              compact
              pressed={up}
              title={problem || undefined}
              sends={up ? { do: "hide_card" } : { do: "show_card", args: { name } }}
            >
              <bdi class="rc-cut">{name}</bdi>
            </Button>
          ))}
        </div>
        {prepared.rolls.map((roll) => (
          <RollRow
            key={roll.name}
            roll={roll}
            who={picked?.name === roll.name ? picked.who : null}
            pick={(who) => pick(who && { name: roll.name, who })}
          />
        ))}
        {!prepared.rolls.length && !prepared.cards.length && <p class="rc-muted">{t("ui.none-prepared")}</p>}
        {prepared.latest && <p role="status">{prepared.latest}</p>}
        {order && (seen !== "public" || hidden) && (
          <p class="rc-muted">{t(`ui.sees-${seen === "public" ? "secret" : seen}`)}</p>
        )}
      </div>
    </Step>
  );
}
