// The one panel for every roll outside a scene, on the dashboard, in a tray of its own and in a replay.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import { SceneGraphic } from "../graphics/SceneGraphic";
import { useCommands } from "../ui/commands";
import { TextField } from "../ui/fields";
import { Button, Problem, Toggle } from "../ui/kit";
import { Roller } from "../ui/Roller";
import { Step } from "../ui/Step";
import type { CharacterFields } from "../ui/view";
import { VisibilityPicker } from "../ui/visibility";
import { DicePart } from "./DicePart";
import { type Draft, orderOf, type PartProps, type Secrecy, type SetDraft, useAnswer } from "./draft";
import { Recent } from "./Recent";
import { ValuePart } from "./ValuePart";
import type { RollPreview, TrayControls, TrayGraphic } from "./view";

interface RollPanelProps {
  draft: Draft;
  setDraft: SetDraft;
  tray: TrayControls;
  cast: CharacterFields[];
  /** The names of those who are at their phones. */
  seated?: string[];
  /** There is no audience to hide a roll from. */
  alone?: boolean;
  canSave?: boolean;
  /** The latest roll, where no preview shows it. */
  graphic?: TrayGraphic;
  tools?: ComponentChildren;
  /** Given where the panel is opened on request. It then takes the keys at once, which would be shortcuts otherwise. */
  onClose?(): void;
}

export const LatestRoll = ({ graphic }: { graphic: TrayGraphic }): JSX.Element => (
  <div class="rc-roll-result">
    <SceneGraphic graphic={graphic} corner lasting />
  </div>
);

/** Who will see the roll. A line's own words stand in for the switches. */
function useSecrecy({ draft, setDraft }: RollPanelProps): [Secrecy, (changes: Partial<Secrecy>) => void] {
  const { visibility, secret, setSwitches } = useCommands();
  function change(changes: Partial<Secrecy>): void {
    if (draft.once) setDraft({ ...draft, once: { ...draft.once, ...changes } });
    else if (changes.visibility) setSwitches({ tray_visibility: changes.visibility });
    else setSwitches({ secret_rolls: Boolean(changes.secret) });
  }
  return [draft.once ?? { visibility, secret }, change];
}

export function RollPanel(props: RollPanelProps): JSX.Element {
  const { draft, setDraft, tray, cast, seated = [], alone, canSave, graphic, tools, onClose } = props;
  const { send, hold, typing } = useCommands();
  const [secrecy, setSecrecy] = useSecrecy(props);
  const onDice = draft.on === "dice";
  const order = orderOf(draft, secrecy);
  const named =
    draft.value.trim() !== "" && draft.versus?.value !== "" && (onDice || draft.who.some((name) => name.trim()));
  const [answer, fresh] = useAnswer<RollPreview>("preview_roll", onDice && !named ? null : order);
  // What is not filled in yet is no mistake.
  const unfinished = !named || (!draft.difficulty && answer?.box === "difficulty");
  const preview: RollPreview = { ...answer, ...(unfinished && { problem: "", box: "" }) };
  const disabled = !named || (fresh && Boolean(answer?.problem));
  const set = (changes: Partial<Draft>): void => setDraft((before) => ({ ...before, ...changes }));

  const panel = useRef<HTMLElement>(null);
  const focus = (selector: string): boolean => {
    const found = panel.current?.querySelector<HTMLElement>(selector);
    found?.focus({ preventScroll: true });
    return Boolean(found);
  };
  const submit = (): void => panel.current?.querySelector<HTMLElement>(".rc-roller [type=submit]")?.click();
  const [wantsFaces, setWantsFaces] = useState(false);
  useLayoutEffect(() => {
    if (draft.once) setWantsFaces(true);
    else if (onClose && !focus(draft.on === "sheet" ? ".rc-all-values input, .rc-faces input" : "input[name]"))
      panel.current?.focus({ preventScroll: true });
  }, [draft.on, draft.on === "sheet" && draft.value, draft.once]);
  // The boxes for real dice are there only once Python has read what is typed.
  useLayoutEffect(() => {
    if (!wantsFaces || !fresh) return;
    setWantsFaces(false);
    if (!focus(".rc-faces input")) submit();
  }, [wantsFaces, fresh]);
  function rollOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.repeat || !(event.target as HTMLElement).matches("input[name]")) return;
    if (typing) setWantsFaces(named);
    else submit();
  }

  function rolled(): void {
    set({ total: {}, retry: null });
    if (draft.once) onClose?.();
  }
  async function withoutDice(verb: string, args: object, held: boolean): Promise<void> {
    set({ sent: true });
    if ((await send({ do: verb, args, hold: held })).error === undefined) rolled();
  }
  const { total: _, ...asked } = order;
  const open = secrecy.visibility === "public";
  const askable = open && draft.on === "sheet" && draft.who.some((name) => seated.includes(name));
  const action = (
    <Roller
      key={`${draft.who}/${onDice ? preview.notation : draft.value}`}
      label={t(draft.retry ? "ui.retry" : "ui.roll")}
      command={{ do: onDice ? "roll_dice" : "check", args: order }}
      handfuls={preview.handfuls}
      canHold={!alone}
      untypable={preview.untypable}
      disabled={disabled}
      onRoll={() => set({ sent: true })}
      onRolled={rolled}
    >
      {askable && (
        <Button
          icon="phone"
          disabled={disabled || Object.values(draft.total).some(Boolean)}
          onPress={() => withoutDice("ask_check", asked, false)}
        >
          {t("ui.ask-phones")}
        </Button>
      )}
    </Roller>
  );
  const kept = hold ? "held" : secrecy.secret && !onDice ? "secret" : "public";
  const sees = t(`ui.sees-${tray.covered ? "covered" : open ? kept : secrecy.visibility}`);
  const title = t(onDice ? "kind.tray" : "ui.roster-roll");
  const more = (
    <>
      {graphic && <LatestRoll graphic={graphic} />}
      <Recent page={tray} cast={cast} onPick={setDraft} />
    </>
  );
  const box: PartProps["box"] = (name, label, value, change, hint) => (
    <TextField
      key={label}
      {...{ name, label, hint }}
      draft={{ [name]: value }}
      invalid={preview.box === name && value !== ""}
      set={(typed) => set(change(String(typed[name] ?? "")))}
    />
  );
  const part = { draft, set, preview, box, cast };

  return (
    <section ref={panel} class="rc-scene rc-roll-panel" tabIndex={-1} aria-label={title} onKeyDown={rollOnEnter}>
      <div class="rc-box rc-scene-head">
        <header>
          {alone ? (
            <h2 class="rc-spacer">{title}</h2>
          ) : (
            <>
              <VisibilityPicker value={secrecy.visibility} onPick={(visibility) => setSecrecy({ visibility })} />
              {!onDice && (
                <Toggle
                  label={t("ui.secret-difficulty")}
                  checked={secrecy.secret}
                  onSet={(secret) => setSecrecy({ secret })}
                  shortcut="s"
                />
              )}
              <span class="rc-muted rc-spacer" title={sees}>
                {sees}
              </span>
            </>
          )}
          {tools}
        </header>
      </div>
      <div class="rc-panel">
        <Step action={action} more={more}>
          {onDice ? (
            <DicePart {...part} saved={tray.saved} savable={canSave ? order : undefined} />
          ) : (
            <>
              <ValuePart {...part} onRule={(ruling) => withoutDice("check", { ...order, ruling }, hold)} />
              {preview.secondChances && (
                <div class="rc-row">
                  {["pushing", "luck"].map((key) => (
                    <Toggle
                      key={key}
                      label={t(`field.${key}`)}
                      checked={tray.allowed.includes(key)}
                      onSet={(on) => send({ do: "set_stage", args: { [key]: on } })}
                    />
                  ))}
                </div>
              )}
              <Problem message={preview.problem ?? ""} />
            </>
          )}
        </Step>
      </div>
    </section>
  );
}
