// Mirrors rollcast/views/chase.py.
import type { DieView } from "../controls/view";
import type { Graphic, Odds } from "../graphics/view";
import type { Label } from "../text";

interface Terrain {
  name: Label;
  scenery: string;
  sight: number;
}

export interface Pursuer {
  name: string;
  gap: number;
  out: "sight" | "fatigue" | null;
}

interface Way {
  key: string;
  name: Label;
  difficulty: number | null;
  decisive: boolean;
  open: boolean;
}

export interface Attempt {
  name: string;
  passed: boolean;
  dice: number[] | null;
  total: number | null;
}

export interface Turn {
  risk: number;
  face: number | null;
  obstacle: Label;
  description: Label;
  ways: Way[];
  way: string | null;
  attempts: Attempt[];
}

export interface ChaseGraphic extends Graphic {
  terrain: Terrain;
  risks: number[];
  turn: number;
  seconds: number;
  fugitive: string;
  fatigue: { left: number; most: number } | null;
  pursuers: Pursuer[];
  last: Turn | null;
  waiting: boolean;
  outcome: "escaped" | "caught" | null;
  cause: string | null;
  showOdds: boolean;
  odds: Odds | null;
}

interface WayControls {
  key: string;
  skill: Label;
  runners: { name: string; bonus: number | null; source: Label; chance: number; dice: DieView[] }[];
}

export interface ChaseControls {
  turn: number;
  d20: DieView[];
  terrain: string;
  terrains: (Terrain & { key: string; loses: string[] })[];
  runners: { name: string; pace: number; fatigue: number; defaults: string[] }[];
  setback: number;
  ways: WayControls[];
}
