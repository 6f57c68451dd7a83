// A map of the odds of a check, a chase or a tally: its settings, its cells and charts, and the cell that is picked.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { names, percent, points, t } from "../../base/text";
import type { Odds } from "../../base/view";
import { Bars, type Point } from "../../ui/charts";
import { useCommands } from "../../ui/commands";
import { type Choice, Select } from "../../ui/fields";
import { Button, Segmented } from "../../ui/kit";
import { type Curve, Curves } from "./Curves";
import { Heatmap, Legend, nearest, type Place } from "./Heatmap";
import { ExportButton, Figures } from "./pieces";
import type { BenchView, Figure, MapTool, Sweep } from "./view";

interface MapProps {
  kind: "check" | "chase" | "tally";
  view: BenchView;
  /** Makes a scene like the picked cell. */
  onMake?(args: object): void;
}

const optionsOf = (choices: Choice[]): { value: string; label: string }[] =>
  choices.map(([value, label]) => ({ value, label }));

const Labelled = ({ label, children }: { label: string; children: ComponentChildren }): JSX.Element => (
  <div class="rc-row">
    <span class="rc-muted" aria-hidden="true">
      {label}
    </span>
    {children}
  </div>
);

function Tool({ name, label, value, choices }: MapTool): JSX.Element {
  const { send } = useCommands();
  const onPick = (picked: string): unknown => picked !== value && send({ do: "set_maps", args: { [name]: picked } });
  const Picker = name === "pursuers" ? Segmented<string> : Select;
  return (
    <Labelled label={label}>
      <Picker label={label} value={value} choices={choices} options={optionsOf(choices)} onPick={onPick} />
    </Labelled>
  );
}

/** The place of a key or, among numbers, of the closest. */
function closest(keys: (string | number)[], wanted: string | number): number {
  const distances = keys.map((key) => (key === wanted ? 0 : Math.abs(Number(key) - Number(wanted)) || Infinity));
  return distances.indexOf(Math.min(...distances));
}

/** One minus a tiny chance would round to a certainty. */
const opposite = (odds: Odds): Odds => ({ ...odds, chance: odds.chance ? Math.min(1 - odds.chance, 1 - 1e-9) : 1 });

function figuresOf({ curves, layers, layerNames }: Sweep, layer: string, [row, column]: Place): Figure[] {
  return Object.entries(layerNames).flatMap(([key, name]): Figure[] => {
    const odds = layers[key]?.[row]?.[column];
    if (!odds) return [];
    if (!curves) return [[name, odds, key === layer, ""]];
    return [
      [t("prep.chase.escapes"), odds, true, ""],
      [t("prep.chase.caught"), opposite(odds), false, ""],
    ];
  });
}

/** A chase has a curve for each row, and a tally one for each layer of the picked row. */
function curvesOf({ curves, rows, columns, layers, layerNames }: Sweep, layer: string, row: number): Curve[] {
  if (curves) return rows.map(({ label }, at) => ({ label, points: curves[at] ?? [], selected: at === row }));
  return Object.entries(layerNames).map(([key, label]) => ({
    label,
    points: columns.map(([value], at): Point => [value, layers[key]?.[row]?.[at]?.chance ?? 0]),
    selected: key === layer,
  }));
}

function EvenMatch({ even = {}, evenText, layerNames }: Sweep): JSX.Element {
  const shares = Object.entries(layerNames).map(([key, name]) => ({ name, share: even[key] ?? 0 }));
  return (
    <div class="rc-stack rc-even">
      <p>{evenText}</p>
      <Bars bars={shares.map((bar) => ({ ...bar, figure: percent(bar.share) }))} />
    </div>
  );
}

export function OddsMap({ kind, view, onMake }: MapProps): JSX.Element {
  const { value: ready, problem } = view[`${kind}Sweep`];
  const [tools = [], [startRow, startColumn] = [0, 0]] = [view.maps.tools[kind], view.maps.starts[kind]];
  // While a sweep is worked out, the shape of the one before keeps the page from jumping.
  const last = useRef(ready);
  last.current = ready ?? last.current;
  const sweep = last.current;
  const { rows = [], columns = [], layerNames = {} } = sweep ?? {};
  const layers = optionsOf(Object.entries(layerNames));
  const [chosen, choose] = useState("");
  const layer = chosen in layerNames ? chosen : (sweep?.ties ?? layers[0]?.value ?? "");
  const cells = sweep?.layers[layer] ?? [];
  const [picked, pick] = useState<Place | null>(null);
  useLayoutEffect(() => pick(null), [tools[0]?.value]);
  const [rowKeys, values] = [rows.map(({ key }) => key), columns.map(([value]) => value)];
  const [r, c] = nearest(cells, picked ?? [closest(rowKeys, startRow), closest(values, startColumn)]);
  const [row, [value, column] = [0, ""], odds] = [rows[r], columns[c], ready && cells[r]?.[c]];
  const marks = kind === "check" ? new Map<number, string[]>() : undefined;
  for (const [name, at] of view.maps.marks) marks?.set(at, [...(marks.get(at) ?? []), name]);
  const who = names(marks?.get(value)?.slice(0, 3) ?? [sweep?.columnTitle ?? ""]);
  const terms = { who, row: row?.label ?? "", column, number: row?.number ?? "", against: sweep?.against ?? "" };
  const estimates = ready ? cells.flat().filter((cell) => cell.policy) : [];
  const policy = [...new Set(estimates.map((each) => each.policy))].join(" ");
  return (
    <section class="rc-box rc-map" aria-label={t(`prep.${kind}.title`)}>
      <header>
        <div>
          <h2>{t(`prep.${kind}.title`)}</h2>
          <p class="rc-muted">{ready?.caption ?? "…"}</p>
        </div>
        <Legend />
        <ExportButton what={kind} />
      </header>
      <div class="rc-row rc-map-tools">
        {tools.map((tool) => (
          <Tool key={tool.name} {...tool} />
        ))}
        {layers.length > 1 && (
          <Labelled label={kind === "tally" ? t("prep.tally.layer") : ""}>
            <Segmented label={t(`prep.${kind}.layer`)} value={layer} options={layers} onPick={choose} />
          </Labelled>
        )}
      </div>
      {sweep && (
        <div class="rc-row rc-map-charts" data-kind={kind}>
          <Heatmap kind={kind} sweep={sweep} cells={cells} blank={!ready} place={[r, c]} pick={pick} marks={marks} />
          {ready?.even && <EvenMatch {...ready} />}
          {kind !== "check" && (
            <Curves
              title={t(`prep.${kind}.curves`)}
              axis={sweep.columnTitle}
              curves={ready ? curvesOf(ready, layer, r) : []}
              dot={odds ? [value, odds.chance] : null}
            />
          )}
          {policy && <p class="rc-muted">{t("prep.chase.estimates", { points: points(...estimates), policy })}</p>}
        </div>
      )}
      <div class="rc-row rc-dark rc-ink-bar rc-detail">
        <div role="status">
          <b>{odds ? t(`prep.${kind}.cell`, terms) : (problem ?? t(ready ? "prep.chase.empty" : "prep.working"))}</b>
          <span class="rc-muted">{ready?.notes[r]?.[c]}</span>
        </div>
        <Figures figures={ready ? figuresOf(ready, layer, [r, c]) : []} />
        {odds && onMake && (
          <Button icon="plus" tone="primary" onPress={() => onMake({ kind, row: row?.key, column: value, try: layer })}>
            {t("prep.make-scene")}
          </Button>
        )}
      </div>
    </section>
  );
}
