import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { notation, number, percent, t } from "../../base/text";
import { Dial, rungName } from "../../rolls/Dial";
import { clamp, FLOOR, IMPOSSIBLE_ANGLE, LAST_ANGLE, RADIUS, scaleOf } from "../../rolls/dialGeometry";
import type { DialView, SystemView } from "../../rolls/view";
import { useCommands } from "../../ui/commands";

interface TurnableDialProps {
  scene: { id: string; held: boolean };
  dial: DialView;
  system: SystemView;
  rolled: number | null;
}

/** The needle follows the hand at once; the lit bars and the chance follow from Python. */
export function TurnableDial({ scene, system, dial, rolled }: TurnableDialProps): JSX.Element {
  const { send, disabled: locked } = useCommands();
  const disabled = scene.held || locked;
  const [turned, setTurned] = useState<Pick<DialView, "needle" | "target"> | null>(null);
  const [dragging, setDragging] = useState(false);
  const latest = useRef({ turn: 0, steps: 0 }).current;
  const scale = scaleOf(dial.ends);
  const stops = Object.values(dial.stops);
  // Dice that are added up can be set any number. Other dials turn from rung to rung.
  const free = system.added > 0 || stops.length === 0;
  const [lowest, highest] = free
    ? [scale.value(-104), scale.value(LAST_ANGLE)]
    : [Math.min(...stops), Math.max(...stops)];
  const shown = { ...dial, ...turned };
  // "Impossible" is the stop after the last number.
  const position = shown.needle ?? highest + 1;

  async function turnTo(wanted: number): Promise<void> {
    const away = (key: string): number => Math.abs((dial.stops[key] ?? 0) - wanted);
    const rung = free ? undefined : Object.keys(dial.stops).sort((a, b) => away(a) - away(b))[0];
    const needle = wanted > highest ? null : rung ? (dial.stops[rung] ?? 0) : wanted;
    if (disabled || needle === shown.needle) return;
    const turn = ++latest.turn;
    setTurned({ needle, target: needle !== null && rung ? (dial.rungs[rung] ?? 0) : needle });
    const to = needle === null ? "impossible" : (rung ?? needle);
    await send({ do: "turn_dial", scene: scene.id, args: { to }, merge: latest.steps++ > 0 }, { latest: true });
    if (turn === latest.turn) setTurned(null);
  }

  function point(event: JSX.TargetedPointerEvent<HTMLDivElement>, pressed: boolean): void {
    const box = event.currentTarget.getBoundingClientRect();
    const x = event.clientX - box.left - box.width / 2;
    const y = box.top + (box.height * RADIUS) / (RADIUS + FLOOR) - event.clientY;
    if (pressed && Math.hypot(x, y) < box.width / 7) return; // the hub shows the chance, and has no direction
    if (pressed) {
      event.currentTarget.setPointerCapture(event.pointerId);
      latest.steps = 0;
      setDragging(true);
    }
    const angle = (Math.atan2(x, y) * 180) / Math.PI;
    void turnTo(angle > (LAST_ANGLE + IMPOSSIBLE_ANGLE) / 2 ? highest + 1 : clamp(scale.value(angle), lowest, highest));
  }

  function press(event: KeyboardEvent): void {
    const above = stops.find((stop) => stop > position) ?? highest + 1;
    const below = stops.filter((stop) => stop < position).at(-1) ?? position;
    const [next, previous] = free ? [position + 1, Math.min(position, highest + 1) - 1] : [above, below];
    const wanted = {
      ArrowRight: next,
      ArrowUp: next,
      ArrowLeft: previous,
      ArrowDown: previous,
      PageUp: above,
      PageDown: below,
      Home: stops[0] ?? lowest,
      End: highest + 1,
    }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    if (!event.repeat) latest.steps = 0;
    void turnTo(wanted);
  }

  const spoken = [
    rungName(shown, system),
    notation(shown.unrolled ?? (shown.target === null ? "" : number(shown.target))),
    percent(dial.chance ?? 0, 1),
  ];
  return (
    <div
      class="rc-turnable"
      role="slider"
      tabIndex={0}
      aria-label={t("field.difficulty")}
      aria-valuemin={Math.min(lowest, position)}
      aria-valuemax={Math.max(highest + 1, position)}
      aria-valuenow={position}
      aria-valuetext={spoken.filter(Boolean).join(", ")}
      aria-disabled={disabled}
      data-dragging={dragging}
      onPointerDown={(event) => event.button === 0 && point(event, true)}
      onPointerMove={(event) => dragging && point(event, false)}
      onLostPointerCapture={() => setDragging(false)}
      onKeyDown={press}
    >
      <Dial system={system} dial={shown} rolled={turned ? null : rolled} />
    </div>
  );
}
