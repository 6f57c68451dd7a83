import type { JSX } from "preact";
import type { Graphic } from "../base/view";
import { heightOf } from "../graphics/kinds";
import { Scaled, useSize } from "../graphics/Scaled";
import { SceneGraphic, STAGE } from "../graphics/SceneGraphic";
import { GmOnlyBadge } from "./kit";
import type { SceneView } from "./view";

// In less space than this, the lower third's labels would be under 9 px.
const LEAST_SPACE = 580;
const CORNER_ZOOM = 0.8;

/** A scene's lower third or, where that would be too small to read, its corner graphic. */
export function FittedGraphic({ graphic }: { graphic: Graphic }): JSX.Element {
  const [frame, space] = useSize("clientWidth");
  return (
    <div ref={frame} class="rc-fitted">
      {space > 0 && space < LEAST_SPACE ? (
        <div
          class="rc-fitted-corner"
          style={{ zoom: `min(var(--rc-corner-zoom, ${CORNER_ZOOM}), ${space / STAGE.corner})` }}
        >
          <SceneGraphic graphic={graphic} corner />
        </div>
      ) : (
        <Scaled width={STAGE.slab} height={heightOf(graphic)}>
          <SceneGraphic graphic={graphic} corner={false} />
        </Scaled>
      )}
    </div>
  );
}

/** The scene's graphic, drawn from the GM's view: nothing is hidden or held back. */
export function OwnGraphic({ scene }: { scene: SceneView }): JSX.Element {
  return (
    <div class="rc-monitor">
      {(scene.secret || scene.held) && (
        <header class="rc-inline">
          <GmOnlyBadge />
        </header>
      )}
      <FittedGraphic graphic={scene.graphic} />
    </div>
  );
}
