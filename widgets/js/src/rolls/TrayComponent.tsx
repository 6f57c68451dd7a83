import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../base/text";
import { CrossButton, MessageLine } from "../ui/kit";
import { Framed } from "../ui/SceneComponent";
import { UndoRedo } from "../ui/ScenePanel";
import { ComponentTools } from "../ui/ViewTools";
import { fromOrder, useDraft } from "./draft";
import { LatestRoll, RollPanel } from "./RollPanel";
import type { TrayView } from "./view";

export function TrayComponent({ view }: { view: TrayView }): JSX.Element {
  const [draft, setDraft] = useDraft(view.tray);
  const takePythons = (): void => setDraft(fromOrder(view.draft));
  useLayoutEffect(takePythons, [view.dictated]);
  const tools = (
    <>
      <ComponentTools alone={view.alone} />
      <UndoRedo history={view.history} />
      {draft.on !== "dice" && <CrossButton title={t("ui.close")} onPress={takePythons} />}
    </>
  );
  return (
    <Framed look={view.look} bare={!view.look.controls}>
      {view.look.controls ? (
        <div class="rc-stack">
          <RollPanel {...view} {...{ draft, setDraft, tools }} />
          <MessageLine />
        </div>
      ) : (
        <LatestRoll graphic={view.graphic} />
      )}
    </Framed>
  );
}
