// All the script that a widget's state holds. It gets the bundle from the kernel, once for the whole page.

import type { Model } from "../../ui/link";
import { restoreHearing } from "./hearing";
import type widget from "./widget";

/** A digest of the bundle that was built with this loader, so that two versions on a page each run their own. */
declare const BUNDLE_ID: string;

interface Bundle {
  script: string;
  styles: string;
}

interface Page {
  /** The kernel sends the bundle once for each ticket, however many widgets ask. */
  ticket: string;
  arrived: boolean;
  deliver(bundle: Bundle): void;
  bundle: Promise<Bundle>;
}

const PATIENCE_MS = 3000;
const newTicket = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Each widget runs a copy of its own, since the language being spoken is a module's state. */
async function run(script: string): Promise<ReturnType<typeof widget>> {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return (await import(url).finally(() => URL.revokeObjectURL(url))).default();
}

function newPage(): Page {
  let deliver!: Page["deliver"];
  const bundle = new Promise<Bundle>((resolve) => {
    deliver = resolve;
  });
  return { ticket: newTicket(), arrived: false, deliver, bundle };
}

const pages = globalThis as unknown as Record<symbol, Page | undefined>;
const key = Symbol.for(`rollcast ${BUNDLE_ID}`);
const page = pages[key] ?? newPage();
pages[key] = page;

/** Every widget asks for itself, so none depends on one that is closed or has no kernel. Returns how to stop. */
function askForBundle(model: Model): () => void {
  let timer: number | undefined;
  let spent: string | undefined;
  const ask = (patience = PATIENCE_MS): void => {
    clearTimeout(timer);
    if (page.arrived) return;
    // It was sent, but was lost or went to a widget that has closed since.
    if (spent === page.ticket) page.ticket = newTicket();
    timer = setTimeout(() => ask(patience * 2), patience);
    try {
      model.send({ do: "bundle", ticket: page.ticket });
    } catch {
      // No kernel: the summary stays.
    }
  };
  const receive = (message: { bundle?: Bundle; spent?: string }): void => {
    if (message.bundle) {
      page.arrived = true;
      page.deliver(message.bundle);
    } else if (message.spent === page.ticket) {
      spent = message.spent;
      clearTimeout(timer);
      timer = setTimeout(ask, PATIENCE_MS);
    }
  };
  const reconnected = (): void => ask();
  model.on("msg:custom", receive);
  model.on("comm_live_update", reconnected);
  ask();
  return () => {
    clearTimeout(timer);
    model.off("msg:custom", receive);
    model.off("comm_live_update", reconnected);
  };
}

function showSummary(model: Model, el: HTMLElement): void {
  const summary = Object.assign(document.createElement("pre"), { className: "rc-summary" });
  summary.textContent = String(model.get("_summary") ?? "");
  summary.style.cssText = "margin:0;white-space:pre-line;overflow-wrap:anywhere;font:13px/1.5 monospace";
  summary.style.color = "var(--jp-content-font-color1, inherit)";
  // With a kernel, the widget is drawn before this shows.
  summary.animate({ opacity: [0, 0] }, 1000);
  el.replaceChildren(summary);
}

/** Two versions would clash, so the later one wins. */
function addStyles(parent: ParentNode, styles: string): void {
  const old = parent.querySelector<HTMLElement>("style[data-rc-bundle]");
  if (old?.dataset.rcBundle === BUNDLE_ID) return;
  const sheet = Object.assign(document.createElement("style"), { textContent: styles });
  sheet.dataset.rcBundle = BUNDLE_ID;
  old?.remove();
  parent.append(sheet);
}

export default function loader(): object {
  let running: ReturnType<typeof run> | undefined;
  let stopAsking: (() => void) | undefined;
  let close: (() => void) | undefined;
  let lasting: Model;
  return {
    // This must not wait for the bundle: anywidget gives up on a widget that takes two seconds to start.
    initialize({ model }: { model: Model }) {
      lasting = model;
      restoreHearing(model);
      return () => {
        stopAsking?.();
        close?.();
      };
    },
    render({ model, el }: { model: Model; el: HTMLElement }) {
      let removed = false;
      let erase: (() => void) | undefined;
      showSummary(model, el);
      stopAsking ??= askForBundle(lasting);
      void page.bundle.then(async ({ script, styles }) => {
        running ??= run(script);
        const own = await running;
        if (removed) return;
        // Fonts count only in the page's own sheets, and those reach no shadow root, such as marimo's.
        const root = el.getRootNode();
        addStyles(document.head, styles);
        if (root instanceof ShadowRoot) addStyles(root, styles);
        el.replaceChildren();
        close ??= own.initialize({ model: lasting });
        erase = own.render({ model, el });
      });
      return () => {
        removed = true;
        erase?.();
      };
    },
  };
}
