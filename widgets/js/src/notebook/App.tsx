import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { type Desk, DeskContext } from "../controls/desk";
import { t } from "../text";
import { keepKeys } from "./keys";
import type { Link } from "./link";

/** The frame around every widget: its view, its messages, and its keys. */
export function App<V>({
  link,
  shows,
  Body,
}: {
  link: Link;
  shows: string;
  Body: ComponentType<{ view: V }>;
}): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  const [error, setError] = useState("");
  const [hold, setHold] = useState(false);
  const [typing, setTyping] = useState(false);
  useLayoutEffect(() => link.subscribe(() => redraw(null)), [link]);
  useLayoutEffect(() => keepKeys(root.current as HTMLDivElement), []);

  const ask: Desk["ask"] = (command, options) => link.send(command, options);
  const send: Desk["send"] = async (command, options) => {
    const reply = await ask(command, options);
    setError(reply.more ? "" : (reply.error ?? ""));
    return reply;
  };
  const closed = Boolean(link.view?.closed);
  return (
    <div ref={root} class="rc-app rc-theme" data-shows={shows} tabIndex={-1} data-lm-suppress-shortcuts>
      <DeskContext.Provider value={{ ask, send, error, setError, hold, setHold, typing, setTyping }}>
        {(link.silent || closed) && shows !== "audience" && (
          <p class="rc-notice" role="alert">
            {t(closed ? "ui.closed" : "ui.disconnected")}
          </p>
        )}
        <fieldset class="rc-body" disabled={link.silent || closed}>
          {link.view && <Body view={link.view as V} />}
        </fieldset>
      </DeskContext.Provider>
    </div>
  );
}
