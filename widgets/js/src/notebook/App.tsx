import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { type Desk, DeskContext } from "../controls/desk";
import { Speaking } from "../Speaking";
import { t } from "../text";
import { keepKeys } from "./keys";
import type { Link } from "./link";
import { bridgeShadow } from "./shadow";

/** A switch that outlasts Run All and a reload: a Hold that turned itself off would put a result on air. */
function useKeptSwitch(name: string): [boolean, (on: boolean) => void] {
  const key = `rollcast-${name}`;
  const stored = (write?: boolean): boolean => {
    try {
      if (write !== undefined) sessionStorage.setItem(key, String(write));
      return sessionStorage.getItem(key) === "true";
    } catch {
      return write ?? false; // storage is switched off
    }
  };
  const [on, setOn] = useState(() => stored());
  return [on, (wanted) => setOn(stored(wanted))];
}

const languageOf = (link: Link): string => String(link.view?.language ?? "en");

function Notice({ closed }: { closed: boolean }): JSX.Element {
  return (
    <p class="rc-notice" role="alert">
      {t(closed ? "ui.closed" : "ui.disconnected")}
    </p>
  );
}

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
  const [hold, setHold] = useKeptSwitch(`${shows}-hold`);
  const [typing, setTyping] = useKeptSwitch(`${shows}-typing`);
  useLayoutEffect(() => link.subscribe(() => redraw(null)), [link]);
  useLayoutEffect(() => keepKeys(root.current as HTMLDivElement), []);
  useLayoutEffect(() => bridgeShadow(root.current as HTMLDivElement), []);

  const ask: Desk["ask"] = (command, options) => link.send(command, options);
  const send: Desk["send"] = async (command, options) => {
    const reply = await ask(command, options);
    setError(reply.more ? "" : (reply.error ?? ""));
    return reply;
  };
  const closed = Boolean(link.view?.closed);
  return (
    <div
      ref={root}
      class="rc-app rc-theme"
      data-shows={shows}
      lang={languageOf(link)}
      tabIndex={-1}
      data-lm-suppress-shortcuts
    >
      <Speaking language={languageOf(link)}>
        <DeskContext.Provider value={{ ask, send, error, setError, hold, setHold, typing, setTyping }}>
          {!link.view && <p class="rc-summary">{link.summary}</p>}
          {link.view && (link.silent || closed) && shows !== "audience" && <Notice closed={closed} />}
          <fieldset class="rc-body" disabled={link.silent || closed}>
            {link.view && <Body view={link.view as V} />}
          </fieldset>
        </DeskContext.Provider>
      </Speaking>
    </div>
  );
}
