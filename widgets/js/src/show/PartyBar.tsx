// The players' characters along the top, with their hit points and pools. Python decides what viewers may know.
import type { JSX } from "preact";
import { useContext, useRef } from "preact/hooks";
import { useChangeAfter } from "../base/redraw";
import { signed } from "../base/text";
import type { Audience, BarPool, PartyMember, PartyView } from "../base/view";
import { Icon } from "../graphics/Icon";
import { rolledSince, useLanded } from "../graphics/landed";
import { emWidth, Name } from "../graphics/Name";
import { Portrait } from "../graphics/Portrait";
import { briefNames, PortraitsContext } from "../graphics/portraits";
import { PlaybackContext } from "../graphics/reveal";
import { Steady } from "../graphics/Steady";

const GAP = 8;
const WIDTHS = { least: 128, spacious: 260, most: 400 };
const LINE = 28;
const NEWS_MS = 3000;

interface Shape {
  /** Of one member. */
  width: number;
  tall: number;
  narrow: boolean;
  /** Of the whole bar. */
  height: number;
}

/** One row for as long as that is legible. In a narrow place each pool has a line to itself. */
function partyShape({ members }: PartyView, space: number): Shape {
  const rows = Math.ceil(members.length / Math.floor((space + GAP) / (WIDTHS.least + GAP)));
  const width = Math.min(WIDTHS.most, Math.floor((space + GAP) / Math.ceil(members.length / rows)) - GAP);
  const narrow = width < WIDTHS.spacious;
  const pools = Math.max(0, ...members.map((each) => each.pools.length));
  const tall = narrow ? 90 + LINE * pools : 78 + LINE * Math.min(1, pools);
  return { width, tall, narrow, height: rows * (tall + GAP) - GAP };
}

/** The bar's height, which is 0 where there is none. */
export const partyHeight = ({ party }: Audience, space: number): number =>
  party?.members.length ? partyShape(party, space).height : 0;

/** By how much a value has just moved, or 0. */
function useNews(value: number): number {
  const { connection } = useContext(PlaybackContext);
  const seen = useRef({ value, from: value, connection }).current;
  if (connection !== seen.connection) seen.from = value;
  Object.assign(seen, { value, connection });
  useChangeAfter(value !== seen.from && NEWS_MS, value, () => {
    seen.from = value;
  });
  return value - seen.from;
}

const trend = (by: number): string | undefined => (by < 0 ? "down" : by > 0 ? "up" : undefined);

function HitPoints({ hp, space }: { hp: BarPool; space: number }): JSX.Element {
  const by = useNews(hp.now);
  const share = hp.most ? hp.now / hp.most : 0;
  const most = `/${hp.most}`;
  const size = Math.min(36, Math.floor(space / (emWidth(String(hp.now)) + 0.7 * emWidth(most))));
  return (
    <div class="rc-inline rc-member-hp" data-trend={trend(by)} data-low={share <= 0.25}>
      <span style={{ fontSize: size }} title={hp.label}>
        <Icon name="spend" size={22} />
        <strong>{hp.now}</strong>
        <small class="rc-dim">{most}</small>
      </span>
      <i class="rc-member-meter">
        <i style={{ width: `${100 * share}%` }} />
      </i>
      {by !== 0 && (
        <em key={by} class="rc-centred rc-stamp">
          {signed(by)}
        </em>
      )}
    </div>
  );
}

/** As on a character sheet: SAN for Sanity, and PM for Points de magie. */
function abbreviated(label: string): string {
  const words = label.split(/[\s-]+/).filter((word) => word.length > 2);
  return (words.length > 1 ? words.map((word) => [...word][0]) : [...label]).slice(0, 3).join("").toUpperCase();
}

function Pool({ pool, space }: { pool: BarPool; space: number }): JSX.Element {
  const by = useNews(pool.now);
  const figure = emWidth(String(pool.now)) * 1.08 + 0.25;
  const whole = (emWidth(pool.label) + emWidth("100")) * 22 <= space; // alike for every member
  const label = whole ? pool.label : abbreviated(pool.label);
  return (
    <li
      class="rc-dim"
      data-trend={trend(by)}
      style={{ fontSize: Math.min(26, Math.floor(space / (emWidth(label) + figure))) }}
    >
      <bdi>{label}</bdi>
      <strong>{pool.now}</strong>
    </li>
  );
}

function Member({ member, shape, company }: { member: PartyMember; shape: Shape; company: string[] }): JSX.Element {
  const { name, hp, pools } = member;
  const { width, tall, narrow } = shape;
  const portrait = narrow ? Math.min(48, width - 92) : 66;
  const beside = width - portrait - 26;
  const across = narrow ? width - 16 : beside;
  return (
    <li class="rc-slab rc-member" style={{ width, height: tall }} data-out={hp?.now === 0}>
      <Portrait name={name} size={portrait} />
      <b>
        <Name text={name} size={narrow ? 28 : 32} least={24} width={across} orElse={briefNames(name, company)} />
      </b>
      {hp && <HitPoints hp={hp} space={narrow ? beside : beside * 0.5} />}
      {pools.length > 0 && (
        <ul>
          {pools.map((pool) => (
            <Pool key={pool.key} pool={pool} space={narrow ? across : (width - 6) / pools.length - 10} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** For a party that has a height. It is given the whole audience's view, to wait for its dice. */
export function PartyBar(props: { audience: Audience; space: number; logo?: JSX.Element }): JSX.Element | null {
  const { audience, space, logo } = props;
  const [{ party: landed, test }] = useLanded(audience, rolledSince);
  if (!landed) return null;
  const shape = partyShape(landed, space);
  const company = landed.members.map((each) => each.name);
  return (
    <Steady from={[landed, test, space, logo && audience.brand.logo]}>
      <PortraitsContext.Provider value={landed.portraits}>
        <div class="rc-graphic rc-party-bar" data-narrow={shape.narrow}>
          <ul class="rc-wrap">
            {landed.members.map((member) => (
              <Member key={`${test}/${member.name}`} member={member} shape={shape} company={company} />
            ))}
          </ul>
          {logo}
        </div>
      </PortraitsContext.Provider>
    </Steady>
  );
}
