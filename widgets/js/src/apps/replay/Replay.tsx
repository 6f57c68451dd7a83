import type { JSX } from "preact";
import { t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { useCommands } from "../../ui/commands";
import { GmOnlyBar } from "../../ui/GmOnlyBar";
import { Button, MessageLine, Private } from "../../ui/kit";
import { ViewTools } from "../../ui/ViewTools";
import { Components } from "./Components";
import { Curve } from "./Curve";
import { BranchSteps, JournalSteps } from "./Steps";
import { useSeeking } from "./seeking";
import { BranchBar, Transport } from "./Transport";
import type { ReplayView } from "./view";

function Scenes({ view }: { view: ReplayView }): JSX.Element {
  const { send } = useCommands();
  const tray = { id: undefined, kind: "die", name: t("kind.tray"), played: true };
  return (
    <div class="rc-tabs">
      <div role="tablist" aria-label={t("replay.scenes")}>
        {[...view.tabs, tray].map(({ id, kind, name, played }) => (
          <button
            key={id ?? ""}
            type="button"
            role="tab"
            aria-selected={id ? id === view.scene?.id : view.tray !== null}
            title={played || view.branch ? undefined : t("replay.unplayed")}
            data-unplayed={!played && !view.branch}
            onClick={() => send({ do: "open", scene: id })}
          >
            <Icon name={kind} />
            <bdi class="rc-cut">{name}</bdi>
          </button>
        ))}
      </div>
    </div>
  );
}

export function Replay({ view }: { view: ReplayView }): JSX.Element {
  const seeking = useSeeking(view.step.number);
  const { branch, curve } = view;
  const seekInScene = (position: number): void => seeking.seek(position, { scene: curve?.sceneId });
  return (
    <>
      <GmOnlyBar tool={t("replay.title")} game={view.title}>
        <span class="rc-inline rc-file-status" role="status">
          <span dir="auto">{view.notice}</span>
        </span>
        <Button icon="again" sends={{ do: "reload" }}>
          {t("replay.reload")}
        </Button>
        <ViewTools />
      </GmOnlyBar>
      <Scenes view={view} />
      {branch ? <BranchBar view={view} /> : <Transport view={view} seeking={seeking} />}
      <div class="rc-stack rc-replay">
        {view.damage && (
          <p class="rc-warning" role="alert">
            {view.damage}
          </p>
        )}
        {view.last === 0 && <p class="rc-notice">{t("replay.empty")}</p>}
        <div class="rc-wrap rc-columns" data-branch={branch !== null}>
          <div class="rc-stack rc-main">
            {curve && <Curve curve={curve} onSeek={branch ? undefined : seekInScene} />}
            {!branch && <p class="rc-muted">{t("replay.switched-off")}</p>}
            <Components view={view} cuts={seeking.cuts} />
          </div>
          <div class="rc-wrap rc-side">
            <Private>{t("replay.secrets")}</Private>
            {branch ? <BranchSteps steps={branch} /> : <JournalSteps view={view} onSeek={seeking.seek} />}
            <p class="rc-muted">{t("replay.keys")}</p>
          </div>
        </div>
        <MessageLine />
      </div>
    </>
  );
}
