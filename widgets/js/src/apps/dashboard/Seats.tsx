import type { JSX } from "preact";
import { t } from "../../base/text";
import { CopyButton } from "../../ui/Address";
import { useCommands } from "../../ui/commands";
import { Badge, Box, Button, Confirm, Toggle } from "../../ui/kit";
import { OpenToPhones, Reach, useQrCode } from "../../ui/PhoneAccess";
import type { DashboardView, SeatRow } from "./view";

function Row({ seat, most }: { seat: SeatRow; most: number }): JSX.Element {
  const { name, url, connected, waitedFor } = seat;
  const [code, toggleCode] = useQrCode(url, { do: "seat_code", args: { who: name } });
  return (
    <li class="rc-column rc-seat" aria-label={name}>
      <div class="rc-row">
        <b class="rc-spacer">
          <bdi>{name}</bdi>
        </b>
        <Badge icon={connected ? "pass" : "minus"}>{t(connected ? "ui.seat-connected" : "ui.seat-away")}</Badge>
        {waitedFor && <Badge icon="die">{t("ui.seat-waited-for")}</Badge>}
      </div>
      {url ? (
        <div class="rc-row">
          <CopyButton compact text={url} label={t("ui.seat-copy")} />
          <Button icon="eye" compact pressed={code !== null} onPress={toggleCode}>
            {t("ui.seat-code")}
          </Button>
          <Confirm compact question={t("ui.seat-revoke-question")} sends={{ do: "revoke_seat", args: { who: name } }}>
            {t("ui.seat-revoke")}
          </Confirm>
        </div>
      ) : (
        <p class="rc-muted">{t("ui.seats-most", { most })}</p>
      )}
      {code && <img class="rc-qr" src={code} alt={t("ui.seat-code-of", { name })} />}
    </li>
  );
}

export function Seats({ view: { seats } }: { view: DashboardView }): JSX.Element {
  const { send, inBrowser } = useCommands();
  if (inBrowser) return <p>{t("browser.no-phones")}</p>;
  if (!seats) {
    return (
      <div class="rc-stack">
        <p>{t("ui.seats-about")}</p>
        <OpenToPhones open="open_seats" label={t("ui.seats-open")} />
      </div>
    );
  }
  const allow = (args: object): void => void send({ do: "set_stage", args });
  return (
    <div class="rc-stack">
      <Box>
        <ul>
          {seats.seats.map((seat) => (
            <Row key={seat.name} seat={seat} most={seats.most} />
          ))}
        </ul>
        <p class="rc-muted">{t(seats.seats.length ? "ui.seats-private" : "ui.seats-nobody")}</p>
      </Box>
      <Box title={t("ui.seats-may")}>
        <Toggle label={t("ui.seats-own-rolls")} checked={seats.ownRolls} onSet={(on) => allow({ seat_rolls: on })} />
        <Toggle label={t("ui.seats-real-dice")} checked={seats.realDice} onSet={(on) => allow({ seat_dice: on })} />
      </Box>
      <Reach server={seats.server} open="open_seats" />
      <div class="rc-row">
        <Button sends={{ do: "close_seats" }}>{t("ui.seats-close")}</Button>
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
    <span class="rc-cut rc-seat-count">
      {waited.length
        ? t("ui.seats-waiting", { names: waited.join(", ") })
        : `${connected.length}/${seats.seats.length}`}
    </span>
  );
}
