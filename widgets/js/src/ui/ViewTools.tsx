import type { JSX } from "preact";
import { LANGUAGES, language, languageName, t } from "../base/text";
import { useCommands } from "./commands";
import { Button, Confirm } from "./kit";

export function LanguagePicker(): JSX.Element {
  const { send } = useCommands();
  return (
    <select
      class="rc-input rc-language"
      aria-label={t("language.pick")}
      title={t("language.pick")}
      value={language()}
      onChange={(event) => send({ do: "pick_language", args: { language: event.currentTarget.value } })}
    >
      {LANGUAGES.map((code) => (
        <option key={code} value={code} lang={code}>
          {languageName(code)}
        </option>
      ))}
    </select>
  );
}

export function ProjectorButton(): JSX.Element {
  const { projected, setProjected } = useCommands();
  return (
    <span class="rc-projector-button">
      <Button title={t("ui.projector-hint")} shortcut="p" pressed={projected} onPress={() => setProjected(!projected)}>
        {t("ui.projector")}
      </Button>
    </span>
  );
}

export function ResetButton({ question }: { question: string }): JSX.Element {
  return (
    <Confirm icon="again" question={question} sends={{ do: "reset" }}>
      {t("ui.reset")}
    </Confirm>
  );
}

/** How this screen shows things, as opposed to what is played. */
export function ViewTools(): JSX.Element {
  return (
    <>
      <LanguagePicker />
      <ProjectorButton />
    </>
  );
}

/** What the bar of a component has, if it is a widget of its own. */
export function ComponentTools({ alone }: { alone: boolean }): JSX.Element {
  return (
    <>
      <ViewTools />
      {alone && <ResetButton question={t("ui.reset-question")} />}
    </>
  );
}
