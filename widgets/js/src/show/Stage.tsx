import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { InLanguage } from "../base/InLanguage";
import { useChangeAfter } from "../base/redraw";
import type { Audience } from "../base/view";
import { useFitted } from "../graphics/fitted";
import { heightOf } from "../graphics/kinds";
import { type Placed, SceneGraphic, STAGE } from "../graphics/SceneGraphic";
import { BrandLogo } from "./BrandLogo";
import { Caption } from "./Caption";
import { fitCorner } from "./cornerFit";
import { PartyBar, partyHeight } from "./PartyBar";
import { SceneTitle } from "./SceneTitle";
import { CornerCard, ScreenCard } from "./ScreenCard";
import { Strip } from "./Strip";
import { VoteGraphic } from "./VoteGraphic";

const WIPE_OUT_MS = 200;
const LOGO_SPACE = 168;

const keyOf = ({ graphic, corner }: Placed): string => `${corner}/${graphic.kind}/${graphic.name}`;

/** Returns what draws the corner's scenes, or the other: with those that are still wiping out, unless by a cut. */
export function useScenes(audience: Audience, upright = false): (corner: boolean) => JSX.Element[] {
  const allInCorner = audience.layout === "corner" && !upright;
  const placed = audience.scenes.map((graphic, index) => ({ graphic, corner: index > 0 || allInCorner }));
  const seen = useRef({ placed, leaving: [] as Placed[] }).current;
  const cut = audience.blank || audience.card?.covers;
  const present = placed.map(keyOf);
  seen.leaving = cut ? [] : [...seen.leaving, ...seen.placed].filter((each) => !present.includes(keyOf(each)));
  seen.placed = placed;
  useChangeAfter(seen.leaving.length > 0 && WIPE_OUT_MS, seen.leaving.map(keyOf).join(), () => {
    seen.leaving = [];
  });
  return (corner) =>
    [...placed, ...seen.leaving]
      .filter((each) => each.corner === corner)
      .map((each) => (
        <SceneGraphic key={keyOf(each)} {...each} corner={corner || upright} leaving={!placed.includes(each)} />
      ));
}

/** The audience's whole picture. It fills its parent, which sets the scale. */
export function Stage({ audience }: { audience: Audience }): JSX.Element {
  const drawn = useScenes(audience);
  const [column, tray] = [useFitted(fitCorner), useFitted(fitCorner)];
  const lower = audience.layout !== "corner" && audience.scenes[0];
  const logo = <BrandLogo brand={audience.brand} />;
  const barSpace = STAGE.slab - (audience.brand.logo ? LOGO_SPACE : 0);
  const bar = partyHeight(audience, barSpace);
  const vote = audience.vote && <VoteGraphic vote={audience.vote} />;
  const card = <CornerCard card={audience.card} />;
  const rightIsShort = bar > 0 || audience.scenes.length > 1 || audience.card !== null;
  const cardIsLeft = audience.scenes.length > 1 && !vote;
  return (
    <InLanguage language={audience.language}>
      {audience.card?.covers && <ScreenCard card={audience.card} />}
      <div class="rc-stage" lang={audience.language} data-party={bar > 0} style={{ "--rc-party-height": `${bar}px` }}>
        {bar > 0 && <PartyBar audience={audience} space={barSpace} logo={logo} />}
        <SceneTitle audience={audience} />
        <div class="rc-stage-corner" ref={column}>
          {!bar && logo}
          {drawn(true)}
          {!rightIsShort && vote}
          {!cardIsLeft && card}
        </div>
        <div class="rc-stage-lower">{drawn(false)}</div>
        <div class="rc-stage-tray" ref={tray}>
          {rightIsShort && vote}
          {cardIsLeft && card}
          {audience.tray && <SceneGraphic graphic={audience.tray} corner lasting={audience.test} />}
        </div>
        <Caption audience={audience} floor={lower ? heightOf(lower) : 0} />
        {audience.verifiable && <Strip stream={audience.verifiable} />}
      </div>
    </InLanguage>
  );
}
