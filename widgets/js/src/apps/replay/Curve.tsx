import type { JSX } from "preact";
import { t } from "../../base/text";
import type { Odds } from "../../base/view";
import { oddsText } from "../../graphics/OddsBar";
import { across, chanceRules, Key, Line, Plot, type Point, up } from "../../ui/charts";
import type { CurveView } from "./view";

interface Dot {
  x: number;
  odds: Odds | null;
  undone?: boolean;
}

const MARKS = { estimate: "M0-5.5 5.5 0 0 5.5-5.5 0Z", undone: "M-4-4 4 4M4-4-4 4" };

const placed = (dots: Dot[]): Point[] => dots.flatMap(({ x, odds }): Point[] => (odds ? [[x, odds.chance]] : []));

/** One course of the scene. An undone step hangs off its line, from the point before it. */
function Course({ dots, look, dashes }: { dots: Dot[]; look: string; dashes?: string }): JSX.Element {
  return (
    <>
      <Line points={placed(dots.filter((dot) => !dot.undone))} look={look} dashes={dashes} />
      {dots.map(
        ({ undone }, at) =>
          undone && <Line key={at} points={placed(dots.slice(Math.max(0, at - 1), at + 1))} look="fail" dashes="2 5" />,
      )}
      {dots.map(({ x, odds, undone }) => (
        <svg
          key={x}
          x={across(x)}
          y={up(odds?.chance ?? 0.5)}
          data-look={!odds ? "faint" : undone ? "fail" : look}
          aria-hidden="true"
        >
          {odds && (undone || odds.margin !== null) ? (
            <path d={MARKS[undone ? "undone" : "estimate"]} />
          ) : (
            <circle r={odds ? 4.5 : 2} />
          )}
        </svg>
      ))}
    </>
  );
}

/** A scene's odds, step by step. In the journal it is a slider; in a what-if it compares the two courses. */
export function Curve({ curve, onSeek }: { curve: CurveView; onSeek?(position: number): void }): JSX.Element {
  const { points, at, branch } = curve;
  const columns = Math.max(points.length, at + branch.length, 2) - 1;
  const xOf = (index: number): number => index / columns;
  const real = points.map((point, index) => ({ ...point, x: xOf(index) }));
  const imagined = branch.map((odds, index) => ({ odds, x: xOf(at + index) }));
  const now = imagined.at(-1) ?? real[at];
  const before = imagined.length ? imagined.at(-2) : real.filter((dot, index) => index < at && !dot.undone).at(-1);
  const ending = real.filter((dot) => !dot.undone).at(-1);
  const estimated = [...real, ...imagined].some(({ odds }) => odds && odds.margin !== null);

  const name = `${t("replay.curve")}, ${curve.name}`;
  const compared = t("replay.compared", { branch: oddsText(now?.odds), real: ending ? oddsText(ending.odds) : "–" });

  const [realLook, nowLook] = branch.length ? ["past", "branch"] : ["strong", "strong"];
  // Each entry of the key that applies: its label, its look and its mark.
  const keys = [
    ending && [
      branch.length ? `${t("replay.real")} · ${oddsText(ending.odds)}` : t("replay.real"),
      realLook,
      "M-9 0H9",
    ],
    branch.length > 0 && [`${t("replay.branch")} · ${oddsText(now?.odds)}`, "branch", "M-9 0h7M2 0h7"],
    estimated && [t("replay.estimate"), realLook, MARKS.estimate],
    points.some((point) => point.undone) && [t("replay.undone"), "fail", MARKS.undone],
  ].filter(Array.isArray);
  return (
    <section class="rc-box rc-dark rc-curve">
      <header>
        <h3 dir="auto">{curve.measure}</h3>
        {before?.odds && oddsText(before.odds) !== oddsText(now?.odds) && <span>{oddsText(before.odds)} →</span>}
        <strong data-look={nowLook}>{oddsText(now?.odds)}</strong>
      </header>
      <div class="rc-curve-plot">
        <Plot height={126} rules={chanceRules(2)} aria-label={onSeek ? name : `${name}. ${compared}`}>
          {now && (
            <Line
              points={[
                [now.x, 0],
                [now.x, 1],
              ]}
              look="faint"
            />
          )}
          <Course dots={real} look={realLook} />
          <Course dots={imagined} look="branch" dashes="6 6" />
          {now?.odds && (
            <circle class="rc-curve-now" data-look={nowLook} cx={across(now.x)} cy={up(now.odds.chance)} r={9} />
          )}
        </Plot>
        {onSeek && (
          <input
            type="range"
            max={points.length - 1}
            value={at}
            aria-label={name}
            aria-valuetext={t("replay.point", { n: points[at]?.position ?? 0, odds: oddsText(now?.odds) })}
            onInput={({ currentTarget }) => onSeek(points[currentTarget.valueAsNumber]?.position ?? 0)}
          />
        )}
      </div>
      <footer class="rc-row rc-muted">
        {keys.map(([label, look, mark]) => (
          <Key key={mark} label={label}>
            <path d={mark} data-look={look} />
          </Key>
        ))}
        <span class="rc-spacer" />
        <bdi>{curve.name}</bdi>
      </footer>
    </section>
  );
}
