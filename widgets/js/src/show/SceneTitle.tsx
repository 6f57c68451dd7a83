// A scene's name, for a few seconds as it comes on air. Python decides which scenes get one.
import type { JSX } from "preact";
import { useContext, useRef } from "preact/hooks";
import type { Audience } from "../base/view";
import { Name } from "../graphics/Name";
import { PlaybackContext, useElapsed } from "../graphics/reveal";

const LEAVING_MS = 1000;
const TITLE_MS = 6000;

/** With `place`, it is drawn only for the scene that has that place on air. */
export function SceneTitle({ audience, place }: { audience: Audience; place?: number }): JSX.Element | null {
  const { sceneTitle: title, blank, card, test } = audience;
  const { connection } = useContext(PlaybackContext);
  const step = title?.step ?? null;
  const seen = useRef({ connection, old: step, up: step }).current;
  // What came on air before this page was loaded, or while it was cut off, is no news. Nor is what a cover hid.
  if (connection !== seen.connection) Object.assign(seen, { connection, old: step });
  // A new game counts its titles from the start again.
  if (step === null) seen.old = blank || card?.covers || test ? seen.up : null;
  else seen.up = step;
  const over = useElapsed(String(step), step === null || step === seen.old ? 0 : TITLE_MS);
  const left = useElapsed(String(step), over ? LEAVING_MS : 0);
  if (!title || step === seen.old || left) return null;
  if (place !== undefined && audience.scenes[place]?.name !== title.name) return null;
  return (
    <aside key={step} class="rc-graphic rc-scene-title" data-gone={over}>
      <b class="rc-inline rc-slab">
        <Name text={title.name} size={64} width={744} />
      </b>
    </aside>
  );
}
