import type { JSX } from "preact";
import { useDownload } from "../controls/files";
import { Button, Problem } from "../controls/kit";
import { t } from "../text";

export function Waiting({ problem, label }: { problem: string | null; label?: string }): JSX.Element {
  if (problem) return <Problem message={problem} />;
  return (
    <p class="rc-muted" role="status">
      {label ?? t("prep.working")}
    </p>
  );
}

export function ExportButton({ what, title }: { what: string; title?: string }): JSX.Element {
  const download = useDownload();
  return (
    <Button icon="download" compact title={title} onPress={() => download({ do: "export", args: { what } })}>
      {title ? undefined : t("prep.export")}
    </Button>
  );
}
