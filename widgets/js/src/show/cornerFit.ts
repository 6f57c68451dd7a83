// The corner's graphics and the lower third both grow with play. Where they would meet, the corner's shrink.
// So does a tall roll in the tray.
const CLEARANCE = 12;
const BELOW = `.rc-lower:not([data-gone=true]) :is(.rc-slab, .rc-banner, .rc-team, .rc-proof-mark, .rc-obstacle-box[data-gone=false]),
  .rc-caption[data-shape=strap][data-gone=false]`;

/** By layout, which neither the page's scale nor an animation changes. */
function within(stage: HTMLElement, element: Element | null, edge: "offsetTop" | "offsetLeft"): number {
  if (element === stage || !(element instanceof HTMLElement)) return 0;
  return element[edge] + within(stage, element.offsetParent, edge);
}

export function fitCorner(corner: HTMLElement): void {
  const stage = corner.parentElement as HTMLElement;
  // On the left, the whole lower third counts, for its dial, but not what rises further right.
  const left = corner.offsetLeft === 0;
  const below = [...stage.querySelectorAll(left ? `${BELOW}, .rc-lower:not([data-gone=true])` : BELOW)];
  const tops = below
    .filter((each) => !left || within(stage, each, "offsetLeft") < corner.offsetWidth + CLEARANCE)
    .map((each) => within(stage, each, "offsetTop") - CLEARANCE);
  const scale = Math.min(stage.offsetHeight, ...tops) / corner.offsetHeight;
  corner.style.transform = scale > 0 && scale < 1 ? `scale(${scale})` : "";
}
