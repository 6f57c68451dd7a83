// How each kind of scene is drawn. Apart from its controls, which the overlay has no use for.
import type { JSX } from "preact";
import type { Graphic } from "../base/view";
import { addIcon } from "./Icon";
import type { GraphicProps, KindGraphics } from "./kind";

/** By name. kinds/graphics.ts fills it. */
export const BUILT_IN = new Map<string, KindGraphics<Graphic>>();

export function addGraphics<G extends Graphic>(name: string, graphics: KindGraphics<G>): void {
  BUILT_IN.set(name, graphics as unknown as KindGraphics<Graphic>); // it is only given views of its own kind
  if (graphics.icon) addIcon(name, graphics.icon);
}

/** By their code, since two notebooks on one page may each have their own kind of one name. */
export const ADDED = new Map<string, KindGraphics<Graphic>>();

const Plain = ({ view }: GraphicProps<Graphic>): JSX.Element => (
  <div class="rc-column rc-slab rc-plain">
    <b class="rc-cut" dir="auto">
      {view.name}
    </b>
    <p class="rc-cut" dir="auto">
      {view.told}
    </p>
  </div>
);

/** For a kind that has no script, or whose script failed. */
export const plainGraphics: KindGraphics<Graphic> = {
  LowerThird: Plain,
  Corner: Plain,
  height: 120,
  reach: 120,
  markReach: 40,
  cue: (view) => JSON.stringify(view),
};

/** Undefined while an added kind's script is on its way. */
export const graphicsOf = ({ kind, code }: Graphic): KindGraphics<Graphic> | undefined =>
  code === "" ? plainGraphics : code ? ADDED.get(code) : (BUILT_IN.get(kind) ?? plainGraphics);

/** The height of a graphic's lower third. */
export function heightOf(graphic: Graphic): number {
  const kind = graphicsOf(graphic);
  return (kind?.height ?? 0) + (kind?.taller?.(graphic) ?? 0);
}
