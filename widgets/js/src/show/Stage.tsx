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
import { PartyBar, partyShape } from "./PartyBar";
import { SceneTitle } from "./SceneTitle";
import { CornerCard, ScreenCard } from "./ScreenCard";
import { Strip } from "./Strip";
import { VoteGraphic } from "./VoteGraphic";

const WIPE_OUT_MS = 200;
const LOGO_SPACE = 168;

export const keyOf = ({ graphic, corner }: Placed): string => `${corner}/${graphic.kind}/${graphic.name}`;

/** What is on air, plus what has just gone off and is still wiping out. Blank is a cut. */
export function useLeaving(placed: Placed[], blank: boolean): Placed[] {
  const seen = useRef({ placed, leaving: [] as Placed[] }).current;
  const present = placed.map(keyOf);
  seen.leaving = blank ? [] : [...seen.leaving, ...seen.placed].filter((each) => !present.includes(keyOf(each)));
  seen.placed = placed;
  useChangeAfter(seen.leaving.length > 0 && WIPE_OUT_MS, seen.leaving.map(keyOf).join(), () => {
    seen.leaving = [];
  });
  return seen.leaving;
}

/** The audience's whole picture. It fills its parent, which sets the scale. */
export function Stage({ audience }: { audience: Audience }): JSX.Element {
  const placed = audience.scenes.map((graphic, index) => ({
    graphic,
    corner: index > 0 || audience.layout === "corner",
  }));
  const leaving = useLeaving(placed, audience.blank || Boolean(audience.card?.covers));
  const party = audience.party?.members.length ? audience.party : null;
  const [column, tray] = [useFitted(fitCorner), useFitted(fitCorner)];
  const lower = placed.find((each) => !each.corner);
  const logo = <BrandLogo brand={audience.brand} />;
  const barSpace = STAGE.slab - (audience.brand.logo ? LOGO_SPACE : 0);
  const vote = audience.vote && <VoteGraphic vote={audience.vote} />;
  const card = <CornerCard card={audience.card} />;
  const rightIsShort = party !== null || placed.length > 1 || audience.card !== null;
  const cardIsLeft = placed.length > 1 && !vote;
  const drawn = (corner: boolean): JSX.Element[] =>
    [...placed, ...leaving]
      .filter((each) => each.corner === corner)
      .map((each) => <SceneGraphic key={keyOf(each)} {...each} leaving={leaving.includes(each)} />);
  return (
    <InLanguage language={audience.language}>
      {audience.card?.covers && <ScreenCard card={audience.card} />}
      <div
        class="rc-stage"
        lang={audience.language}
        data-party={party !== null}
        style={party ? { "--rc-party-height": `${partyShape(party, barSpace).height}px` } : undefined}
      >
        {party && <PartyBar audience={audience} party={party} space={barSpace} logo={logo} />}
        <SceneTitle audience={audience} />
        <div class="rc-stage-corner" ref={column}>
          {!party && logo}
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
        <Caption audience={audience} floor={lower ? heightOf(lower.graphic) : 0} />
        {audience.verifiable && <Strip stream={audience.verifiable} />}
      </div>
    </InLanguage>
  );
}
