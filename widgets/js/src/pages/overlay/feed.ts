// The overlay's link to the kernel. It never reloads the page: OBS would not retry one that failed to load.
import { keepAssets } from "../../base/assets";
import { setTableTime } from "../../base/tableClock";
import type { Audience } from "../../base/view";

const RETRY_MS = 500;

interface Feed {
  tell(message: object): void;
}

interface Viewer {
  /** The first drawing waits for this. */
  prepare(audience: Audience): Promise<unknown>;
  /** `connection` rises with each new one. */
  draw(audience: Audience, connection: number): void;
  /** The key was changed. */
  cutOff(): void;
}

export function openFeed({ prepare, draw, cutOff }: Viewer): Feed {
  const page = location.pathname.replace(/\/$/, "");
  let socket: WebSocket | null = null;
  let connection = 0;
  let prepared: Promise<unknown> | undefined;

  function tell(message: object): void {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  // The ON AIR lamp goes by what is on this page, which has its own time for a roll to fade.
  let showsRoll = false;
  function tellRoll(): void {
    const roll = document.querySelector("[data-kind=tray]:not([data-gone=true]) > .rc-slab") !== null;
    if (roll !== showsRoll) tell({ roll });
    showsRoll = roll;
  }
  new MutationObserver(tellRoll).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-gone"],
  });

  function connect(): void {
    const own = new WebSocket(`ws://${location.host}${page}/feed`);
    let received = 0;
    let countingTo: number | undefined;
    socket = own;
    own.onopen = () => {
      connection += 1;
      tell({ ping: Date.now() });
      tell({ hello: { width: innerWidth, height: innerHeight, obs: "obsstudio" in window }, roll: showsRoll });
    };
    own.onmessage = async (event: MessageEvent<string>) => {
      const { assets, now, ping, ...audience } = JSON.parse(event.data);
      if (now) return setTableTime(now, Number(ping));
      const count = ++received;
      keepAssets(assets);
      const until = audience.card?.countdown?.until;
      if (until && until !== countingTo) tell({ ping: Date.now() }); // this PC's clock may have been set since the last one
      countingTo = until ?? countingTo;
      prepared ??= prepare(audience);
      await prepared;
      if (count !== received || own.readyState !== WebSocket.OPEN) return; // overtaken while it waited
      draw(audience, connection);
      // This sets the kernel to work on the dashboard, so the frame goes first. A hidden page's timers run late.
      const tellDrawn = (): unknown => own === socket && tell({ drawn: count });
      if (document.hidden) tellDrawn();
      else setTimeout(tellDrawn);
      // The second frame begins only once the first has been painted.
      requestAnimationFrame(() =>
        requestAnimationFrame(() => own === socket && count === received && tell({ painted: count })),
      );
    };
    own.onclose = () => setTimeout(probe, RETRY_MS);
  }

  // Chromium waits longer and longer after each failed WebSocket, but not after a failed fetch.
  async function probe(): Promise<void> {
    const answer = await fetch(page, { cache: "no-store" }).catch(() => null);
    if (answer?.status === 404) cutOff();
    if (answer?.ok) connect();
    else setTimeout(probe, RETRY_MS);
  }

  connect();
  return { tell };
}
