import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { InLanguage } from "../../base/InLanguage";
import { useRedraw } from "../../base/redraw";
import { t } from "../../base/text";
import type { Switches } from "../../base/view";
import { type Portraits, PortraitsContext } from "../../graphics/portraits";
import { useAddedKinds } from "../../kinds/added/panel";
import { type Commands, CommandsContext } from "../../ui/commands";
import { keepKeys } from "../../ui/keys";
import type { Link } from "../../ui/link";
import { useProjector } from "../../ui/projector";
import { bridgeShadow } from "../../ui/shadow";
import { useSwitches } from "../../ui/switches";
import type { SceneComponentView } from "../../ui/view";

const languageOf = (link: Link): string => String(link.view?.language ?? "en");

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
  const redraw = useRedraw();
  const [error, setError] = useState("");
  useLayoutEffect(() => link.subscribe(redraw), [link]);
  useLayoutEffect(() => keepKeys(root.current as HTMLDivElement), []);
  useLayoutEffect(() => bridgeShadow(root.current as HTMLDivElement), []);
  useAddedKinds(link.view?.kinds as string[] | undefined, redraw);

  const ask: Commands["ask"] = (command, options) => link.send(command, options);
  const send: Commands["send"] = async (command, options) => {
    const reply = await ask(command, options);
    setError(reply.more ? "" : (reply.error ?? ""));
    return reply;
  };
  const [switches, setSwitches] = useSwitches(link.view?.switches as Switches | undefined, send);
  const [projected, setProjected] = useProjector(root);
  const commands: Commands = {
    ask,
    send,
    revision: link.view?.revision,
    error,
    setError,
    disabled: Boolean((link.view as Partial<SceneComponentView> | null)?.look?.disabled),
    inBrowser: Boolean(link.view?.inBrowser),
    projected,
    setProjected,
    hold: switches.hold,
    typing: switches.real_dice,
    visibility: switches.tray_visibility,
    secret: switches.secret_rolls,
    setSwitches,
  };
  const closed = Boolean(link.view?.closed);
  return (
    <div
      ref={root}
      class="rc-app rc-theme"
      data-shows={shows}
      data-projector={projected ? "" : undefined}
      lang={languageOf(link)}
      tabIndex={-1}
      data-lm-suppress-shortcuts
    >
      <InLanguage language={languageOf(link)}>
        <CommandsContext.Provider value={commands}>
          {!link.view && <p class="rc-summary">{link.summary}</p>}
          {link.view && (link.silent || closed) && shows !== "audience" && (
            <p class="rc-notice" role="alert">
              {t(closed ? "ui.closed" : "ui.disconnected")}
            </p>
          )}
          <fieldset class="rc-body" disabled={link.silent || closed}>
            <PortraitsContext.Provider value={(link.view?.portraits ?? {}) as Portraits}>
              {link.view && <Body view={link.view as V} />}
            </PortraitsContext.Provider>
          </fieldset>
        </CommandsContext.Provider>
      </InLanguage>
    </div>
  );
}
