import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { useLook } from "../../graphics/look";
import { Scaled } from "../../graphics/Scaled";
import { STAGE } from "../../graphics/SceneGraphic";
import { CornerCard, ScreenCard } from "../../show/ScreenCard";
import { CardInputs } from "../../ui/CardInputs";
import { TextField } from "../../ui/fields";
import { Button } from "../../ui/kit";
import type { Fields } from "../../ui/view";
import { LiveForm } from "./LiveForm";
import type { FormId, Typing } from "./typing";
import type { BenchView } from "./view";

const FORM: FormId = ["change_cards", "cards"];

const hasContent = ({ title, text, image, countdown }: Fields): boolean => Boolean(title || text || image || countdown);

function Preview({ view, id }: { view: BenchView; id: unknown }): JSX.Element {
  const { width, height } = STAGE;
  const { theme, variables } = useLook("brand", view.brand.look);
  const preview = view.cardPreviews[view.cardIds.indexOf(String(id))];
  return (
    <div>
      <Scaled width={width} height={height}>
        <div class="rc-theme" data-rc-theme={theme} style={{ ...variables, width, height }} aria-hidden="true">
          {preview?.card.covers && <ScreenCard card={preview.card} />}
          <div class="rc-stage">
            <div class="rc-stage-corner">
              <CornerCard card={preview?.card ?? null} />
            </div>
          </div>
        </div>
      </Scaled>
      {preview?.problem && <p class="rc-warning">{preview.problem}</p>}
    </div>
  );
}

function CardRows({
  view,
  cards,
  onSet,
}: {
  view: BenchView;
  cards: Fields[];
  onSet(cards: Fields[]): void;
}): JSX.Element {
  // A new card stays here until it has something to show, so that no stand-in title can go on air.
  const [blanks, setBlanks] = useState<Fields[]>([]);
  // A picture may arrive after its card has moved or gone.
  const latest = useRef({ cards, blanks });
  latest.current = { cards, blanks };
  function change(id: unknown, changes: Fields | null): void {
    const { cards, blanks } = latest.current;
    const changed = (all: Fields[]): Fields[] =>
      all.flatMap((each) => (each.id !== id ? [each] : changes ? [{ ...each, ...changes }] : []));
    const filled = changed(blanks).filter(hasContent);
    setBlanks(changed(blanks).filter((each) => !hasContent(each)));
    if (filled.length || cards.some((each) => each.id === id)) onSet([...changed(cards), ...filled]);
  }
  return (
    <>
      <p class="rc-muted">{t("prep.cards-hint")}</p>
      {[...cards, ...blanks].map((card, index) => {
        const set = (changes: Fields): void => change(card.id, changes);
        return (
          <fieldset key={card.id} class="rc-card-row" aria-label={t("prep.card", { number: index + 1 })}>
            <CardInputs draft={card} set={set} preview={<Preview view={view} id={card.id} />}>
              <TextField draft={card} set={set} name="name" label={t("prep.card-name")} />
              <Button tone="quiet" compact onPress={() => change(card.id, null)}>
                {t("prep.remove-card")}
              </Button>
            </CardInputs>
          </fieldset>
        );
      })}
      <div class="rc-row">
        <Button icon="plus" compact onPress={() => setBlanks([...blanks, { id: String(Math.random()) }])}>
          {t("prep.add-card")}
        </Button>
      </div>
    </>
  );
}

export function CardsPage({ view, typing }: { view: BenchView; typing: Typing }): JSX.Element {
  const cards = view.cards.map((card, index) => ({ ...card, id: view.cardIds[index] }));
  return (
    <LiveForm form={FORM} typing={typing} title={t("prep.page.cards")} document={{ card: cards }}>
      {(draft, set) => <CardRows view={view} cards={draft.card as Fields[]} onSet={(card) => set({ card })} />}
    </LiveForm>
  );
}
