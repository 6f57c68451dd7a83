import type { ComponentChildren, JSX } from "preact";
import type { ShownScene } from "../../apps/lesson/view";
import { assetAddress } from "../../base/assets";
import { useRedraw } from "../../base/redraw";
import { t } from "../../base/text";
import type { Audience } from "../../base/view";
import { Scaled } from "../../graphics/Scaled";
import { SceneGraphic, STAGE } from "../../graphics/SceneGraphic";
import { loadKindsOf } from "../../kinds/added/drawing";
import { ScreenCard } from "../../show/ScreenCard";
import { VoteGraphic } from "../../show/VoteGraphic";

/** Scenes as corner graphics, one above the other and as wide as the phone. */
export function Corners(props: { shown: ShownScene[]; children?: ComponentChildren }): JSX.Element {
  const graphics = props.shown.map((each) => each.graphic);
  loadKindsOf(graphics, useRedraw());
  return (
    <Scaled width={STAGE.corner}>
      {props.shown.map(({ id, graphic }) => (
        <SceneGraphic key={id} graphic={graphic} corner />
      ))}
      {props.children}
    </Scaled>
  );
}

/** What the audience sees. */
export function OnAir({ audience }: { audience: Audience }): JSX.Element {
  const { tray, scenes, vote, card } = audience;
  const shown = scenes.map((graphic) => ({ id: `${graphic.kind}/${graphic.name}`, graphic }));
  return (
    <div class="rc-column rc-phone-air">
      <Corners shown={tray ? [{ id: "tray", graphic: tray }, ...shown] : shown}>
        {vote && <VoteGraphic vote={vote} bare />}
      </Corners>
      {card && <ScreenCard card={card} form="phone" />}
      {card?.picture && !assetAddress(card.picture) && <p class="rc-phone-quiet">{t("phone.picture-coming")}</p>}
      {scenes.length === 0 && !card && <p class="rc-phone-quiet">{t("phone.nothing-on-air")}</p>}
    </div>
  );
}
