// Mirrors rollcast/views/tally.py.
import type { DieView } from "../controls/view";
import type { Graphic, Outlook } from "../graphics/view";

export type Side = "hunters" | "quarry";
export const SIDES: Side[] = ["hunters", "quarry"];

export interface Team {
  members: string[];
  out: string[];
  move: number | null;
  rollsOn: string;
  roller: string | null;
  value: number | null;
  extra: number | null;
  wins: number;
}

export interface D100 {
  tens: number[];
  kept: number;
  units: number;
  result: number;
  level: string | null;
  value: number | null;
}

export interface Round extends Record<Side, D100 | null> {
  winner: Side | null;
  pick: string | null;
  stunt: D100 | null;
}

export interface TallyGraphic extends Graphic, Record<Side, Team> {
  players: Side;
  slots: string[];
  round: number;
  last: Round | null;
  tie: { cost: number | null; clinches: boolean } | null;
  outcome: "escaped" | "caught" | null;
  late: string[];
  showOdds: boolean;
  outlook: Outlook | null;
}

export interface Runner {
  name: string;
  move: number;
  value: number | null;
  isDefault: boolean;
  role: "rolls" | "in" | "out";
  mayStay: boolean;
}

export interface TallyControls {
  dice: DieView[];
  stuntDice: DieView[];
  stunt: number;
  /** On a tie, the odds after a stunt and the best pick, for each stunt value from 0 to 100. */
  stuntPrices: { chance: number; best: string }[];
  nextRound: number;
  payer: string;
  hp: number | null;
  payerValues: Record<string, number>;
  cost: number;
  whyNotSpend: string | null;
  stays: string[];
  turnedBack: string[];
  split: boolean;
  unfollowed: string[];
  lineUp: Record<Side, Runner[]>;
}
