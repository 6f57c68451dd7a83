// A phone's link to the table. A phone sleeps and changes network, so it reconnects whenever it is in doubt.
import { setTableTime } from "../../base/tableClock";
import { Downloads } from "./downloads";

const RETRY_MS = 1000;
const PING_MS = 15_000;
const PATIENCE_MS = 5000;
const MOST_PATIENCE_MS = 20_000;
const LONGEST_RETRY = 5; // times the usual wait

interface Incoming {
  view?: PhoneLink["view"];
  sizes?: Record<string, number>;
  part?: { asset: string; data: string } | null;
  now?: number;
  ping?: number;
  refused?: string;
  retry?: boolean;
  done?: number | null;
  error?: string | null;
}

export class PhoneLink {
  view: { page: string } | null = null;
  connected = false;
  /** Why the table will not let this phone in. */
  refused = "";
  /** False once another phone has taken its place: they would take it from each other for ever. */
  retrying = true;
  /** Rises with each new connection. */
  connection = 0;
  private socket?: WebSocket;
  private doubt?: number;
  private retry?: number;
  private sent = 0;
  private refusals = 0;
  private patience = PATIENCE_MS;
  private downloading = false;
  private readonly downloads = new Downloads();
  private readonly waiting = new Map<number, (error: string | null) => void>();

  /** `hello` is asked anew for each connection. */
  constructor(
    private readonly hello: () => object,
    private readonly onChange: () => void,
  ) {
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("online", () => this.check());
    addEventListener("hashchange", () => this.start());
    setInterval(() => this.connected && this.check(), PING_MS);
  }

  /** Connects afresh, whatever the table last said. */
  start(): void {
    this.refusals = 0;
    this.set({ refused: "", retrying: true });
    this.connect();
  }

  /** Resolves to what went wrong, or null. What was on its way when the link broke is never sent again. */
  send(message: object): Promise<string | null> {
    return new Promise((settle) => {
      if (!this.connected) return settle(null);
      this.waiting.set(++this.sent, settle);
      this.post({ ...message, id: this.sent });
    });
  }

  private connect(): void {
    clearTimeout(this.retry);
    this.hangUp();
    const address = new URL("socket", location.href);
    address.protocol = location.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.socket = socket;
    this.expectAnswer();
    socket.onopen = () => {
      this.post({ ping: Date.now() }); // the answer tells the table's time, ahead of the first view
      this.post({ ...this.hello(), key: location.hash.slice(1) });
    };
    socket.onmessage = (event: MessageEvent<string>) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.lost();
  }

  private receive({ view, sizes, part, now, ping, refused, retry, done, error }: Incoming): void {
    const { connected, connection } = this;
    if (now) setTableTime(now, Number(ping));
    if (!connected && !view && !refused) return;
    clearTimeout(this.doubt);
    this.doubt = undefined;
    if (refused) {
      // While the seats are closed a link is unknown too, but the first reason is the true one.
      const reason = (retry && this.retrying && this.refused) || refused;
      this.refusals++;
      this.set({ refused: reason, retrying: Boolean(retry), view: null });
      this.lost();
      return;
    }
    if (view) {
      this.refusals = 0;
      this.downloads.sizes = sizes ?? {};
      this.set({ view, connected: true, refused: "", retrying: true, connection: connection + Number(!connected) });
    }
    if (part && this.downloads.add(part)) this.onChange();
    if (part !== undefined) this.downloading = false;
    const wanted = !this.downloading && this.downloads.next();
    if (wanted) {
      this.downloading = true;
      this.post(wanted);
    }
    if (done) {
      this.waiting.get(done)?.(error ?? null);
      this.waiting.delete(done);
    }
  }

  private post(message: object): void {
    this.socket?.send(JSON.stringify(message));
    this.expectAnswer();
  }

  /** A socket that slept may look open and be dead. */
  private check(): void {
    if (this.connected) this.post({ ping: Date.now() });
    else this.connect();
  }

  private expectAnswer(): void {
    this.doubt ??= setTimeout(() => {
      // The link may only be slow, and then the same wait would never be enough.
      if (this.socket?.readyState === WebSocket.OPEN) this.patience = Math.min(2 * this.patience, MOST_PATIENCE_MS);
      this.lost();
    }, this.patience);
  }

  private lost(): void {
    this.hangUp();
    const wait = RETRY_MS * Math.min(1 + this.refusals, LONGEST_RETRY) * (0.5 + Math.random());
    if (this.retrying) this.retry = setTimeout(() => this.connect(), wait);
  }

  private hangUp(): void {
    clearTimeout(this.doubt);
    this.doubt = undefined;
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    for (const settle of this.waiting.values()) settle(null);
    this.waiting.clear();
    this.downloading = false;
    this.set({ connected: false });
  }

  private set(changes: Partial<PhoneLink>): void {
    Object.assign(this, changes);
    this.onChange();
  }
}
