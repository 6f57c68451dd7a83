import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useCommands } from "../controls/commands";
import { Field } from "../controls/fields";
import { Badge, Button, Card, Confirm, Problem, Toggle } from "../controls/kit";
import { t } from "../text";
import { CopyButton } from "./Address";
import type { DashboardView, DoorView, SeatRow } from "./view";

function Row({ seat, most }: { seat: SeatRow; most: number }): JSX.Element {
  const { send } = useCommands();
  const [code, setCode] = useState<{ url: string; picture: string } | null>(null);
  const { name, url, connected, waitedFor } = seat;
  const showing = code?.url === url;
  async function toggleCode(): Promise<void> {
    const picture = !showing && (await send({ do: "seat_code", args: { who: name } })).answer;
    setCode(url && picture ? { url, picture: String(picture) } : null);
  }
  return (
    <li class="rc-seat" aria-label={name}>
      <div class="rc-row">
        <b>
          <bdi>{name}</bdi>
        </b>
        <Badge icon={connected ? "pass" : "minus"}>{t(connected ? "ui.seat-connected" : "ui.seat-away")}</Badge>
        {waitedFor && <Badge icon="die">{t("ui.seat-waited-for")}</Badge>}
      </div>
      {url ? (
        <div class="rc-row">
          <CopyButton compact text={url} label={t("ui.seat-copy")} />
          <Button icon="eye" compact pressed={showing} onPress={toggleCode}>
            {t("ui.seat-code")}
          </Button>
          <Confirm
            compact
            question={t("ui.seat-revoke-question")}
            onPress={() => send({ do: "revoke_seat", args: { who: name } })}
          >
            {t("ui.seat-revoke")}
          </Confirm>
        </div>
      ) : (
        <p class="rc-muted">{t("ui.seats-most", { most })}</p>
      )}
      {showing && <img class="rc-qr" src={code.picture} alt={t("ui.seat-code-of", { name })} />}
    </li>
  );
}

/** Who can reach the phones' listener. `open` is the request that serves it anew. */
export function Reach({ door, open }: { door: DoorView; open: string }): JSX.Element {
  const { ask } = useCommands();
  const [address, setAddress] = useState(door.publicUrl ?? "");
  const [problem, setProblem] = useState("");
  const [starting, setStarting] = useState(false);
  async function request(verb: string, args: object): Promise<void> {
    setProblem((await ask({ do: verb, args })).error ?? "");
  }
  const serve = (changes: object): Promise<void> =>
    request(open, { share: door.share, public_url: door.publicUrl, ...changes });
  async function toggleTunnel(): Promise<void> {
    setStarting(true);
    await request("set_tunnel", { on: !door.tunnel });
    setStarting(false);
  }
  const exposed =
    door.tunnel || door.publicUrl ? "internet" : !door.share ? "computer" : door.network ? "network" : "no-network";
  return (
    <Card title={t("ui.reach")}>
      <p class="rc-muted">{t(`ui.reach-${exposed}`)}</p>
      <Toggle label={t("ui.reach-share")} checked={door.share} onSet={(share) => serve({ share })} />
      {door.canTunnel ? (
        <div class="rc-row">
          <Button compact disabled={starting} pressed={door.tunnel} onPress={toggleTunnel}>
            {t(starting ? "ui.tunnel-starting" : door.tunnel ? "ui.tunnel-stop" : "ui.tunnel-start")}
          </Button>
        </div>
      ) : (
        <p class="rc-muted">{t("ui.tunnel-install")}</p>
      )}
      <form
        class="rc-stack"
        onSubmit={(event) => {
          event.preventDefault();
          void serve({ public_url: address });
        }}
      >
        <Field label={t("ui.public-url", { port: String(door.port) })}>
          <input
            class="rc-input"
            autocomplete="off"
            placeholder="https://"
            value={address}
            onInput={(event) => setAddress(event.currentTarget.value)}
          />
        </Field>
        {address !== (door.publicUrl ?? "") && (
          <Button compact submit>
            {t("ui.public-url-use")}
          </Button>
        )}
        <Problem message={problem} />
      </form>
    </Card>
  );
}

function Closed(): JSX.Element {
  const { ask } = useCommands();
  const [share, setShare] = useState(true);
  const [problem, setProblem] = useState("");
  const open = async (port?: number): Promise<void> =>
    setProblem((await ask({ do: "open_seats", args: { share, port } })).error ?? "");
  return (
    <div class="rc-stack">
      <p>{t("ui.seats-about")}</p>
      <Toggle label={t("ui.reach-share")} checked={share} onSet={setShare} />
      <p class="rc-muted">{t(share ? "ui.reach-network" : "ui.reach-computer")}</p>
      <div class="rc-row">
        <Button tone="primary" onPress={() => open()}>
          {t("ui.seats-open")}
        </Button>
        {problem && <Button onPress={() => open(0)}>{t("ui.seats-free-port")}</Button>}
      </div>
      <Problem message={problem} />
    </div>
  );
}

export function Seats({ view: { seats } }: { view: DashboardView }): JSX.Element {
  const { send, inBrowser } = useCommands();
  if (inBrowser) return <p>{t("browser.no-phones")}</p>;
  if (!seats) return <Closed />;
  const allow = (args: object): void => void send({ do: "set_stage", args });
  return (
    <div class="rc-stack">
      <Card>
        <ul class="rc-seats">
          {seats.seats.map((seat) => (
            <Row key={seat.name} seat={seat} most={seats.most} />
          ))}
        </ul>
        <p class="rc-muted">{t(seats.seats.length ? "ui.seats-private" : "ui.seats-nobody")}</p>
      </Card>
      <Card title={t("ui.seats-may")}>
        <Toggle label={t("ui.seats-own-rolls")} checked={seats.ownRolls} onSet={(on) => allow({ seat_rolls: on })} />
        <Toggle label={t("ui.seats-real-dice")} checked={seats.realDice} onSet={(on) => allow({ seat_dice: on })} />
      </Card>
      <Reach door={seats.door} open="open_seats" />
      <div class="rc-row">
        <Button onPress={() => send({ do: "close_seats" })}>{t("ui.seats-close")}</Button>
      </div>
    </div>
  );
}

/** In the top bar: how many players are connected, and whose turn it is. */
export function SeatCount({ view: { seats } }: { view: DashboardView }): JSX.Element | null {
  if (!seats) return null;
  const connected = seats.seats.filter((seat) => seat.connected);
  const waited = connected.filter((seat) => seat.waitedFor).map((seat) => seat.name);
  return (
    <span class="rc-seat-count" data-waiting={waited.length > 0}>
      {waited.length
        ? t("ui.seats-waiting", { names: waited.join(", ") })
        : `${connected.length}/${seats.seats.length}`}
    </span>
  );
}
