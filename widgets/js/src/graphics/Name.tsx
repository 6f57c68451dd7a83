import type { JSX } from "preact";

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
}

/** Text that keeps to its width: it shrinks as far as `least`, and is then cut short. */
export function Name({ text, size, width, least = 28 }: NameProps): JSX.Element {
  const fontSize = Math.max(Math.min(least, size), Math.min(size, Math.floor(width / emWidth(text))));
  return (
    <bdi class="rc-name" style={{ fontSize, maxWidth: width }}>
      {text}
    </bdi>
  );
}
