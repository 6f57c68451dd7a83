// What a kind of scene gives the overlay.
import type { ComponentType } from "preact";

export interface GraphicProps<G> {
  /** What may be shown now. While dice tumble it is still the view from before the roll. */
  view: G;
  /** The view whose dice are tumbling, if any are. Only its faces may be drawn. */
  rolling: G | null;
  /** The latest result has had its time on screen. */
  faded: boolean;
}

export interface KindGraphics<G> {
  /** Strokes on a 24 by 24 grid. */
  icon?: string;
  LowerThird: ComponentType<GraphicProps<G>>;
  Corner: ComponentType<GraphicProps<G>>;
  /** The lower third's height, and its height with all that can rise above it. */
  height: number;
  reach: number;
  /** What this view adds to that height. */
  taller?(view: G): number;
  /** How much higher it reaches with the number of a verifiable roll. */
  markReach?: number;
  /** It is on screen only for its result, so one that has had its time never comes back. */
  passing?: boolean;
  /** Names what stands above the lower third just now, for a preview that is cropped to it. */
  above?(view: G): string;
  /** Changes whenever there is a new result to show. */
  cue(view: G): string;
}
