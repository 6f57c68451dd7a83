import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { assetAddress } from "../base/assets";
import type { PortraitView } from "../base/view";
import { Name } from "./Name";
import { initials, inkOn, PortraitsContext, portraitOf } from "./portraits";

interface PortraitProps {
  name: string;
  size: number | string;
  /** Hunters are hexagons and quarry circles, so the sides never differ by colour alone. With no side, a square. */
  side?: string;
  /** Otherwise it is looked up by name in the `PortraitsContext`. */
  portrait?: PortraitView;
  /** A picture that Python does not have yet. */
  address?: string;
}

/** A character's picture or, without one, their initials on their colour. */
export function Portrait({ name, size, side, portrait, ...given }: PortraitProps): JSX.Element {
  const portraits = useContext(PortraitsContext);
  const { picture, colour } = portrait ?? portraitOf(portraits, name) ?? {};
  const address = given.address ?? assetAddress(picture);
  const letters = address ? "" : initials(name);
  const own = colour ? { "--rc-own": colour, "--rc-on-own": inkOn(colour) } : {};
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: it takes no focus
    <rc-portrait
      class="rc-portrait"
      data-side={side}
      data-coloured={Boolean(colour)}
      style={{ fontSize: size, ...own }}
      aria-hidden="true"
    >
      {address ? (
        <img src={address} alt="" draggable={false} />
      ) : (
        <rc-initials data-initials={letters} data-wide={letters.length > 2 || /[^ -\u024f]|[MW]{2}/.test(letters)} />
      )}
    </rc-portrait>
  );
}

/** The tab at the head of a corner graphic, with someone's portrait and name. */
export function NameTab({ name, width }: { name: string; width: number }): JSX.Element {
  return (
    <div class="rc-tab rc-name-tab">
      <Portrait name={name} size={54} />
      <Name text={name} size={36} width={width} least={18} />
    </div>
  );
}
