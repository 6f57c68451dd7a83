import type { JSX } from "preact";
import { language, percent, t } from "../../base/text";
import { Column, chanceRules, Line, Plot } from "../../ui/charts";
import { useCommands } from "../../ui/commands";
import { Box, Button } from "../../ui/kit";
import type { Sample } from "./view";

const grouped = (count: number): string => count.toLocaleString(language()).replace("\u202f", "\u00a0");

function Histogram({ sums }: Sample): JSX.Element {
  const most = Math.max(...sums.flatMap(([, exact, seen]) => [1.3 * exact, seen]));
  const x = (index: number): number => (index + 0.5) / sums.length;
  return (
    <Plot aria-label={t("lesson.sample")} height={110} ticks={sums.map(([sum], index) => [x(index), String(sum)])}>
      {sums.map(([sum, , seen, passes], index) => (
        <Column key={sum} top={[x(index), seen / most]} width={0.8 / sums.length} look={passes ? "pass" : "faint"} />
      ))}
      <Line points={sums.map(([, exact], index) => [x(index), exact / most])} look="strong" dashes="5 4" />
      <text x="100%" y={8} text-anchor="end">
        {`- - ${t("lesson.sample-curve")}`}
      </text>
    </Plot>
  );
}

function Trail({ trail, chance }: Sample): JSX.Element {
  const decades = Math.max(3, Math.ceil(Math.log10(trail.at(-1)?.[0] ?? 1)));
  const ticks = Array.from({ length: decades + 1 }, (_, n): [number, string] => [n / decades, grouped(10 ** n)]);
  return (
    <Plot aria-label={t("lesson.sample-trail")} height={64} rules={chanceRules(1)} ticks={ticks}>
      <Line points={trail.map(([count, share]) => [Math.log10(count) / decades, share])} look="pass" />
      {chance !== null && <Line points={[0, 1].map((x) => [x, chance])} look="strong" dashes="5 4" />}
    </Plot>
  );
}

export function SampleButtons({ trail }: Sample): JSX.Element {
  const { send } = useCommands();
  const roll = (count: number): void => void send({ do: "roll_many", args: { count } }, { repeatable: true });
  return (
    <div class="rc-row">
      {[10, 100, 1000].map((count) => (
        <Button key={count} icon="die" repeatable onPress={() => roll(count)}>
          {t("lesson.roll-many", { times: grouped(count) })}
        </Button>
      ))}
      <Button tone="quiet" disabled={!trail.length} onPress={() => roll(0)}>
        {t("lesson.clear")}
      </Button>
    </div>
  );
}

export function SampleBox(sample: Sample): JSX.Element {
  const [rolls, share] = sample.trail.at(-1) ?? [0, 0];
  return (
    <Box kind="rc-lesson-chart" title={t("lesson.sample")}>
      <Histogram {...sample} />
      <p class="rc-row" role="status">
        <b class="rc-spacer">
          {rolls
            ? t("lesson.sample-seen", { count: rolls, rolls: grouped(rolls), share: percent(share, 1) })
            : t("lesson.sample-none")}
        </b>
        {t("lesson.sample-exact", { chance: sample.chance === null ? "?" : percent(sample.chance, 1) })}
      </p>
      <Trail {...sample} />
    </Box>
  );
}
