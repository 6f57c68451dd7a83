import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import type { PageProps } from "./page";
import type { JoinFormView } from "./view";

/** Before a learner has joined: one tap after the QR code, or the short code after the short address. */
export function JoinForm({ view: { asks, key }, send, busy }: PageProps<JoinFormView>): JSX.Element {
  const [code, setCode] = useState("");
  const tapped = useRef(false);
  // The right code brings the room's key, and with it a new connection. The tap that sent it was the tap to join.
  useLayoutEffect(() => {
    if (key) location.replace(`#${key}`);
  }, [key]);
  useLayoutEffect(() => {
    if (asks !== "join" || busy || !tapped.current) return;
    tapped.current = false;
    void send({ join: true });
  }, [asks, busy]);
  return (
    <form
      class="rc-join-form"
      onSubmit={(event) => {
        event.preventDefault();
        tapped.current = asks === "code";
        void send(asks === "code" ? { code } : { join: true });
      }}
    >
      <h1>{t("learner.welcome")}</h1>
      <p>{t("learner.about")}</p>
      {asks === "code" && (
        <label>
          {t("learner.code")}
          <input
            inputMode="numeric"
            autocomplete="off"
            maxLength={8}
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </label>
      )}
      <button
        type="submit"
        class="rc-phone-main"
        disabled={busy || (asks === "code" && code.replace(/\D/g, "").length !== 6)}
      >
        {t("learner.join")}
      </button>
    </form>
  );
}
