import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../base/text";
import { SceneGraphic } from "../graphics/SceneGraphic";
import { CrossButton, MessageLine } from "../ui/kit";
import { Framed } from "../ui/SceneComponent";
import { UndoRedo } from "../ui/ScenePanel";
import { ComponentTools } from "../ui/ViewTools";
import { newDraft, useDraft } from "./draft";
import { RollPanel } from "./RollPanel";
import type { TrayView } from "./view";

/** A new one of these starts with the boxes as Python has them. */
function FreshPanel({ view }: { view: TrayView }): JSX.Element {
  const [draft, setDraft] = useDraft(view.tray);
  const { dice, target, version } = view.draft;
  const dictated = { ...newDraft("dice", [], dice), difficulty: String(target ?? "") };
  useLayoutEffect(() => setDraft(dictated), [version]);
  const tools = (
    <>
      <ComponentTools alone={view.alone} />
      <UndoRedo history={view.history} />
      {draft.on !== "dice" && <CrossButton title={t("ui.close")} onPress={() => setDraft(dictated)} />}
    </>
  );
  return <RollPanel {...view} {...{ draft, setDraft, tools }} />;
}

export function TrayComponent({ view }: { view: TrayView }): JSX.Element {
  return (
    <Framed look={view.look} bare={!view.look.controls}>
      {view.look.controls ? (
        <div class="rc-stack">
          <FreshPanel key={view.resets} view={view} />
          <MessageLine />
        </div>
      ) : (
        <div class="rc-roll-result">
          <SceneGraphic graphic={view.graphic} corner lasting />
        </div>
      )}
    </Framed>
  );
}
