// The three maps of the odds: of a check, a chase and a tally.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { chanceText, names, number, percent, points, signed, t } from "../../base/text";
import type { Odds } from "../../base/view";
import { risksOf, riskText } from "../../kinds/chase/risk";
import type { TallyOffers } from "../../kinds/tally/view";
import { Bars } from "../../ui/charts";
import { useCommands } from "../../ui/commands";
import { type Choice, Select } from "../../ui/fields";
import { Button, Segmented } from "../../ui/kit";
import { Curves } from "./Curves";
import { closestIndex, Heatmap, type HeatmapProps, Legend, usePicking } from "./Heatmap";
import { ExportButton, type Figure, Figures } from "./pieces";
import type { BenchView } from "./view";

interface MapProps {
  view: BenchView;
  /** Makes a scene like the picked cell. */
  onMake(args: object): void;
}

interface MapBoxProps extends HeatmapProps {
  caption: string;
  /** Each with its label. */
  tools: Record<string, ComponentChildren>;
  /** The picked cell in words and large figures, or else why there is none. */
  detail: { title: string; caption?: string; figures?: Figure[]; onMake?(): void };
  /** Charts of the same odds. */
  children?: ComponentChildren;
}

function MapBox({ caption, tools, detail, children, ...heatmap }: MapBoxProps): JSX.Element {
  const title = t(`prep.${heatmap.kind}.title`);
  return (
    <section class="rc-box rc-map" aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          <p class="rc-muted">{caption}</p>
        </div>
        <Legend />
        <ExportButton what={heatmap.kind} />
      </header>
      <div class="rc-row rc-map-tools">
        {Object.entries(tools).map(([label, tool]) => (
          <div key={label} class="rc-row">
            <span class="rc-muted" aria-hidden="true">
              {label}
            </span>
            {tool}
          </div>
        ))}
      </div>
      {heatmap.picking.sweep && (
        <div class="rc-row rc-map-charts" data-kind={heatmap.kind}>
          <Heatmap {...heatmap} />
          {children}
        </div>
      )}
      <div class="rc-row rc-dark rc-ink-bar rc-detail">
        <div role="status">
          <b>{detail.title}</b>
          <span class="rc-muted">{detail.caption}</span>
        </div>
        <Figures figures={detail.figures ?? []} />
        {detail.onMake && (
          <Button icon="plus" tone="primary" onPress={detail.onMake}>
            {t("prep.make-scene")}
          </Button>
        )}
      </div>
    </section>
  );
}

/** Picks one of the settings that Python draws the maps by. */
function Setting(props: {
  view: BenchView;
  name: "skill" | "chase" | "tally" | "risk";
  label: string;
  choices: Choice[];
}): JSX.Element {
  const { send } = useCommands();
  const pick = (value: string): unknown => send({ do: "set_maps", args: { [props.name]: value } });
  return (
    <Select label={props.label} value={String(props.view.maps[props.name])} choices={props.choices} onPick={pick} />
  );
}

function drawnFor(view: BenchView, kind: "chase" | "tally"): MapBoxProps["tools"] {
  const label = t("prep.drawn-for");
  const own = view.scenes.filter((each) => each.kind === kind).map(({ id, name }): Choice => [id, name]);
  const typical = t(`prep.${kind}.typical`, { skill: view.maps.typicalSkill });
  return { [label]: <Setting view={view} name={kind} label={label} choices={[...own, ["", typical]]} /> };
}

export function CheckMap({ view, onMake }: MapProps): JSX.Element | null {
  const [chosen, choose] = useState("");
  const layers = view.checkSweep.value?.layerNames ?? {};
  const attempt = chosen in layers ? chosen : (Object.keys(layers)[0] ?? "");
  const picking = usePicking(
    view.checkSweep,
    (sweep) => sweep.layers[attempt],
    ({ rows, columns }) => [(rows.length - 1) >> 1, closestIndex(columns, view.maps.marks[0]?.[1] ?? 7)],
  );
  const [sweep, [r, c]] = [picking.ready, picking.place];
  const [row, column] = [sweep?.rows[r], sweep?.columns[c]];
  if (!(sweep && row && column)) return null;
  const marks = new Map<number, string[]>();
  for (const [name, bonus] of view.maps.marks) marks.set(bonus, [...(marks.get(bonus) ?? []), name]);
  const who = names(marks.get(column.key)?.slice(0, 3) ?? [sweep.columnTitle]);
  const chance = (layer: string): number => sweep.layers[layer]?.[r]?.[c]?.chance ?? 0;
  const certain = { 0: "prep.check.hopeless", 1: "prep.check.sure" }[chance(attempt)];
  const options = Object.entries(layers).map(([value, label]) => ({ value, label }));
  return (
    <MapBox
      kind="check"
      caption={sweep.caption}
      picking={picking}
      numberText={number}
      marks={marks}
      tools={{
        [t("prep.check.marks")]: (
          <Setting view={view} name="skill" label={t("field.skill")} choices={Object.entries(view.maps.skills)} />
        ),
        "": <Segmented label={t("prep.check.layer")} value={attempt} options={options} onPick={choose} />,
      }}
      detail={{
        title: t("prep.check.cell", { who, skill: column.label, rung: row.label, target: row.number ?? "" }),
        caption: certain ? t(certain) : sweep.needs[r]?.[c],
        figures: options.map(({ value, label }) => [label, percent(chance(value), 1), value === attempt]),
        onMake: () => onMake({ kind: "check", row: row.key, column: column.key, try: attempt }),
      }}
    />
  );
}

/** One minus a tiny chance would round to a certainty. */
const against = (odds: Odds): Odds => ({ ...odds, chance: odds.chance ? Math.min(1 - odds.chance, 1 - 1e-9) : 1 });

export function ChaseMap({ view, onMake }: MapProps): JSX.Element {
  const { send } = useCommands();
  const { start, fugitive, pursuers, mostPursuers } = view.maps;
  const picking = usePicking(
    view.chaseSweep,
    (sweep) => Object.values(sweep.layers)[0],
    ({ rows, columns }) =>
      start ? [rows.findIndex(({ key }) => key === start[0]), closestIndex(columns, start[1])] : [1, 2],
    view.maps.chase,
  );
  const [{ sweep, ready, cells }, [r, c]] = [picking, picking.place];
  const [row, column, odds] = [ready?.rows[r], ready?.columns[c], cells[r]?.[c]];
  const estimates = ready ? cells.flat().filter((cell) => cell?.policy) : [];
  const policy = [...new Set(estimates.map((each) => each?.policy))].join(" ");
  const caption = !ready ? "prep.chase.caption-plain" : policy ? "prep.chase.caption-estimate" : "prep.chase.caption";
  const counts = new Set([...Array.from({ length: mostPursuers }, (_, index) => index + 1), pursuers.length]);
  const risks = risksOf(view.vocabulary).map(
    (risk): Choice => [String(risk), t("prep.chase.always", { risk: riskText(risk) })],
  );
  return (
    <MapBox
      kind="chase"
      caption={t(caption, { who: fugitive, pursuers: names(pursuers) })}
      picking={picking}
      numberText={(value) => t("unit.metres", { value })}
      tools={{
        ...drawnFor(view, "chase"),
        [t("field.pursuers")]: (
          <Segmented
            label={t("field.pursuers")}
            value={pursuers.length}
            options={[...counts].map((value) => ({ value, label: value }))}
            onPick={(count) => count <= mostPursuers && send({ do: "set_maps", args: { pursuers: count } })}
          />
        ),
        [t("prep.chase.layer")]: (
          <Setting
            view={view}
            name="risk"
            label={t("prep.chase.layer")}
            choices={[["best", t("prep.chase.best")], ...risks]}
          />
        ),
      }}
      detail={
        ready && row && column && odds
          ? {
              title: t("prep.chase.cell", { terrain: row.label, gap: column.key }),
              caption: t("prep.chase.detail", { sight: row.number ?? 0, catch: ready.catch }),
              figures: [
                [t("prep.chase.escapes"), chanceText(odds, 1), true],
                [t("prep.chase.caught"), chanceText(against(odds), 1), false],
              ],
              onMake: () => onMake({ kind: "chase", row: row.key, column: column.key }),
            }
          : { title: view.chaseSweep.problem ?? t(ready ? "prep.chase.empty" : "prep.working") }
      }
    >
      <Curves
        title={t("prep.chase.curves")}
        axis={sweep?.columnTitle ?? ""}
        curves={
          ready?.rows.map(({ label }, at) => ({ label, points: ready.curves[at] ?? [], selected: at === r })) ?? []
        }
        dot={column && odds ? [column.key, odds.chance] : null}
      />
      {policy && <p class="rc-muted">{t("prep.chase.estimates", { points: points(...estimates), policy })}</p>}
    </MapBox>
  );
}

function EvenMatch({ even, value }: { even: Record<string, number>; value: number }): JSX.Element {
  const [low, high] = [percent(Math.min(...Object.values(even))), percent(Math.max(...Object.values(even)))];
  const bars = Object.entries(even).map(([ties, share]) => ({
    name: t(`prep.ties.${ties}`),
    share,
    figure: percent(share),
  }));
  return (
    <div class="rc-stack rc-even">
      <p>{t(low === high ? "prep.tally.even-flat" : "prep.tally.even", { value, low, high })}</p>
      <Bars bars={bars} />
    </div>
  );
}

export function TallyMap({ view }: MapProps): JSX.Element {
  const [chosen, choose] = useState<string | null>(null);
  const picking = usePicking(
    view.tallySweep,
    (sweep) => sweep.layers[chosen ?? sweep.ties],
    ({ rows, columns, lead, value }) => [closestIndex(rows, lead), closestIndex(columns, value)],
    view.maps.tally,
  );
  const [{ sweep, ready }, [r, c]] = [picking, picking.place];
  const [row, column] = [ready?.rows[r], ready?.columns[c]];
  const offers = view.vocabulary.offers.tally as TallyOffers;
  const options = [...offers.ties, offers.bestTie].map((value) => ({ value, label: t(`prep.ties.${value}`) }));
  const ties = chosen ?? sweep?.ties ?? offers.bestTie;
  const chance = (layer: string, at: number): number => ready?.layers[layer]?.[r]?.[at]?.chance ?? 0;
  return (
    <MapBox
      kind="tally"
      caption={t("prep.tally.caption", { value: ready?.against ?? "…" })}
      picking={picking}
      numberText={(dice) => (dice ? signed(dice) : "0")}
      tools={{
        ...drawnFor(view, "tally"),
        [t("prep.tally.layer")]: (
          <Segmented label={t("prep.tally.layer")} value={ties} options={options} onPick={choose} />
        ),
      }}
      detail={
        ready && row && column
          ? {
              title: t("prep.tally.cell", { value: column.key, against: ready.against, lead: row.label }),
              caption: t("prep.tally.detail"),
              figures: options.map(({ value, label }) => [label, percent(chance(value, c), 1), value === ties]),
            }
          : { title: view.tallySweep.problem ?? t("prep.working") }
      }
    >
      {ready && <EvenMatch even={ready.even} value={view.maps.typicalValue} />}
      <Curves
        title={t("prep.tally.curves")}
        axis={sweep?.columnTitle ?? ""}
        curves={options.map(({ value, label }) => ({
          label,
          points: ready?.columns.map(({ key }, at) => [key, chance(value, at)]) ?? [],
          selected: value === ties,
        }))}
        dot={column ? [column.key, chance(ties, c)] : null}
      />
    </MapBox>
  );
}
