import type { JSX } from "preact";
import { Scaled } from "../graphics/Scaled";
import { SceneGraphic, STAGE } from "../graphics/Stage";
import { GRAPHICS } from "../kinds";
import { t } from "../text";
import { Badge } from "./kit";
import type { SceneView } from "./view";

/** The scene's lower third, drawn from the GM's view: nothing is hidden or held back. */
export function OwnGraphic({ scene }: { scene: SceneView }): JSX.Element {
  return (
    <div class="rc-monitor">
      {(scene.secret || scene.held) && (
        <header>
          <Badge tone="secret" icon="secret">
            {t("ui.gm-only")}
          </Badge>
        </header>
      )}
      <Scaled width={STAGE.slab} height={GRAPHICS[scene.kind]?.height ?? 0}>
        <SceneGraphic graphic={scene.graphic} corner={false} />
      </Scaled>
    </div>
  );
}
