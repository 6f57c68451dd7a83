import type { JSX } from "preact";
import { LANGUAGES, language, languageName, t } from "../text";
import { useDesk } from "./desk";

/** How this screen shows things, as opposed to what is played. */
export function ViewTools(): JSX.Element {
  const { send } = useDesk();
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
