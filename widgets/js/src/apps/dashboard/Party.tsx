import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { type Draft, fromOrder, newDraft } from "../../rolls/draft";
import { TypedLine } from "../../rolls/TypedLine";
import { Box, Button } from "../../ui/kit";
import type { CharacterFields, Fields } from "../../ui/view";
import { Member } from "./Member";
import type { DashboardView } from "./view";

interface PartyProps {
  view: DashboardView;
  onRoll(draft: Draft): void;
  onEdit(character?: CharacterFields): void;
  onImport(): void;
}

/** The players, then the others in the open scene, then on request the rest of the cast. Only the list scrolls. */
export function Party({ view, onRoll, onEdit, onImport }: PartyProps): JSX.Element {
  const [all, setAll] = useState(false);
  const { vocabulary, tray, standing } = view;
  const [cast, inScene] = [vocabulary.cast, view.scene?.cast ?? []];
  const players = cast.filter(({ player }) => player);
  const present = cast.filter(({ name, player }) => !player && inScene.includes(name));
  const absent = cast.filter(({ name, player }) => !player && !inScene.includes(name));
  const atHand = players.length + present.length > 0;
  const byHand = (order: Fields): void =>
    onRoll({ ...fromOrder(order), once: { visibility: String(order.visibility), secret: Boolean(order.secret) } });
  const member = (character: CharacterFields): JSX.Element => (
    <Member key={character.name} {...{ view, character, onRoll, onEdit }} />
  );
  const tools = (
    <>
      <TypedLine covered={tray.covered} onRealDice={byHand} />
      <Button icon="upload" tone="quiet" compact title={t("ui.import")} onPress={onImport} />
      <Button icon="plus" tone="quiet" compact title={t("ui.character")} onPress={() => onEdit()} />
    </>
  );
  return (
    <Box kind="rc-party" title={t("ui.party")} tools={tools}>
      <div class="rc-wrap rc-roll-starts">
        <Button compact disabled={!standing.length} onPress={() => onRoll(newDraft("sheet", standing))}>
          {t("ui.everyone-rolls")}
        </Button>
        <Button compact onPress={() => onRoll(newDraft("number"))}>
          {t("ui.stranger")}
        </Button>
      </div>
      {!cast.length && <p class="rc-muted">{t("ui.no-cast")}</p>}
      <ul style={{ "--rc-players": Math.max(3, players.length) }} class="rc-people" aria-label={t("ui.roster")}>
        {players.map(member)}
        {present.length > 0 && <li class="rc-people-heading">{t("ui.in-scene")}</li>}
        {present.map(member)}
        {atHand && absent.length > 0 && (
          <li class="rc-people-heading">
            <Button tone="quiet" compact onPress={() => setAll(!all)}>
              {all ? t("ui.scene-cast") : t("ui.whole-cast", { count: cast.length })}
            </Button>
          </li>
        )}
        {(all || !atHand) && absent.map(member)}
      </ul>
    </Box>
  );
}
