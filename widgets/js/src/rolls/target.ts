import { t } from "../base/text";

const KEYS: Record<string, string> = {
  ">=": "tray.target-over",
  "<=": "tray.target-under",
  "=": "tray.target-exactly",
};

/** A target with its direction, in words: "65 or less". */
export function targetText({ target, direction }: { target: number | null; direction: string | null }): string {
  return target === null || direction === null ? "" : t(KEYS[direction] ?? "", { number: target });
}
