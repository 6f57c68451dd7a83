import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { chanceText, named, percentFigure, t } from "../../base/text";
import type { Odds } from "../../base/view";
import { focusedElement } from "../../ui/shadow";
import type { Sweep } from "./view";

export type Place = [row: number, column: number];

const BAND = 20;
// Never, each band, and always.
const SHADES = ["#eef3f8", "#cfe6ea", "#9fd3d3", "#63b7bc", "#23788f", "#1c5478", "#16305a"];
const STEPS: Record<string, Place> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const painted = (shade: number): JSX.CSSProperties => ({
  background: SHADES[shade],
  color: shade > 3 ? "#fff" : "#0a0f1c",
});

/** By the figure that the cell prints, so that a 20 never has the colour of 1–19. */
function shadeOf(chance: number): number {
  if (chance <= 0 || chance >= 1) return chance <= 0 ? 0 : 6;
  return Math.min(5, 1 + Math.floor(Number((chance * 100).toFixed()) / BAND));
}

function figureOf({ chance, margin }: Odds): string {
  const figure = percentFigure(chance);
  return margin === null || /^[<>]/.test(figure) ? figure : t("air.about", { value: figure });
}

export function Legend(): JSX.Element {
  const bands = [0, 1, 2, 3, 4].map((band) => `${band * BAND || 1}–${(band + 1) * BAND - 1}`);
  return (
    <div class="rc-inline rc-legend" aria-hidden="true">
      {[t("prep.never"), ...bands, t("prep.always")].map((label, shade) => (
        <span key={label} style={painted(shade)}>
          {label}
        </span>
      ))}
    </div>
  );
}

/** The cell with odds that is closest to a place, since an edit can take the selected one away. */
export function nearest(cells: Odds[][], [row, column]: Place): Place {
  const distance = ([r, c]: Place): number => 100 * Math.abs(r - row) + Math.abs(c - column);
  const places = cells.flatMap((line, r) => line.map((_, c): Place => [r, c]));
  return places.sort((a, b) => distance(a) - distance(b))[0] ?? [-1, -1];
}

interface HeatmapProps {
  kind: string;
  sweep: Sweep;
  cells: Odds[][];
  /** The figures are out of date, and only the shape is drawn. */
  blank: boolean;
  place: Place;
  pick(place: Place): void;
  /** Names to show above a column, by its value. */
  marks?: Map<number, string[]>;
}

function Marks({ sweep, marks }: { sweep: Sweep; marks: Map<number, string[]> }): JSX.Element {
  let count = 0;
  const crowded = [...marks.keys()].some((key) => [1, 2, 3].some((step) => marks.has(key + step)));
  return (
    <tr class="rc-marks" data-crowded={crowded}>
      <td colSpan={2} />
      {sweep.columns.map(([key]) => {
        const [name, ...others] = marks.get(key) ?? [];
        return (
          <td key={key}>
            {name && (
              <bdi class="rc-cut" title={marks.get(key)?.join(", ")} data-raised={crowded && count++ % 2 === 1}>
                {others.length ? t("prep.check.others", { name, count: others.length }) : name}
              </bdi>
            )}
          </td>
        );
      })}
    </tr>
  );
}

const NoOdds = ({ span, why }: { span: number; why: string }): JSX.Element | false =>
  span > 0 && (
    <td class="rc-no-cell" colSpan={span} title={why}>
      {span > 2 && <span>{why}</span>}
    </td>
  );

export function Heatmap({ kind, sweep, cells, blank, place, pick, marks }: HeatmapProps): JSX.Element {
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => {
    if (table.current?.contains(focusedElement()))
      table.current.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }, place);

  function move(event: KeyboardEvent): void {
    const ends: Record<string, Place> = { Home: [0, -place[1]], End: [0, sweep.columns.length] };
    const step = STEPS[event.key] ?? ends[event.key];
    if (!step) return;
    event.preventDefault();
    pick(nearest(cells, [place[0] + step[0], place[1] + step[1]]));
  }

  function cell(odds: Odds, row: number, column: number): JSX.Element {
    const selected = place[0] === row && place[1] === column;
    const where = `${sweep.rows[row]?.label}, ${t(`prep.${kind}.column`, { value: sweep.columns[column]?.[1] ?? "" })}`;
    return (
      <td key={column}>
        <button
          type="button"
          style={blank ? undefined : painted(shadeOf(odds.chance))}
          tabIndex={selected ? 0 : -1}
          aria-pressed={selected}
          aria-label={blank ? where : named(where, chanceText(odds))}
          onClick={() => pick([row, column])}
          onKeyDown={move}
        >
          {!blank && figureOf(odds)}
        </button>
      </td>
    );
  }

  return (
    <div class="rc-heat-frame">
      <table ref={table} class="rc-heat" data-kind={kind} aria-label={t(`prep.${kind}.title`)} aria-busy={blank}>
        <colgroup>
          <col />
          <col />
        </colgroup>
        <thead>
          <tr>
            <td colSpan={2} />
            <td colSpan={sweep.columns.length}>{sweep.columnTitle}</td>
          </tr>
          {marks && <Marks sweep={sweep} marks={marks} />}
          <tr>
            <th scope="col">{sweep.rowTitle}</th>
            <th scope="col">{t(`prep.${kind}.number`)}</th>
            {sweep.columns.map(([key, label]) => (
              <th key={key} scope="col" data-marked={marks?.has(key)}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sweep.rows.map(({ key, label, numberText }, row) => (
            <tr key={key}>
              <th scope="row">{label}</th>
              <td class="rc-row-number">{!blank && numberText}</td>
              {cells[row]?.map((odds, column) => cell(odds, row, column))}
              <NoOdds span={sweep.columns.length - (cells[row]?.length ?? 0)} why={t(`prep.${kind}.empty`)} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
