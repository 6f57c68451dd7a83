// What a kind's script is given, and what it returns: see docs/reference/kinds.md.
import type { ComponentChildren, ComponentType, Fragment, h } from "preact";
import type { useState } from "preact/hooks";
import type { percent, t } from "../base/text";
import type { Graphic } from "../base/view";
import type { Icon } from "../graphics/Icon";
import type { GraphicProps } from "../graphics/kind";
import type { Name } from "../graphics/Name";
import type { Portrait } from "../graphics/Portrait";
import type { TryDice } from "../rolls/TryDice";
import type { Select } from "../ui/fields";
import type { Button, Entry, Segmented, Stepper } from "../ui/kit";
import type { Step } from "../ui/Step";
import type { ChoiceView, OptionView } from "../ui/view";

export interface Kit {
  h: typeof h;
  Fragment: typeof Fragment;
  useState: typeof useState;
  t: typeof t;
  percent: typeof percent;
  Portrait: typeof Portrait;
  Name: typeof Name;
  Dice: typeof TryDice;
  Icon: typeof Icon;
}

export type Drawn<G> = GraphicProps<Graphic & G> & { corner: boolean };

export interface Controlled<G, C> {
  view: Graphic & G;
  controls: C;
  choice: ChoiceView | null;
  /** The names of the table's characters. */
  cast: string[];
  /** The scene's set-up, which `change` edits. */
  fields: Record<string, unknown>;
  act(verb: string, args?: object): Promise<unknown>;
  change(fields: object): Promise<unknown>;
  ui: {
    Step: typeof Step;
    Button: typeof Button;
    Entry: typeof Entry;
    Segmented: typeof Segmented;
    Select: typeof Select;
    Stepper: typeof Stepper;
    /** The main button, with real dice and Hold. Without an option, it is disabled. */
    Roll: ComponentType<{ option?: OptionView; label?: string; children?: ComponentChildren }>;
  };
  children: ComponentChildren;
}

export interface Script<G = unknown, C = unknown> {
  Graphic?: ComponentType<Drawn<G>>;
  Panel?: ComponentType<Controlled<G, C>>;
  WhileHeld?: ComponentType<Pick<Controlled<G, C>, "controls" | "act"> & { ui: Omit<Controlled<G, C>["ui"], "Roll"> }>;
  height?: number;
  icon?: string;
}
