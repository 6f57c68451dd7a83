import type { JSX } from "preact";
import { t } from "../../base/text";
import { RouteFacts } from "../../kinds/chase/RouteField";
import { SceneInputs } from "../../ui/forms";
import { Box, Button } from "../../ui/kit";
import { LiveForm } from "./LiveForm";
import { EntryTools } from "./pieces";
import { Rehearsal } from "./Rehearsal";
import { SceneOdds } from "./SceneOdds";
import { Tuner } from "./Tuner";
import type { FormId, PageProps } from "./typing";

export function ScenePage({ view, typing }: PageProps): JSX.Element {
  const { scene, vocabulary } = view;
  const listed = view.scenes.find(({ id }) => id === scene?.id);
  if (view.rehearsal) return <Rehearsal view={view.rehearsal} />;
  if (!scene || !listed) return <Box>{t("prep.no-scenes")}</Box>;
  const form: FormId = ["change_scene", scene.id];
  const facts = scene.facts.value;
  const tools = (
    <>
      <EntryTools of="scene" id={scene.id} ids={view.scenes.map(({ id }) => id)} typing={typing} />
      <Button icon="die" compact sends={{ do: "rehearse", scene: scene.id }}>
        {t("prep.rehearse")}
      </Button>
    </>
  );
  return (
    <div key={scene.id} class="rc-stack">
      {(listed.hasOdds || scene.facts.problem || Boolean(facts?.sentences?.length)) && (
        <SceneOdds listed={listed} scene={scene} unfinished={Boolean(typing.problem(form))} />
      )}
      {facts?.refuge && facts.length && (
        <div class="rc-warning" role="status">
          <span>{t("prep.long-chase", { turns: facts.length.median })}</span>
          <Button icon="house" compact onPress={() => typing.set(form, facts.refuge ?? {})}>
            {t("prep.add-refuge")}
          </Button>
        </div>
      )}
      <LiveForm form={form} typing={typing} title={t("prep.set-up")} tools={tools} document={scene.document}>
        {(draft, set) => (
          <div class="rc-fields">
            <RouteFacts.Provider value={{ odds: facts?.legs ?? {}, problem: typing.problem(form) }}>
              <SceneInputs draft={draft} set={set} vocabulary={vocabulary} />
            </RouteFacts.Provider>
          </div>
        )}
      </LiveForm>
      {Object.keys(scene.knobs).length > 0 && <Tuner scene={scene} />}
    </div>
  );
}
