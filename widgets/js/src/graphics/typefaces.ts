// Fonts other than the usual one. The graphics are laid out for that one's narrow capitals, so each is made to match.

// Barlow Condensed's measures, in ems. The widths are the mean of the sample's capitals, and of its tabular digits.
const USUAL = { letter: 0.42, digit: 0.5, capital: 0.7, ascent: 1, line: 1.2 };
const SLACK = 1.04;
const SAMPLE = "Sight lost Caught Fatigue Win chance Escape";
const ACCENTED = "éèêàçùœčřšžěůýáíňťď";

/** At this scale, with its capitals centred where the usual font's are. */
function matching(scale: number, capital: number): FontFaceDescriptors {
  const ascent = USUAL.ascent - (USUAL.capital - capital * scale) / 2;
  const share = (ems: number): string => `${(100 * ems) / scale}%`;
  return {
    weight: "600 700", // so that it is never smeared into a bold
    sizeAdjust: `${100 * scale}%`,
    ascentOverride: share(ascent),
    descentOverride: share(USUAL.line - ascent),
    lineGapOverride: "0%",
  } as FontFaceDescriptors;
}

// In most fonts, + − and = are too wide for a sum or a row of risks.
const ALL_BUT_SIGNS = "U+0-2A, U+2C-3C, U+3E-2211, U+2213-10FFFF";

export interface OwnFont {
  family: string;
  scale: number;
  /** It is narrow enough to be set in capitals. */
  capitals: boolean;
  lacks: string[];
}

/** Rejects if the browser can't read it. */
export async function addOwnFont(id: string, address: string): Promise<OwnFont> {
  const [family, source] = [`rc-${id}`, `url("${address}")`];
  const probe = await new FontFace(`${family}-probe`, source, { weight: "600 700" }).load();
  document.fonts.add(probe);
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  function measure(text: string, standIn = "serif"): TextMetrics {
    pen.font = `700 100px ${probe.family}, ${standIn}`;
    return pen.measureText(text);
  }
  const fits = (text: string, usual: number): number => (SLACK * usual * 100 * text.length) / measure(text).width;
  const capital = measure("H").actualBoundingBoxAscent / 100 || USUAL.capital;
  const most = Math.min(1.3, USUAL.capital / capital, 1.04 * fits("0234568", USUAL.digit));
  const inCapitals = fits(SAMPLE.toUpperCase(), USUAL.letter);
  const capitals = inCapitals > 0.9 * most;
  const scale = Math.min(most, capitals ? inCapitals : fits(SAMPLE, USUAL.letter));
  const lacks = [...ACCENTED].filter((letter) => measure(letter).width !== measure(letter, "monospace").width);
  document.fonts.delete(probe);
  const descriptors = { ...matching(scale, capital), unicodeRange: ALL_BUT_SIGNS };
  document.fonts.add(await new FontFace(family, source, descriptors).load());
  return { family, scale, capitals, lacks };
}
