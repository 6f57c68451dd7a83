// Mirrors rollcast/views/gm.py.
import type { ComponentType } from "preact";
import type { Graphic, Outlook } from "../graphics/view";
import type { Label } from "../text";

/** Plain data in the encounter file's own fields. */
export type Fields = Record<string, unknown>;

export interface DieView {
  name: string;
  owner: string;
  faces: number[];
}

export interface CharacterFields extends Fields {
  name: string;
  player?: boolean;
  move?: number;
  hp?: number;
  pace?: number;
  fatigue?: number;
  attributes?: Record<string, number>;
  skills?: Record<string, number>;
  percent?: Record<string, number>;
}

export interface Vocabulary {
  cast: CharacterFields[];
  skills: Record<string, Label>;
  attributes: string[];
  rungs: Record<string, number | null>;
  terrains: Record<string, { name: Label; sight: number }>;
  defaults: {
    pace: number;
    fatigue: number;
    hp_cost: number;
    tiebreak: string;
    spending: boolean;
    percent: Record<string, number>;
  };
  mostPursuers: number;
}

export interface Tab {
  id: string;
  name: string;
  kind: string;
  secret: boolean;
  over: boolean;
  held: boolean;
  onAir: boolean;
}

export interface SceneView<G extends Graphic = Graphic, C = unknown> extends Tab {
  notes: string;
  showOdds: boolean;
  verdictHeld: boolean;
  started: boolean;
  document: Fields;
  cast: string[];
  graphic: G;
  controls: C;
  outlook: Outlook | null;
  parts: SceneView[];
}

export interface History {
  undo: string | null;
  redo: string | null;
}

export interface PanelProps<G extends Graphic, C> {
  scene: SceneView<G, C>;
  vocabulary: Vocabulary;
  /** The scene is already drawn above the panel, in the preview. */
  previewed: boolean;
}

export interface FormProps {
  draft: Fields;
  set(changes: Fields): void;
  vocabulary: Vocabulary;
}

export interface KindControls<G extends Graphic, C> {
  Panel: ComponentType<PanelProps<G, C>>;
  /** The kind's own part of the scene form, and what a new scene's form starts with. */
  Form: ComponentType<FormProps>;
  blank(vocabulary: Vocabulary): Fields;
}
