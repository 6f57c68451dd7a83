// Mirrors rollcast/views/check.py.
import type { DieView } from "../controls/view";
import type { Graphic } from "../graphics/view";
import type { Label } from "../text";

export interface DialView {
  rungs: Record<string, number>;
  target: number | null;
  unrolled: string | null;
  bars: { total: number; share: number; passing: number }[];
  chance: number | null;
}

export interface Adds {
  bonus: number;
  modifier: number;
  standIn: Label | null;
}

export interface Roll {
  pairs: number[][];
  kept: number;
  adds: Adds | null;
  total: number | null;
  dial: DialView | null;
  verdict: "pass" | "fail" | null;
}

export interface CheckGraphic extends Graphic {
  who: string;
  skill: Label;
  adds: Adds | null;
  nextTry: number | null;
  blocked: "impossible" | "untrained" | null;
  dial: DialView | null;
  roll: Roll | null;
}

export interface CheckControls {
  dice: DieView[];
  difficultyDice: DieView[];
  difficultyFaces: number[];
  difficulty: string | number;
  modifier: number;
  failures: number;
  trainedOnly: boolean;
  skill: string;
  skills: Record<string, number>;
  attributes: Record<string, number>;
  attribute: string | null;
}
