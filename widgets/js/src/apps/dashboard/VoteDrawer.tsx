// Where votes come from, and how long they last.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../base/text";
import { submitWith, useAttempt, useCommands } from "../../ui/commands";
import { Field } from "../../ui/fields";
import { Badge, Box, Button, Confirm, Entry, Problem, Setting, TextBox } from "../../ui/kit";
import { OpenToPhones, Reach, SharedLink } from "../../ui/PhoneAccess";
import type { DashboardView, VotingView } from "./view";

const NAMES = { twitch: "Twitch", youtube: "YouTube" };

function Chat({ service, voting }: { service: keyof typeof NAMES; voting: VotingView }): JSX.Element {
  const [problem, attempt] = useAttempt();
  const link = voting.chats[service];
  const [source, setSource] = useState(link?.source ?? "");
  const needsKey = service === "youtube" && !voting.hasKey;
  const connect = (form: HTMLFormElement): Promise<boolean> =>
    attempt({ do: "connect_chat", args: { service, source, key: new FormData(form).get("key") } });
  const disconnect = (
    <Button compact sends={{ do: "close_voters", args: { of: service } }}>
      {t("ui.chat-disconnect")}
    </Button>
  );
  return (
    <Box
      title={NAMES[service]}
      tools={link && <Badge icon={link.state === "connected" ? "pass" : "minus"}>{t(`ui.chat-${link.state}`)}</Badge>}
    >
      <Problem message={link?.problem ?? ""} />
      {link && link.state !== "stopped" ? (
        <div class="rc-row">
          <b class="rc-spacer">{link.source}</b>
          {disconnect}
        </div>
      ) : (
        <form class="rc-stack" aria-label={NAMES[service]} onSubmit={submitWith(connect)}>
          <Field label={t(service === "twitch" ? "ui.chat-channel" : "ui.chat-video")}>
            <TextBox value={source} onType={setSource} />
          </Field>
          {needsKey && (
            <Field label={t("ui.chat-key")}>
              <input class="rc-input" type="password" name="key" autocomplete="off" />
            </Field>
          )}
          <div class="rc-row">
            <Button compact submit>
              {t("ui.chat-connect")}
            </Button>
            {link && disconnect}
            {service === "youtube" && voting.hasKey && (
              <Button compact sends={{ do: "forget_youtube_key" }}>
                {t("ui.chat-forget-key")}
              </Button>
            )}
          </div>
          <Problem message={problem} />
        </form>
      )}
    </Box>
  );
}

function Phones({ view: { voting, seats, phones } }: { view: DashboardView }): JSX.Element {
  const { url, connected } = voting;
  if (!url || !phones) {
    const settled = seats ? t("ui.voters-beside") : undefined;
    return (
      <Box title={t("ui.voters-phones")}>
        <OpenToPhones compact open="open_voters" label={t("ui.voters-open")} settled={settled} />
      </Box>
    );
  }
  return (
    <>
      <Box title={t("ui.voters-phones")} tools={<Badge>{t("ui.voters-connected", { count: connected })}</Badge>}>
        <SharedLink url={url} codeName={t("ui.voters-code")}>
          <Confirm compact question={t("ui.voters-new-link-question")} sends={{ do: "new_voter_link" }}>
            {t("ui.voters-new-link")}
          </Confirm>
        </SharedLink>
        <Setting label={t("ui.voters-code-on-air")} checked={voting.codeOnAir} verb="show_voter_code" name="on" />
        {seats && <p class="rc-muted">{t("ui.voters-beside")}</p>}
        <div class="rc-row">
          <Button compact sends={{ do: "close_voters", args: { of: "phones" } }}>
            {t("ui.voters-close")}
          </Button>
        </div>
      </Box>
      {!seats && <Reach server={phones} open="open_voters" />}
    </>
  );
}

export function VoteDrawer({ view }: { view: DashboardView }): JSX.Element {
  const { send, inBrowser } = useCommands();
  const { voting } = view;
  if (inBrowser) return <p>{t("browser.no-vote")}</p>;
  return (
    <div class="rc-stack">
      <Box>
        <p class="rc-muted">{t("ui.vote-about")}</p>
        {(["seconds", "grace"] as const).map((name) => (
          <div key={name} class="rc-row">
            <span class="rc-spacer">{t(`ui.vote-${name}`)}</span>
            <Entry
              label={t(`ui.vote-${name}`)}
              value={String(voting.terms[name])}
              onCommit={(typed) => send({ do: "set_vote", args: { [name]: typed } })}
            />
          </div>
        ))}
        <Setting label={t("ui.vote-auto")} checked={voting.terms.auto} verb="set_vote" name="auto" />
      </Box>
      <Chat service="twitch" voting={voting} />
      <Chat service="youtube" voting={voting} />
      <Phones view={view} />
    </div>
  );
}
