import type { JSX } from "preact";
import { t } from "../../base/text";
import { labelOf, timeLeft, total } from "../../show/VoteGraphic";
import { useCommands } from "../../ui/commands";
import { Select } from "../../ui/fields";
import { Button, CrossButton } from "../../ui/kit";
import type { DashboardView } from "./view";

const MOST_BUTTONS = 2;

/** Above the preview: the one click that opens a vote, and then what the GM can do with it. */
export function VoteBar({ view: { voting, audience, scene } }: { view: DashboardView }): JSX.Element | null {
  const { send } = useCommands();
  const { vote } = audience;
  if (!vote || voting.played || !(vote.open || vote.leaders.length)) {
    return voting.scenes.length ? (
      <Button compact icon="vote" sends={{ do: "open_vote", args: { scene: scene?.id } }}>
        {t("ui.vote-open")}
      </Button>
    ) : null;
  }
  const play = (key: string): void => void send({ do: "play_vote", args: { key } });
  const draw = t("ui.vote-draw");
  const leaders = vote.leaders.map((key): [string, string] => [key, labelOf(vote, key)]);
  return (
    <span class="rc-inline rc-vote-bar">
      {vote.open ? (
        <>
          <span class="rc-cut">
            {timeLeft(vote)} · {t("air.votes", { count: total(vote) })}
          </span>
          <Button compact disabled={voting.counting} sends={{ do: "close_vote" }}>
            {t(voting.counting ? "ui.vote-counting" : "ui.vote-close")}
          </Button>
        </>
      ) : leaders.length > MOST_BUTTONS ? (
        <Select label={draw} value="" choices={[["", draw], ...leaders]} disabled={voting.held} onPick={play} />
      ) : (
        leaders.map(([key, option]) => (
          <Button key={key} compact disabled={voting.held} onPress={() => play(key)}>
            <span class="rc-cut">{t("ui.vote-play", { option })}</span>
          </Button>
        ))
      )}
      <CrossButton title={t("ui.vote-cancel")} sends={{ do: "cancel_vote" }} />
    </span>
  );
}
