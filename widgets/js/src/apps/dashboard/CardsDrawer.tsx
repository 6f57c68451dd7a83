// The GM's controls for cards and the party bar.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clock, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { TimeLeft } from "../../show/ScreenCard";
import { CardInputs } from "../../ui/CardInputs";
import { submitWith, useAttempt, useCommands } from "../../ui/commands";
import { Badge, Box, Button, Problem, Setting, Toggle } from "../../ui/kit";
import type { Fields } from "../../ui/view";
import type { Drawer, Opens } from "./TopBar";
import type { DashboardView } from "./view";

const BREAKS = [5, 10, 15] as const;
const MOST_POOLS = 3;

// What was typed outlasts the drawer.
let typed: Fields = {};

function Prepared({ view }: { view: DashboardView }): JSX.Element {
  const { prepared } = view.screenCards;
  return (
    <Box title={t("ui.cards-prepared")}>
      <div class="rc-card-list">
        {prepared.map(({ label, picture, countdown, covers, onAir, problem }, index) => (
          <div key={index} class="rc-inline">
            <Button
              tone="tile"
              pressed={onAir}
              title={problem ?? undefined}
              shortcut={index < 9 ? String(index + 1) : undefined}
              sends={onAir ? { do: "hide_card" } : { do: "show_card", args: { name: index + 1 } }}
            >
              {index < 9 && <kbd>{index + 1}</kbd>}
              <bdi class="rc-cut rc-spacer">{label}</bdi>
              {picture && <Icon name={problem ? "warning" : "picture"} />}
              {countdown && <span class="rc-muted">{clock(countdown)}</span>}
              {onAir && <Badge>{t("ui.card-up")}</Badge>}
            </Button>
            <Button compact sends={{ do: "show_card", args: { name: index + 1, place: covers ? "corner" : "full" } }}>
              {t(covers ? "ui.card-corner" : "ui.card-full")}
            </Button>
          </div>
        ))}
      </div>
      {!prepared.length && <p class="rc-muted">{t("ui.no-cards")}</p>}
      <div class="rc-row">
        {BREAKS.map((minutes) => (
          <Button key={minutes} compact sends={{ do: "show_card", args: { countdown: 60 * minutes } }}>
            {t("ui.break-of", { minutes })}
          </Button>
        ))}
      </div>
    </Box>
  );
}

function OnTheSpot(): JSX.Element {
  const [problem, attempt] = useAttempt();
  const [draft, setDraft] = useState(typed);
  typed = draft;

  return (
    <Box title={t("ui.card-typed")}>
      <form class="rc-fields" onSubmit={submitWith(() => attempt({ do: "show_card", args: draft }))}>
        <CardInputs draft={draft} set={(changes) => setDraft((before) => ({ ...before, ...changes }))} />
        <Button submit icon="eye">
          {t("ui.card-show")}
        </Button>
        <Problem message={problem} />
      </form>
    </Box>
  );
}

function Switches({ view }: { view: DashboardView }): JSX.Element {
  const { send } = useCommands();
  const { pools, picked, leftOut } = view.partyBar;
  const { party_bar: on, scene_titles } = view.settings;
  const pick = (party_pools: string[]): void => void send({ do: "set_stage", args: { party_pools } });
  return (
    <Box>
      <Setting label={t("ui.party-bar")} checked={on} verb="set_stage" name="party_bar" />
      {on && Object.keys(pools).length > 0 && (
        <fieldset class="rc-row rc-group">
          <legend>{t("ui.party-pools", { most: MOST_POOLS })}</legend>
          {Object.entries(pools).map(([key, label]) => (
            <Toggle
              key={key}
              label={<bdi>{label}</bdi>}
              checked={picked.includes(key)}
              disabled={!picked.includes(key) && picked.length >= MOST_POOLS}
              onSet={(add) => pick(add ? [...picked, key] : picked.filter((each) => each !== key))}
            />
          ))}
        </fieldset>
      )}
      {on && !view.vocabulary.cast.some(({ player }) => player) && <p class="rc-muted">{t("ui.party-empty")}</p>}
      {on && leftOut > 0 && <p class="rc-muted">{t("ui.party-left-out", { number: leftOut })}</p>}
      <Setting label={t("ui.scene-titles")} checked={scene_titles} verb="set_stage" name="scene_titles" />
    </Box>
  );
}

function Body({ view }: { view: DashboardView }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.focus({ preventScroll: true }), []);
  return (
    <div ref={box} class="rc-wrap rc-setup" tabIndex={-1} data-own-keys>
      <Prepared view={view} />
      <Switches view={view} />
      <OnTheSpot />
    </div>
  );
}

const CARDS: Drawer = { icon: "picture", title: "ui.cards-drawer", Body };

/** In the preview's heading. */
export function CardButtons({ view, opens }: { view: DashboardView; opens: Opens }): JSX.Element {
  const { showing, closing, marks } = view.screenCards;
  const up = showing !== null;
  const countdown = view.audience.card?.countdown;
  return (
    <>
      <Button
        tone={up ? undefined : "quiet"}
        compact
        shortcut="k"
        title={t("ui.key-k")}
        status={countdown && <TimeLeft countdown={countdown} />}
        sends={up ? { do: "hide_card" } : { do: "show_card", args: { countdown: 60 * BREAKS[0] } }}
      >
        {t(up ? "ui.card-down" : "ui.break")}
      </Button>
      <Button tone="quiet" compact shortcut="c" title={t("ui.key-c")} {...opens(CARDS)}>
        {t("ui.cards")}
      </Button>
      <Button
        tone="quiet"
        compact
        title={t("ui.stats-hint")}
        pressed={closing}
        sends={{ do: closing ? "hide_card" : "show_stats" }}
      >
        {t("ui.stats")}
      </Button>
      <Button
        tone="quiet"
        compact
        shortcut="m"
        title={t("ui.key-m")}
        status={marks > 0 && <Badge>{marks}</Badge>}
        sends={{ do: "mark" }}
      >
        {t("ui.mark")}
      </Button>
    </>
  );
}

/** What the party bar is keeping from viewers. */
export function PartyBehind({ behind }: { behind: string[] }): JSX.Element | null {
  if (!behind.length) return null;
  return (
    <p class="rc-inline rc-party-behind" role="status">
      <Icon name="secret" size={14} />
      <span class="rc-cut rc-spacer" title={behind.join("\n")}>
        {behind.join(" · ")}
      </span>
      <Button compact title={t("ui.party-update-hint")} sends={{ do: "update_party" }}>
        {t("ui.party-update")}
      </Button>
    </p>
  );
}
