// A check without the computer's dice: a total that the player tells, and the GM's ruling.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { notation, signed, t } from "../../base/text";
import type { CheckGraphic } from "../../rolls/view";
import { submitWith, useAttempt } from "../../ui/commands";
import type { PanelProps } from "../../ui/kind";
import { Button, Problem, TextBox } from "../../ui/kit";
import type { CheckControls } from "./view";

type Props = Pick<PanelProps<CheckGraphic, CheckControls>, "scene">;

export function ToldTotal({ scene }: Props): JSX.Element {
  const { system, adds } = scene.graphic;
  const [total, setTotal] = useState("");
  const [problem, attempt, dismiss] = useAttempt();
  async function tell(): Promise<void> {
    if (await attempt({ do: "roll", scene: scene.id, args: { total } })) setTotal("");
  }
  return (
    <form class="rc-row rc-told-total" onSubmit={submitWith(tell)}>
      <span class="rc-muted">{t("ui.told-total")}</span>
      <TextBox
        aria-label={t("ui.told-total")}
        placeholder={notation(system.name) + (system.added ? signed(adds?.bonus ?? 0) : "")}
        value={total}
        aria-invalid={problem !== ""}
        onType={(text) => {
          setTotal(text);
          dismiss();
        }}
      />
      <Button compact submit disabled={!total.trim()}>
        {t("ui.take-total")}
      </Button>
      <Problem message={problem} />
    </form>
  );
}

/** Each verdict that is not the one that stands. */
export function Rulings({ scene }: Props): JSX.Element {
  const others = (["pass", "fail"] as const).filter((outcome) => outcome !== scene.graphic.roll?.verdict);
  return (
    <>
      {others.map((outcome) => (
        <Button key={outcome} icon={outcome} compact sends={{ do: "rule", scene: scene.id, args: { outcome } }}>
          {t(`ui.rule-${outcome}`)}
        </Button>
      ))}
    </>
  );
}
