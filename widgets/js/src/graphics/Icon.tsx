import type { JSX } from "preact";

// Strokes on a 24 by 24 grid.
const PATHS: Record<string, string> = {
  pass: "m4 13 5 5L20 6",
  fail: "M6 6l12 12M18 6 6 18",
  secret: "M3 12s3-6 9-6 9 6 9 6-3 6-9 6-9-6-9-6ZM4 20 20 4M10 13.5a2.5 2.5 0 0 1 3.5-3.5",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12ZM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  calendar: "M4 6h16v14H4ZM4 10h16M8 3v4M16 3v4M9 15h6M13 12.5l2.5 2.5-2.5 2.5",
  lock: "M5 11h14v10H5ZM8 11V7a4 4 0 0 1 8 0v4",
  warning: "M12 3 22 20H2ZM12 10v4M12 17v.1",
  run: "M15 4v.1M6 10l4-2 4 1-3 6 4 2-1 4M14 9l2 3h4M11 15l-3 3H4",
  climb: "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
  squeeze: "M10 4v16M14 4v16M2 8l4 4-4 4M22 8l-4 4 4 4",
  house: "M3 11 12 3l9 8M6 9v12h12V9M12 21v-6",
  hide: "M8 12a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM11 13l9-9M16 8l3 3",
  way: "M4 12h16M14 6l6 6-6 6",
  stunt: "M13 2 4 14h7l-1 8 10-13h-7Z",
  spend: "M12 20 4.5 12.5a4.7 4.7 0 0 1 7.5-6 4.7 4.7 0 0 1 7.5 6Z",
  concede: "M5 21V4h14l-3 4.5 3 4.5H5",
  die: "M4 4h16v16H4ZM9 9v.1M15 15v.1",
  keyboard: "M2 6h20v12H2ZM6 10v.1M10 10v.1M14 10v.1M18 10v.1M7 14h10",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 4 5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  again: "M20 4v6h-6M19.5 10a8 8 0 1 0 0 5",
  copy: "M9 9h12v12H9ZM5 15H3V3h12v2",
  blank: "M3 5h18v14H3ZM4 18 20 6",
  caption: "M3 5h18v14H3ZM7 11h4M14 11h3M7 15h10",
  picture: "M3 5h18v14H3ZM3 17l5-6 5 5 3-3 5 5M16 9v.1",
  open: "m9 5 7 7-7 7",
  skip: "m5 6 6 6-6 6M13 6l6 6-6 6",
  end: "m6 5 7 7-7 7M18 5v14",
  earlier: "M12 19V5M6 11l6-6 6 6",
  later: "M12 5v14M6 13l6 6 6-6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  edit: "M4 20v-4L16 4l4 4L8 20ZM13 7l4 4",
  split: "M12 21v-8L5 5M12 13l7-8M4 10V4h6M20 10V4h-6",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  upload: "M12 16V4M7 9l5-5 5 5M4 20h16",
  burst: "M12 2v6M12 16v6M2 12h6M16 12h6M5 5l4 4M15 15l4 4M19 5l-4 4M9 15l-4 4",
  fill: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  list: "M4 6h6M14 6h6M4 12h6M14 12h6M4 18h6M14 18h6",
  phone: "M7 2h10v20H7ZM11 18h2",
  vote: "M5 20v-7M12 20V4M19 20V9",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
};

export function addIcon(name: string, path: string): void {
  PATHS[name] ??= path;
}

export function Icon({ name, size = 16 }: { name: string; size?: number }): JSX.Element {
  return (
    <svg class="rc-icon" viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
      <path d={Object.hasOwn(PATHS, name) ? PATHS[name] : PATHS.way} />
    </svg>
  );
}

const HEXAGON = "M24 2 43 13v22L24 46 5 35V13Z";

export function Logo({ size }: { size: number }): JSX.Element {
  return (
    <svg class="rc-logo" viewBox="0 0 48 48" width={size} height={size} aria-hidden="true">
      <path d={`${HEXAGON}M18 15v18l16-9Z`} fill="currentColor" fill-rule="evenodd" />
    </svg>
  );
}

const GROUND = "var(--rc-token, var(--rc-side))";
const FIGURE = "var(--rc-figure, var(--rc-ink))";

const Limbs = ({ d }: { d: string }): JSX.Element => (
  <path d={d} fill="none" stroke={FIGURE} stroke-width="3.2" stroke-linecap="round" stroke-linejoin="round" />
);

const FIGURES: Record<string, () => JSX.Element> = {
  drive: () => (
    <>
      <path
        fill-rule="evenodd"
        d="M9 30v-6l5-1.5 4-7h11l5 7 5 1.5v6ZM17.5 22.5h5v-4.5h-2.7ZM24.5 22.5h6.3l-3.2-4.5h-3.1Z"
      />
      <circle class="rc-token-wheel" cx="16" cy="30" r="4.2" stroke={GROUND} stroke-width="1.6" />
      <circle class="rc-token-wheel" cx="32" cy="30" r="4.2" stroke={GROUND} stroke-width="1.6" />
    </>
  ),
  // A helm, which does for anything that is piloted.
  pilot: () => <Limbs d="M24 15a9 9 0 1 0 0 18 9 9 0 0 0 0-18M24 10.5v27M12.3 17.2l23.4 13.6M12.3 30.8l23.4-13.6" />,
};

/** A side, on foot or by what it `rollsOn`. Hunters are hexagons and quarry circles, so the sides never differ by colour alone. */
export function Token({ side, size, rollsOn = "" }: { side: string; size: number; rollsOn?: string }): JSX.Element {
  return (
    <svg
      class="rc-token"
      data-side={side}
      viewBox="0 0 48 48"
      width={size}
      height={size}
      fill={FIGURE}
      aria-hidden="true"
    >
      {side === "hunters" ? <path d={HEXAGON} fill={GROUND} /> : <circle cx="24" cy="24" r="21" fill={GROUND} />}
      {FIGURES[rollsOn]?.() ?? (
        <>
          <circle cx="28.5" cy="13.5" r="3.2" />
          <Limbs d="M15 22l5-3.5 6 1.5-4 8 6 3-2 6M26 20l3 4.5h5M22 28l-3.5 4H13" />
        </>
      )}
    </svg>
  );
}
