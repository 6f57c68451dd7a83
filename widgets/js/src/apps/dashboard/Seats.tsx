import type { JSX } from "preact";
import { t } from "../../base/text";
import { useCommands } from "../../ui/commands";
import { Badge, Box, Button, Confirm, Setting } from "../../ui/kit";
import { OpenToPhones, Reach, SharedLink } from "../../ui/PhoneAccess";
import type { DashboardView, SeatRow } from "./view";

function Row({ seat, most }: { seat: SeatRow; most: number }): JSX.Element {
  const { name, url, connected, waitedFor } = seat;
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
        <SharedLink url={url} codeName={t("ui.seat-code-of", { name })}>
          <Confirm compact question={t("ui.seat-revoke-question")} sends={{ do: "revoke_seat", args: { who: name } }}>
            {t("ui.seat-revoke")}
          </Confirm>
        </SharedLink>
      ) : (
        <p class="rc-muted">{t("ui.seats-most", { most })}</p>
      )}
    </li>
  );
}

export function Seats({ view: { seats, phones, settings } }: { view: DashboardView }): JSX.Element {
  const { inBrowser } = useCommands();
  if (inBrowser) return <p>{t("browser.no-phones")}</p>;
  if (!seats || !phones) {
    return (
      <div class="rc-stack">
        <p>{t("ui.seats-about")}</p>
        <OpenToPhones open="open_seats" label={t("ui.seats-open")} />
      </div>
    );
  }
  return (
    <div class="rc-stack">
      <Box>
        <ul>
          {seats.map((seat) => (
            <Row key={seat.name} seat={seat} most={seats.filter(({ url }) => url).length} />
          ))}
        </ul>
        <p class="rc-muted">{t(seats.length ? "ui.seats-private" : "ui.seats-nobody")}</p>
      </Box>
      <Box title={t("ui.seats-may")}>
        <Setting label={t("ui.seats-own-rolls")} checked={settings.seat_rolls} verb="set_stage" name="seat_rolls" />
        <Setting label={t("ui.seats-real-dice")} checked={settings.seat_dice} verb="set_stage" name="seat_dice" />
      </Box>
      <Reach server={phones} open="open_seats" />
      <div class="rc-row">
        <Button sends={{ do: "close_seats" }}>{t("ui.seats-close")}</Button>
      </div>
    </div>
  );
}

/** In the top bar: how many players are connected, and whose turn it is. */
export function SeatCount({ view: { seats } }: { view: DashboardView }): JSX.Element | null {
  if (!seats) return null;
  const connected = seats.filter((seat) => seat.connected);
  const waited = connected.filter((seat) => seat.waitedFor).map((seat) => seat.name);
  return (
    <span class="rc-cut rc-seat-count">
      {waited.length ? t("ui.seats-waiting", { names: waited.join(", ") }) : `${connected.length}/${seats.length}`}
    </span>
  );
}
