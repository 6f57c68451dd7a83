import type { RefCallback } from "preact";
import { useCallback, useLayoutEffect, useRef } from "preact/hooks";

/** Calls `fit` before the next paint, whenever the element is drawn or resized, or anything in its parent changes. */
export function useFitted(fit: (element: HTMLElement) => void): RefCallback<HTMLElement> {
  const latest = useRef<{ fit: typeof fit; fitSoon?: () => void }>({ fit }).current;
  latest.fit = fit;
  useLayoutEffect(() => latest.fitSoon?.());
  return useCallback((element: HTMLElement | null) => {
    if (!element?.parentElement) return;
    // It reports after the frame's own layout and before its paint, so measuring there costs a roll no time.
    const [laidOut, over] = [new ResizeObserver(() => latest.fit(element)), new AbortController()];
    const fitSoon = (): void => {
      laidOut.disconnect();
      if (!over.signal.aborted) laidOut.observe(element);
    };
    // A graphic also changes by its own timers, and as its pictures and fonts arrive.
    const changes = new MutationObserver(fitSoon);
    changes.observe(element.parentElement, { subtree: true, childList: true, attributeFilter: ["data-gone"] });
    element.addEventListener("load", fitSoon, { capture: true, signal: over.signal });
    document.fonts.addEventListener("loadingdone", fitSoon, { signal: over.signal });
    latest.fitSoon = fitSoon;
    return () => {
      over.abort();
      changes.disconnect();
      laidOut.disconnect();
    };
  }, []);
}
