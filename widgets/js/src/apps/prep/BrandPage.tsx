import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { language, percent, t } from "../../base/text";
import type { Audience } from "../../base/view";
import { THEMES, useOwnFont } from "../../graphics/look";
import { STAGE } from "../../graphics/SceneGraphic";
import { Stage } from "../../show/Stage";
import { UPRIGHT, Upright } from "../../show/Upright";
import { useCommands } from "../../ui/commands";
import { ColourField } from "../../ui/fields";
import { UploadButton } from "../../ui/files";
import { Box, CrossButton, Segmented } from "../../ui/kit";
import { useDrop, useKeeping } from "../../ui/portraits";
import { LiveForm } from "./LiveForm";
import { InBrand } from "./pieces";
import type { FormId, PageProps } from "./typing";
import type { BenchView } from "./view";

const FORM: FormId = ["change_brand", "brand"];
const ACCEPTED = { logo: "image/*", font: ".ttf,.otf,.woff,.woff2" };
const SMALL_FONT = 0.8;

const sortOf = (file: File): string => (/\.([ot]tf|ttc|woff2?|zip)$/i.test(file.name) ? "font" : "logo");

function Sample({ view: { brand, samples } }: { view: BenchView }): JSX.Element {
  const [upright, setUpright] = useState(false);
  const [size, Picture] = upright ? [UPRIGHT, Upright] : [STAGE, Stage];
  const shapes = [false, true].map((value) => ({ value, label: t(value ? "brand.upright" : "brand.wide") }));
  const audience = {
    brand: brand.look,
    language: language(),
    layout: "lower-third",
    test: true,
    scenes: samples.slice(0, -1),
    tray: samples.at(-1),
    caption: null,
  } as Audience;
  const font = useOwnFont(brand.look.font);
  const warnings = Object.entries(brand.problems).map(([key, problem]) =>
    key in ACCEPTED ? `${brand.document[key]} · ${problem}` : problem,
  );
  if (font === "unreadable") warnings.push(t("air.font-unreadable"));
  else if (font) {
    if (font.scale < SMALL_FONT) warnings.push(t("brand.font-wide", { size: percent(font.scale, 0) }));
    if (font.lacks.length) warnings.push(t("brand.font-lacks", { letters: font.lacks.join(" ") }));
  }
  return (
    <Box
      title={t("brand.sample")}
      kind="rc-brand-sample"
      tools={<Segmented label={t("ui.layout")} value={upright} options={shapes} onPick={setUpright} />}
    >
      <div class="rc-brand-screen" data-upright={upright}>
        <InBrand look={brand.look} size={size}>
          <Picture audience={audience} />
        </InBrand>
      </div>
      <div class="rc-stack rc-brand-warnings" role="status">
        {warnings.map((warning) => (
          <p key={warning} class="rc-warning">
            {warning}
          </p>
        ))}
        {!warnings.length && <p class="rc-muted">{t("brand.on-save")}</p>}
      </div>
    </Box>
  );
}

export function BrandPage({ view, typing }: PageProps): JSX.Element {
  const { setError } = useCommands();
  const [keep] = useKeeping(
    (file) => ({ what: sortOf(file) }),
    (name, file) => typing.set(FORM, { [sortOf(file)]: name }),
  );
  const take = (...files: File[]): unknown =>
    Promise.all(files.map(keep)).then((all) => setError(all.find(Boolean) ?? ""));
  return (
    <div class="rc-beside rc-brand-page" {...useDrop(take)}>
      <LiveForm form={FORM} typing={typing} title={t("brand.start-from")} document={view.brand.document}>
        {(draft, set) => (
          <>
            <Segmented
              label={t("brand.theme")}
              value={draft.theme ?? THEMES[0]}
              options={THEMES.map((value) => ({ value, label: t(`ui.theme-${value}`) }))}
              onPick={(theme) => set({ theme })}
            />
            <div class="rc-grid rc-brand-colours">
              {Object.entries(view.brand.colours).map(([name, usual]) => (
                <ColourField
                  key={name}
                  {...{ name, usual, draft, set }}
                  label={t(`brand.${name}`)}
                  invalid={name in view.brand.problems}
                />
              ))}
            </div>
            {Object.entries(ACCEPTED).map(([what, accept]) => (
              <div key={what} class="rc-inline rc-brand-file">
                <UploadButton label={t(`brand.choose-${what}`)} accept={accept} onFile={take} />
                <bdi class={draft[what] ? "rc-spacer" : "rc-muted"}>
                  {String(draft[what] ?? t(`brand.drop-${what}`))}
                </bdi>
                {Boolean(draft[what]) && (
                  <CrossButton
                    title={t("ui.remove-one", { name: String(draft[what]) })}
                    onPress={() => set({ [what]: null })}
                  />
                )}
              </div>
            ))}
          </>
        )}
      </LiveForm>
      <Sample view={view} />
    </div>
  );
}
