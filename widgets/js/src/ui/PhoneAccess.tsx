// What seats, a vote and a classroom share: letting phones in.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { CopyButton } from "./Address";
import { submitWith, useAttempt, useCommands } from "./commands";
import { Field } from "./fields";
import { Box, Button, Problem, TextBox, Toggle } from "./kit";
import type { PhoneServerView } from "./view";

interface OpenProps {
  /** The request that opens it. */
  open: string;
  label: string;
  /** Says who can reach it, where it shares a listener that is open already. */
  settled?: string;
  compact?: boolean;
}

export function OpenToPhones({ open, label, settled, compact }: OpenProps): JSX.Element {
  const [problem, attempt] = useAttempt();
  const [share, setShare] = useState(true);
  const serve = (port?: number): Promise<boolean> => attempt({ do: open, args: settled ? {} : { share, port } });
  return (
    <>
      {!settled && <Toggle label={t("ui.reach-share")} checked={share} onSet={setShare} />}
      <p class="rc-muted">{settled ?? t(share ? "ui.reach-network" : "ui.reach-computer")}</p>
      <div class="rc-row">
        <Button tone={compact ? undefined : "primary"} compact={compact} onPress={() => serve()}>
          {label}
        </Button>
        {problem && (
          <Button compact={compact} onPress={() => serve(0)}>
            {t("ui.seats-free-port")}
          </Button>
        )}
      </div>
      <Problem message={problem} />
    </>
  );
}

/** Who can reach the phones' listener. `open` is the request that serves it anew. */
export function Reach({ server, open }: { server: PhoneServerView; open: string }): JSX.Element {
  const [problem, attempt] = useAttempt();
  const [address, setAddress] = useState(server.publicUrl ?? "");
  const [starting, setStarting] = useState(false);

  const serve = (changes: object): Promise<boolean> =>
    attempt({ do: open, args: { share: server.share, public_url: server.publicUrl, ...changes } });
  async function toggleTunnel(): Promise<void> {
    setStarting(true);
    await attempt({ do: "set_tunnel", args: { on: !server.tunnel } });
    setStarting(false);
  }
  return (
    <Box title={t("ui.reach")}>
      <p class="rc-muted">{t(`ui.reach-${server.reach}`)}</p>
      <Toggle label={t("ui.reach-share")} checked={server.share} onSet={(share) => serve({ share })} />
      {server.tunnel !== null ? (
        <div class="rc-row">
          <Button compact disabled={starting} pressed={server.tunnel} onPress={toggleTunnel}>
            {t(starting ? "ui.tunnel-starting" : server.tunnel ? "ui.tunnel-stop" : "ui.tunnel-start")}
          </Button>
        </div>
      ) : (
        <p class="rc-muted">{t("ui.tunnel-install")}</p>
      )}
      {server.tunnel && <p class="rc-muted">{t("ui.tunnel-limit")}</p>}
      <form class="rc-stack" onSubmit={submitWith(() => serve({ public_url: address }))}>
        <Field label={t("ui.public-url", { port: String(server.port) })}>
          <TextBox placeholder="https://" value={address} onType={setAddress} />
        </Field>
        {address !== (server.publicUrl ?? "") && (
          <Button compact submit>
            {t("ui.public-url-use")}
          </Button>
        )}
        <Problem message={problem} />
      </form>
    </Box>
  );
}

/** A link to copy or to scan, beside the button that replaces it. Its QR code is put away when it changes. */
export function SharedLink(props: { url: string; codeName: string; children: ComponentChildren }): JSX.Element {
  const { send } = useCommands();
  const { url } = props;
  const [codes, setCodes] = useState<Record<string, unknown>>({});
  const toggle = async (): Promise<void> =>
    setCodes({ [url]: !codes[url] && (await send({ do: "qr_code", args: { url } })).answer });
  return (
    <>
      <div class="rc-row">
        <CopyButton compact text={url} label={t("ui.seat-copy")} />
        <Button icon="eye" compact pressed={Boolean(codes[url])} onPress={toggle}>
          {t("ui.seat-code")}
        </Button>
        {props.children}
      </div>
      {codes[url] && <img class="rc-qr" src={String(codes[url])} alt={props.codeName} />}
    </>
  );
}
