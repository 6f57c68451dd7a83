import type { ComponentType, JSX, RefObject } from "preact";
import { t } from "../../base/text";
import { Icon, Logo } from "../../graphics/Icon";
import { MaskedAddress } from "../../ui/Address";
import { useFilling } from "../../ui/height";
import { Badge, Button, type ButtonProps } from "../../ui/kit";
import { AirBadge } from "../../ui/ScenePanel";
import { LanguagePicker } from "../../ui/ViewTools";
import type { Address } from "../../ui/view";
import { NextWeek } from "./NextWeek";
import { SeatCount, Seats } from "./Seats";
import { Setup, Shortcuts } from "./Setup";
import { VoteDrawer } from "./VoteDrawer";
import type { DashboardView } from "./view";

export interface Drawer {
  icon: string;
  /** The key of its name in the catalogue. */
  title: string;
  shortcut?: string;
  Body: ComponentType<{ view: DashboardView }>;
  /** What its button says of it while it is shut. */
  Status?: ComponentType<{ view: DashboardView }>;
}

/** Each has a button in the top bar, and opens over the party. */
const DRAWERS: Drawer[] = [
  { icon: "phone", title: "ui.seats", Body: Seats, Status: SeatCount },
  { icon: "calendar", title: "ui.next-week", Body: NextWeek },
  { icon: "vote", title: "ui.vote", Body: VoteDrawer, Status: ChatTrouble },
  { icon: "settings", title: "ui.setup", Body: Setup },
  { icon: "keyboard", title: "ui.shortcuts", shortcut: "?", Body: Shortcuts },
];

const Trouble = ({ what }: { what: string }): JSX.Element => (
  <i class="rc-centred rc-trouble" title={what}>
    <Icon name="warning" size={13} />
  </i>
);

/** While a chat's votes are not coming in. */
function ChatTrouble({ view: { voting } }: { view: DashboardView }): JSX.Element | null {
  const problem = Object.values(voting.chats).find((chat) => chat.problem)?.problem;
  return problem ? <Trouble what={problem} /> : null;
}

function ViewerCount({ address }: { address: Address }): JSX.Element {
  const troubled = address.viewers.filter((viewer) => viewer.error || !viewer.painted).length;
  const failed = address.viewers.some((viewer) => viewer.error);
  const count = t("ui.viewers", { count: address.viewers.length });
  return (
    <span class="rc-inline rc-viewers" title={count} data-troubled={troubled > 0}>
      <Icon name={failed ? "warning" : "eye"} />
      <span>{count}</span>
      {troubled > 0 && <Trouble what={t(failed ? "ui.viewer-error" : "ui.not-painted")} />}
    </span>
  );
}

/** Returns what makes a button open and shut a drawer. */
export type Opens = (drawer: Drawer) => Pick<ButtonProps, "pressed" | "onPress">;

interface TopBarProps {
  opens: Opens;
  view: DashboardView;
  onAir: boolean;
  frame: RefObject<HTMLElement>;
}

export function TopBar({ view, onAir, opens, frame }: TopBarProps): JSX.Element {
  const [filling, setFilling] = useFilling(frame);
  const { blank } = view.audience;
  return (
    <div class="rc-row rc-top">
      <span class="rc-inline rc-brand" title={view.title}>
        <Logo size={24} />
        <span>rollcast</span>
      </span>
      {blank ? <Badge icon="blank">{t("ui.blank")}</Badge> : <AirBadge on={onAir} />}
      <span class="rc-spacer" />
      <MaskedAddress address={view.address} />
      {view.address && <ViewerCount address={view.address} />}
      <LanguagePicker />
      {DRAWERS.map((each) => (
        <Button
          key={each.title}
          icon={each.icon}
          title={t(each.title)}
          shortcut={each.shortcut}
          {...opens(each)}
          status={each.Status && <each.Status view={view} />}
        />
      ))}
      <Button icon="fill" title={t("ui.fill")} shortcut="f" pressed={filling} onPress={() => setFilling(!filling)} />
      <Button
        icon={blank ? "eye" : "blank"}
        tone="primary"
        shortcut="b"
        sends={{ do: "set_stage", args: { blank: !blank } }}
      >
        {t(blank ? "ui.back-on-air" : "ui.cut-to-blank")}
      </Button>
    </div>
  );
}
