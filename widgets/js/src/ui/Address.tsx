import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { Icon } from "../graphics/Icon";
import { useCommands } from "./commands";
import { Button, MessageLine } from "./kit";
import type { Address } from "./view";

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A notebook served over plain HTTP from another computer has no clipboard API.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}

/** The text goes straight to the clipboard: it is never in the page, where a shared screen could show it. */
export function CopyButton({ text, label, compact }: { text: string; label?: string; compact?: boolean }): JSX.Element {
  const { setError } = useCommands();
  const [copied, setCopied] = useState(false);
  async function press(): Promise<void> {
    if (!(await copy(text))) return setError(t("ui.copy-failed"));
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }
  return (
    <Button icon={copied ? "pass" : "copy"} compact={compact} onPress={press}>
      {copied ? t("ui.copied") : (label ?? t("ui.copy"))}
    </Button>
  );
}

export function MaskedAddress({ address }: { address: Address | null }): JSX.Element {
  const { send, inBrowser } = useCommands();
  const [refused, setRefused] = useState(false);
  const start = async (port?: number): Promise<void> =>
    setRefused(Boolean((await send({ do: "start_overlay", args: { port } })).error));
  if (!address) {
    return (
      <>
        <Button icon="eye" title={t("ui.start-overlay")} onPress={() => start()}>
          {t("ui.start-overlay")}
        </Button>
        {refused && !inBrowser && <Button onPress={() => start(0)}>{t("ui.other-port")}</Button>}
      </>
    );
  }
  return (
    <>
      <span class="rc-inline rc-address" title={t("ui.overlay-address")}>
        <Icon name="lock" size={14} />
        <span>http://••••••••••••••/overlay/••••••••••••</span>
      </span>
      <CopyButton text={address.url} />
    </>
  );
}

export function AddressBox({ view }: { view: { address: Address | null } }): JSX.Element {
  return (
    <>
      <div class="rc-row rc-top">
        <span>{t("ui.overlay-address")}</span>
        <MaskedAddress address={view.address} />
      </div>
      <MessageLine />
    </>
  );
}
