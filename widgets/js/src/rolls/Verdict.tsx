import type { ComponentChildren, JSX } from "preact";
import { t } from "../base/text";
import { Icon } from "../graphics/Icon";
import { emWidth } from "../graphics/Name";

interface VerdictProps {
  verdict?: string | null;
  /** What it says until there is one. */
  pending?: string;
  iconSize?: number;
  children?: ComponentChildren;
}

/** The stamp that ends a roll's graphic. */
export function Verdict({ verdict, pending, iconSize = 34, children }: VerdictProps): JSX.Element {
  const word = verdict ? t(`outcome.${verdict}`) : pending;
  return (
    <div class="rc-centred rc-verdict" data-verdict={verdict ?? "none"}>
      <div class={verdict ? "rc-inline rc-stamp" : "rc-inline"}>
        {verdict && <Icon name={verdict} size={iconSize} />}
        {word && <strong data-long={emWidth(word) > 3.6}>{word}</strong>}
        {children}
      </div>
    </div>
  );
}
