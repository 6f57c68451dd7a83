// The dial's scale. Angles are degrees clockwise from straight up, about the dial's centre.
export const RADIUS = 296;
export const FLOOR = 104;
export const IMPOSSIBLE_ANGLE = 96;
export const LAST_ANGLE = 80;
export const END_ANGLE = 112;
const FIRST_RUNG = -96;
const LAST_RUNG = 72;

export interface Scale {
  angle(value: number): number;
  value(angle: number): number;
}

/** The usual ladder of 2d6 gets 8° a place; any other is fitted to the same arc. */
export function scaleOf([low = 0, high = 1]: number[]): Scale {
  const perPoint = (LAST_RUNG - FIRST_RUNG) / (high - low);
  return {
    angle: (value) => FIRST_RUNG + (value - low) * perPoint,
    value: (angle) => Math.round(low + (angle - FIRST_RUNG) / perPoint),
  };
}

export const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

export function point(angle: number, radius: number): [number, number] {
  const radians = (angle * Math.PI) / 180;
  return [Number((radius * Math.sin(radians)).toFixed(2)), Number((-radius * Math.cos(radians)).toFixed(2))];
}

export const arc = (from: number, to: number, radius: number): string =>
  `M${point(from, radius)}A${radius} ${radius} 0 ${Number(to - from > 180)} 1 ${point(to, radius)}`;

export const wedge = (from: number, to: number, inner: number, outer: number): string =>
  `${arc(from, to, outer)}L${point(to, inner)}A${inner} ${inner} 0 ${Number(to - from > 180)} 0 ${point(from, inner)}Z`;

/** Centres for labels of the given spans: as near their wanted angles as they can be without touching. */
export function spread(wanted: number[], spans: number[]): number[] {
  let [left, right] = [-END_ANGLE, END_ANGLE];
  const pushedRight = spans.map((span, index) => {
    left = Math.max((wanted[index] ?? 0) - span / 2, left) + span;
    return { end: left, span };
  });
  const pushedBack = pushedRight.reverse().map(({ end, span }) => {
    right = Math.min(end, right) - span;
    return right + span / 2;
  });
  return pushedBack.reverse();
}
