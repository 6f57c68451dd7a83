import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { t } from "../base/text";
import type { Graphic, ProofMark } from "../base/view";
import { Icon } from "./Icon";
import { graphicsOf } from "./kinds";
import { PortraitsContext } from "./portraits";
import { PlaybackContext, useElapsed, useOldNews, useReveal } from "./reveal";
import { Steady } from "./Steady";

export const STAGE = { width: 1920, height: 1080, side: 64, edge: 48, slab: 1792, corner: 470 };

export interface Placed {
  graphic: Graphic;
  corner: boolean;
}

/** One scene's graphic, with the timing of its rolls. */
export function SceneGraphic({
  graphic,
  corner,
  leaving,
  lasting,
}: Placed & { leaving?: boolean; lasting?: boolean }): JSX.Element | null {
  const kind = graphicsOf(graphic);
  const { view, rolling, cut } = useReveal(graphic);
  const faded = useElapsed(`${kind?.cue(view)}/${!rolling}`, useContext(PlaybackContext).fadeMs);
  const old = useOldNews(graphic.step);
  const inherited = useContext(PortraitsContext);
  if (!kind) return null;
  const { mark } = rolling ?? view;
  const Drawn = corner ? kind.Corner : kind.LowerThird;
  return (
    <section
      class={`rc-graphic ${corner ? "rc-corner" : "rc-lower"}`}
      aria-label={view.name || undefined}
      data-kind={view.kind}
      data-rolling={rolling !== null}
      data-cut={cut}
      data-marked={Boolean(mark)}
      data-gone={Boolean(leaving) || (view.over && faded) || (old && kind.passing && !lasting)}
    >
      <Steady from={[view, rolling, faded, corner, inherited]}>
        <PortraitsContext.Provider value={{ ...inherited, ...view.portraits, ...graphic.portraits }}>
          <Drawn view={view} rolling={rolling} faded={faded} />
        </PortraitsContext.Provider>
      </Steady>
      {mark && <ProofBadge mark={mark} />}
      <p class="rc-spoken" role={kind.passing ? undefined : "status"} aria-live="polite">
        {!leaving && view.told}
      </p>
    </section>
  );
}

/** Whether the commitment covers the roll that is on screen. */
function ProofBadge({ mark }: { mark: ProofMark }): JSX.Element {
  return (
    <div class="rc-inline rc-proof-mark" data-verified={mark.draw > 0}>
      <Icon name={mark.draw ? "lock" : "warning"} size={22} />
      {mark.draw ? t(mark.mixed ? "air.draw-mixed" : "air.draw", { number: mark.draw }) : t("air.unverified")}
    </div>
  );
}
