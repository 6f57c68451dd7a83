import type { JSX } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { keepFitted } from "./fitting";
import { PortraitsContext, shortened } from "./portraits";

/** Roughly how wide capitals are, in ems: Latin ones are condensed, and the fall-back fonts' letters are not. */
export function emWidth(text: string): number {
  let width = 0;
  for (const letter of text) {
    if (/[\u2e80-\uffff]|[^\u0020-\uffff]/u.test(letter)) width += 1.05;
    else if (letter > "\u024f") width += 0.62;
    else width += /[ .,:·'’iI]/.test(letter) ? 0.28 : /[mwMW\d]/.test(letter) ? 0.6 : 0.51;
  }
  return width;
}

interface NameProps {
  text: string;
  size: number;
  width: number;
  least?: number;
  /** Briefer wordings, for when even short names don't fit. */
  orElse?: string[];
}

/** Text that keeps to its width. It shrinks as far as `least`, then takes short names, and only then is cut short. */
export function Name({ text, size, width, least = 28, orElse = [] }: NameProps): JSX.Element {
  const portraits = useContext(PortraitsContext);
  const wordings = [...new Set([text, ...orElse].flatMap((each) => [each, shortened(portraits, each)]))];
  const own = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const box = own.current as HTMLElement;
    const rulers = [...(box.lastElementChild?.children ?? [])] as HTMLElement[];
    return keepFitted({ box, rulers, size, least: Math.min(least, size), width });
  }, [wordings.join("\n"), size, least, width]);
  return (
    <bdi ref={own} class="rc-cut rc-name" style={{ fontSize: size, maxWidth: width }}>
      {text}
      <rc-rulers style={{ fontSize: size }}>
        {wordings.map((wording, index) => (
          <rc-ruler key={index} data-text={wording} />
        ))}
      </rc-rulers>
    </bdi>
  );
}
