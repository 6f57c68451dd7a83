// marimo draws each widget in a shadow root, which can't see the page's theme.

/** The element with the focus, for code inside a widget. `document.activeElement` stops at a shadow root. */
export function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

/** Gives a widget in a shadow root the page's theme, until the returned function is called. */
export function bridgeShadow(app: HTMLElement): () => void {
  const root = app.getRootNode();
  if (!(root instanceof ShadowRoot)) return () => undefined;
  root.host.setAttribute("data-rc-inside", "");
  // The style sheets already know JupyterLab's way of saying "dark".
  const follow = (): void =>
    app.parentElement?.setAttribute("data-jp-theme-light", String(!document.body.classList.contains("dark")));
  const observer = new MutationObserver(follow);
  observer.observe(document.body, { attributeFilter: ["class"] });
  follow();
  return () => observer.disconnect();
}
