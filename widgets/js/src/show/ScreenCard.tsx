// A card that fills the screen or stands in a corner: a title, a break or a handout.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { assetAddress } from "../base/assets";
import { useRedraw } from "../base/redraw";
import { tableTime, watchTableTime } from "../base/tableClock";
import { clock, t } from "../base/text";
import type { Countdown, ScreenCardView } from "../base/view";
import { useFitted } from "../graphics/fitted";
import { ClosingCard } from "./ClosingCard";

const LEAST_FIT = 0.2;

/** It draws when the second changes, and no more once the time is up. */
export function TimeLeft({ countdown }: { countdown: Countdown }): JSX.Element {
  const redraw = useRedraw();
  const { seconds, until } = countdown;
  const ms = until === null ? seconds * 1000 : until * 1000 - tableTime();
  useLayoutEffect(() => watchTableTime(redraw), []);
  useLayoutEffect(() => {
    if (until === null || ms <= 0) return;
    const timer = setTimeout(redraw, Math.ceil(ms % 1000 || 1000));
    return () => clearTimeout(timer);
  });
  return (
    <strong class="rc-time-left" role="timer" data-up={ms <= 0}>
      {ms > 0 ? clock(Math.min(seconds, Math.ceil(ms / 1000))) : t("screen-card.time-up")}
    </strong>
  );
}

/** The words wrap, and shrink until they fit. A word is broken only where even that is not enough. */
function fit(box: HTMLElement): void {
  const words = box.firstElementChild as HTMLElement;
  const shrinks = (least: number): boolean => {
    for (let scale = 1; scale >= least; scale *= 0.92) {
      words.style.setProperty("--rc-fit", String(scale));
      if (words.offsetHeight <= box.clientHeight && words.scrollWidth <= box.clientWidth) return true;
    }
    return false;
  };
  words.style.overflowWrap = "normal";
  if (shrinks(0.5)) return;
  words.style.overflowWrap = "anywhere";
  shrinks(LEAST_FIT);
}

/** It fills its parent or, in a corner or on a phone's page, is as tall as it needs to be. */
export function ScreenCard({
  card,
  form = "wide",
}: {
  card: ScreenCardView;
  form?: "wide" | "upright" | "phone" | "corner";
}): JSX.Element {
  const { title, text, countdown, closing } = card;
  const picture = assetAddress(card.picture);
  const box = useFitted(fit);
  const shape = closing ? "closing" : !picture ? "words" : text || countdown ? "beside" : "picture";
  return (
    <section class="rc-screen-card" data-shape={shape} data-form={form} aria-label={title ?? undefined}>
      {picture && <img key={card.picture} src={picture} alt={title ?? t("screen-card.handout")} draggable={false} />}
      {closing && <ClosingCard {...card} />}
      {!closing && (title || text || countdown) && (
        <div ref={form === "phone" ? undefined : box} class="rc-inline rc-card-words">
          <div class="rc-column">
            {title && <b dir="auto">{title}</b>}
            {text && <p dir="auto">{text}</p>}
            {countdown && <TimeLeft countdown={countdown} />}
          </div>
        </div>
      )}
    </section>
  );
}

/** A card among the graphics of a corner, unless it covers the screen. */
export function CornerCard({ card }: { card: ScreenCardView | null }): JSX.Element | null {
  return card && !card.covers ? (
    <div class="rc-graphic rc-corner rc-corner-card">
      <div class="rc-slab">
        <ScreenCard card={card} form="corner" />
      </div>
    </div>
  ) : null;
}
