// Nothing on the page tells a roll's result before its dice have landed.
import { useRef } from "preact/hooks";
import { useChangeAfter } from "../../base/redraw";
import { REVEAL_MS } from "../../graphics/reveal";
import type { LessonView } from "./view";

interface Landing {
  /** The view as far as it may be read just now. */
  read: LessonView;
  /** Rises at a step whose dice are old news, so that the graphics cut to it instead of rolling. */
  cuts: number;
}

export function useLanding(view: LessonView): Landing {
  const seen = useRef({ view, meanwhile: null as LessonView | null, cuts: 0 }).current;
  const [last, { page }] = [seen.view, view];
  if (page.number !== last.page.number) {
    const rolling = view.opensOnDice && page.number === last.page.number + 1;
    seen.meanwhile = rolling ? { ...view, why: [], page: { ...page, answer: [] } } : null;
    if (!rolling) seen.cuts++;
  } else if (page.revealed !== last.page.revealed) {
    seen.meanwhile = page.revealed && page.rolls ? last : null;
  }
  seen.view = view;
  useChangeAfter(seen.meanwhile !== null && REVEAL_MS, seen.meanwhile, () => {
    seen.meanwhile = null;
  });
  return { read: seen.meanwhile ?? view, cuts: seen.cuts };
}
