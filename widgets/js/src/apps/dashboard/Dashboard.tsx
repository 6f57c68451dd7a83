import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { Icon } from "../../graphics/Icon";
import { type Draft, newDraft, useDraft } from "../../rolls/draft";
import { Recent } from "../../rolls/Recent";
import { RollPanel } from "../../rolls/RollPanel";
import { useCommands } from "../../ui/commands";
import { useHeightInSight } from "../../ui/height";
import { Box, Button, CrossButton, MessageLine, Problem } from "../../ui/kit";
import { ScenePanel } from "../../ui/ScenePanel";
import { PartyBehind } from "./CardsDrawer";
import { useForms } from "./Forms";
import { Log } from "./Log";
import { Party } from "./Party";
import { Preview, useOnAir } from "./Preview";
import { SceneTabs } from "./SceneTabs";
import { type Drawer, type Opens, TopBar } from "./TopBar";
import type { DashboardView } from "./view";

function Notices({ view }: { view: DashboardView }): JSX.Element {
  const { send } = useCommands();
  return (
    <div class="rc-notices">
      {Object.entries(view.notices).map(([id, text]) => (
        <Problem key={id} message={text} onDismiss={() => send({ do: "dismiss_notice", args: { id } })} />
      ))}
      {view.questions.map(({ text, answers }) => (
        <div key={text} class="rc-warning" role="alert">
          <Icon name="warning" size={18} />
          <span>{text}</span>
          {answers.map(({ label, args }) => (
            <Button key={label} compact sends={{ do: "identify", args }}>
              {label}
            </Button>
          ))}
        </div>
      ))}
    </div>
  );
}

export function Dashboard({ view }: { view: DashboardView }): JSX.Element {
  const { send } = useCommands();
  const { scene, vocabulary, tabs, part } = view;
  const has = (name: string): boolean => !part || part === name;
  const frame = useRef<HTMLDivElement>(null);
  const height = useHeightInSight(frame);
  const [drawer, setDrawer] = useState<Drawer | null>(null);
  const opens: Opens = (own) => ({ pressed: own === drawer, onPress: () => setDrawer(own === drawer ? null : own) });
  const [atRoll, setAtRoll] = useState(part === "rolls");
  const [folded, setFolded] = useState(false);
  const [draft, setDraft] = useDraft(view.tray);
  const onAir = useOnAir(view);
  const forms = useForms(view);
  function openRoll(begun: Draft): void {
    setDraft(begun);
    setAtRoll(true);
    forms.putAside();
  }
  const closeRoll = (): void => setAtRoll(false);
  const select = (id: string): void => {
    closeRoll();
    forms.putAside();
    void send({ do: "select", scene: id });
  };
  function addScene(): void {
    closeRoll();
    forms.open({ of: "scene" });
  }
  const next = tabs[tabs.findIndex((tab) => tab.id === scene?.id) + 1] ?? tabs[0];
  const rollOpen = atRoll && !forms.showing;
  const trayOpen = rollOpen && draft.on === "dice";
  const playing = has("scenes") || atRoll || forms.showing;
  const sceneAired = !part && !atRoll && !forms.showing && scene !== null && scene.id === view.firstOnAir;

  function shutDrawer(event: KeyboardEvent): void {
    const inForm = (event.target as HTMLElement).closest("[data-keys]");
    if (event.key !== "Escape" || !drawer || inForm || event.defaultPrevented) return;
    event.preventDefault();
    setDrawer(null);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a drawer also has a button to close it
    <div
      ref={frame}
      class="rc-column rc-screen"
      data-part={part}
      onKeyDown={shutDrawer}
      style={{ "--rc-in-sight": `${height}px` }}
    >
      {!part && <TopBar view={view} onAir={onAir} opens={opens} frame={frame} />}
      <div class="rc-desk">
        {has("scenes") && (
          <SceneTabs tabs={tabs} selected={rollOpen ? undefined : scene?.id} onPick={select}>
            {next && (
              <Button
                icon="way"
                tone="quiet"
                compact
                title={t("ui.key-n")}
                shortcut="n"
                repeatable
                onPress={() => select(next.id)}
              />
            )}
            <Button icon="plus" tone="quiet" compact onPress={addScene}>
              {t("ui.scene")}
            </Button>
            <Button
              icon="die"
              tone="quiet"
              compact
              shortcut="t"
              pressed={trayOpen}
              repeatable
              onPress={() =>
                trayOpen ? closeRoll() : openRoll(draft.on === "dice" && !draft.once ? draft : newDraft("dice"))
              }
            >
              {t("kind.tray")}
            </Button>
          </SceneTabs>
        )}
        {has("scenes") && <Notices view={view} />}
        {has("preview") && (
          <Preview {...{ view, onAir, folded, opens }} aboveOwnPanel={sceneAired} onFold={setFolded} />
        )}
        {playing && (
          <div class="rc-play">
            {forms.drawn}
            {forms.showing ? null : atRoll ? (
              <RollPanel
                {...{ draft, setDraft }}
                tray={view.tray}
                cast={vocabulary.cast}
                seated={view.seats?.filter((seat) => seat.connected).map((seat) => seat.name)}
                canSave={view.journal !== null}
                tools={
                  part !== "rolls" && (
                    <CrossButton
                      title={t(part === "party" ? "ui.close" : "ui.back-to-scene")}
                      shortcut="x"
                      onPress={closeRoll}
                    />
                  )
                }
                onClose={part === "rolls" ? undefined : closeRoll}
              />
            ) : scene ? (
              <ScenePanel
                scene={scene}
                vocabulary={vocabulary}
                othersOnAir={tabs.some((tab) => tab.onAir)}
                previewed={sceneAired && !folded && !scene.secret}
                onEdit={() => forms.open({ of: "scene", scene })}
                onNext={next && (() => select(next.id))}
              />
            ) : (
              <Box>{t("ui.no-scenes")}</Box>
            )}
          </div>
        )}
        <div class="rc-column rc-aside">
          {has("party") && !(part && playing) && (
            <Party
              view={view}
              onRoll={openRoll}
              onEdit={(character) => forms.open({ of: "character", character })}
              onImport={() => forms.open({ of: "import" })}
            />
          )}
          {has("party") && <PartyBehind behind={view.partyBar.behind} />}
          {!part && !rollOpen && <Recent page={view.tray} cast={vocabulary.cast} onPick={openRoll} />}
          {has("log") && <Log log={view.log} history={view.history} captioned={view.captioned} />}
        </div>
        {drawer && (
          <aside class="rc-column rc-drawer" aria-label={t(drawer.title)} data-icon={drawer.icon}>
            <header class="rc-apart">
              <h3>{t(drawer.title)}</h3>
              <CrossButton title={t("ui.close")} onPress={() => setDrawer(null)} />
            </header>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing that takes the keys */}
            <div tabIndex={0}>
              <drawer.Body view={view} />
            </div>
          </aside>
        )}
        <MessageLine />
      </div>
    </div>
  );
}
