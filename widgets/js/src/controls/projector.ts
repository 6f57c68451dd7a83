// The projector layout: one widget fills the screen, magnified so that the back row can read it.
const CANVAS = { width: 1280, height: 720 };
const running = new WeakMap<HTMLElement, AbortController>();

export const PROJECTOR_EVENT = "rc-projector";

export const isProjected = (root: HTMLElement): boolean => running.has(root);

function mark(root: HTMLElement): void {
  root.toggleAttribute("data-projector", running.has(root));
  root.dispatchEvent(new Event(PROJECTOR_EVENT));
}

export function toggleProjector(root: HTMLElement): void {
  if (running.has(root)) {
    running.get(root)?.abort();
    return;
  }
  const session = new AbortController();
  const { signal } = session;
  const magnify = new ResizeObserver(() => {
    const zoom = Math.min(root.offsetWidth / CANVAS.width, root.offsetHeight / CANVAS.height);
    root.style.setProperty("--rc-zoom", String(Math.max(zoom, 1)));
  });
  const leaveFullScreen = (): void => {
    if (!running.has(root) && root.matches(":fullscreen")) document.exitFullscreen().catch(() => undefined);
  };
  signal.addEventListener("abort", () => {
    magnify.disconnect();
    running.delete(root);
    mark(root);
    leaveFullScreen();
  });
  root.addEventListener("fullscreenchange", () => root.matches(":fullscreen") || session.abort(), { signal });
  root.addEventListener("keydown", (event) => event.key === "Escape" && session.abort(), { signal });
  running.set(root, session);
  magnify.observe(root);
  mark(root);
  // Where full screen is refused, the widget still covers its page. It may also be granted after the layout has ended.
  root.requestFullscreen?.().then(leaveFullScreen, () => undefined);
}
