import type { ComponentChildren, JSX } from "preact";
import { t } from "../text";

export interface Reason {
  text: string;
  source: "game" | "house" | "table";
}

interface ReasonsProps {
  reasons: Reason[];
  /** What stands beside a reason's badge, such as its caption button. */
  tools?(index: number): ComponentChildren;
}

/** Why a result came out so. The first reason decided it. */
export function Reasons({ reasons, tools }: ReasonsProps): JSX.Element {
  return (
    <ul class="rc-reasons" aria-label={t("ui.why")}>
      {reasons.map(({ text, source }, index) => (
        <li key={index}>
          <span class="rc-reason">{text}</span>
          <span class="rc-badge" data-source={source} title={t(`ui.source-${source}-hint`)}>
            {t(`ui.source-${source}`)}
          </span>
          {tools?.(index)}
        </li>
      ))}
    </ul>
  );
}
