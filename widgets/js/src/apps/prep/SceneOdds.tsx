import type { JSX } from "preact";
import { chanceText, clock, percent, points, t } from "../../base/text";
import { Column, Plot } from "../../ui/charts";
import { Figures } from "./pieces";
import type { Facts, Length, ListedScene, OpenScene } from "./view";

function LengthChart({ length }: { length: Length }): JSX.Element {
  const { bars, median, spread } = length;
  const tallest = Math.max(...bars.map(([, , chance]) => chance));
  const ticks: [number, string][] = [
    [0, t("prep.turn", { n: 1 })],
    [1, String(bars.at(-1)?.[1] ?? "")],
  ];
  return (
    <figure class="rc-length">
      <figcaption class="rc-column">
        <b>{t("prep.length-median", { count: median, time: clock(length.seconds) })}</b>
        <span class="rc-muted">{spread}</span>
      </figcaption>
      <Plot height={40} aria-label={t("prep.length")} ticks={ticks}>
        {bars.map(([first, last, chance], index) => (
          <Column
            key={first}
            top={[(index + 0.5) / bars.length, chance / tallest]}
            width={0.85 / bars.length}
            look={first <= median && median <= last ? "strong" : undefined}
          >
            <title>
              {t("prep.length-bar", { turns: first === last ? first : `${first}–${last}`, chance: percent(chance, 1) })}
            </title>
          </Column>
        ))}
      </Plot>
    </figure>
  );
}

function KindFacts({ facts }: { facts: Facts }): JSX.Element {
  if (facts.length) return <LengthChart length={facts.length} />;
  return (
    <div>
      <Figures figures={facts.figures ?? []} />
      {facts.sentences?.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </div>
  );
}

export function SceneOdds(props: { listed: ListedScene; scene: OpenScene; unfinished: boolean }): JSX.Element {
  const { odds, was, kind, hasOdds, problem } = props.listed;
  const { facts } = props.scene;
  const method = odds?.margin == null ? t("prep.exact") : t("prep.estimate", { points: points(odds) });
  return (
    <section
      class="rc-row rc-dark rc-ink-bar rc-scene-odds"
      aria-label={t("prep.odds")}
      data-unfinished={props.unfinished}
    >
      <div role="status" hidden={!hasOdds}>
        <p hidden={!odds && problem !== null}>
          <strong>{odds ? chanceText(odds, 1) : "…"}</strong> {t(`prep.${kind}.goal`)}
        </p>
        <p class="rc-muted">
          {odds ? method : (problem ?? t("prep.working"))}
          {was !== null && ` · ${t("prep.was", { value: percent(was, odds?.margin ? 0 : 1) })}`}
          {props.unfinished && ` · ${t("prep.last-good")}`}
        </p>
      </div>
      {facts.value ? <KindFacts facts={facts.value} /> : <p class="rc-muted">{facts.problem ?? t("prep.working")}</p>}
      {odds?.policy && <p class="rc-muted rc-policy">{odds.policy}</p>}
    </section>
  );
}
