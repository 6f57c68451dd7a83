import type { ComponentChildren, JSX } from "preact";
import { Logo } from "../graphics/Icon";
import { t } from "../text";
import { Badge } from "./kit";

/** The top bar of a tool that shows every secret. */
export function GmOnlyBar(props: { tool: string; game: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="rc-top rc-prep-top">
      <span class="rc-brand" title={props.game}>
        <Logo size={24} />
        rollcast
      </span>
      <h3>{props.tool}</h3>
      <Badge tone="secret" icon="secret">
        {t("ui.gm-only")}
      </Badge>
      {props.children}
    </div>
  );
}
