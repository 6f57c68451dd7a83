// Draws a kind that was added to rollcast, with its own module. Whatever that does, the page goes on.
import { type ComponentChildren, Fragment, h, type JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { addText, percent, t } from "../../base/text";
import type { Graphic } from "../../base/view";
import { addIcon, Icon } from "../../graphics/Icon";
import type { GraphicProps, KindGraphics } from "../../graphics/kind";
import { ADDED, plainGraphics } from "../../graphics/kinds";
import { Name } from "../../graphics/Name";
import { Portrait } from "../../graphics/Portrait";
import { TryDice } from "../../rolls/TryDice";
import type { Kit, Script } from "../script";
import type { KindCode } from "./view";

const KIT: Kit = { h, Fragment, useState, t, percent, Portrait, Name, Dice: TryDice, Icon };

/** Runs the module at `address` and makes its graphics known. If it fails, the kind is drawn plainly. */
export async function loadKind(kind: KindCode, address: string): Promise<Script & { problem?: string }> {
  addText(kind.text);
  try {
    const script: Script = kind.script ? { ...(await import(address)).default(KIT) } : {};
    if (script.icon) addIcon(kind.name, script.icon);
    ADDED.set(kind.code, graphicsFrom(script, kind.styles));
    return script;
  } catch (error) {
    ADDED.set(kind.code, plainGraphics);
    return { problem: String(error) };
  }
}

function graphicsFrom({ Graphic, height = 150 }: Script, styles: string): KindGraphics<Graphic> {
  if (!Graphic) return plainGraphics;
  const drawn = (corner: boolean) => (props: GraphicProps<Graphic>) => (
    <Guarded cue={JSON.stringify(props.view)} instead={() => <plainGraphics.Corner {...props} />}>
      <style>{styles}</style>
      <Graphic {...props} corner={corner} />
    </Guarded>
  );
  return { ...plainGraphics, LowerThird: drawn(false), Corner: drawn(true), height, reach: height, markReach: 40 };
}

/** Shows something else in place of children that threw, until `cue` changes. */
export function Guarded(props: {
  cue: string;
  instead(problem: string): JSX.Element;
  children: ComponentChildren;
}): JSX.Element {
  const failedAt = useRef("");
  const [error, retry] = useErrorBoundary((thrown) => {
    failedAt.current = props.cue;
    dispatchEvent(new CustomEvent("rollcast:kind-failed", { detail: String(thrown) }));
  });
  useLayoutEffect(() => {
    if (error && failedAt.current !== props.cue) retry();
  });
  return error ? props.instead(String(error)) : <Fragment key="own">{props.children}</Fragment>;
}
