// One line on why a result came out so. Python words it, and decides whether there may be one.
import type { JSX } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { wholeSums } from "../base/text";
import type { Audience, CaptionView } from "../base/view";
import { PlaybackContext, REVEAL_MS, useElapsed } from "../graphics/reveal";

const CLEARANCE = 16;
const SIZES = { strap: 38, card: 32, foot: 42, legible: 28, least: 12 };
const TALLEST = { strap: 196, card: 360, foot: 172 };

/** The caption once its dice have landed, and whether its time is up. */
function useTiming({ caption, scenes, tray, blank }: Audience): { shown: CaptionView | null; gone: boolean } {
  const { connection, fadeMs } = useContext(PlaybackContext);
  const landed = useElapsed([...scenes, tray].map((each) => each?.step).join(), REVEAL_MS);
  const step = caption?.step ?? null;
  const seen = useRef({ connection, old: step, up: null as number | null }).current;
  // What was captioned before this page was loaded, or while it was cut off, is no news.
  if (connection !== seen.connection) Object.assign(seen, { connection, old: step });
  // A new game counts its captions from the start again.
  if (step === null && !blank) seen.old = null;
  // Once up, it stays through other dice, such as a hidden roll's.
  if (landed || step !== seen.up) seen.up = landed ? step : null;
  const shown = seen.up === null ? null : caption;
  const passing = fadeMs > 0 && !caption?.lasting;
  const faded = useElapsed(String(seen.up), passing ? fadeMs : 0);
  useLayoutEffect(() => {
    // The timer also runs while none is up, and one that is waiting for its dice has not had its time.
    if (faded && seen.up !== null) seen.old = seen.up;
  }, [faded]);
  return { shown, gone: passing && (faded || step === seen.old) };
}

/** The words wrap, and shrink until they fit: none is ever cut. A card with no space under the tray's moves beside it. */
function fit(box: HTMLElement, words: HTMLElement, shape: keyof typeof TALLEST): void {
  function shrinks(least: number, top: number, tallest: number): boolean {
    for (let size = SIZES[shape]; size >= least; size -= 2) {
      words.style.fontSize = `${size}px`;
      if (box.offsetTop >= top && box.offsetHeight <= tallest) return true;
    }
    return false;
  }
  const tray = box.parentElement?.querySelector(".rc-stage-tray > :not([data-gone=true])")?.parentElement;
  box.dataset.wide = "false";
  if (shape === "card" && shrinks(SIZES.legible, (tray?.offsetHeight ?? 0) + CLEARANCE, TALLEST.card)) return;
  box.dataset.wide = String(shape === "card");
  shrinks(SIZES.least, 0, TALLEST[shape]);
}

/** A strap along the foot or, where a lower third `floor` high is there, a card above its left end, clear of faces. */
export function Caption({
  audience,
  floor,
  upright,
}: {
  audience: Audience;
  floor: number;
  upright?: boolean;
}): JSX.Element | null {
  const { shown, gone } = useTiming(audience);
  const box = useRef<HTMLElement>(null);
  const words = useRef<HTMLParagraphElement>(null);
  const shape = upright ? "foot" : floor ? "card" : "strap";
  useLayoutEffect(() => {
    if (box.current && words.current) fit(box.current, words.current, shape);
  }, [shown?.step, shown?.text, floor, audience.tray?.step, audience.party, audience.vote?.open, audience.card]);
  if (!shown) return null;
  return (
    <aside
      key={shown.step}
      ref={box}
      class="rc-graphic rc-caption"
      style={{ bottom: floor && floor + CLEARANCE }}
      data-shape={shape}
      data-source={shown.source}
      data-gone={gone}
      aria-live="polite"
    >
      <div class="rc-slab">
        <b class="rc-tab">{shown.heading}</b>
        <p ref={words}>{wholeSums(shown.text)}</p>
        <small class="rc-inline rc-dim">{shown.sourceName}</small>
      </div>
    </aside>
  );
}
