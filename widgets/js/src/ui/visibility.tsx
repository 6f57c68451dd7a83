import type { JSX } from "preact";
import { t } from "../base/text";
import { useCommands } from "./commands";
import { Segmented } from "./kit";
import type { Fields } from "./view";

const VISIBILITIES = ["public", "hidden", "silent"];

export const iconOf = ({ visibility = "public" }: Fields): string => (visibility === "public" ? "die" : "secret");

/** Sets the switches for a roll that is picked again. They never become more public than they were. */
export function usePickSecrecy(): (order: Fields) => void {
  const { visibility, setSwitches } = useCommands();
  return (order) => {
    const wanted = String(order.visibility);
    if (VISIBILITIES.indexOf(wanted) > VISIBILITIES.indexOf(visibility)) setSwitches({ tray_visibility: wanted });
    if (order.secret) setSwitches({ secret_rolls: true });
  };
}

/** Who will see the next roll. */
export function VisibilityPicker(props: { value: string; onPick(value: string): void }): JSX.Element {
  const options = VISIBILITIES.map((value) => ({ value, label: t(`ui.visibility-${value}`) }));
  return <Segmented label={t("ui.visibility")} options={options} {...props} />;
}
