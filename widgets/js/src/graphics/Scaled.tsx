import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { watchSize } from "../base/redraw";

interface ScaledProps {
  width: number;
  /** Without it, it is as tall as its children. */
  height?: number;
  children: ComponentChildren;
}

/** An element's width or height, before any scaling. */
export function useSize(side: "clientWidth" | "offsetHeight"): [RefObject<HTMLDivElement>, number] {
  const own = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState(0);
  useLayoutEffect(() => {
    const element = own.current as HTMLDivElement;
    setSize(element[side]);
    return watchSize(() => setSize(element[side]), element);
  }, []);
  return [own, size];
}

/** Draws at broadcast size, and shrinks that to the width it is given. Not by `zoom`, which spares text in Safari. */
export function Scaled({ width, height, children }: ScaledProps): JSX.Element {
  const [frame, space] = useSize("clientWidth");
  const [canvas, tall] = useSize("offsetHeight");
  return (
    <div ref={frame} class="rc-scaled" style={{ aspectRatio: `${width} / ${height ?? tall}` }}>
      <div ref={canvas} class="rc-canvas" style={{ width, height, transform: `scale(${space / width})` }}>
        {children}
      </div>
    </div>
  );
}
