// The page that OBS shows. Its address may add: layout=, only=, theme=, fade= (seconds; 0 never) and motion=reduced.
import "../../kinds/graphics";
import { type JSX, render } from "preact";
import { useMemo } from "preact/hooks";
import { InLanguage } from "../../base/InLanguage";
import type { Audience } from "../../base/view";
import { BUILT_IN, graphicsOf, plainGraphics } from "../../graphics/kinds";
import { fontsLoaded, usePageLook } from "../../graphics/pageLook";
import { FADE_MS, PlaybackContext } from "../../graphics/reveal";
import { STAGE } from "../../graphics/SceneGraphic";
import { loadKindsOf } from "../../kinds/added/drawing";
import { TRAY_WIDTH } from "../../rolls/graphics";
import { Caption } from "../../show/Caption";
import { PartyBar, partyHeight } from "../../show/PartyBar";
import { Stage } from "../../show/Stage";
import { UPRIGHT, Upright } from "../../show/Upright";
import { VOTE_REACH } from "../../show/VoteGraphic";
import { openFeed } from "./feed";
import { rattle } from "./sound";

const CORNER_REACH = 480;
const TRAY_REACH = 760;
const CAPTION_REACH = 200;
const options = new URLSearchParams(location.search);
const only = options.get("only");
const fade = Number(options.get("fade") ?? Number.NaN);

// Kept, since asking the window can force a layout.
let source = { width: innerWidth, height: innerHeight };

const isUpright = (): boolean => !only && source.height > source.width;

/** The canvas that must fit the source: the whole picture, or just one component. */
function frame(audience: Audience, marked: boolean): { width: number; height: number } {
  if (only === "caption") return { width: STAGE.slab, height: CAPTION_REACH };
  if (only === "vote") return { width: STAGE.corner, height: VOTE_REACH };
  if (only === "party") return { width: STAGE.slab + 4, height: partyHeight(audience, STAGE.slab) + 4 };
  const [scene] = audience.scenes;
  const kind = only && (scene ? (graphicsOf(scene) ?? plainGraphics) : BUILT_IN.get(only));
  if (!kind) return isUpright() ? UPRIGHT : STAGE;
  if (kind.passing) return { width: TRAY_WIDTH, height: TRAY_REACH };
  return audience.layout === "corner"
    ? { width: STAGE.corner, height: CORNER_REACH }
    : { width: STAGE.slab, height: kind.reach + (marked ? (kind.markReach ?? 0) : 0) };
}

function Page({ told, connection }: { told: Audience; connection: number }): JSX.Element {
  usePageLook(options.get("theme") ?? told.theme, told.brand, report);
  const Picture = isUpright() ? Upright : Stage;
  const scenes = only ? told.scenes.filter((scene) => scene.kind === only).slice(0, 1) : told.scenes;
  const audience = {
    ...told,
    scenes,
    brand: only ? { ...told.brand, logo: null } : told.brand,
    tray: only && only !== "tray" ? null : told.tray,
    verifiable: only ? null : told.verifiable,
    caption: only ? null : told.caption,
    vote: only && only !== "vote" ? null : told.vote,
    party: only && only !== "party" ? null : told.party,
    card: only && only !== "card" ? null : told.card,
    sceneTitle: only && only !== "card" ? null : told.sceneTitle,
    layout: options.get("layout") ?? (only ? "lower-third" : told.layout),
  };
  const { width, height } = frame(audience, Boolean(told.verifiable));
  const scale = Math.min(source.width / width, source.height / height) || 1;
  const fadeMs = told.test ? 0 : fade >= 0 ? fade * 1000 : FADE_MS;
  const onRoll = told.sounds ? rattle : undefined;
  const playback = useMemo(() => ({ connection, fadeMs, onRoll }), [connection, fadeMs, onRoll]);
  return (
    <PlaybackContext.Provider value={playback}>
      <main
        class="rc-canvas"
        data-only={only}
        style={{ width: source.width / scale, height: source.height / scale, transform: `scale(${scale})` }}
      >
        {only === "caption" || only === "party" ? (
          // These are given all of play, to wait for its dice.
          <InLanguage language={told.language}>
            <div class="rc-stage" lang={told.language}>
              {only === "caption" && <Caption audience={told} floor={0} />}
              {audience.party?.members[0] && <PartyBar audience={told} space={STAGE.slab} />}
            </div>
          </InLanguage>
        ) : (
          <Picture audience={audience} />
        )}
      </main>
    </PlaybackContext.Provider>
  );
}

document.documentElement.classList.toggle("rc-still", options.get("motion") === "reduced");

let redraw = (): void => undefined;
const feed = openFeed({
  // Nothing goes on air in a stand-in font, and the page is laid out once.
  prepare: (told) => fontsLoaded(options.get("theme") ?? told.theme, told.brand),
  draw(told, connection) {
    redraw = () => render(<Page told={told} connection={connection} />, document.body);
    redraw();
    loadKindsOf(told.scenes, () => redraw());
  },
  // No blank can reach a page whose key was changed, so it must not keep its last picture on air.
  cutOff() {
    redraw = () => render(null, document.body);
    redraw();
  },
});
void fontsLoaded(); // they are on their way while the feed connects
const report = (problem: unknown): void => feed.tell({ error: String(problem).slice(0, 300) });
addEventListener("resize", () => {
  source = { width: innerWidth, height: innerHeight };
  redraw();
});
// One without an error only says that a resize was put off to the next frame.
addEventListener("error", (event) => event.error && report(event.message));
addEventListener("rollcast:kind-failed", (event) => report((event as CustomEvent).detail));
addEventListener("unhandledrejection", (event) => report(event.reason));
