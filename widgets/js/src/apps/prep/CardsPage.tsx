import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { STAGE } from "../../graphics/SceneGraphic";
import { CornerCard, ScreenCard } from "../../show/ScreenCard";
import { CardInputs } from "../../ui/CardInputs";
import { type FieldProps, TextField } from "../../ui/fields";
import { Button } from "../../ui/kit";
import type { Fields } from "../../ui/view";
import { LiveForm } from "./LiveForm";
import { InBrand } from "./pieces";
import type { FormId, PageProps } from "./typing";
import type { BenchView } from "./view";

const FORM: FormId = ["change_cards", "cards"];

const hasContent = ({ title, text, image, countdown }: Fields): boolean => Boolean(title || text || image || countdown);

function CardRows({ view, draft, set }: Omit<FieldProps, "name"> & { view: BenchView }): JSX.Element {
  const cards = draft.card as Fields[];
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
    if (filled.length || cards.some((each) => each.id === id)) set({ card: [...changed(cards), ...filled] });
  }
  return (
    <>
      <p class="rc-muted">{t("prep.cards-hint")}</p>
      {[...cards, ...blanks].map((card, index) => {
        const form = { draft: card, set: (changes: Fields) => change(card.id, changes) };
        const { card: drawn = null, problem } = view.cardPreviews[String(card.id)] ?? {};
        const preview = (
          <div>
            <InBrand look={view.brand.look} size={STAGE}>
              {drawn?.covers && <ScreenCard card={drawn} />}
              <div class="rc-stage">
                <div class="rc-stage-corner">
                  <CornerCard card={drawn} />
                </div>
              </div>
            </InBrand>
            {problem && <p class="rc-warning">{problem}</p>}
          </div>
        );
        return (
          <fieldset key={card.id} class="rc-card-row" aria-label={t("prep.card", { number: index + 1 })}>
            <CardInputs {...form} preview={preview}>
              <TextField {...form} name="name" label={t("prep.card-name")} />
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

export function CardsPage({ view, typing }: PageProps): JSX.Element {
  return (
    <LiveForm form={FORM} typing={typing} title={t("prep.page.cards")} document={{ card: view.cards }}>
      {(draft, set) => <CardRows view={view} draft={draft} set={set} />}
    </LiveForm>
  );
}
