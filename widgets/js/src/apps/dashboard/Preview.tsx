import type { ComponentChildren, JSX } from "preact";
import { InLanguage } from "../../base/InLanguage";
import { useRedraw } from "../../base/redraw";
import { t } from "../../base/text";
import type { Audience } from "../../base/view";
import { useFitted } from "../../graphics/fitted";
import { Icon } from "../../graphics/Icon";
import { graphicsOf, heightOf } from "../../graphics/kinds";
import { useLook } from "../../graphics/look";
import { FADE_MS, PlaybackContext, REVEAL_MS, useElapsed, useOldNews } from "../../graphics/reveal";
import { Scaled, useSize } from "../../graphics/Scaled";
import { SceneGraphic, STAGE } from "../../graphics/SceneGraphic";
import { loadKindsOf } from "../../kinds/added/drawing";
import { CornerCard, ScreenCard } from "../../show/ScreenCard";
import { Stage } from "../../show/Stage";
import { VoteGraphic } from "../../show/VoteGraphic";
import { Button } from "../../ui/kit";
import { ProjectorButton } from "../../ui/ViewTools";
import { CardButtons } from "./CardsDrawer";
import type { Drawer, Opens } from "./TopBar";
import { VoteBar } from "./VoteBar";
import type { DashboardView } from "./view";

// Below this, the overlay's smallest labels are under 9 px.
const LEAST_SCALE = 0.32;
const MOST_SCALE = 0.56;

function Playback({ audience, children }: { audience: Audience; children: ComponentChildren }): JSX.Element {
  return (
    <PlaybackContext.Provider value={{ connection: 0, fadeMs: audience.test ? 0 : FADE_MS }}>
      {children}
    </PlaybackContext.Provider>
  );
}

/** Whether viewers see anything of the game. Overlays say if a roll is still up, and until then the preview's time counts. */
export function useOnAir({ audience, address }: DashboardView): boolean {
  const { scenes, card, party, vote, caption, verifiable, tray } = audience;
  const [step, viewers] = [tray?.step ?? 0, address?.viewers ?? []];
  const [old, faded] = [useOldNews(step), useElapsed(String(step), REVEAL_MS + FADE_MS)];
  const unheard = !viewers.length || viewers.some((each) => !each.painted);
  const roll = tray && (viewers.some((each) => each.roll) || (unheard && !old && !faded));
  return Boolean(scenes.length || card || party?.members.length || vote || caption?.lasting || verifiable || roll);
}

/** The overlay's own picture. */
function Picture({ view: { audience } }: { view: { audience: Audience } }): JSX.Element {
  const { width, height } = STAGE;
  const look = useLook(audience.theme, audience.brand);
  return (
    <Playback audience={audience}>
      <Scaled width={width} height={height}>
        <div class="rc-theme rc-picture" data-rc-theme={look.theme} style={{ ...look.variables, width, height }}>
          <Stage audience={audience} />
        </div>
      </Scaled>
    </Playback>
  );
}

const WHOLE_PICTURE: Drawer = { icon: "eye", title: "ui.viewers-see", Body: Picture };

/** Shrinks what is drawn at broadcast size until it fits the box, both ways. */
function Shrunk({ kind, children }: { kind: string; children: ComponentChildren }): JSX.Element {
  const box = useFitted((outer) => {
    const inner = outer.firstElementChild as HTMLElement;
    const scale = Math.min(MOST_SCALE, outer.clientWidth / inner.offsetWidth, outer.clientHeight / inner.offsetHeight);
    inner.style.setProperty("--rc-scale", String(scale || 0));
  });
  return (
    <div ref={box} class={`rc-shrunk ${kind}`}>
      <div class="rc-canvas">{children}</div>
    </div>
  );
}

/** The graphics on air, side by side, without the empty picture between them. Shut, it still keeps their time. */
function Band({ audience, folded }: { audience: Audience; folded: boolean }): JSX.Element {
  const [frame, space] = useSize("clientWidth");
  const { scenes, tray } = audience;
  const look = useLook(audience.theme, audience.brand);
  const fits = (corners: number): boolean => space >= (STAGE.slab + corners * STAGE.corner) * LEAST_SCALE;
  // Once the tray has been on air it keeps a place, so that the scenes don't jump at each roll.
  const trayUsed = Boolean(tray?.step || audience.vote);
  const voteCovers = Boolean(audience.vote) && !fits(scenes.length);
  const corners = audience.layout === "corner" || voteCovers || !fits(scenes.length > 1 ? 1 + Number(trayUsed) : 0);
  return (
    <div
      ref={frame}
      class="rc-band rc-theme"
      data-rc-theme={look.theme}
      style={look.variables}
      data-corners={corners}
      data-tray-beside={trayUsed && (corners || fits(scenes.length))}
      data-shut={folded || !(scenes.length || trayUsed || audience.blank || audience.card)}
      lang={audience.language}
    >
      <Playback audience={audience}>
        <InLanguage language={audience.language}>
          <Shrunk kind="rc-band-scenes">
            {audience.card?.covers && (
              <div style={{ position: "relative", width: STAGE.width, height: STAGE.height }}>
                <ScreenCard card={audience.card} />
              </div>
            )}
            {scenes.map((graphic, index) => {
              const corner = corners || index > 0;
              return (
                <div
                  key={`${corner}/${graphic.kind}/${graphic.name}`}
                  data-corner={corner}
                  style={{ "--rc-high": `${heightOf(graphic)}px` }}
                >
                  <SceneGraphic graphic={graphic} corner={corner} />
                </div>
              );
            })}
            <CornerCard card={audience.card} />
          </Shrunk>
          <Shrunk kind="rc-band-tray">{audience.vote && <VoteGraphic vote={audience.vote} bare />}</Shrunk>
          <Shrunk kind="rc-band-tray">{tray && <SceneGraphic graphic={tray} corner lasting={audience.test} />}</Shrunk>
        </InLanguage>
      </Playback>
    </div>
  );
}

interface PreviewProps {
  view: DashboardView;
  onAir: boolean;
  /** The panel below is that of the first scene on air. */
  aboveOwnPanel: boolean;
  folded: boolean;
  onFold(folded: boolean): void;
  opens: Opens;
}

export function Preview({ view, onAir, aboveOwnPanel, folded, onFold, opens }: PreviewProps): JSX.Element {
  const [audience, card] = [view.audience, view.screenCards.showing];
  const [first] = audience.scenes;
  const above = first && audience.layout !== "corner" ? graphicsOf(first)?.above?.(first) : "";
  const caption = audience.caption?.lasting && !audience.test && view.captioned?.text;
  function note(): string | undefined {
    if (audience.blank) return t("ui.blanked");
    if (audience.test) return t("ui.testing");
    if (card) return t(audience.card?.covers ? "ui.under-card" : "ui.card-showing", { name: card });
    if (!first) return t(onAir ? "ui.no-scene-on-air" : "ui.nothing-on-air");
    if (folded) return audience.scenes.map(({ name }) => name).join(" · ");
    if (first.over) return t("ui.result-fades");
    if (above) return t("ui.card-showing", { name: above });
    return audience.verifiable ? t("ui.verifiable") : undefined;
  }
  return (
    <section class="rc-monitor rc-preview" aria-label={t("ui.viewers-see")} data-above-own={aboveOwnPanel}>
      <header class="rc-inline">
        <button
          class="rc-inline"
          type="button"
          aria-expanded={!folded}
          aria-keyshortcuts="p"
          title={t("ui.key-p")}
          onClick={() => onFold(!folded)}
        >
          <Icon name="open" size={12} />
          <h3>{t("ui.viewers-see")}</h3>
        </button>
        {caption ? (
          <>
            <span class="rc-cut rc-spacer" title={caption}>
              {t("ui.caption-showing", { text: caption })}
            </span>
            <Button tone="quiet" compact icon="caption" sends={{ do: "caption" }}>
              {t("ui.caption-down")}
            </Button>
          </>
        ) : (
          <span class="rc-cut rc-spacer">{note()}</span>
        )}
        <VoteBar view={view} />
        <CardButtons view={view} opens={opens} />
        <Button {...opens(WHOLE_PICTURE)} tone="quiet" compact>
          {t("ui.whole-screen")}
        </Button>
      </header>
      <Band audience={audience} folded={folded} />
    </section>
  );
}

export function AudienceScreen({ view }: { view: { audience: Audience } }): JSX.Element {
  loadKindsOf(view.audience.scenes, useRedraw());
  return (
    <div class="rc-monitor rc-audience">
      <Picture view={view} />
      <ProjectorButton />
    </div>
  );
}
