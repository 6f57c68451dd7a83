// The strip of portraits, and the latest blow above it.
import type { Drawn, Kit } from "../script";
import type { BlowView, FighterView, FightGraphic, SideView } from "./view";

/** As many as fit, beginning just before the one whose turn it is. */
function inSight(fighters: FighterView[], most: number): FighterView[] {
  const turn = fighters.findIndex(({ state }) => state === "turn");
  const first = Math.max(0, Math.min(turn - 1, fighters.length - most));
  return fighters.slice(first, first + most);
}

export function graphicWith(kit: Kit) {
  const { Dice, Icon, Name, Portrait, t } = kit;

  function Side({ side, tumbling, corner }: { side: SideView; tumbling: boolean; corner: boolean }) {
    const { dice = [], result, accent, value } = side.throw ?? {};
    const width = corner ? 190 : 270;
    return (
      <div class="fight-side">
        <div style={{ width }}>
          <Name text={side.who} size={34} width={width} least={22} />
          <Name
            text={[side.title, value, !tumbling && accent].filter((each) => each || each === 0).join(" · ")}
            orElse={[side.title]}
            size={26}
            width={width}
            least={18}
          />
        </div>
        <Dice dice={dice} tumbling={tumbling} size={corner ? 52 : 72} space={corner ? 130 : 190} />
        <strong>{!tumbling && (result ?? "?")}</strong>
        <span class="rc-mark" data-passed={tumbling ? undefined : side.succeeded}>
          {!tumbling && <Icon name={side.succeeded ? "pass" : "fail"} size={24} />}
        </span>
      </div>
    );
  }

  function Blow({ blow, ...how }: { blow: BlowView; tumbling: boolean; corner: boolean }) {
    const against = [t("air.versus"), blow.target, blow.needed === null ? "" : `· ${blow.needed}`].join(" ");
    return (
      <div class="rc-slab fight-blow">
        {blow.sides.map((side) => (
          <Side key={side.who} side={side} {...how} />
        ))}
        {blow.sides.length === 1 && (
          <div class="fight-side">
            <Name text={against} size={34} width={420} least={22} />
          </div>
        )}
        {!how.tumbling && (
          <div class="fight-verdict rc-stamp" data-hurt={blow.hurt}>
            <Name text={blow.verdict} size={how.corner ? 36 : 44} width={how.corner ? 420 : 440} least={22} />
          </div>
        )}
      </div>
    );
  }

  return ({ view, rolling, corner }: Drawn<FightGraphic>) => {
    const blow = (rolling ?? view).blow;
    const shown = inSight(view.fighters, corner ? 4 : 10);
    const left = view.fighters.length - shown.length;
    const width = corner ? 340 : Math.min(260, 1540 / shown.length - 20);
    return (
      <div class="fight" data-corner={corner}>
        {blow && <Blow key={(rolling ?? view).step} blow={blow} tumbling={rolling !== null} corner={corner} />}
        <div class="rc-slab fight-strip">
          <div class="rc-tab">
            <span>{t(view.over ? "outcome.over" : "fight.round")}</span>
            {!view.over && <strong>{view.round}</strong>}
          </div>
          {shown.map(({ name, player, tag, state }) => (
            <div key={name} class="fight-fighter" data-state={state}>
              <Portrait name={name} size={corner ? 52 : 76} side={player ? "quarry" : "hunters"} />
              <div>
                <Name text={name} size={32} width={width} least={20} />
                {(tag || state === "late") && (
                  <em>
                    <Name text={tag || t("fight.late")} size={26} width={width} least={18} />
                  </em>
                )}
              </div>
            </div>
          ))}
          {left > 0 && <b>+{left}</b>}
        </div>
      </div>
    );
  };
}
