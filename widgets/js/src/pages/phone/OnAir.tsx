import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ShownScene } from "../../apps/lesson/view";
import { assetAddress } from "../../base/assets";
import { useRedraw } from "../../base/redraw";
import { t } from "../../base/text";
import type { Audience } from "../../base/view";
import { SceneGraphic } from "../../graphics/SceneGraphic";
import { loadKind } from "../../kinds/added/drawing";
import { ScreenCard } from "../../show/ScreenCard";
import { VoteGraphic } from "../../show/VoteGraphic";
import { Fitted } from "./Fitted";
import type { SeatView } from "./view";

/** Scenes as corner graphics, one above the other and as wide as the phone. */
export function Corners(props: {
  shown: ShownScene[];
  kinds: SeatView["kinds"];
  children?: ComponentChildren;
}): JSX.Element {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    for (const kind of props.kinds) {
      const address = URL.createObjectURL(new Blob([kind.script], { type: "text/javascript" }));
      void loadKind(kind, address).then(redraw);
    }
  }, [props.kinds.map((each) => each.code).join()]);
  return (
    <Fitted>
      {props.shown.map(({ id, graphic }) => (
        <SceneGraphic key={id} graphic={graphic} corner />
      ))}
      {props.children}
    </Fitted>
  );
}

/** What the audience sees. */
export function OnAir({ audience, kinds }: { audience: Audience; kinds: SeatView["kinds"] }): JSX.Element {
  const { tray, scenes, vote, card } = audience;
  const shown = scenes.map((graphic) => ({ id: `${graphic.kind}/${graphic.name}`, graphic }));
  return (
    <div class="rc-phone-air">
      <Corners shown={tray ? [{ id: "tray", graphic: tray }, ...shown] : shown} kinds={kinds}>
        {vote && <VoteGraphic vote={vote} bare />}
      </Corners>
      {card && <ScreenCard card={card} form="phone" />}
      {card?.picture && !assetAddress(card.picture) && <p class="rc-phone-quiet">{t("phone.picture-coming")}</p>}
      {scenes.length === 0 && !card && <p class="rc-phone-quiet">{t("phone.nothing-on-air")}</p>}
    </div>
  );
}
