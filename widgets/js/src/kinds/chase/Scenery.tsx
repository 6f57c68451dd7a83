import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

const WIDTH = 1792;
const GROUND = 148;

const INKS = {
  far: { fill: "var(--rc-scenery)", opacity: 0.35 },
  near: { fill: "var(--rc-scenery)", opacity: 0.85 },
  dark: { fill: "var(--rc-panel)", opacity: 0.8 },
  lit: { fill: "var(--rc-quarry)", opacity: 0.38 },
  trim: { fill: "var(--rc-line)" },
};

type Layer = keyof typeof INKS;
type Layers = Record<Layer, string[]>;
type Vary = (most: number) => number;
/** Draws one piece of street from x, and returns its width. `vary` gives repeatable variety. */
type Piece = (layers: Layers, x: number, vary: Vary) => number;

const box = (x: number, y: number, width: number, height: number): string => `M${x} ${y}h${width}v${height}h${-width}Z`;
const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0Z`;

function building(layers: Layers, x: number, width: number, top: number, lowest: number, vary: Vary): void {
  layers.near.push(box(x, top, width, GROUND - top));
  const columns = Math.floor((width - 8) / 26);
  const margin = (width - columns * 26 + 14) / 2;
  for (let y = top + 12; y < lowest; y += 28) {
    for (let column = 0; column < columns; column++) {
      layers[vary(5) ? "dark" : "lit"].push(box(x + margin + column * 26, y, 12, 17));
    }
  }
}

function tree(layers: Layers, x: number, r: number): void {
  const y = GROUND - 30 - r;
  layers.trim.push(
    disc(x, y, r),
    disc(x - r * 0.7, y + r * 0.4, r * 0.65),
    disc(x + r * 0.7, y + r * 0.4, r * 0.65),
    box(x - 4, y, 8, GROUND - y),
  );
}

function lamp(layers: Layers, x: number): void {
  layers.trim.push(box(x - 2, GROUND - 74, 4, 74));
  layers.lit.push(disc(x, GROUND - 80, 7));
}

const PIECES: Record<string, Piece> = {
  alley(layers, x, vary) {
    const width = 120 + vary(70);
    building(layers, x, width, -8 - vary(14), 80, vary);
    layers.dark.push(box(x + 18, GROUND - 42, 26, 42));
    layers.trim.push(
      box(x + width - 9, 0, 5, GROUND),
      box(x + 56, GROUND - 22, 24, 22),
      box(x + 82, GROUND - 32, 20, 32),
    );
    for (const y of [32, 62]) layers.trim.push(box(x + 8, y, 60 + vary(20), 3));
    return width + 14;
  },
  "shopping-street"(layers, x, vary) {
    const [width, top] = [92 + vary(44), 26 + vary(26)];
    building(layers, x, width, top, 84, vary);
    if (vary(2)) layers.near.push(`M${x} ${top}l${width / 2} -22l${width / 2} 22Z`);
    layers.trim.push(box(x + 5, 102, width - 10, 9));
    for (let at = x + 12; at < x + width - 9; at += 14) layers.trim.push(disc(at, 111, 7));
    layers[vary(3) ? "lit" : "dark"].push(box(x + 12, 123, width - 52, 21));
    layers.dark.push(box(x + width - 30, 121, 17, 27));
    return width + 5;
  },
  street(layers, x, vary) {
    const [width, top] = [110 + vary(50), 48 + vary(22)];
    building(layers, x, width, top, 104, vary);
    layers.near.push(`M${x - 5} ${top}l22 -24h${width - 34}l22 24Z`, box(x + 26, top - 36, 12, 14));
    layers.dark.push(box(x + width / 2 - 9, 124, 18, 24));
    lamp(layers, x + width + 18);
    return width + 36;
  },
  avenue(layers, x, vary) {
    building(layers, x, 230, 34, 120, vary);
    layers.near.push(`M${x} 34l14 -18h202l14 18Z`);
    for (const at of [40, 190]) tree(layers, x + at, 26);
    lamp(layers, x + 250);
    return 270;
  },
  park(layers, x, vary) {
    const width = 130 + vary(80);
    layers.near.push(`M${x - 70} ${GROUND}q${width / 2 + 70} ${-50 - vary(50)} ${width + 140} 0Z`);
    tree(layers, x + 40, 28 + vary(16));
    if (vary(2)) lamp(layers, x + 118);
    else
      layers.trim.push(
        box(x + 96, 126, 44, 5),
        box(x + 96, 134, 44, 4),
        box(x + 99, 126, 4, 22),
        box(x + 133, 126, 4, 22),
      );
    return width;
  },
};

function paint(scenery: string): Layers {
  const layers: Layers = { far: [], near: [], dark: [], lit: [], trim: [] };
  let seed = 7;
  const vary = (most: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % most;
  };
  for (let x = 0; x < WIDTH; x += 70) {
    const top = (scenery === "park" ? 60 : 8) + vary(44);
    layers.far.push(scenery === "park" ? disc(x, top + 40, 52) : box(x, top, 71, GROUND));
  }
  for (let x = -20; x < WIDTH; ) x += PIECES[scenery]?.(layers, x, vary) ?? WIDTH;
  return layers;
}

export function Scenery({ scenery }: { scenery: string }): JSX.Element {
  const layers = useMemo(() => paint(scenery), [scenery]);
  return (
    <svg
      class="rc-scenery"
      data-scenery={scenery}
      viewBox={`0 0 ${WIDTH} ${GROUND}`}
      preserveAspectRatio="xMinYMax slice"
      aria-hidden="true"
    >
      {Object.entries(INKS).map(([layer, ink]) => (
        <path key={layer} class={`rc-scenery-${layer}`} d={layers[layer as Layer].join("")} {...ink} />
      ))}
    </svg>
  );
}
