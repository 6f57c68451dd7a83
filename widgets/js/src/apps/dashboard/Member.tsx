// One character under Party, with their hit points, pools and values.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { named, signed, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { Portrait } from "../../graphics/Portrait";
import { type Draft, newDraft } from "../../rolls/draft";
import { ValueChips } from "../../rolls/ValueChips";
import { submitWith, useAttempt, useCommands } from "../../ui/commands";
import { Button, CrossButton, Problem, StepButton, TextBox } from "../../ui/kit";
import type { Command } from "../../ui/link";
import { outOf, type Pool, poolsOf, shortLabel } from "../../ui/pools";
import { usePortraitDrop } from "../../ui/portraits";
import type { CharacterFields } from "../../ui/view";
import type { DashboardView } from "./view";

const LOSSES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12];

interface PoolProps {
  who: string;
  pool: Pool;
}

const adjust = ({ who, pool }: PoolProps, by: number | string): Command => ({
  do: "adjust",
  args: { who, pool: pool.key, by },
});

/** More than a point at a time: a loss by one click, or any amount typed. */
function Amounts({ onClose, ...own }: PoolProps & { onClose(): void }): JSX.Element {
  const [problem, attempt] = useAttempt();
  const [typed, setTyped] = useState("");
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    form.current?.querySelector("input")?.focus({ preventScroll: true });
    form.current?.scrollIntoView({ block: "nearest" });
  }, []);
  async function apply(by: number | string): Promise<void> {
    if (await attempt(adjust(own, by))) onClose();
  }
  // Python reads what was typed. A sign of its own stands.
  const applyTyped = (sign: string): Promise<void> => apply(typed.trim().replace(/^(?=\d+$)/, sign));
  return (
    <form
      ref={form}
      class="rc-amounts"
      data-keys
      aria-label={named(own.who, own.pool.label)}
      onSubmit={submitWith(() => applyTyped("-"))}
    >
      {LOSSES.map((loss) => (
        <Button key={loss} compact onPress={() => apply(-loss)}>
          {signed(-loss)}
        </Button>
      ))}
      <div class="rc-inline">
        <TextBox aria-label={t("field.by")} value={typed} onType={setTyped} />
        <Button compact submit>
          {t("ui.lose")}
        </Button>
        <Button compact onPress={() => applyTyped("+")}>
          {t("ui.gain")}
        </Button>
        <CrossButton title={t("ui.close")} shortcut="Escape" onPress={onClose} />
      </div>
      <Problem message={problem} />
    </form>
  );
}

interface CounterProps extends PoolProps {
  open: boolean;
  onOpen(): void;
  onRoll?(): void;
}

function Counter({ open, onOpen, onRoll, ...own }: CounterProps): JSX.Element {
  const { send } = useCommands();
  const { label, now, most } = own.pool;
  const what = named(own.who, label);
  const step = (by: number): void => void send(adjust(own, by), { repeatable: true });
  return (
    <span class="rc-inline rc-counter" data-empty={now === 0} style={{ "--rc-left": most ? now / most : 0 }}>
      {onRoll ? (
        <button type="button" class="rc-inline rc-pool-roll" title={t("ui.roll-pool", { what })} onClick={onRoll}>
          <Icon name="die" size={13} />
          <bdi class="rc-cut rc-spacer">{shortLabel(own.pool.key)}</bdi>
        </button>
      ) : (
        <bdi class="rc-cut rc-spacer" title={label}>
          {label}
        </bdi>
      )}
      <StepButton by={-1} what={what} onStep={step} />
      <button type="button" aria-expanded={open} aria-label={`${what} ${outOf(own.pool)}`} onClick={onOpen}>
        <b>{now}</b>
        {most !== undefined && `/${most}`}
      </button>
      <StepButton by={1} what={what} onStep={step} />
    </span>
  );
}

interface MemberProps {
  view: DashboardView;
  character: CharacterFields;
  onRoll(draft: Draft): void;
  onEdit(character: CharacterFields): void;
}

/** The name shares a row with the first pool. */
export function Member({ view, character, onRoll, onEdit }: MemberProps): JSX.Element {
  const { send } = useCommands();
  const who = character.name;
  const drop = usePortraitDrop(who, (portrait) => send({ do: "give_portrait", args: { who, portrait } }));
  const [opened, open] = useState<string | null>(null);
  const pools = poolsOf(character);
  const pool = pools.find(({ key }) => key === opened);
  return (
    <li data-player={Boolean(character.player)} {...drop}>
      <section class="rc-counters">
        <div class="rc-inline">
          <Portrait name={who} size={24} />
          <bdi class="rc-two-lines rc-spacer" title={who}>
            {who}
          </bdi>
          <Button
            icon="edit"
            tone="quiet"
            compact
            title={t("ui.edit-one", { name: who })}
            onPress={() => onEdit(character)}
          />
        </div>
        {pools.map((each) => (
          <Counter
            key={each.key}
            who={who}
            pool={each}
            open={each === pool}
            onOpen={() => open(each === pool ? null : each.key)}
            onRoll={each.key === "hp" ? undefined : () => onRoll(newDraft("sheet", [who], each.key))}
          />
        ))}
        {pool && <Amounts key={pool.key} who={who} pool={pool} onClose={() => open(null)} />}
      </section>
      <ValueChips {...view} character={character} used={view.tray.used[who]} onPick={onRoll} />
    </li>
  );
}
