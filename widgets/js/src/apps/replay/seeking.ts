import { useRef, useState } from "preact/hooks";
import { useCommands } from "../../ui/commands";

export interface Seeking {
  /** Where the hand is, which may be ahead of what is drawn. */
  position: number;
  /** Rises whenever the picture jumps, so that the graphics cut instead of rolling. */
  cuts: number;
  seek(position: number, options?: { scene?: string; roll?: boolean }): void;
}

/** One request is on its way at a time, and the latest wish replaces any that still waits. */
export function useSeeking(drawn: number): Seeking {
  const { send } = useCommands();
  const [hand, setHand] = useState<number | null>(null);
  const own = useRef({ wishes: 0, rollAt: -1, drawn, cuts: 0 }).current;
  if (drawn !== own.drawn && drawn !== own.rollAt) own.cuts++;
  own.drawn = drawn;
  return {
    position: hand ?? drawn,
    cuts: own.cuts,
    async seek(position, { scene, roll } = {}) {
      const wish = ++own.wishes;
      own.rollAt = roll && hand === null ? position : -1;
      setHand(position);
      await send({ do: "seek", scene, args: { position } }, { latest: true });
      if (wish === own.wishes) setHand(null);
    },
  };
}
