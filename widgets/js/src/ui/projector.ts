// The projector layout: one widget fills the screen, magnified so that the back row can read it.
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const CANVAS = { width: 1280, height: 720 };
// On a smaller screen the layout shrinks, since a chart that wraps below the text is out of sight.
const LEAST = { width: 1024, height: 720 };

/** Returns whether the widget is on the projector, and the function that puts it there or takes it off. */
export function useProjector(app: RefObject<HTMLElement>): [boolean, (on: boolean) => void] {
  const [projected, setProjected] = useState(false);
  useLayoutEffect(() => {
    if (!projected) return;
    const root = app.current as HTMLElement;
    const session = new AbortController();
    const { signal } = session;
    const magnify = new ResizeObserver(() => {
      const { offsetWidth: across, offsetHeight: down } = root;
      const fitting = ({ width, height }: typeof CANVAS): number => Math.min(across / width, down / height);
      const least = across > down ? Math.min(1, Math.max(0.75, fitting(LEAST))) : 1;
      root.style.setProperty("--rc-zoom", String(Math.max(fitting(CANVAS), least)));
    });
    const leaveFullScreen = (): void => {
      if (root.matches(":fullscreen:not([data-projector])")) document.exitFullscreen().catch(() => undefined);
    };
    root.addEventListener("fullscreenchange", () => setProjected(root.matches(":fullscreen")), { signal });
    root.addEventListener("keydown", (event) => event.key === "Escape" && setProjected(false), { signal });
    magnify.observe(root);
    // Where full screen is refused, the widget still covers its page. It may also be granted after the layout has ended.
    root.requestFullscreen?.().then(leaveFullScreen, () => undefined);
    return () => {
      session.abort();
      magnify.disconnect();
      leaveFullScreen();
    };
  }, [projected]);
  return [projected, setProjected];
}
