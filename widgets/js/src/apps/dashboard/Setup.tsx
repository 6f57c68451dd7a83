// The stream's set-up, and what is done once an evening.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { keysUnder, LANGUAGES, languageName, t } from "../../base/text";
import { THEMES } from "../../graphics/look";
import { CopyButton } from "../../ui/Address";
import { useCommands } from "../../ui/commands";
import { DownloadButton } from "../../ui/files";
import { CONTROLS } from "../../ui/kind";
import { Badge, Box, Button, Confirm, Segmented, Setting, Toggle } from "../../ui/kit";
import type { Address, NamedUrl, Viewer } from "../../ui/view";
import { NewGame } from "./NextWeek";
import { VerifiableBox } from "./VerifiableBox";
import type { DashboardView } from "./view";

export function Shortcuts(): JSX.Element {
  return (
    <Box>
      <p class="rc-muted">{t("ui.shortcuts-hint")}</p>
      <dl class="rc-grid rc-shortcuts">
        {keysUnder("ui.key-").map((key) => (
          <div class="rc-inline" key={key}>
            <dt>
              <kbd>{key.length > 1 ? t(`ui.keys-${key}`) : key.toUpperCase()}</kbd>
            </dt>
            <dd>{t(`ui.key-${key}`)}</dd>
          </div>
        ))}
      </dl>
    </Box>
  );
}

function ViewerLine({ obs, width, height, error, painted }: Viewer): JSX.Element {
  const well = painted && !error;
  return (
    <div>
      <b>{t(obs ? "ui.viewer-obs" : "ui.viewer-browser")}</b>
      <span class="rc-muted rc-spacer">
        {width && `${width} × ${height}`} {error && t("ui.script-error", { error })}
      </span>
      <Badge tone={well ? "pass" : "fail"} icon={well ? "pass" : "warning"}>
        {t(error ? "ui.viewer-error" : painted ? "ui.painted" : "ui.not-painted")}
      </Badge>
    </div>
  );
}

const copyButtons = (links: NamedUrl[]): JSX.Element[] =>
  links.map(({ name, url }) => <CopyButton key={url} compact text={url} label={name} />);

function Sources({ url, launcher, shareUrl, otherShares, actions, viewers }: Address): JSX.Element {
  const parts = [...Object.keys(CONTROLS), "tray", "caption", "party", "card"].map((kind) => ({
    name: t("ui.copy-only", { kind: t(`kind.${kind}`) }),
    url: `${url}?only=${kind}`,
  }));
  return (
    <Box title={t("ui.sources")}>
      <div class="rc-lines">
        {viewers.slice(0, 20).map(ViewerLine)}
        {!viewers.length && <p class="rc-muted">{t("ui.no-viewers")}</p>}
      </div>
      <div class="rc-row">
        {launcher && <CopyButton compact text={launcher} label={t("ui.copy-launcher")} />}
        {copyButtons(parts)}
      </div>
      {launcher && <p class="rc-muted">{t("ui.launcher-hint")}</p>}
      <div class="rc-row">
        <Setting label={t("ui.share")} checked={shareUrl} verb="start_overlay" name="share" />
        {shareUrl && <CopyButton compact text={shareUrl} label={t("ui.copy-share")} />}
      </div>
      {otherShares.length > 0 && (
        <div class="rc-row">
          <span class="rc-muted">{t("ui.other-shares")}</span>
          {copyButtons(otherShares)}
        </div>
      )}
      <Setting label={t("ui.actions")} checked={actions.length > 0} verb="start_overlay" name="actions" />
      {actions.length > 0 && <div class="rc-row rc-actions">{copyButtons(actions)}</div>}
      <div class="rc-row">
        <Confirm compact icon="lock" question={t("ui.rotate-question")} sends={{ do: "rotate_key" }}>
          {t("ui.rotate")}
        </Confirm>
      </div>
    </Box>
  );
}

function Evening({ view }: { view: DashboardView }): JSX.Element {
  const { journal } = view;
  const [spoilers, setSpoilers] = useState(false);
  const [picked, setPicked] = useState<string>();
  const language = picked ?? view.audience.language;
  return (
    <Box title={t("ui.evening")}>
      <p class="rc-muted">{journal ? t("ui.journal", { name: journal }) : t("ui.no-journal")}</p>
      <div class="rc-row">
        {["html", "markdown", "csv"].map((format) => (
          <DownloadButton
            key={format}
            compact
            disabled={!journal}
            asks={{ do: "recap", args: { format, spoilers, language } }}
          >
            {t(`ui.recap-${format}`)}
          </DownloadButton>
        ))}
        <Segmented
          label={t("ui.recap-language")}
          value={language}
          options={LANGUAGES.map((value) => ({ value, label: languageName(value) }))}
          onPick={setPicked}
          disabled={!journal}
        />
        <Toggle label={t("ui.spoilers")} checked={spoilers} onSet={setSpoilers} />
      </div>
      <div class="rc-row">
        <NewGame view={view} />
      </div>
    </Box>
  );
}

export function Setup({ view }: { view: DashboardView }): JSX.Element {
  const { send, inBrowser } = useCommands();
  const { audience } = view;
  const { brand } = audience;
  const branded = audience.theme === "brand" || brand.theme !== THEMES[0] || Object.keys(brand.colours).length > 0;
  const stage = (args: object): void => void send({ do: "set_stage", args });
  function picker(setting: "layout" | "theme", values: string[]): JSX.Element {
    const options = values.map((value) => ({ value, label: t(`ui.${setting}-${value}`) }));
    const onPick = (value: string): void => stage({ [setting]: value });
    return <Segmented label={t(`ui.${setting}`)} value={audience[setting]} options={options} onPick={onPick} />;
  }
  return (
    <div class="rc-wrap rc-setup">
      <Box title={t("ui.look")}>
        <div class="rc-row">
          {picker("layout", ["lower-third", "corner"])}
          {picker("theme", branded ? [...THEMES, "brand"] : THEMES)}
        </div>
        <div class="rc-row">
          <span class="rc-muted">{t("language.overlay")}</span>
          <Segmented
            label={t("language.overlay")}
            value={view.overlayLanguage}
            options={[null, ...LANGUAGES].map((value) => ({
              value,
              label: value ? languageName(value) : t("language.same"),
            }))}
            onPick={(language) => stage({ language })}
          />
        </div>
        <Setting label={t("ui.sounds")} checked={audience.sounds} verb="set_stage" name="sounds" />
        {audience.sounds && <p class="rc-muted">{t("ui.sounds-hint")}</p>}
        <Setting label={t("ui.captions")} checked={view.settings.captions} verb="set_stage" name="captions" />
        <div class="rc-row">
          <Button icon="eye" compact pressed={audience.test} onPress={() => stage({ test: !audience.test })}>
            {t("ui.test")}
          </Button>
          <span class="rc-muted">{t("ui.test-hint")}</span>
        </div>
      </Box>
      {view.address && <Sources {...view.address} />}
      {inBrowser && <Box title={t("ui.sources")}>{t("browser.no-overlay")}</Box>}
      <VerifiableBox proofs={view.proofs} stream={view.verifiable} />
      <Evening view={view} />
    </div>
  );
}
