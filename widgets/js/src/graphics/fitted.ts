import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Calls `fit` before the next paint, whenever the element is drawn or resized, or anything in its parent changes. */
export function useFitted(fit: (element: HTMLElement) => void): RefObject<HTMLDivElement> {
  const own = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = own.current;
    if (!element?.parentElement) return;
    // It reports after the frame's own layout and before its paint, so measuring there costs a roll no time.
    const laidOut = new ResizeObserver(() => fit(element));
    const fitSoon = (): void => {
      laidOut.disconnect();
      laidOut.observe(element);
    };
    // A graphic also changes by its own timers, and as its pictures and fonts arrive.
    const [changes, over] = [new MutationObserver(fitSoon), new AbortController()];
    changes.observe(element.parentElement, { subtree: true, childList: true, attributeFilter: ["data-gone"] });
    element.addEventListener("load", fitSoon, { capture: true, signal: over.signal });
    document.fonts.addEventListener("loadingdone", fitSoon, { signal: over.signal });
    fitSoon();
    return () => {
      over.abort();
      changes.disconnect();
      laidOut.disconnect();
    };
  });
  return own;
}
