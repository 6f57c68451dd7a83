// Mirrors rollcast/replay/widget.py.
import type { History, SceneView, Vocabulary } from "../controls/view";
import type { LogEntry } from "../dashboard/view";
import type { Odds } from "../graphics/view";
import type { Order, TrayControls } from "../tray/view";

export interface CurveView {
  measure: string;
  scene: { id: string; name: string };
  /** What really happened. Odds are null while they are being worked out. */
  points: { position: number; odds: Odds | null; undone: boolean }[];
  /** The point at which the replay stands, and from which a what-if leaves. */
  at: number;
  branch: (Odds | null)[];
  /** How many of a long what-if's first points are left out. */
  skipped: number;
  /** Set when the points are a stretch of a longer run. */
  part: { from: number; of: number } | null;
}

export interface ReplayView {
  file: string;
  title: string;
  notice: string | null;
  damage: string | null;
  last: number;
  chapters: number[];
  tabs: { id: string; name: string; kind: string; played: boolean }[];
  place: { position: number; time: string | null; previous: number | null; next: number | null; replayable: boolean };
  step: LogEntry;
  nearby: Pick<LogEntry, "number" | "title" | "undone">[];
  /** The what-if's latest steps, newest first. */
  branch: { steps: LogEntry[] } | null;
  history: History;
  vocabulary: Vocabulary;
  scene: SceneView | null;
  tray: { controls: TrayControls; order: Order | null } | null;
  curve: CurveView | null;
}
