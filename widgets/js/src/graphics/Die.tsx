import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../base/text";
import type { DrawnDie } from "../base/view";
import { prefersStillness, TUMBLE_MS } from "./reveal";

interface DieProps {
  /** 0 is a Fate die. */
  sides: DrawnDie["sides"];
  /** Null is an empty die; "?" is one whose face is secret. */
  face: number | "?" | null;
  size: number;
  /** The die's place in a handful that is tumbling, or false at rest. */
  tumble?: number | false;
  dropped?: boolean;
}

interface Solid {
  outline: string;
  shade?: string;
  edges?: string;
  top: string;
  /** Where the numeral sits, and how large it can be. */
  y: number;
  size: number;
}

const BALL = "M50 2a48 48 0 1 0 0.01 0Z";
const CUBE: Solid = {
  outline: "M18 1H82A17 17 0 0 1 99 18V82A17 17 0 0 1 82 99H18A17 17 0 0 1 1 82V18A17 17 0 0 1 18 1Z",
  top: "M18 1H82A17 17 0 0 1 99 18V76A17 17 0 0 1 82 93H18A17 17 0 0 1 1 76V18A17 17 0 0 1 18 1Z",
  y: 70,
  size: 64,
};
const SOLIDS: Record<number, Solid> = {
  0: CUBE,
  6: CUBE,
  4: { outline: "M50 3 99 84 50 97 1 84Z", shade: "M1 84H99L50 97Z", top: "M50 3 92 84H8Z", y: 74, size: 46 },
  8: { outline: "M50 0 98 50 50 100 2 50Z", shade: "M14 62H86L50 100Z", top: "M50 0 86 62H14Z", y: 56, size: 42 },
  10: {
    outline: "M50 1 99 45 95 68 50 99 5 68 1 45Z",
    shade: "M50 84 83 61 95 68 50 99 5 68 17 61Z",
    top: "M50 1 83 61 50 84 17 61Z",
    y: 68,
    size: 40,
  },
  12: {
    outline: "M50 1 79 10 97 35V65L79 90 50 99 21 90 3 65V35L21 10Z",
    shade: "M3 65 21 90 50 99 79 90 97 65 69 76H31Z",
    edges: "M50 1V17M97 35 82 40M79 90 70 77M21 90 30 77M3 35 18 40",
    top: "M50 17 82 40 70 77H30L18 40Z",
    y: 65,
    size: 42,
  },
  20: {
    outline: "M50 1 94 26V74L50 99 6 74V26Z",
    shade: "M6 74 14 73H86L94 74 50 99Z",
    edges: "M50 1V11M6 26 50 11 94 26M6 26 14 73 50 99 86 73 94 26",
    top: "M50 11 86 73H14Z",
    y: 66,
    size: 35,
  },
  // The hundred-sided die is a ball of small facets.
  100: {
    outline: BALL,
    shade: "M6 69a48 48 0 0 0 88 0L66 78H34Z",
    edges:
      "M34 22 26 8M66 22 74 8M83 50H98M17 50H2M34 78 26 92M66 78 74 92M50 22V2M50 78V98M75 36 91 26M25 36 9 26M75 64 91 74M25 64 9 74",
    top: "M34 22H66L83 50 66 78H34L17 50Z",
    y: 63,
    size: 36,
  },
};
// Any other number of sides is a plain token.
const TOKEN: Solid = { outline: BALL, top: "M50 7a40 40 0 1 0 0.01 0Z", y: 61, size: 40 };

// Places on a three by three grid, counted row by row.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const STAGGER_MS = 80;
const FLIP_MS = 90;
// A large handful lands in the same time as a small one.
const delayOf = (place: number): number => (place % 4) * STAGGER_MS;

function decoy(sides: DieProps["sides"], beat: number): number {
  if (typeof sides === "string") return ((beat * 7 + 3) % 10) * (sides === "tens" ? 10 : 1);
  return sides ? ((beat * 37 + (beat >> 1)) % sides) + 1 : (beat % 3) - 1;
}

/** The face to draw: decoys while the die is in the air, then the one that Python rolled. */
function useFace({ sides, face, tumble = false }: DieProps): DieProps["face"] {
  const [beat, setBeat] = useState(0);
  const beats = tumble === false || prefersStillness() ? 0 : Math.floor((TUMBLE_MS * 0.7 + delayOf(tumble)) / FLIP_MS);
  useLayoutEffect(() => {
    setBeat(0);
    const timers = Array.from({ length: beats }, (_, index) => setTimeout(setBeat, (index + 1) * FLIP_MS, index + 1));
    return () => timers.forEach(clearTimeout);
  }, [beats]);
  return typeof face === "number" && beat < beats ? decoy(sides, beat + 2 * Number(tumble)) : face;
}

export function Die(props: DieProps): JSX.Element {
  const { sides, face, size, tumble = false, dropped } = props;
  const shown = useFace(props);
  const solid = SOLIDS[typeof sides === "string" ? 10 : sides] ?? TOKEN;
  const name = typeof sides === "string" ? t(`air.${sides}`) : t(sides ? "air.d" : "air.fate", { sides });
  const pips = sides === 6 && shown !== "?" ? PIPS[shown ?? 0] : undefined;
  return (
    <span
      class="rc-die"
      role="img"
      aria-label={t("air.die", { die: name, face: tumble === false ? (face ?? "") : "" })}
      data-face={face}
      data-state={tumble !== false ? "tumbling" : face === null ? "empty" : dropped ? "dropped" : "kept"}
      style={{ width: size, height: size, animationDelay: `${delayOf(Number(tumble))}ms` }}
    >
      <svg viewBox="0 0 100 100" fill="var(--rc-pip)" aria-hidden="true">
        <path class="rc-die-side" d={solid.outline} fill="var(--rc-die)" />
        <path d={solid.shade} fill="#0003" />
        <path d={solid.edges} fill="none" stroke="#0003" />
        <path class="rc-die-top" d={solid.top} fill="var(--rc-die)" />
        {pips?.map((at) => (
          <circle key={at} cx={26 + 24 * (at % 3)} cy={23 + 24 * Math.floor(at / 3)} r="8.5" />
        ))}
        {sides === 0 && (shown === 1 || shown === -1) && <rect x="22" y="40" width="56" height="14" rx="3" />}
        {sides === 0 && shown === 1 && <rect x="43" y="19" width="14" height="56" rx="3" />}
        {sides !== 0 && !pips && (
          <text x="50" y={solid.y} font-size={solid.size} text-anchor="middle">
            {sides === "tens" && shown === 0 ? "00" : shown}
          </text>
        )}
      </svg>
    </span>
  );
}
