import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface ScaledProps {
  width: number;
  height: number;
  children: ComponentChildren;
}

/** Draws at broadcast size, and shrinks the result to the width that it is given. */
export function Scaled({ width, height, children }: ScaledProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setRoom(element.clientWidth));
    observer.observe(element);
    setRoom(element.clientWidth);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} class="rc-scaled" style={{ aspectRatio: `${width} / ${height}` }}>
      <div class="rc-canvas" style={{ width, height, transform: `scale(${room / width})` }}>
        {children}
      </div>
    </div>
  );
}
