// The one place where a kind of scene registers its front end. The overlay's bundle keeps only GRAPHICS.
import { chaseControls } from "./chase/controls";
import { chaseGraphics } from "./chase/graphics";
import { checkControls } from "./check/controls";
import { checkGraphics } from "./check/graphics";
import type { KindControls } from "./controls/view";
import type { KindGraphics } from "./graphics/view";
import { tallyControls } from "./tally/controls";
import { tallyGraphics } from "./tally/graphics";
import { trayGraphics } from "./tray/graphics";

// Each entry is only ever given views of its own kind, which the types can't follow through a look-up by name.
// biome-ignore lint/suspicious/noExplicitAny: see above
type Own = any;

export const GRAPHICS: Record<string, KindGraphics<Own>> = {
  check: checkGraphics,
  chase: chaseGraphics,
  tally: tallyGraphics,
  tray: trayGraphics,
};

export const CONTROLS: Record<string, KindControls<Own, Own>> = {
  check: checkControls,
  chase: chaseControls,
  tally: tallyControls,
};
