// The end of an evening: carrying it over into next week's file, or starting again.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { useAnswer } from "../../rolls/draft";
import { useCommands, useReply } from "../../ui/commands";
import { Field } from "../../ui/fields";
import { Badge, Box, Button, Confirm, Problem, TextBox, Toggle } from "../../ui/kit";
import type { CarriedChange, CarryPreview, DashboardView } from "./view";

function Change({ what, before, after, clash }: CarriedChange): JSX.Element {
  return (
    <>
      <bdi>{what}</bdi> <span class="rc-muted">{before === null ? after : t("ui.from-to", { before, after })}</span>{" "}
      {clash && <Badge>{t("ui.prepared-otherwise")}</Badge>}
    </>
  );
}

export function NextWeek({ view }: { view: DashboardView }): JSX.Element {
  const { ask } = useCommands();
  const [files] = useAnswer<[usual: string, others: string[]]>("next_week_files", {});
  const [typed, setName] = useState<string>();
  const [name, others] = [typed ?? files?.[0], files?.[1] ?? []];
  const look = (name: string) => ask({ do: "next_week", args: { name } }, { repeatable: true });
  const [shown, setShown] = useReply(name, typed !== undefined, look, [view.vocabulary, view.tray]);
  // By what each change says, so that a tick outlasts a new preview and never passes to another change.
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const preview = shown?.answer as CarryPreview | undefined;
  const tickOf = ({ group, what, before, after }: CarriedChange): string =>
    JSON.stringify([shown?.to, group, what, before, after]);
  const isTaken = (change: CarriedChange): boolean => ticks[tickOf(change)] ?? !(change.clash || change.optional);
  const ready = preview && !preview.written && shown?.to === name;
  const changes = preview?.changes ?? [];
  // What would be replaced comes first, where it is seen without scrolling.
  const groups = new Set([...changes.filter(({ before }) => before !== null), ...changes].map(({ group }) => group));
  async function write(): Promise<void> {
    if (!ready || !shown) return;
    const took = changes.flatMap((change, index) => (isTaken(change) ? [index] : []));
    const reply = await ask({ do: "next_week", args: { name, token: preview.token, took } });
    setShown({ answer: preview, ...reply, to: shown.to });
  }
  return (
    <Box kind="rc-next-week">
      <p class="rc-muted">{t("ui.next-week-hint")}</p>
      <Field label={t("ui.next-file")}>
        <TextBox spellcheck={false} value={name ?? ""} onType={setName} />
      </Field>
      {!preview && <Problem message={shown?.error ?? ""} />}
      {others.length > 0 && (
        <div class="rc-row">
          <span class="rc-muted">{t("ui.or-prepared")}</span>
          {others.map((other) => (
            <Button key={other} compact pressed={other === name} onPress={() => setName(other)}>
              {other}
            </Button>
          ))}
        </div>
      )}
      {preview && <b role="status">{preview.title}</b>}
      {!preview?.written &&
        [...groups].map((group) => (
          <fieldset key={group}>
            <legend>{group}</legend>
            {changes
              .filter((change) => change.group === group)
              .map((change) => (
                <Toggle
                  key={tickOf(change)}
                  label={<Change {...change} />}
                  checked={isTaken(change)}
                  onSet={(on) => setTicks({ ...ticks, [tickOf(change)]: on })}
                />
              ))}
          </fieldset>
        ))}
      <footer>
        {preview?.notes.map((note) => (
          <p key={note} class="rc-warning">
            {note}
          </p>
        ))}
        {preview && <Problem message={shown?.error ?? ""} />}
        {!preview?.written && (
          <Button tone="primary" disabled={!ready || !(preview.copies || changes.some(isTaken))} onPress={write}>
            {t("ui.carry-over")}
          </Button>
        )}
      </footer>
    </Box>
  );
}

function Dropped({ saved }: { saved: boolean }): JSX.Element {
  const [lines] = useAnswer<string[]>("dropped", {});
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.closest("[role=alert]")?.scrollIntoView({ block: "nearest" });
  }, [lines]);
  return (
    <div ref={box} class="rc-column rc-new-game">
      {t(saved ? "ui.new-game-question" : "ui.new-game-in-memory")}
      {lines && lines.length > 0 && (
        <>
          <b>{t("ui.drops")}</b>
          <ul>
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          {t("ui.drops-hint")}
        </>
      )}
    </div>
  );
}

export function NewGame({ view }: { view: DashboardView }): JSX.Element {
  const question = <Dropped saved={view.journal !== null} />;
  return (
    <Confirm compact icon="again" question={question} sends={{ do: "new_game" }}>
      {t("ui.new-game")}
    </Confirm>
  );
}
