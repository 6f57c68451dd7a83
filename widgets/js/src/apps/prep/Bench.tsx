import type { ComponentType, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { useCommands } from "../../ui/commands";
import { SceneForm } from "../../ui/forms";
import { useHeightInSight } from "../../ui/height";
import { Badge, CrossButton, MessageLine } from "../../ui/kit";
import { BrandPage } from "./BrandPage";
import { CardsPage } from "./CardsPage";
import { CastPage } from "./CastPage";
import { EveningPage } from "./EveningPage";
import { FirstSteps } from "./FirstSteps";
import { OddsMap } from "./Maps";
import { ObstaclePage } from "./ObstaclePage";
import { RULE_FORMS, RulesPage } from "./RulesPage";
import { FileNotices, SaveAs, TopBar } from "./Saving";
import { SceneList } from "./SceneList";
import { ScenePage } from "./ScenePage";
import { type PageProps, useTyping } from "./typing";
import type { BenchView } from "./view";

interface Page {
  Body: ComponentType<PageProps>;
  /** What its forms send, and their ids. */
  verb: string;
  ids(view: BenchView): string[];
}

const PAGES: Record<string, Page> = {
  scenes: { Body: ScenePage, verb: "change_scene", ids: (view) => view.scenes.map(({ id }) => id) },
  evening: {
    Body: EveningPage,
    verb: "change_roll",
    ids: (view) => view.vocabulary.prepared?.roll?.map((_, place) => String(place)) ?? [],
  },
  cast: { Body: CastPage, verb: "change_character", ids: (view) => view.castIds },
  rules: { Body: RulesPage, verb: "change_rules", ids: () => Object.keys(RULE_FORMS) },
  obstacles: { Body: ObstaclePage, verb: "change_rules", ids: () => ["obstacles"] },
  cards: { Body: CardsPage, verb: "change_cards", ids: () => ["cards"] },
  brand: { Body: BrandPage, verb: "change_brand", ids: () => ["brand"] },
};

export function Bench({ view }: { view: BenchView }): JSX.Element {
  const { send } = useCommands();
  const typing = useTyping(view);
  const [page, setPage] = useState("scenes");
  const [adding, setAdding] = useState<"open" | "aside" | null>(null);
  const [naming, setNaming] = useState(false);
  const tabs = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  const pages = useRef<HTMLDivElement>(null);
  const height = useHeightInSight(frame);
  const empty = !view.scenes.length && !view.castIds.length;
  const [guide, setGuide] = useState<"asking" | "done" | null>(empty && view.file.name !== null ? "asking" : null);
  const asking = guide === "asking" && !view.scenes.length;
  useLayoutEffect(() => {
    if (guide !== "asking" || asking) return;
    void send({ do: "save" }).then(({ error }) => setGuide(error === undefined ? "done" : null));
  }, [asking]);
  useLayoutEffect(() => setGuide((now) => (now === "done" && view.file.changed ? null : now)), [view.file.changed]);
  useLayoutEffect(() => pages.current?.scrollTo(0, 0), [page, adding, view.scene?.id]);
  useLayoutEffect(() => void send({ do: "sum_up", args: { on: page === "evening" } }), [page === "evening"]);
  const unfinished = ({ verb, ids }: Page): number => ids(view).filter((id) => typing.problem([verb, id])).length;
  const elsewhere = Object.entries(PAGES).reduce((sum, [key, each]) => sum + (key === page ? 0 : unfinished(each)), 0);
  const toScenes = (add: boolean): void => {
    setPage("scenes");
    setAdding((now) => (add ? "open" : now && "aside"));
  };
  async function make(args: object): Promise<void> {
    const { error } = await send({ do: "make_scene", args });
    if (error !== undefined) return;
    toScenes(false);
    tabs.current?.querySelector("button")?.focus({ preventScroll: true });
  }
  return (
    <div ref={frame} class="rc-bench-screen" style={{ "--rc-in-sight": `${height}px` }}>
      <TopBar view={view} typed={typing.pending} onSaveAs={() => setNaming(true)} />
      <div ref={tabs} class="rc-tabs" hidden={asking}>
        <div role="tablist" aria-label={t("prep.pages")}>
          {Object.entries(PAGES).map(([key, each]) => (
            <button key={key} type="button" role="tab" aria-selected={key === page} onClick={() => setPage(key)}>
              {t(`prep.page.${key}`)}
              {unfinished(each) > 0 && <Badge tone="fail">{t("prep.to-fix")}</Badge>}
            </button>
          ))}
        </div>
      </div>
      <div class="rc-stack rc-bench" data-page={page}>
        <FileNotices view={view} onSaveAs={() => setNaming(true)} />
        {naming && <SaveAs file={view.file.name} onClose={() => setNaming(false)} />}
        {elsewhere > 0 && <p class="rc-warning">{t("prep.unfinished", { count: elsewhere })}</p>}
        {guide === "done" && !view.file.changed && (
          <div class="rc-warning" role="status">
            <span>{t("prep.first.done")}</span>
            <CrossButton title={t("ui.dismiss")} onPress={() => setGuide(null)} />
          </div>
        )}
        {asking && <FirstSteps view={view} onSkip={() => setGuide((now) => (now === "done" ? now : null))} />}
        <div class="rc-wrap rc-columns" hidden={asking}>
          <SceneList
            title={view.title}
            scenes={view.scenes}
            open={adding === "open" ? undefined : view.scene?.id}
            adding={adding}
            typing={typing}
            onAdd={() => toScenes(true)}
            onPick={(id) => {
              toScenes(false);
              void send({ do: "select", scene: id });
            }}
          />
          <div ref={pages} class="rc-stack rc-pages">
            {/* Every page stays mounted, so a half-filled form survives a look at another. */}
            {Object.entries(PAGES).map(([key, { Body }]) => (
              <div
                key={key}
                class="rc-stack rc-page"
                role="tabpanel"
                aria-label={t(`prep.page.${key}`)}
                hidden={key !== page}
              >
                {key === "scenes" && adding && (
                  <SceneForm vocabulary={view.vocabulary} hidden={adding === "aside"} onClose={() => setAdding(null)} />
                )}
                {!(key === "scenes" && adding === "open") && <Body view={view} typing={typing} />}
              </div>
            ))}
            <details class="rc-maps" hidden={["evening", "cards", "brand"].includes(page)}>
              <summary>{t("prep.maps")}</summary>
              <div class="rc-stack">
                <OddsMap kind="check" view={view} onMake={make} />
                <OddsMap kind="chase" view={view} onMake={make} />
                <OddsMap kind="tally" view={view} />
              </div>
            </details>
          </div>
        </div>
        <MessageLine />
      </div>
    </div>
  );
}
