import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { useLook } from "../graphics/look";
import { SceneForm } from "./forms";
import { CONTROLS } from "./kind";
import { Button, MessageLine } from "./kit";
import { OwnGraphic } from "./OwnGraphic";
import { ScenePanel, UndoRedo } from "./ScenePanel";
import { ComponentTools } from "./ViewTools";
import type { ComponentLook, SceneComponentView, SceneView } from "./view";
import { Reasons, WhyButton } from "./Why";

const partsOf = (scene: SceneView): SceneView[] => scene.parts.flatMap((part) => [part, ...partsOf(part)]);

/** A scene with its controls. The parts of a split scene follow it. */
export function SceneComponent({ view, nested }: { view: SceneComponentView; nested?: boolean }): JSX.Element {
  const { scene, vocabulary, alone, why } = view;
  const [asked, setAsked] = useState(false);
  const [editing, setEditing] = useState(false);
  const [unfolded, setUnfolded] = useState(false);
  if (!scene) return <p class="rc-notice">{t("ui.scene-gone")}</p>;
  const undo = <UndoRedo history={view.history} />;
  const mainTools = (
    <span class="rc-main-tools">
      {undo}
      <Button
        icon="settings"
        compact
        title={t("ui.all-controls")}
        pressed={unfolded}
        onPress={() => setUnfolded(!unfolded)}
      />
    </span>
  );
  return (
    <div class="rc-stack" data-folded={!unfolded}>
      {editing ? (
        <SceneForm scene={scene} vocabulary={vocabulary} onClose={() => setEditing(false)} />
      ) : (
        <ScenePanel
          {...{ scene, vocabulary, alone }}
          {...(nested ? { tools: undo } : { tools: <ComponentTools alone={alone} />, mainTools })}
          onEdit={() => setEditing(true)}
        />
      )}
      {why.length > 0 && !editing && (
        <div class="rc-box rc-why">
          <WhyButton open={asked} onToggle={setAsked} />
          {asked && <Reasons reasons={why} />}
        </div>
      )}
      {partsOf(scene).map((part) => (
        <div key={part.id} data-keys="part">
          <ScenePanel scene={part} vocabulary={vocabulary} alone={alone} />
        </div>
      ))}
      <MessageLine />
    </div>
  );
}

/** A component as a widget of its own, in its theme. It is `bare` when it is its graphic alone. */
export function Framed(props: { look?: ComponentLook; bare: boolean; children: ComponentChildren }): JSX.Element {
  const { look, bare, children } = props;
  const { theme, variables } = useLook(look?.theme, look?.brand);
  return (
    <fieldset
      class="rc-component rc-theme"
      data-rc-theme={theme}
      data-bare={bare}
      style={variables}
      disabled={look?.disabled}
    >
      {children}
      {bare && <MessageLine />}
    </fieldset>
  );
}

export function SceneWidget({ view }: { view: SceneComponentView }): JSX.Element {
  const { scene, look } = view;
  const bare = scene && !look?.controls ? [scene, ...partsOf(scene)] : null;
  const Graphic = CONTROLS[scene?.kind ?? ""]?.Bare ?? OwnGraphic;
  return (
    <Framed look={look} bare={Boolean(bare)}>
      {bare?.map((each) => <Graphic key={each.id} scene={each} />) ?? <SceneComponent view={view} />}
    </Framed>
  );
}
