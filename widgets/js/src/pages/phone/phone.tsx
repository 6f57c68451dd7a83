// The page that a phone opens. The key in its address decides which page it becomes.
import "../../kinds/graphics";
import { type ComponentType, type JSX, render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { InLanguage } from "../../base/InLanguage";
import { LANGUAGES, languageName, t } from "../../base/text";
import type { Audience } from "../../base/view";
import { Icon, Logo } from "../../graphics/Icon";
import { usePageLook } from "../../graphics/pageLook";
import { FADE_MS, PlaybackContext } from "../../graphics/reveal";
import { BrandLogo } from "../../show/BrandLogo";
import { JoinForm } from "./JoinForm";
import { Learner } from "./Learner";
import { PhoneLink } from "./link";
import { kept, type PageProps } from "./page";
import { Seat } from "./Seat";
import { Voter } from "./Voter";
import type { LearnerView, SeatView, VoterView } from "./view";

// biome-ignore lint/suspicious/noExplicitAny: each page is only given the view that names it
const PAGES: Record<string, ComponentType<PageProps<any>>> = {
  seat: Seat,
  voter: Voter,
  join: JoinForm,
  learner: Learner,
};

const wanted = [kept("language"), ...navigator.languages.map((each) => each.slice(0, 2))];
let language = wanted.find((each) => each && LANGUAGES.includes(each)) ?? "en";
// This phone's own secret, by which a room or a vote knows it again. It says nothing of who holds the phone.
const me = kept("me") ?? kept("me", crypto.getRandomValues(new Uint32Array(5)).join("-"));
const link = new PhoneLink(() => ({ voter: me, me, language }), draw);

function pickLanguage(code: string): void {
  language = kept("language", code) ?? code;
  link.start();
}

/** Changes whenever play moves on. */
function stepOf(view: object | null): string {
  const { token, choices, audience, trying } = (view ?? {}) as Partial<
    Omit<SeatView, "page"> & Omit<LearnerView, "page">
  >;
  const steps = audience?.scenes.map((each) => each.step);
  return JSON.stringify([token, choices?.map((each) => each.token), steps, trying?.choice?.token]);
}

function Phone(): JSX.Element {
  const { view, connected, refused, retrying, connection } = link;
  const [error, setError] = useState("");
  const [sending, setSending] = useState(false);
  const onItsWay = useRef(false); // a second tap can come before the next drawing
  async function send(message: object): Promise<boolean> {
    if (onItsWay.current) return false;
    onItsWay.current = true;
    setSending(true);
    const problem = await link.send(message);
    onItsWay.current = false;
    setSending(false);
    setError(problem ?? "");
    return !problem;
  }
  const audience = (view as { audience?: Audience } | null)?.audience;
  const look = audience ?? (view as Partial<VoterView> | null);
  usePageLook(look?.theme, look?.brand);
  useLayoutEffect(() => setError(""), [stepOf(view)]); // it was about the step before
  const Page = view && PAGES[view.page];
  const trouble = refused || (connected ? error : t(view ? "phone.reconnecting" : "phone.connecting"));
  return (
    <PlaybackContext.Provider value={{ connection, fadeMs: FADE_MS }}>
      <header class="rc-inline rc-phone-top">
        {audience?.brand.logo ? (
          <BrandLogo brand={audience.brand} />
        ) : (
          <>
            <Logo size={22} />
            <span>rollcast</span>
          </>
        )}
        <select
          aria-label={t("phone.language")}
          value={language}
          onChange={(event) => pickLanguage(event.currentTarget.value)}
        >
          {LANGUAGES.map((code) => (
            <option key={code} value={code} lang={code}>
              {languageName(code)}
            </option>
          ))}
        </select>
      </header>
      <main class="rc-column rc-phone">
        {trouble && (
          <p class="rc-inline rc-phone-trouble" role="alert">
            <Icon name="warning" size={22} />
            {trouble}
          </p>
        )}
        {!retrying && (
          <button type="button" class="rc-phone-main" onClick={() => link.start()}>
            {t("phone.come-back")}
          </button>
        )}
        {Page && <Page view={view} send={send} busy={sending || !connected} />}
      </main>
    </PlaybackContext.Provider>
  );
}

function draw(): void {
  document.documentElement.lang = language;
  render(
    <InLanguage language={language}>
      <Phone />
    </InLanguage>,
    document.querySelector(".rc-phone-root") as Element,
  );
}

link.start();
document.querySelector(".rc-phone-too-old")?.remove(); // only now, since an old browser fails on the way here
