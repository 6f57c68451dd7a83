// Keys pressed in a widget stay in it: in JupyterLab, "d d" would delete the cell.

import { focusedElement } from "./shadow";

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof HTMLElement && target.matches("textarea, select, input:not([type=checkbox], [type=radio])");

/** The shortcut that a key press stands for. Digits go by position, for French and Czech keyboards. */
function shortcutOf(event: KeyboardEvent): string {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  return digit ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
}

export const SAVE_KEYS = "Control+S";

const controlFor = (scope: Element, shortcut: string, apart = "[data-own-keys]"): HTMLElement | undefined =>
  [...scope.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")].find(
    (each) =>
      each.getAttribute("aria-keyshortcuts")?.split(" ").includes(shortcut) &&
      !each.matches(":disabled, [hidden] *") &&
      (each.closest(apart) ?? scope) === scope,
  );

/** A shortcut presses the control whose `aria-keyshortcuts` names it, so it can do only what a click could. */
function pressShortcut(root: HTMLElement, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  // A box for a die and a slider take no letters, and only prose is paged through, so elsewhere those are shortcuts.
  const box = event.target as HTMLElement;
  const spare = /^[a-z?]$/i.test(event.key)
    ? box.matches(".rc-faces input, [type=range]")
    : /^Page/.test(event.key) && !box.matches("textarea");
  if (isTyping(box) && event.key !== "Escape" && !spare) return;
  const wanted = shortcutOf(event);
  const scope = box.closest("[data-keys]") ?? root;
  // A drawer's own keys work only from within it, and there they come before the widget's.
  const drawer = box.closest("[data-own-keys]");
  // A part of a split scene shares keys such as undo with what is around it, but none with the other parts.
  const around = scope.matches("[data-keys=part]") ? (scope.parentElement?.closest("[data-keys]") ?? root) : null;
  const control =
    (drawer && controlFor(drawer, wanted)) ??
    controlFor(scope, wanted) ??
    (around && controlFor(around, wanted, "[data-keys]"));
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
}

/** Ctrl+S must save the widget's file and the notebook, not open the browser's own dialog. */
function passSaveOn(root: HTMLElement, event: KeyboardEvent): void {
  const { key, code, keyCode, ctrlKey, metaKey } = event;
  if (!(ctrlKey || metaKey) || event.altKey || event.shiftKey || key.toLowerCase() !== "s") return;
  event.preventDefault();
  if (!event.repeat) controlFor(root, SAVE_KEYS)?.click();
  const again = { key, code, keyCode, ctrlKey, metaKey, bubbles: true, cancelable: true, composed: true };
  root.parentElement?.dispatchEvent(new KeyboardEvent("keydown", again));
}

export function keepKeys(root: HTMLElement): () => void {
  const teardown = new AbortController();
  const { signal } = teardown;
  root.addEventListener(
    "keydown",
    (event) => {
      event.stopPropagation();
      if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key must not roll again
      pressShortcut(root, event);
      passSaveOn(root, event);
    },
    { signal },
  );
  for (const type of ["keyup", "keypress"]) root.addEventListener(type, (event) => event.stopPropagation(), { signal });

  // When the focused control goes away, the next key would land on the notebook.
  let focused: HTMLElement | null = null;
  let around: HTMLElement[] = [];
  root.addEventListener(
    "focusin",
    (event) => {
      focused = event.target as HTMLElement;
      around = [...root.querySelectorAll("section")].filter((each) => each !== focused && each.contains(focused));
      // Notebook 7 sees keys before we do, and matches its shortcuts on the focused element before it looks higher up.
      focused.setAttribute("data-lm-suppress-shortcuts", "true");
    },
    { signal },
  );
  const observer = new MutationObserver(() => {
    if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
    if (focusedElement() !== document.body && focusedElement() !== focused) {
      focused = null;
      return;
    }
    // The nearest part that is left, so that Tab goes on from there.
    const nearest = around.filter((each) => each.isConnected && !each.matches(":disabled *")).at(-1) ?? root;
    nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });

  return () => {
    teardown.abort();
    observer.disconnect();
  };
}
