import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../base/text";
import { PlaybackContext } from "../../graphics/reveal";
import { fromOrder, newDraft, useDraft } from "../../rolls/draft";
import { RollPanel } from "../../rolls/RollPanel";
import { CommandsContext, useCommands } from "../../ui/commands";
import { SceneComponent } from "../../ui/SceneComponent";
import { UndoRedo } from "../../ui/ScenePanel";
import type { ReplayView } from "./view";

function Tray({ view, tray }: { view: ReplayView; tray: NonNullable<ReplayView["tray"]> }): JSX.Element {
  const [draft, setDraft] = useDraft(tray.controls);
  useLayoutEffect(() => setDraft(tray.order ? fromOrder(tray.order) : newDraft("dice")), [JSON.stringify(tray.order)]);
  return (
    <RollPanel
      alone
      {...{ draft, setDraft }}
      tray={tray.controls}
      graphic={tray.graphic}
      cast={view.vocabulary.cast}
      tools={view.branch && <UndoRedo history={view.history} />}
    />
  );
}

/** The real graphic and panel. They are switched off until a what-if begins. */
export function Components({ view, cuts }: { view: ReplayView; cuts: number }): JSX.Element {
  const commands = useCommands();
  const { scene, tray, history, vocabulary } = view;
  const live = view.branch !== null;
  return (
    <fieldset key={String(live)} class="rc-replayed" aria-label={t("replay.panel")} disabled={!live}>
      {/* Refusals go to the replay's own message line, which is never switched off. */}
      <CommandsContext.Provider
        value={{ ...commands, error: "", typing: live && commands.typing, hold: live && commands.hold }}
      >
        <PlaybackContext.Provider value={{ connection: cuts, fadeMs: 0 }}>
          {tray && <Tray view={view} tray={tray} />}
          {scene && (
            <SceneComponent key={scene.id} nested view={{ alone: true, why: [], scene, history, vocabulary }} />
          )}
        </PlaybackContext.Provider>
      </CommandsContext.Provider>
    </fieldset>
  );
}
