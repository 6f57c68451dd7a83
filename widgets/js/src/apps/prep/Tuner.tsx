import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { chanceText, points, t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { submitWith, useAttempt } from "../../ui/commands";
import { Group } from "../../ui/fields";
import { Badge, Box, Button, Problem, TextBox, Toggle } from "../../ui/kit";
import type { OpenScene, Search } from "./view";

type FoundProps = Search & { scene: string };

function Found({ scene, number, problem, summary, reached, searching, suggestions }: FoundProps): JSX.Element {
  if (problem) return <Problem message={problem} />;
  return (
    <div class="rc-lines rc-suggestions">
      {summary && (
        <p class="rc-inline" role="status" data-look={reached ? "pass" : "fail"}>
          <Icon name={reached ? "pass" : "warning"} />
          {summary}
        </p>
      )}
      {suggestions.map(({ text, odds, cast, near }, index) => (
        <div key={text}>
          <span class="rc-spacer">
            <b>{text}</b> {cast && <span class="rc-muted">{t("prep.changes-cast")}</span>}
          </span>
          {odds.margin !== null && <span class="rc-muted">{t("prep.estimate", { points: points(odds) })}</span>}
          {near && <Badge>{t("prep.near-miss")}</Badge>}
          <strong>{chanceText(odds, 1)}</strong>
          <Button compact sends={{ do: "apply", scene, args: { search: number, index } }}>
            {t("prep.apply")}
          </Button>
        </div>
      ))}
      {searching && (
        <span class="rc-muted" role="status">
          {t(summary ? "prep.searching-more" : "prep.searching")}
        </span>
      )}
    </div>
  );
}

export function Tuner({ scene }: { scene: OpenScene }): JSX.Element {
  const [problem, attempt] = useAttempt();
  const [target, setTarget] = useState("60");
  const [fixed, setFixed] = useState<string[]>([]);
  // What was found for another target, or with other settings free, is no answer to this one.
  const [edited, setEdited] = useState(false);
  async function search(): Promise<void> {
    const free = Object.keys(scene.knobs).filter((key) => !fixed.includes(key));
    setEdited(!(await attempt({ do: "tune", scene: scene.id, args: { target, may_change: free } })));
  }
  const tools = (
    <>
      <TextBox
        class="rc-input rc-target"
        inputMode="decimal"
        aria-label={t("prep.target")}
        value={target}
        onType={(text) => {
          setTarget(text);
          setEdited(true);
        }}
      />
      <Button tone="primary" submit>
        {t("prep.make-it", { value: target.replace("%", "").trim().slice(0, 6) || "…" })}
      </Button>
    </>
  );
  return (
    <form aria-label={t("prep.tuning")} onSubmit={submitWith(search)}>
      <Box title={t("prep.tuning")} tools={tools} kind="rc-tuner">
        <Group label={t("prep.may-change")}>
          {Object.entries(scene.knobs).map(([key, label]) => (
            <Toggle
              key={key}
              label={label}
              checked={!fixed.includes(key)}
              onSet={(free) => {
                setFixed(free ? fixed.filter((each) => each !== key) : [...fixed, key]);
                setEdited(true);
              }}
            />
          ))}
        </Group>
        <Problem message={problem} />
        {!edited && scene.tuning && <Found scene={scene.id} {...scene.tuning} />}
      </Box>
    </form>
  );
}
