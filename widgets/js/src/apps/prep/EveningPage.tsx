import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { useCommands } from "../../ui/commands";
import { type Choice, ChoiceField, TextField } from "../../ui/fields";
import { Badge, Box, Button, CrossButton } from "../../ui/kit";
import { LiveForm } from "./LiveForm";
import type { FormId, PageProps } from "./typing";
import type { Evening, EveningRow } from "./view";

/** A roll's cell for each player. What keeps all its rollers from it is said once, across the row. */
function Cells({ row: { rollers, losses }, players }: { row: EveningRow; players: string[] }): JSX.Element {
  const [first] = rollers;
  if (first && (rollers.every(({ problem }) => problem && problem === first.problem) || !players.includes(first.who)))
    return (
      <td colSpan={players.length} data-look={first.problem && "fail"}>
        {first.problem || [first.who, first.chance, losses[first.who]].filter(Boolean).join(" · ")}
      </td>
    );
  return (
    <>
      {players.map((who) => {
        const own = rollers.find((each) => each.who === who);
        return (
          <td key={who} title={own ? own.problem : t("prep.evening.absent")}>
            {own?.problem ? <Badge tone="fail">{t("air.cannot-roll")}</Badge> : <b>{own?.chance || "–"}</b>}
            <small>{losses[who]}</small>
          </td>
        );
      })}
    </>
  );
}

function RollForm({
  view,
  typing,
  evening,
  place,
  onClose,
}: PageProps & { evening: Evening; place: number; onClose(): void }): JSX.Element {
  const { send } = useCommands();
  const form: FormId = ["change_roll", String(place)];
  const cast = view.vocabulary.cast.map(({ name }): Choice => [name, name]);
  const close = (): void => {
    typing.drop(form);
    onClose();
  };
  const tools = (
    <>
      <Button tone="quiet" compact onPress={() => send({ do: "remove_roll", scene: form[1] }).then(close)}>
        {t("ui.remove")}
      </Button>
      <CrossButton title={t("ui.dismiss")} onPress={close} />
    </>
  );
  return (
    <LiveForm
      form={form}
      typing={typing}
      title={t("prep.evening.roll")}
      tools={tools}
      document={evening.rolls[place] ?? {}}
    >
      {(draft, set) => (
        <div class="rc-fields">
          <TextField {...{ draft, set }} name="name" />
          <ChoiceField {...{ draft, set }} name="value" label={t("prep.evening.value")} choices={evening.values} />
          <ChoiceField {...{ draft, set }} name="difficulty" choices={[["", "–"], ...evening.difficulties]} />
          <TextField
            {...{ draft, set }}
            name="loss"
            label={t("prep.evening.loss")}
            hint={t("prep.evening.loss-example")}
          />
          <ChoiceField {...{ draft, set }} name="who" choices={[["", t("prep.evening.anyone")], ...cast]} />
          <ChoiceField
            {...{ draft, set }}
            name="visibility"
            label={t("ui.visibility")}
            choices={["", "hidden", "silent"].map((key) => [key, t(`ui.visibility-${key || "public"}`)])}
          />
        </div>
      )}
    </LiveForm>
  );
}

export function EveningPage({ view, typing }: PageProps): JSX.Element | null {
  const { send } = useCommands();
  const [place, open] = useState(-1);
  const { evening } = view;
  if (!evening) return null;
  const { groups, totals, rolls } = evening;
  const players = totals.map(([who]) => who);
  const add = (
    <Button icon="plus" compact onPress={() => send({ do: "add_roll" }).then(() => open(rolls.length))}>
      {t("prep.evening.add")}
    </Button>
  );
  return (
    <>
      <Box kind="rc-evening" title={t("field.rolls")} tools={add}>
        <p class="rc-muted">{t("prep.evening.hint")}</p>
        <div hidden={!groups.length}>
          <table>
            <thead>
              <tr>
                <td>{t("prep.evening.total")}</td>
                {totals.map(([who, pools]) => (
                  <th key={who} scope="col">
                    <bdi>{who}</bdi>
                    {pools.map(([loss, value]) => (
                      <small key={loss}>{t("prep.evening.of", { loss, value })}</small>
                    ))}
                  </th>
                ))}
              </tr>
            </thead>
            {groups.map(([name, rows], index) => (
              <tbody key={index}>
                <tr>
                  <th scope="rowgroup" colSpan={players.length + 1}>
                    <h3 dir="auto">{name}</h3>
                  </th>
                </tr>
                {rows.map((row) => (
                  <tr key={row.name}>
                    <th scope="row" class="rc-pick-list">
                      <button
                        type="button"
                        aria-pressed={row.name === rolls[place]?.name}
                        onClick={() => open(rolls.findIndex(({ name }) => name === row.name))}
                      >
                        <bdi>{row.name}</bdi> <small>{row.terms}</small>
                      </button>
                    </th>
                    <Cells row={row} players={players} />
                  </tr>
                ))}
              </tbody>
            ))}
          </table>
        </div>
      </Box>
      {rolls[place]?.value !== undefined && (
        <RollForm key={place} {...{ view, typing, evening, place }} onClose={() => open(-1)} />
      )}
    </>
  );
}
