// Draws a kind that was added to rollcast, with its own module. Whatever that does, the page goes on.
import { type ComponentChildren, Fragment, h, type JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { assetAddress } from "../../base/assets";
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
const begun = new Set<string>();

const reportFailure = (error: unknown): boolean =>
  dispatchEvent(new CustomEvent("rollcast:kind-failed", { detail: String(error) }));

/** Loads the added kinds that draw these graphics, as their code arrives, and redraws once each is there. */
export function loadKindsOf(graphics: Graphic[], redraw: () => void): void {
  for (const { code = "" } of graphics) {
    if (!assetAddress(code) || begun.has(code)) continue;
    begun.add(code);
    void loadKind(code).then(redraw);
  }
}

/** Runs a kind's module and makes its graphics known. If it fails, the kind is drawn plainly. */
export async function loadKind(code: string): Promise<[KindCode, Script & { problem?: string }]> {
  const kind: KindCode = JSON.parse(atob(assetAddress(code)?.split(",")[1] ?? ""));
  addText(kind.text);
  try {
    const address = URL.createObjectURL(new Blob([kind.script], { type: "text/javascript" }));
    const script: Script = kind.script ? { ...(await import(address)).default(KIT) } : {};
    if (script.icon) addIcon(kind.name, script.icon);
    ADDED.set(code, graphicsFrom(script, kind.styles));
    return [kind, script];
  } catch (error) {
    ADDED.set(code, plainGraphics);
    reportFailure(error);
    return [kind, { problem: String(error) }];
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
    reportFailure(thrown);
  });
  useLayoutEffect(() => {
    if (error && failedAt.current !== props.cue) retry();
  });
  return error ? props.instead(String(error)) : <Fragment key="own">{props.children}</Fragment>;
}
