// The picture for a phone held upright: the first scene at the foot, all else at the head, and faces in between.
import type { ComponentChildren, JSX } from "preact";
import { InLanguage } from "../base/InLanguage";
import type { Audience } from "../base/view";
import { useFitted } from "../graphics/fitted";
import { SceneGraphic } from "../graphics/SceneGraphic";
import { BrandLogo } from "./BrandLogo";
import { Caption } from "./Caption";
import { PartyBar, partyHeight } from "./PartyBar";
import { SceneTitle } from "./SceneTitle";
import { CornerCard, ScreenCard } from "./ScreenCard";
import { useScenes } from "./Stage";
import { Strip } from "./Strip";
import { VoteGraphic } from "./VoteGraphic";

export const UPRIGHT = { width: 1080, height: 1920 };
const WIDTH = 1000;
const GAP = 16;
const TALL_BAR = 260;
const STEP = 0.05;
const LEAST = 0.4;

/** Its graphics are as large as will fit: one above the other, or side by side once they are small enough. */
function Shelf({ place, most, children }: { place: string; most: number; children: ComponentChildren }): JSX.Element {
  const shelf = useFitted((outer) => {
    const inner = outer.firstElementChild as HTMLElement;
    for (let scale = most; scale > LEAST; scale -= STEP) {
      inner.style.width = `${100 / scale}%`;
      inner.style.transform = `scale(${scale})`;
      if (inner.offsetHeight * scale <= outer.offsetHeight) return;
    }
  });
  return (
    <div ref={shelf} class="rc-shelf" data-place={place}>
      <div class="rc-wrap">{children}</div>
    </div>
  );
}

export function Upright({ audience }: { audience: Audience }): JSX.Element {
  const drawn = useScenes(audience, true);
  const zoom = (audience.party?.members.length ?? 0) <= 5 ? 1.35 : 1;
  const bar = partyHeight(audience, WIDTH / zoom) * zoom;
  const vote = audience.vote && <VoteGraphic vote={audience.vote} />;
  const card = <CornerCard card={audience.card} />;
  const voteBelow = audience.scenes.length > 1 || bar + GAP > TALL_BAR;
  const cardBelow = Boolean(vote) !== voteBelow;
  return (
    <InLanguage language={audience.language}>
      {audience.card?.covers && <ScreenCard card={audience.card} form="upright" />}
      <div
        class="rc-stage rc-upright"
        lang={audience.language}
        style={{ "--rc-party-height": `${bar && bar + GAP}px`, "--rc-party-zoom": zoom }}
      >
        <header>
          {audience.verifiable && <Strip stream={audience.verifiable} />}
          <BrandLogo brand={audience.brand} />
        </header>
        {bar > 0 && <PartyBar audience={audience} space={WIDTH / zoom} />}
        <Shelf place="head" most={1.5}>
          {audience.tray && <SceneGraphic graphic={audience.tray} corner lasting={audience.test} />}
          {drawn(true)}
          {!voteBelow && vote}
          {!cardBelow && card}
          <SceneTitle audience={audience} place={1} />
        </Shelf>
        <Shelf place="foot" most={1.7}>
          {drawn(false)}
          {voteBelow && vote}
          {cardBelow && card}
          <SceneTitle audience={audience} place={0} />
        </Shelf>
        <Caption audience={audience} floor={0} upright />
      </div>
    </InLanguage>
  );
}
