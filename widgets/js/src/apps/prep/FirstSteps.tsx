import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { ProseField } from "../../ui/fields";
import { SceneForm } from "../../ui/forms";
import { Box, Button } from "../../ui/kit";
import type { Fields } from "../../ui/view";
import { BenchImport } from "./BenchImport";
import type { BenchView } from "./view";

const STEPS = ["system", "party", "scene"];
const OURS = ["2d6", "d20", "d100"];

function Party({ view }: { view: BenchView }): JSX.Element {
  const [draft, set] = useState<Fields>({});
  const [importing, setImporting] = useState(false);
  const names = String(draft.names ?? "")
    .split(/[\n,;]/)
    .filter((name) => name.trim());
  const characters = names.map((name) => ({ name, player: true }));
  if (importing) return <BenchImport view={view} onClose={() => setImporting(false)} />;
  return (
    <Box>
      <ProseField name="names" label={t("prep.first.names")} rows={5} draft={draft} set={set} />
      <div class="rc-row">
        <Button icon="upload" onPress={() => setImporting(true)}>
          {t("prep.import")}
        </Button>
        <span class="rc-spacer" />
        <Button tone="primary" disabled={!names.length} sends={{ do: "import_roster", args: { characters } }}>
          {t("prep.first.add")}
        </Button>
      </div>
    </Box>
  );
}

/** What an empty encounter asks for, one thing at a time. The step follows from the draft, so Undo goes back. */
export function FirstSteps({ view, onSkip }: { view: BenchView; onSkip(): void }): JSX.Element {
  const step = view.castIds.length ? "scene" : view.rules.system ? "party" : "system";
  const systems = view.systemChoices.systems.filter(([system]) => system);
  return (
    <div class="rc-stack rc-first-steps">
      <div class="rc-row">
        <h2 role="status">{t(`prep.first.${step}`)}</h2>
        <span class="rc-muted">{`${STEPS.indexOf(step) + 1} / ${STEPS.length}`}</span>
        <span class="rc-spacer" />
        <Button tone="quiet" compact onPress={onSkip}>
          {t("prep.first.skip")}
        </Button>
      </div>
      {step === "system" &&
        systems.map(([system, label]) => (
          <Button key={system} tone="tile" sends={{ do: "change_rules", args: { system } }}>
            <b>{label}</b> {OURS.includes(system) && <span class="rc-muted">{t(`prep.first.${system}`)}</span>}
          </Button>
        ))}
      {step === "party" && <Party view={view} />}
      {/* It also closes once its scene is added, which the bench must see first. */}
      {step === "scene" && <SceneForm vocabulary={view.vocabulary} onClose={() => setTimeout(onSkip)} />}
    </div>
  );
}
