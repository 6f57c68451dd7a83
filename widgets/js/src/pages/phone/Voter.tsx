import type { JSX } from "preact";
import { t } from "../../base/text";
import { Scaled } from "../../graphics/Scaled";
import { STAGE } from "../../graphics/SceneGraphic";
import { isScale, labelOf, outcome, VoteGraphic } from "../../show/VoteGraphic";
import type { PageProps } from "./page";
import { Options, Who } from "./pieces";
import type { VoterView } from "./view";

export function Voter({ view: { vote, token, mine }, send, busy }: PageProps<VoterView>): JSX.Element {
  const own = vote && mine !== null ? t("phone.vote-mine", { option: labelOf(vote, mine) }) : "";
  return (
    <>
      <Who>
        <bdi>{vote?.about ?? t("air.vote")}</bdi>
      </Who>
      <div class="rc-phone-air">
        {vote ? (
          <Scaled width={STAGE.corner}>
            <VoteGraphic vote={vote} bare />
          </Scaled>
        ) : (
          <p class="rc-phone-quiet">{t("phone.vote-waiting")}</p>
        )}
      </div>
      {vote && (
        <div class="rc-phone-foot">
          <section class="rc-phone-choice rc-phone-vote" aria-label={t("air.vote")}>
            <h2 role="status">{own || (vote.open ? t("phone.vote-tap") : outcome(vote))}</h2>
            {vote.open && (
              <Options
                options={vote.options}
                columns={isScale(vote) ? 4 : vote.options.length > 3 ? 2 : 1}
                picked={mine}
                busy={busy}
                onPick={({ key }) => send({ token, key })}
              />
            )}
          </section>
        </div>
      )}
    </>
  );
}
