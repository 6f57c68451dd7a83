import type { JSX } from "preact";
import { names, t } from "../../base/text";
import { Icon, Token } from "../../graphics/Icon";
import { Name } from "../../graphics/Name";
import { oddsText } from "../../graphics/OddsBar";
import { endingText, type Props, pickerText, SIDES, StuntDice, thrown, winnerOf } from "./pieces";
import type { TallyGraphic } from "./view";

function TiePrompt({ view }: { view: TallyGraphic }): JSX.Element {
  const price = (pick: string): string =>
    pick === "spend" && view.tie?.clinches
      ? t("air.clinches")
      : view.showOdds && !view.outcome
        ? oddsText(view.outlook?.choices[pick])
        : "";
  return (
    <div class="rc-banner">
      <div class="rc-inline rc-side-filled rc-banner-lead">
        <strong>{t("air.tie")}</strong>
        <Name text={pickerText(view)} size={30} width={420} />
      </div>
      {Object.entries(view.tie?.picks ?? {}).map(([pick, words]) => (
        <div key={pick} class="rc-inline">
          <Icon name={pick} size={32} />
          <Name text={words} size={34} width={400} least={22} />
          <em class="rc-side-colour" data-side={view.players}>
            {price(pick)}
          </em>
        </div>
      ))}
    </div>
  );
}

function Stunt(props: Props): JSX.Element {
  const { round, tumbling } = thrown(props);
  const passed = round?.winner === props.view.players;
  return (
    <div class="rc-inline">
      <Icon name="stunt" size={32} />
      <Name text={round?.stuntText || t("air.the-stunt")} size={34} width={props.view.outcome ? 300 : 500} least={22} />
      <StuntDice {...props} />
      {!tumbling && (
        <>
          <b>{round?.stunt?.result}</b>
          {typeof round?.stuntTarget === "number" && <span>{`${t("air.versus")} ${round.stuntTarget}`}</span>}
          <span class="rc-mark" data-passed={passed}>
            <Icon name={passed ? "pass" : "fail"} size={22} />
          </span>
        </>
      )}
    </div>
  );
}

/** The line above the tally: who is out, a tie and its picks, who took the round, and the ending. */
export function Banner(props: Props): JSX.Element | null {
  const { view } = props;
  const { round, tumbling } = thrown(props);
  if (tumbling) {
    return tumbling === "round" ? null : (
      <div key="stunt" class="rc-banner">
        <Stunt {...props} />
      </div>
    );
  }
  if (view.tie) return <TiePrompt key="tie" view={view} />;
  const side = view.outcome ? winnerOf(view) : round?.winner;
  if (side) {
    return (
      <div key={`${view.round}${view.over}`} class="rc-banner" data-side={side}>
        <div class="rc-inline rc-side-filled rc-banner-lead rc-stamp">
          {view.outcome && !view.over ? (
            <Icon name="lock" size={36} />
          ) : (
            <Token side={side} size={46} rollsOn={view[side].rollsOn} />
          )}
          <strong>
            {view.over ? t(`outcome.${view.outcome}`) : view.outcome ? t("air.clinched") : t(`air.round-to-${side}`)}
          </strong>
        </div>
        {round?.pick === "stunt" ? (
          <Stunt {...props} />
        ) : (
          round?.pick &&
          !view.over && (
            <div class="rc-inline">
              <Name
                text={round.payer ? t("air.paid-by", { who: round.payer }) : t(`air.picked-${round.pick}`)}
                size={34}
                width={view.outcome ? 420 : 800}
              />
            </div>
          )
        )}
        {view.outcome && (
          <div class="rc-inline">
            <Name text={view.over ? endingText(view) : t(`air.${side}-win`)} size={34} width={900} />
          </div>
        )}
      </div>
    );
  }
  const left = SIDES.filter((each) => view[each].out.length);
  if (view.last || !left.length) return null;
  return (
    <div key="line-up" class="rc-banner">
      {left.map((each) => (
        <div key={each} class="rc-inline">
          <Token side={each} size={40} rollsOn={view[each].rollsOn} />
          <Name
            text={t(`air.${each}-out`, { who: names(view[each].out), count: view[each].out.length })}
            size={32}
            width={720}
          />
        </div>
      ))}
    </div>
  );
}
